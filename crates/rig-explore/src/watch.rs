//! One play under the camera, and what was seen in it.

use std::collections::BTreeSet;

use rig_core::{Call, EventKind, Name, Vec2};
use rig_lua::Policy;
use rig_stage::{FaultFinder, FaultKind, Frame, tools::Harness};

use crate::{comfort::Comfort, game::Game, play::Play};

/// What findings are grouped by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cause {
    /// There is none for a moment that is only rough.
    pub kind: Option<FaultKind>,
    pub why: Name,
    /// A script fails alike in any shot, so that has none.
    pub shot: Option<Name>,
}

/// The first frame of a fault in a play, or its roughest.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub cause: Cause,
    pub time: f64,
    pub position: Vec2,
    pub shot: Name,
    pub zone: Option<Name>,
    pub message: String,
    pub camera: String,
    /// The seconds that a fault lasted, or the acceleration.
    pub size: f64,
}

#[derive(Default)]
pub(crate) struct Seen {
    pub faults: Vec<Sighting>,
    pub roughest: Option<Sighting>,
    pub reached: Reached,
}

#[derive(Default)]
pub(crate) struct Reached {
    pub shots: BTreeSet<Name>,
    /// The zones that someone entered, and those that had the camera.
    pub entered: BTreeSet<Name>,
    pub chosen: BTreeSet<Name>,
}

/// Plays it on a new rig, and shows `also` each frame.
pub(crate) fn watch(
    play: &Play,
    game: &Game,
    policy: &mut Policy,
    mut also: impl FnMut(&Frame),
) -> Seen {
    let mut harness = Harness::new(policy.rig());
    harness.tell(&Call::Resize(play.screen));
    let mut finder = FaultFinder::new(game.tag.clone(), game.allowed.clone());
    let (mut seen, mut comfort, mut time) = (Seen::default(), Comfort::default(), 0.0);
    for input in &play.frames {
        for (name, data) in &input.signals {
            harness.rig().signal_with(name, data.clone());
        }
        time += input.dt;
        let frame = &harness.step_among(&input.subjects, time, input.dt, policy);
        seen.add_faults(&mut finder, frame);
        comfort
            .add(frame)
            .into_iter()
            .for_each(|acceleration| seen.add_roughness(acceleration, frame));
        seen.reached.add(frame);
        also(frame);
    }
    seen
}

impl Seen {
    fn add_faults(&mut self, finder: &mut FaultFinder, frame: &Frame) {
        for fault in finder.see(frame) {
            let shot = (fault.kind != FaultKind::ScriptError).then(|| fault.shot.clone());
            let cause = Cause { kind: Some(fault.kind), why: fault.cause.clone(), shot };
            // What a fault began with is its cause, whatever it turns into.
            let goes_on = |known: &&mut Sighting| match fault.kind {
                FaultKind::ScriptError => known.cause == cause,
                kind => known.cause.kind == Some(kind),
            };
            match self.faults.iter_mut().find(goes_on) {
                Some(known) => known.size += frame.rig().dt(),
                None => self.faults.push(Sighting {
                    cause,
                    time: frame.time(),
                    position: fault.position,
                    message: fault.describe(frame),
                    camera: frame.describe(),
                    shot: fault.shot,
                    zone: fault.zone,
                    size: frame.rig().dt(),
                }),
            }
        }
    }

    fn add_roughness(&mut self, acceleration: f64, frame: &Frame) {
        if self.roughest.as_ref().is_some_and(|known| known.size >= acceleration) {
            return;
        }
        let (rig, explanation) = (frame.rig(), frame.explanation());
        let why = match explanation {
            it if it.sequence.is_some() => "a sequence moves it",
            it if it.guarded.is_some() => "a limit stops it at once",
            it if it.leaving.is_some() => "the shot is changing",
            it if it.braking => "the brake is keeping someone",
            _ => "the shot is following its subjects",
        };
        self.roughest = Some(Sighting {
            cause: Cause { kind: None, why: why.into(), shot: Some(rig.shot().clone()) },
            time: frame.time(),
            position: rig.view().center,
            shot: rig.shot().clone(),
            zone: rig.zone().cloned(),
            message: format!(
                "the view accelerates at {acceleration:.1} view-heights a second squared"
            ),
            camera: frame.describe(),
            size: acceleration,
        });
    }
}

impl Reached {
    fn add(&mut self, frame: &Frame) {
        let note = |all: &mut BTreeSet<Name>, name: &Name| {
            _ = all.contains(name) || all.insert(name.clone())
        };
        for (shot, zone) in (0..).map_while(|pane| frame.rig().pane_shot(pane)) {
            note(&mut self.shots, shot);
            zone.into_iter().for_each(|zone| note(&mut self.chosen, zone));
        }
        let entries =
            frame.rig().events().iter().filter(|event| event.kind == EventKind::ZoneEnter);
        entries.for_each(|event| note(&mut self.entered, &event.name));
    }

    pub(crate) fn extend(&mut self, other: Self) {
        self.shots.extend(other.shots);
        self.entered.extend(other.entered);
        self.chosen.extend(other.chosen);
    }
}
