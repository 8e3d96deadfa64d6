//! Travel up and down that cancels out.

use std::collections::VecDeque;

/// Travel that is undone within this many seconds was bobbing.
const WINDOW: f64 = 1.0;

/// One pane's recent steps that have yet to be undone, with their times. They all go one way.
#[derive(Clone, Debug, Default)]
pub(super) struct Bob(VecDeque<(f64, f64)>);

impl Bob {
    /// Returns how much travel this step up or down has cancelled, counting both ways.
    pub(super) fn add(&mut self, time: f64, step: f64) -> f64 {
        while self.0.pop_front_if(|(then, _)| time - *then > WINDOW).is_some() {}
        let mut left = step;
        while let Some((then, earlier)) = self.0.pop_back_if(|(_, earlier)| *earlier * left < 0.0) {
            if earlier.abs() > left.abs() {
                self.0.push_back((then, earlier + left));
                return 2.0 * step.abs();
            }
            left += earlier;
        }
        self.0.extend((left != 0.0).then_some((time, left)));
        2.0 * (step - left).abs()
    }
}
