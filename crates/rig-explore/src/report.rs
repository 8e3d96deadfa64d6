//! What the bots found: in words, on a map, and as scenarios.

use std::{
    fmt::{self, Formatter},
    fs,
    path::{Path, PathBuf},
};

use rig_core::Name;
use rig_stage::{
    Allowance, Case, FaultKind, LevelMap, files,
    scene::style::{ALARM, ORANGE},
    suite::shell_word,
    tools::{ScenarioFile, Source},
};

use crate::{Finding, Result};

const MOST_NAMES: usize = 12;

/// The result of [`Explorer::explore`](crate::Explorer::explore). It displays as that of `rig explore`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// The gravest kinds first.
    pub faults: Vec<Finding>,
    /// The least comfortable moments, worst first.
    pub rough: Vec<Finding>,
    /// The zones that nobody entered.
    pub zones_not_entered: Vec<Name>,
    /// Those that were entered, and never had the camera.
    pub zones_not_chosen: Vec<Name>,
    /// The shots that never had it.
    pub shots_not_reached: Vec<Name>,
    /// How many plays there were, and how many there were to be.
    pub plays: [usize; 2],
    /// Their length in all.
    pub seconds: f64,
    /// The policy, under the tunables of the [case](Self::case).
    pub source: Source,
    /// Only its values for tunables count.
    pub case: Case,
    pub(crate) title: String,
    pub(crate) about: Vec<(&'static str, String)>,
    /// The decimal places of a position.
    pub(crate) digits: usize,
    pub(crate) tag: Option<Name>,
    pub(crate) allowed: Vec<Allowance>,
    pub(crate) map: LevelMap,
}

impl Report {
    /// Each finding, with the number or the letter that the report and the map give it.
    pub fn labelled(&self) -> impl Iterator<Item = (String, &Finding)> {
        let faults = (1..).map(|number: usize| number.to_string()).zip(&self.faults);
        faults.chain(('a'..).map(String::from).zip(&self.rough))
    }

    /// A PNG of the level, with each finding marked.
    pub fn map(&self) -> Vec<u8> {
        let marks = self.labelled().map(|(label, finding)| {
            let (color, others) = if finding.kind.is_some() {
                (ALARM, &finding.places[..])
            } else {
                (ORANGE, &[][..])
            };
            let Finding { message, cause, zone, shot, .. } = finding;
            let dots = if others.len() > 1 { "; each dot is a play that shows it" } else { "" };
            let text =
                format!("in {}, {message}, since {cause}{dots}", zone.as_ref().unwrap_or(shot));
            rig_stage::MapMark::new(label, text, finding.position, color).also_at(others)
        });
        self.map.encode(&self.title, &marks.collect::<Vec<_>>())
    }

    /// Writes each fault into `folder` as a trace and a scenario that fails, and returns the scenarios.
    /// It replaces nothing: a file that is there already is used again if it is the same.
    pub fn save(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        self.faults.iter().map(|finding| self.save_one(finding, folder)).collect()
    }

