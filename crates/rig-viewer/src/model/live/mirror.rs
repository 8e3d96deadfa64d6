//! Working out a game's frames from its recording, with a copy of its rig and its policy.
//!
//! The recording has a hash of each frame's views. A frame that comes out otherwise is not shown, and
//! the copy starts again from the next whole rig.

use rig_core::{Director, Rig, Source};
use rig_formats::{Excerpt, TraceError};
use rig_link::PolicyFile;
use rig_lua::{Loader, Policy};
use rig_stage::tools::{Harness, Measurement, Measurer};

use crate::model::FrameHistory;

pub(super) struct Mirror {
    harness: Harness,
    /// With its digest. There is none while the files are not those that the game loaded.
    policy: Option<(u64, Policy)>,
    /// The time of the last frame, if the rig is as the game's then was.
    matched_at: Option<f64>,
    history: FrameHistory,
    measurer: Measurer,
}

pub(super) struct Played {
    pub excerpt: Excerpt,
    pub history: FrameHistory,
    /// The time of each of the excerpt's frames, and its measurement if it is in the history.
    pub measurements: Vec<(f64, Option<Measurement>)>,
}

impl Default for Mirror {
    fn default() -> Self {
        let (harness, history, measurer) =
            (Harness::new(Rig::default()), FrameHistory::default(), Measurer::default());
        Self { harness, policy: None, matched_at: None, history, measurer }
    }
}

impl Mirror {
    pub(super) fn play(
        &mut self,
        excerpt: Excerpt,
        file: &PolicyFile,
    ) -> Result<Played, TraceError> {
        let carries_on = excerpt.follows() && self.matched_at.is_some() && self.policy.is_some();
        let resumes = !carries_on && excerpt.has_rig();
        let begins = !resumes && excerpt.is_oldest();
        if resumes || begins {
            self.load(excerpt.source(), file);
        }
        if let Some((_, policy)) = self.policy.as_ref().filter(|_| begins) {
            self.harness = Harness::new(policy.rig());
        }

        let trace = if resumes { excerpt.resumed()? } else { excerpt.carried_on()? };
        let (mut playback, mut measurements) = (trace.play(), Vec::new());
        let mut can_step = carries_on || resumes || begins && self.policy.is_some();
        for &time in trace.times() {
            let last = self.matched_at.take();
            let measurement = can_step.then(|| {
                let sample = playback.advance_to(time);
                sample.calls.iter().for_each(|call| self.harness.tell(call));
                // A whole rig after a rollback or a gap did not move there from the last frame.
                let has_jumped = resumes && last.is_none_or(|last| time <= last);
                let dt = if has_jumped { 0.0 } else { sample.dt };
                let director: &mut dyn Director = match &mut self.policy {
                    Some((_, policy)) => policy,
                    None => &mut (),
                };
                let frame = self.harness.step_among(sample.subjects, time, dt, director);
                playback.compare(frame.rig());
                playback.verdict()?.parted_at.is_none().then(|| {
                    self.history.add(&frame, &[]);
                    self.measurer.read(&frame)
                })
            });
            let measurement = measurement.flatten();
            self.matched_at = measurement.is_some().then_some(time);
            can_step = measurement.is_some() && self.policy.is_some();
            measurements.push((time, measurement));
        }
        Ok(Played { excerpt, history: self.history.take_frames(), measurements })
    }

    fn load(&mut self, source: Option<&Source>, file: &PolicyFile) {
        let digest = source.map(|it| it.digest);
        if self.policy.as_ref().map(|it| it.0) == digest {
            return;
        }
        let mut file = file.clone();
        file.values = source.map(|it| it.values.clone()).unwrap_or_default();
        let policy = Loader::from(&file).load(&file.path).ok();
        self.policy =
            digest.zip(policy.filter(|it| it.rig().source().map(|it| it.digest) == digest));
    }
}
