//! Matching each input with its track.

use alloc::vec::Vec;
use core::borrow::Borrow;

use hashbrown::HashMap;

use super::Track;
use crate::{Id, Subject};

/// How many inputs that are out of order are looked up together.
const BATCH: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    slots: HashMap<Id, u32>,
    /// The slot of each of the last step's inputs. Most games repeat their order, which saves a hash.
    guesses: Vec<u32>,
}

impl Index {
    #[inline]
    pub(super) fn get(&self, id: Id) -> Option<usize> {
        self.slots.get(&id).map(|slot| *slot as usize)
    }

    pub(super) fn insert(&mut self, id: Id, slot: usize) {
        self.slots.insert(id, slot as u32);
        if slot >= self.guesses.len() {
            self.guesses.resize(slot + 1, 0);
        }
    }

    pub(super) fn remove(&mut self, id: Id) {
        self.slots.remove(&id);
    }

    /// Gives each of the `inputs` to `take`, with its track and that track's slot if it has one.
    #[inline(always)]
    pub(super) fn pair(
        &mut self,
        inputs: impl Iterator<Item = impl Borrow<Subject>>,
        tracks: &mut [Track],
        mut take: impl FnMut(&Subject, Option<(usize, &mut Track)>),
    ) {
        let (mut inputs, guesses, mut turn) = (inputs.fuse(), &self.guesses[..], 0);
        let stray = inputs.find(|input| {
            let (input, guess) = (input.borrow(), guesses.get(turn).map(|guess| *guess as usize));
            let found = guess.and_then(|slot| Some((slot, tracks.get_mut(slot)?)));
            let Some(found) = found.filter(|(_, track)| track.subject.id == input.id) else {
                return true;
            };
            take(input, Some(found));
            turn += 1;
            false
        });
        if let Some(stray) = stray {
            self.pair_by_hash(stray, inputs, turn, tracks, take);
        }
    }

    /// In a large crowd each track is a wait on memory. Fetching a batch at once overlaps the waits.
    #[inline(never)]
    fn pair_by_hash<Input: Borrow<Subject>>(
        &mut self,
        first: Input,
        mut rest: impl Iterator<Item = Input>,
        mut turn: usize,
        tracks: &mut [Track],
        mut take: impl FnMut(&Subject, Option<(usize, &mut Track)>),
    ) {
        let (mut next, mut batch) = (Some(first), [const { None }; BATCH]);
        let mut slots = [u32::MAX; BATCH];
        while next.is_some() {
            let mut count = 0;
            while count < BATCH
                && let Some(input) = next
            {
                slots[count] = self.slots.get(&input.borrow().id).copied().unwrap_or(u32::MAX);
                (batch[count], next) = (Some(input), rest.next());
                count += 1;
            }
            let slots = &slots[..count];
            slots.iter().filter_map(|slot| tracks.get(*slot as usize)).for_each(Track::fetch);
            for (input, slot) in batch.iter().zip(slots.iter().map(|slot| *slot as usize)) {
                let Some(input) = input else { break };
                take(input.borrow(), tracks.get_mut(slot).map(|track| (slot, track)));
            }
            if let Some(guesses) = self.guesses.get_mut(turn..) {
                guesses.iter_mut().zip(slots).for_each(|(guess, slot)| *guess = *slot);
            }
            turn += count;
        }
    }
}
