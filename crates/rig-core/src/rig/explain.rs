//! Why the view is where it is.

use alloc::vec::Vec;

use super::Rig;
use crate::{
    Id, Limit, Name, View,
    camera::{ActiveShot, Camera, Role, Visibility},
    geometry::{Extent, Turn},
    setup::{AimBy, Param, ZoomBy},
    world::Track,
};

/// What set the last step's view. See [`Rig::explain`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The shot that has the camera, or that it is blending to.
    pub shot: Name,
    /// The zone that selected it.
    pub zone: Option<Name>,
    /// The sequence that is playing.
    pub sequence: Option<Name>,
    /// A lock is overriding the zones.
    pub locked: bool,
    /// During a blend, the shot that is being left.
    pub leaving: Option<Name>,
    /// How much of the camera `shot` has, from 0 to 1.
    pub progress: f32,
    /// Where the view would come to rest if every subject stood still.
    pub goal: View,
    /// The strongest limit that bound the goal.
    pub limit: Option<Limit>,
    /// As [`Rig::guarded`].
    pub guarded: Option<Limit>,
    /// The brake has moved the view off its smoothed path, to keep someone or to stay in bounds.
    pub braking: bool,
    /// Those whom the shot frames or keeps, by id.
    pub subjects: Vec<Standing>,
}

/// One subject's part in a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Who it is.
    pub id: Id,
    /// Its weight, after the director and its rank have had their say.
    pub weight: f32,
    /// Moving it would move what the shot asks for: it counts in the mean, or is on the box's edge.
    pub sets_view: bool,
    /// It is promised to stay on screen.
    pub kept: bool,
    /// It is to be kept, and the view is still on its way to it.
    pub awaited: bool,
    /// It should be on screen and cannot be.
    pub lost: bool,
    /// It is gone, and only its place is framed.
    pub lingering: bool,
}

impl Rig {
    /// The limit that had to be enforced on the last step, after smoothing, blending and shake.
    /// Only on such a step can the view's velocity change abruptly under a spring.
    pub fn guarded(&self) -> Option<Limit> {
        self.cameras.iter().find_map(Camera::guarded)
    }

    /// Says which shot, zone and subjects set the last step's view, and which limit bound it.
    pub fn explain(&self) -> Explanation {
        self.explanation(Vec::new())
    }

    /// As [`Self::explain`], reusing an earlier explanation's memory.
    #[doc(hidden)]
    pub fn explain_into(&self, explanation: &mut Explanation) {
        *explanation = self.explanation(core::mem::take(&mut explanation.subjects));
    }

    fn explanation(&self, mut subjects: Vec<Standing>) -> Explanation {
        let (camera, tracks) = (&self.cameras[0], &self.world.subjects.tracks);
        subjects.clear();
        for own in &self.cameras {
            let edges = Edges::new(own, tracks);
            for (slot, (track, role)) in tracks.iter().zip(&own.shot().roles.all).enumerate() {
                if (role.selected || role.keepable)
                    && core::ptr::eq(own, &self.cameras_for(track.subject.id)[0])
                {
                    let id = track.subject.id;
                    subjects.push(Standing {
                        id,
                        weight: role.importance(),
                        sets_view: edges.are_set_by(&own.seen(slot, track), role),
                        kept: own.visibility()[slot] == Visibility::Kept,
                        awaited: own.visibility()[slot] == Visibility::Entering,
                        lost: self.lost.all[slot],
                        lingering: !track.is_present(),
                    });
                }
            }
        }
        subjects.sort_unstable_by_key(|standing| standing.id);
        let shot = camera.shot();
        Explanation {
            shot: shot.selection.shot.clone(),
            zone: self.zone().cloned(),
            sequence: self.sequence().cloned(),
            locked: self.layout.seats[0].chooser.lock.is_some(),
            leaving: camera.blender.from.as_ref().map(|from| from.shot.selection.shot.clone()),
            progress: camera.blender.progress(self.world.clock.now) as f32,
            goal: if self.announced.is_some() {
                camera.view.posed(shot.goal.pose)
            } else {
                camera.view
            },
            limit: shot.goal.limit,
            guarded: self.guarded(),
            braking: self.cameras.iter().any(Camera::is_braking),
            subjects,
        }
    }
}

/// The outermost of a shot's subjects, in view axes.
struct Edges<'a> {
    shot: &'a ActiveShot,
    turn: Turn,
    outlines: Extent,
    /// Zoom triggers look only at the centres of those who still exist.
    centers: Extent,
}

impl<'a> Edges<'a> {
    fn new(camera: &'a Camera, tracks: &[Track]) -> Self {
        let shot = camera.shot();
        let turn = Turn::new(shot.goal.pose.rotation);
        let mut edges = Self { shot, turn, outlines: Extent::EMPTY, centers: Extent::EMPTY };
        let framed =
            tracks.iter().enumerate().zip(&shot.roles.all).filter(|(_, role)| role.is_framed());
        for ((slot, track), _) in framed {
            let track = &camera.seen(slot, track);
            edges.outlines.include(edges.outline(track));
            edges.centers.include(edges.center(track).unwrap_or_default());
        }
        edges
    }

    fn outline(&self, track: &Track) -> Extent {
        self.turn.extent_to_view(track.outline_at(1.0)).padded(track.subject.padding)
    }

    fn center(&self, track: &Track) -> Option<Extent> {
        let triggers = self.shot.settings.zoom == ZoomBy::Triggers && track.is_present();
        triggers.then(|| Extent::point(self.turn.vector_to_view(track.subject.position)))
    }

    fn are_set_by(&self, track: &Track, role: &Role) -> bool {
        let settings = &self.shot.settings;
        let by_mean = matches!(settings.aim, AimBy::Mean | AimBy::Rank);
        let by_box = settings.aim == AimBy::Box
            || settings[Param::Follow] > 0.0
            || matches!(settings.zoom, ZoomBy::Fit | ZoomBy::Triggers);
        role.is_framed()
            && ((by_mean && role.importance() > 0.0)
                || (by_box && self.outlines.shares_a_side(self.outline(track)))
                || self.center(track).is_some_and(|center| self.centers.shares_a_side(center)))
    }
}
