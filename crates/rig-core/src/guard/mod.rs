//! Guard: the last word on promises 1 and 2, whatever the earlier stages made of the view.
//!
//! The guard projects the view onto the legal ones and remembers nothing, so it too is the same at
//! any frame rate. That would jump when its rules change while it is pushing. So it checks for
//! that, and hands its push over to something that lets go gently.

mod custody;
mod rules;
mod shaken;

use alloc::vec::Vec;

use glam::DVec2;

pub(crate) use custody::{Window, tell};

pub(crate) use shaken::{Shaken, Tremor};

use crate::{
    Blend, Event, Limit,
    blend::Mixer,
    confine::Limits,
    geometry::{Extent, Insets, Lens, Pose, Region, Turn},
    lane::Outlook,
    scene::Scene,
    smooth::Glide,
    track::{Track, Tracker},
};

/// How fast a new HUD starts to count, in screens a second. Any faster would shove the view.
const HUD_SPEED: f64 = 0.5;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Guard {
    /// The last legal view.
    pub pose: Pose,
    /// The bounds that it was held inside, which lag a shot's own during the blend to it.
    pub bounds: Region,
    /// The limit that it had to enforce on the last step.
    pub acted: Option<Limit>,
    /// Those whom it held in view, in view axes.
    kept: Extent,
    /// The last view's shape and the HUD in force.
    shape: DVec2,
    hud: Insets,
    /// How the view before this step's saw the world.
    last_lens: Option<Lens>,
    /// What it added to the last view, and why.
    push: Pose,
    pushing: Option<Limit>,
    /// Its height is a logarithm, so that it cannot take more than the view has.
    letting_go: Glide<Pose>,
    /// How far outside a new shot's bounds the view may be when the blend to it starts.
    slack: f64,
    /// The share of that which is left, at the start and the end of the step.
    unblended: [f64; 2],
    /// The blend's height, before the guard.
    mixed_height: f64,
    /// A sequence's own move was held back by the bounds on the last step.
    stopped_a_move: bool,
    /// The blend started on this step.
    entering: bool,
    is_cut: bool,
    /// On this step, someone is off screen who should be on it, or was.
    #[cfg_attr(feature = "serde", serde(skip))]
    troubled: bool,
}

/// How this step follows from the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Join {
    Continues,
    /// The shot, its settings or the bounds have changed.
    Changes,
    Cuts,
}

/// One end of a step, as a fraction of it.
#[derive(Clone, Copy)]
enum Instant {
    Start = 0,
    End = 1,
}

impl Guard {
    /// Before the lanes advance: decides whom to hold in view, under the leading lane's `limits`.
    #[inline]
    pub(crate) fn prepare(
        &mut self,
        tracker: &mut Tracker,
        mixer: &Mixer,
        limits: &Limits,
        scene: &Scene,
        join: Join,
    ) {
        let hud = limits.lens.hud;
        if join == Join::Cuts {
            *self = Self { hud, pose: self.pose, shape: scene.shape, ..Self::default() };
        }
        let grown = |by: f64| Insets {
            min: hud.min.min(self.hud.min + by),
            max: hud.max.min(self.hud.max + by),
        };
        let last_hud = grown(0.0);
        self.hud = grown(HUD_SPEED * scene.dt);
        self.unblended = [scene.then, scene.now].map(|time| 1.0 - mixer.progress(time));
        (self.entering, self.is_cut) = (mixer.to.fresh, join == Join::Cuts);
        if self.entering {
            self.slack = self.slack_for(self.pose, limits);
        }

        let last = Lens { shape: self.shape, hud: last_hud, turn: Turn::new(self.pose.rotation) };
        self.last_lens = Some(last);
        let bounds = || self.bounds(Instant::Start, limits, scene);
        let window = || {
            Window::new(self.pose, Limits { lens: last, bounds: bounds(), ..*limits })
                .open_at_walls()
        };
        // Turned at a wall, the view may have failed to hold someone, and must not go on trying.
        let join = if last.turn.is_upright() { join } else { join.max(Join::Changes) };
        if join != Join::Continues {
            tracker.restless.stir_everyone();
        }
        self.troubled = !tracker.restless.is_empty()
            && custody::take(tracker, mixer.to.seat, window, join, self.unblended[1] > 0.0);
    }

