//! From the table that `rig.expect` is given to checks.

use rig_lua::host::{Fields, Given};

use super::{
    Check, Expectation, Reference,
    events::{InOrder, Never},
    faults::NoFaults,
    limits::{MetricLimit, Range, VIEW, ViewLimit},
    presence::{InBounds, InView},
    state::{Active, CHOICES, Predicate},
    travel::{STILL_FOR, Settles},
};
use crate::{
    Metric, Result,
    failure::Place,
    lua::{keys, values},
};

impl Expectation {
    pub(crate) fn read(given: &Given, place: Place) -> Result<Self> {
        let fields = given.fields(keys::EXPECT)?;
        let time = |key| fields.read(key, values::amount);
        let (at, from, to) = (time("at")?, time("from")?, time("to")?);
        if at.is_some() && from.or(to).is_some() {
            return Err(fields.get("at")?.error("cannot be used with `from` or `to`"));
        }
        if to.is_some_and(|to| to < from.unwrap_or(0.0)) {
            return Err(fields.get("to")?.expected("a time that is not before `from`"));
        }
        let tolerance = fields.read("tolerance", values::amount)?;
        let saved = fields.read("matches", Given::name)?.map(Reference::Saved);
        let rate = fields.read("same_at_any_fps", yes)?.map(|()| Reference::OtherRate);
        let expectation = Self {
            place,
            why: fields.read("why", Given::name)?.map(|why| why.to_string()),
            from: at.or(from),
            to: at.or(to),
            checks: checks(&fields, tolerance)?,
            references: saved.into_iter().chain(rate).collect(),
            tolerance,
            needs: time("settles_within")?.map_or(0.0, |seconds| seconds + 2.0 * STILL_FOR),
            has_function: fields.has("that"),
        };
        if expectation.checks.is_empty() && expectation.references.is_empty() {
            return Err(given.error("checks nothing; add a key such as `in_view` or `height`"));
        }
        Ok(expectation)
    }
}

fn checks(fields: &Fields, tolerance: Option<f64>) -> Result<Vec<Box<dyn Check>>> {
    let mut checks = Checks { fields, all: Vec::new() };
    checks.add("in_view", |given| InView::read(given, true))?;
    checks.add("out_of_view", |given| InView::read(given, false))?;
    checks.add("in_bounds", |given| yes(given).map(|()| InBounds::default()))?;
    for choice in CHOICES {
        checks.add(choice.0, |given| Active::read(given, choice))?;
    }
    for part in VIEW {
        checks
            .add(part.0, |given| Ok(ViewLimit { part, range: Range::read(given, tolerance)? }))?;
    }
    checks.add("events", InOrder::read)?;
    checks.add("no_events", Never::read)?;
    checks.add("settles_within", |given| Ok(Settles::new(values::amount(given)?, tolerance)))?;
    checks.add("no_faults", NoFaults::read)?;
    checks.add("that", |given| values::function(given).map(Predicate))?;
    for &metric in Metric::ALL {
        let limit = |given: &Given| Ok(MetricLimit::new(metric, Range::read(given, tolerance)?));
        checks.add(metric.name, limit)?;
    }
    Ok(checks.all)
}

struct Checks<'a> {
    fields: &'a Fields<'a>,
    all: Vec<Box<dyn Check>>,
}

impl Checks<'_> {
    fn add<C: Check + 'static>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Given) -> Result<C>,
    ) -> Result<()> {
        self.all.extend(self.fields.read(key, read)?.map(|check| Box::new(check) as _));
        Ok(())
    }
}

fn yes(given: &Given) -> Result<()> {
    if given.value().as_boolean() == Some(true) { Ok(()) } else { Err(given.expected("true")) }
}
