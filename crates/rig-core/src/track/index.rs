//! Finding a subject's track.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Track;
use crate::Id;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    slots: HashMap<Id, u32>,
    /// The slot of each of the last step's inputs. Most games repeat their order, which saves a hash.
    guesses: Vec<u32>,
    /// The last guess was right.
    is_in_order: bool,
}

impl Index {
    #[inline]
    pub(super) fn get(&self, id: Id) -> Option<usize> {
        self.slots.get(&id).map(|slot| *slot as usize)
    }

    pub(super) fn insert(&mut self, id: Id, slot: usize) {
        self.slots.insert(id, slot as u32);
    }

    pub(super) fn remove(&mut self, id: Id) {
        self.slots.remove(&id);
    }

    /// As [`Self::get`], for the input that comes at this `turn` of a step.
    #[inline(always)]
    pub(super) fn find(&mut self, turn: usize, id: Id, tracks: &[Track]) -> Option<usize> {
        // Trying a guess reads a track, which in a shuffled crowd costs more than the hash it may save.
        let guess = self.guesses.get(turn).map_or(usize::MAX, |guess| *guess as usize);
        if self.is_in_order && tracks.get(guess).is_some_and(|track| track.subject.id == id) {
            return Some(guess);
        }
        let slot = self.get(id);
        self.is_in_order = slot == Some(guess);
        match self.guesses.get_mut(turn) {
            Some(guess) => *guess = slot.unwrap_or(0) as u32,
            None => self.guesses.push(slot.unwrap_or(0) as u32),
        }
        slot
    }
}
