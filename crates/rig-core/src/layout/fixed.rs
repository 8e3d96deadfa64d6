use glam::Vec2;

use crate::{Layout, Rect};

/// The part of the `screen` for one of `count` players, in whole pixels.
pub(crate) fn viewport(layout: Layout, player: usize, count: usize, screen: Vec2) -> Rect {
    // A cell, and how many there are across and down.
    let (cell, cells) = match (layout, count, player) {
        (Layout::Rows, ..) => ([0, player], [1, count]),
        (Layout::Grid, 3, 0) => ([0, 0], [1, 2]),
        (Layout::Grid, 3, _) => ([player - 1, 1], [2, 2]),
        (Layout::Grid, 4, _) => ([player % 2, player / 2], [2, 2]),
        _ => ([player, 0], [count, 1]),
    };
    let [cell, cells] = [cell, cells].map(|pair| Vec2::from(pair.map(|number| number as f32)));
    let border =
        |at: Vec2| Vec2::select(at.cmpeq(cells), screen, (screen * at / cells).map(libm::floorf));
    Rect { min: border(cell), max: border(cell + 1.0) }
}
