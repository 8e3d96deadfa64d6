//! What a command line asks to have played.

use std::path::PathBuf;

use rig_core::Vec2;
use rig_formats::Trace;
use rig_lua::host;

use super::{Playable, Source};
use crate::{Case, Fps, Result};

/// A source and the flags that go with it. Whatever is not given is as the scenario says.
#[derive(Clone, Debug)]
pub struct Request {
    /// What to play.
    pub source: Source,
    /// With a trace, the source is a policy.
    pub trace: Option<PathBuf>,
    /// Which of its scenarios, if not the first.
    pub scenario: Option<String>,
    /// As [`Case::fps`].
    pub fps: Option<Fps>,
    /// As [`Case::screen`].
    pub screen: Option<Vec2>,
    /// As [`Case::seed`].
    pub seed: u64,
    /// As [`Case::set`].
    pub set: Vec<(String, f64)>,
    /// As [`Case::set_text`].
    pub set_text: Vec<(String, String)>,
}

impl Request {
    /// The values of `--set` that are numerals. Each is text too, for a tunable that takes that.
    pub fn numbers(set: &[(String, String)]) -> Vec<(String, f64)> {
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        set.iter().filter_map(|(name, text)| Some((name.clone(), number(text)?))).collect()
    }

    /// Everything that there is to play. There is at least one.
    pub fn playables(&self) -> Result<Vec<Playable>> {
        let Some(file) = self.trace.clone() else {
            return Ok(self
                .source
                .scenarios()?
                .into_iter()
                .map(|it| Playable::Scenario(it.into()))
                .collect());
        };
        let trace = Trace::load(&file).map_err(host::error)?;
        Ok(vec![Playable::Trace { policy: self.source.clone(), file, trace }])
    }

    /// The one of `playables` that was asked for, and the case to play it in.
    pub fn choose(&self, playables: &[Playable]) -> Result<(Playable, Case)> {
        let names: Vec<_> = playables.iter().map(Playable::name).collect();
        let wanted = self.scenario.as_ref().unwrap_or(&names[0]);
        let Some(index) = names.iter().position(|name| name == wanted) else {
            let known = names.iter().map(String::as_str);
            return Err(host::error(host::unknown("scenario", wanted, known)));
        };
        let usual = playables[index].cases().swap_remove(0);
        let (fps, screen) = (self.fps.unwrap_or(usual.fps), self.screen.unwrap_or(usual.screen));
        let (set, set_text) = (self.set.clone(), self.set_text.clone());
        Ok((playables[index].clone(), Case { fps, screen, seed: self.seed, set, set_text }))
    }
}

/// Reads `lookahead=0.5` or `level=cave.tmx`.
pub fn parse_tunable(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()))
        .filter(|(name, _)| !name.is_empty())
        .ok_or("expected a name and a value, such as lookahead=0.5")
}
