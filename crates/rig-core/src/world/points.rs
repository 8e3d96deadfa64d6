use alloc::collections::BTreeMap;

use glam::Vec2;

use super::StepClock;
use crate::{Name, Point, Wrap, setup::Placed};

/// Points of interest, which every shot frames. One that is moved on every step is taken to travel,
/// as a subject does.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Points(BTreeMap<Name, Moving>);

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Moving {
    point: Point,
    /// Its move during this step.
    travel: Vec2,
    /// The step on which it was last placed.
    placed: u64,
}

impl Points {
    /// Adds a point or moves it. A move faster than `fastest` is a jump.
    pub(crate) fn place(
        &mut self,
        name: Name,
        point: Point,
        (clock, wrap): (&StepClock, &Wrap),
        fastest: f32,
    ) {
        let last = self.0.get(&name).filter(|last| last.placed + 1 >= clock.step);
        let travel = last.map_or(Vec2::ZERO, |last| {
            last.travel + point.position - wrap.nearest(last.point.position, point.position)
        });
        let travel = if travel.length() > fastest * clock.dt as f32 { Vec2::ZERO } else { travel };
        self.0.insert(name, Moving { point, travel, placed: clock.step });
    }

    pub(crate) fn remove(&mut self, name: &str) -> bool {
        self.0.remove(name).is_some()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Where they are a fraction of the way through the step.
    pub(crate) fn at(&self, fraction: f32) -> impl Iterator<Item = (&Name, Point)> {
        self.0.iter().map(move |(name, it)| (name, it.point.moved(it.travel * (fraction - 1.0))))
    }

    pub(super) fn split(&mut self, fraction: f32) -> Self {
        let mut first = self.clone();
        for (first, rest) in first.0.values_mut().zip(self.0.values_mut()) {
            first.travel *= fraction;
            rest.travel -= first.travel;
            first.point = rest.point.moved(-rest.travel);
        }
        first
    }

    /// Ends a step.
    pub(crate) fn come_to_rest(&mut self) {
        self.0.values_mut().for_each(|moving| moving.travel = Vec2::ZERO);
    }

    pub(super) fn shift(&mut self, by: Vec2) {
        self.0.values_mut().for_each(|moving| moving.point = moving.point.moved(by));
    }
}
