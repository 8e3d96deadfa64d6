//! Steer the lead fish round a tank, and the shoal follows. The camera is the built-in `shoal`
//! policy, which weighs each fish by how near it is to the leader.

mod draw;

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use example_common::Window;
use macroquad::input::{KeyCode, MouseButton, is_key_down, is_mouse_button_down, mouse_position};
use rig_core::{Rig, Subject, Vec2};
use rig_flock::{Fish, Flock, Obstacle, Settings, Tank};
use rig_lua::Policy;

/// The first fish to be spawned.
const LEADER: usize = 0;
/// Where the leader swims until someone steers it.
const TOUR: [[f32; 2]; 6] =
    [[38.0, -4.0], [68.0, 30.0], [10.0, 34.0], [-62.0, 30.0], [-66.0, -28.0], [-12.0, -8.0]];
const HELP: &str =
    "Steer the gold fish with the arrows or W A S D,\nor by holding the mouse button.";

#[derive(Parser)]
#[command(about)]
struct Options {
    #[command(flatten)]
    window: example_common::Flags,
}

fn main() {
    example_common::open("Rig: shoal", Options::parse().window, play);
}

async fn play(mut window: Window) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(""));
    let mut policy = Policy::watch(root.join("scripts/policies/shoal.lua"))?;
    let mut rig = policy.rig();
    let mut flock = flock()?;
    let mut tour = Some(TOUR.map(Vec2::from).into_iter().cycle().peekable());

    loop {
        let leader = flock.fish()[LEADER].position;
        let mut direction = steering(&rig, leader);
        tour.take_if(|_| direction != Vec2::ZERO);
        if let Some(tour) = &mut tour {
            tour.next_if(|stop| stop.distance(leader) < 4.0);
            direction = tour.peek().map_or(direction, |stop| stop - leader);
        }
        flock.steer(direction)?;
        flock.step(window.dt())?;

        rig.resize(rig_macroquad::screen());
        rig.step_with(window.dt(), flock.fish().iter().enumerate().map(subject), &mut policy);

        window.draw_world(&rig, |view| draw::tank(&flock, view, rig.time() as f32));
        draw::map(&flock, &rig.view(), rig_macroquad::point(rig.viewport().max));
        if !window.present(&rig, &policy, HELP).await? {
            return Ok(());
        }
    }
}

/// Subjects are cheap to make, so a game need not store them.
fn subject((index, fish): (usize, &Fish)) -> Subject {
    let tags = if index == LEADER { "leader" } else { "fish" };
    Subject::new(index as u64, fish.position).with_radius(0.5).with_tags(tags)
}

/// Where the player wants the leader to go, or zero for straight on.
fn steering(rig: &Rig, leader: Vec2) -> Vec2 {
    use KeyCode::{A, D, Down, Left, Right, S, Up, W};
    if is_mouse_button_down(MouseButton::Left) {
        // The steady view has no shake in it, so the point under the cursor holds still.
        return rig.steady_view().screen_to_world(mouse_position()) - leader;
    }
    let held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(is_key_down));
    Vec2::new(held([D, Right]) - held([A, Left]), held([W, Up]) - held([S, Down]))
}

fn flock() -> Result<Flock> {
    // The policy's bounds are the same size.
    let tank = Tank::walled(-80.0..=80.0, -45.0..=45.0)
        .with(Obstacle::circle([20.0, 6.0], 4.0))
        .with(Obstacle::circle([28.0, -13.0], 5.0))
        .with(Obstacle::circle([-18.0, 9.0], 5.0))
        .with(Obstacle::circle([-46.0, -4.0], 8.0))
        .with(Obstacle::circle([38.0, 22.0], 3.0))
        .with(Obstacle::circle([2.0, -24.0], 4.0))
        .with(Obstacle::rect(56.0..=61.0, -45.0..=-4.0))
        .with(Obstacle::rect(-36.0..=-4.0, 21.0..=25.0))
        .with(Obstacle::rect(-30.0..=-24.0, -45.0..=-26.0));

    // Nimble and far-sighted enough to stay with a leader that never waits.
    let mut settings = Settings::default();
    (settings.speed, settings.turn_rate, settings.body_radius) = (8.0, 4.0, 0.5);
    (settings.orientation_radius, settings.attraction_radius) = (8.0, 26.0);
    (settings.leader_weight, settings.leader_turn_rate) = (40.0, 2.5);

    let mut flock = Flock::new(settings, tank, 1)?;
    flock.spawn([0.0, 0.0], [1.0, 0.0])?;
    flock.set_leader(Some(LEADER))?;
    flock.scatter(79, -12.0..=0.0, -5.0..=3.0)?;
    Ok(flock)
}
