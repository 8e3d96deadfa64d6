//! Which inputs are fit to use.

use core::cmp::Ordering;

use glam::{Vec2, Vec4};

use crate::{Subject, geometry::HUGE};

pub(super) const REPEATED: &str = "a repeated id";

/// Whether its position, velocity and progress can be used.
#[inline(always)]
pub(super) fn moves_usably(subject: &Subject) -> bool {
    let is_within = |Vec2 { x, y }, progress| {
        Vec4::new(x, y, progress, 0.0).abs().cmple(Vec4::new(HUGE, HUGE, f32::MAX, 0.0)).all()
    };
    is_within(subject.position, subject.progress)
        && subject.velocity.is_none_or(|velocity| is_within(velocity, 0.0))
}

/// Why `subject` cannot be used, if it cannot.
pub(super) fn fault(subject: &Subject) -> Option<&'static str> {
    let Subject { size, padding, weight, linger, .. } = *subject;
    let usable = moves_usably(subject)
        && [size.x, size.y, padding, weight, linger].into_iter().all(is_amount);
    (!usable).then(|| cause(subject))
}

#[inline]
fn is_amount(value: f32) -> bool {
    (0.0..=HUGE).contains(&value)
}

#[cold]
fn cause(subject: &Subject) -> &'static str {
    let is_vector = |vector: Vec2| is_amount(vector.x.abs()) && is_amount(vector.y.abs());
    let checks = [
        (is_vector(subject.position), "a position that is NaN, infinite or past 1e12"),
        (subject.velocity.is_none_or(is_vector), "a velocity that is NaN, infinite or past 1e12"),
        (subject.size.to_array().into_iter().all(is_amount), "a size that is not from 0 to 1e12"),
        (is_amount(subject.padding), "a padding that is not from 0 to 1e12"),
        (is_amount(subject.weight), "a weight that is not from 0 to 1e12"),
        (is_amount(subject.linger), "a linger that is not from 0 to 1e12"),
    ];
    let failed = checks.into_iter().find(|(passed, _)| !passed);
    failed.map_or("a progress that is NaN or infinite", |(_, cause)| cause)
}

/// An arbitrary order on subjects that share an id, so that the same one wins whichever came first.
pub(super) fn order(a: &Subject, b: &Subject) -> Ordering {
    let key = |s: &Subject| {
        let numbers = [
            s.position.x,
            s.position.y,
            s.size.x,
            s.size.y,
            s.padding,
            s.weight,
            s.progress,
            s.linger,
        ];
        (
            numbers.map(f32::to_bits),
            s.velocity.map(|v| v.to_array().map(f32::to_bits)),
            s.teleported,
        )
    };
    key(a).cmp(&key(b)).then_with(|| a.tags.cmp(&b.tags))
}
