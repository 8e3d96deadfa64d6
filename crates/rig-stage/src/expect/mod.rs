//! Expectations: what must hold, over a whole run or a span of it.
//!
//! An [`Expectation`] is a span and some [`Check`]s. In a take each check becomes a [`SpanCheck`], to
//! which the [`Checker`] shows the frames of its span.

mod checker;
mod events;
mod faults;
mod limits;
mod path;
mod path_file;
mod pose;
mod presence;
mod read;
mod state;
mod travel;

use rig_core::Name;
use rig_lua::host::{self, Given, Script};

use crate::{Failure, Frame, Result, failure::Place, metrics::Measurement};
pub(crate) use checker::{Checker, SpanCheck};
pub(crate) use path::{Recorded, ViewPath};

/// What `rig.expect` reads.
#[derive(Clone)]
pub(crate) struct Expectation {
    place: Place,
    why: Option<String>,
    /// In seconds from the start of the run, or from the script's call.
    from: Option<f64>,
    to: Option<f64>,
    checks: Vec<Box<dyn Check>>,
    /// Paths to follow, which are not known until a take starts.
    references: Vec<Reference>,
    tolerance: Option<f64>,
    /// The seconds after `from` that it needs to see.
    needs: f64,
    pub has_function: bool,
}

#[derive(Clone)]
pub(crate) enum Reference {
    Saved(Name),
    OtherRate,
}

/// A frame, with what has been worked out from it.
struct Observation<'a> {
    frame: &'a Frame<'a>,
    measurement: &'a Measurement,
    script: &'a Script,
    /// When the span began.
    from: f64,
}

type Verdict = Result<(), Box<Failure>>;

trait Check: dyn_clone::DynClone + mlua::MaybeSend + mlua::MaybeSync {
    /// Looks at each frame of the span. A failure's `miss` is that of this frame alone.
    fn see(&mut self, seen: &Observation) -> Verdict;

    /// Whether a frame only passes or fails, so that the miss is how long it failed for.
    fn is_yes_or_no(&self) -> bool {
        false
    }

    /// Has the last word, if no frame failed.
    fn conclude(&mut self) -> Verdict {
        Ok(())
    }
}

dyn_clone::clone_trait_object!(Check);

impl Observation<'_> {
    fn fail(&self, message: String) -> Verdict {
        self.miss(1.0, message)
    }

    fn miss(&self, by: f64, message: String) -> Verdict {
        Err(Failure::new(message).on(self.frame).by(by).into())
    }

    fn in_heights(&self, length: f64) -> f64 {
        length / f64::from(self.frame.view().height)
    }
}

impl Expectation {
    pub(crate) fn compares_rates(&self) -> bool {
        self.references.iter().any(|reference| matches!(reference, Reference::OtherRate))
    }

    pub(crate) fn saved_path(&self) -> Option<&Name> {
        self.references.iter().find_map(|reference| match reference {
            Reference::Saved(path) => Some(path),
            Reference::OtherRate => None,
        })
    }

    /// When it has seen enough, if it says.
    pub(crate) fn end(&self) -> Option<f64> {
        self.to
    }

    /// With a check for each path that `find` gives.
    pub(crate) fn resolved(
        mut self,
        find: impl Fn(&Reference) -> Result<Option<ViewPath>>,
    ) -> Result<Self> {
        for reference in std::mem::take(&mut self.references) {
            let here = |error| host::place(error, &self.place.file, self.place.line);
            if let Some(path) = find(&reference).map_err(here)? {
                let is_whole = self.to.is_none() && matches!(reference, Reference::Saved(_));
                self.checks.push(Box::new(travel::Follows::new(path, self.tolerance, is_whole)));
            }
        }
        Ok(self)
    }

    /// As `stage:expect` means it: of this moment, unless it has a span.
    pub(crate) fn for_script(mut self, given: &Given) -> Result<Self> {
        if !self.references.is_empty() {
            let problem = "`matches` and `same_at_any_fps` belong in the scenario's own `expect`";
            return Err(given.error(problem));
        }
        if self.from.is_none() {
            self.to = self.to.or(Some(self.needs));
        }
        Ok(self)
    }
}
