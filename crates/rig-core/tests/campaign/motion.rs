//! Promises 3 and 4: how the view moves. Distances are in view-heights.

use rig_core::{Vec2, View};

use crate::{
    Verdict,
    film::{Film, Frame},
    game::Game,
    oracle::Quad,
    player::{END, RATE, STOP, TICK},
};

/// A move in one 240th of a second that its neighbours do not share.
const JUMP: f32 = 0.01;
/// A change of velocity in one 240th of a second, per second. That is 120 view-heights a second
/// squared: ten times what a spring needs to follow a sprinter who stops dead.
const VELOCITY_STEP: f32 = 0.5;
/// Promise 3's figure for a view that brakes.
const RATE_GAP: f32 = 0.01;
/// It allows more until a decision has faded in. This is the fade, and then the smoothing.
const DECISION_SECONDS: f32 = 1.0;
/// A critically damped spring has none at all. This leaves the brake a sixth of the usual padding.
const OVERSHOOT: f32 = 0.02;
/// The promises call guarded frames rare, which is taken to mean one in twenty.
const GUARDED: f32 = 0.05;

/// Fails with the greatest of `amounts`, each of a frame and a player, if it is over `limit`.
fn at_most<'a>(
    what: &str,
    limit: f32,
    amounts: impl Iterator<Item = (f32, &'a Frame, usize)>,
) -> Verdict {
    match amounts.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((amount, frame, player)) if amount > limit || amount.is_nan() => {
            Err(format!("{what} of {amount:.4} (limit {limit}): {}", frame.label(player)))
        }
        _ => Ok(()),
    }
}

/// The speed of the fastest player around a tick. A view that holds them may have to match it.
fn fastest(game: &Game, tick: usize) -> f32 {
    let ticks = tick.saturating_sub(RATE / 10).max(1)..=(tick + 1).min(END);
    let ticks = ticks.filter(|tick| game.respawn != Some(*tick));
    let strides = ticks.flat_map(|tick| {
        game.players.iter().map(move |path| path[tick].position.distance(path[tick - 1].position))
    });
    strides.fold(0.0, f32::max) / TICK
}

/// Judges each corner's velocity over every three frames in a row, less the players' own speed.
/// Only a respawn may cut.
fn velocities<'a>(
    game: &'a Game,
    film: &'a Film,
    excess: fn([Vec2; 3]) -> f32,
) -> impl Iterator<Item = (f32, &'a Frame, usize)> {
    let is_cut = |frames: &[Frame]| frames[1..].iter().any(|it| game.respawn == Some(it.tick));
    film.frames.windows(4).filter(move |frames| !is_cut(frames)).flat_map(move |frames| {
        let allowance = fastest(game, frames[2].tick);
        (0..game.players.len()).map(move |player| {
            let views = [0, 1, 2, 3].map(|at| frames[at].pictures[player].steady);
            let corners = views.map(|view| Quad::of(&view).corners());
            let velocity =
                |at: usize, n: usize| (corners[at + 1][n] - corners[at][n]) * film.fps as f32;
            let worst = (0..4).map(|n| excess([0, 1, 2].map(|at| velocity(at, n))));
            ((worst.fold(0.0, f32::max) - allowance) / views[1].height, &frames[2], player)
        })
    })
}

pub(crate) fn no_jump(game: &Game, film: &Film) -> Verdict {
    let lone = |[a, b, c]: [Vec2; 3]| b.length() - a.length().max(c.length());
    let moves = velocities(game, film, lone);
    at_most("jump", JUMP, moves.map(|(speed, frame, at)| (speed / film.fps as f32, frame, at)))
}

/// It is promised only of a spring: a lerp or an average may start at full speed.
pub(crate) fn no_velocity_step(game: &Game, film: &Film) -> Verdict {
    let steps = velocities(game, film, |[a, b, _]| a.distance(b));
    at_most("velocity step", VELOCITY_STEP, steps.filter(|_| game.has_spring))
}

