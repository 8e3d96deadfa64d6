//! The time of one step, beside the least that any camera would have to do.

mod crowd;
mod few;
mod lua;
mod rollback;
mod timing;
mod world;

use std::{io::Write, time::Duration};

use timing::Pair;

const DT: f64 = 1.0 / 60.0;

struct Row {
    work: &'static str,
    baseline: &'static str,
    /// The most that the work should take, as a multiple of the baseline.
    target: f64,
    prepare: fn() -> anyhow::Result<Pair>,
}

const DOLLY: &str = "dolly's `Position` + `Smooth`";
const BOX: &str = "a min/max pass";
const UNKEPT: &str = "the same, with no state kept";
const HASH: &str = "a hash lookup and update for each";

#[rustfmt::skip]
const ROWS: &[Row] = &[
    Row { work: "one subject, fixed zoom, lerp", baseline: DOLLY, target: 2.0, prepare: few::one },
    Row { work: "four at ease, the brawl shot", baseline: DOLLY, target: 3.0, prepare: few::at_ease },
    Row { work: "four in a fight, the brawl shot", baseline: DOLLY, target: 10.0, prepare: few::in_a_fight },
    Row { work: "1,000 subjects, fit", baseline: BOX, target: 8.0, prepare: || crowd::steady(1000) },
    Row { work: "100,000 subjects, fit", baseline: BOX, target: 8.0, prepare: || crowd::steady(100_000) },
    Row { work: "1,000 shuffled, joining and leaving", baseline: HASH, target: 2.0, prepare: || crowd::churning(1000) },
    Row { work: "100,000 shuffled, joining and leaving", baseline: HASH, target: 2.0, prepare: || crowd::churning(100_000) },
    Row { work: "1,000 through `rig-hecs`", baseline: "the core, plus a query", target: 1.5, prepare: world::thousand },
    Row { work: "10,000 static zones", baseline: "10 zones", target: 2.0, prepare: few::zones },
    Row { work: "a Lua `weight` hook on 1,000", baseline: "an mlua loop", target: 1.5, prepare: lua::weight },
    Row { work: "state: a policy without functions", baseline: "a step with no policy", target: 1.2, prepare: rollback::without_functions },
    Row { work: "state: `race`, with four", baseline: UNKEPT, target: 2.0, prepare: || rollback::shipped("race", 3) },
    Row { work: "state: `rooms`", baseline: UNKEPT, target: 2.0, prepare: || rollback::shipped("rooms", 0) },
    Row { work: "state: `shooter`", baseline: UNKEPT, target: 2.0, prepare: || rollback::shipped("shooter", 0) },
    Row { work: "state: `shoal`, with 20 fish", baseline: UNKEPT, target: 2.0, prepare: || rollback::shipped("shoal", 20) },
    Row { work: "state: a 7-frame rollback on every frame of a cutscene", baseline: "a step of it", target: 30.0, prepare: rollback::cutscene },
    Row { work: "a frame of the race scenario", baseline: "real time", target: 0.001, prepare: lua::race },
];

pub(crate) fn report(filter: &str, budget: Duration, out: &mut impl Write) -> anyhow::Result<()> {
    let rows: Vec<_> = ROWS.iter().filter(|row| row.work.contains(filter)).collect();
    if !rows.is_empty() {
        writeln!(
            out,
            "| work | time | baseline | its time | ratio | target |\n|---|---|---|---|---|---|"
        )?;
    }
    for Row { work, baseline, target, prepare } in rows {
        let [own, base] = prepare()?.measure(budget);
        let verdict = if own <= target * base { "met" } else { "missed" };
        let [own, base, ratio] = [time(own), time(base), three_figures(own / base)];
        writeln!(out, "| {work} | {own} | {baseline} | {base} | {ratio} | {target}: {verdict} |")?;
    }
    Ok(())
}

fn time(seconds: f64) -> String {
    let units = [(1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", three_figures(seconds / size))
}

fn three_figures(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).clamp(0.0, 9.0) as usize)
}
