//! The shipped policies, against numbers worked by hand.

use rig_core::{EventKind, Id, Rect, Shot, Subject};
use rig_lua::Policy;

use crate::{DT, Game, assert_near, assert_view, at, racers};

fn shipped(name: &str, tunables: &[(&str, f64)]) -> Game {
    let loader = tunables.iter().fold(Policy::loader(), |all, (name, value)| all.set(name, *value));
    let path = format!("{}/../../scripts/policies/{name}.lua", env!("CARGO_MANIFEST_DIR"));
    Game::new(loader.load(path).unwrap())
}

fn keeping_nobody(mut game: Game) -> Game {
    game.rig.set(&Shot::new().keep(false), 0.0).unwrap();
    game
}

fn racing(tunables: &[(&str, f64)]) -> Game {
    let mut game = shipped("race", tunables);
    game.rig.signal("race_started");
    game
}

#[test]
fn brawl_fits_the_padded_box_inside_the_level() {
    let three = at(&[[0.0, 0.0], [20.0, 4.0], [5.0, -2.0]]);
    let brawl = |tunables| keeping_nobody(shipped("brawl", tunables));
    assert_view(brawl(&[]).step(&three), [10.0, 1.0, 13.5]);
    assert_view(brawl(&[("min_height", 20.0)]).step(&three), [10.0, 1.0, 20.0]);
    assert_view(brawl(&[("hud", 0.4)]).step(&three), [10.0, 4.333, 16.667]);

    let mut upright = brawl(&[]);
    upright.rig.resize([720.0, 1280.0]);
    assert_view(upright.step(&three), [10.0, 1.0, 42.667]);

    for (bounds, view) in [
        (Rect::new(0.0..100.0, -20.0..20.0), [12.0, 1.0, 13.5]),
        (Rect::new(-100.0..100.0, -5.0..5.0), [10.0, 0.0, 10.0]),
    ] {
        let mut game = brawl(&[]);
        game.rig.set_bounds(bounds).unwrap();
        assert_view(game.step(&three), view);
    }
}

#[test]
fn brawl_waits_at_the_edge_for_someone_outside() {
    let view = shipped("brawl", &[]).step(&at(&[[200.0, 0.0]]));
    assert_near(view.rect().max.x, 90.0);
}

#[test]
fn race_aims_at_the_mean_until_it_starts_and_then_by_rank() {
    let (mut game, players) = (shipped("race", &[]), racers(&[30.0, 20.0, 10.0, 0.0]));
    assert_near(game.step(&players).center.x, 15.0);
    game.rig.signal("race_started");
    assert_near(game.run(400, &players).center.x, 22.857);
    assert_eq!(game.names(EventKind::Shot), ["lobby", "race"]);
}

#[test]
fn race_shares_a_tied_lead() {
    let mut players = racers(&[30.0, 20.0, 10.0, 0.0]);
    players[1].progress = 30.0;
    assert_near(racing(&[]).step(&players).center.x, (5.5 * 30.0 + 5.5 * 20.0 + 2.0 * 10.0) / 14.0);
}

#[test]
fn race_looks_ahead() {
    let players = racers(&[30.0, 20.0, 10.0, 0.0]).into_iter();
    let players: Vec<_> = players.map(|player| player.with_velocity([10.0, 0.0])).collect();
    assert_near(racing(&[]).step(&players).center.x, 22.857 + 3.0);
    assert_near(racing(&[("lookahead", 0.5)]).step(&players).center.x, 22.857 + 5.0);
}

#[test]
fn race_keeps_the_leader_and_reports_a_straggler_long_before_the_gift() {
    // The aim is at 72, and the screen reaches 26.7 each way: 1.1 of that is 29.3, and 2.5 is 66.7.
    let mut subjects = racers(&[80.0, 40.0]);
    subjects.push(Subject::new(3, [20.0, 0.0]).with_tags("gift"));
    let mut game = racing(&[]);
    assert_view(game.run(10, &subjects), [72.0, 0.0, 30.0]);
    assert_eq!(game.names(EventKind::TriggerExit), ["dropped"]);
    assert_eq!(game.events.last().unwrap().subject, Some(Id::new(2)));

    subjects[2].position.x = 0.0;
    game.step(&subjects);
    assert_eq!(game.names(EventKind::TriggerExit), ["dropped", "gift_dropped"]);
}

