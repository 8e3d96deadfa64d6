//! What moves a shot apart from its subjects: its zone.

use glam::DVec2;

use crate::{Blend, geometry::Region, smooth::Glide, world::StepClock};

/// The box around a shot's zone during the step.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ZoneCourse {
    ends: Option<[Region; 2]>,
    /// What is left of its jumps, for each corner. A view that is confined to it must not jump too.
    fading: [Glide<DVec2>; 2],
}

impl ZoneCourse {
    /// A zone that is gone stays where it last was.
    #[inline]
    pub(super) fn move_to(
        &mut self,
        now: Option<Region>,
        clock: &StepClock,
        fade: Blend,
        afresh: bool,
    ) {
        let Some(now) = now.or(self.ends.map(|[_, last]| last)) else { return };
        let last = self.ends.map_or(now, |[_, last]| last);
        let back = [last.min - now.min, last.max - now.max]
            .map(|by| DVec2::select(by.is_finite_mask(), by, DVec2::ZERO));
        // Moving more than 30 times its size in a second is a jump.
        let distance = back[0].abs().max(back[1].abs()).max_element();
        let jumped =
            !now.size().is_finite() || distance > 30.0 * clock.dt * now.size().max_element();
        for (fading, back) in self.fading.iter_mut().zip(back) {
            fading.prune(if afresh { f64::INFINITY } else { clock.then });
            if jumped && !afresh {
                fading.add(back, clock.now, fade);
            }
        }
        self.ends = Some([if jumped { now } else { last }, now]);
    }

    #[inline]
    pub(super) fn at(&self, fraction: f64, clock: &StepClock) -> Option<Region> {
        let [from, mut region] = self.ends?;
        if fraction < 1.0 && from != region {
            region = Region {
                min: from.min + (region.min - from.min) * fraction,
                max: from.max + (region.max - from.max) * fraction,
            };
        }
        let [low, high] = self.fading.each_ref().map(|fading| fading.at(clock.at(fraction)));
        Some(Region { min: region.min + low, max: region.max + high })
    }

    #[inline]
    pub(super) fn is_still(&self) -> bool {
        self.ends.is_none_or(|[from, to]| from == to) && self.fading.iter().all(Glide::is_idle)
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        self.ends = self.ends.map(|ends| ends.map(|region| region.moved(by)));
    }
}
