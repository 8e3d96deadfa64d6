//! One shake's trauma, and what that does to a view.

use glam::DVec2;

use super::{Jolt, noise};
use crate::{Blend, Shake, smooth::Glide};

/// New trauma builds up over this, which is quick enough to feel like a blow but is not a jump.
const ATTACK: Blend = Blend::over(0.04);

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Trauma {
    pub settings: Shake,
    /// The trauma when it was last added to, and the time of that.
    trauma: (f64, f64),
    attack: Glide<f64>,
    /// The noise's position when its frequency was last set, and the time of that.
    phase: (f64, f64),
}

impl Trauma {
    pub(super) fn new(settings: Shake) -> Self {
        Self { settings, ..Self::default() }
    }

    pub(super) fn retune(&mut self, settings: Shake, now: f64) {
        (self.trauma, self.phase) = ((self.at(now).max(0.0), now), (self.phase_at(now), now));
        self.settings = settings;
    }

    /// It goes on falling below zero, so that adding to it mid-fall keeps its slope.
    fn at(&self, time: f64) -> f64 {
        self.trauma.0 - f64::from(self.settings.decay) * (time - self.trauma.1).max(0.0)
    }

    fn phase_at(&self, time: f64) -> f64 {
        self.phase.0 + f64::from(self.settings.frequency) * (time - self.phase.1)
    }

    pub(super) fn add(&mut self, amount: f32, time: f64) {
        let before = self.at(time).max(0.0);
        self.trauma = ((before + f64::from(amount)).min(1.0), time);
        self.attack.add(before - self.trauma.0, time, ATTACK);
    }

    /// Whether there has been none since `time`.
    #[inline]
    pub(super) fn is_still(&self, time: f64) -> bool {
        self.attack.is_idle() && self.at(time) <= 0.0
    }

    #[inline]
    pub(super) fn end_step(&mut self, now: f64) {
        self.attack.prune(now);
    }

    /// What it does at `now`, if anything, in view-heights along the view's axes.
    #[inline]
    pub(super) fn jolt(&self, now: f64) -> Option<Jolt> {
        let trauma = self.at(now) + self.attack.at(now);
        (trauma > 0.0).then(|| {
            // Squared, small knocks stay subtle and the end is gentle.
            let (settings, phase, strength) = (&self.settings, self.phase_at(now), trauma * trauma);
            let [x, y, turn] =
                [0, 1, 2].map(|channel| strength * noise::at(settings.seed, channel, phase));
            let size =
                DVec2::new(settings.size.into(), settings.size_y.unwrap_or(settings.size).into());
            let angle = f64::from(settings.angle);
            Jolt {
                offset: DVec2::new(x, y) * size,
                angle: turn * angle,
                punch: strength * f64::from(settings.punch),
                most_offset: size * strength,
                most_angle: angle * strength,
            }
        })
    }
}
