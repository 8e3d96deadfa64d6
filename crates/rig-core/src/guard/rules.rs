use glam::DVec2;

use super::{Guard, Instant, custody};
use crate::{
    Limit,
    confine::{Enclosure, Limits},
    geometry::{Extent, Insets, Lens, Pose, Region, clamp, greater, lesser},
    scene::Scene,
    track::Track,
};

/// The legal views at one instant and one rotation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules<'a> {
    pub enclosure: Enclosure<'a>,
    pub lens: Lens,
    /// What must be on screen, in view axes.
    pub kept: Extent,
    pub min_height: f64,
    pub max_height: f64,

    /// A push of less than this share of the height is not reported.
    pub unnoticed: f64,
}

impl Rules<'_> {
    /// Whether a view is plainly legal, as most are. This costs far less than projecting it.
    #[inline]
    pub(super) fn allow(&self, pose: Pose) -> bool {
        let (lens, Pose { center, height, .. }) = (&self.lens, pose);
        let whole =
            Region { min: center, max: center }.grown(Insets::even(lens.shape * height / 2.0));
        lens.turn.is_upright()
            && self.enclosure.walls.is_empty()
            && (self.min_height..=self.max_height).contains(&height)
            && self.enclosure.bounds.encloses(whole)
            && lens.clear_part(height).moved(center).encloses(self.kept.rect().into())
    }

    /// The same as [`Self::project`] if there were no walls. It slides where it can, zooms out where
    /// it must, and zooms in only for the bounds.
    #[inline]
    pub(super) fn boxed(&self, pose: Pose) -> (Pose, Option<Limit>) {
        let (lens, kept) = (&self.lens, self.kept.region());
        let (bounds, room) = (self.enclosure.bounds, self.enclosure.room(lens));
        let needed = kept.map_or(0.0, |kept| lens.height_showing_inside(kept, bounds));
        let height = clamp(pose.height.max(needed), self.min_height, self.max_height.min(room));
        let placed = self.enclosure.placed(pose.center, height, kept, lens);

        let least = self.unnoticed * height;
        let moved = placed.limit.filter(|_| !placed.center.abs_diff_eq(pose.center, least));
        let zoomed = ((height - pose.height).abs() > least).then_some(match height {
            _ if height == room => Limit::Bounds,
            _ if height < pose.height => Limit::MaxHeight,
            _ if needed < height => Limit::MinHeight,
            _ => Limit::Keep,
        });
        (Pose { center: placed.center, height, ..pose }, moved.into_iter().chain(zoomed).min())
    }

    /// The nearest legal view, and the strongest limit that made it differ.
    #[inline]
    pub(super) fn project(&self, pose: Pose) -> (Pose, Option<Limit>) {
        let (boxed, limit) = self.boxed(pose);
        if self.enclosure.walls.is_empty() {
            return (boxed, limit);
        }
        let clear = self.enclosure.walled(boxed, self.kept.region(), &self.lens);
        let walled = (clear - boxed).size() > self.unnoticed * boxed.height;
        (clear, if walled { Some(Limit::Bounds) } else { limit })
    }
}

impl Guard {
    /// A shot's own bounds close in as the blend to it ends.
    #[inline]
    pub(super) fn bounds(&self, instant: Instant, limits: &Limits, scene: &Scene) -> Region {
        let slack = self.slack * self.unblended[instant as usize];
        if slack == 0.0 {
            return limits.bounds;
        }
        limits.bounds.grown(Insets::even(DVec2::splat(slack))).within(scene.bounds)
    }

    pub(super) fn rules_at_start<'a>(
        &self,
        tracks: &[Track],
        unguarded: Pose,
        limits: &Limits,
        scene: &'a Scene,
    ) -> Rules<'a> {
        let rules = self.rules(Instant::Start, unguarded, limits, scene);
        Rules { kept: custody::held(tracks, 0.0, &Limits { lens: rules.lens, ..*limits }), ..rules }
    }

    /// The rules for `unguarded` at the start or the end of the step, with nobody to keep.
    #[inline]
    pub(super) fn rules<'a>(
        &self,
        instant: Instant,
        unguarded: Pose,
        limits: &Limits,
        scene: &'a Scene,
    ) -> Rules<'a> {
        let lens = self.lens(scene, unguarded.rotation);
        let bounds = self.bounds(instant, limits, scene);

        // On its way to new zoom limits the view is outside them, but is pushed no further out.
        let (mixed, last) = (self.mixed_height, self.pose.height);
        Rules {
            enclosure: Enclosure { bounds, oversize: scene.oversize, walls: &scene.walls },
            lens,
            kept: Extent::EMPTY,
            min_height: lesser(lesser(limits.min_height, mixed), greater(last, unguarded.height)),
            max_height: greater(greater(limits.max_height, mixed), lesser(last, unguarded.height)),

            // What an acceleration of one view-height a second squared does in a frame.
            unnoticed: clamp(0.5 * scene.dt * scene.dt, 1e-7, 5e-4),
        }
    }
}
