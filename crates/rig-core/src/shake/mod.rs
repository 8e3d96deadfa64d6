//! Shake: an offset that depends on nothing but the time, so it ends exactly where it began.

mod noise;
mod sway;
mod trauma;

use alloc::vec::Vec;
use core::f64::consts::PI;

use glam::DVec2;

pub(crate) use sway::Swaying;
use trauma::Trauma;

use crate::{
    Ease, Impulse, Name, Setup, Shake,
    geometry::{Pose, Turn},
    types::fnv1a,
};

/// More than this at once add nothing that could be seen under the cap.
const MOST_KICKS: usize = 64;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shaker {
    #[cfg_attr(feature = "serde", serde(flatten))]
    unnamed: Trauma,
    /// Those that have been used, in the order of their first use.
    #[cfg_attr(feature = "serde", serde(default))]
    named: Vec<(Name, Trauma)>,
}

/// What shakes and impulses ask of a view at one instant.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Jolt {
    pub offset: DVec2,
    pub angle: f64,
    /// The share of the view's height to zoom in by.
    pub punch: f64,
    /// What the offset and the angle swing within, for now.
    pub most_offset: DVec2,
    pub most_angle: f64,
}

impl Jolt {
    fn with(self, other: Self) -> Self {
        Self {
            offset: self.offset + other.offset,
            angle: self.angle + other.angle,
            // One zoom after the other, so that no number of them leaves nothing.
            punch: self.punch + other.punch - self.punch * other.punch,
            most_offset: self.most_offset + other.most_offset,
            most_angle: self.most_angle + other.most_angle,
        }
    }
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
    /// A shake that the setup no longer has dies away as it was.
    pub(crate) fn retune(&mut self, setup: &Setup, now: f64) {
        self.unnamed.retune(setup.shake.under(setup), now);
        for (name, trauma) in &mut self.named {
            trauma.retune(named(name, setup).unwrap_or(trauma.settings), now);
        }
    }

    pub(crate) fn add_trauma(&mut self, amount: f32, time: f64) {
        self.unnamed.add(amount, time);
    }

    /// It does nothing if a reload has removed the name.
    pub(crate) fn add_named(&mut self, name: &Name, amount: f32, setup: &Setup, time: f64) {
        let Some(settings) = named(name, setup) else { return };
        let at = self.named.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.named.push((name.clone(), Trauma::new(settings)));
            self.named.len() - 1
        });
        self.named[at].1.add(amount, time);
    }

    /// Whether there has been no trauma since `time`.
    #[inline]
    pub(crate) fn is_still(&self, time: f64) -> bool {
        self.unnamed.is_still(time) && self.named.iter().all(|(_, it)| it.is_still(time))
    }

    #[inline]
    pub(crate) fn end_step(&mut self, now: f64) {
        self.unnamed.end_step(now);
        self.named.iter_mut().for_each(|(_, it)| it.end_step(now));
    }

    /// What is asked of `view` at `now`, if anything, in the world's units and axes.
    #[inline]
    pub(crate) fn jolt(&self, view: Pose, Kicks(kicks): &mut Kicks, now: f64) -> Option<Jolt> {
        kicks.retain(|kick| now < kick.start + kick.seconds);
        let all = core::iter::once(&self.unnamed).chain(self.named.iter().map(|(_, it)| it));
        let sum = all.filter_map(|it| it.jolt(now)).reduce(Jolt::with);
        if sum.is_none() && kicks.is_empty() {
            return None;
        }
        let (mut sum, turn) = (sum.unwrap_or_default(), Turn::new(view.rotation));
        sum.offset = turn.to_world(sum.offset) * view.height;
        sum.most_offset = turn.swept(sum.most_offset) * view.height;
        for kick in kicks {
            let (swing, envelope) = ring((now - kick.start) / kick.seconds);
            sum.offset += kick.reach * (swing * envelope);
            sum.most_offset += kick.reach.abs() * envelope;
        }
        let most = f64::from(self.unnamed.settings.max) * view.height;
        let most_offset = sum.most_offset.min(DVec2::splat(most));
        Some(Jolt { offset: capped(sum.offset, most), most_offset, ..sum })
    }
}

/// Each name has noise of its own, so that two alike do not move as one.
fn named(name: &Name, setup: &Setup) -> Option<Shake> {
    let shake = setup.find_shake(name).ok()?.under(setup);
    Some(shake.seed(shake.seed ^ setup.shake.seed.rotate_left(32) ^ fnv1a(name)))
}

/// A kick's course from 0 to 1, as a swing and its envelope: out to 1 at a sixth of the way, two
/// smaller swings, and rest.
fn ring(t: f64) -> (f64, f64) {
    const PEAK: f64 = 1.0 / 6.0;
    if t < PEAK {
        return (1.0, Ease::InOut.at(t / PEAK));
    }
    let t = (t - PEAK) / (1.0 - PEAK);
    (libm::cos(2.5 * PI * t), 1.0 - Ease::InOut.at(t))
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
