//! The direction of the subject that a shot turns with.

use core::f64::consts::PI;

use glam::DVec2;

use crate::{
    Blend, Id, Subject,
    camera::{cast::Role, context::Context, readings::foremost},
    geometry::{HUGE, unwrapped},
    setup::HeadingBy,
    smooth::Glide,
    world::{StepClock, Track},
};

/// In units: how far behind a subject is the trailer whose direction stands for its velocity's.
const TRAILER: f64 = 2.0;

/// A trailer that is pushed straight back would never swing round, so it is always this many radians
/// off. It is then half way round after `ln(2 / 0.1)`, or three, of its lengths.
const ASKEW: f64 = 0.1;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Bearing {
    /// At the start and the end of the step, unless it has followed nothing yet.
    ends: Option<[f64; 2]>,
    /// Whom it follows, and whether by their data.
    subject: Option<(Id, bool)>,
    /// What is left of changes of subject and of method.
    fading: Glide<f64>,
    /// When and how the method has changed since the last step.
    pub change: Option<(f64, Blend)>,
}

impl Bearing {
    /// Moves on a step. With nothing to follow and no past, it stays on `current`.
    #[inline]
    pub(super) fn advance(
        &mut self,
        context: &Context,
        (by, roles): (Option<&HeadingBy>, &[Role]),
        current: f64,
        afresh: bool,
    ) {
        if by.is_some() || self.ends.is_some() {
            self.follow(context, (by, roles), current, afresh);
        }
    }

    #[inline(never)]
    fn follow(
        &mut self,
        context: &Context,
        (by, roles): (Option<&HeadingBy>, &[Role]),
        current: f64,
        afresh: bool,
    ) {
        let (clock, unit) = (context.clock(), context.config.unit());
        let last = self.ends.map_or(current, |[_, last]| last);
        // A subject who is followed by their velocity gives no angle.
        let given = |subject: &Subject| match by? {
            HeadingBy::Data { name, course_speed } => {
                let angle = subject.data.number(name).filter(|it| it.abs() <= HUGE.into());
                (angle.is_some() || course_speed.is_some()).then_some(angle)
            }
            HeadingBy::Velocity => Some(None),
        };
        let found = foremost(context, roles, given);
        let subject = found.map(|(track, angle)| (track.subject.id, angle.is_some()));
        let change = self.change.take();
        let is_new = core::mem::replace(&mut self.subject, subject) != subject
            || change.is_some()
            || found.is_some_and(|(track, _)| track.appeared);

        let now = match (by, found) {
            (None, _) => 0.0,
            (_, None) => last,
            (_, Some((track, None))) if is_new => {
                let velocity = track.velocity_at(1.0).as_dvec2();
                if velocity.length() > 0.1 * unit { angle(velocity) } else { last }
            }
            (_, Some((track, None))) => towed(last, track, TRAILER * unit),
            (
                Some(HeadingBy::Data { course_speed: Some(speed), .. }),
                Some((track, Some(heading))),
            ) => on_course(
                [heading, if is_new { heading } else { last }],
                track,
                clock.time_scale,
                (*speed).into(),
            ),
            (_, Some((_, Some(heading)))) => heading,
        };
        let last = unwrapped(last, now);
        self.fading.prune(if afresh { f64::INFINITY } else { clock.then });
        if is_new && !afresh {
            let (start, blend) = change.unwrap_or((clock.now, context.config.fade()));
            self.fading.add(last - now, start.max(clock.then), blend);
        }
        let ends = [if is_new || afresh { now } else { last }, now];
        self.ends = (by.is_some() || !self.fading.is_idle()).then_some(ends);
    }

    /// Its angle a fraction of the way through the step, give or take whole turns.
    #[inline]
    pub(super) fn at(&self, fraction: f64, clock: &StepClock) -> f64 {
        let at = |[from, to]: [f64; 2]| {
            from + (to - from) * fraction + self.fading.at(clock.at(fraction))
        };
        self.ends.map_or(0.0, at)
    }

    pub(super) fn shift(&mut self, by: f64) {
        self.ends = self.ends.map(|ends| ends.map(|end| end + by));
    }

    /// The angle that it is making for.
    pub(super) fn target(&self) -> f64 {
        self.ends.map_or(0.0, |[_, now]| now)
    }

    #[inline]
    pub(super) fn is_still(&self) -> bool {
        self.ends.is_none_or(|[from, to]| from == to && self.fading.is_idle())
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.ends.is_none()
    }
}

fn angle(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

/// The direction of a trailer after its subject's move. At `θ` from the way that it is pulled, it has
/// `dθ/ds = -sin θ / length`, so `tan(θ/2)` decays with the distance. Going back undoes going forward,
/// so jitter adds up to nothing.
fn towed(heading: f64, track: &Track, length: f64) -> f64 {
    let moved = (track.subject.position - track.from).as_dvec2();
    if moved == DVec2::ZERO {
        return heading;
    }
    let way = angle(moved);
    let off = unwrapped(heading - way, 0.0);
    let start = off.clamp(ASKEW - PI, PI - ASKEW);
    let end = 2.0 * libm::atan(libm::tan(start / 2.0) * libm::exp(-moved.length() / length));
    unwrapped(way + off + (end - start), 0.0)
}

/// The direction of the sum of a subject's heading and its course, where the course counts for the square
/// of its speed over `even`. Well above that speed the sum cannot go round, however the subject spins.
/// Only its speed along the `last` direction counts, so that a rebound or reversing turns nothing.
fn on_course([heading, last]: [f64; 2], track: &Track, time_scale: f64, even: f64) -> f64 {
    let velocity = if time_scale > 0.0 {
        track.filtered_velocity_at(1.0).as_dvec2() / time_scale
    } else {
        track.velocity_at(1.0).as_dvec2()
    };
    let [heading, last] = [heading, last].map(libm::sincos).map(|(sin, cos)| DVec2::new(cos, sin));
    let speed = velocity.dot(last).max(0.0);
    angle(heading * even * even + velocity.normalize_or_zero() * speed * speed)
}
