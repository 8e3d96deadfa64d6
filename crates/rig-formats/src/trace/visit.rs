//! One subject's unbroken stay in a trace, and where it is between its rows.

use std::{ops::Range, sync::Arc};

use rig_core::{Data, Subject, Vec2, Wrap, glam::Vec3};

use super::timeline::{Moment, Timeline};

/// A subject at one of its rows, with every empty cell filled in.
pub(super) struct Key {
    pub(super) tick: usize,
    /// What moves between rows: x, y and progress.
    pub(super) place: Vec3,
    /// Whether x, and y, was empty and lies between two rows that give it.
    pub(super) is_between: [bool; 2],
    pub(super) velocity: Option<Vec2>,
    pub(super) warp: bool,
    /// The values that seldom change, shared by the keys that agree on them.
    pub(super) held: Arc<Subject>,
    /// The subject's data, which `held` leaves out.
    pub(super) data: Data,
}

impl Key {
    /// The place at `now` on the way to `next`, or standing still without one.
    pub(super) fn place_at(
        &self,
        now: Moment,
        next: Option<&Self>,
        (timeline, wrap): (&Timeline, &Wrap),
    ) -> Vec3 {
        if now.on_tick && now.tick == self.tick {
            return self.place;
        }
        // Both ends are brought into the world as it is now, so an origin shift is not smeared.
        let shifted =
            |key: &Self| key.place.as_dvec3() + timeline.shift(key.tick, now.tick).extend(0.0);
        let from = shifted(self);
        let towards = |next: &Self| {
            let to = shifted(next);
            let [start, end] = [from, to].map(|place| place.truncate().as_vec2());
            // Places beyond a world that wraps are counted on, and do not jump at its seam.
            let is_wrapped =
                wrap.is_on() && [start, end].iter().all(|at| wrap.rect().contains(*at));
            let lap = if is_wrapped { wrap.nearest(end, start) - end } else { Vec2::ZERO };
            from + (to + lap.as_dvec2().extend(0.0) - from)
                * timeline.fraction(self.tick, next.tick, now)
        };
        next.filter(|next| !next.warp).map_or(from, towards).as_vec3()
    }
}

pub(super) struct Visit {
    /// In order, and never empty.
    pub(super) keys: Box<[Key]>,
    /// Whether the last key is a `gone` row, at whose time the subject is already absent.
    pub(super) ends_gone: bool,
}

impl Visit {
    pub(super) fn first_tick(&self) -> usize {
        self.keys[0].tick
    }

    /// The first tick at which the subject is absent.
    fn absent_tick(&self) -> usize {
        self.last_tick() + usize::from(!self.ends_gone)
    }

    pub(super) fn is_over(&self, now: Moment) -> bool {
        now.tick >= self.absent_tick() || (now.tick == self.last_tick() && !now.on_tick)
    }

    /// The keys that give an `axis` on either side of the key `at`, if a gap lies between them.
    pub(super) fn gap_around(&self, at: usize, axis: usize) -> Option<Range<usize>> {
        let is_given = |key: &usize| !self.keys[*key].is_between[axis];
        let gap = (0..=at).rfind(is_given)?..(at + 1..self.keys.len()).find(is_given)?;
        (gap.len() > 1).then_some(gap)
    }

    fn last_tick(&self) -> usize {
        self.keys[self.keys.len() - 1].tick
    }
}
