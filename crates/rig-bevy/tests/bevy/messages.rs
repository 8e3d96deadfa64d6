//! Signals, events, and zones that are entities.

use bevy::prelude::*;
use rig_bevy::{
    prelude::*,
    rig_core::{Rect, Zone},
};

use crate::game::{Game, camera, policy, rigid};

const ECHO: &str = "return rig.policy { shots = { main = {} },
    on = { ping = function(cam, data) cam:emit('pong', { n = data.n + 1 }) end } }";

fn pongs(game: &Game) -> Vec<(Entity, f64)> {
    let pongs = game.heard.iter().filter(|event| event.name == "pong");
    pongs.map(|event| (event.camera, event.data.number("n").unwrap())).collect()
}

#[test]
fn a_signal_reaches_all_cameras_or_one_in_the_same_frame_and_only_once() {
    let mut game = Game::new(policy(ECHO));
    let (main, other) = (game.camera, game.spawn((policy(ECHO), RigStep::Fixed)));
    game.load();
    game.wait(|game| !game.world().get::<RigPolicy>(other).unwrap().is_loading());
    game.world_mut().write_message(RigSignal::new("ping").with("n", 1.0));
    game.world_mut().write_message(RigSignal::new("ping").with("n", 5.0).to(main));
    for _ in 0..3 {
        game.play(1);
        assert_eq!(pongs(&game), [(other, 2.0), (main, 2.0), (main, 6.0)]);
    }
}

#[test]
fn a_signal_waits_for_a_policy_that_is_loading_even_in_an_app_without_assets() {
    let mut game = Game::with_plugins(MinimalPlugins, policy(ECHO));
    game.world_mut().write_message(RigSignal::new("ping").with("n", 1.0));
    game.load();
    game.play(3);
    assert_eq!(pongs(&game), [(game.camera, 2.0)]);
}

#[test]
fn a_zone_moves_with_its_entity_and_its_events_name_the_subjects_entity() {
    let mut game = Game::new(camera(rigid()));
    let zone = Zone::new("cave", Rect::new(-5.0..5.0, -5.0..5.0));
    let cave = game.spawn((RigZone(zone), Transform::from_xyz(50.0, 0.0, 0.0)));
    let player = game.player(0, 0.0, 0.0);
    game.play(2);
    assert_eq!(game.names(EventKind::ZoneEnter), [""; 0]);

    game.place(cave, 4.0, 0.0);
    game.play(1);
    let entry = game.heard.iter().find(|event| event.kind == EventKind::ZoneEnter).unwrap();
    assert_eq!((entry.name.as_str(), entry.subject), ("cave", Some(player)));

    game.world_mut().despawn(cave);
    game.play(1);
    assert_eq!(game.rig().zones().count(), 0);
}
