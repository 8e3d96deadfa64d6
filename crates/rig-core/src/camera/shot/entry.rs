//! How a shot starts: on its goal, carrying on from the shot before, or carried by a teleport.

use glam::{BVec2, DVec2};

use super::ActiveShot;
use crate::{
    camera::{
        context::{Context, Feedback, Substep},
        unroll::Unrolled,
    },
    constraint::Constraint,
    geometry::Pose,
    setup::{AimBy, Param},
    smooth::{Hold, Part, RateLimiter},
};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Entry {
    Cuts,
    Blends,
    /// It follows the same subjects in the same way as the shot before. If it has taken over that
    /// shot's pan too, this is the goal that the pan was trailing.
    Handover(Option<DVec2>),
}

impl ActiveShot {
    /// Takes over from `elder`, so that a zone which changes only the zoom changes only the zoom. Any
    /// shot knows which way the subjects face. One that follows the same subjects in the same way also
    /// keeps its place in a dead zone or a scroll, and its hold and its lag if those are set alike.
    pub(crate) fn succeed(&mut self, elder: &Self, then: f64) {
        use Param::{
            Facing, LookMax, LookSmooth, LookX, MaxAcceleration, MaxSpeed, MinHeight, MinWidth,
            PanX, PerSpeed, Window,
        };
        self.framer.face_as(&elder.framer);
        let (own, old) = (&self.settings, &elder.settings);
        if own.heading.is_some() && own.heading == old.heading {
            self.bearing.clone_from(&elder.bearing);
        }
        let agree = |params: &[Param]| params.iter().all(|param| own[*param] == old[*param]);
        let follows_alike = (&own.subjects, own.aim, own.carrier)
            == (&old.subjects, old.aim, old.carrier)
            && !matches!(own.aim, AimBy::Point | AimBy::Zone)
            && agree(&[LookX, LookMax, LookSmooth, Facing, PerSpeed])
            && agree(&Param::LOOK_Y)
            && own.axes == old.axes
            && !(self.selection.scripted || elder.selection.scripted)
            && elder.looking
            && !elder.is_fresh();
        if !follows_alike {
            return;
        }
        if own[Param::Hold] > 0.0 && agree(&[MinHeight, MinWidth]) {
            self.hold.clone_from(&elder.hold);
        }
        let trails = own.smooth == old.smooth
            && agree(&[PanX, Window, MaxSpeed, MaxAcceleration])
            && agree(&Param::PAN_Y);
        if trails {
            self.smoother.clone_from(&elder.smoother);
            (self.limiter, self.drift) = (elder.limiter, elder.drift);
        }
        self.framer.clone_from(&elder.framer);
        let trailed = trails.then(|| (elder.goal.pose + elder.fading.at(then)).center);
        (self.goal, self.entry) = (elder.goal, Some(Entry::Handover(trailed)));
    }

    /// Starts again on the goal, with nothing left of its motion.
    pub(crate) fn cut(&mut self) {
        self.entry = Some(Entry::Cuts);
        self.goal.pose.height = 0.0;
    }

    pub(crate) fn starts_on_a_cut(&self) -> bool {
        matches!(self.entry, Some(Entry::Cuts))
    }

    /// Whether its framing has a past to go on from.
    #[inline]
    pub(super) fn carries_on(&self) -> bool {
        matches!(self.entry, None | Some(Entry::Handover(_)))
    }

    /// Turns a shot that is starting to its angle. Reduced motion slows that too, except on a cut.
    pub(super) fn face(&mut self, context: &Context) {
        let setting = self.settings[Param::Rotation] + self.bearing.target();
        let mut rotation = self.turning.advance(setting, context.config, context.clock().now, 0.0);
        if self.starts_on_a_cut() {
            rotation = self.turning.arrive();
        }
        self.smoother.rest(Part::Rotation, rotation, self.settings[Param::Window]);
    }

