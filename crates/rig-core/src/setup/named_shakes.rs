//! A setup's shakes by name.

use alloc::{format, vec::Vec};

use super::{Setup, Shake, shake::BUILT_IN};
use crate::{Error, Name};

impl Setup {
    /// Adds a shake for [`Rig::shake_named`](crate::Rig::shake_named), or replaces the one of that
    /// name. Every rig has `explosion`, `hit`, `land` and `quake`.
    ///
    /// Each has its own trauma, and they add up. [`Shake::max`], [`Shake::past_bounds`] and
    /// [`Shake::make_room`] apply to the sum, so they belong on [`Self::shake`] and are refused here.
    #[must_use]
    pub fn named_shake(mut self, name: impl Into<Name>, shake: Shake) -> Self {
        self.shakes.insert(name.into(), shake);
        self
    }

    pub(crate) fn shake_names(&self) -> impl Iterator<Item = &str> + Clone {
        let built_in = BUILT_IN.iter().map(|(name, _)| *name);
        let built_in = built_in.filter(|name| !self.shakes.contains_key(*name));
        self.shakes.keys().map(Name::as_str).chain(built_in)
    }

    pub(crate) fn find_shake(&self, name: &str) -> Result<Shake, Error> {
        let built_in = || BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, it)| *it);
        self.shakes.get(name).copied().or_else(built_in).ok_or_else(|| {
            let names = self.shake_names().collect::<Vec<_>>().join(", ");
            let what = format!("the name of a shake ({names})");
            Error::expected("shake", what, format_args!("{name:?}"))
        })
    }

    pub(super) fn check_shakes(&self) -> Result<(), Error> {
        self.shakes.iter().try_for_each(|(name, shake)| {
            shake.check_named().map_err(|error| error.under(format_args!("shakes.{name}")))
        })
    }
}
