//! What the view would have gone on doing, had a blend not begun.

use alloc::vec::Vec;

use crate::{Blend, geometry::Pose};

/// An offset that carries on at a dying speed. Its height is a logarithm.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Coast {
    pub offset: Pose,
    pub velocity: Pose,
    pub start: f64,
    /// It keeps its speed until the blend starts.
    pub slows_at: f64,
    /// The speed's time constant.
    pub seconds: f64,
    pub motions: Vec<Motion>,
}

/// A change that keeps its own time through a blend.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Motion {
    pub by: Pose,
    pub blend: Blend,
    pub start: f64,
}

impl Motion {
    fn at(&self, time: f64) -> Pose {
        self.by * self.blend.swung(time - self.start, [1.0; 2])
    }

    pub(super) fn left(&self, time: f64) -> Pose {
        self.by - self.at(time)
    }
}

impl Coast {
    pub(super) fn at(&self, time: f64) -> Pose {
        let coasted = match self.velocity {
            Pose::ZERO => self.offset,
            velocity => self.offset + velocity * self.reach(time),
        };
        self.motions.iter().fold(coasted, |sum, motion| sum + motion.at(time))
    }

    /// How far a speed of 1 has taken it.
    fn reach(&self, time: f64) -> f64 {
        let (since, slowing) = (time - self.start, (time - self.slows_at).max(0.0));
        let seconds = self.seconds.max(1e-9);
        since - slowing - seconds * libm::expm1(-slowing / seconds)
    }

    /// The motions that are still under way, but for zooms, which each new move takes up for itself.
    pub(super) fn moves(&self, time: f64) -> impl Iterator<Item = Motion> {
        let is_zoom = |it: &Motion| Pose { height: 0.0, ..it.by } == Pose::ZERO;
        self.motions
            .iter()
            .copied()
            .filter(move |it| !is_zoom(it) && !it.blend.is_over(time - it.start))
    }

    /// Adds a motion, and returns whether it is new.
    pub(super) fn add(&mut self, motion: Motion) -> bool {
        let is_new = !self.motions.iter().any(|it| (it.by, it.start) == (motion.by, motion.start));
        self.motions.extend(is_new.then_some(motion));
        is_new
    }

    /// Adds what is left of a motion at `time`. Its position and velocity until then were measured
    /// with the rest of the view's, and must not count twice.
    pub(super) fn carry_on(&mut self, motion: Motion, time: f64) {
        const INSTANT: f64 = 1e-6;
        if !self.add(motion) {
            return;
        }
        let velocity = (motion.at(time) - motion.at(time - INSTANT)) * INSTANT.recip();
        self.offset = self.offset - motion.at(time) + velocity * self.reach(time);
        self.velocity = self.velocity - velocity;
    }
}
