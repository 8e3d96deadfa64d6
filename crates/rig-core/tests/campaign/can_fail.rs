//! Each check passes a good film, and fails the same film once it is spoiled.

use std::ops::Range;

use rig_core::{Layout, Rect, Vec2, View};

use crate::{
    Verdict,
    film::Film,
    framing,
    game::{Game, Genre},
    level::Level,
    motion,
    oracle::{Outline, Quad},
    player::{END, State},
};

/// Two players stand in a hall 400 by 60, each with a column of the screen that shows 16 by 18.
fn standing() -> Game {
    let genre = Genre::Coop(Some(Layout::Columns));
    let at = |x| vec![State { position: Vec2::new(x, 30.0), ..State::default() }; END + 1];
    let players = vec![at(100.0), at(300.0)];
    Game { players, ..Game::empty(genre, Level::hall(400.0, 60.0, 30.0), 18.0) }
}

/// Moves the second pane alone, so that a check which reads only the first does not pass.
fn spoiled(game: &Game, seconds: Range<f32>, by: impl Fn(f32) -> [f32; 2]) -> Film {
    let mut film = Film::of(game, 240);
    for frame in film.frames.iter_mut().filter(|frame| seconds.contains(&frame.time())) {
        let by = Vec2::from(by(frame.time() - seconds.start));
        let picture = &mut frame.pictures[1];
        picture.view.center += by;
        picture.steady = picture.view;
    }
    film
}

#[track_caller]
fn catches(game: &Game, check: impl Fn(&Game, &Film) -> Verdict, bad: &Film) {
    assert_eq!(check(game, &Film::of(game, 240)), Ok(()));
    assert!(check(game, bad).is_err());
}

#[test]
fn a_view_past_the_level_is_caught() {
    let game = standing();
    catches(&game, framing::in_bounds, &spoiled(&game, 1.0..1.01, |_| [0.0, 21.01]));
}

#[test]
fn a_view_past_its_room_is_caught() {
    let mut game = standing();
    game.level.rooms = vec![Rect::new(0.0..290.0, 0.0..60.0), Rect::new(290.0..400.0, 0.0..60.0)];
    catches(&game, framing::in_bounds, &spoiled(&game, 1.0..1.01, |_| [-2.01, 0.0]));
}

#[test]
fn an_empty_pane_is_caught() {
    let game = standing();
    catches(&game, framing::never_empty, &spoiled(&game, 1.0..1.3, |_| [20.0, 0.0]));
}

#[test]
fn a_cropped_player_is_caught() {
    let game = standing();
    catches(&game, framing::nobody_lost, &spoiled(&game, 1.0..1.01, |_| [7.8, 0.0]));
}

#[test]
fn a_player_outside_their_pane_s_polygon_is_caught() {
    let game = standing();
    let mut film = Film::of(&game, 240);
    film.frames[240].pictures[1].mask = Outline::of(Rect::new(0.0..100.0, 0.0..720.0));
    catches(&game, framing::nobody_lost, &film);
}

#[test]
fn a_jump_is_caught() {
    let game = standing();
    catches(&game, motion::no_jump, &spoiled(&game, 1.0..99.0, |_| [0.2, 0.0]));
}

#[test]
fn a_step_in_velocity_is_caught_and_is_no_jump() {
    let game = standing();
    let film = spoiled(&game, 1.0..99.0, |t| [10.0 * t.min(0.5), 0.0]);
    catches(&game, motion::no_velocity_step, &film);
    assert_eq!(motion::no_jump(&game, &film), Ok(()));
}

#[test]
fn a_path_that_depends_on_the_frame_rate_is_caught() {
    let game = standing();
    let check =
        |game: &Game, fast: &Film| motion::same_at_both_rates(game, &Film::of(game, 30), fast);
    catches(&game, check, &spoiled(&game, 1.0..1.2, |_| [0.0, 0.2]));
    let game = Game { genre: Genre::Coop(Some(Layout::Dynamic)), ..game };
    catches(&game, check, &spoiled(&game, 1.0..2.2, |_| [0.0, 0.2]));
}

#[test]
fn an_overshoot_is_caught_and_an_approach_is_not() {
    let game = standing();
    let ringing = spoiled(&game, 9.0..99.0, |t| [-3.0 * (-2.0 * t).exp() * (5.0 * t).cos(), 0.0]);
    catches(&game, motion::no_overshoot, &ringing);
    let approach = spoiled(&game, 8.0..99.0, |t| [-9.0 * (-2.0 * t).exp(), 0.0]);
    assert_eq!(motion::no_overshoot(&game, &approach), Ok(()));
}

#[test]
fn leaning_on_the_guard_is_caught() {
    let game = standing();
    let mut film = Film::of(&game, 240);
    film.frames.iter_mut().step_by(15).for_each(|frame| frame.is_guarded = true);
    catches(&game, motion::seldom_guarded, &film);
}

#[test]
fn the_oracle_sees_a_spike_between_a_view_s_corners_and_a_turned_corner() {
    let corners = [[0, 0], [49, 0], [50, 10], [51, 0], [100, 0], [100, 40], [0, 40]];
    let level = Outline(corners.map(|[x, y]| Vec2::new(x as f32, y as f32)).into());
    let mut view: View = rig_core::Rig::default().view();
    (view.center, view.height) = (Vec2::new(50.0, 18.0), 18.0);
    assert!(!level.holds(Quad::of(&view)));
    view.center.y = 30.0;
    assert!(level.holds(Quad::of(&view)));
    view.rotation = 0.1;
    assert!(!level.holds(Quad::of(&view)));
}

#[test]
fn the_oracle_finds_a_view_only_where_one_fits() {
    let level = Outline::of(Rect::new(0.0..100.0, 0.0..30.0));
    let like = Quad::upright(Vec2::ZERO, Vec2::new(32.0, 18.0));
    let pair = |x| [2.0, x].map(|x| Quad::upright(Vec2::new(x, 2.0), Vec2::ONE));
    assert!(level.can_show(&pair(30.0), like, [18.0, 18.0]));
    assert!(!level.can_show(&pair(40.0), like, [18.0, 18.0]));
    assert!(level.can_show(&pair(40.0), like, [18.0, 99.0]));
    assert!(!level.can_show(&pair(60.0), like, [18.0, 99.0]));
}
