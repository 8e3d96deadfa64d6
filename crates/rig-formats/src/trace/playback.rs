use std::{ops::Range, sync::Arc};

use rig_core::{Call, Id, Rig, Subject, Vec2, Wrap};

use super::{
    RELEASE, Trace,
    check::{Check, Verdict},
    timeline::{Moment, Timeline},
    visit::Visit,
};

/// A place in a [`Trace`], which moves forward through it. [`Trace::play`] makes one.
///
/// A step costs time in proportion to the subjects present and the rows passed. It allocates only
/// when more subjects are present, or leave, than ever before.
#[derive(Clone, Debug)]
pub struct Playback {
    trace: Trace,
    wrap: Wrap,
    time: f64,
    /// The tick after the last sample's, if that fell on one.
    next_tick: Option<usize>,
    /// How many of the trace's visits and signals are behind us.
    visits_begun: usize,
    signals_sent: usize,
    /// Those present, and where each is in its visit.
    subjects: Vec<Subject>,
    cursors: Vec<Cursor>,
    /// Those who left during the last step, sorted.
    left: Vec<Id>,
    /// What came of the last sample in the game, and how those so far have compared.
    expected: Option<Check>,
    verdict: Option<Verdict>,
}

/// A trace at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample<'a> {
    /// The subjects that exist, in order of arrival and then of id.
    pub subjects: &'a [Subject],
    /// The signals and other calls that fell due since the last sample, in order, for
    /// [`Rig::call`](rig_core::Rig::call).
    pub calls: &'a [Call],
    /// The `dt` to step by: the time since the last sample, and 0 for the first. At a recording's own
    /// [times](Trace::times) it is the `dt` that the game gave.
    pub dt: f64,
}

impl Playback {
    pub(super) fn new(trace: Trace) -> Self {
        let release = trace.0.release.clone();
        let verdict = release.map(|(it, first_policy)| Verdict {
            first_policy,
            other_release: (it != RELEASE).then_some(it),
            ..Verdict::default()
        });
        Self {
            expected: None,
            verdict,
            trace,
            wrap: Wrap::new(),
            time: f64::NEG_INFINITY,
            next_tick: Some(0),
            visits_begun: 0,
            signals_sent: 0,
            subjects: Vec::new(),
            cursors: Vec::new(),
            left: Vec::new(),
        }
    }

    /// Has subjects cross the seam of [a world that wraps](Rig::wrap) between two rows, where that is
    /// the shorter way.
    pub fn set_wrap(&mut self, wrap: Wrap) {
        self.wrap = wrap;
    }

