//! One player's view in a dynamic split: the shared view, moved by an offset and then guarded.

use glam::DVec2;

use super::{
    Fate,
    dynamic::{MERGED, Shared},
};
use crate::{
    Id, View,
    confine::{Enclosure, Limits, Walls},
    geometry::{Pose, Region},
    guard::Window,
    smooth::Chaser,
    snap::{Framing, Snapper},
    track::Track,
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Seat {
    pub player: Id,
    /// In world axes.
    pub offset: [Chaser; 2],
    pub fate: Fate,
    steady: Course,
    shaken: Course,
    snapper: Snapper,
}

/// A view that is kept legal from step to step.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Course {
    last: Option<Pose>,
    /// What was wanted then.
    wanted: Pose,
    /// The screen's shape then.
    shape: DVec2,
    walls: Walls,
}

impl Seat {
    pub(super) fn new(player: Id) -> Self {
        Self { player, ..Self::default() }
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        for Course { last, wanted, .. } in [&mut self.steady, &mut self.shaken] {
            last.iter_mut().chain([wanted]).for_each(|pose| pose.center += by);
        }
        self.snapper.forget();
    }

    /// This player's view, with them on screen and nothing past the bounds.
    pub(super) fn guard(&mut self, track: &Track, shared: &Shared) -> Pose {
        let Shared { limits, scene, steady, shaken, .. } = *shared;

        let keepable = (shared.parts || track.held)
            && track.is_present()
            && limits.admits(track.subject.position, scene);
        // A new seat starts from the shared view.
        let was_in_view =
            |course: &Course| shared.cut || course.showed(track, shared).unwrap_or(track.held);
        let held = keepable && was_in_view(&self.steady);
        self.fate.held = held && was_in_view(&self.shaken);

        let offset = DVec2::new(self.offset[0].value, self.offset[1].value);
        let wanted = Pose { center: steady.center + offset, ..steady };
        let pose = self.steady.follow(wanted, held.then_some(track), shared);
        // The spring takes over any push, so that nothing jumps when the push ends.
        (0..2).for_each(|axis| self.offset[axis].push(pose.center[axis] - wanted.center[axis]));
        self.steady.wanted.center = pose.center;

        let apart = pose.center.distance(steady.center) / steady.height;
        // The shake's turn was trimmed for the shared view alone, so it fades as the panes part.
        let turn = (shaken.rotation - steady.rotation) * (1.0 - 50.0 * apart).max(0.0);
        let wanted = Pose { rotation: steady.rotation + turn, ..shaken + (pose - steady) };
        let last = self.shaken.follow(wanted, self.fate.held.then_some(track), shared);

        let Fate { held: shown, lost } = self.fate;
        let shows = |pose: Pose| shared.window(pose).shows_track(track, 1.0);
        let hopeless = || held || !shows(self.steady.nearest(pose, Some(track), shared));
        let is_out = !shows(pose) || ((shown || lost) && !shows(last));
        self.fate.lost = is_out && track.is_present() && (lost || (keepable && hopeless()));
        last
    }

    /// Whether another's `view` of nearly the same pose will do. Snapped for them, it may not.
    pub(super) fn can_use(&self, view: &View, track: &Track, shared: &Shared) -> bool {
        let (height, rotation) = (view.height.into(), view.rotation.into());
        let window = shared.window(Pose { center: view.center.as_dvec2(), height, rotation });
        !self.fate.held || self.fate.lost || window.shows_track(track, 1.0)
    }

    /// The view of a pose that [`Self::guard`] gave.
    pub(super) fn snapped(&mut self, pose: Pose, track: &Track, shared: &Shared) -> View {
        self.snapper.view(&shared.view, pose, shared.scene, || Framing {
            enclosure: self.shaken.enclosure(shared),
            lens: shared.lens,
            kept: shared.body(track, 0.0).filter(|_| self.fate.held),
            followed: Some(track.subject.position.as_dvec2()),
        })
    }
}

impl Course {
    fn enclosure(&self, shared: &Shared) -> Enclosure<'_> {
        Enclosure { bounds: shared.bounds, oversize: shared.scene.oversize, walls: &self.walls }
    }

    /// Whether the last view, if there was one, showed the player whole.
    fn showed(&self, track: &Track, shared: &Shared) -> Option<bool> {
        let last = self.last?;
        let mut limits = shared.limits_at(last.rotation);
        limits.lens.shape = self.shape;
        // The slack covers a HUD that has grown since.
        let slack = (shared.scene.dt + MERGED) * last.height;
        Some(Window::new(last, limits).open_at_walls().narrowed(-slack).shows_track(track, 0.0))
    }

    /// The nearest legal view that shows as much as it can of `held`.
    fn nearest(&self, pose: Pose, held: Option<&Track>, shared: &Shared) -> Pose {
        let (enclosure, lens) = (self.enclosure(shared), shared.lens.at(pose.rotation));
        let body = held.and_then(|track| shared.body(track, pose.rotation));
        enclosure.walled(enclosure.boxed(pose, body, &lens), body, &lens)
    }

    fn follow(&mut self, wanted: Pose, held: Option<&Track>, shared: &Shared) -> Pose {
        let (scene, last) = (shared.scene, self.last.filter(|_| !shared.cut));
        let around = last.unwrap_or(wanted);
        let lens = shared.lens.at(around.rotation);
        self.walls.choose(scene.outline.as_deref(), around, (wanted.center, DVec2::ZERO), &lens);

        let mut pose = self.nearest(wanted, held, shared);
        if let Some(last) = last {
            // When a limit lets go of it, it must not spring back at once.
            let mut travel = wanted - self.wanted;
            if self.walls.is_empty() {
                pose = self.nearest(pose.paced(last, travel, scene.dt), held, shared);
            } else {
                let stride = |track: &Track| track.subject.position - track.position_at(0.0);
                travel.center =
                    travel.center.abs().max(held.map(stride).unwrap_or_default().as_dvec2().abs());
                pose = self.walls.approach(pose, last, travel, scene.dt, &lens);
            }
        }
        (self.last, self.wanted, self.shape) = (Some(pose), wanted, lens.shape);
        pose
    }
}

impl Shared<'_> {
    fn limits_at(&self, rotation: f64) -> Limits {
        Limits { lens: self.lens.at(rotation), bounds: self.bounds, ..*self.limits }
    }

    fn window(&self, pose: Pose) -> Window {
        Window::new(pose, self.limits_at(pose.rotation))
    }

    /// The part of a player that is inside the bounds, in the axes of a view at this rotation.
    fn body(&self, track: &Track, rotation: f64) -> Option<Region> {
        self.limits_at(rotation).visible_part(track.outline_at(1.0)).region()
    }
}
