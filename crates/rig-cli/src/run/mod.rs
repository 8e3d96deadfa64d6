//! `rig run`.

mod show;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use rig_core::{Event, EventKind, Value};

use crate::{
    Status,
    args::RunArgs,
    complain,
    output::{Claims, Output, Target},
    progress,
    summary::Tally,
    tables::{self, Layout, Table},
    warnings,
};
use show::Show;

/// A script can fail on every frame. `--events` has them all.
const MOST_ERRORS_SHOWN: u64 = 10;

/// Adds the files that it depends on to `read`.
pub(crate) fn run(args: &RunArgs, read: &mut Vec<PathBuf>) -> Result<Status> {
    read.extend([&args.file].into_iter().chain(&args.trace).cloned());
    let show = Show::open(args)?;
    let inputs = show.inputs();
    read.extend(inputs.iter().map(|(_, file)| file.clone()));

    let Places { claims, tables, picture } = claim(args, &inputs)?;
    let tables = tables.into_iter().map(|(target, layout)| Ok(Table::new(target.open()?, layout)));
    let mut tables = tables.collect::<Result<Vec<_>>>()?;
    let mut picture = picture.map(Target::open).transpose()?;

    let mut tally = Tally::default();
    // A bar would break into a table that goes to the same terminal.
    let bar = (!claims.has_stdout()).then(|| progress::bar("frames", None));
    let ending = show.play(|frame| {
        bar.iter().for_each(|bar| bar.inc(1));
        for event in frame.rig().events() {
            let count = tally.count(event);
            if event.kind == EventKind::ScriptError && count <= MOST_ERRORS_SHOWN {
                report_script_error(frame.time(), event);
            }
        }
        tables.iter_mut().try_for_each(|table| table.add(frame))
    })?;
    drop(bar);
    read.extend(ending.inputs.iter().map(|(_, file)| file.clone()));

    // Whatever else can fail comes before the first file is replaced.
    // A hook may have required another module since the outputs were claimed.
    claim(args, &ending.inputs)?;
    let outputs = tables.into_iter().map(Table::finish).collect::<Result<Vec<_>>>()?;
    if let Some((output, mut picture)) = picture.as_mut().zip(ending.picture) {
        picture.set_player_view(args.player_view);
        let bar = progress::bar("drawing", Some(1));
        output.write_all(&picture.encode_with(|done, total| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }))?;
    }
    let outputs = outputs.into_iter().chain(picture);
    let drafts = outputs.map(Output::finish).collect::<Result<Vec<_>>>()?;
    let summary = ending.title + &tally.summary(&ending.metrics);
    claims.console().write_all(summary.as_bytes()).context("the summary cannot be written")?;
    drafts.into_iter().flatten().try_for_each(|draft| draft.publish())?;

    warnings::show(&ending.warnings);
    ending.failures.iter().for_each(|failure| _ = writeln!(io::stderr(), "failed: {failure}"));
    let has_failed = tally.of(EventKind::ScriptError) > 0 || !ending.failures.is_empty();
    Ok(if has_failed { Status::Failed } else { Status::Passed })
}

struct Places {
    claims: Claims,
    tables: Vec<(Target, Layout)>,
    picture: Option<Target>,
}

/// Finds each output a place that no input or other output has.
fn claim(args: &RunArgs, inputs: &show::Inputs) -> Result<Places> {
    let mut claims = Claims::default();
    inputs.iter().for_each(|(role, file)| claims.input(role, file));
    let mut wanted = Vec::new();
    for (flag, path, layout) in
        [("--out", &args.out, tables::VIEWS), ("--events", &args.events, tables::EVENTS)]
    {
        if let Some(path) = path {
            wanted.push((claims.output(flag, path)?, layout));
        }
    }
    let picture = args.picture.as_ref().map(|(path, _)| claims.output("--picture", path));
    Ok(Places { picture: picture.transpose()?, claims, tables: wanted })
}

fn report_script_error(time: f64, event: &Event) {
    let traceback = match event.data.get("traceback") {
        Some(Value::Text(text)) if !text.is_empty() => format!("\n{text}"),
        _ => String::new(),
    };
    complain(format_args!("at t = {time:.3}, {}{traceback}", event.name));
}
