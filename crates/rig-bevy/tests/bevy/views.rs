//! One camera's transform and projection.

use bevy::{camera::Viewport, prelude::*};
use rig_bevy::{
    prelude::*,
    rig_core::{Pixels, Setup, YAxis},
};

use crate::game::{Game, assert_near, camera, rigid};

fn pixel_of(game: &Game, x: f32, y: f32) -> Vec2 {
    game.get::<Camera>().world_to_viewport(game.get(), Vec3::new(x, y, 0.0)).unwrap()
}

#[test]
fn the_default_camera_shows_a_unit_as_a_pixel_of_the_default_window() {
    let mut game = Game::new((RigCamera::default(), Transform::from_xyz(0.0, 0.0, 7.0)));
    game.player(1, 300.0, 50.0);
    game.play(1);
    assert_near(pixel_of(&game, 310.0, 70.0), [650.0, 340.0]);
    assert_eq!(game.get::<Transform>().translation.z, 7.0);
}

#[test]
fn bevy_agrees_with_rig_when_turned_and_with_y_either_way() {
    for (axis, down) in [(YAxis::Up, -1.0), (YAxis::Down, 1.0)] {
        let mut game = Game::new(camera(Setup::from(rigid().rotation(0.5)).y_axis(axis)));
        game.player(1, 30.0, 40.0);
        game.play(1);
        game.assert_agreement([0.0, 0.0], 1.0);
        // 10 units are 72 pixels, and the world turns against the camera.
        let (sin, cos) = 0.5_f32.sin_cos();
        assert_near(pixel_of(&game, 40.0, 40.0), [640.0 + 72.0 * cos, 360.0 - down * 72.0 * sin]);
    }
}

#[test]
fn a_child_subject_and_a_child_of_the_camera_have_no_frame_of_lag() {
    let mut game = Game::new(camera(rigid()));
    let ship = game.spawn(Transform::from_scale(Vec3::splat(2.0)));
    game.spawn((RigSubject::default(), Transform::from_xyz(3.0, 1.0, 0.0), ChildOf(ship)));
    let main = game.camera;
    let sky = game.spawn((Transform::from_xyz(0.0, 5.0, 0.0), ChildOf(main)));
    for x in [0.0, 10.0, 25.0] {
        game.place(ship, x, 0.0);
        game.play(1);
        assert_near(game.center(), [x + 6.0, 2.0]);
        let sky = game.world().get::<GlobalTransform>(sky).unwrap();
        assert_near(sky.translation().truncate(), [x + 6.0, 7.0]);
    }
}

#[test]
fn a_camera_with_a_parent_shows_the_same_view() {
    let mut game = Game::new(camera(Setup::from(rigid().rotation(0.2)).y_axis(YAxis::Down)));
    let tilted = Transform::from_xyz(5.0, 9.0, 0.0).with_rotation(Quat::from_rotation_z(1.0));
    let (main, parent) = (game.camera, game.spawn(tilted.with_scale(Vec3::splat(2.0))));
    game.world_mut().entity_mut(parent).add_child(main);
    game.player(1, 30.0, 40.0);
    game.play(1);
    game.assert_agreement([0.0, 0.0], 1.0);
}

#[test]
fn it_follows_the_window_in_the_same_frame_and_outlasts_minimising() {
    let mut game = Game::new(camera(rigid()));
    let player = game.player(1, 0.0, 0.0);
    game.play(1);
    game.resize(900, 1200, 1.5);
    game.play(1);
    assert_eq!(game.rig().view().screen.to_array(), [900.0, 1200.0]);
    game.assert_agreement([0.0, 0.0], 1.5);

    game.resize(0, 0, 1.5);
    game.place(player, 8.0, 0.0);
    game.play(2);
    assert_eq!(game.rig().view().screen.to_array(), [900.0, 1200.0]);
    assert_near(game.center(), [8.0, 0.0]);
    assert_eq!(game.names(EventKind::BadInput), [""; 0]);
}

#[test]
fn a_viewport_of_the_games_own_is_the_rigs_screen() {
    let (physical_position, physical_size) = (UVec2::new(1000, 20), UVec2::new(200, 100));
    let viewport = Some(Viewport { physical_position, physical_size, ..default() });
    let mut game = Game::new((camera(rigid()), Camera { viewport, ..default() }));
    game.player(1, 30.0, 40.0);
    game.play(1);
    game.assert_agreement([1000.0, 20.0], 1.0);
    let panes = game.get::<RigPanes>();
    assert_near(panes.cursor_to_world(Vec2::new(1110.0, 70.0)).unwrap(), [40.0, 40.0]);
    assert_eq!(panes.cursor_to_world(Vec2::new(640.0, 360.0)), None);
}

#[test]
fn pixel_art_lands_on_whole_physical_pixels_at_any_scale_factor() {
    let setup = Setup::from(rigid()).pixels(Pixels::new(1.0).whole_zoom(true));
    let mut game = Game::new(camera(setup));
    game.resize(1600, 960, 1.25);
    let player = game.player(1, 0.0, 0.0);
    for frame in 0..20 {
        game.place(player, 0.37 * frame as f32, 0.21 * frame as f32);
        game.play(1);
        for corner in [pixel_of(&game, 0.0, 0.0) * 1.25, pixel_of(&game, 1.0, 3.0) * 1.25] {
            assert_near(corner, corner.round());
        }
    }
    assert!(game.center().x >= 6.0);
}

#[test]
fn a_subject_at_nan_is_reported_and_the_camera_stays_sound() {
    let mut game = Game::new(camera(rigid()));
    game.player(1, 3.0, 4.0);
    game.player(2, f32::NAN, 0.0);
    game.play(1);
    assert_eq!(game.names(EventKind::BadInput).len(), 1);
    assert_near(game.center(), [3.0, 4.0]);
}
