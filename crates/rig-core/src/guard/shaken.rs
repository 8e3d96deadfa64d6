//! The guard's second pass: as much of a shake as keeps the promises that the steady view keeps.

use alloc::vec::Vec;

use glam::DVec2;

use super::{Guard, Instant, Join, Window, rules::Rules, tell};
use crate::{
    Blend, Event, Limit, Name,
    confine::{Limits, Placed, Walls, place},
    geometry::{Extent, Insets, Lens, Pose, Region, Turn},
    scene::Scene,
    smooth::Glide,
    track::{Track, Tracker},
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shaken {
    /// The final view.
    pub pose: Pose,
    pub acted: Option<Limit>,
    /// Those whom it had to keep in view, in the steady view's axes.
    pub kept: Extent,
    /// How far the last shake turned the view.
    turn: f64,
    /// What was taken off the last shake.
    trim: Pose,
    letting_go: Glide<Pose>,
    walls: Walls,
    /// The bounds in force, the shot's own, and the HUD, as they were for the last shake.
    terms: (Region, Extent, Insets),
    /// How many subjects the last shake had to keep in view, if there was one.
    holding: Option<usize>,
}

/// A shake, and whether it may pass the bounds.
pub(crate) struct Tremor {
    pub offset: Option<Pose>,
    pub past_bounds: bool,
}

impl Shaken {
    /// Whether the final view holds a subject.
    pub(crate) fn holds(&self, track: &Track) -> bool {
        track.held && (track.shown || self.holding.is_none())
    }

    /// Walls can keep the shaken view from following the steady one. Reports whom that loses.
    #[inline]
    pub(crate) fn report(
        &self,
        guard: &Guard,
        tracker: &mut Tracker,
        (limits, scene): (&Limits, &Scene),
        shot: &Name,
        events: &mut Vec<Event>,
    ) {
        if self.holding.is_none() || self.walls.is_empty() {
            return;
        }
        let window = Window::new(
            self.pose,
            Limits { lens: guard.lens(scene, self.pose.rotation), ..*limits },
        );
        let is_out = |track: &&mut Track| {
            track.shown && !track.has_pane && !track.lost && !window.shows_track(track, 1.0)
        };
        for track in tracker.tracks.iter_mut().filter(is_out) {
            (track.shown, track.shaken_out) = (false, true);
            tracker.restless.stir_everyone();
            tell(track, true, shot, events);
        }
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.pose.center += by;
        self.kept =
            self.kept.moved(Turn::new(self.pose.rotation - self.turn).vector_to_view(by.as_vec2()));
        self.walls.shift(by);
    }

    /// The walls that the final view is clear of.
    pub(crate) fn walls<'a>(&'a self, scene: &'a Scene) -> &'a Walls {
        if self.holding.is_some() { &self.walls } else { &scene.walls }
    }

    #[inline]
    pub(crate) fn enforce(
        &mut self,
        guard: &Guard,
        tremor: Tremor,
        tracks: &mut [Track],
        (limits, scene): (&Limits, &Scene),
        join: Join,
    ) -> Pose {
        if tremor.offset.is_none()
            && self.letting_go.is_idle()
            && (self.holding.is_none()
                || self.trim.center.length() < 1e-6 * self.pose.height.max(1.0))
        {
            self.acted = self.acted.filter(|_| self.holding.is_some());
            if self.holding.is_some() {
                tracks.iter_mut().for_each(|track| track.shaken_out = false);
            }
            self.kept = guard.kept;
            (self.pose, self.trim, self.holding) = (guard.pose, Pose::ZERO, None);
            return self.pose;
        }
        // The shaken view can be round a corner from the steady one, so it has walls of its own.
        let around = if join == Join::Cuts { guard.pose } else { self.pose };
        let outline = scene.outline.as_deref().filter(|_| !tremor.past_bounds);
        self.walls.choose(
            outline,
            around,
            (guard.pose.center, DVec2::ZERO),
            &guard.lens(scene, around.rotation),
        );
        let (steady, mut rules) =
            (guard.pose, guard.rules(Instant::End, guard.pose, limits, scene));
        rules.enclosure.walls = &self.walls;
        if tremor.past_bounds {
            rules.enclosure = rules.enclosure.opened();
        }

        let limits = Limits { lens: rules.lens, ..*limits };
        let lens = guard.last_lens.unwrap_or(rules.lens);
        let last_view = Window::new(self.pose, Limits { lens, ..limits }).narrowed(sway(
            self.turn,
            &lens,
            self.pose.height,
        ));
        let (mut staying, mut holding, was_trimming) = (0, 0, self.trim != Pose::ZERO);
        for track in tracks {
            let stays = track.held && track.shown && !track.appeared;
            // Holding someone whom the last shaken view did not show would be a jump.
            let afresh = self.holding.is_none() || join == Join::Cuts;
            let shown = stays || (track.held && (afresh || last_view.shows_track(track, 0.0)));
            staying += usize::from(shown && track.shown && !track.appeared);
            holding += usize::from(shown);
            (track.shown, track.shaken_out) = (shown, track.shaken_out && track.held && !shown);
            if shown {
                rules.kept.include(limits.visible_part(track.outline_at(1.0)));
            }
        }
        let terms = (rules.enclosure.bounds, limits.extent, rules.lens.hud);
        let changed = core::mem::replace(&mut self.terms, terms) != terms && join == Join::Changes;
        if self
            .holding
            .replace(holding)
            .is_some_and(|before| changed || before != staying || before != holding)
        {
            self.letting_go.add(core::mem::take(&mut self.trim), scene.then, Blend::over(0.15));
        }

        let wanted = steady + tremor.offset.unwrap_or_default() + self.letting_go.at(scene.now);
        self.letting_go.prune(scene.now);
        let (mut pose, mut limit) = trim(steady, wanted, &rules);
        if !self.walls.is_empty() {
            let mut legal = self.walls.confine(pose, &rules.lens.at(pose.rotation));
            if join != Join::Cuts {
                let travel = wanted - (self.pose - self.trim);
                legal = self.walls.approach(legal, self.pose, travel, scene.dt, &rules.lens);
            }

            (pose, limit) = (legal, limit.or((legal != pose).then_some(Limit::Bounds)));
        }
        self.acted = limit.or(self.acted.filter(|_| was_trimming));
        self.kept = rules.kept;
        (self.pose, self.trim, self.turn) = (pose, pose - wanted, pose.rotation - steady.rotation);
        pose
    }
}

/// The view nearest to `wanted` that is as legal as `steady`, at the same height. It keeps as much
/// of the turn as it can, and then as much of the offset.
fn trim(steady: Pose, wanted: Pose, rules: &Rules) -> (Pose, Option<Limit>) {
    let (lens, height, enclosure) = (&rules.lens, steady.height, rules.enclosure);
    let clear = |center: DVec2| lens.clear_part(height).moved(lens.turn.to_view(center));
    // Whatever the steady view fails to show, a shake need not show either.
    let kept = rules.kept.region().map(|kept| kept.within(clear(steady.center)));
    let slack = 1e-9 * (height + steady.center.abs().max_element());

    let padded = |angle: f64| {
        kept.map(|kept| kept.grown(Insets::even(DVec2::splat(sway(angle, lens, height)))))
    };
    let shows = |center: DVec2, angle: f64| {
        padded(angle).is_none_or(|kept| {
            clear(center).grown(Insets::even(DVec2::splat(slack))).encloses(kept)
        })
    };
    let turned = |angle: f64| lens.at(steady.rotation + angle);
    let placed = |center: DVec2, angle: f64| {
        let showing = padded(angle).map(|kept| lens.centers_showing(kept, height));
        let found = place(
            center,
            showing,
            turned(angle).centers_inside(enclosure.bounds, height),
            lens.turn,
        );
        match enclosure.walls.nearest(found.center, height, &turned(angle)) {
            Some(clear) if clear == found.center => found,
            clear => Placed { center: clear.unwrap_or(steady.center), limit: Some(Limit::Bounds) },
        }
    };
    // The sway is allowed for either way round. The true room has a least value at the diagonal,
    // where the turn that fits would leap from none to all.
    let fits = |angle: f64| {
        let size = lens.footprint(height) + 2.0 * sway(angle, lens, height);
        (enclosure.room(lens).is_infinite() || size.cmple(enclosure.bounds.size() + slack).all())
            && enclosure.walls.nearest(steady.center, height, &turned(angle)).is_some()
    };

    let whole_turn = wanted.rotation - steady.rotation;
    let angle = whole_turn
        * furthest(|share| {
            let angle = whole_turn * share;
            fits(angle) && shows(placed(steady.center, angle).center, angle)
        });
    let (anchor, goal) = (placed(steady.center, angle).center, placed(wanted.center, angle));
    let share = furthest(|share| shows(anchor + (goal.center - anchor) * share, angle));

    let pose = Pose {
        center: anchor + (goal.center - anchor) * share,
        height,
        rotation: steady.rotation + angle,
    };
    let blame = if fits(whole_turn) { Limit::Keep } else { Limit::Bounds };
    (pose, goal.limit.or((angle != whole_turn || share < 1.0).then_some(blame)))
}

/// A turn moves no point of the screen further than its angle times half the diagonal.
fn sway(angle: f64, lens: &Lens, height: f64) -> f64 {
    angle.abs() * lens.shape.length() * height / 2.0
}

/// The greatest share, from 0 to 1, that is allowed, by bisection.
fn furthest(is_allowed: impl Fn(f64) -> bool) -> f64 {
    if is_allowed(1.0) {
        return 1.0;
    }
    let steps = (1..=20).map(|halvings| 1.0 / f64::from(1 << halvings));
    steps.fold(0.0, |best, step| if is_allowed(best + step) { best + step } else { best })
}
