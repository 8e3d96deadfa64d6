//! Pauses, slow motion, fixed steps and rollback.

use std::time::Duration;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*, time::TimeUpdateStrategy};
use rig_bevy::{
    IgnoreVirtualTime,
    prelude::*,
    rig_core::{Blend, Setup, Zoom},
    step_manual_cameras,
};

use crate::game::{DT, Game, assert_near, camera, policy, rigid};

fn clock(game: &mut Game) -> Mut<'_, Time<Virtual>> {
    game.world_mut().resource_mut()
}

fn set_frame_time(game: &mut Game, seconds: f64) {
    game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
}

/// One unit in each fixed step.
fn run(mut subject: Single<&mut Transform, With<RigSubject>>) {
    subject.translation.x += 1.0;
}

#[test]
fn virtual_time_gives_the_pause_and_the_speed_while_the_rig_steps_in_real_time() {
    for step in [RigStep::EveryFrame, RigStep::Fixed, RigStep::Interpolated] {
        let mut game = Game::new((camera(rigid()), step));
        clock(&mut game).set_relative_speed(0.25);
        game.play(64);
        assert_eq!((game.rig().time(), game.rig().time_scale()), (1.0, 0.25));

        clock(&mut game).pause();
        game.play(64);
        assert_eq!((game.rig().time(), game.rig().unpaused_time()), (2.0, 1.0));

        clock(&mut game).unpause();
        clock(&mut game).set_relative_speed(0.0);
        game.play(64);
        assert_eq!((game.rig().unpaused_time(), game.rig().time_scale()), (2.0, 0.0));
    }
}

#[test]
fn a_stall_is_cut_short_as_virtual_time_is() {
    let mut game = Game::new(camera(rigid()));
    set_frame_time(&mut game, 30.0);
    game.play(1);
    assert_eq!(game.rig().dt(), 0.25);
}

#[test]
fn a_game_may_pause_the_rig_itself() {
    let mut game = Game::new((camera(rigid()), IgnoreVirtualTime));
    game.get_mut::<RigCamera>().pause(true);
    game.play(64);
    assert_eq!((game.rig().time(), game.rig().unpaused_time()), (1.0, 0.0));
}

#[test]
fn a_fixed_camera_draws_the_last_step_and_an_interpolated_one_draws_between_two() {
    for step in [RigStep::Fixed, RigStep::Interpolated] {
        let mut game = Game::new((camera(rigid()), step));
        game.add_systems(FixedUpdate, run);
        game.player(1, 0.0, 0.0);
        game.play(2);
        set_frame_time(&mut game, DT / 4.0);
        for frame in 1..=10 {
            game.play(1);
            let steps = 2.0 + frame as f32 / 4.0;
            let x = if step == RigStep::Fixed { steps.floor() } else { steps - 1.0 };
            assert_near(game.center(), [x, 0.0]);
        }
    }
}

#[test]
fn a_pause_between_two_steps_holds_the_picture_where_it_is() {
    let mut game = Game::new((camera(rigid()), RigStep::Interpolated));
    game.add_systems(FixedUpdate, run);
    game.player(1, 0.0, 0.0);
    game.play(4);
    set_frame_time(&mut game, DT / 4.0);
    game.play(1);
    clock(&mut game).pause();
    game.play(10);
    assert_near(game.center(), [3.25, 0.0]);
    clock(&mut game).unpause();
    game.play(4);
    assert_near(game.center(), [4.25, 0.0]);
}

#[test]
fn a_menu_can_cut_away_and_back_in_a_pause_between_two_steps() {
    let setup = Setup::new().shot("play", rigid()).start("play");
    let setup = setup.shot("menu", rigid().zoom(Zoom::height(20.0)));
    let mut game = Game::new((camera(setup), RigStep::Interpolated));
    game.player(1, 0.0, 0.0);
    game.play(4);
    clock(&mut game).pause();
    game.play(1);
    for (shot, height) in [("menu", 20.0), ("play", 100.0)] {
        game.get_mut::<RigCamera>().use_shot(shot, Blend::over(0.0)).unwrap();
        game.play(2);
        assert_eq!(game.panes()[0].1.view.height, height);
    }
}

#[test]
fn cameras_that_step_at_different_times_each_see_a_teleport_once() {
    let mut game = Game::new((camera(rigid()), RigStep::Fixed));
    let other = game.spawn((camera(rigid()), Camera { order: 10, ..default() }));
    let player = game.player(1, 0.0, 0.0);
    game.play(1);
    set_frame_time(&mut game, DT / 2.0);
    game.world_mut().get_mut::<RigSubject>(player).unwrap().teleported = true;
    let seen = [(); 4].map(|()| {
        game.play(1);
        let rigs = [game.camera, other].map(|it| game.world().get::<RigCamera>(it).unwrap());
        rigs.map(|rig| rig.given_subjects().next().unwrap().teleported)
    });
    assert_eq!(seen, [[false, true], [true, false], [true, false], [false, false]]);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Simulate;

#[test]
fn a_rollback_schedule_plays_the_same_views_again() {
    let wandering = "return rig.policy { shots = { main = {} }, update = function(cam)
        cam.state.n = (cam.state.n or 0) + 1
        cam:set { zoom = { height = 10 + cam.state.n + math.random() } }
    end }";
    let mut game = Game::new((policy(wandering), RigStep::Manual, IgnoreVirtualTime));
    game.add_systems(Simulate, (run, step_manual_cameras).chain());
    let player = game.player(1, 0.0, 0.0);
    game.load();
    assert_eq!(game.rig().time(), 0.0);

    let simulate = |game: &mut Game| {
        (0..32).for_each(|_| game.world_mut().run_schedule(Simulate));
        game.play(1);
        game.panes()[0].1.view
    };
    let first = simulate(&mut game);
    let earlier = game.get::<RigCamera>().clone();
    let predicted = simulate(&mut game);
    *game.get_mut::<RigCamera>() = earlier;
    game.place(player, 32.0, 0.0);
    assert_eq!(simulate(&mut game), predicted);
    assert!(predicted.height > first.height && game.rig().time() == 1.0);
    assert_eq!(game.get::<RigPolicy>().error(), None);
}
