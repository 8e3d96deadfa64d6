//! How many seconds of travel a subject can see ahead.

use rig_core::{Pane, Subject, Vec2, glam::DVec2};
use smallvec::SmallVec;

use crate::{
    Frame,
    panes::{seamless, sides},
    screen::Screen,
};

/// In view-heights a second. Anything slower is standing still.
pub(super) const AT_REST: f64 = 0.01;

/// An edge of the screen that is this near to the bounds, in view-heights, is at them.
const AT_BOUNDS: f64 = 0.01;

/// A side of a pane, along the screen's axes: its outward normal, and how far that is from the centre.
type Side = (DVec2, f64);

/// The least for any framed subject who is moving. It is 0 for one who is leaving the screen.
pub(super) fn of(frame: &Frame) -> Option<f64> {
    let panes = frame.rig.panes();
    let in_pane = |(at, (pane, screen)): (usize, (&Pane, &Screen))| {
        let sides = closed_sides(pane, screen, panes);
        let is_own = |one: &&Subject| panes.len() == 1 || pane.shows(screen.place(one));
        frame.framed().filter(is_own).fold(None, |least: Option<f64>, subject| {
            let Some((seconds, beyond)) = to_edge(subject, screen, &sides) else { return least };
            let is_less = least.is_none_or(|least| seconds < least);
            if is_less && frame.is_in_bounds(at, beyond) { Some(seconds) } else { least }
        })
    };
    panes.iter().zip(frame.screens).enumerate().filter_map(in_pane).reduce(f64::min)
}

/// Those beyond which the same picture does not go on.
fn closed_sides(pane: &Pane, screen: &Screen, panes: &[Pane]) -> SmallVec<[Side; 8]> {
    let is_open = |middle: Vec2| {
        seamless(panes, pane).any(|other| other.player != pane.player && other.covers(middle))
    };
    let inside = screen
        .local_of_pixel(pane, pane.polygon().iter().sum::<Vec2>() / pane.polygon().len() as f32);
    let side = |(a, b): (Vec2, Vec2)| {
        let [a, b] = [a, b].map(|pixel| screen.local_of_pixel(pane, pixel));
        let normal = (b - a).perp().try_normalize()?;
        let normal = normal * normal.dot(a - inside).signum();
        Some((normal, normal.dot(a)))
    };
    sides(pane.polygon()).filter(|(a, b)| !is_open(a.midpoint(*b))).filter_map(side).collect()
}

/// The seconds until it meets a side, and the place in the world just beyond that.
fn to_edge(subject: &Subject, screen: &Screen, sides: &[Side]) -> Option<(f64, Vec2)> {
    let velocity = screen.along_axes(subject.velocity?.as_dvec2());
    if velocity.length_squared() < (AT_REST * screen.height()).powi(2) {
        return None;
    }
    let [min, max] = screen.outline(subject);
    let (middle, half) = (min.midpoint(max), (max - min) / 2.0);
    let meeting = |&(normal, distance): &Side| {
        let (speed, room) = (normal.dot(velocity), distance - normal.dot(middle));
        (speed > 0.0).then(|| ((room - normal.abs().dot(half)) / speed, normal))
    };
    let (seconds, normal) = sides.iter().filter_map(meeting).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let reach = normal.abs().dot(half) + AT_BOUNDS * screen.height();
    let seconds = seconds.max(0.0);
    Some((seconds, screen.to_world(middle + velocity * seconds + normal * reach)))
}
