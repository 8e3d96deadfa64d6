//! The kinds of fault, and saying that one is meant.

use std::{fmt, str::FromStr};

use rig_core::Name;
use rig_lua::host;

/// A way in which a camera lets a player down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A hook or a sequence failed.
    ScriptError,
    /// No player is on screen, and no sequence is playing.
    Empty,
    /// A kept subject is not wholly in view.
    Lost,
    /// The view has been on its way to a kept subject for too long.
    NeverArrives,
    /// A pane shows past the level's bounds, or its room's.
    PastBounds,
    /// The view jumped, and there was no cut.
    Jump,
}

impl FaultKind {
    const ALL: [Self; 6] = [
        Self::ScriptError,
        Self::Empty,
        Self::Lost,
        Self::NeverArrives,
        Self::PastBounds,
        Self::Jump,
    ];

    /// Its word in a report and in an [`Allowance`].
    pub fn as_str(self) -> &'static str {
        match self {
            Self::ScriptError => "script_error",
            Self::Empty => "empty",
            Self::Lost => "lost",
            Self::NeverArrives => "never_arrives",
            Self::PastBounds => "past_bounds",
            Self::Jump => "jump",
        }
    }
}

/// A fault that is meant. It parses from `lost`, or from `lost in pit` for one zone or shot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub(super) kind: FaultKind,
    pub(super) place: Option<Name>,
}

impl Allowance {
    /// The zone or the shot that it is limited to.
    pub fn place(&self) -> Option<&Name> {
        self.place.as_ref()
    }
}

impl FromStr for Allowance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (word, place) = text.split_once(" in ").map_or((text, None), |it| (it.0, Some(it.1)));
        match FaultKind::ALL.into_iter().find(|kind| kind.as_str() == word.trim()) {
            Some(FaultKind::ScriptError) => Err("a script's error cannot be allowed".into()),
            Some(kind) => Ok(Self { kind, place: place.map(|place| Name::new(place.trim())) }),
            None => {
                Err(host::unknown("fault", word, FaultKind::ALL[1..].iter().map(|it| it.as_str())))
            }
        }
    }
}

impl fmt::Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.as_str())?;
        self.place.iter().try_for_each(|place| write!(f, " in {place}"))
    }
}
