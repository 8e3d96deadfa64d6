//! What a game would have: a camera, and the subjects to give it.

use hashbrown::HashSet;
use rig_core::{Call, Director, Explanation, Pane, Rig, Subject};

use crate::{Frame, panes, roster::Roster, screen::Screen};

#[expect(missing_debug_implementations, reason = "only the tools see it")]
pub struct Stage {
    rig: Rig,
    /// Those who have been put on stage for the coming step.
    subjects: Vec<Subject>,
    // The rest is lent to each frame.
    roster: Roster,
    explanation: Explanation,
    screens: Vec<Screen>,
    before: Vec<Pane>,
}

impl Stage {
    pub fn new(rig: Rig) -> Self {
        let explanation = rig.explain();
        Self {
            rig,
            subjects: Vec::new(),
            roster: Roster::default(),
            explanation,
            screens: Vec::new(),
            before: Vec::new(),
        }
    }

    pub fn rig(&mut self) -> &mut Rig {
        &mut self.rig
    }

    pub fn tell(&mut self, call: &Call) {
        self.rig().call(call);
    }

    /// Has `subject` on stage for the coming step, in place of any with its id. Whoever is not put
    /// there again is gone.
    pub fn put(&mut self, subject: &Subject) {
        self.subjects.push(subject.clone());
    }

    pub fn step(&mut self, time: f64, dt: f64, director: &mut dyn Director) -> Frame<'_> {
        let mut subjects = std::mem::take(&mut self.subjects);
        if !self.roster.admit(&subjects) {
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
        self.roster.admit(subjects);
        self.solve(dt, subjects, director);
        self.frame(time, dt)
    }

    fn solve(&mut self, dt: f64, subjects: &[Subject], director: &mut dyn Director) {
        let rig = &mut self.rig;
        // Taken after the calls, so that an origin shift is not motion.
        rig.panes().clone_into(&mut self.before);
        rig.step_with(dt, subjects, director);

        rig.explain_into(&mut self.explanation);
        self.roster.find_framed(rig, &self.explanation);
        let bars = panes::bars(rig);
        self.screens.clear();
        self.screens.extend(rig.panes().iter().map(|pane| Screen::behind(pane, bars, rig.wrap())));
    }

    fn frame(&self, time: f64, dt: f64) -> Frame<'_> {
        Frame {
            time,
            rig: &self.rig,
            names: &self.roster.names,
            explanation: &self.explanation,
            framed: &self.roster.framed,
            screens: &self.screens,
            before: if dt > 0.0 && !self.rig.was_cut() { &self.before } else { &[] },
            newcomers: &self.roster.newcomers,
        }
    }
}
