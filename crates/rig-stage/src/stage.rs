//! What a game would have: a camera, and the subjects to give it.

use hashbrown::HashMap;
use rig_core::{Call, Director, Explanation, Id, Name, Pane, Rig, Subject};

use crate::{Frame, panes, screen::Screen};

#[expect(missing_debug_implementations, reason = "only the tools see it")]
pub struct Stage {
    rig: Rig,
    /// Each subject, and whether it has been put on stage for the coming step.
    subjects: HashMap<Id, (Subject, bool)>,
    names: HashMap<Id, Name>,
    /// Those who have been put on stage for the first time since the last step.
    arriving: Vec<Id>,
    // The rest is lent to each frame.
    explanation: Explanation,
    screens: Vec<Screen>,
    before: Vec<Pane>,
    newcomers: Vec<Id>,
}

impl Stage {
    pub fn new(rig: Rig) -> Self {
        let explanation = rig.explain();
        Self {
            rig,
            subjects: HashMap::new(),
            names: HashMap::new(),
            arriving: Vec::new(),
            explanation,
            screens: Vec::new(),
            before: Vec::new(),
            newcomers: Vec::new(),
        }
    }

    pub fn rig(&mut self) -> &mut Rig {
        &mut self.rig
    }

    pub fn tell(&mut self, call: &Call) {
        self.rig().call(call);
    }

    /// Has `subject` on stage for the coming step. Whoever is not put there again is gone.
    pub fn put(&mut self, subject: &Subject) {
        if self.subjects.insert(subject.id, (subject.clone(), true)).is_none() {
            self.names.extend(subject.name.clone().map(|name| (subject.id, name)));
            self.arriving.push(subject.id);
        }
    }

    pub fn step(&mut self, time: f64, dt: f64, director: &mut dyn Director) -> Frame<'_> {
        self.subjects.retain(|_, (_, is_put)| std::mem::take(is_put));
        self.newcomers = std::mem::take(&mut self.arriving);
        let rig = &mut self.rig;
        // Taken after the calls, so that an origin shift is not motion.
        rig.panes().clone_into(&mut self.before);
        rig.step_with(dt, self.subjects.values().map(|(subject, _)| subject), director);

        rig.explain_into(&mut self.explanation);
        let bars = panes::bars(rig);
        self.screens.clear();
        self.screens.extend(rig.panes().iter().map(|pane| Screen::behind(pane, bars)));
        Frame {
            time,
            rig,
            names: &self.names,
            explanation: &self.explanation,
            screens: &self.screens,
            before: if dt > 0.0 && !rig.was_cut() { &self.before } else { &[] },
            newcomers: &self.newcomers,
        }
    }
}