    /// Moves on to `time`, in the trace's own seconds.
    ///
    /// A time earlier than the last plays again from the start, signals and all. NaN stays put.
    pub fn advance_to(&mut self, time: f64) -> Sample<'_> {
        if time < self.time {
            *self = Self { wrap: self.wrap, ..self.trace.play() };
        }
        let mut dt = if self.time.is_finite() { (time - self.time).max(0.0) } else { 0.0 };
        self.time = self.time.max(time);
        let first_signal = self.signals_sent;
        self.expected = None;
        if let Some(now) = self.trace.0.timeline.moment(self.time) {
            let steps = &self.trace.0.steps;
            if now.on_tick
                && self.next_tick == Some(now.tick)
                && let Ok(at) = steps.binary_search_by_key(&now.tick, |step| step.0)
            {
                (_, dt, self.expected) = steps[at];
            }
            self.next_tick = now.on_tick.then_some(now.tick + 1);
            self.move_those_present(now);
            self.admit_arrivals(now);
            self.spoil_refused(now);
            let waiting = &self.trace.0.signal_ticks[first_signal..];
            self.signals_sent += waiting.iter().take_while(|&&tick| tick <= now.tick).count();
        }
        let calls = &self.trace.0.signals[first_signal..self.signals_sent];
        Sample { subjects: &self.subjects, calls, dt }
    }

    /// Compares a rig that has been stepped with the last sample to what the game's showed. Call it
    /// after each step.
    pub fn compare(&mut self, rig: &Rig) {
        let Some(expected) = self.expected.take() else { return self.verdict = None };
        let Some(verdict) = self.verdict.as_mut().filter(|it| it.parted_at.is_none()) else {
            return;
        };
        let got = Check::of(rig);
        verdict.policy_differs |= got.policy != expected.policy;
        if got.views == expected.views {
            verdict.frames += 1;
        } else {
            verdict.parted_at = Some(self.time);
        }
    }

    /// How the steps have [compared](Self::compare). There is no verdict unless the trace is a
    /// [recording](Trace::is_recording) that has been played at its own times.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// Has the rig refuse those whom the game's refused.
    fn spoil_refused(&mut self, now: Moment) {
        let refusals = &self.trace.0.refusals;
        if refusals.is_empty() || !now.on_tick {
            return;
        }
        for subject in &mut self.subjects {
            if refusals.binary_search(&(now.tick, subject.id)).is_ok() {
                subject.position = Vec2::NAN;
            }
        }
    }

    fn move_those_present(&mut self, now: Moment) {
        let trace = &*self.trace.0;
        self.left.clear();
        let mut cursors = self.cursors.iter_mut();
        self.subjects.retain_mut(|subject| {
            let cursor = cursors.next().expect("each subject has a cursor");
            let visit = &trace.visits[cursor.visit];
            let stays = !visit.is_over(now);
            if stays {
                cursor.follow(visit, now, (&trace.timeline, &self.wrap), subject);
            } else {
                self.left.push(subject.id);
            }
            stays
        });
        if !self.left.is_empty() {
            self.cursors.retain(|cursor| !trace.visits[cursor.visit].is_over(now));
            self.left.sort_unstable();
        }
    }

    fn admit_arrivals(&mut self, now: Moment) {
        let trace = &*self.trace.0;
        let waiting = &trace.visits[self.visits_begun..];
        for visit in waiting.iter().take_while(|visit| visit.first_tick() <= now.tick) {
            let mut cursor = Cursor { visit: self.visits_begun, key: 0, gaps: [None, None] };
            self.visits_begun += 1;
            if visit.is_over(now) {
                continue;
            }
            let mut subject = Subject::clone(&visit.keys[0].held);
            cursor.follow(visit, now, (&trace.timeline, &self.wrap), &mut subject);
            // An absence that falls between two samples must not look like a dash.
            let returned = self.left.binary_search(&subject.id).is_ok();
            subject.teleported |= visit.keys[0].warp || returned;
            self.subjects.push(subject);
            self.cursors.push(cursor);
        }
    }
}

#[derive(Clone, Debug)]
struct Cursor {
    visit: usize,
    /// The last key that has been reached.
    key: usize,
    /// The gap that it is in on each axis, kept so that a long one is searched only once.
    gaps: [Option<Range<usize>>; 2],
}

impl Cursor {
    /// Moves on to `now`, and brings `subject` up to date.
    fn follow(
        &mut self,
        visit: &Visit,
        now: Moment,
        world: (&Timeline, &Wrap),
        subject: &mut Subject,
    ) {
        let before = &visit.keys[self.key];
        let mut teleported = false;
        for passed in visit.keys[self.key + 1..].iter().take_while(|key| key.tick <= now.tick) {
            teleported |= passed.warp;
            self.key += 1;
        }
        let key = &visit.keys[self.key];
        if !Arc::ptr_eq(&key.held, &before.held) {
            subject.clone_from(&key.held);
        }
        subject.data.clone_from(&key.data);
        let place = key.place_at(now, visit.keys.get(self.key + 1), world);
        subject.position = place.truncate();
        subject.progress = place.z;
        subject.velocity = key.velocity;
        subject.teleported = teleported;
        if world.1.is_on() {
            self.cross_gaps(visit, now, world, &mut subject.position);
        }
    }

    /// Gaps were filled before the world was known to wrap, and so may go the long way round.
    fn cross_gaps(
        &mut self,
        visit: &Visit,
        now: Moment,
        world: (&Timeline, &Wrap),
        position: &mut Vec2,
    ) {
        for (axis, gap) in self.gaps.iter_mut().enumerate() {
            let known = gap.take().filter(|gap| gap.contains(&self.key));
            *gap = known.or_else(|| visit.gap_around(self.key, axis));
            if let Some(gap) = gap {
                let (from, to) = (&visit.keys[gap.start], &visit.keys[gap.end]);
                position[axis] = from.place_at(now, Some(to), world)[axis];
            }
        }
    }
}
