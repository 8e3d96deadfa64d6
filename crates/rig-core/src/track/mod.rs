//! Track: who exists, and how each moved during this step.
//!
//! Tracks are stored in an order that depends on who came and went when, never on the order of the
//! input. Every later stage walks them in that order, which is what makes its sums repeatable.

mod index;
mod one;
mod restless;
mod role;
mod screening;

use alloc::vec::Vec;
use core::borrow::Borrow;

use glam::Vec2;

use index::Index;
pub(crate) use one::Track;
pub(crate) use restless::Restless;
pub(crate) use role::Role;

use crate::{Event, Id, Subject, geometry::HUGE, scene::Scene};

const MOST_SUBJECTS: usize = 1_000_000;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tracker {
    pub tracks: Vec<Track>,
    /// Who went on this step, lingering or not.
    pub gone: Vec<Id>,
    /// Flips on every step, to mark who has been seen.
    parity: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub restless: Restless,
    #[cfg_attr(feature = "serde", serde(skip))]
    index: Index,
    #[cfg_attr(feature = "serde", serde(skip))]
    intake: Intake,
}

/// What is left to do once every input of a step has been seen.
#[derive(Clone, Debug, Default)]
struct Intake {
    newcomers: Vec<Subject>,
    refusals: Vec<(Id, &'static str)>,
}

/// What every input of one step is taken with.
#[derive(Clone, Copy)]
struct Round {
    parity: bool,
    /// One over the game time that has passed, if any has.
    per_second: Option<f32>,
}

impl Tracker {
    #[cfg(feature = "serde")]
    pub(crate) fn reindex(&mut self) {
        for (slot, track) in self.tracks.iter().enumerate() {
            self.index.insert(track.subject.id, slot);
        }
    }

    pub(crate) fn get(&self, id: Id) -> Option<&Track> {
        self.index.get(id).map(|slot| &self.tracks[slot])
    }

    pub(crate) fn get_mut(&mut self, id: Id) -> Option<&mut Track> {
        self.index.get(id).map(|slot| &mut self.tracks[slot])
    }

    /// Makes a subject restless from the next step, for as long as it has cause to be.
    pub(crate) fn stir(&mut self, id: Id) {
        self.index.get(id).into_iter().for_each(|slot| self.restless.stir(slot));
    }

    /// The subjects that exist.
    #[inline]
    pub(crate) fn present(&self) -> impl Iterator<Item = &Subject> {
        self.tracks.iter().filter(|track| track.is_present()).map(|track| &track.subject)
    }

    pub(crate) fn update(
        &mut self,
        subjects: impl IntoIterator<Item = impl Borrow<Subject>>,
        scene: &Scene,
        events: &mut Vec<Event>,
    ) {
        self.parity = !self.parity;
        self.gone.clear();
        let per_second =
            (scene.game_dt() > 0.0).then(|| (scene.game_dt().recip() as f32).min(HUGE));
        let round = Round { parity: self.parity, per_second };
        let Self { tracks, index, intake, restless, .. } = self;
        let mut seen = 0;
        index.pair(
            subjects.into_iter(),
            tracks,
            #[inline(always)]
            |subject, mut known| {
                let is_routine =
                    known.as_mut().is_some_and(|(_, track)| track.carry_on(subject, round));
                seen += usize::from(is_routine || intake.take(subject, known, round, restless));
            },
        );
        if seen < self.tracks.len() {
            self.see_off(scene);
        }
        if !self.intake.newcomers.is_empty() {
            self.admit();
        }
        if !self.restless.is_empty() {
            self.restless.tidy(self.tracks.len());
        }
        if !self.intake.refusals.is_empty() {
            self.intake.report(events);
        }
    }

    /// Lets those who were not seen linger, and forgets them once they have.
    fn see_off(&mut self, scene: &Scene) {
        let mut slot = self.tracks.len();
        while let Some(unseen) = self.tracks[..slot].iter().rposition(|it| it.parity != self.parity)
        {
            slot = unseen;
            let track = &mut self.tracks[slot];
            if track.is_present() {
                self.gone.push(track.subject.id);
            }
            track.begin(self.parity);
            // If it is forgotten, whoever takes its slot may have been restless in their own.
            self.restless.stir(slot);
            if !track.linger(scene) {
                self.index.remove(self.tracks.swap_remove(slot).subject.id);
                if let Some(moved) = self.tracks.get(slot) {
                    self.index.insert(moved.subject.id, slot);
                }
            }
        }
    }

    fn admit(&mut self) {
        let Intake { newcomers, refusals } = &mut self.intake;
        newcomers.sort_unstable_by(|a, b| a.id.cmp(&b.id).then_with(|| screening::order(a, b)));
        let mut last = None;
        for subject in newcomers.drain(..) {
            if last.replace(subject.id) == Some(subject.id) {
                refusals.push((subject.id, screening::REPEATED));
            } else if self.tracks.len() == MOST_SUBJECTS {
                refusals.push((subject.id, "over the limit of 1,000,000 subjects"));
                break;
            } else {
                self.index.insert(subject.id, self.tracks.len());
                self.restless.stir(self.tracks.len());
                self.tracks.push(Track::new(subject, self.parity));
            }
        }
    }

    /// On a cut, whatever moved may have jumped.
    pub(crate) fn forget_motion(&mut self) {
        self.tracks.iter_mut().for_each(Track::forget_motion);
    }

    pub(crate) fn shift(&mut self, by: Vec2) {
        for track in &mut self.tracks {
            track.subject.position += by;
            track.from += by;
        }
    }
}

impl Intake {
    /// Takes an input that is not routine. Returns whether it is this step's first sight of a known
    /// subject.
    #[cold]
    fn take(
        &mut self,
        subject: &Subject,
        known: Option<(usize, &mut Track)>,
        round: Round,
        restless: &mut Restless,
    ) -> bool {
        let fault = screening::fault(subject);
        if let Some(cause) = fault {
            self.refusals.push((subject.id, cause));
        }
        let Some((slot, track)) = known else {
            if fault.is_none() {
                self.newcomers.push(subject.clone());
            }
            return false;
        };
        let first = track.parity != round.parity;
        if first {
            track.begin(round.parity);
        } else {
            self.refusals.push((subject.id, screening::REPEATED));
        }
        if fault.is_some() {
            if first {
                track.hold_still();
            }
        } else if (first || track.prefers(subject)) && track.follow(subject, round.per_second) {
            restless.stir(slot);
        }
        first
    }

    fn report(&mut self, events: &mut Vec<Event>) {
        self.refusals.sort_unstable();
        self.refusals.dedup();
        let refusals = self.refusals.drain(..);
        events.extend(refusals.map(|(id, cause)| Event::bad_input(cause).with_subject(id)));
    }
}
