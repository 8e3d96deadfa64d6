//! Track: who exists, and how each moved during this step.
//!
//! Tracks are stored in an order that depends on who came and went when, never on the order of the
//! input. Every later stage walks them in that order, which is what makes its sums repeatable.

mod index;
mod one;
mod screening;

use alloc::vec::Vec;
use core::borrow::Borrow;

use glam::DVec2;

use index::Index;
#[cfg(feature = "serde")]
pub(crate) use one::SavedSubject;
pub(crate) use one::Track;

use super::StepClock;
use crate::{
    Event, Id, Subject, Wrap,
    geometry::{HUGE, Region},
};

/// The time constant of a subject's filtered velocity, in seconds. It is long enough to hide
/// positions that are stepped, rounded or noisy.
const VELOCITY_LAG: f64 = 0.05;

const MOST_SUBJECTS: usize = 1_000_000;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tracker {
    pub tracks: Vec<Track>,
    /// Who went on this step, lingering or not.
    pub gone: Vec<Id>,
    /// Flips on every step, to mark who has been seen.
    parity: bool,
    /// On this step, someone did more than move.
    pub changed: bool,
    /// Someone is outside a trigger that drops.
    pub has_outsiders: bool,
    /// Their slots, in order.
    dirty: Vec<u32>,
    /// The slots that were emptied on this step, in order. The last track moved into each.
    emptied: Vec<u32>,
    /// A `dt`, and the share of a velocity that its filter takes in over that.
    filter: (f64, f32),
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
struct Round<'a> {
    parity: bool,
    /// One over the game time that has passed, if any has.
    per_second: Option<f32>,
    /// What a filtered velocity keeps of itself, and takes of a move.
    filter: (f32, f32),
    time_scale: f32,
    wrap: Option<&'a Wrap>,
}

