//! Shake: an offset that depends on nothing but the time, so it ends exactly where it began.

mod noise;

use alloc::vec::Vec;
use core::f64::consts::PI;

use glam::DVec2;

use crate::{
    Blend, Ease, Impulse, Shake,
    geometry::{Pose, Turn},
    smooth::Glide,
};

/// New trauma builds up over this, which is quick enough to feel like a blow but is not a jump.
const ATTACK: Blend = Blend::over(0.04);

/// More than this at once add nothing that could be seen under the cap.
const MOST_KICKS: usize = 64;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shaker {
    pub settings: Shake,
    /// The trauma when it was last added to, and the time of that.
    trauma: (f64, f64),
    attack: Glide<f64>,
    /// The noise's position when its frequency was last set, and the time of that.
    phase: (f64, f64),
}

/// The impulses that one camera has felt.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Kicks(Vec<Kick>);

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Kick {
    reach: DVec2,
    start: f64,
    seconds: f64,
}

impl Kicks {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, impulse: Impulse, center: DVec2, start: f64) {
        let nearness = |(source, radius): (glam::Vec2, f32)| {
            1.0 - center.distance(source.as_dvec2()) / f64::from(radius)
        };
        let strength = impulse.source.map_or(1.0, nearness);
        if strength > 0.0 && self.0.len() < MOST_KICKS {
            self.0.push(Kick {
                reach: impulse.kick.as_dvec2() * strength,
                start,
                seconds: impulse.seconds.into(),
            });
        }
    }
}

impl Shaker {
    pub(crate) fn retune(&mut self, settings: Shake, now: f64) {
        (self.trauma, self.phase) =
            ((self.trauma_at(now).max(0.0), now), (self.phase_at(now), now));
        self.settings = settings;
    }

    /// It goes on falling below zero, so that adding to it mid-fall keeps its slope.
    fn trauma_at(&self, time: f64) -> f64 {
        self.trauma.0 - f64::from(self.settings.decay) * (time - self.trauma.1).max(0.0)
    }

    fn phase_at(&self, time: f64) -> f64 {
        self.phase.0 + f64::from(self.settings.frequency) * (time - self.phase.1)
    }

    pub(crate) fn add_trauma(&mut self, amount: f32, time: f64) {
        let before = self.trauma_at(time).max(0.0);
        self.trauma = ((before + f64::from(amount)).min(1.0), time);
        self.attack.add(before - self.trauma.0, time, ATTACK);
    }

    /// Whether there has been no trauma since `time`.
    #[inline]
    pub(crate) fn is_still(&self, time: f64) -> bool {
        self.attack.is_idle() && self.trauma_at(time) <= 0.0
    }

    #[inline]
    pub(crate) fn end_step(&mut self, now: f64) {
        self.attack.prune(now);
    }

    /// What to add to `view` at `now`, if anything.
    #[inline]
    pub(crate) fn offset(&self, view: Pose, Kicks(kicks): &mut Kicks, now: f64) -> Option<Pose> {
        kicks.retain(|kick| now < kick.start + kick.seconds);
        let trauma = (self.trauma_at(now) + self.attack.at(now)).max(0.0);
        if trauma == 0.0 && kicks.is_empty() {
            return None;
        }
        // Squared, small knocks stay subtle and the end is gentle.
        let (settings, phase) = (&self.settings, self.phase_at(now));
        let [x, y, turn] =
            [0, 1, 2].map(|channel| trauma * trauma * noise::at(settings.seed, channel, phase));
        let rumble = Turn::new(view.rotation).to_world(DVec2::new(x, y))
            * f64::from(settings.size)
            * view.height;
        let total = kicks
            .iter()
            .fold(rumble, |sum, kick| sum + kick.reach * ring((now - kick.start) / kick.seconds));
        Some(Pose {
            center: capped(total, f64::from(settings.max) * view.height),
            height: 0.0,
            rotation: turn * f64::from(settings.angle),
        })
    }
}

/// A kick's course from 0 to 1: out to 1 at a sixth of the way, two smaller swings, and rest.
fn ring(t: f64) -> f64 {
    const PEAK: f64 = 1.0 / 6.0;
    if t < PEAK {
        return Ease::InOut.at(t / PEAK);
    }
    let t = (t - PEAK) / (1.0 - PEAK);
    libm::cos(2.5 * PI * t) * (1.0 - Ease::InOut.at(t))
}

/// Leaves `offset` alone up to half of `most`, and from there bends it smoothly to stay below.
fn capped(offset: DVec2, most: f64) -> DVec2 {
    let (length, knee) = (offset.length(), most / 2.0);
    if length <= knee {
        offset
    } else {
        offset * (knee + knee * libm::tanh(length / knee - 1.0)) / length
    }
}