    fn save_one(&self, finding: &Finding, folder: &Path) -> Result<PathBuf> {
        let tag = self.tag.as_ref().map_or("true".into(), |tag| format!("{:?}", tag.as_str()));
        let allowed: Vec<_> =
            self.allowed.iter().map(|it| format!("{:?}", it.to_string())).collect();
        let mut file = ScenarioFile::new(&self.source, &finding.recording);
        file.case = self.case.clone();
        file.comment =
            format!("Found by rig explore: {},\nsince {}.", finding.message, finding.cause);
        file.expectations = vec![match allowed.is_empty() {
            true => format!("no_faults = {tag}"),
            false => format!("no_faults = {{ tag = {tag}, allow = {{ {} }} }}", allowed.join(", ")),
        }];

        let place = finding.zone.as_ref().unwrap_or(&finding.shot).to_lowercase();
        let place: String =
            place.chars().take(40).map(|it| if it.is_alphanumeric() { it } else { '_' }).collect();
        let name = format!("{}_in_{place}", finding.kind.map_or("rough", FaultKind::as_str));
        for suffix in [String::new()].into_iter().chain((2..).map(|n: usize| format!("_{n}"))) {
            let wanted = file.contents(&folder.join(format!("{name}{suffix}")))?;
            if wanted.iter().all(|(path, _)| path.symlink_metadata().is_err()) {
                files::create(&wanted)?;
            } else if !wanted
                .iter()
                .all(|(path, bytes)| fs::read(path).is_ok_and(|it| it == *bytes))
            {
                continue;
            }
            return Ok(wanted[1].0.clone());
        }
        unreachable!("some name is free")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ([played, planned], minutes) = (self.plays, self.seconds / 60.0);
        let stopped = if played < planned {
            format!(" of {planned}, until it was stopped")
        } else {
            String::new()
        };
        writeln!(
            f,
            "{}: {}{stopped}, {minutes:.1} minutes in all",
            self.title,
            counted(played, "play")
        )?;
        self.about.iter().try_for_each(|(name, text)| row(f, name, text))?;

        let mut labelled = self.labelled();
        for (label, finding) in labelled.by_ref().take(self.faults.len()) {
            writeln!(f, "\nFAULT {label}: {}, since {}", finding.message, finding.cause)?;
            write_fault(f, finding, self.digits)?;
        }
        self.rough.first().map_or(Ok(()), |_| writeln!(f, "\nThe least comfortable moments:"))?;
        for (label, finding) in labelled {
            writeln!(f, "  {label}  {}, since {}", finding.message, finding.cause)?;
            writeln!(f, "     {}; {}", place(finding, self.digits), conditions(finding))?;
        }

        let unreached = [
            ("Zones that were never entered", &self.zones_not_entered),
            ("Zones that were entered, and never had the camera", &self.zones_not_chosen),
            ("Shots that were never reached", &self.shots_not_reached),
        ];
        writeln!(f)?;
        for (heading, names) in unreached.iter().filter(|(_, names)| !names.is_empty()) {
            writeln!(f, "{heading}: {}", listed(names.iter()))?;
        }
        if unreached.iter().all(|(_, names)| names.is_empty()) {
            writeln!(f, "Every zone and shot was reached.")?;
        }
        match self.faults.len() {
            0 => writeln!(f, "No faults."),
            count => writeln!(f, "{}.", counted(count, "fault")),
        }
    }
}

fn write_fault(f: &mut Formatter<'_>, finding: &Finding, digits: usize) -> fmt::Result {
    row(f, "where", &place(finding, digits))?;
    row(f, "when", &conditions(finding))?;
    row(f, "camera", &finding.camera)?;
    let plays = counted(finding.places.len(), "play");
    match finding.zones.len() {
        0 | 1 => row(f, "seen in", &plays)?,
        _ => row(f, "seen in", &format!("{plays}, in the zones {}", listed(finding.zones.iter())))?,
    }
    let place = finding.zone.as_ref().filter(|_| finding.zones.len() == 1).unwrap_or(&finding.shot);
    match finding.kind {
        Some(FaultKind::ScriptError) if !finding.guessed.is_empty() => {
            let names = listed(finding.guessed.iter());
            row(
                f,
                "guessed",
                &format!("the data of {names}; send real data in a scenario, and bots will too"),
            )
        }
        Some(FaultKind::ScriptError) | None => Ok(()),
        Some(kind) => {
            let allowance = format!("{} in {place}", kind.as_str());
            row(f, "if meant", &format!("--allow {}", shell_word(&allowance)))
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn row(f: &mut Formatter<'_>, name: &str, text: &str) -> fmt::Result {
    writeln!(f, "  {name:11}{text}")
}

fn place(Finding { position, zone, shot, .. }: &Finding, digits: usize) -> String {
    let zone = zone.as_ref().map(|zone| format!(", zone {zone:?}")).unwrap_or_default();
    format!("at {:.digits$}, {:.digits$}{zone}, shot {shot:?}", position.x, position.y)
}

fn conditions(Finding { manoeuvre, signals, screen, fps, .. }: &Finding) -> String {
    let signals = signals.first().map(|_| format!(", after sending {}", listed(signals.iter())));
    format!("{manoeuvre}{}, on {}x{} at {fps} fps", signals.unwrap_or_default(), screen.x, screen.y)
}

fn listed<'a>(names: impl ExactSizeIterator<Item = &'a Name>) -> String {
    let more =
        names.len().checked_sub(MOST_NAMES + 1).map(|more| format!(" and {} more", more + 1));
    names.take(MOST_NAMES).map(Name::as_str).collect::<Vec<_>>().join(", ")
        + &more.unwrap_or_default()
}
