//! A shot that is live. It runs the frame, confine and smooth stages, and keeps their state.

mod advance;
mod course;
mod cruise;
mod entry;
mod prepare;
#[cfg(feature = "serde")]
mod resume;
mod tuning;
mod turning;

use alloc::{sync::Arc, vec::Vec};

use glam::DVec2;

pub(crate) use course::Travel;
use course::ZoneCourse;
use entry::Entry;
#[cfg(feature = "serde")]
pub(crate) use tuning::Easing;
use tuning::Tuning;
use turning::Turning;

use super::{
    cast::{Role, Roles},
    confine::Goal,
    context::{Context, Feedback},
    frame::Framer,
    survey::Sample,
};
use crate::{
    Blend,
    config::ShotSelection,
    constraint::{CellId, Outline},
    geometry::Pose,
    setup::{Param, ResolvedShot},
    smooth::{Glide, Hold, Part, RateLimiter, Smoother},
};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ActiveShot {
    pub selection: ShotSelection,
    pub settings: ResolvedShot,
    pub roles: Roles,
    /// The goal if every fade were over.
    pub goal: Goal,
    pub sample: Sample,
    pub travel: Option<Travel>,
    /// The cell that the goal is in.
    pub cell: CellId,
    /// How it will start, until it has.
    entry: Option<Entry>,
    zone: ZoneCourse,
    /// The zone's polygon, if the shot is confined to one.
    outline: Option<Outline>,

    /// It has something to look at.
    looking: bool,
    tuning: Tuning,
    turning: Turning,
    framer: Framer,
    fading: Glide<Pose>,
    hold: Hold,
    limiter: Option<RateLimiter>,
    smoother: Smoother,
    /// The centre's velocity over the last substep.
    drift: DVec2,
    /// Room to sort subjects in.
    #[cfg_attr(feature = "serde", serde(skip))]
    order: Vec<usize>,
}

impl ActiveShot {
    /// With nothing to look at, it stays where the `view` is. `origin` is for a sequence's own
    /// angle: the whole turns that it is counted from.
    pub(crate) fn new(
        selection: ShotSelection,
        settings: ResolvedShot,
        (view, origin): (&Feedback, Option<f64>),
        roles: Vec<Role>,
    ) -> Self {
        let mut shot = Self {
            selection,
            settings,
            roles: Roles::new(roles),
            goal: Goal { pose: view.pose, ..Goal::default() },
            sample: Sample::default(),
            travel: None,
            cell: view.cells[0],
            entry: Some(Entry::Blends),
            zone: ZoneCourse::default(),
            outline: None,
            looking: false,
            tuning: Tuning::default(),
            turning: Turning::new(view.pose.rotation, origin),
            framer: Framer::default(),
            fading: Glide::default(),
            hold: Hold::default(),
            limiter: None,
            smoother: Smoother::default(),
            drift: DVec2::ZERO,
            order: Vec::new(),
        };
        shot.tuning.spins = origin.is_some();
        shot.smoother.rest_at(view.pose, &shot.settings);
        shot
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        self.smoother.pose()
    }

    /// It has not been stepped, and will start on its goal.
    #[inline]
    pub(crate) fn is_fresh(&self) -> bool {
        self.entry.is_some()
    }

    /// The point that last pushed its dead zone.
    pub(crate) fn aimed(&self) -> DVec2 {
        self.framer.aimed()
    }

    /// The whole turns that its angle is counted from, if that is a sequence's own.
    pub(crate) fn turn_origin(&self) -> Option<f64> {
        self.turning.origin
    }

    /// Changes to `settings`, starting now.
    pub(crate) fn retune(&mut self, settings: ResolvedShot, blend: Blend, context: &Context) {
        let blend = if self.is_fresh() { Blend::AT_ONCE } else { blend };
        self.ease_to(settings, blend, context.clock().now, context);
    }

    /// Changes to `settings`, starting at `time`, even if the shot is only starting itself.
    pub(crate) fn ease_to(
        &mut self,
        mut settings: ResolvedShot,
        blend: Blend,
        time: f64,
        context: &Context,
    ) {
        if self.travel.is_some() {
            [Param::AimX, Param::AimY].into_iter().for_each(|it| settings[it] = self.settings[it]);
        }
        self.roles.reselects |=
            settings.subjects != self.settings.subjects || settings.keep != self.settings.keep;
        let view = Pose { height: self.smoother.goal(Part::Height), ..self.pose() };
        let coasting = self.drift * blend.seconds();
        self.tuning.change(
            &mut self.settings,
            settings,
            (blend, time),
            (view, coasting),
            context.pane.shape,
        );
    }

    /// The value that a setting has, or is easing to.
    pub(crate) fn target(&self, param: Param) -> f64 {
        self.tuning.target(param).unwrap_or(self.settings[param])
    }

    /// The rotation that it is making for, unless motion is reduced.
    pub(crate) fn target_rotation(&self) -> f64 {
        self.turning.angle(self.target(Param::Rotation))
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.settings.shift(by);
        self.tuning.shift(by);
        self.zone.shift(by);
        self.travel.iter_mut().for_each(|travel| travel.path.shift(by));
        self.selection.own.iter_mut().for_each(|own| Arc::make_mut(own).shift(by.as_vec2()));
        self.sample.limits.shift(by, self.cell);
        self.move_view(by);
    }

    /// Moves the view and all that it remembers of its subjects, but no fixed place.
    fn move_view(&mut self, by: DVec2) {
        self.smoother.shift(by);
        self.framer.shift(by);
        self.limiter.iter_mut().for_each(|limiter| limiter.shift(by));
        self.goal.pose.center += by;
    }
}
