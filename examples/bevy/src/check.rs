//! A run with `--frames`: a bot plays, and the camera and the last picture are checked.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    time::TimeUpdateStrategy,
    winit::WinitSettings,
};
use rig_bevy::prelude::*;

use crate::{Flags, level::Level, player::Player};

/// With no GPU, drawing is slow. So only the last frames are drawn.
const FRAMES_DRAWN: u32 = 5;

/// A short run must still give Bevy time to load its shaders.
const FRAMES_TO_SETTLE: u32 = 5;

#[derive(Resource, Default)]
struct Check {
    frame: u32,
    center: Option<Vec2>,
    travelled: f32,
    /// Pixels of the last frame, and the colours that they must have.
    samples: Vec<(UVec2, Color)>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Check>()
        .insert_resource(WinitSettings::continuous())
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
        .add_systems(FixedFirst, play)
        .add_systems(Last, (check_frame.pipe(stop_on_error), advance).chain());
}

/// The first player runs right, and jumps at walls. The second stays behind, so that they part.
fn play(mut players: Query<&mut Player>) {
    for mut player in players.iter_mut().filter(|player| player.number == 1) {
        (player.run, player.jump) = (1.0, player.is_blocked);
    }
}

fn stop_on_error(In(outcome): In<Result<(), String>>, check: Res<Check>, mut commands: Commands) {
    if let Err(error) = outcome {
        eprintln!("error: on frame {}: {error}", check.frame);
        commands.write_message(AppExit::error());
    }
}

fn check_frame(
    rig: Single<(&RigCamera, &RigPanes)>,
    cameras: Query<(&Camera, &GlobalTransform)>,
    players: Query<(&RigSubject, &GlobalTransform, &Sprite)>,
    flags: Res<Flags>,
    mut events: MessageReader<RigEvent>,
    mut check: ResMut<Check>,
) -> Result<(), String> {
    let (rig, panes) = *rig;
    for event in events.read() {
        if let EventKind::ScriptError | EventKind::BadInput | EventKind::Lost = event.kind {
            return Err(format!("{}: {}", event.kind, event.name));
        }
    }
    if check.frame == 0 || Some(check.frame) > flags.frames {
        return Ok(());
    }

    check.samples.clear();
    let (overlay, standings) = (rig.overlay(), rig.explain().subjects);
    for (subject, at, sprite) in &players {
        let seen = panes.iter().find_map(|(camera, pane)| {
            let (camera, transform) = cameras.get(camera).ok()?;
            let pixel = camera.world_to_viewport(transform, at.translation()).ok()?;
            let pixel = pixel * camera.target_scaling_factor()?;
            pane.covers(pixel.to_array()).then_some(pixel.as_uvec2())
        });
        let is_kept = standings.iter().any(|it| it.kept && it.id == subject.id);
        match seen {
            Some(pixel) if overlay == default() => check.samples.push((pixel, sprite.color)),
            None if is_kept => return Err(format!("player {} is kept, but unseen", subject.id)),
            _ => {}
        }
    }
    if overlay.bars > 0.01 {
        check.samples.push((UVec2::ZERO, Color::BLACK));
    }
    let center = Vec2::from(rig.steady_view().center.to_array());
    check.travelled += check.center.replace(center).map_or(0.0, |last| last.distance(center));
    Ok(())
}

/// Time stands still until everything has loaded, so each run is the same.
fn advance(
    mut commands: Commands,
    mut camera: Single<(&mut Camera, &RigPolicy)>,
    level: Option<Res<Level>>,
    flags: Res<Flags>,
    mut check: ResMut<Check>,
    mut time: ResMut<TimeUpdateStrategy>,
) {
    if level.is_none() || camera.1.is_loading() {
        return;
    }
    let frames = flags.frames.unwrap_or_default();
    check.frame = check.frame.saturating_add(1);
    camera.0.is_active = check.frame.saturating_add(FRAMES_DRAWN) > frames;
    let dt = if check.frame <= frames { 1.0 / 60.0 } else { 0.0 };
    *time = TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(dt));
    if check.frame == frames.saturating_add(FRAMES_TO_SETTLE) {
        commands.spawn(Screenshot::primary_window()).observe(finish.pipe(stop_on_error));
    }
}

fn finish(
    shot: On<ScreenshotCaptured>,
    flags: Res<Flags>,
    check: Res<Check>,
    mut commands: Commands,
) -> Result<(), String> {
    let picture = shot.image.clone().try_into_dynamic().map_err(|it| it.to_string())?.into_rgb8();
    if let Some(path) = &flags.screenshot {
        picture.save(path).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    for (at, color) in &check.samples {
        let got = picture.get_pixel_checked(at.x, at.y).map(|pixel| pixel.0);
        let wanted = color.to_srgba().to_u8_array_no_alpha();
        if !got.is_some_and(|got| (0..3).all(|part| got[part].abs_diff(wanted[part]) <= 2)) {
            return Err(format!("the pixel at {at} is {got:?}, and should be {wanted:?}"));
        }
    }
    if check.travelled == 0.0 {
        return Err("the camera never moved".into());
    }
    println!("The camera moved {:.0} pixels, and showed everyone that it kept.", check.travelled);
    commands.write_message(AppExit::Success);
    Ok(())
}
