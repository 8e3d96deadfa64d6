//! A shot's sway: slow noise, whose size eases to that of the shot that has the camera.

use glam::{DVec2, DVec3};

use super::noise;
use crate::{
    geometry::{Pose, Turn},
    setup::Param,
    smooth::{Damper, Pace},
};

/// Of a change in the sway, whatever its cause.
const HALF_LIFE: f64 = 0.25;

/// The share of a sway that is a quicker tremor.
const TREMOR: f64 = 0.25;

/// The size, the angle and the octave, unless there is no sway.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Swaying(Option<[Damper; 3]>);

impl Swaying {
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.0.is_none()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn save(&self) -> Option<[f64; 3]> {
        self.0.map(|dampers| dampers.map(|damper| damper.value))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn resumed(saved: Option<[f64; 3]>) -> Self {
        Self(saved.map(|values| values.map(Damper::at)))
    }

    /// `target` gives the value that a setting has or is easing to. After a cut it has that at once.
    #[inline]
    pub(crate) fn advance(&mut self, target: impl Fn(Param) -> f64, dt: f64, is_cut: bool) {
        let (size, angle) = (target(Param::SwaySize), target(Param::SwayAngle));
        if self.is_idle() && size + angle == 0.0 {
            return;
        }
        let goals = [size, angle, libm::log2(target(Param::SwayFrequency))];
        let mut dampers = self.0.unwrap_or([0.0, 0.0, goals[2]].map(Damper::at));
        for (damper, goal) in dampers.iter_mut().zip(goals) {
            if is_cut {
                *damper = Damper::at(goal);
            }
            // A new goal counts from the start of the step, however long that is.
            damper.goal = goal;
            damper.chase(goal, Pace::spring(HALF_LIFE), dt);
        }
        let is_over = size + angle == 0.0 && dampers[0].value + dampers[1].value < 1e-8;
        self.0 = (!is_over).then_some(dampers);
    }

    /// What to add to `view` at `now`, if anything.
    #[inline]
    pub(crate) fn offset(&self, view: Pose, seed: u64, now: f64) -> Option<Pose> {
        let [size, angle, octave] = self.0?.map(|damper| damper.value);
        let DVec3 { x, y, z } = wander(seed, octave, now);
        let center = Turn::new(view.rotation).to_world(DVec2::new(x, y)) * size * view.height;
        Some(Pose { center, height: 0.0, rotation: z * angle })
    }
}

/// From -1 to 1 on each axis. A frequency between two octaves is a mix of the two, so it can change
/// with no phase to keep, and all panes sway alike.
fn wander(seed: u64, octave: f64, now: f64) -> DVec3 {
    let lowest = libm::floor(octave);
    let [low, middle, high] = [lowest, lowest + 1.0, lowest + 2.0].map(|octave| {
        // Staggered, so that the octaves do not come to rest at the same instants.
        let position = libm::exp2(octave) * now + 0.4 * octave;
        let seed = !seed ^ (octave as i64).cast_unsigned();
        DVec3::from([0, 1, 2].map(|channel| noise::at(seed, channel, position)))
    });
    let t = octave - lowest;
    low.lerp(middle, TREMOR).lerp(middle.lerp(high, TREMOR), t * t * (3.0 - 2.0 * t))
}
