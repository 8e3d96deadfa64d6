//! Six tunables over a minute of play: `cargo bench -p rig-tune`. The baseline is one playing of that
//! minute, for each set of values that was tried, on one core.

#[path = "../tests/tune/game.rs"]
mod game;

use std::time::Instant;

use rig_stage::tools::Progress;
use rig_tune::Problem;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = &game::write(folder.path(), 60, "expect = rig.expect { in_view = true }")[0];
    let began = Instant::now();
    (0..10).for_each(|_| _ = scenario.play(&scenario.cases()[0]));
    let once = began.elapsed().as_secs_f64() / 10.0;

    println!("| search | sets tried | seconds | baseline | result |\n|---|---|---|---|---|");
    let failing =
        "expect = rig.expect { peak_acceleration = { max = 4 }, smallest_margin = { min = 0.1 } }";
    let improving = format!(
        "improve = 'rms_jerk', {}",
        failing.replace("peak_acc", "dead_space = { max = 0.97 }, peak_acc")
    );
    for (name, keys) in [
        ("the nearest values that pass", Some(failing)),
        ("the least jerk that passes", Some(&improving)),
        ("`--like` its own path", None),
    ] {
        let problem = match keys {
            Some(keys) => {
                Problem::of_scenarios(&game::write(folder.path(), 60, keys), 0).unwrap().remove(0)
            }
            None => game::hidden(folder.path(), 60),
        };
        let began = Instant::now();
        let tuned = problem.solve(&Progress::default()).unwrap();
        let (seconds, [before, after]) = (began.elapsed().as_secs_f64(), &tuned.metrics[0].1);
        let errors = tuned
            .tunables
            .iter()
            .zip(game::HIDDEN)
            .map(|(it, hidden)| (it.value / hidden.1 - 1.0).abs());
        let result = match keys {
            None => format!("every value within {:.2}%", 100.0 * errors.fold(0.0, f64::max)),
            Some(_) if !tuned.succeeded() => "nothing passes".into(),
            Some(_) => format!(
                "{} changed; rms jerk from {:.1} to {:.1}",
                tuned.changed().count(),
                before.rms_jerk,
                after.rms_jerk
            ),
        };
        println!(
            "| {name} | {} | {seconds:.0} | {:.0} | {result} |",
            tuned.trials,
            once * tuned.trials as f64
        );
    }
}
