//! Blend: going from one shot to the next while both keep following.
//!
//! Only two lanes are ever live. When a blend is interrupted, the one with the larger share stays,
//! and the rest of the view's position and velocity coasts along as an offset from it.

use glam::DVec2;

use crate::{
    Blend, Limit,
    choose::Take,
    geometry::Pose,
    lane::Lane,
    scene::{HAIR, Scene},
    setup::Recipe,
    track::Track,
};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mixer {
    /// The shot that has the camera, or is getting it.
    pub to: Lane,
    pub from: Option<Leaving>,
    /// The last two steps that took any time, from which velocities are measured.
    trail: [Poses; 2],
    trail_dt: f64,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Poses {
    mix: Pose,
    /// Each lane's, by seat. A lane has none until it has been stepped.
    lanes: [Option<Pose>; 2],
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Leaving {
    pub lane: Lane,
    start: f64,
    blend: Blend,
    coast: Coast,
}

/// An offset that carries on at a dying speed. Its height is a logarithm.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Coast {
    offset: Pose,
    velocity: Pose,
    start: f64,
    /// It keeps its speed until the blend starts.
    slows_at: f64,
    /// The speed's time constant.
    seconds: f64,
}

impl Coast {
    fn at(&self, time: f64) -> Pose {
        if self.velocity == Pose::ZERO {
            return self.offset;
        }
        let (since, slowing) = (time - self.start, (time - self.slows_at).max(0.0));
        let slowed = -self.seconds * libm::expm1(-slowing / self.seconds);
        self.offset + self.velocity * (since - slowing + slowed)
    }
}

impl Mixer {
    pub(crate) fn new(lane: Lane) -> Self {
        let poses = Poses { mix: lane.pose(), lanes: [None; 2] };
        Self { trail: [poses; 2], trail_dt: 0.0, to: lane, from: None }
    }

    /// The view before the guard, as of the last step.
    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        self.trail[1].mix
    }

    /// How much of the camera `to` has, from 0 to 1.
    #[inline]
    pub(crate) fn progress(&self, time: f64) -> f64 {
        self.from.as_ref().map_or(1.0, |from| from.blend.progress(time - from.start))
    }

    /// The live lanes, `to` first.
    #[inline]
    pub(crate) fn lanes(&mut self) -> impl Iterator<Item = &mut Lane> {
        core::iter::once(&mut self.to).chain(self.from.as_mut().map(|from| &mut from.lane))
    }

    #[inline]
    pub(crate) fn lane(&self, seat: usize) -> &Lane {
        self.from
            .as_ref()
            .map(|from| &from.lane)
            .filter(|lane| lane.seat == seat)
            .unwrap_or(&self.to)
    }

    /// Whether a subject's part in the live shots would be the same on the next step.
    #[inline]
    pub(crate) fn leaves_at_rest(&self, track: &Track) -> bool {
        let is_at_rest = |lane: &Lane| track.roles[lane.seat].is_at_rest();
        track.is_at_rest(self.to.seat)
            && is_at_rest(&self.to)
            && self.from.as_ref().is_none_or(|from| is_at_rest(&from.lane))
    }

    /// Starts a blend to a new lane at `start`, which is within this step.
    pub(crate) fn switch(
        &mut self,
        take: Take,
        recipe: Recipe,
        blend: Blend,
        start: f64,
        scene: &Scene,
    ) {
        let progress = self.progress(start + HAIR);
        let pose = self.pose();
        let old = core::mem::replace(&mut self.to, Lane::new(take, 0, recipe, pose));
        self.to.succeed(&old, scene);
        let (coast, lane) = match self.from.take() {
            // `old` has not been seen yet, so nothing of it needs carrying on.
            Some(from) if old.fresh && progress < 1.0 => (from.coast, from.lane),
            Some(from) if progress < 0.5 => {
                (self.coast_from(&from.lane, blend, start, scene), from.lane)
            }
            Some(_) if progress < 1.0 => (self.coast_from(&old, blend, start, scene), old),
            _ => (Coast::default(), old),
        };
        self.to.seat = 1 - lane.seat;
        self.trail.iter_mut().for_each(|poses| poses.lanes[self.to.seat] = None);
        self.from = Some(Leaving { lane, start, blend, coast });
    }

    /// How the mix stands and moves, relative to `lane`.
    fn coast_from(&self, lane: &Lane, blend: Blend, start: f64, scene: &Scene) -> Coast {
        let [before, offset] = self.trail.map(|poses| {
            poses.mix.to_log() - poses.lanes[lane.seat].unwrap_or(lane.pose()).to_log()
        });
        let velocity = if self.trail_dt > 0.0 {
            (offset - before) * self.trail_dt.recip()
        } else {
            Pose::ZERO
        };
        // However fast it was going, it sails on for no more than a view's height.
        let fastest = velocity.center.length() / self.pose().height + velocity.height.abs();
        let seconds = (blend.seconds() / 4.0).min(0.15).min(1.0 / fastest).max(1e-9);
        Coast { offset, velocity, start: scene.then, slows_at: start.max(scene.then), seconds }
    }

    /// Whether a sequence's own move has met the bounds, which no smoother softens.
    #[inline]
    pub(crate) fn is_scripted_at_bounds(&self) -> bool {
        let is_stopped = |lane: &Lane| lane.take.scripted && lane.goal.limit == Some(Limit::Bounds);
        is_stopped(&self.to) || self.from.as_ref().is_some_and(|from| is_stopped(&from.lane))
    }

    /// Ends any blend, and has the shot start again on its goal.
    pub(crate) fn cut(&mut self) {
        self.from = None;
        self.to.cut();
    }

    /// Mixes the lanes, which have been advanced. `cut` says that the last step is not connected.
    #[inline]
    pub(crate) fn mix(&mut self, scene: &Scene, cut: bool) -> Pose {
        let (to, progress) = (self.to.pose(), self.progress(scene.now));
        if progress == 1.0 {
            self.from = None;
        }
        let mut poses = Poses { mix: to, lanes: [Some(to); 2] };
        if let Some(from) = &self.from {
            let leaving = from.lane.pose().to_log() + from.coast.at(scene.now);
            poses.mix = (leaving + (to.to_log() - leaving) * progress).to_linear();
            poses.lanes[from.lane.seat] = Some(from.lane.pose());
        }
        if cut {
            self.trail_dt = 0.0;
        } else if scene.dt > 0.0 {
            (self.trail[0], self.trail_dt) = (self.trail[1], scene.dt);
        }
        self.trail[1] = poses;
        poses.mix
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.lanes().for_each(|lane| lane.shift(by));
        for Poses { mix, lanes } in &mut self.trail {
            lanes.iter_mut().flatten().chain([mix]).for_each(|pose| pose.center += by);
        }
    }
}
