//! The cameras of a split screen.

use bevy::{
    camera::{Hdr, Viewport, visibility::RenderLayers},
    prelude::*,
};
use rig_bevy::{
    PaneCamera, ScreenCamera,
    prelude::*,
    rig_core::{Layout, Setup, Split, YAxis},
};

use crate::game::{Game, assert_near, camera, rigid};

const PLACES: [[f32; 2]; 4] = [[0.0, 0.0], [900.0, 500.0], [-700.0, 600.0], [100.0, -800.0]];

fn split(layout: Layout, players: usize, axis: YAxis) -> (Game, Vec<Entity>) {
    let setup = Setup::from(rigid().rotation(0.3)).y_axis(axis);
    let mut game = Game::new(camera(setup.split(Split::new("player", layout))));
    let player = |at: usize| game.player(at as u64 + 1, PLACES[at][0], PLACES[at][1]);
    let players = (0..players).map(player).collect();
    game.play(1);
    (game, players)
}

#[test]
fn bevy_agrees_with_rig_in_every_pane_of_every_layout_as_the_window_changes() {
    for layout in [Layout::Dynamic, Layout::Columns, Layout::Rows, Layout::Grid] {
        for (players, axis) in [(2, YAxis::Up), (3, YAxis::Down), (4, YAxis::Up)] {
            let (mut game, _) = split(layout, players, axis);
            assert_eq!(game.count::<PaneCamera>(), players - 1);
            game.assert_agreement([0.0, 0.0], 1.0);
            for (width, height, scale_factor) in [(2001, 1103, 2.0), (0, 0, 2.0), (800, 900, 1.0)] {
                game.resize(width, height, scale_factor);
                game.play(1);
                if width > 0 {
                    game.assert_agreement([0.0, 0.0], scale_factor);
                }
            }
        }
    }
}

#[test]
fn the_cursor_finds_each_players_pane_and_their_place_in_it() {
    for layout in [Layout::Dynamic, Layout::Grid] {
        let (mut game, _) = split(layout, 4, YAxis::Up);
        game.resize(2560, 1440, 2.0);
        game.play(1);
        for ((camera, pane), place) in game.panes().into_iter().zip(PLACES) {
            let cursor = Vec2::from(pane.world_to_screen(place).to_array()) / 2.0;
            assert_eq!(game.get::<RigPanes>().at(cursor).unwrap().0, camera);
            assert_near(game.get::<RigPanes>().cursor_to_world(cursor).unwrap(), place);
        }
    }
}

#[test]
fn panes_divide_the_games_viewport_and_give_it_back() {
    let (mut game, _) = split(Layout::Dynamic, 2, YAxis::Up);
    let (physical_position, physical_size) = (UVec2::new(100, 50), UVec2::new(600, 400));
    game.get_mut::<Camera>().viewport =
        Some(Viewport { physical_position, physical_size, ..default() });
    game.get_mut::<RigCamera>().set_split(Split::new("player", Layout::Columns));
    game.play(3);
    game.assert_agreement([100.0, 50.0], 1.0);
    assert_eq!(game.get::<Camera>().physical_viewport_size(), Some(UVec2::new(300, 400)));

    game.get_mut::<RigCamera>().set_split(None);
    game.play(200);
    assert_eq!(game.get::<Camera>().physical_viewport_size(), Some(physical_size));
    assert_eq!((game.count::<Camera>(), game.count::<Mesh2d>()), (1, 0));
}

#[test]
fn limits_on_the_aspect_give_the_camera_a_viewport_for_as_long_as_the_window_needs_one() {
    let mut game = Game::new(camera(Setup::from(rigid()).aspect(..=2.0)));
    game.player(1, 0.0, 0.0);
    game.resize(1600, 400, 2.0);
    game.play(2);
    game.assert_agreement([0.0, 0.0], 2.0);
    assert_eq!(game.get::<Camera>().physical_viewport_size(), Some(UVec2::new(800, 400)));
    assert_eq!(game.count::<ScreenCamera>(), 1);
    let world_at = |x| game.get::<RigPanes>().cursor_to_world(Vec2::new(x, 100.0));
    assert_near(world_at(500.0).unwrap(), [50.0, 0.0]);
    assert_eq!(world_at(190.0), None);

    game.resize(800, 600, 1.0);
    game.play(2);
    assert!(game.get::<Camera>().viewport.is_none());
    assert_eq!(game.count::<ScreenCamera>(), 0);
}

#[test]
fn a_pane_follows_the_games_camera() {
    let (mut game, _) = split(Layout::Columns, 2, YAxis::Up);
    let (main, pane) = (game.camera, game.panes()[1].0);
    let settings = (RenderLayers::layer(3), Hdr, Msaa::Off, Transform::from_xyz(0.0, 0.0, 9.0));
    game.world_mut().entity_mut(main).insert(settings);
    game.get_mut::<Camera>().order = 10;
    game.play(1);
    let pane = game.world().entity(pane);
    assert_eq!(pane.get(), Some(&RenderLayers::layer(3)));
    assert_eq!((pane.get(), pane.get()), (Some(&Hdr), Some(&Msaa::Off)));
    assert_eq!(pane.get::<Camera>().unwrap().order, 11);
    assert_eq!(pane.get::<Transform>().unwrap().translation.z, 9.0);
}

#[test]
fn players_who_share_a_view_are_drawn_once() {
    let (mut game, players) = split(Layout::Dynamic, 3, YAxis::Up);
    let is_drawn = |game: &Game| game.world().get::<Camera>(game.panes()[1].0).unwrap().is_active;
    assert!(is_drawn(&game));
    game.place(players[1], 10.0, 0.0);
    game.play(300);
    assert!(!is_drawn(&game));
}

#[test]
fn players_without_numbers_have_panes_in_the_order_that_they_were_spawned() {
    let setup = Setup::from(rigid()).split(Split::new("player", Layout::Columns));
    let mut game = Game::new(camera(setup));
    game.player(0, 1.0, 0.0);
    game.player(0, 500.0, 0.0);
    game.play(1);
    assert_near(game.center(), [1.0, 0.0]);
}

#[test]
fn nothing_is_left_once_the_rig_is_removed_or_despawned() {
    let (mut game, _) = split(Layout::Grid, 4, YAxis::Up);
    let main = game.camera;
    assert_eq!(game.count::<ScreenCamera>(), 1);
    game.world_mut().entity_mut(main).remove::<RigCamera>();
    game.play(1);
    assert!(game.get::<Camera>().viewport.is_none());
    assert_eq!((game.count::<Camera>(), game.count::<Mesh2d>()), (1, 0));

    let (mut game, _) = split(Layout::Dynamic, 4, YAxis::Up);
    let main = game.camera;
    game.world_mut().despawn(main);
    game.play(1);
    assert_eq!((game.count::<Camera>(), game.count::<Mesh2d>()), (0, 0));
}