/// A decision may come a slow frame early or late, so each slow view is compared with the range
/// that the fast ones cover within that time.
pub(crate) fn same_at_both_rates(game: &Game, slow: &Film, fast: &Film) -> Verdict {
    let ratio = fast.fps / slow.fps;
    let gaps = slow.frames.iter().enumerate().flat_map(|(at, frame)| {
        let last = ((at + 1) * ratio).min(fast.frames.len() - 1);
        let near = &fast.frames[at.saturating_sub(1) * ratio..=last];
        frame.pictures.iter().enumerate().map(move |(player, picture)| {
            let height = picture.view.height;
            let parts = |it: View| [it.center.x, it.center.y, it.height, it.rotation * height];
            let gap = |(part, own): (usize, f32)| {
                let others = near.iter().map(|it| parts(it.pictures[player].view)[part]);
                let (low, high) = others.fold((f32::MAX, f32::MIN), |(low, high), value| {
                    (low.min(value), high.max(value))
                });
                (low - own).max(own - high) / height
            };
            let worst = parts(picture.view).into_iter().enumerate().map(gap).fold(0.0, f32::max);
            (worst, frame, player)
        })
    });
    let mut wide = gaps.filter(|(gap, ..)| *gap > RATE_GAP || gap.is_nan()).peekable();
    // One decision in a game may show.
    let first = wide.peek().map(|(_, frame, _)| frame.time()).filter(|_| game.has_decisions());
    let until = first.map_or(f32::MIN, |time| time + DECISION_SECONDS);
    at_most("frame-rate gap", RATE_GAP, wide.filter(|(_, frame, _)| frame.time() > until))
}

/// How far a view may fairly go `toward` one side of its resting place. It may still be on its way
/// to where a player lately was or was heading, and a wall moves it as it zooms or turns.
fn fair_excursion(game: &Game, views: &[View], toward: Vec2) -> f32 {
    let turned_back = game.players.iter().flat_map(|path| {
        path[STOP - RATE..STOP].iter().map(|it| (it.position - path[END].position).dot(toward))
    });
    let reach = |view: &View| {
        let corners = Quad::of(view).corners();
        corners.map(|it| (it - view.center).dot(toward)).into_iter().fold(0.0, f32::max)
    };
    let at_rest = reach(&views[views.len() - 1]);
    let resized = views.iter().map(|view| (reach(view) - at_rest).abs());
    game.lead + turned_back.fold(0.0, f32::max) + resized.fold(0.0, f32::max)
}

/// Once everyone has stopped, no view passes the place where it comes to rest.
pub(crate) fn no_overshoot(game: &Game, film: &Film) -> Verdict {
    let frames = &film.frames[STOP * film.fps / RATE..];
    let mut amounts = Vec::new();
    for player in 0..game.players.len() {
        let views: Vec<View> = frames.iter().map(|it| it.pictures[player].steady).collect();
        let rest = views[views.len() - 1];
        for toward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let past = |view: &View| (view.center - rest.center).dot(toward);
            // Being on this side already is no overshoot, but going further is.
            let fair = past(&views[0]).max(0.0) + fair_excursion(game, &views, toward);
            let shares = views.iter().map(|view| (past(view) - fair) / rest.height);
            amounts.extend(shares.zip(frames).map(|(share, frame)| (share, frame, player)));
        }
    }
    at_most("overshoot", OVERSHOOT, amounts.into_iter())
}

/// Of the frames in play. A shake or a sway at a wall has to be guarded, so those do not count.
pub(crate) fn seldom_guarded(game: &Game, film: &Film) -> Verdict {
    let calm = film.frames.iter().filter(|it| it.tick < STOP + RATE && !game.is_shaking(it.tick));
    let calm = calm.filter(|_| !game.sways);
    let guarded: Vec<f32> = calm.clone().filter(|it| it.is_guarded).map(Frame::time).collect();
    let share = guarded.len() as f32 / calm.count() as f32;
    match guarded[..] {
        [first, .., last] if share > GUARDED => Err(format!(
            "guarded share of {share:.3} (limit {GUARDED}): from t = {first:.3} to {last:.3}"
        )),
        _ => Ok(()),
    }
}
