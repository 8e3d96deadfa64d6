//! How long exploring takes, with every default: `cargo bench -p rig-explore`. The baseline is the
//! time that the same play would take in a game.

#[path = "../tests/explore/mistakes.rs"]
mod mistakes;

use std::time::Instant;

use rig_explore::{Explorer, Report};
use rig_stage::{
    built_in::NAMES,
    tools::{Progress, Source},
};

fn main() {
    println!(
        "| mistake | camera | plays that show it | seconds | baseline: seconds of play |\n|---|---|---|---|---|"
    );
    for mistake in mistakes::MISTAKES {
        let folder = tempfile::tempdir().unwrap();
        let (reports, times) = explore(mistake.explorers(folder.path()));
        let faults = reports.iter().flat_map(|report| &report.faults);
        let plays: usize =
            faults.filter(|it| it.kind == Some(mistake.shows_as)).map(|it| it.places.len()).sum();
        println!("| {} | `{}` | {plays} | {times} |", mistake.what, mistake.camera);
    }
    println!("\n| camera | faults | seconds | baseline: seconds of play |\n|---|---|---|---|");
    for name in NAMES {
        let (reports, times) = explore(Explorer::all_of(&Source::BuiltIn(name)).unwrap());
        println!(
            "| `{name}` | {} | {times} |",
            reports.iter().map(|it| it.faults.len()).sum::<usize>()
        );
    }
}

fn explore(explorers: Vec<Explorer>) -> (Vec<Report>, String) {
    let began = Instant::now();
    let reports: Vec<_> =
        explorers.iter().map(|it| it.explore(&Progress::default()).unwrap()).collect();
    let played: f64 = reports.iter().map(|report| report.seconds).sum();
    (reports, format!("{:.1} | {played:.0}", began.elapsed().as_secs_f64()))
}