    pub(super) fn enter(&mut self, context: &Context, view: &Feedback) {
        let (clock, last) = (context.clock(), self.pose());
        self.tuning.forget_changes();
        let (mut end, mut trail) = (Substep::instant(1.0, clock), None);
        if let Some(Entry::Handover(trailed)) = self.entry {
            trail = trailed.map(|goal| (goal, self.smoother.clone(), self.limiter, self.drift));
            self.rebase(context, view);
            end.dt = clock.dt;
        } else {
            self.hold = Hold::default();
        }
        self.look(context, Substep { dt: 0.0, ..end });
        if self.sample.survey.framed.extent.is_empty() {
            self.goal.pose = last;
        }
        self.choose_cell(context, view);
        self.aim(context, end);
        let (mut start, end) = (self.goal.pose, Substep { dt: 0.0, ..end });
        if !self.hold.is_idle() {
            self.hold.cap(self.sample.limits.tallest());
            start.height = self.held_height(start.height, view, end);
            start.center = self.sample.limits.inside(start.center, start.height);
        }
        self.smoother.rest_at(start, &self.settings);
        (self.limiter, self.drift) = (None, DVec2::ZERO);

        if let Some((trailed, mut pan, limiter, drift)) = trail {
            pan.shift(start.center - trailed);
            if self.sample.limits.constraint().allows(Pose { center: pan.pose().center, ..start }) {
                self.smoother.take_pan(pan);
                (self.limiter, self.drift) = (limiter, drift);
                self.limiter.iter_mut().for_each(|it| it.shift(start.center - trailed));
            }
        }
        self.fading.clear();
        self.nudge = self.find_nudge(0.0);
        self.fit_limiter(context);
        self.smoother.reserve(&self.settings);
        self.hold.reserve(self.settings[Param::Hold]);
    }

    /// A place in a dead zone or a scroll is kept from the aim. So wherever new settings or a teleport
    /// have moved that, as of the start of this step, it moves too.
    fn rebase(&mut self, context: &Context, view: &Feedback) {
        let start = Substep::instant(0.0, context.clock());
        self.look(context, start);
        self.choose_cell(context, view);
        let (framer, goal) = (self.framer.clone(), self.goal);
        self.aim(context, start);
        let moved = self.framer.anchor() - framer.anchor();
        (self.framer, self.goal) = (framer, goal);
        self.framer.shift(moved);
        self.goal.pose.center += moved;
        self.aim(context, start);
    }

    /// Moves the view along with subjects who have teleported, before the step is prepared.
    pub(crate) fn carry(&mut self, by: DVec2) {
        if !self.is_fresh() {
            self.move_view(by);
        }
    }

    /// Once that step is prepared, drops what was left to fade in, and makes the view legal. On an
    /// axis that the subjects do not steer, it goes straight to its goal.
    pub(crate) fn land(&mut self, context: &Context, view: &Feedback) {
        if self.is_fresh() {
            return;
        }
        self.fading.clear();
        self.follow(view, Substep::instant(0.0, context.clock()));
        let (pose, limits) = (self.pose(), &self.sample.limits);
        let is_guided = limits.anchored | BVec2::splat(self.settings.rail.is_some());
        let center = DVec2::select(is_guided, self.goal.pose.center, pose.center);
        let kept = self.sample.survey.kept.whole.reaches();
        let landed = Constraint { kept, ..limits.constraint() }.nearest(Pose { center, ..pose }).0;
        self.smoother.push(landed - pose);
        self.limiter = self.limiter.map(|_| RateLimiter::new(landed.center, self.drift));
        self.follow(view, Substep::instant(0.0, context.clock()));
    }

    /// As it would be if it started at `time`, with the subjects where they are now.
    pub(crate) fn preview(&self, context: &Context, view: &Feedback, time: f64) -> Self {
        let mut world = context.world.clone();
        world.clock.now = time;
        let (mut shot, context) = (self.clone(), Context { world: &world, ..*context });
        shot.entry.get_or_insert(Entry::Blends);
        shot.cast(&context);
        let unrolled = Unrolled::for_shot(&mut shot, view.pose, &context);
        let tracks = unrolled.as_ref().map_or(context.tracks, |it| &it.tracks);
        shot.prepare(&Context { tracks, ..context }, view, true, false);
        shot
    }
}