#[test]
fn race_pulls_back_fast_on_a_drop_or_a_boost_and_settles_slowly() {
    for signal in ["drop", "boost"] {
        let (mut game, players) = (racing(&[]), racers(&[1.0, 0.0]));
        assert_near(game.run(60, &players).height, 14.0);
        game.rig.signal(signal);
        assert!(game.step(&players).height < 14.05, "it starts gently");
        assert!(game.run(44, &players).height > 29.0);
        game.rig.signal("settle");
        assert!(game.run(45, &players).height > 22.0);
        assert_near(game.run(900, &players).height, 14.0);
        assert_eq!(game.names(EventKind::ScriptError), [""; 0]);
    }
}

#[test]
fn court_frames_the_centre_spot_too() {
    assert_view(shipped("court", &[]).step(&at(&[[20.0, 4.0], [28.0, 0.0]])), [14.0, 2.0, 18.0]);
}

#[test]
fn court_trails_by_half_its_window_and_arrives_exactly() {
    // The box reaches from the centre spot to a ball at 24 units a second, so the goal does 12.
    let mut game = keeping_nobody(shipped("court", &[]));
    let ball = |frame: u32| at(&[[(24.0 * DT * f64::from(frame)) as f32, 0.0]]);
    let view = (0..=60).map(|frame| game.step(&ball(frame))).last().unwrap();
    assert_near(view.center.x, 12.0 - 1.0);
    assert_near(game.run(10, &ball(60)).center.x, 12.0);
}

#[test]
fn a_player_in_the_mirror_image_of_the_bounds_is_warned_of() {
    let warnings = |ys: [f32; 2]| {
        let mut game =
            crate::Game::with("bounds = { x = { 0, 99 }, y = { -99, 0 } }, shots = { a = {} }");
        ys.into_iter().for_each(|y| _ = game.step(&crate::at(&[[5.0, y]])));
        game.policy.warnings()
    };
    assert!(
        matches!(&warnings([50.0, 60.0])[..], [only] if only.contains("should y_axis be \"down\"?"))
    );
    for ys in [[50.0, -1.0], [-5.0, 50.0], [500.0, 500.0]] {
        assert_eq!(warnings(ys), [""; 0]);
    }
}

#[test]
fn only_framed_subjects_say_which_way_up_the_bounds_are() {
    let warnings = |hazard: f32, hero: f32| {
        let mut game = Game::with(
            "bounds = { x = { 0, 99 }, y = { 0, 99 } }, shots = { a = { subjects = 'hero' } }",
        );
        let hazard = Subject::new(1, [5.0, hazard]);
        game.step(std::slice::from_ref(&hazard));
        game.step(&[hazard, Subject::new(2, [5.0, hero]).with_tags("hero")]);
        game.policy.warnings().concat()
    };
    assert_eq!(warnings(-5.0, 5.0), "");
    assert_eq!(warnings(-5.0, 500.0), "");
    let late = warnings(5.0, -5.0);
    assert!(late.starts_with("subject 2 was never inside"), "{late}");
    assert!(late.contains("written by hand, negate their y"), "{late}");
}

#[test]
fn a_fifth_player_is_warned_of() {
    let mut game = crate::Game::with("split = {}, shots = { a = {} }");
    game.step(&crate::at(&[[0.0; 2]; 4]));
    assert_eq!(game.policy.warnings(), [""; 0]);
    game.run(2, &crate::at(&[[0.0; 2]; 5]));
    assert_eq!(
        game.policy.warnings(),
        ["subject 5 is a player with no pane: a split screen has at most 4"]
    );
}
