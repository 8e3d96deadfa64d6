//! A trace played to a camera, with nothing expected of it.

use std::{convert::Infallible, fmt};

use rig_core::{Director, Rig};
use rig_formats::{Trace, TraceError, Verdict};

use crate::{
    Fps, Frame, Metrics,
    fps::Times,
    harness::Harness,
    metrics::{Measurer, Totals},
};

/// A trace, ready to be played to a camera.
pub struct Run {
    pub(crate) trace: Trace,
    times: Times,
}

impl Run {
    /// Frame n is at the trace's first `t` plus n / `fps`, up to and including its last `t`.
    /// [`Fps::Trace`] gives a recording's own frames instead.
    ///
    /// # Errors
    /// `fps` is not above 0, or there would be more than 10,000,000 frames.
    pub fn of_trace(trace: &Trace, fps: impl Into<Fps>) -> Result<Self, TraceError> {
        Self::seeded(trace, fps.into(), 0)
    }

    /// As [`Self::of_trace`], with a seed for uneven frames.
    pub fn seeded(trace: &Trace, fps: Fps, seed: u64) -> Result<Self, TraceError> {
        let times = match fps {
            Fps::Steady(fps) => Box::new(trace.frame_times(fps)?),
            Fps::Trace | Fps::Uneven => {
                if fps == Fps::Uneven {
                    _ = trace.frame_times(Fps::UNEVEN_MEAN)?;
                }
                fps.times(trace.start(), trace.end(), seed, Some(trace))
            }
        };
        Ok(Self { trace: trace.clone(), times })
    }

    /// Steps `rig` through every frame, and shows each to `sink`.
    pub fn play(
        self,
        rig: Rig,
        director: &mut dyn Director,
        mut sink: impl FnMut(&Frame),
    ) -> Metrics {
        let Ok((metrics, _)) = self.try_play(rig, director, |frame| {
            sink(frame);
            Ok::<(), Infallible>(())
        });
        metrics
    }

    /// As [`Self::play`], but stops at the first error from `sink`, and says how a recording compared.
    pub fn try_play<E>(
        self,
        rig: Rig,
        director: &mut dyn Director,
        mut sink: impl FnMut(&Frame) -> Result<(), E>,
    ) -> Result<(Metrics, Option<Verdict>), E> {
        let (mut harness, mut playback) = (Harness::new(rig), self.trace.play());
        let (mut measurer, mut totals) = (Measurer::default(), Totals::default());
        for time in self.times {
            playback.set_wrap(harness.rig().wrap());
            let sample = playback.advance_to(time);
            sample.calls.iter().for_each(|call| harness.tell(call));
            let frame = harness.step_among(sample.subjects, time, sample.dt, director);
            playback.compare(frame.rig());
            totals.add(&measurer.read(&frame));
            sink(&frame)?;
        }
        Ok((totals.metrics().clone(), playback.verdict().cloned()))
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("trace", &self.trace).finish_non_exhaustive()
    }
}
