//! The roughest moment of a play.

use rig_core::{View, glam::DVec4};
use rig_stage::Frame;

/// Acceleration is measured over this many seconds each way, so that it is alike at any frame rate.
const SPAN: f64 = 0.1;

/// The first pane's steady view since its last cut. Shakes are left out, since those are meant.
#[derive(Default)]
pub(crate) struct Comfort {
    /// The times, and the x, y, height and angle, with no seam or wrap in those.
    poses: Vec<(f64, DVec4)>,
    last: Option<(View, usize)>,
}

impl Comfort {
    /// How hard the screen's corners were accelerated a moment ago, in view-heights a second squared.
    pub(crate) fn add(&mut self, frame: &Frame) -> Option<f64> {
        let (rig, time) = (frame.rig(), frame.time());
        let (view, panes) = (rig.steady_view(), rig.panes().len());
        let follows = |(last, count): &(View, usize)| {
            !rig.was_cut() && (last.screen, *count) == (view.screen, panes)
        };
        let Some((last, _)) = self.last.replace((view, panes)).filter(follows) else {
            self.poses = vec![(time, DVec4::ZERO)];
            return None;
        };
        let moved = view.center + view.remainder
            - rig.wrap().nearest(last.center, view.center)
            - last.remainder;
        let turned = libm::remainderf(view.rotation - last.rotation, std::f32::consts::TAU);
        let now = self.poses.last()?.1
            + moved.extend(view.height - last.height).extend(turned).as_dvec4();
        self.poses.push((time, now));

        let change =
            (now - 2.0 * self.at(time - SPAN)? + self.at(time - 2.0 * SPAN)?) / (SPAN * SPAN);
        let (height, corner) = (f64::from(view.height), f64::from(view.aspect()).hypot(1.0) / 2.0);
        let pan = change.truncate().truncate().length() / height;
        Some(pan + corner * (change.z.abs() / height + change.w.abs()))
    }

    fn at(&self, time: f64) -> Option<DVec4> {
        let next = self.poses.partition_point(|(then, _)| *then <= time);
        let ((from, before), (to, after)) = (self.poses[next.checked_sub(1)?], self.poses[next]);
        Some(before.lerp(after, (time - from) / (to - from)))
    }
}
