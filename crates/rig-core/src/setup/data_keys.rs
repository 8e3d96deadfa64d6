use super::Setting;
use crate::Name;

/// The names of the values that a shot reads from its subjects' data.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct DataKeys {
    pub grounded: Option<Name>,
    pub facing: Option<Name>,
}

impl DataKeys {
    /// Takes every name that `over` has.
    pub(super) fn merge(&mut self, over: &Self) {
        self.grounded = over.grounded.clone().or(self.grounded.take());
        self.facing = over.facing.clone().or(self.facing.take());
    }

    pub(super) fn forget(&mut self, setting: Setting) {
        self.grounded.take_if(|_| setting == Setting::Recenter);
        self.facing.take_if(|_| setting == Setting::Lookahead);
    }
}
