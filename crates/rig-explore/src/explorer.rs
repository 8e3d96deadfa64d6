//! Playing many plays on every core, and gathering what they show.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rig_bodies::Walls;
use rig_core::Name;
use rig_formats::Trace;
use rig_lua::Policy;
use rig_stage::{
    Case, Exploration, FaultKind, LevelMap, Scenario,
    tools::{Progress, Source},
};

use crate::{
    Finding, Report, Result,
    examples::Examples,
    game::Game,
    plan::ROUND,
    play::Play,
    watch::{Cause, Reached, Seen, Sighting, watch},
};

/// There are at least this many plays, and enough to take each door twice.
const PLAYS: usize = 1000;

/// This many plays in a row share one load of the policy, however many cores there are.
const BATCH: usize = 8;

const MOST_ROUGH: usize = 5;

/// A policy that is to be explored, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explorer {
    /// What the report calls it.
    pub name: String,
    /// How the bots play.
    pub settings: Exploration,
    /// The seed of the plays, and values for the policy's tunables. The rest is not used.
    pub case: Case,
    /// Real play, to take the body's speeds from.
    pub like: Option<Trace>,
    /// How many plays. The default is 1,000, or more for a level with over 50 doors.
    pub plays: Option<usize>,
    source: Source,
    /// Those that show what the game's subjects and signals are like.
    scenarios: Vec<Scenario>,
}

impl Explorer {
    /// A policy or a file of scenarios has one for each of its scenarios with an `explore` key, or else
    /// one with no settings. A policy's scenarios are its [tests](Source::tests).
    ///
    /// # Errors
    /// The file does not load.
    pub fn all_of(source: &Source) -> Result<Vec<Self>> {
        let scenarios = source.tests()?;
        let plain = match scenarios.first() {
            Some(first) if source.policy_file().is_none() => Source::Scenario(first.clone().into()),
            _ => source.clone(),
        };
        let with = |source: Source, name, settings, first: Option<&Scenario>| {
            let policy = source.policy_file();
            let alike = scenarios
                .iter()
                .filter(|it| Source::Scenario((*it).clone().into()).policy_file() == policy);
            let scenarios = first.into_iter().chain(alike).cloned().collect();
            Self {
                name,
                settings,
                case: Case::default(),
                like: None,
                plays: None,
                source,
                scenarios,
            }
        };
        let own = scenarios.iter().filter_map(|scenario| {
            let (settings, name) = (scenario.exploration()?.clone(), scenario.name());
            let name = format!("{source}, as in \"{name}\"");
            Some(with(Source::Scenario(scenario.clone().into()), name, settings, Some(scenario)))
        });
        let own: Vec<_> = own.collect();
        Ok(if own.is_empty() {
            vec![with(plain, source.to_string(), Exploration::default(), None)]
        } else {
            own
        })
    }

    /// The name of the scenario that gave its settings, if one did.
    pub fn scenario(&self) -> Option<&str> {
        self.scenarios.first().filter(|it| it.exploration().is_some()).map(Scenario::name)
    }

    /// Plays on every core. The report is the same on any number of them.
    ///
    /// # Errors
    /// The policy does not load, or the settings name something that it does not have.
    pub fn explore(&self, progress: &Progress) -> Result<Report> {
        let load = || self.source.policy(&self.case);
        let mut examples = Examples::default();
        self.scenarios.iter().for_each(|scenario| examples.add_scenario(scenario));
        let game = &Game::new(&load, self.settings.clone(), examples, self.like.as_ref())?;
        let walls = &Walls::new(game.terrain.walls.clone());
        let play = |number| Play::new(self.case.seed, number, game, walls);

        let planned = self.plays.unwrap_or(PLAYS.max(2 * ROUND * game.terrain.doors.len()));
        progress.expect(planned);
        let batch = |first: usize| {
            let numbers = (first..planned).take(BATCH).take_while(|_| !progress.is_stopped());
            let mut loaded: Option<Policy> = None;
            let one = |number| {
                // A policy reports an error once, and may switch that hook off.
                let sound = loaded.take().filter(|policy| policy.error().is_none());
                let (policy, play) = (loaded.insert(sound.map_or_else(load, Ok)?), play(number));
                progress.tick();
                Ok((number, play.seconds(), watch(&play, game, policy, |_| {})))
            };
            numbers.map(one).collect::<Result<Vec<_>>>()
        };
        let batches: Vec<_> = (0..planned).into_par_iter().step_by(BATCH).map(batch).collect();
        let all: Vec<_> =
            batches.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();

        let finding = |group: Vec<(usize, &Sighting)>| {
            let (number, worst) = group[0];
            let sightings: Vec<_> = group.iter().map(|it| it.1).collect();
            Finding::new((play(number), worst.clone()), &sightings, game, &load)
        };
        let findings: Vec<_> = groups(&all).into_par_iter().map(finding).collect();
        let findings = findings.into_iter().collect::<Result<Vec<_>>>()?;
        let (faults, rough) = findings.into_iter().partition(|finding| finding.kind.is_some());

        let (played, seconds) = (all.len(), all.iter().map(|it| it.1).sum());
        let mut reached = Reached::default();
        all.into_iter().for_each(|(.., seen)| reached.extend(seen.reached));
        let rig = load()?.rig();
        let zones = |is_wanted: &dyn Fn(&Name) -> bool| {
            rig.zones().filter(|it| is_wanted(it)).cloned().collect()
        };
        let walls = if game.terrain.has_own_walls { &game.terrain.walls[..] } else { &[] };
        Ok(Report {
            faults,
            rough,
            zones_not_entered: zones(&|it| {
                !reached.entered.contains(it) && !reached.chosen.contains(it)
            }),
            zones_not_chosen: zones(&|it| {
                reached.entered.contains(it) && !reached.chosen.contains(it)
            }),
            shots_not_reached: rig
                .shots()
                .filter(|it| !reached.shots.contains(*it))
                .cloned()
                .collect(),
            plays: [played, planned],
            seconds,
            source: self.source.clone(),
            case: self.case.clone(),
            title: self.name.clone(),
            about: game.describe(),
            digits: game.digits(),
            tag: game.tag.clone(),
            allowed: game.allowed.clone(),
            map: LevelMap::new(&load()?, game.terrain.area, walls),
        })
    }
}

/// The sightings of each fault and then of the roughest causes, each with its play and the worst first.
fn groups(all: &[(usize, f64, Seen)]) -> Vec<Vec<(usize, &Sighting)>> {
    let mut groups = BTreeMap::<&Cause, Vec<_>>::new();
    for (number, _, seen) in all {
        // Once a script has failed, the camera is not the one that was written.
        let has_failed = seen.faults.iter().any(|it| it.cause.kind == Some(FaultKind::ScriptError));
        let is_sound =
            |it: &&Sighting| !has_failed || it.cause.kind == Some(FaultKind::ScriptError);
        let rough = seen.roughest.iter().filter(|_| seen.faults.is_empty());
        for sighting in seen.faults.iter().filter(is_sound).chain(rough) {
            groups.entry(&sighting.cause).or_default().push((*number, sighting));
        }
    }
    groups.values_mut().for_each(|group| group.sort_by(|a, b| b.1.size.total_cmp(&a.1.size)));
    let (mut faults, mut rough): (Vec<_>, Vec<_>) =
        groups.into_values().partition(|group| group[0].1.cause.kind.is_some());
    rough.sort_by(|a, b| b[0].1.size.total_cmp(&a[0].1.size));
    faults.extend(rough.into_iter().take(MOST_ROUGH));
    faults
}
