//! Who is there, and who is framed.
//!
//! Both are worked out in the order that the subjects come in, which seldom changes. Looking each
//! one up by id instead would, in a crowd, wait on memory for most of every frame.

use std::mem;

use hashbrown::{HashMap, HashSet};
use rig_core::{Explanation, Id, Name, Rig, Subject};

#[derive(Default)]
pub(crate) struct SubjectIndex {
    /// The last step's subjects, in order and as a set.
    order: Vec<Id>,
    present: HashSet<Id>,
    /// The set before that, kept for its memory.
    spare: HashSet<Id>,
    /// For each of the rig's subjects, its place in the last explanation.
    places: Vec<usize>,
    /// The name of everyone who has ever been here.
    pub names: HashMap<Id, Name>,
    /// Those who were not here on the step before.
    pub newcomers: Vec<Id>,
    /// For each of the rig's subjects, whether it is framed.
    pub framed: Vec<bool>,
}

impl SubjectIndex {
    /// Notes who is here for the coming step. Returns whether every id comes only once.
    pub(crate) fn admit(&mut self, subjects: &[Subject]) -> bool {
        self.newcomers.clear();
        let ids = subjects.iter().map(|subject| subject.id);
        if !ids.clone().eq(self.order.iter().copied()) {
            mem::swap(&mut self.present, &mut self.spare);
            self.present.clear();
            self.order.clear();
            self.order.extend(ids);
            for subject in subjects {
                if self.present.insert(subject.id) && !self.spare.contains(&subject.id) {
                    self.names.extend(subject.name.clone().map(|name| (subject.id, name)));
                    self.newcomers.push(subject.id);
                }
            }
        }
        self.present.len() == subjects.len()
    }

    /// Marks those whom the shot frames or keeps, with a weight above 0. A sequence has nobody.
    pub(crate) fn find_framed(&mut self, rig: &Rig, explanation: &Explanation) {
        self.framed.clear();
        if explanation.sequence.is_some() {
            return;
        }
        let standings = &explanation.subjects;
        for (index, subject) in rig.subjects().enumerate() {
            if index == self.places.len() {
                self.places.push(index);
            }
            let place = &mut self.places[index];
            let at = |place: usize| standings.get(place).filter(|it| it.id == subject.id);
            let standing = at(*place).or_else(|| {
                *place = standings.partition_point(|it| it.id < subject.id);
                at(*place)
            });
            self.framed.push(standing.is_some_and(|it| it.weight > 0.0));
        }
    }
}
