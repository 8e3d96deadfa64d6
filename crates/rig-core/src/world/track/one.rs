use glam::{BVec2, DVec2, Vec2, Vec4};

use super::{Round, screening};
use crate::{
    Subject, Wrap,
    geometry::{Extent, HUGE, Region},
};

/// One subject, over one step. It is taken to move in a straight line.
///
/// What every step reads comes first, so that it fills as few cache lines as it can.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, align(64))]
pub(crate) struct Track {
    /// As it is at the end of the step. Its velocity is always filled in.
    pub subject: Subject,
    /// Where it was at the start.
    pub from: Vec2,
    /// At the start and the end of the step.
    velocities: [Vec2; 2],
    /// How fast its position has lately been changing in real time, at the same two moments.
    filtered: [Vec2; 2],
    /// Its velocity at the end of the last step.
    last_velocity: Vec2,
    /// Whether the game gave that velocity, and this step's.
    given: [bool; 2],
    /// Its last input was unusable, or it had none.
    skipped: bool,
    pub(super) parity: bool,
    /// It did not travel here: it joined, returned or teleported.
    pub appeared: bool,
    /// Its tags are new on this step.
    pub retagged: bool,
    /// It joined on this step.
    pub is_new: bool,
    /// It was outside a trigger that drops, when it was last tested.
    pub is_outside: bool,
    /// Game seconds for which its place is still framed, once it is gone.
    lingers: Option<f64>,
}

impl Track {
    pub(super) fn new(mut subject: Subject, round: Round) -> Self {
        let velocity_given = subject.velocity.is_some();
        let velocity = *subject.velocity.get_or_insert_default();
        Self {
            from: subject.position,
            subject,
            last_velocity: velocity,
            given: [velocity_given; 2],
            velocities: [velocity; 2],
            lingers: None,
            skipped: false,
            parity: round.parity,
            filtered: [velocity * round.time_scale; 2],
            appeared: true,
            retagged: true,
            is_new: true,
            is_outside: false,
        }
    }

    /// Whether it still exists, rather than lingers.
    #[inline]
    pub(crate) fn is_present(&self) -> bool {
        self.lingers.is_none()
    }

    /// Whether shots leave it out. One that has just appeared has yet to be tested where it is.
    #[inline]
    pub(crate) fn is_dropped(&self) -> bool {
        self.is_outside && !self.appeared
    }

    /// Reads each cache line that taking an input will need.
    #[inline]
    pub(super) fn fetch(&self) {
        core::hint::black_box(
            self.subject.id.number() ^ u64::from(self.from.x.to_bits()) ^ u64::from(self.parity),
        );
    }

    /// Where it is a fraction of the way through the step. Both ends are exact.
    #[inline]
    pub(crate) fn position_at(&self, fraction: f32) -> Vec2 {
        between(
            if self.appeared { self.subject.position } else { self.from },
            self.subject.position,
            fraction,
        )
    }

    #[inline]
    pub(crate) fn velocity_at(&self, fraction: f32) -> Vec2 {
        between(self.velocities[0], self.velocities[1], fraction)
    }

    /// The fraction is one that `Tracker::filtered_fraction` gave.
    #[inline]
    pub(crate) fn filtered_velocity_at(&self, fraction: f32) -> Vec2 {
        between(self.filtered[0], self.filtered[1], fraction)
    }

    /// The whole of it, a fraction of the way through the step.
    #[inline]
    pub(crate) fn outline_at(&self, fraction: f32) -> Extent {
        Extent::around(self.position_at(fraction), self.subject.size)
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        for at in [&mut self.subject.position, &mut self.from] {
            *at = (at.as_dvec2() + by).as_vec2();
        }
    }

    /// Makes it a point that stands still `at` a place, on some axes.
    pub(crate) fn pin(&mut self, axes: BVec2, at: DVec2) {
        for place in [&mut self.subject.position, &mut self.from] {
            *place = Vec2::select(axes, at.as_vec2(), *place);
        }
        let rates = self.velocities.iter_mut().chain(&mut self.filtered);
        for amount in rates.chain([&mut self.subject.size]) {
            *amount = Vec2::select(axes, Vec2::ZERO, *amount);
        }
    }

    /// Drops its motion after a `fraction` of the step, which is `filtered` for its filtered velocity.
    pub(super) fn end_at(&mut self, fraction: f32, filtered: f32) {
        self.subject.position = self.position_at(fraction);
        self.velocities[1] = self.velocity_at(fraction);
        self.filtered[1] = self.filtered_velocity_at(filtered);
        self.subject.velocity = Some(self.velocities[1]);
    }

    /// Drops its motion up to where an `earlier` part of the step ends.
    pub(super) fn start_from(&mut self, earlier: &Self) {
        self.from = earlier.subject.position;
        (self.velocities[0], self.filtered[0]) = (earlier.velocities[1], earlier.filtered[1]);
    }

    /// Makes the end of the last step the start of this one.
    #[inline]
    pub(super) fn begin(&mut self, parity: bool) {
        self.parity = parity;
        self.from = self.subject.position;
        (self.last_velocity, self.given[0]) = (self.velocities[1], self.given[1]);
        self.filtered[0] = self.filtered[1];
        (self.appeared, self.retagged, self.is_new) = (false, false, false);
    }

