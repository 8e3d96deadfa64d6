//! A camera: one view of the world. There is one for each part of a split screen, and one in all
//! while the screen is whole.

mod beside;
mod blend;
mod cast;
mod choose;
mod coast;
mod confine;
mod context;
mod direct;
mod frame;
mod give_up;
mod keep;
mod lend;
mod limits;
mod merge;
mod pace;
mod readings;
#[cfg(feature = "serde")]
mod resume;
mod reversal;
mod seam;
mod shaken;
mod shot;
mod snap;
mod step;
mod survey;
mod unroll;
mod unsteady;

use alloc::{boxed::Box, vec::Vec};

use glam::{DVec2, Vec2};

use beside::LoneZoom;
use blend::Blender;
pub(crate) use cast::Role;
pub(crate) use choose::Chooser;
pub(crate) use context::{Context, Continuity, Placement};
use keep::Keeper;
pub(crate) use keep::Visibility;
use lend::HeldMove;
pub(crate) use limits::Limits;
use merge::Merge;
#[cfg(feature = "serde")]
pub(crate) use resume::{SavedBlend, SavedCamera, SavedShot};
use shaken::Shaken;
pub(crate) use shot::ActiveShot;
use snap::Snapper;
use unroll::Unrolled;

use crate::{
    Blend, Impulse, Limit, View,
    config::{Config, ShotSelection},
    constraint::Constraint,
    geometry::{Lens, Pose, unwrapped},
    setup::ResolvedShot,
    world::Tracker,
};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Camera {
    pub blender: Blender,
    keeper: Keeper,
    merge: Merge,
    shaken: Shaken,
    snapper: Snapper,
    /// What it sees of a world that wraps.
    unrolled: Option<Box<Unrolled>>,
    /// It has crossed the seam since its last step began.
    has_crossed: bool,

    /// What the last step gave.
    pub view: View,
    /// The same before it was shaken and snapped.
    pub steady: Pose,
    last_steady: Pose,
    /// The shaken view of the step before.
    previous: Pose,
    /// The next step is a cut, whatever the rig's is.
    will_cut: bool,
    pub was_cut: bool,
    /// The whole turns that a sequence's angles are counted from, while one has the camera.
    turn_origin: Option<f64>,
    held_move: Option<Box<HeldMove>>,
    lone_zoom: Option<LoneZoom>,
    /// When a sequence's move ends, if it is to go on under the next.
    flows_until: Option<f64>,
    /// A sequence's own move met or left a wall on this step, and on the last. Nothing softens that.
    stopped: [bool; 2],
    /// While the subjects only move, it can cruise.
    is_plain: bool,
    /// It has taken only the first part of this step.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_midway: bool,
}

impl Camera {
    pub(crate) fn new(selection: ShotSelection, config: &Config) -> Self {
        let settings =
            config.resolve(&selection).unwrap_or_else(|| ResolvedShot::new(config.unit()));
        let keeper = Keeper::default();
        Self {
            blender: Blender::new(ActiveShot::new(
                selection,
                settings,
                (&keeper.view, None),
                Vec::new(),
            )),
            keeper,
            merge: Merge::default(),
            shaken: Shaken::default(),
            snapper: Snapper::default(),
            unrolled: None,
            has_crossed: false,
            view: View {
                center: Vec2::ZERO,
                height: 10.0 * config.setup.unit,
                rotation: 0.0,
                screen: config.viewport_size(),
                y_axis: config.setup.y_axis,
                remainder: Vec2::ZERO,
            },
            steady: Pose { height: 10.0 * config.unit(), ..Pose::ZERO },
            last_steady: Pose::ZERO,
            previous: Pose::ZERO,
            will_cut: true,
            was_cut: false,
            turn_origin: None,
            held_move: None,
            lone_zoom: None,
            flows_until: None,
            stopped: [false; 2],
            is_plain: false,
            is_midway: false,
        }
    }

    /// The shot that has the camera, or is getting it.
    #[inline]
    pub(crate) fn shot(&self) -> &ActiveShot {
        &self.blender.to
    }

    pub(crate) fn steady_view(&self) -> View {
        self.view.posed(self.steady)
    }

    /// Each subject's standing, in the tracks' order.
    #[inline]
    pub(crate) fn visibility(&self) -> &[Visibility] {
        &self.keeper.watch.all
    }

    /// Whether anyone may be lost.
    #[inline]
    pub(crate) fn is_troubled(&self) -> bool {
        !self.keeper.watch.is_settled
    }

