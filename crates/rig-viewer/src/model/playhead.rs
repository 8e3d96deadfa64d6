//! Which moment is shown.

use super::FrameHistory;

/// The timeline zooms in no further than this many seconds.
const SHORTEST_SPAN: f64 = 0.25;

pub(crate) struct Playhead {
    /// On the run's clock. A time outside the run shows its nearest end.
    pub time: f64,
    pub is_playing: bool,
    pub is_looping: bool,
    pub speed: f64,
    /// The part of the run that the timeline is zoomed in on.
    zoomed: Option<[f64; 2]>,
}

impl Default for Playhead {
    fn default() -> Self {
        Self { time: f64::MIN, is_playing: true, is_looping: true, speed: 1.0, zoomed: None }
    }
}

impl Playhead {
    /// The part of the run that is shown, played and looped.
    pub(crate) fn span(&self, history: &FrameHistory) -> [f64; 2] {
        let [start, end] = history.span();
        self.zoomed.filter(|[from, to]| start <= *from && *to <= end).unwrap_or([start, end])
    }

    pub(super) fn advance(&mut self, dt: f64, history: &FrameHistory) {
        if !self.is_playing {
            return;
        }
        let [start, end] = self.span(history);
        if self.time >= end && self.is_looping {
            self.time = start;
        } else {
            self.time = (self.time.max(start) + dt * self.speed).min(end);
            self.is_playing = self.is_looping || self.time < end;
        }
    }

    pub(crate) fn toggle(&mut self, history: &FrameHistory) {
        let [start, end] = self.span(history);
        self.is_playing = !self.is_playing;
        if self.is_playing && self.time >= end {
            self.time = start;
        }
    }

    /// Pauses at `time`.
    pub(crate) fn seek(&mut self, time: f64) {
        (self.time, self.is_playing) = (time, false);
        self.zoomed.take_if(|[from, to]| !(*from..=*to).contains(&time));
    }

    pub(crate) fn step(&mut self, frames: isize, history: &FrameHistory) {
        let index = history.index_at(self.time).saturating_add_signed(frames);
        if let Some(sample) = history.samples.get(index).or(history.samples.last()) {
            self.seek(sample.time);
        }
    }

    /// Multiplies the span's length by `factor`, and leaves the time `around` where it is.
    pub(crate) fn zoom(&mut self, factor: f64, around: f64, history: &FrameHistory) {
        let ([from, to], [start, end]) = (self.span(history), history.span());
        let factor = factor.max(SHORTEST_SPAN / (to - from));
        let span = [from, to].map(|time| (around + (time - around) * factor).clamp(start, end));
        self.zoomed = (span[0] < span[1] && span != [start, end]).then_some(span);
    }
}