    /// Takes an input that differs from the last only in its motion and progress, as most do.
    /// Returns whether it did. It is [`Self::begin`] and [`Self::follow`] with less to check.
    #[inline(always)]
    pub(super) fn carry_on(&mut self, input: &Subject, round: Round) -> bool {
        let parity = round.parity;
        let own = &self.subject;
        let is_alike = self.parity != parity
            && !(self.skipped | own.teleported | input.teleported)
            && amounts(own) == amounts(input)
            && own.linger == input.linger
            && own.tags.is_shared_with(&input.tags)
            && own.data.is_shared_with(&input.data)
            && own.name == input.name;
        if !(is_alike && screening::moves_usably(input)) {
            return false;
        }
        self.begin(parity);
        self.take_motion(input, round);
        true
    }

    /// Takes this step's input. Returns whether that does more than move it, as far as a shot can tell.
    pub(super) fn follow(&mut self, input: &Subject, round: Round) -> bool {
        self.appeared = input.teleported | self.lingers.take().is_some();
        self.retagged |= self.subject.tags != input.tags;
        self.skipped = false;
        let resized = amounts(&self.subject) != amounts(input);
        self.subject.clone_from(input);
        self.take_motion(input, round);
        self.appeared || self.retagged || resized
    }

    #[inline(always)]
    fn take_motion(&mut self, input: &Subject, round: Round) {
        if let Some(wrap) = round.wrap {
            self.from = wrap.nearest(self.from, input.position);
        }
        // A given velocity is true of an instant. A measured one is the whole step's mean.
        self.velocities = match (input.velocity, round.per_second) {
            (Some(given), _) if self.given[0] && !self.appeared => [self.last_velocity, given],
            (Some(given), _) => [given; 2],
            (None, _) if self.appeared => [Vec2::ZERO; 2],
            (None, Some(per_second)) => {
                let measured = (input.position - self.from) * per_second;
                [measured.max(Vec2::splat(-HUGE)).min(Vec2::splat(HUGE)); 2]
            }
            (None, None) => [self.last_velocity; 2],
        };
        self.given[1] = input.velocity.is_some();
        if self.appeared {
            self.filtered = [self.velocities[1] * round.time_scale; 2];
        } else {
            let (kept, taken) = round.filter;
            let filtered = self.filtered[0] * kept + (input.position - self.from) * taken;
            // Adding and taking away a little rounds off what would become slow subnormal numbers.
            self.filtered[1] = filtered + 1e-18 - 1e-18;
        }
        let own = &mut self.subject;
        (own.position, own.velocity, own.progress) =
            (input.position, Some(self.velocities[1]), input.progress);
    }

    /// An input that has the effect that the last one had.
    pub(crate) fn as_recorded(&self) -> Subject {
        let mut given = self.as_given();
        if self.skipped {
            given.position = Vec2::NAN;
        }
        given
    }

    fn as_given(&self) -> Subject {
        let mut given = self.subject.clone();
        given.velocity = given.velocity.filter(|_| self.given[1]);
        given
    }

    /// Of two inputs with its id, the one nearer to where it was is the more likely to be it.
    pub(super) fn prefers(&self, rival: &Subject) -> bool {
        let current = self.as_given();
        let distance = |subject: &Subject| subject.position.distance_squared(self.from);
        let order = distance(rival).total_cmp(&distance(&current));
        self.skipped || order.then_with(|| screening::order(rival, &current)).is_lt()
    }

    pub(super) fn hold_still(&mut self, round: Round) {
        let last = self.filtered[0];
        self.stop();
        self.filtered = [last, last * round.filter.0];
    }

    fn stop(&mut self) {
        self.skipped = true;
        self.given[1] = false;
        self.subject.teleported = false;
        self.forget_motion(0.0);
    }

    /// Spends a step gone. Returns whether its place is still framed.
    pub(super) fn linger(&mut self, game_dt: f64, bounds: Region, wrap: &Wrap) -> bool {
        // It was last seen at the start of this step, so this step already counts.
        let left = self.lingers.unwrap_or(self.subject.linger.into()) - game_dt;
        self.lingers = Some(left);
        self.subject.position =
            bounds.nearest(wrap.near(self.from.as_dvec2(), bounds.center())).as_vec2();
        self.stop();
        left > 0.0
    }

    pub(super) fn forget_motion(&mut self, time_scale: f32) {
        self.from = self.subject.position;
        if !self.given[1] {
            (self.subject.velocity, self.velocities[1]) = (Some(Vec2::ZERO), Vec2::ZERO);
        }
        self.velocities[0] = self.velocities[1];
        self.filtered = [self.velocities[1] * time_scale; 2];
    }
}

#[inline]
fn amounts(subject: &Subject) -> Vec4 {
    Vec4::new(subject.size.x, subject.size.y, subject.padding, subject.weight)
}

#[inline]
fn between(from: Vec2, to: Vec2, fraction: f32) -> Vec2 {
    match fraction {
        0.0 => from,
        1.0 => to,
        _ => from + (to - from) * fraction,
    }
}

/// A subject as a saved rig has it.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct SavedSubject {
    /// With its velocity filled in.
    pub subject: Subject,
    pub has_given_velocity: bool,
    /// Game seconds for which its place is still framed, once it is gone.
    pub lingers: Option<f64>,
}

#[cfg(feature = "serde")]
impl Track {
    pub(super) fn save(&self) -> SavedSubject {
        SavedSubject {
            subject: self.subject.clone(),
            has_given_velocity: self.given[1],
            lingers: self.lingers,
        }
    }

    pub(super) fn resumed(saved: SavedSubject, round: Round) -> Self {
        let SavedSubject { subject, has_given_velocity, lingers } = saved;
        // Only an input that is looked at in full ends a linger.
        let skipped = lingers.is_some();
        Self { given: [has_given_velocity; 2], lingers, skipped, ..Self::new(subject, round) }
    }
}
