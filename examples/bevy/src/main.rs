//! A platformer in Bevy, on a level with rooms. Fetch the key, and leave by the door.
//!
//! The camera is `assets/camera.lua`. The game only tags its players, sends signals and reads events.

mod check;
mod level;
mod player;
mod quest;

use std::path::PathBuf;

use bevy::{prelude::*, render::RenderPlugin};
use clap::{Parser, ValueEnum};
use rig_bevy::prelude::*;

use crate::{level::Level, player::Player};

const TITLE: &str = "Arrows: run and jump | 2: a friend on WASD | Tab: layout | O: overlay | P: pause | Shift: slow";

#[derive(Parser, Resource)]
#[command(about)]
struct Flags {
    /// Play this many frames of 1/60 s as fast as possible, and check the camera on each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Save the last of those frames
    #[arg(long, value_name = "PNG", requires = "frames")]
    screenshot: Option<PathBuf>,
    /// Start with the debug overlay on
    #[arg(long)]
    overlay: bool,
    /// Start with two players, who share the screen in this way
    #[arg(long, value_name = "LAYOUT")]
    split: Option<Layout>,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Layout {
    Dynamic,
    Columns,
    Rows,
}

impl Layout {
    fn signal(self) -> RigSignal {
        RigSignal::new("split").with("layout", format!("{self:?}").to_lowercase())
    }
}

fn main() -> AppExit {
    let flags = Flags::parse();
    let window = Window { title: TITLE.into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin {
            file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/assets").into(),
            ..default()
        })
        // So that the first bars and the first split are drawn from their first frame.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });

    let mut app = App::new();
    app.add_plugins((plugins, RigPlugin, level::plugin, player::plugin, quest::plugin))
        .insert_resource(ClearColor(Color::srgb(0.09, 0.11, 0.2)))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, (show_error, use_keys.run_if(resource_exists::<Level>)))
        .add_systems(Update, spawn_players.run_if(resource_added::<Level>));
    if flags.frames.is_some() {
        app.add_plugins(check::plugin);
    }
    app.insert_resource(flags).run()
}

fn spawn_camera(mut commands: Commands, flags: Res<Flags>) {
    // The players move in fixed steps, and are drawn between them.
    let mut camera =
        commands.spawn((Camera2d, RigPolicy::new("camera.lua"), RigStep::Interpolated));
    if flags.overlay {
        camera.insert(ShowRigGizmos);
    }
}

fn spawn_players(mut commands: Commands, flags: Res<Flags>, level: Res<Level>) {
    commands.spawn(player::bundle(1, &level));
    if let Some(layout) = flags.split {
        commands.spawn(player::bundle(2, &level));
        commands.write_message(layout.signal());
    }
}

fn use_keys(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<(Entity, Has<ShowRigGizmos>), With<RigCamera>>,
    players: Query<(Entity, &Player)>,
    level: Res<Level>,
    mut time: ResMut<Time<Virtual>>,
    mut flags: ResMut<Flags>,
) {
    time.set_relative_speed(if keys.pressed(KeyCode::ShiftLeft) { 0.25 } else { 1.0 });
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::KeyP if time.is_paused() => time.unpause(),
            KeyCode::KeyP => time.pause(),
            KeyCode::KeyO if camera.1 => _ = commands.entity(camera.0).remove::<ShowRigGizmos>(),
            KeyCode::KeyO => _ = commands.entity(camera.0).insert(ShowRigGizmos),
            KeyCode::Digit2 => match players.iter().find(|(_, player)| player.number == 2) {
                Some((friend, _)) => commands.entity(friend).despawn(),
                None => _ = commands.spawn(player::bundle(2, &level)),
            },
            KeyCode::Tab => {
                let next = match flags.split {
                    None | Some(Layout::Dynamic) => Layout::Columns,
                    Some(Layout::Columns) => Layout::Rows,
                    Some(Layout::Rows) => Layout::Dynamic,
                };
                flags.split = Some(next);
                commands.write_message(next.signal());
            }
            KeyCode::Escape => _ = commands.write_message(AppExit::Success),
            _ => {}
        }
    }
}

fn show_error(policy: Single<&RigPolicy>, mut window: Single<&mut Window>) {
    let title = policy.error().map_or(TITLE.into(), ToString::to_string);
    if window.title != title {
        window.title = title;
    }
}
