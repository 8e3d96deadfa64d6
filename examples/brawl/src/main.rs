//! A platform brawler on hecs, for up to four players on one keyboard. Bots fill the other places.
//!
//! This file has all that the game tells its camera, and `camera.lua` what the camera does about it.

mod arena;
mod controls;
mod draw;
mod fight;
mod rewind;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use example_common::Window;
use macroquad::input::{KeyCode, is_key_pressed};
use rig_core::{Data, Rig, Subject};
use rig_hecs::hecs::World;
use rig_lua::Policy;

use arena::Body;
use controls::Controller;
use fight::{Fighter, News};
use rewind::History;

const POLICY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/camera.lua");
/// The real seconds for which a hit freezes the game.
const HIT_STOP: f32 = 0.07;

#[derive(Parser)]
#[command(about)]
struct Options {
    /// How the players share the screen at first
    #[arg(long, default_value = "shared")]
    screen: Screen,
    /// Rewind three seconds on this frame, as R does
    #[arg(long, value_name = "FRAME")]
    rewind: Option<u32>,
    /// Open the live link, for `rig-viewer --attach`
    #[arg(long)]
    link: bool,
    #[command(flatten)]
    window: example_common::Flags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Screen {
    Shared,
    Dynamic,
    Grid,
}

impl Screen {
    /// The policy's word for it, and what Tab changes it to.
    fn name_and_next(self) -> (&'static str, Self) {
        match self {
            Self::Shared => ("shared", Self::Dynamic),
            Self::Dynamic => ("dynamic", Self::Grid),
            Self::Grid => ("grid", Self::Shared),
        }
    }

    fn tell(self, rig: &mut Rig) {
        rig.signal_with("screen", Data::new().with("layout", self.name_and_next().0));
    }
}

impl rig_hecs::Position for Body {
    fn position(&self) -> [f32; 2] {
        self.position.to_array()
    }
}

/// What makes a fighter worth seeing. Its id is the player's number, which orders the panes.
fn subject(player: usize) -> Subject {
    let subject = Subject::default().with_id(player as u64 + 1).with_tags("player");
    subject.with_size(arena::BODY.to_array()).with_linger(1.2).with_teleport(true)
}

fn main() {
    let Options { screen, rewind, link, window } = Options::parse();
    example_common::open("Rig: brawl", window, async move |window| {
        play(window, screen, rewind, link).await
    });
}

async fn play(
    mut window: Window,
    mut screen: Screen,
    rewind: Option<u32>,
    link: bool,
) -> Result<()> {
    // A Lua state cannot be a component, so the policy stays outside the world.
    let mut policy = Policy::watch(POLICY)?;
    if link {
        policy.link()?;
    }
    let mut rig = policy.rig();
    screen.tell(&mut rig);

    let mut world = World::new();
    let camera = world.spawn((rig,));
    for player in 0..4 {
        let fighter = Fighter::new(player);
        world.spawn((Body::start(player), fighter, Controller::new(player), subject(player)));
    }

    let mut frozen_for = 0.0;
    let mut history = History::new(camera);
    loop {
        if is_key_pressed(KeyCode::R) || rewind == Some(window.frame()) {
            (frozen_for, screen) = history.rewind(&mut world)?.unwrap_or((frozen_for, screen));
        }
        history.remember(&world, (frozen_for, screen))?;

        let dt = window.dt();
        let time_scale = if frozen_for > 0.0 { 0.0 } else { 1.0 };
        frozen_for -= dt;

        controls::read(&mut world, dt * time_scale);
        for news in fight::step(&mut world, dt * time_scale) {
            match news {
                News::Hit { direction, speed } => {
                    frozen_for = HIT_STOP;
                    let hit = Data::new().with("direction", direction).with("speed", speed);
                    world.get::<&mut Rig>(camera)?.signal_with("hit", hit);
                }
                News::Fell(fighter) => {
                    world.get::<&mut Rig>(camera)?.signal("fall");
                    // The camera lingers where a subject was last seen. In a grid the subject
                    // stays, because its pane would go when the linger ended.
                    if screen != Screen::Grid {
                        world.remove_one::<Subject>(fighter)?;
                    }
                }
                News::Returned(fighter, player) => world.insert_one(fighter, subject(player))?,
            }
        }

        let rig = world.query_one_mut::<&mut Rig>(camera)?;
        rig.resize(rig_macroquad::screen());
        rig.set_time_scale(time_scale);
        if is_key_pressed(KeyCode::Tab) {
            screen = screen.name_and_next().1;
            screen.tell(rig);
        }
        rig_hecs::step_with::<Body>(&mut world, dt, &mut [(camera, &mut policy)]);

        let rig = world.get::<&Rig>(camera)?;
        window.draw_world(&rig, |view| draw::arena(&world, view));
        draw::hud(&world, &rig);
        let help = format!(
            "Press your keys, shown below, to join.\n← →  run    ↑  jump, twice    ↓  punch\nR    rewind    Tab  screen: {}",
            screen.name_and_next().0
        );
        if !window.present(&rig, &policy, &help).await? {
            return Ok(());
        }
    }
}
