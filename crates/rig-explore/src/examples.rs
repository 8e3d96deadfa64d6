//! What a policy's scenarios, or real play, show of its game.

use std::{collections::BTreeMap, convert::Infallible};

use rig_core::{Data, Name, Signal, Subject};
use rig_stage::{Frame, Scenario};

/// Of each signal's data, and of the subjects.
const MOST: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Examples {
    /// The first with each set of tags.
    pub subjects: Vec<Subject>,
    /// The most that there have been at once with each of those sets.
    counts: BTreeMap<Name, usize>,
    pub signals: BTreeMap<Name, Vec<Data>>,
}

impl Examples {
    /// One that cannot be played shows nothing. `rig test` is what reports that.
    pub(crate) fn add_scenario(&mut self, scenario: &Scenario) {
        let playable = rig_stage::tools::Playable::Scenario(scenario.clone().into());
        let Ok(playing) = playable.start(&scenario.cases()[0]) else { return };
        let Ok(_) = playing.play(|frame: &Frame, _| {
            self.add_subjects(&frame.rig().given_subjects().take(MOST).collect::<Vec<_>>());
            for Signal { name, data, .. } in frame.rig().signals() {
                self.add_signal(name, data);
            }
            Ok::<(), Infallible>(())
        });
    }

    /// Takes those of one frame.
    pub(crate) fn add_subjects(&mut self, all: &[Subject]) {
        let all = &all[..all.len().min(MOST)];
        for subject in all {
            if self.subjects.len() < MOST && !self.counts.contains_key(&subject.tags) {
                self.subjects.push(subject.clone());
                self.counts.insert(subject.tags.clone(), 0);
            }
            if let Some(most) = self.counts.get_mut(&subject.tags) {
                *most = all.iter().filter(|it| it.tags == subject.tags).count().max(*most);
            }
        }
    }

    /// The most that there have been at once like this one.
    pub(crate) fn count_of(&self, subject: &Subject) -> usize {
        self.counts.get(&subject.tags).copied().unwrap_or(0)
    }

    pub(crate) fn add_signal(&mut self, name: &Name, data: &Data) {
        let known = self.signals.entry(name.clone()).or_default();
        if known.len() < MOST && !known.contains(data) {
            known.push(data.clone());
        }
    }

    /// The first that has this tag, or with none, the first of all.
    pub(crate) fn subject(&self, tag: Option<&Name>) -> Option<&Subject> {
        self.subjects.iter().find(|subject| tag.is_none_or(|tag| subject.has(tag)))
    }
}
