//! Promises 1 and 2: what is on screen.

use crate::{
    Verdict,
    film::{Film, Frame},
    game::Game,
    oracle::{Outline, Quad},
    player::{RATE, TICK},
};

/// The rounding of an `f32` at a level's far end, in view-heights.
const ROUNDING: f32 = 1e-4;
/// A body that sticks out by this share of the height is seen to be cropped.
const CROPPED: f32 = 0.01;
/// Seconds to reach a newcomer: the fade's half second, and three half-lives of the slowest pan.
const ARRIVAL: f32 = 1.5;
/// Seconds for which a player may outrun the view at a polygon's corner. A rectangle has no excuse.
const OUTRUN: f32 = 0.5;
/// The longest that a screen may show nobody: about the time it takes to notice and react.
const BLINK: f32 = 0.25;
/// A zone's default margin, with a little to spare.
const DOORWAY: f32 = 0.3;
/// No player in a level of rooms runs faster.
const FASTEST: f32 = 15.0;

/// The room that must confine a player's view: they have been clear of its doors for a whole blend.
fn settled_room(game: &Game, player: usize, tick: usize) -> Option<Outline> {
    let [dwell, lead] = game.doors;
    let doorway = DOORWAY + lead * FASTEST;
    let since = tick.saturating_sub(((game.slide.1 + dwell + lead) / TICK) as usize + RATE / 30);
    let recent = &game.players[player][since..=tick];
    let room = game.level.rooms.iter().find(|room| {
        let clear = room.min.x + doorway..room.max.x - doorway;
        recent.iter().all(|state| clear.contains(&state.position.x))
    });
    // A sequence's moves are not confined to a room.
    room.copied().filter(|_| !game.is_in_cutscene(tick)).map(Outline::of)
}

pub(crate) fn in_bounds(game: &Game, film: &Film) -> Verdict {
    for frame in &film.frames {
        for (player, picture) in frame.pictures.iter().enumerate() {
            let view = Quad::of(&picture.view).shrunk(ROUNDING * picture.view.height);
            if !game.level.outline.holds(view) {
                return Err(format!("bounds: {}, passes the level's", frame.label(player)));
            }
            if settled_room(game, player, frame.tick).is_some_and(|room| !room.holds(view)) {
                return Err(format!("bounds: {}, passes its room's", frame.label(player)));
            }
        }
    }
    Ok(())
}

/// No pane goes without a player while a legal view could show one. A narrow passage shrinks the
/// view, so here a legal one may be well under the shot's least height.
pub(crate) fn never_empty(game: &Game, film: &Film) -> Verdict {
    let heights = [game.heights[0] / 4.0, game.heights[1]];
    for player in 0..game.players.len() {
        let mut last_fine = 0.0;
        for frame in &film.frames {
            let view = Quad::of(&frame.pictures[player].view);
            let body = |at| game.body(at, frame.tick);
            let can_show = |at| game.level.outline.can_show(&[body(at)], view, heights);
            if (0..game.players.len()).any(|at| view.touches(body(at)))
                || !game.kept_with(player, frame.tick).into_iter().any(can_show)
            {
                last_fine = frame.time();
            } else if frame.time() - last_fine > BLINK {
                let label = frame.label(player);
                return Err(format!("empty: {label}, has shown nobody since {last_fine:.3}"));
            }
        }
    }
    Ok(())
}

fn is_shown(frame: &Frame, player: usize, body: Quad, tolerance: f32) -> bool {
    let view = &frame.pictures[player].view;
    // Players who are together share a view, so another's pane may be the one that draws them.
    Quad::of(view).overhang(body) <= tolerance * view.height
        && frame.pictures.iter().any(|picture| picture.draws(body.center))
}

/// A kept player stays whole on screen while one legal view could show all who are kept.
pub(crate) fn nobody_lost(game: &Game, film: &Film) -> Verdict {
    let patience = if game.level.is_rectangle() { 0.0 } else { OUTRUN };
    for player in 0..game.players.len() {
        let mut due = 0.0;
        for frame in &film.frames {
            let (now, body) = (frame.time(), game.body(player, frame.tick));
            let (kept, view) =
                (game.kept_with(player, frame.tick), Quad::of(&frame.pictures[player].view));
            let room = settled_room(game, player, frame.tick);
            let is_between_rooms = room.is_none() && !game.level.rooms.is_empty();
            let can_show = || {
                let bodies: Vec<Quad> = kept.iter().map(|at| game.body(*at, frame.tick)).collect();
                room.as_ref().unwrap_or(&game.level.outline).can_show(&bodies, view, game.heights)
            };
            if !kept.contains(&player) || is_between_rooms || game.respawn == Some(frame.tick) {
                due = now + ARRIVAL;
            } else if is_shown(frame, player, body, ROUNDING) {
                due = now + patience;
            } else if !can_show() {
                due = now + ARRIVAL;
            } else if now > due && !is_shown(frame, player, body, CROPPED) {
                return Err(format!(
                    "lost: {}, has them at {:.2}, {:.2} past its edge",
                    frame.label(player),
                    body.center,
                    view.overhang(body)
                ));
            }
        }
    }
    Ok(())
}
