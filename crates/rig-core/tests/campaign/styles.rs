//! Cameras that use the finer techniques, for games that are otherwise like the rest.

use std::f32::consts::FRAC_PI_2;

use rig_core::{
    Axes, Heading, Lookahead, Recenter, Shot, Sides, Smooth, Sway, Trigger, Vec2, View, Zoom,
};

use crate::{
    faults,
    film::Film,
    game::{Game, Genre},
    level::Plan,
    player::{END, RATE, STOP},
    seeds,
};

pub(crate) fn views(game: &Game) -> Vec<View> {
    Film::of(game, 30).frames.iter().map(|frame| frame.pictures[0].view).collect()
}

/// Judges three games on each plan, and gives them. The style must show in at least one.
pub(crate) fn play(genre: Genre, plans: &[Plan], restyle: impl Fn(&mut Game)) -> Vec<Game> {
    let (mut games, mut shows, mut report) = (Vec::new(), false, String::new());
    for (plan, seed) in plans.iter().flat_map(|plan| seeds(3).map(|seed| (*plan, seed))) {
        let plain = Game::new(genre, plan, seed);
        let mut game = plain.clone();
        restyle(&mut game);
        for fault in faults(&game) {
            report += &format!("\n{plan:?}, seed {seed} ({}): {fault}", game.summary);
        }
        shows = shows || views(&game) != views(&plain);
        games.push(game);
    }
    assert!(report.is_empty(), "{report}");
    assert!(shows, "the style changed no view");
    games
}

#[test]
fn a_platformer_that_says_when_it_lands_and_turns() {
    play(Genre::Platformer, &[Plan::Rectangle, Plan::Stairs], |game| {
        game.shot = (game.shot.clone().dead_zone(Sides::new().top(0.6).bottom(0.2)))
            .recenter(Recenter::default().y(0.3).when("grounded"))
            .lookahead(Lookahead::default().facing(3.0).facing_from("facing"));
        game.lead += 3.0;
    });
}

#[test]
fn a_platformer_that_looks_down_a_fall() {
    play(Genre::Platformer, &[Plan::Rectangle, Plan::Pits, Plan::Shaft], |game| {
        game.shot = (game.shot.clone().smooth(Smooth::spring().pan_up(0.3).pan_down(0.1)))
            .lookahead(Lookahead::default().time_down(0.3).min_speed_y(8.0).max(4.0));
        (game.lead, game.has_spring) = (4.0, true);
    });
}

#[test]
fn a_racer_that_turns_with_its_car() {
    for heading in [Heading::data("heading"), Heading::velocity()] {
        play(Genre::TurningRace, &[Plan::Rectangle, Plan::Bend], |game| {
            game.shot = game.shot.clone().turn_with(heading.clone().offset(-FRAC_PI_2));
            game.shot =
                game.shot.clone().lookahead(Lookahead::default().offset_y(3.0).axes(Axes::Screen));
            // The offset swings on while the turn ends.
            (game.turns_itself, game.lead) = (true, game.lead + 3.0);
        });
    }
}

#[test]
fn a_platformer_on_a_curved_rail() {
    play(Genre::Platformer, &[Plan::Rectangle, Plan::Hills], |game| {
        game.shot = game.shot.clone().curved_rail(game.level.route.iter().copied());
    });
}

#[test]
fn a_race_that_drops_its_stragglers() {
    play(Genre::Race, &[Plan::Rectangle, Plan::Hills], |game| {
        game.trigger = Some(Trigger::new("behind", 0.9).drops(true));
    });
}

#[test]
fn a_platformer_that_peeks_up_and_down() {
    let peek = |by| Shot::new().lookahead(Lookahead::default().peek_y(by));
    play(Genre::Platformer, &[Plan::Rectangle, Plan::Shaft, Plan::Stairs], |game| {
        let peeks = [(1, 5.0), (3, -5.0), (5, 0.0), (6, 5.0), (7, 0.0)];
        game.changes = peeks.map(|(second, by)| (second * RATE, peek(by))).into();
    });
}

#[test]
fn a_platformer_that_shows_one_cell_of_a_grid() {
    play(Genre::Platformer, &[Plan::Rectangle], |game| {
        // The cells are 4:3 and the screen is wider, so a whole cell is shown at its own height.
        let cell = Vec2::new(4.0 / 3.0, 1.0) * game.heights[0];
        game.shot = game.shot.clone().zoom(Zoom::cell().min_height(1.0).max_height(99.0));
        game.shot = game.shot.clone().grid(cell, [0.0, 0.0]);
    });
}

#[test]
fn a_player_who_turns_back_in_a_doorway() {
    play(Genre::Platformer, &[Plan::Rooms], |game| {
        let (rooms, path) = (&game.level.rooms, &mut game.players[0]);
        let room = |tick: usize| rooms.iter().position(|it| it.contains(path[tick].position));
        let Some(door) = (0..STOP - 2 * RATE).find(|tick| room(*tick) != room(0)) else { return };
        let turn = door + RATE / 6;
        for tick in turn..=END {
            path[tick] = path[(2 * turn).saturating_sub(tick.min(turn + RATE))];
        }
    });
}

#[test]
fn a_fight_with_a_limit_on_its_width() {
    let games = play(Genre::Fight, &[Plan::Rectangle, Plan::Bend], |game| {
        game.heights[1] = game.heights[0] * 1.2;
        game.shot = game.shot.clone().zoom(Zoom::default().max_width(game.heights[1] * 16.0 / 9.0));
    });
    for game in games {
        let tallest = views(&game).iter().map(|view| view.height).fold(0.0, f32::max);
        assert!(tallest < game.heights[1] + 1e-3, "{tallest} high ({})", game.summary);
    }
}

#[test]
fn shakes_in_rooms_of_one_screen() {
    play(Genre::Platformer, &[Plan::Rooms], |game| {
        game.heights = [game.level.rooms[0].size().y; 2];
        game.shot = game.shot.clone().zoom(Zoom::height(game.heights[0]));
        game.hits = vec![RATE, 3 * RATE, 3 * RATE + RATE / 5, 6 * RATE];
    });
}

#[test]
fn a_camera_that_is_held_by_hand() {
    play(Genre::Platformer, &[Plan::Rectangle, Plan::Rooms, Plan::Shaft], |game| {
        (game.shot, game.sways) = (game.shot.clone().sway(Sway::new(0.02).angle(0.01)), true);
    });
}

#[test]
fn players_who_want_less_motion_and_a_wider_view() {
    for genre in [Genre::Platformer, Genre::Fight, Genre::TurningRace] {
        play(genre, &[Plan::Rectangle, Plan::Bend], |game| {
            let it = &mut game.comfort;
            [it.shake, it.turning, it.zoom, it.lookahead] = [0.5; 4];
            it.view_scale = 1.1;
            game.heights = game.heights.map(|height| height * 1.1);
        });
    }
}
