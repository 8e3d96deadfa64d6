use alloc::vec::Vec;
use core::ops::{Add, Mul};

use crate::Blend;

/// Past this many, a new jump joins the newest. That bounds the memory and the work.
const MOST_JUMPS: usize = 128;

/// Turns jumps into glides. Each jump is cancelled by an offset, which then eases away.
///
/// The offsets add up, so each finishes on time whatever comes after it, and the result stays among
/// the values that it jumped between.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Glide<T> {
    jumps: Vec<Jump<T>>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Jump<T> {
    offset: T,
    start: f64,
    blend: Blend,
}

impl<T> Jump<T> {
    fn share_at(&self, time: f64) -> f64 {
        1.0 - self.blend.progress(time - self.start)
    }
}

impl<T: Copy + Default + PartialEq + Add<Output = T> + Mul<f64, Output = T>> Glide<T> {
    /// Adds `offset`, which starts to ease away at `start`.
    #[inline]
    pub(crate) fn add(&mut self, offset: T, start: f64, blend: Blend) {
        if offset == T::default() || blend.seconds() == 0.0 {
            return;
        }
        let full = self.jumps.len() >= MOST_JUMPS;
        match self.jumps.last_mut() {
            Some(last) if last.start == start && last.blend == blend => {
                last.offset = last.offset + offset
            }
            Some(last) if full => {
                *last = Jump { offset: last.offset * last.share_at(start) + offset, start, blend };
            }
            _ => self.jumps.push(Jump { offset, start, blend }),
        }
    }

    #[inline]
    pub(crate) fn at(&self, time: f64) -> T {
        self.sum(|jump| jump.share_at(time))
    }

    /// The same with each ease's overshoot, for a value that may pass those that it jumped between.
    pub(crate) fn swung_at(&self, time: f64) -> T {
        self.sum(|jump| 1.0 - jump.blend.swung(time - jump.start, [1.0; 2]))
    }

    #[inline]
    fn sum(&self, share_of: impl Fn(&Jump<T>) -> f64) -> T {
        let (mut sum, mut scale) = (T::default(), 1.0);
        let mut newer: Option<(Blend, f64)> = None;
        for jump in self.jumps.iter().rev() {
            // An older offset must not outlast a newer one, or their sum could overshoot.
            scale =
                newer.filter(|(blend, _)| *blend != jump.blend).map_or(scale, |(_, share)| share);
            let share = scale * share_of(jump);
            newer = Some((jump.blend, share));
            sum = sum + jump.offset * share;
        }
        sum
    }

    /// Forgets the jumps that have eased away by `time`.
    #[inline]
    pub(crate) fn prune(&mut self, time: f64) {
        if self.is_idle() {
            return;
        }
        if let Some(last) =
            self.jumps.iter().rposition(|jump| jump.blend.is_over(time - jump.start))
        {
            self.jumps.drain(..=last);
        }
    }

    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.jumps.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.jumps.clear();
    }
}
