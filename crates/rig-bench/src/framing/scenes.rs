//! What the cameras watch: scripted motion, and recordings of real people.

use std::path::Path;

use rig_core::{Rect, Subject, Vec2};
use rig_formats::Trace;

use crate::fight::{self, Fight};

/// The recordings are other people's, so they are kept beside the repository and not in it.
const TRACES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/traces");
const FOOTBALL: [&str; 2] = ["football.csv", "the Last Row sample data, Friends of Tracking"];
const STREET: [&str; 2] =
    ["street.csv", "UCY \"zara03\": Lerner, Chrysanthou and Lischinski, Crowds by Example (2007)"];

const ONE: [f32; 2] = [18.0, 18.0];
const GROUP: [f32; 2] = [12.0, 60.0];

/// Gives the subjects at each of a rising series of times.
type Playing = Box<dyn FnMut(f64) -> Vec<Subject>>;

pub(super) struct Scene {
    pub name: &'static str,
    pub seconds: f64,
    pub bounds: Rect,
    /// The zoom limits. They are equal where there is one subject.
    pub heights: [f32; 2],
    pub play: Box<dyn Fn() -> Playing>,
}

impl Scene {
    pub(super) fn is_solo(&self) -> bool {
        self.heights[0] == self.heights[1]
    }

    #[cfg(test)]
    pub(super) fn still(heights: [f32; 2], subjects: Vec<Subject>) -> Self {
        let play = move || -> Playing {
            let subjects = subjects.clone();
            Box::new(move |_| subjects.clone())
        };
        Self {
            name: "still",
            seconds: 1.0,
            bounds: Rect::EVERYWHERE,
            heights,
            play: Box::new(play),
        }
    }
}

/// The wanted scenes, and a line on each recording: its credit, or that it is missing.
pub(super) fn all(is_wanted: impl Fn(&str) -> bool) -> anyhow::Result<(Vec<Scene>, Vec<String>)> {
    let mut scenes = vec![
        scripted("one walks", 10.0, ONE, 1, walk),
        scripted("one sprints and stops dead", 4.0, ONE, 1, sprint),
        scripted("four walk", 10.0, GROUP, 4, walk),
        scripted("one of four sprints and stops dead", 4.0, GROUP, 4, sprint),
        scripted("four run at a wall", 7.0, GROUP, 4, run_at_a_wall),
        scripted("joins and leaves", 12.0, GROUP, 5, come_and_go),
        fight("a close fight", 5.0),
        fight("a wide fight", 16.0),
    ];
    scenes.retain(|scene| is_wanted(scene.name));

    // The pitch with 5 m around it, and the street with a little more than anyone walks on.
    let pitch = Rect::around([0.0, 0.0], [115.0, 78.0]);
    let mut notes = Vec::new();
    for (name, [file, credit], tag, heights, bounds) in [
        ("football, the ball", FOOTBALL, Some("ball"), ONE, pitch),
        ("football, everyone", FOOTBALL, None, GROUP, pitch),
        ("a street", STREET, None, [6.0, 60.0], Rect::new(-8.0..24.0, -3.0..16.0)),
    ] {
        let path = Path::new(TRACES).join(file);
        if !is_wanted(name) {
            continue;
        } else if !path.try_exists()? {
            let is_required = std::env::var_os("RIG_REQUIRE_SHARED").is_some();
            anyhow::ensure!(!is_required, "{} is missing", path.display());
            notes.push(format!("Skipped \"{name}\": {} is missing.", path.display()));
            continue;
        }
        let trace = Trace::load(path)?;
        let seconds = trace.end() - trace.start();
        let play = Box::new(move || replay(&trace, tag));
        scenes.push(Scene { name, seconds, bounds, heights, play });
        notes.push(format!("{file} is from {credit}."));
    }
    notes.dedup();
    Ok((scenes, notes))
}

fn replay(trace: &Trace, tag: Option<&'static str>) -> Playing {
    let (start, mut playback) = (trace.start(), trace.play());
    Box::new(move |t| {
        let subjects = playback.advance_to(start + t).subjects.iter();
        subjects.filter(|subject| tag.is_none_or(|tag| subject.has(tag))).cloned().collect()
    })
}

/// Figures 1 by 2 in a level with a wall at x = 100. `place` takes a figure's number and the time.
fn scripted(
    name: &'static str,
    seconds: f64,
    heights: [f32; 2],
    count: u8,
    place: fn(f32, f32) -> Option<Vec2>,
) -> Scene {
    let figure = move |id: u8, t: f64| {
        Some(Subject::new(u64::from(id), place(id.into(), t as f32)?).with_size([1.0, 2.0]))
    };
    let play = move || -> Playing {
        Box::new(move |t| (0..count).filter_map(|id| figure(id, t)).collect())
    };
    let bounds = Rect::new(-100.0..100.0, -40.0..40.0);
    Scene { name, seconds, bounds, heights, play: Box::new(play) }
}

fn fight(name: &'static str, arena: f32) -> Scene {
    let play = move || -> Playing {
        let fight = Fight::new(1, arena);
        Box::new(move |t| fight.at(t))
    };
    let bounds = Rect::new(-100.0..100.0, -40.0..40.0);
    Scene { name, seconds: fight::SECONDS, bounds, heights: GROUP, play: Box::new(play) }
}

/// Each starts from rest, so that no camera is charged for a flying start.
fn walk(n: f32, t: f32) -> Option<Vec2> {
    let swing = |rate: f32| 1.0 - (rate * t).cos();
    let x = 12.0 * swing(1.3 - 0.2 * n) + 6.0 * (t - t.tanh());
    Some(Vec2::new(x - 30.0 + 2.0 * n, 4.0 * swing(2.1 - 0.4 * n)))
}

/// The first goes at 40 units a second, for a second.
fn sprint(n: f32, t: f32) -> Option<Vec2> {
    let run = if n == 0.0 { 40.0 * (t - 1.0).clamp(0.0, 1.0) } else { 0.0 };
    Some(Vec2::new(run - 2.0 * n, n % 2.0))
}

/// They string out on the way, and bunch up again as each reaches the wall.
fn run_at_a_wall(n: f32, t: f32) -> Option<Vec2> {
    let x = 20.0 - 2.0 * n + (28.0 - 3.5 * n) * (t - 0.5 * (2.0 * t).tanh());
    Some(Vec2::new(x.min(99.0 - n), 2.0 * n))
}

/// Two stay. Three more each appear off screen and stay for three seconds.
fn come_and_go(n: f32, t: f32) -> Option<Vec2> {
    let visit = 2.5 * n - 4.0..2.5 * n - 1.0;
    let home = [[-3.0, 0.0], [3.0, 0.0], [30.0, 4.0], [-24.0, -10.0], [8.0, 20.0]][n as usize];
    let sway = Vec2::new(2.0, 1.0) * (1.0 - ((0.8 + 0.2 * n) * t).cos());
    (n < 2.0 || visit.contains(&t)).then_some(Vec2::from(home) + sway)
}

pub(super) fn body(subject: &Subject) -> Rect {
    Rect::around(subject.position, subject.size)
}

pub(super) fn box_around(subjects: &[Subject]) -> Option<Rect> {
    subjects.iter().map(body).reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
}