    /// Once the leading lane has `narrowed` those whom it keeps, or has found no need to.
    #[inline]
    pub(crate) fn review(
        &mut self,
        tracks: &[Track],
        mixer: &mut Mixer,
        limits: &Limits,
        scene: &Scene,
        narrowed: bool,
    ) {
        (self.acted, self.troubled) = (self.pushing, self.troubled || narrowed);
        if self.push != Pose::ZERO {
            self.let_go_if_changed(tracks, mixer, limits, scene);
        }
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.pose.center += by;
        self.bounds = self.bounds.moved(by);
    }

    fn slack_for(&self, pose: Pose, limits: &Limits) -> f64 {
        pose.center.distance(limits.bounds.nearest(pose.center))
            + 2.0 * pose.height * self.shape.length()
    }

    /// Repeats the last projection under this step's rules, to see whether they are the same.
    fn let_go_if_changed(
        &mut self,
        tracks: &[Track],
        mixer: &mut Mixer,
        limits: &Limits,
        scene: &Scene,
    ) {
        let unguarded = self.pose - self.push;
        let again =
            self.rules_at_start(tracks, unguarded, limits, scene).project(unguarded).0 - unguarded;
        let change = again - self.push;
        if change.center.abs().max_element().max(change.height.abs()) > 1e-7 * self.pose.height {
            let rest = if mixer.from.is_none() && self.pushing.is_some() {
                let height = self.push.height * self.mixed_height / unguarded.height;
                mixer.to.absorb(Pose { height, ..self.push })
            } else {
                self.push
            };
            let ratio = if rest.height == 0.0 { 1.0 } else { self.pose.height / unguarded.height };
            self.letting_go.add(
                Pose { height: ratio, ..rest }.to_log(),
                scene.then,
                Blend::default(),
            );
            self.push = Pose::ZERO;
        }
    }

    /// How a view of this rotation sees the world, with the HUD that is in force.
    pub(crate) fn lens(&self, scene: &Scene, rotation: f64) -> Lens {
        Lens { shape: scene.shape, hud: self.hud, turn: Turn::new(rotation) }
    }

    /// After the blend: gives the legal view, and reports who is lost from it.
    #[inline]
    pub(crate) fn enforce(
        &mut self,
        tracker: &mut Tracker,
        mixer: &Mixer,
        outlook: &Outlook,
        scene: &Scene,
        events: &mut Vec<Event>,
    ) -> Pose {
        let (tracks, limits) = (&tracker.tracks, &outlook.limits);
        let mut unguarded = mixer.pose();
        if !self.letting_go.is_idle() {
            unguarded = (unguarded.to_log() + self.letting_go.at(scene.now)).to_linear();
        }
        self.letting_go.prune(scene.now);
        self.mixed_height = mixer.pose().height;
        if self.entering {
            self.slack = self.slack.max(self.slack_for(unguarded, limits));
        }
        let mut rules = self.rules(Instant::End, unguarded, limits, scene);
        let lens = rules.lens;
        let turned = || Limits { lens, ..*limits };
        rules.kept =
            outlook.held(lens.turn).unwrap_or_else(|| custody::held(tracks, 1.0, &turned()));
        let is_allowed = rules.allow(unguarded);
        let (mut pose, mut pushing) =
            if is_allowed { (unguarded, None) } else { rules.project(unguarded) };
        if !scene.walls.is_empty() && !self.is_cut {
            let last = self.pose - self.push;
            let before = self.rules_at_start(tracks, last, limits, scene).boxed(last).0;
            let travel = rules.boxed(unguarded).0 - before;
            let paced = scene.walls.approach(pose, self.pose, travel, scene.dt, &rules.lens);
            if paced != pose {
                (pose, pushing) = (paced, Some(Limit::Bounds));
            }
        }
        (self.pose, self.pushing, self.bounds) = (pose, pushing, rules.enclosure.bounds);
        (self.push, self.shape, self.kept) = (self.pose - unguarded, scene.shape, rules.kept);
        // The step on which it stops pushing changes the velocity too.
        let stopped = mixer.is_scripted_at_bounds();
        let was_stopped = core::mem::replace(&mut self.stopped_a_move, stopped);
        self.acted =
            self.pushing.or(self.acted).or((stopped || was_stopped).then_some(Limit::Bounds));

        let window = || Window::new(pose, turned());
        if !is_allowed && !window().shows(rules.kept) {
            tracker.restless.stir_everyone();
            self.troubled = true;
        }
        if self.troubled {
            let goal = mixer.to.destination();
            let lens = limits.lens.at(goal.rotation);
            let goal = Window::new(goal, Limits { lens, ..*limits });
            custody::report(tracker, &mixer.to, &window(), &goal, events);
        }
        self.pose
    }
}
