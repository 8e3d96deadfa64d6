//! How each pane's steady view has stepped lately, which tells a jump from quick motion.

use rig_core::{Call, Id, View};

use crate::{Frame, panes::PerPane, screen::Screen};

/// A jump is a step of at least this many view-heights, which is this many times as fast as the steps
/// on both sides of it. No ease that lasts three frames has such a step.
const LEAST: f64 = 0.03;
const FASTER: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Steps(PerPane<Track>);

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
    /// How far the fastest framed subject went.
    subjects: f64,
}

impl Steps {
    /// If a pane jumped on the frame before this one, which, and by how many view-heights.
    pub(super) fn add(&mut self, frame: &Frame) -> Option<(usize, f64)> {
        let rig = frame.rig;
        let is_shifted = rig.calls().iter().any(|call| matches!(call, Call::ShiftOrigin(_)));
        let follows = !frame.before.is_empty() && !is_shifted && self.0.len() == rig.panes().len();
        let last = std::mem::take(&mut self.0);
        for (at, pane) in rig.panes().iter().enumerate() {
            let own = pane.player.and_then(|player| rig.steady_views_of(player).next());
            let (player, view) = (pane.player, own.unwrap_or_else(|| rig.steady_view()));
            let is_same =
                |it: &&Track| follows && (it.player, it.view.screen) == (player, view.screen);
            let steps = last.get(at).filter(is_same).map_or([None; 3], |last| {
                [last.steps[1], last.steps[2], Some(Step::between(last.view, view, frame))]
            });
            self.0.push(Track { player, view, steps });
        }
        self.0.iter().enumerate().find_map(|(at, track)| Some((at, track.jump()?)))
    }
}

impl Track {
    fn jump(&self) -> Option<f64> {
        let [before, Some(step), Some(after)] = self.steps else { return None };
        let speed = |step: Step| step.size / step.dt;
        let around = before.map_or(0.0, speed).max(speed(after));
        // A view with no smoothing steps as its subjects do.
        let is_own = step.size > LEAST + 2.0 * step.subjects;
        (is_own && speed(step) > FASTER * around).then_some(step.size)
    }
}

impl Step {
    fn between(mut from: View, to: View, frame: &Frame) -> Self {
        from.center = frame.rig.wrap().nearest(from.center, to.center);
        let (from, to, dt) = (Screen::unsnapped(from), Screen::unsnapped(to), frame.rig.dt());
        let ([a, b], speeds) =
            ([from.corners(), to.corners()], frame.framed().map(|it| it.velocity));
        let fastest = speeds.flatten().map(|velocity| velocity.length()).fold(0.0, f32::max);
        let size = to.at_the_edges(std::array::from_fn(|corner| b[corner] - a[corner]));
        Self { size, dt, subjects: f64::from(fastest) * dt / to.height() }
    }
}
