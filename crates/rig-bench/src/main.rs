//! Measures Rig beside baselines from the same run: `cargo run --release -p rig-bench`.
//! `docs/figures.md` gives the method and the results.

mod fight;
mod framing;
mod speed;

use std::io::{Write, stdout};

use clap::Parser;

/// Measures Rig's speed and framing, each beside a baseline from the same run
#[derive(Parser)]
struct Args {
    /// Only the rows whose name contains this. `framing` selects the whole comparison
    #[arg(default_value = "")]
    filter: String,
    /// Seconds to spend on each row of speed
    #[arg(long, default_value_t = 2.0)]
    seconds: f64,
}

fn main() -> anyhow::Result<()> {
    let (args, mut out) = (Args::parse(), stdout());
    if cfg!(debug_assertions) {
        writeln!(out, "This is a debug build, so its times mean little. Add --release.\n")?;
    }
    speed::report(&args.filter, std::time::Duration::try_from_secs_f64(args.seconds)?, &mut out)?;
    framing::report(&args.filter, &mut out)
}
