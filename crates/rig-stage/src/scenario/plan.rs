//! What `rig.scenario` reads.

use mlua::Function;
use rig_core::{Name, Rect, Vec2};
use rig_lua::host::{self, Given};

use super::{Exploration, actor::Actor, flock::FlockPlan};
use crate::{
    Case, Fps, Metric, Result, built_in,
    expect::Expectation,
    failure::Place,
    lua::{keys, values},
};

#[derive(Clone)]
pub(super) struct Plan {
    pub place: Place,
    pub name: String,
    pub policy: PolicyIs,
    /// Only its values for tunables count.
    pub set: Case,
    rates: Option<Vec<Fps>>,
    screens: Vec<Vec2>,
    pub duration: Option<f64>,
    pub actors: Vec<Actor>,
    pub trace: Option<Name>,
    pub flock: Option<FlockPlan>,
    /// An image, and the area that it covers if that is not the bounds.
    pub backdrop: Option<(Name, Option<Rect>)>,
    /// Subjects' names, and their images.
    pub sprites: Vec<(Name, Name)>,
    pub improve: Vec<Metric>,
    pub exploration: Option<Exploration>,
    pub script: Option<Function>,
    pub expectations: Vec<Expectation>,
    /// The numbers of the [calls](super::calls) that made it and its expectations, in order.
    pub calls: Vec<usize>,
}

#[derive(Clone)]
pub(super) enum PolicyIs {
    BuiltIn(Name),
    File(Name),
    Inline,
}

/// What `rig.expect` gives. It is called before its scenario has said which `api` it is written
/// for, so its error waits until then.
pub(super) struct Made {
    pub expectation: Result<Expectation>,
    pub call: usize,
}

impl Plan {
    pub(super) fn read(given: &Given, place: Place, call: usize) -> Result<Self> {
        given.check_api()?;
        let fields = given.fields(keys::SCENARIO)?;
        let expectations = fields.read("expect", |all| values::some(all, expectation))?;
        let (expectations, mut calls): (_, Vec<_>) = expectations.into_iter().flatten().unzip();
        calls.push(call);
        calls.sort_unstable();
        let screens = fields.read("screen", |all| values::some(all, values::screen))?;
        let plan = Self {
            place,
            name: fields.read("name", Given::name)?.unwrap_or_default().to_string(),
            policy: policy(&fields.get("policy")?)?,
            set: fields.read("set", tunables)?.unwrap_or_default(),
            rates: fields.read("fps", |all| values::some(all, fps))?,
            screens: screens.unwrap_or_else(|| vec![Case::default().screen]),
            duration: fields.read("duration", values::amount)?,
            actors: fields.read("subjects", actors)?.unwrap_or_default(),
            trace: fields.read("trace", Given::name)?,
            flock: fields.read("flock", FlockPlan::read)?,
            backdrop: fields.read("backdrop", backdrop)?,
            sprites: fields.read("sprites", sprites)?.unwrap_or_default(),
            improve: fields.read("improve", |all| values::some(all, metric))?.unwrap_or_default(),
            exploration: fields.read("explore", Exploration::read)?,
            script: fields.read("script", values::function)?,
            expectations,
            calls,
        };
        if plan.screens.len() > 1 && plan.saved_paths().next().is_some() {
            let problem = "a saved path is true of one screen; give each a scenario of its own";
            return Err(fields.get("screen")?.error(problem));
        }
        let has_an_end = ["duration", "trace", "script"].iter().any(|key| fields.has(key))
            || plan.actors.iter().any(|actor| actor.arrives().is_some())
            || plan.expectations.iter().any(|one| one.end().is_some());
        if !has_an_end && (plan.flock.is_some() || plan.actors.iter().any(Actor::never_stops)) {
            return Err(fields.get("duration")?.expected("the seconds that the subjects move for"));
        }
        Ok(plan)
    }

