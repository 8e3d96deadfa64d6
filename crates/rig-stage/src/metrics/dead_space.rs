//! How much of the screen is outside the box around the framed subjects.

use rig_core::{Pane, Rect, Subject, Vec2, YAxis, glam::DVec2};

use crate::{
    Frame,
    panes::{area, clipped, seamless},
    screen::Screen,
};

/// A share from 0 to 1, unless nobody is framed. In a split screen each pane has a box of its own,
/// around those whom it playables.
pub(super) fn of(frame: &Frame) -> Option<f64> {
    if let [screen] = frame.screens {
        return Some(1.0 - screen.covered(box_around(screen, frame.framed())?));
    }
    frame.framed().next()?;
    let (panes, mut covered, mut whole) = (frame.rig.panes(), 0.0, 0.0);
    for (pane, screen) in panes.iter().zip(frame.screens) {
        let is_shown = |one: &&Subject| seamless(panes, pane).any(|it| it.shows(screen.place(one)));
        whole += area(pane.polygon());
        if let Some(corners) = box_around(screen, frame.framed().filter(is_shown)) {
            let [a, b] = corners.map(|corner| pixel(pane, corner));
            covered += area(&clipped(pane.polygon(), Rect { min: a.min(b), max: a.max(b) }));
        }
    }
    Some(1.0 - covered / whole)
}

/// As [`Screen::outline`], for all of them.
fn box_around<'a>(
    screen: &Screen,
    subjects: impl Iterator<Item = &'a Subject>,
) -> Option<[DVec2; 2]> {
    let outlines = subjects.map(|subject| screen.outline(subject));
    outlines.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// The pixel at which `pane` draws a point that is given from its centre, along its axes.
fn pixel(pane: &Pane, point: DVec2) -> Vec2 {
    let down = if pane.view.y_axis == YAxis::Up { -1.0 } else { 1.0 };
    let scale = pane.view.screen.y / pane.view.height;
    pane.viewport.center() + point.as_vec2() * Vec2::new(scale, scale * down)
}
