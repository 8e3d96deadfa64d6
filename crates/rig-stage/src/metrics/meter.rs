//! Readings, added up over a run or a span of one.

use super::{Metrics, Reading};
use crate::panes::PerPane;

/// The share of the height by which a zoom must turn back for that to count.
const REVERSAL: f32 = 0.01;

#[derive(Clone, Debug, Default)]
pub struct Meter {
    metrics: Metrics,
    dead_space: Mean,
    /// Of speed, acceleration and jerk.
    squares: [Mean; 3],
    zooms: PerPane<Zoom>,
}

#[derive(Clone, Copy, Debug)]
struct Zoom {
    /// The furthest height that it has reached in its present direction.
    furthest: f32,
    is_out: Option<bool>,
}

impl Zoom {
    /// Returns whether it has turned back.
    fn follow(&mut self, height: f32) -> bool {
        let (was_out, is_out) = (self.is_out, height > self.furthest);
        let has_moved =
            was_out == Some(is_out) || (height - self.furthest).abs() > REVERSAL * self.furthest;
        if has_moved {
            *self = Self { furthest: height, is_out: Some(is_out) };
        }
        has_moved && was_out == Some(!is_out)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    sum: f64,
    seconds: f64,
}

impl Mean {
    /// Returns the mean so far.
    fn add(&mut self, value: f64, dt: f64) -> f64 {
        (self.sum, self.seconds) = (self.sum + value * dt, self.seconds + dt);
        if self.seconds > 0.0 { self.sum / self.seconds } else { value }
    }
}

impl Meter {
    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    pub fn add(&mut self, reading: &Reading) {
        self.follow_zoom(reading);
        let all = &mut self.metrics;
        let heights = || reading.heights.iter().map(|height| height.units);
        let lowest = if all.frames == 0 { f32::INFINITY } else { all.min_height };
        all.min_height = heights().fold(lowest, f32::min);
        all.max_height = heights().fold(all.max_height, f32::max);
        all.frames += 1;
        all.duration += reading.dt;
        all.frames_out_of_bounds += u64::from(reading.is_out_of_bounds);
        if let Some((_, margin)) = reading.tightest {
            all.time_off_screen += if margin.is_in_view() { 0.0 } else { reading.dt };
            let least = all.smallest_margin.unwrap_or(f64::INFINITY);
            all.smallest_margin = Some(least.min(margin.heights));
        }
        if let Some(share) = reading.dead_space {
            all.dead_space = Some(self.dead_space.add(share, reading.dt));
        }
        let figures = [
            (&mut all.peak_speed, &mut all.rms_speed),
            (&mut all.peak_acceleration, &mut all.rms_acceleration),
            (&mut all.peak_jerk, &mut all.rms_jerk),
        ];
        for (order, (peak, rms)) in figures.into_iter().enumerate() {
            if let Some(value) = reading.motion[order] {
                *peak = peak.max(value);
                *rms = self.squares[order].add(value * value, reading.dt).sqrt();
            }
        }
    }

    fn follow_zoom(&mut self, reading: &Reading) {
        let mut has_reversed = false;
        let zooms = reading.heights.iter().map(|height| {
            let last = height.source.and_then(|pane| self.zooms.get(pane).copied());
            let mut zoom = last.unwrap_or(Zoom { furthest: height.units, is_out: None });
            has_reversed |= zoom.follow(height.units);
            zoom
        });
        self.zooms = zooms.collect();
        self.metrics.zoom_reversals += u64::from(has_reversed);
    }
}