    /// The limit that may have changed its velocity at once on the last step.
    pub(crate) fn guarded(&self) -> Option<Limit> {
        let stopped = self.stopped.contains(&true).then_some(Limit::Bounds);
        self.keeper.acted().or(stopped).or(self.shaken.acted())
    }

    pub(crate) fn is_braking(&self) -> bool {
        self.keeper.is_braking()
    }

    /// Has its shots decide afresh who counts, as of the start of the next step.
    pub(crate) fn recast(&mut self) {
        self.is_plain = false;
        self.blender.shots().for_each(|shot| shot.roles.is_changing = true);
    }

    pub(crate) fn cut(&mut self) {
        self.will_cut = true;
    }

    #[inline]
    pub(crate) fn will_cut(&self) -> bool {
        self.will_cut
    }

    /// Follows the subjects who came and went on this step.
    pub(crate) fn align(&mut self, subjects: &Tracker) {
        self.blender.shots().for_each(|shot| subjects.align(&mut shot.roles.all));
        subjects.align(&mut self.keeper.watch.all);
        self.unrolled.iter_mut().for_each(|unrolled| unrolled.align(subjects));
    }

    /// Brings the live shots up to date with the configuration.
    pub(crate) fn retune(&mut self, blend: Blend, context: &Context) {
        for shot in self.blender.shots() {
            if let Some(settings) = context.config.resolve(&shot.selection) {
                shot.retune(settings, blend, context);
            }
        }
    }

    /// Kicks it by an impulse, which is felt as it is at `center`.
    pub(crate) fn kick(&mut self, impulse: Impulse, center: DVec2, time: f64) {
        self.shaken.kicks.add(impulse, center, time);
    }

    /// Whether it has come to show just what `other` does.
    pub(crate) fn has_merged_with(&self, other: &Self) -> bool {
        let is_near =
            |gap: Pose| gap.size() / self.steady.height + unwrapped(gap.rotation, 0.0).abs() < 2e-6;
        // Two views that only cross have different velocities, so the step before counts too.
        self.merge.progress == 1.0
            && is_near(self.shaken.pose - other.shaken.pose)
            && is_near(self.previous - other.previous)
    }

    /// The view a `fraction` of the way from the last step but one to the last, on a `screen` that
    /// may have been resized since.
    pub(crate) fn view_at(&self, fraction: f64, screen: Vec2, config: &Config) -> View {
        let is_resized = screen != self.view.screen;
        if fraction == 1.0 && !is_resized {
            return self.view;
        }
        let limits = &self.shot().sample.limits;
        let lens = Lens { shape: Placement::whole(screen).shape, ..self.keeper.lens };
        let mut pose = self.previous + (self.shaken.pose - self.previous) * fraction;
        let walls = self.keeper.walls(limits);
        if is_resized || !config.setup.shake.past_bounds {
            // Between two legal views lie illegal ones if the view is turning or the bounds are new.
            let level = limits.space.without_own().walls(self.keeper.view.cells[0]);
            pose =
                Constraint::new(&lens.at(pose.rotation), &level, limits.oversize).nearest(pose).0;
        }
        let constraint =
            Constraint { lens: &lens, ..self.keeper.constraint(&walls, limits.oversize) };
        self.snapper.clone().view(
            View { screen, ..self.view },
            pose,
            config.setup.pixels,
            (&constraint, self.followed()),
        )
    }

    /// The mean position of the shot's subjects, if it has any.
    fn followed(&self) -> Option<DVec2> {
        let sample = &self.shot().sample;
        let mean = sample.survey.framed.with(sample.survey.offsets).position.mean();
        mean.map(|mean| sample.limits.lens.turn.to_world(mean))
    }

    /// Follows an origin shift.
    pub(crate) fn shift(&mut self, by: Vec2) {
        self.move_by(by.as_dvec2(), by.as_dvec2());
        self.snapper = Snapper::default();
    }

    /// Moves `by` so much, and its shots' guides by `guides`.
    fn move_by(&mut self, by: DVec2, guides: DVec2) {
        self.blender.shots().for_each(|shot| shot.shift(by, guides));
        self.keeper.shift(by);
        self.merge.target += by;
        self.held_move.iter_mut().for_each(|held| held.shift(by, guides));
        self.unrolled.iter_mut().for_each(|unrolled| unrolled.shift(by));
        self.view.center = (self.view.center.as_dvec2() + by).as_vec2();
        [&mut self.steady, &mut self.previous, &mut self.shaken.pose]
            .into_iter()
            .for_each(|it| it.center += by);
    }
}
