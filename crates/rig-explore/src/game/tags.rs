//! Who is who, by the tags that a policy selects.

use std::collections::BTreeMap;

use rig_core::{Name, Subject};
use rig_lua::{Policy, host};

use crate::{Result, examples::Examples};

/// Each tag, with the keys that select by it.
pub(super) struct Tags(BTreeMap<Name, Vec<String>>);

impl Tags {
    pub(super) fn of(policy: &Policy) -> Self {
        let first_spelling = |tag: &Name| Name::new(tag.split(' ').next().unwrap_or_default());
        Self(policy.tags().into_iter().map(|(tag, keys)| (first_spelling(&tag), keys)).collect())
    }

    /// The one that a split gives panes to, or else that most keys follow. There is none if the
    /// policy's shots frame everyone.
    pub(super) fn of_players(&self) -> Option<Name> {
        let score = |(tag, keys): &(&Name, &Vec<String>)| {
            let count = |word| keys.iter().filter(|key| key.contains(word)).count();
            let is_usual = ["player", "hero"].contains(&tag.as_str());
            (count("split"), count("subjects") + count("keep") + count("watch"), is_usual)
        };
        let followed = self.0.iter().filter(|it| score(it).0 + score(it).1 > 0);
        followed.max_by_key(score).map(|(tag, _)| tag.clone())
    }

    /// Those that differ from `tag` only by a number, as `p1` does from `p2`. It is one of them.
    pub(super) fn numbered_like(&self, tag: &Name) -> Vec<Name> {
        let stem = |tag: &str| tag.trim_end_matches(|it: char| it.is_ascii_digit()).to_owned();
        let is_alike = |it: &&Name| *it != tag && stem(it) == stem(tag);
        let mut all: Vec<_> = self.0.keys().filter(is_alike).chain([tag]).cloned().collect();
        all.sort();
        all
    }

    /// Players with a misspelt tag would be framed by nothing, and the camera would be blamed.
    pub(super) fn checked(&self, tag: Option<Name>, examples: &Examples) -> Result<Option<Name>> {
        let is_known = |tag| self.0.contains_key(tag) || examples.subject(Some(tag)).is_some();
        match &tag {
            Some(tag) if self.of_players().is_some() && !is_known(tag) => {
                Err(host::error(host::unknown("tag", tag, self.0.keys().map(Name::as_str))))
            }
            _ => Ok(tag),
        }
    }

    pub(super) fn of_carriers(&self) -> impl Iterator<Item = &Name> {
        self.0
            .iter()
            .filter(|(_, keys)| keys.iter().any(|key| key.contains("attach")))
            .map(|it| it.0)
    }

    /// Those that neither a player nor a carrier has.
    pub(super) fn lacked_by(&self, players: &[Subject]) -> Vec<Name> {
        let is_had = |tag: &&Name| {
            players.iter().any(|it| it.has(tag)) || self.of_carriers().any(|it| it == *tag)
        };
        self.0.keys().filter(|tag| !is_had(tag)).cloned().collect()
    }
}
