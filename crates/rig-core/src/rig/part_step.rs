//! Stepping the cameras as far as a move's start, when that falls within a step.
//!
//! The move then starts from the same view, velocity and brake at any frame rate.

use super::Rig;
use crate::camera::{Camera, Context, Continuity};

/// In seconds. Over less than this, rounded positions would give false velocities.
const SHORTEST: f64 = 1e-3;

impl Rig {
    /// Steps the cameras until `own_time` by the sequence's clock, and leaves the rest of the step.
    pub(super) fn step_until(&mut self, own_time: f64) {
        let clock = self.world.clock;
        let time = clock.as_long_ago(own_time, &self.world.time.sequence);
        if time - clock.then >= SHORTEST {
            let is_at_end = clock.now - time < SHORTEST;
            self.step_partly(if is_at_end { 1.0 } else { (time - clock.then) / clock.dt });
        }
    }

    /// A new shot starts at the end of a step. So that a move's does not start late, this ends one.
    pub(super) fn start_new_moves(&mut self) {
        let is_new = |camera: &Camera| camera.shot().selection.scripted && camera.shot().is_fresh();
        if self.world.clock.dt >= SHORTEST && self.cameras.iter().any(is_new) {
            self.step_partly(0.0);
        }
    }

    fn step_partly(&mut self, fraction: f64) {
        // What is decided on this step has no time of its own within it, and must see the move too.
        let has_decisions = self.world.subjects.tracks.iter().any(|track| track.appeared)
            || self.layout.assignments.iter().any(|it| it.continuity != Continuity::Continues);
        if has_decisions || !self.cameras.iter().all(Camera::can_step_partly) {
            return;
        }
        let world = self.world.split(fraction);
        if self.cinema.have_bars_moved(world.time.sequence.now) {
            self.change(Continuity::NewSettings);
        }
        let bars = &self.cinema.overlay[0];
        for (at, assignment) in self.layout.assignments.iter_mut().enumerate() {
            let (earlier, rest) = self.cameras.split_at_mut(at);
            let pane = assignment.placement.split(fraction);
            let context = Context::new((&self.config, &world), &pane, bars, self.continuity);
            let leader = assignment.leader.map(|leader| &earlier[leader]);
            rest[0].step_partly(&context, &self.shaker, leader);
        }
    }
}
