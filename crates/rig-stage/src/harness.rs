//! What a game would have: a camera, and the subjects to give it.

use hashbrown::HashSet;
use rig_core::{Call, Director, Explanation, Pane, Rig, Subject};

use crate::{Frame, panes, screen::Screen, subject_index::SubjectIndex};

/// Steps a rig, and gives each [`Frame`].
pub struct Harness {
    rig: Rig,
    /// Those of the coming step.
    subjects: Vec<Subject>,
    // The rest is lent to each frame.
    index: SubjectIndex,
    explanation: Explanation,
    screens: Vec<Screen>,
    before: Vec<Pane>,
}

impl Harness {
    /// One with no subjects yet.
    pub fn new(rig: Rig) -> Self {
        let explanation = rig.explain();
        Self {
            rig,
            subjects: Vec::new(),
            index: SubjectIndex::default(),
            explanation,
            screens: Vec::new(),
            before: Vec::new(),
        }
    }

    /// The camera, for commands.
    pub fn rig(&mut self) -> &mut Rig {
        &mut self.rig
    }

    /// Makes one of a game's calls.
    pub fn tell(&mut self, call: &Call) {
        self.rig().call(call);
    }

    /// Adds `subject` to the coming step, in place of any with its id. Whoever is not added again is gone.
    pub fn put(&mut self, subject: &Subject) {
        self.subjects.push(subject.clone());
    }

    /// Solves the frame at `time`, with the subjects that have been [put](Self::put) there.
    pub fn step(&mut self, time: f64, dt: f64, director: &mut dyn Director) -> Frame<'_> {
        let mut subjects = std::mem::take(&mut self.subjects);
        if !self.index.admit(&subjects) {
            let mut seen = HashSet::new();
            subjects.reverse();
            subjects.retain(|subject| seen.insert(subject.id));
        }
        self.solve(dt, &subjects, director);
        subjects.clear();
        self.subjects = subjects;
        self.frame(time, dt)
    }

    /// As [`Self::step`] for subjects who are already listed, each once, and need not be copied.
    pub fn step_among(
        &mut self,
        subjects: &[Subject],
        time: f64,
        dt: f64,
        director: &mut dyn Director,
    ) -> Frame<'_> {
        self.index.admit(subjects);
        self.solve(dt, subjects, director);
        self.frame(time, dt)
    }

    fn solve(&mut self, dt: f64, subjects: &[Subject], director: &mut dyn Director) {
        let rig = &mut self.rig;
        // Taken after the calls, so that an origin shift is not motion.
        rig.panes().clone_into(&mut self.before);
        rig.step_with(dt, subjects, director);

        rig.explain_into(&mut self.explanation);
        self.index.find_framed(rig, &self.explanation);
        let bars = panes::bars(rig);
        self.screens.clear();
        self.screens.extend(rig.panes().iter().map(|pane| Screen::behind(pane, bars, rig.wrap())));
    }

    fn frame(&self, time: f64, dt: f64) -> Frame<'_> {
        Frame {
            time,
            rig: &self.rig,
            names: &self.index.names,
            explanation: &self.explanation,
            framed: &self.index.framed,
            screens: &self.screens,
            before: if dt > 0.0 && !self.rig.was_cut() { &self.before } else { &[] },
            newcomers: &self.index.newcomers,
        }
    }
}

impl std::fmt::Debug for Harness {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Harness").field("time", &self.rig.time()).finish_non_exhaustive()
    }
}
