use core::fmt;

/// Something that keeps a view from being what its shot asks for. Stronger limits sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Limit {
    /// The edge of the level, or the shot's own bounds.
    Bounds,
    /// It may zoom out no further.
    MaxHeight,
    /// It may zoom in no further.
    MinHeight,
    /// A kept subject must stay on screen.
    Keep,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bounds => "bounds",
            Self::MaxHeight => "max_height",
            Self::MinHeight => "min_height",
            Self::Keep => "keep",
        })
    }
}
