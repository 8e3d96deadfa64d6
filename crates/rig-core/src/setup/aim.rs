use glam::Vec2;

use super::param::{Param, Params, setters};

/// Where a shot looks. The aim goes in the middle of what the HUD leaves clear.
///
/// `Aim::default()` names no method, so as an override it changes only the options set on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aim {
    pub(super) by: Option<AimBy>,
    pub(super) params: Params,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum AimBy {
    Box,
    Mean,
    Rank,
    Point,
    Zone,
}

impl Aim {
    fn by(by: AimBy) -> Self {
        Self { by: Some(by), params: Params::default() }
    }

    /// The middle of the padded box around the subjects. This is the default.
    pub fn boxed() -> Self {
        Self::by(AimBy::Box)
    }

    /// The subjects' mean position, by weight.
    pub fn mean() -> Self {
        Self::by(AimBy::Mean)
    }

    /// A mean that favours progress. Of n subjects the first counts n times its weight, the next
    /// n - 1 times, and so on. Subjects level on progress share their places equally.
    pub fn rank() -> Self {
        Self::by(AimBy::Rank)
    }

    /// The middle of the zone that selected the shot. Without one, or on an axis that the zone
    /// leaves open, it is as [`boxed`](Self::boxed).
    pub fn zone() -> Self {
        Self::by(AimBy::Zone)
    }

    /// A fixed point of the world.
    pub fn point(point: impl Into<Vec2>) -> Self {
        let (mut aim, point) = (Self::by(AimBy::Point), point.into());
        aim.params.set(Param::AimX, point.x);
        aim.params.set(Param::AimY, point.y);
        aim
    }

    setters! {
        /// With [`rank`](Self::rank), what multiplies first place. Raising it shows more of what is
        /// ahead of the leader and less of the stragglers. 2 by default.
        leader(factor) => Leader;
        /// Locks x to this, whatever else the shot does.
        x(x) => AimX;
        /// Locks y to this, whatever else the shot does.
        y(y) => AimY;
        /// With a [`point`](Self::point) or a [`zone`](Self::zone), the share of the way from there
        /// to the subjects. Raising it lets the view lean towards them. 0 by default.
        follow(share) => Follow;
    }
}
