//! What a policy's scenarios, or real play, show of its game.

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
};

use rig_core::{Data, Id, Name, Signal, Subject};
use rig_stage::{Frame, Scenario};

/// Of each signal's data, and of the subjects.
const MOST: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Examples {
    /// The subjects of each frame that had more than any before it, in all or with one set of tags.
    frames: Vec<Vec<Subject>>,
    /// The most that there have been at once with each set.
    counts: BTreeMap<Name, usize>,
    /// Those whom the camera has framed.
    framed: BTreeSet<Id>,
    pub signals: BTreeMap<Name, Vec<Data>>,
}

impl Examples {
    /// One that cannot be played shows nothing. `rig test` is what reports that.
    pub(crate) fn add_scenario(&mut self, scenario: &Scenario) {
        let playable = rig_stage::tools::Playable::Scenario(scenario.clone().into());
        let Ok(playing) = playable.start(&scenario.cases()[0]) else { return };
        let Ok(_) = playing.play(|frame: &Frame, _| {
            self.add_subjects(&frame.rig().given_subjects().take(MOST).collect::<Vec<_>>());
            let standings = frame.explanation().subjects.iter().take(MOST);
            self.framed.extend(standings.filter(|it| it.weight > 0.0).map(|it| it.id));
            for Signal { name, data, .. } in frame.rig().signals() {
                self.add_signal(name, data);
            }
            Ok::<(), Infallible>(())
        });
    }

    /// Takes those of one frame.
    pub(crate) fn add_subjects(&mut self, all: &[Subject]) {
        let all = &all[..all.len().min(MOST)];
        let mut has_more = self.frames.iter().all(|known| known.len() < all.len());
        for subject in all {
            let count = all.iter().filter(|it| it.tags == subject.tags).count();
            if self.counts.get(&subject.tags).map_or(self.counts.len() < MOST, |most| count > *most)
            {
                self.counts.insert(subject.tags.clone(), count);
                has_more = true;
            }
        }
        self.frames.extend(has_more.then(|| all.to_vec()));
    }

    /// The most players that there have been at once.
    pub(crate) fn players(&self, is_player: impl Fn(&Subject) -> bool) -> Vec<Subject> {
        let frames = self
            .frames
            .iter()
            .map(|all| all.iter().filter(|it| is_player(it)).cloned().collect::<Vec<_>>());
        frames.rev().max_by_key(Vec::len).unwrap_or_default()
    }

    pub(crate) fn add_signal(&mut self, name: &Name, data: &Data) {
        let known = self.signals.entry(name.clone()).or_default();
        if known.len() < MOST && !known.contains(data) {
            known.push(data.clone());
        }
    }

    /// The first that has this tag, or with none, the first whom the camera framed.
    pub(crate) fn subject(&self, tag: Option<&Name>) -> Option<&Subject> {
        let mut all = self.frames.iter().flatten();
        match tag {
            Some(tag) => all.find(|it| it.has(tag)),
            None => all.min_by_key(|it| !self.framed.contains(&it.id)),
        }
    }
}
