//! The `rig` command. `docs/command.md` describes it.

mod args;
mod check;
mod explore;
mod new;
mod output;
mod progress;
mod run;
mod summary;
mod tables;
mod test;
mod tune;
mod warnings;
mod watch;

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;

use args::{Cli, Command};

/// How a command ended, as its exit status.
enum Status {
    Passed = 0,
    /// It ran to the end, and its outputs are complete.
    Failed = 1,
    /// The call or a file was unusable, and no output file was touched.
    Unusable = 2,
    /// Ctrl-C stopped it before it had a verdict. Shells give this to such a command.
    Interrupted = 130,
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(args) => watch::rerun(args.watch, |read| run::run(&args, read)),
        Command::Test(args) => watch::rerun(args.watch, |read| test::test(&args, read)),
        Command::Explore(args) => explore::explore(&args),
        Command::Tune(args) => tune::tune(&args),
        Command::Check { paths } => check::check(&paths),
        Command::New { folder, from } => new::new(&folder, from.as_deref()),
    };
    let status = result.unwrap_or_else(|error| {
        complain(format_args!("{}", explain(&error)));
        Status::Unusable
    });
    ExitCode::from(status as u8)
}

/// A mistake in a script is shown with its source line.
fn explain(error: &anyhow::Error) -> String {
    match error.chain().next().and_then(|outermost| outermost.downcast_ref::<rig_lua::Error>()) {
        Some(error) => error.report().trim_start_matches("error: ").into(),
        None => format!("{error:#}"),
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn complain(message: impl Display) {
    _ = writeln!(io::stderr(), "error: {message}");
}
