//! Each subject's standing with a camera. `lost` and `found` are its changes.

use glam::DVec4;

use crate::camera::cast::Claim;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Visibility {
    /// The shot does not keep it.
    #[default]
    Exempt,
    /// The goal shows it, and the view is closing on it.
    Entering,
    /// It is wholly in view, and is held there.
    Kept,
    /// It is held as far as the walls allow, but the HUD covers it there, or it reaches into
    /// another cell.
    Covered,
    /// There is no room to keep it, though it is still in view.
    GivenUp,
    /// It is not wholly in view, and could not be. It stays lost until it is.
    Lost,
}

/// How much of a subject a view shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sight {
    Clear,
    Covered,
    Partial,
}

impl Sight {
    /// From its margins to the clear part of the screen, and what the HUD covers of each side that
    /// is at a wall.
    #[inline]
    pub(super) fn of(margins: DVec4, covered: DVec4, tolerance: f64) -> Self {
        if margins.min_element() >= -tolerance {
            Self::Clear
        } else if (margins + covered).min_element() >= -tolerance {
            Self::Covered
        } else {
            Self::Partial
        }
    }
}

impl Visibility {
    #[inline]
    pub(crate) fn is_held(self) -> bool {
        matches!(self, Self::Kept | Self::Covered)
    }

    #[inline]
    pub(crate) fn is_lost(self) -> bool {
        matches!(self, Self::Lost | Self::Covered)
    }

    /// Whether it stays as it is for as long as the view is legal and the cast is the same.
    #[inline]
    pub(super) fn is_settled(self) -> bool {
        matches!(self, Self::Kept | Self::Exempt)
    }

    /// `is_out_of_reach` says whether the view has failed to show it, or is going to.
    #[inline]
    pub(super) fn next(
        self,
        claim: Claim,
        sight: Sight,
        is_out_of_reach: impl FnOnce() -> bool,
    ) -> Self {
        match (claim, sight) {
            (Claim::Kept, Sight::Clear) => Self::Kept,
            (Claim::Kept, Sight::Covered) => Self::Covered,
            (Claim::GivenUp, Sight::Clear) => Self::GivenUp,
            (Claim::None, Sight::Clear) => Self::Exempt,
            (Claim::GivenUp, _) => Self::Lost,
            _ if self.is_lost() => Self::Lost,
            (Claim::None, _) => Self::Exempt,
            _ if is_out_of_reach() => Self::Lost,
            _ => Self::Entering,
        }
    }
}
