//! A shot that is live. It runs the frame, confine and smooth stages, and keeps their state.

mod advance;
mod course;
mod cruise;
mod entry;
mod heading;
mod lap;
mod prepare;
#[cfg(feature = "serde")]
mod resume;
mod travel;
mod tuning;
mod turning;

use alloc::vec::Vec;

use glam::DVec2;

use course::ZoneCourse;
use entry::Entry;
use heading::Bearing;
pub(super) use lap::spans_the_world;
pub(crate) use travel::Travel;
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
    /// In a world that wraps, it frames the copies of its points that are nearest to this.
    pub middle: DVec2,
    /// How it will start, until it has.
    entry: Option<Entry>,
    zone: ZoneCourse,
    /// The zone's polygon, if the shot is confined to one.
    outline: Option<Outline>,

    /// It has something to look at.
    looking: bool,
    tuning: Tuning,
    turning: Turning,
    bearing: Bearing,
    framer: Framer,
    fading: Glide<Pose>,
    /// What its cell last added to the pan's goal.
    nudge: DVec2,
    /// For a sequence's own move, the [`Walls::contacts`](crate::constraint::Walls::contacts) of its goal.
    contacts: u64,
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
            middle: view.pose.center,
            entry: Some(Entry::Blends),
            zone: ZoneCourse::default(),
            outline: None,
            looking: false,
            tuning: Tuning::default(),
            turning: Turning::new(view.pose.rotation, origin),
            bearing: Bearing::default(),
            framer: Framer::default(),
            fading: Glide::default(),
            nudge: DVec2::ZERO,
            contacts: 0,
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

    /// A path is not held to a cell, whose walls would put corners in it. The brake steers it round them.
    #[inline]
    pub(crate) fn confining_cell(&self) -> Option<CellId> {
        self.travel.is_none().then_some(self.cell)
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
        if context.config.wraps() {
            self.keep_lap(&mut settings, context);
        }
        if self.travel.is_some() {
            [Param::AimX, Param::AimY].into_iter().for_each(|it| settings[it] = self.settings[it]);
        }
        if settings.heading != self.settings.heading {
            self.bearing.change = Some((time, blend));
            // The turn loses its own spring, and with no other would make up its lag at once.
            if settings.heading.is_none()
                && settings[Param::ZoomOut].min(self.settings[Param::ZoomOut]) == 0.0
            {
                let lag = self.pose().rotation - self.smoother.goal(Part::Rotation);
                self.bearing.shift(lag);
                self.turning.shift(lag);
            }
        }
        if self.has_travelling_height() {
            [Param::MinHeight, Param::MaxHeight]
                .into_iter()
                .for_each(|it| settings[it] = self.settings[it]);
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

    /// Has a fixed height be reached from another, in a zoom that may have begun already.
    pub(crate) fn zoom_from(&mut self, height: f64, blend: Blend, start: f64) {
        for param in [Param::MinHeight, Param::MaxHeight] {
            self.tuning.ease(param, height, self.settings[param], start, blend);
        }
    }

    pub(crate) fn is_easing(&self, param: Param) -> bool {
        self.tuning.target(param).is_some()
    }

    /// The value that a setting has, or is easing to.
    pub(crate) fn target(&self, param: Param) -> f64 {
        let travel = self.travel.as_ref().filter(|_| param == Param::MinHeight);
        let travelled = travel.and_then(|travel| travel.height_at(f64::INFINITY));
        travelled.or(self.tuning.target(param)).unwrap_or(self.settings[param])
    }

    /// Whether the points of a path say how high it is.
    pub(crate) fn has_travelling_height(&self) -> bool {
        self.travel.as_ref().is_some_and(|travel| travel.heights.is_some())
    }

    /// The rotation that it is making for, unless motion is reduced.
    pub(crate) fn target_rotation(&self) -> f64 {
        self.turning.angle(self.target(Param::Rotation) + self.bearing.target())
    }

    /// Moves `by` so much, and its points, attractors, rail and grid by `guides`.
    pub(crate) fn shift(&mut self, by: DVec2, guides: DVec2) {
        self.move_places(by, guides);
        self.travel.iter_mut().for_each(|travel| travel.path.shift(by));
        self.selection.shift(by, guides);
        self.sample.limits.shift(by, self.confining_cell());
        self.sample.survey.shift(self.sample.limits.lens.turn, by);
        self.middle += by;
        self.move_view(by);
    }

    fn move_places(&mut self, by: DVec2, guides: DVec2) {
        self.settings.shift(by, guides);
        self.tuning.shift(by, guides);
        self.zone.shift(by);
    }

    /// Moves the view and all that it remembers of its subjects, but no fixed place.
    fn move_view(&mut self, by: DVec2) {
        self.smoother.shift(by);
        self.framer.shift(by);
        self.limiter.iter_mut().for_each(|limiter| limiter.shift(by));
        self.goal.pose.center += by;
    }
}
