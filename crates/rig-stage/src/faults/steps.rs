//! How each pane's steady view has stepped lately, which tells a jump from quick motion.

use rig_core::{Call, Id, Vec2, View};

use crate::{Frame, panes::PerPane, screen::Screen};

/// A jump is a step of at least this many view-heights, which is this many times as fast as the steps
/// on both sides of it. No ease that lasts three frames has such a step.
const LEAST: f64 = 0.03;
const FASTER: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Steps {
    tracks: PerPane<Track>,
    /// Where each subject was on the last frame.
    positions: Vec<(Id, Vec2)>,
}

#[derive(Clone, Debug)]
struct Track {
    player: Option<Id>,
    view: View,
    /// The last three, oldest first.
    steps: [Option<Step>; 3],
}

#[derive(Clone, Copy, Debug)]
struct Step {
    size: f64,
    dt: f64,
    /// It is large, and no subject's own step explains it. A view with no smoothing steps as they do.
    is_own: bool,
}

impl Steps {
    /// If a pane jumped on the frame before this one, which, and by how many view-heights.
    pub(super) fn add(&mut self, frame: &Frame) -> Option<(usize, f64)> {
        let rig = frame.rig;
        let is_shifted = rig.calls().iter().any(|call| matches!(call, Call::ShiftOrigin(_)));
        let last = std::mem::take(&mut self.tracks);
        let follows = !frame.before.is_empty() && !is_shifted && last.len() == rig.panes().len();
        for (at, pane) in rig.panes().iter().enumerate() {
            let own = pane.player.and_then(|player| rig.steady_views_of(player).next());
            let (player, view) = (pane.player, own.unwrap_or_else(|| rig.steady_view()));
            let is_same =
                |it: &&Track| follows && (it.player, it.view.screen) == (player, view.screen);
            let steps = last.get(at).filter(is_same).map_or([None; 3], |last| {
                [last.steps[1], last.steps[2], Some(self.step(last.view, view, frame))]
            });
            self.tracks.push(Track { player, view, steps });
        }
        self.positions.clear();
        self.positions.extend(rig.subjects().map(|it| (it.id, it.position)));
        self.tracks.iter().enumerate().find_map(|(at, track)| Some((at, track.jump()?)))
    }

    fn step(&self, mut from: View, to: View, frame: &Frame) -> Step {
        from.center = frame.rig.wrap().nearest(from.center, to.center);
        let (from, to) = (Screen::unsnapped(from), Screen::unsnapped(to));
        let [a, b] = [from.corners(), to.corners()];
        let size = to.at_the_edges(std::array::from_fn(|corner| b[corner] - a[corner]));
        let is_own = size > LEAST && size > LEAST + 2.0 * self.furthest_moved(frame) / to.height();
        Step { size, dt: frame.rig.dt(), is_own }
    }

    /// The longest step of anyone whom the view follows or keeps, as it does in a hand-back too.
    /// Their velocities would not do, since those are filtered.
    fn furthest_moved(&self, frame: &Frame) -> f64 {
        let standings = &frame.explanation.subjects;
        let moved = |&(id, from): &(Id, Vec2)| {
            let standing = &standings[standings.binary_search_by_key(&id, |it| it.id).ok()?];
            let subject = frame.rig.subject(id).filter(|it| !it.teleported)?;
            let from = frame.rig.wrap().nearest(from, subject.position);
            (standing.weight > 0.0 || standing.kept).then(|| from.distance(subject.position))
        };
        self.positions.iter().filter_map(moved).fold(0.0, f32::max).into()
    }
}

impl Track {
    fn jump(&self) -> Option<f64> {
        let [before, Some(step), Some(after)] = self.steps else { return None };
        let speed = |step: Step| step.size / step.dt;
        let around = before.map_or(0.0, speed).max(speed(after));
        (step.is_own && speed(step) > FASTER * around).then_some(step.size)
    }
}
