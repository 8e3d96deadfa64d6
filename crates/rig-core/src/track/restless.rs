//! Who needs more on this step than to have their motion followed.

use alloc::vec::Vec;

use super::Track;

/// The tracks whose roles or custody may change. The stages that work those out visit only these, so
/// one join costs the same in any crowd. Visiting any other would change nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Restless {
    /// Ascending, once they have been tidied.
    slots: Vec<u32>,
    reach: Reach,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Reach {
    Listed,
    /// Everyone was stirred on the last step, and nobody has looked at who is still restless.
    #[default]
    Unknown,
    Everyone,
}

impl Restless {
    #[inline]
    pub(super) fn stir(&mut self, slot: usize) {
        self.slots.push(slot as u32);
    }

    #[inline]
    pub(crate) fn stir_everyone(&mut self) {
        self.reach = Reach::Everyone;
    }

    /// Drops repeats, and any slot that is no longer among `count` tracks.
    pub(super) fn tidy(&mut self, count: usize) {
        self.slots.retain(|slot| (*slot as usize) < count);
        self.slots.sort_unstable();
        self.slots.dedup();
        // Each can be left over from one step and stirred again on the next.
        self.slots.reserve(2 * count - self.slots.len());
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.reach == Reach::Listed && self.slots.is_empty()
    }

    /// Visits them in the tracks' order.
    #[inline]
    pub(crate) fn each(&self, tracks: &mut [Track], mut visit: impl FnMut(&mut Track)) {
        match self.reach {
            Reach::Listed => self.slots.iter().for_each(|slot| visit(&mut tracks[*slot as usize])),
            _ => tracks.iter_mut().for_each(visit),
        }
    }

    /// Ends a step, leaving out of the next those who have come to rest.
    #[inline]
    pub(crate) fn review(&mut self, tracks: &[Track], is_at_rest: impl Fn(&Track) -> bool) {
        match self.reach {
            // Whatever stirred everyone usually does so again, and then the search would be wasted.
            Reach::Everyone => {
                self.slots.clear();
                self.reach = Reach::Unknown;
            }
            Reach::Unknown => {
                let restless = (0..).zip(tracks).filter(|(_, track)| !is_at_rest(track));
                self.slots.clear();
                self.slots.extend(restless.map(|(slot, _): (u32, _)| slot));
                self.reach = Reach::Listed;
            }
            Reach::Listed => self.slots.retain(|slot| !is_at_rest(&tracks[*slot as usize])),
        }
    }
}