    /// `is_recording` is asked of its trace, if that decides the frame rate.
    pub(super) fn cases(&self, is_recording: impl Fn(&Name) -> bool) -> Vec<Case> {
        let rates = match &self.rates {
            Some(rates) => rates.clone(),
            None if self.expectations.iter().any(Expectation::compares_rates) => {
                vec![Fps::Steady(30.0), Fps::default(), Fps::Uneven]
            }
            None if self.trace.as_ref().is_some_and(is_recording) => vec![Fps::Trace],
            None => vec![Fps::default()],
        };
        let on = |&screen| rates.iter().map(move |&fps| Case { fps, screen, ..Case::default() });
        self.screens.iter().flat_map(on).collect()
    }

    /// Whether playing it runs any of its file's Lua.
    pub(super) fn has_function(&self) -> bool {
        self.script.is_some()
            || self.actors.iter().any(Actor::has_function)
            || self.flock.as_ref().is_some_and(FlockPlan::has_function)
            || self.expectations.iter().any(|one| one.has_function)
    }

    pub(super) fn saved_paths(&self) -> impl Iterator<Item = &Name> {
        self.expectations.iter().filter_map(Expectation::saved_path)
    }
}

fn policy(given: &Given) -> Result<PolicyIs> {
    if given.value().is_table() {
        return Ok(PolicyIs::Inline);
    }
    let forms = "a Lua file's path, a built-in name or `rig.policy { ... }`";
    match given.name().map_err(|_| given.expected(forms))? {
        name if built_in::NAMES.contains(&name.as_str()) => Ok(PolicyIs::BuiltIn(name)),
        path if path.contains(['.', '/', '\\']) => Ok(PolicyIs::File(path)),
        name => {
            let known = built_in::NAMES.iter().copied();
            Err(given.error(host::unknown("built-in policy", &name, known)))
        }
    }
}

fn backdrop(given: &Given) -> Result<(Name, Option<Rect>)> {
    if !given.value().is_table() {
        return Ok((given.name()?, None));
    }
    let fields = given.fields(keys::BACKDROP)?;
    Ok((fields.get("image")?.name()?, fields.read("area", Given::rect)?))
}

fn sprites(given: &Given) -> Result<Vec<(Name, Name)>> {
    given.entries()?.into_iter().map(|(subject, image)| Ok((subject, image.name()?))).collect()
}

fn tunables(given: &Given) -> Result<Case> {
    let mut case = Case::default();
    for (name, value) in given.entries()? {
        match value.value().as_string() {
            Some(text) => case.set_text.push((name.to_string(), text.to_string_lossy())),
            None => case.set.push((name.to_string(), values::number(&value)?)),
        }
    }
    Ok(case)
}

fn metric(given: &Given) -> Result<Metric> {
    let name = given.name()?;
    let known = Metric::ALL.iter().map(|metric| metric.name);
    let metric = Metric::ALL.iter().copied().find(|metric| name == metric.name);
    metric.ok_or_else(|| given.error(host::unknown("metric", &name, known)))
}

fn fps(given: &Given) -> Result<Fps> {
    let text = given.value().to_string().unwrap_or_default();
    text.parse().map_err(|_| given.expected("a number above 0, \"uneven\" or \"trace\""))
}

/// A table by name, or a list, whose subjects are numbered from 1.
fn actors(given: &Given) -> Result<Vec<Actor>> {
    let entries = if given.is_list() {
        (1..).map(|number: u64| number.to_string().into()).zip(given.list()?).collect()
    } else {
        given.entries()?
    };
    entries.into_iter().map(|(name, given)| Actor::new(name, &given, 0.0)).collect()
}

fn expectation(given: &Given) -> Result<(Expectation, usize)> {
    let made = given.value().as_userdata().and_then(|made| made.borrow::<Made>().ok());
    let made = made.ok_or_else(|| given.expected("`rig.expect { ... }`"))?;
    Ok((made.expectation.clone()?, made.call))
}
