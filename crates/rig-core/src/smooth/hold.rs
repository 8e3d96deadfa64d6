use alloc::collections::VecDeque;

/// Samples closer together than this share of the hold are merged, which bounds the memory.
const FINEST: f64 = 1.0 / MOST_PEAKS as f64;
const MOST_PEAKS: usize = 1024;

/// The greatest that a value has been over the last stretch of time.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Hold {
    /// The samples that nothing later has matched, oldest and greatest first.
    peaks: VecDeque<Peak>,
    /// The start of the stretch. It never moves back, nor leaps when the hold is shortened.
    since: f64,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Peak {
    time: f64,
    value: f64,
    /// The time and value of the sample after it.
    then: Option<(f64, f64)>,
}

impl Hold {
    /// Makes room for all that a hold of so many `seconds` can need.
    pub(crate) fn reserve(&mut self, seconds: f64) {
        if seconds > 0.0 {
            self.peaks.reserve((MOST_PEAKS + 3).saturating_sub(self.peaks.len()));
        }
    }

    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.peaks.is_empty()
    }

    pub(crate) fn peak(&mut self, value: f64, now: f64, dt: f64, seconds: f64) -> f64 {
        if self.peaks.is_empty() {
            self.since = now;
        }
        self.since = (now - seconds).min(self.since + 4.0 * dt).max(self.since);
        if self.since >= now && seconds == 0.0 {
            self.peaks.clear();
            return value;
        }
        self.record(value, now, seconds);
        while self.peaks[0].then.is_some_and(|(end, _)| end <= self.since) && self.peaks.len() > 1 {
            self.peaks.pop_front();
        }
        // The oldest peak slides down its own far side as it expires.
        let oldest = self.peaks[0];
        let expired = |(end, after): (f64, f64)| {
            (after - oldest.value) * (self.since - oldest.time) / (end - oldest.time)
        };
        let first =
            oldest.value + oldest.then.filter(|_| oldest.time < self.since).map_or(0.0, expired);
        first.max(self.peaks.get(1).map_or(value, |next| next.value))
    }

    /// Forgets whatever was above `ceiling`, so that it does not come back when the ceiling lifts.
    pub(crate) fn cap(&mut self, ceiling: f64) {
        for peak in self.peaks.iter_mut().take_while(|peak| peak.value > ceiling) {
            peak.value = ceiling;
            peak.then = peak.then.map(|(time, value)| (time, value.min(ceiling)));
        }
    }

    fn record(&mut self, value: f64, now: f64, seconds: f64) {
        if let Some(last) = self.peaks.back_mut().filter(|last| now - last.time > seconds * FINEST)
        {
            last.then.get_or_insert((now, value));
        }
        while self.peaks.back().is_some_and(|last| last.value <= value) {
            self.peaks.pop_back();
        }
        if self.peaks.back().is_none_or(|last| last.then.is_some()) {
            self.peaks.push_back(Peak { time: now, value, then: None });
        }
    }
}
