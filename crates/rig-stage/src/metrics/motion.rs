//! How fast the picture moves in each pane, before it is snapped to pixels.

use rig_core::{Pane, Subject, View, glam::DVec2};

use crate::{Frame, screen::Screen};

/// A derivative of the corners' positions, and the time that it is true of.
type Rate = ([DVec2; 4], f64);

#[derive(Clone, Debug, Default)]
pub(super) struct Motion {
    clock: f64,
    /// The velocities and accelerations of each of the last frame's panes.
    last: Vec<[Option<Rate>; 2]>,
}

impl Motion {
    /// The speed, acceleration and jerk of the fastest edge of any pane.
    pub(super) fn read(&mut self, frame: &Frame) -> [Option<f64>; 3] {
        let (then, known) = (self.clock, self.last.len());
        self.clock += frame.rig.dt();
        let mut greatest = [None::<f64>; 3];
        for pane in frame.rig.panes() {
            let (screen, mut own) = (Screen::unsnapped(pane.view), None);
            for source in sources(frame, pane) {
                let before =
                    Screen::unsnapped(beside(frame, &frame.before[source], pane)).corners();
                let last = self.last[..known].get(source).copied().unwrap_or_default();
                let velocity = rate(Some((before, then)), Some((screen.corners(), self.clock)));
                let acceleration = rate(last[0], velocity);
                let rates = [velocity, acceleration, rate(last[1], acceleration)];
                own.get_or_insert([velocity, acceleration]);
                for (greatest, rate) in greatest.iter_mut().zip(rates) {
                    let figure = rate.map(|(rates, _)| screen.at_the_edges(rates));
                    *greatest = greatest.iter().copied().chain(figure).reduce(f64::max);
                }
            }
            self.last.push(own.unwrap_or_default());
        }
        self.last.drain(..known);
        greatest
    }
}

/// Which of the last frame's panes `pane` carries on from: none if it has just come or changed
/// size, and several if they have just merged.
pub(super) fn sources<'a>(frame: &'a Frame, pane: &'a Pane) -> impl Iterator<Item = usize> + 'a {
    let before = frame.before.iter().enumerate();
    let same_size = before.filter(|(_, old)| old.view.screen == pane.view.screen);
    same_size.filter_map(move |(index, old)| {
        let carries_on = match (old.player, pane.player) {
            // A player who joins far away gets a pane that opens on them.
            (None, Some(player)) => !frame.newcomers.contains(&player),
            (Some(_), None) => has_merged(frame, old, pane),
            (old, new) => old == new,
        };
        carries_on.then_some(index)
    })
}

/// Whether an `old` pane became the `whole` screen, and did not just close as its player left.
fn has_merged(frame: &Frame, old: &Pane, whole: &Pane) -> bool {
    let place = |player: &Subject| frame.rig.wrap().nearest(player.position, whole.view.center);
    let is_shown = |player: &Subject| player.weight > 0.0 && whole.view.contains(place(player));
    let distance = |pane: &Pane| beside(frame, pane, whole).center.distance(whole.view.center);
    old.player.and_then(|id| frame.rig.subject(id)).is_some_and(is_shown)
        || frame.before.iter().all(|other| distance(old) <= distance(other))
}

/// An `old` pane's view, on the same side of any seam as a `new` one's.
pub(super) fn beside(frame: &Frame, old: &Pane, new: &Pane) -> View {
    let mut view = old.view;
    view.center = frame.rig.wrap().nearest(view.center, new.view.center);
    view
}

/// The rate of change between two moments, which is true of the time half way between them.
fn rate(from: Option<Rate>, to: Option<Rate>) -> Option<Rate> {
    let ((from, then), (to, now)) = from.zip(to).filter(|(from, to)| to.1 > from.1)?;
    let rates = std::array::from_fn(|corner| (to[corner] - from[corner]) / (now - then));
    Some((rates, then.midpoint(now)))
}
