use alloc::collections::VecDeque;

use crate::geometry::clamp;

/// Stretches shorter than this share of the window are merged, which bounds the memory.
const FINEST: f64 = 1.0 / MOST_STRETCHES as f64;
const MOST_STRETCHES: usize = 256;

/// The mean of a goal over the last stretch of time.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Average {
    /// The goal's straight stretches, newest first.
    past: VecDeque<Stretch>,
    goal: f64,
    window: f64,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Stretch {
    seconds: f64,
    from: f64,
    to: f64,
}

impl Stretch {
    /// The area between its last `seconds` and `level`.
    fn area_above(self, level: f64, seconds: f64) -> f64 {
        seconds * (self.to - level + (self.from - self.to) * 0.5 * seconds / self.seconds)
    }
}

impl Average {
    pub(super) fn rest_at(&mut self, value: f64, window: f64) {
        self.past.clear();
        (self.goal, self.window) = (value, window);
    }

    /// Makes room for all the past that it can need.
    pub(super) fn reserve(&mut self) {
        self.past.reserve((MOST_STRETCHES + 3).saturating_sub(self.past.len()));
    }

    pub(super) fn follow(&mut self, goal: f64, window: f64, dt: f64) -> f64 {
        if self.past.is_empty() && self.window > 0.0 {
            self.past.push_front(Stretch { seconds: self.window, from: self.goal, to: self.goal });
        }
        // A window that changed at once would make the mean jump.
        self.window = clamp(window, self.window - dt, self.window + dt);
        if dt > 0.0 {
            self.record(Stretch { seconds: dt, from: self.goal, to: goal });
        }
        self.goal = goal;

        // Summing differences from the goal makes the mean exactly the goal once it has settled.
        let (mut area, mut left, mut used) = (0.0, self.window, 0);
        for stretch in &self.past {
            if left <= 0.0 {
                break;
            }
            area += stretch.area_above(goal, left.min(stretch.seconds));
            left -= stretch.seconds;
            used += 1;
        }
        self.past.truncate(used);
        if self.window > 0.0 { goal + area / self.window } else { goal }
    }

    fn record(&mut self, new: Stretch) {
        match self.past.front_mut() {
            Some(last) if last.seconds < self.window * FINEST => {
                let seconds = last.seconds + new.seconds;
                let area =
                    last.area_above(new.to, last.seconds) + new.area_above(new.to, new.seconds);
                let mean = new.to + area / seconds;
                *last = Stretch { seconds, from: mean, to: mean };
            }
            _ => self.past.push_front(new),
        }
    }

    pub(super) fn shift(&mut self, by: f64) {
        self.goal += by;
        for stretch in &mut self.past {
            (stretch.from, stretch.to) = (stretch.from + by, stretch.to + by);
        }
    }
}
