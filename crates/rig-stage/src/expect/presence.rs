//! Who is on screen, and whether the screen is in the level.

use std::collections::BTreeSet;

use rig_core::{Id, Name, Subject};
use rig_lua::host::{self, Given};

use super::{Check, Observation, Verdict};
use crate::{
    Failure, Frame, Result,
    failure::short,
    lua::{keys, values},
};

/// Some subjects, by tag or by id. It notes which of those have never appeared.
#[derive(Clone)]
pub(super) struct Who {
    /// With none, it is everyone.
    names: Vec<Name>,
    /// What the names stand for, unless they are tags.
    ids: Option<Vec<Id>>,
    /// The tags or ids that have appeared, while any that is wanted has not.
    met: BTreeSet<Name>,
}

impl Who {
    pub(super) fn ids(names: Vec<Name>) -> Self {
        let ids = Some(names.iter().map(|name| Id::named(name)).collect());
        Self { names, ids, met: BTreeSet::new() }
    }

    pub(super) fn read(given: &Given) -> Result<Self> {
        if given.value().as_boolean() == Some(true) {
            return Ok(Self::ids(Vec::new()));
        }
        if given.value().is_table() && !given.is_list() {
            return values::some(&given.fields(keys::WHO)?.get("ids")?, values::id).map(Self::ids);
        }
        let forms = "a tag, a list of tags, `{ ids = { ... } }` or true";
        let tags = values::some(given, |tag| tag.name().map_err(|_| tag.expected(forms)))?;
        let names = tags.iter().flat_map(|tags| tags.split_ascii_whitespace()).map(Name::new);
        Ok(Self { ids: None, ..Self::ids(names.collect()) })
    }

    fn has(&self, subject: &Subject) -> bool {
        match &self.ids {
            Some(ids) => ids.is_empty() || ids.contains(&subject.id),
            None => self.names.iter().any(|tag| subject.has(tag)),
        }
    }

    fn missing(&self) -> Option<&Name> {
        self.names.iter().find(|name| !self.met.contains(*name))
    }

    pub(super) fn meet(&mut self, frame: &Frame) {
        if self.met.is_empty() || self.missing().is_some() {
            for subject in frame.rig().subjects() {
                if self.ids.is_some() {
                    self.met.insert(frame.name(subject.id));
                } else {
                    self.met.extend(subject.tags.split_ascii_whitespace().map(Name::new));
                }
            }
        }
    }

    /// A check on someone who was never there has checked nothing.
    pub(super) fn appeared(&self) -> Verdict {
        let Some(name) = self.missing() else { return Ok(()) };
        let noun = if self.ids.is_some() { "subject" } else { "tag" };
        let advice = host::unknown(noun, name, self.met.iter().map(Name::as_str));
        Err(Failure::new(format!("nobody was there to check: {advice}")).into())
    }
}

#[derive(Clone)]
pub(super) struct InView {
    who: Who,
    wanted: bool,
    /// The first frame with someone on the wrong side of the edge.
    first: Option<Failure>,
    /// How far on the wrong side anyone has been, then and since.
    misses: [f64; 2],
}

impl InView {
    pub(super) fn read(given: &Given, wanted: bool) -> Result<Self> {
        Ok(Self { who: Who::read(given)?, wanted, first: None, misses: [0.0; 2] })
    }
}

impl Check for InView {
    fn see(&mut self, Observation { frame, .. }: &Observation) -> Verdict {
        self.who.meet(frame);
        let is_wrong = |one: &&Subject| self.who.has(one) && frame.shows(one) != self.wanted;
        let miss = |one: &Subject| frame.margin(one).units.abs();
        let worst =
            frame.rig().subjects().filter(is_wrong).max_by(|a, b| miss(a).total_cmp(&miss(b)));
        let Some(subject) = worst else { return Ok(()) };
        let heights = frame.margin(subject).heights.abs();
        self.misses[1] = self.misses[1].max(miss(subject));
        if let Some(first) = &mut self.first {
            first.miss = first.miss.max(heights);
            return Ok(());
        }
        self.misses[0] = miss(subject);
        let (name, margin) = (frame.name(subject.id), frame.margin(subject));
        let (units, edge) = (short(margin.units.abs()), margin.edge);
        let message = if self.wanted {
            format!("{name} is out of view, {units} units past the {edge} edge")
        } else {
            format!("{name} should be out of view, but is {units} units inside the {edge} edge")
        };
        self.first = Some(Failure::new(message).on(frame).about(name).by(heights));
        Ok(())
    }

    fn conclude(&mut self) -> Verdict {
        if let Some(mut failure) = self.first.take() {
            if let [first, worst] = self.misses.map(short)
                && worst > first
            {
                failure.message += &format!("; the worst in the span is {worst}");
            }
            return Err(failure.into());
        }
        self.who.appeared()?;
        if self.who.met.is_empty() {
            return Err(Failure::new("nobody was there to check").into());
        }
        Ok(())
    }
}

#[derive(Clone, Default)]
pub(super) struct InBounds {
    had_bounds: bool,
}

impl Check for InBounds {
    fn see(&mut self, seen: &Observation) -> Verdict {
        self.had_bounds = self.had_bounds || seen.frame.has_bounds();
        let Some(past) = seen.frame.past_bounds() else { return Ok(()) };
        let message = format!("a corner of the view is {} units past the bounds", short(past));
        seen.miss(seen.in_heights(past), message)
    }

    fn conclude(&mut self) -> Verdict {
        if self.had_bounds {
            return Ok(());
        }
        Err(Failure::new("in_bounds checks nothing: the policy has no bounds").into())
    }
}
