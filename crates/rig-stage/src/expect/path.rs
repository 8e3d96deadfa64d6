//! Where each pane's view went.

use rig_core::{Pane, Wrap};

use super::pose::{Pose, counterpart};
use crate::fps::INSTANT;

/// What a path holds of each frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Recorded {
    /// Every pane, as it was drawn.
    Drawn,
    /// Every pane, before it was snapped to pixels.
    Unsnapped,
    /// One view for the whole screen, even if that was split: a file with no `pane` column. The
    /// middle of the panes stands for it.
    OneView,
}

#[derive(Clone)]
pub(crate) struct ViewPath {
    pub(super) name: String,
    pub(super) recorded: Recorded,
    /// In order of time, with a row for each pane.
    pub(super) rows: Vec<(f64, Pose)>,
}

impl ViewPath {
    pub(crate) fn new(name: String, recorded: Recorded) -> Self {
        Self { name, recorded, rows: Vec::new() }
    }

    /// A later frame at the same time takes the place of the earlier.
    pub(crate) fn push(&mut self, time: f64, panes: &[Pane]) {
        self.rows.truncate(self.rows.partition_point(|(at, _)| *at < time));
        self.rows.extend(self.poses_of(panes).into_iter().map(|pose| (time, pose)));
    }

    /// What it would hold of a frame with these panes.
    pub(super) fn poses_of(&self, panes: &[Pane]) -> Vec<Pose> {
        let pose = if self.recorded == Recorded::Unsnapped { Pose::unsnapped } else { Pose::drawn };
        let poses: Vec<_> = panes.iter().map(|pane| pose(pane.view)).collect();
        if self.recorded == Recorded::OneView { vec![Pose::middle(&poses)] } else { poses }
    }

    /// Its panes, moving linearly between its frames. Where their number changes between two frames
    /// there is no telling when, so it gives `count` of them if either frame has that many.
    pub(super) fn at(&self, time: f64, count: usize, wrap: &Wrap) -> Option<Vec<Pose>> {
        let next = self.rows.partition_point(|(at, _)| *at < time - INSTANT);
        let due = self.rows.get(next)?.0;
        let to = self.frame(due);
        if due <= time + INSTANT {
            return Some(to);
        }
        let then = self.rows[next.checked_sub(1)?].0;
        let (from, share) = (self.frame(then), (time - then) / (due - then));
        let (own, other, share) =
            if from.len() == count { (from, to, share) } else { (to, from, 1.0 - share) };
        let between = |pane: usize| {
            let other = other[counterpart(pane, &own, &other, wrap)].beside(own[pane], wrap);
            own[pane].0.lerp(other.0, share)
        };
        Some((0..own.len()).map(between).map(Pose).collect())
    }

    fn frame(&self, time: f64) -> Vec<Pose> {
        let rows = self.rows[self.rows.partition_point(|(at, _)| *at < time)..].iter();
        rows.take_while(|(at, _)| *at == time).map(|(_, pose)| *pose).collect()
    }
}
