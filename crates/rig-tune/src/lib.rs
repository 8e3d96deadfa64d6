//! Tunes a camera: it searches a policy's tunables for values that pass its scenarios, or that follow
//! another camera's path. `docs/tune.md` describes `rig tune`, which is built on this.
//!
//! ```
//! use rig_stage::{Scenario, tools::Progress};
//! use rig_tune::Problem;
//!
//! # let folder = tempfile::tempdir()?;
//! # let file = folder.path().join("wide_test.lua");
//! std::fs::write(&file, "return rig.scenario {
//!   policy = rig.policy { shots = { main = { zoom = { height = rig.tunable('height', 10) } } } },
//!   subjects = { { x = 0 } },
//!   expect = rig.expect { height = { min = 24 } },
//! }")?;
//! let problem = &Problem::of_scenarios(&Scenario::load(&file)?, 0)?[0];
//! let tuned = problem.solve(&Progress::default())?;
//! assert_eq!((tuned.succeeded(), tuned.tunables[0].value), (true, 24.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each module uses only those above it.
mod path;
mod space;

mod problem;

mod search;

mod conflicts;
mod simplify;

mod tuned;

mod report;
mod solve;

pub use problem::Problem;
pub use tuned::{CaseFailure, Tuned};

type Result<T> = std::result::Result<T, rig_stage::Error>;
