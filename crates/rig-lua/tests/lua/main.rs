//! Policies, tested through Lua as a designer would write them.

mod any_moment;
mod cam;
mod cinematics;
mod cookbook;
mod errors;
mod files;
mod hooks;
mod keys;
mod level_data;
mod level_settings;
mod levels;
mod limits;
mod policies;
mod reload;
mod reports;
mod rollback;
mod saved;
mod sequences;
mod shakes;
mod shipping;
mod steering;
mod techniques;
mod time;
#[cfg(all(feature = "watch", feature = "levels"))]
mod watching;
mod zones;

use rig_core::{Event, EventKind, Rig, Subject, View};
use rig_lua::Policy;

/// A limit that failed to hold would end the tests here, and not fill the machine.
#[global_allocator]
static HEAP: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, 1 << 30);

const DT: f64 = 1.0 / 60.0;

/// A policy and its rig.
struct Game {
    policy: Policy,
    rig: Rig,
    events: Vec<Event>,
}

impl Game {
    fn new(policy: Policy) -> Self {
        Self { rig: policy.rig(), policy, events: Vec::new() }
    }

    /// From the inside of a policy's table.
    fn with(keys: &str) -> Self {
        Self::new(load(keys).unwrap())
    }

    /// One unsmoothed shot, 18 high and 32 wide, with `code` as its `update`. The code is on line 2.
    fn updating(code: &str) -> Self {
        let shot = "{ aim = 'mean', zoom = { height = 18 }, smooth = 0, keep = false }";
        Self::with(&format!("shots = {{ main = {shot} }}, update = function(cam, dt)\n{code}\nend"))
    }

    fn step(&mut self, subjects: &[Subject]) -> View {
        let view = self.rig.step_with(DT, subjects, &mut self.policy);
        self.events.extend_from_slice(self.rig.events());
        view
    }

    fn run(&mut self, frames: usize, subjects: &[Subject]) -> View {
        (0..frames).map(|_| self.step(subjects)).last().unwrap()
    }

    /// The names of the events of one kind so far.
    fn names(&self, kind: EventKind) -> Vec<&str> {
        let events = self.events.iter().filter(|event| event.kind == kind);
        events.map(|event| event.name.as_str()).collect()
    }

    /// What the script has emitted, provided that it has not failed.
    #[track_caller]
    fn emitted(&self) -> Vec<&str> {
        assert_eq!(self.names(EventKind::ScriptError), [""; 0]);
        self.names(EventKind::Emit)
    }
}

fn load(keys: &str) -> Result<Policy, rig_lua::Error> {
    Policy::loader().load_source("test.lua", &format!("return rig.policy {{ {keys} }}"))
}

/// How an error starts that is in a key on this line. Only a parser can find the line.
fn key_on(line: usize) -> String {
    if cfg!(feature = "editing") { format!("test.lua:{line}: ") } else { "test.lua: ".into() }
}

/// Subjects numbered from 1.
fn at(positions: &[[f32; 2]]) -> Vec<Subject> {
    positions.iter().zip(1..).map(|(position, id)| Subject::new(id, *position)).collect()
}

/// Players level in y, whose progress is their x.
fn racers(xs: &[f32]) -> Vec<Subject> {
    let racer = |(x, id)| Subject::new(id, [x, 0.0]).with_progress(x).with_tags("player");
    xs.iter().copied().zip(1..).map(racer).collect()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 2e-3, "expected {expected}, got {actual}");
}

#[track_caller]
fn assert_view(view: View, [x, y, height]: [f32; 3]) {
    assert_near(view.center.x, x);
    assert_near(view.center.y, y);
    assert_near(view.height, height);
}
