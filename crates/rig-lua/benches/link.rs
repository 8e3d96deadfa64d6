//! What the live link costs a game's step: `cargo bench -p rig-lua --bench link`. The baseline is a
//! game that only keeps its last minute in a recorder.

use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use rig_core::Subject;
use rig_formats::Recorder;
use rig_link::{Client, SECONDS_KEPT};
use rig_lua::{LinkOptions, Policy};

const POLICY: &str = include_str!("../../../scripts/policies/race.lua");
const STEPS: u32 = 6000;
/// The game rests this long after each step, so that other threads get to run as they would.
const REST: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, PartialEq)]
enum Viewer {
    Absent,
    Reading,
    Frozen,
    /// It comes, reads and goes, over and over.
    Killed,
    Tuning,
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("camera.lua"), POLICY).unwrap();
    println!("Microseconds in a step of four subjects, over {STEPS} steps\n");
    println!("| game | median | 99th percentile | worst |\n|---|---|---|---|");
    for (name, has_recorder, viewer) in [
        ("no link or recorder", false, None),
        ("baseline: a recorder of the last minute", true, None),
        ("a link, with nobody attached", false, Some(Viewer::Absent)),
        ("a viewer that reads", false, Some(Viewer::Reading)),
        ("a viewer that is frozen", false, Some(Viewer::Frozen)),
        ("viewers that come and are killed", false, Some(Viewer::Killed)),
        ("a slider that moves without a pause", false, Some(Viewer::Tuning)),
    ] {
        let mut times = measure(folder.path(), has_recorder, viewer);
        times.sort();
        let [median, high, worst] =
            [50, 99, 100].map(|it| times[(times.len() - 1) * it / 100].as_secs_f64() * 1e6);
        println!("| {name} | {median:.1} | {high:.0} | {worst:.0} |");
    }
}

fn measure(folder: &Path, has_recorder: bool, viewer: Option<Viewer>) -> Vec<Duration> {
    let mut policy = Policy::load(folder.join("camera.lua")).unwrap();
    if viewer.is_some() {
        policy.link_with(LinkOptions::new().listed_in(folder)).unwrap();
    }
    let (mut rig, mut recorder) = (policy.rig(), Recorder::last(SECONDS_KEPT));
    let (is_over, slider) = (&AtomicBool::new(false), policy.tunables()[0].clone());
    thread::scope(|scope| {
        if let Some(viewer) = viewer.filter(|it| *it != Viewer::Absent) {
            scope.spawn(move || attach(folder, viewer, &slider, is_over));
        }
        let step = |step: u32| {
            let cars = [1_u8, 2, 3, 4].map(|id| {
                let x = step as f32 / 3.0 + f32::from(id) * (step as f32 / 90.0).sin();
                Subject::new(u64::from(id), [x, id.into()]).with_tags("player").with_progress(x)
            });
            thread::sleep(REST);
            let began = Instant::now();
            rig.step_with(1.0 / 60.0, &cars, &mut policy);
            if has_recorder {
                recorder.record(&rig).unwrap();
            }
            began.elapsed()
        };
        let times = (0..STEPS).map(step).collect();
        is_over.store(true, Relaxed);
        times
    })
}

fn attach(folder: &Path, viewer: Viewer, slider: &rig_lua::Tunable, is_over: &AtomicBool) {
    let connect = || Client::connect(&rig_link::games(folder)[0]).unwrap();
    let mut client = connect();
    for turn in (1..).take_while(|_| !is_over.load(Relaxed)) {
        if viewer == Viewer::Killed && turn % 10 == 0 {
            client = connect();
        }
        if viewer == Viewer::Tuning {
            let value = slider.default * (1.0 + f64::from(turn) / 1e4);
            client.tune([(slider.name.clone(), value)].into()).unwrap();
        }
        if viewer != Viewer::Frozen {
            client.poll().unwrap();
        }
        thread::sleep(Duration::from_millis(8));
    }
}
