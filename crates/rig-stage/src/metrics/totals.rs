//! Measurements, added up over a run or a span of one.

use super::{Measurement, Metrics, ahead::AT_REST, bob::Bob};
use crate::panes::PerPane;

/// The share of the height by which a zoom must turn back for that to count.
const REVERSAL: f32 = 0.01;

/// The [`Metrics`] of the frames so far.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    metrics: Metrics,
    dead_space: Mean,
    /// Of speed, acceleration and jerk.
    squares: [Mean; 3],
    rest: Mean,
    zooms: PerPane<Zoom>,
    bobs: PerPane<Bob>,
    bobbed: f64,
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

impl Totals {
    /// As of the last frame.
    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    /// Counts the next frame.
    pub fn add(&mut self, measurement: &Measurement) {
        self.follow_zoom(measurement);
        self.follow_bob(measurement);
        let all = &mut self.metrics;
        let heights = || measurement.heights.iter().map(|height| height.units);
        let lowest = if all.frames == 0 { f32::INFINITY } else { all.min_height };
        all.min_height = heights().fold(lowest, f32::min);
        all.max_height = heights().fold(all.max_height, f32::max);
        all.frames += 1;
        all.duration += measurement.dt;
        all.frames_out_of_bounds += u64::from(measurement.is_out_of_bounds);
        if let Some((_, margin)) = measurement.tightest {
            all.time_off_screen += if margin.is_in_view() { 0.0 } else { measurement.dt };
            let least = all.smallest_margin.unwrap_or(f64::INFINITY);
            all.smallest_margin = Some(least.min(margin.heights));
        }
        if let Some(share) = measurement.dead_space {
            all.dead_space = Some(self.dead_space.add(share, measurement.dt));
        }
        all.zoom_travel += measurement.heights.iter().map(|it| it.zoomed.abs()).fold(0.0, f64::max);
        all.bob = if all.duration > 0.0 { self.bobbed / all.duration } else { 0.0 };
        all.seconds_ahead =
            all.seconds_ahead.into_iter().chain(measurement.seconds_ahead).reduce(f64::min);
        if let Some(speed) = measurement.motion[0] {
            all.share_at_rest = self.rest.add(f64::from(speed < AT_REST), measurement.dt);
        }
        let figures = [
            (&mut all.peak_speed, &mut all.rms_speed),
            (&mut all.peak_acceleration, &mut all.rms_acceleration),
            (&mut all.peak_jerk, &mut all.rms_jerk),
        ];
        for (order, (peak, rms)) in figures.into_iter().enumerate() {
            if let Some(value) = measurement.motion[order] {
                *peak = peak.max(value);
                *rms = self.squares[order].add(value * value, measurement.dt).sqrt();
            }
        }
    }

    fn follow_bob(&mut self, Measurement { heights, dt, .. }: &Measurement) {
        let (time, mut last) = (self.metrics.duration + dt, std::mem::take(&mut self.bobs));
        let mut most = 0.0_f64;
        for pane in heights {
            let own = pane.source.and_then(|source| last.get_mut(source));
            let mut bob = own.map(std::mem::take).unwrap_or_default();
            most = most.max(bob.add(time, pane.risen));
            self.bobs.push(bob);
        }
        self.bobbed += most;
    }

    fn follow_zoom(&mut self, measurement: &Measurement) {
        let mut has_reversed = false;
        let zooms = measurement.heights.iter().map(|height| {
            let last = height.source.and_then(|pane| self.zooms.get(pane).copied());
            let mut zoom = last.unwrap_or(Zoom { furthest: height.units, is_out: None });
            has_reversed |= zoom.follow(height.units);
            zoom
        });
        self.zooms = zooms.collect();
        self.metrics.zoom_reversals += u64::from(has_reversed);
    }
}