impl Tracker {
    #[cfg(feature = "serde")]
    pub(crate) fn reindex(&mut self) {
        for (slot, track) in self.tracks.iter().enumerate() {
            self.index.insert(track.subject.id, slot);
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn save(&self) -> Vec<SavedSubject> {
        self.tracks.iter().map(Track::save).collect()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn resumed(subjects: Vec<SavedSubject>, time_scale: f64) -> Self {
        let mut tracker = Self::default();
        let round = tracker.round(&StepClock { time_scale, ..StepClock::default() });
        tracker.tracks.extend(subjects.into_iter().map(|saved| Track::resumed(saved, round)));
        tracker.reindex();
        tracker
    }

    pub(crate) fn get(&self, id: Id) -> Option<&Track> {
        self.index.get(id).map(|slot| &self.tracks[slot])
    }

    pub(crate) fn slot(&self, id: Id) -> Option<usize> {
        self.index.get(id)
    }

    /// Visits everyone's slot, or only those of the subjects who did more than move on this step.
    #[inline]
    pub(crate) fn visit(&self, everyone: bool, mut visit: impl FnMut(usize, &Track)) {
        if everyone {
            self.tracks.iter().enumerate().for_each(|(slot, track)| visit(slot, track));
        } else {
            self.dirty.iter().for_each(|slot| visit(*slot as usize, &self.tracks[*slot as usize]));
        }
    }

    /// Keeps a list that has a value for each track in step with who came and went.
    pub(crate) fn align<T: Clone + Default>(&self, values: &mut Vec<T>) {
        for slot in &self.emptied {
            values.swap_remove(*slot as usize);
        }
        values.resize(self.tracks.len(), T::default());
    }

    /// The subjects that exist.
    #[inline]
    pub(crate) fn present(&self) -> impl Iterator<Item = &Subject> {
        self.tracks.iter().filter(|track| track.is_present()).map(|track| &track.subject)
    }

    pub(crate) fn update(
        &mut self,
        subjects: impl IntoIterator<Item = impl Borrow<Subject>>,
        clock: &StepClock,
        (bounds, wrap): (Region, &Wrap),
        events: &mut Vec<Event>,
    ) {
        self.parity = !self.parity;
        self.gone.clear();
        self.emptied.clear();
        self.dirty.clear();
        let round = Round { wrap: wrap.is_on().then_some(wrap), ..self.round(clock) };
        let Self { tracks, index, intake, dirty, .. } = self;
        let mut seen = 0;
        index.pair(
            subjects.into_iter(),
            tracks,
            #[inline(always)]
            |subject, mut known| {
                let is_routine =
                    known.as_mut().is_some_and(|(_, track)| track.carry_on(subject, round));
                seen += usize::from(is_routine || intake.take(subject, known, round, dirty));
            },
        );
        if seen < self.tracks.len() {
            self.see_off(clock.game_dt(), bounds, wrap);
        }
        if !self.intake.newcomers.is_empty() {
            self.admit(round);
        }
        self.changed = !self.dirty.is_empty();
        if self.changed {
            self.dirty.retain(|slot| (*slot as usize) < self.tracks.len());
            self.dirty.sort_unstable();
            self.dirty.dedup();
        }
        if !self.intake.refusals.is_empty() {
            self.intake.report(events);
        }
    }

    #[inline]
    fn round(&mut self, clock: &StepClock) -> Round<'static> {
        self.filter_over(clock.dt);
        let (dt, share) = self.filter;
        Round {
            parity: self.parity,
            per_second: (clock.game_dt() > 0.0).then(|| (clock.game_dt().recip() as f32).min(HUGE)),
            filter: (1.0 - share, if dt > 0.0 { share / dt as f32 } else { 0.0 }),
            time_scale: clock.time_scale as f32,
            wrap: None,
        }
    }

    #[inline]
    fn filter_over(&mut self, dt: f64) {
        self.filter = (dt, self.filter_share(dt) as f32);
    }

    pub(super) fn split(&mut self, fraction: f64) -> Self {
        let (filtered, dt) = (self.filtered_fraction(fraction as f32), self.filter.0);
        let mut first = self.clone();
        for (first, rest) in first.tracks.iter_mut().zip(&mut self.tracks) {
            first.end_at(fraction as f32, filtered);
            rest.start_from(first);
        }
        first.filter_over(dt * fraction);
        self.filter_over(dt - dt * fraction);
        first
    }

    /// The share of a new velocity that a filtered one takes in over `dt`.
    #[inline]
    pub(crate) fn filter_share(&self, dt: f64) -> f64 {
        if dt == self.filter.0 { self.filter.1.into() } else { -libm::expm1(-dt / VELOCITY_LAG) }
    }

    /// How much of this step's change in a filtered velocity has come a fraction of the way through it.
    #[inline]
    pub(crate) fn filtered_fraction(&self, fraction: f32) -> f32 {
        let (dt, share) = self.filter;
        if fraction == 0.0 || fraction == 1.0 || share == 0.0 {
            return fraction;
        }
        self.filter_share(dt * f64::from(fraction)) as f32 / share
    }

    /// Lets those who were not seen linger, and forgets them once they have.
    fn see_off(&mut self, game_dt: f64, bounds: Region, wrap: &Wrap) {
        let mut slot = self.tracks.len();
        while let Some(unseen) = self.tracks[..slot].iter().rposition(|it| it.parity != self.parity)
        {
            slot = unseen;
            let track = &mut self.tracks[slot];
            if track.is_present() {
                self.gone.push(track.subject.id);
            }
            track.begin(self.parity);
            // If it is forgotten, whoever takes its slot may have been dirty in their own.
            self.dirty.push(slot as u32);
            if !track.linger(game_dt, bounds, wrap) {
                self.forget(slot);
            }
        }
    }

    fn forget(&mut self, slot: usize) {
        self.emptied.push(slot as u32);
        self.index.remove(self.tracks.swap_remove(slot).subject.id);
        if let Some(moved) = self.tracks.get(slot) {
            self.index.insert(moved.subject.id, slot);
        }
    }

    /// Forgets those who linger, and returns whether anyone did. Lists must be
    /// [aligned](Self::align) before, and again after.
    pub(crate) fn forget_lingerers(&mut self) -> bool {
        self.emptied.clear();
        for slot in (0..self.tracks.len()).rev() {
            if !self.tracks[slot].is_present() {
                self.forget(slot);
            }
        }
        self.dirty.retain(|slot| (*slot as usize) < self.tracks.len());
        !self.emptied.is_empty()
    }

    fn admit(&mut self, round: Round) {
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
                self.dirty.push(self.tracks.len() as u32);
                self.tracks.push(Track::new(subject, round));
            }
        }
    }

    /// On a cut, whatever moved may have jumped.
    pub(crate) fn forget_motion(&mut self, time_scale: f64) {
        self.tracks.iter_mut().for_each(|track| track.forget_motion(time_scale as f32));
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.tracks.iter_mut().for_each(|track| track.shift(by));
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
        dirty: &mut Vec<u32>,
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
                track.hold_still(round);
            }
        } else if (first || track.prefers(subject)) && track.follow(subject, round) {
            dirty.push(slot as u32);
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
