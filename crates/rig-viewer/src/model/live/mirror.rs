//! Working out a game's frames from its recording, with a copy of its rig and its policy.
//!
//! The recording has a hash of each frame's views. A frame that comes out otherwise is not shown, and
//! the copy starts again from the next whole rig.

use rig_core::{Director, Rig, Source};
use rig_formats::{Excerpt, TraceError};
use rig_link::PolicyFile;
use rig_lua::{Loader, Policy};
use rig_stage::tools::{Gauge, Reading, Stage};

use crate::model::Reel;

pub(super) struct Mirror {
    stage: Stage,
    /// With its digest. There is none while the files are not those that the game loaded.
    policy: Option<(u64, Policy)>,
    /// The time of the last frame, if the rig is as the game's then was.
    matched_at: Option<f64>,
    reel: Reel,
    gauge: Gauge,
}

pub(super) struct Played {
    pub excerpt: Excerpt,
    pub reel: Reel,
    /// The time of each of the excerpt's frames, and its reading if it is in the reel.
    pub readings: Vec<(f64, Option<Reading>)>,
}

impl Default for Mirror {
    fn default() -> Self {
        let (stage, reel, gauge) = (Stage::new(Rig::default()), Reel::default(), Gauge::default());
        Self { stage, policy: None, matched_at: None, reel, gauge }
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
            self.stage = Stage::new(policy.rig());
        }

        let trace = if resumes { excerpt.resumed()? } else { excerpt.carried_on()? };
        let (mut playback, mut readings) = (trace.play(), Vec::new());
        let mut can_step = carries_on || resumes || begins && self.policy.is_some();
        for &time in trace.times() {
            let last = self.matched_at.take();
            let reading = can_step.then(|| {
                let sample = playback.advance_to(time);
                sample.calls.iter().for_each(|call| self.stage.tell(call));
                // A whole rig after a rollback or a gap did not move there from the last frame.
                let has_jumped = resumes && last.is_none_or(|last| time <= last);
                let dt = if has_jumped { 0.0 } else { sample.dt };
                let director: &mut dyn Director = match &mut self.policy {
                    Some((_, policy)) => policy,
                    None => &mut (),
                };
                let frame = self.stage.step_among(sample.subjects, time, dt, director);
                playback.compare(frame.rig());
                playback.verdict()?.parted_at.is_none().then(|| {
                    self.reel.add(&frame, &[]);
                    self.gauge.read(&frame)
                })
            });
            let reading = reading.flatten();
            self.matched_at = reading.is_some().then_some(time);
            can_step = reading.is_some() && self.policy.is_some();
            readings.push((time, reading));
        }
        Ok(Played { excerpt, reel: self.reel.take_frames(), readings })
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
