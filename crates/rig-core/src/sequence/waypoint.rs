use glam::Vec2;

use crate::{Error, setup::Range};

/// A point of [`Move::travel_through`](crate::Move::travel_through).
///
/// ```
/// use rig_core::{Move, Waypoint};
///
/// let flyby = Move::travel_through([
///     Waypoint::new([30.0, 20.0]).height(40.0).over(2.0),
///     Waypoint::new([60.0, 0.0]).height(10.0).over(1.0),
/// ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub(super) position: Vec2,
    pub(super) visit: Visit,
}

/// What a waypoint says besides where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Visit {
    pub height: Option<f32>,
    pub seconds: Option<f32>,
}

impl Waypoint {
    /// A point of the world to pass through.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), visit: Visit::default() }
    }

    /// The view's height as it passes. Without one, it is on its way between those that are given.
    #[must_use]
    pub fn height(mut self, height: f32) -> Self {
        self.visit.height = Some(height);
        self
    }

    /// The seconds from the point before. If one point has a time, all must, and the move's own
    /// time, speed and ease do not apply. The same point again is a pause.
    #[must_use]
    pub fn over(mut self, seconds: f32) -> Self {
        self.visit.seconds = Some(seconds);
        self
    }
}

impl Visit {
    /// The time that some take in all, if they have times.
    pub(crate) fn total(visits: &[Self]) -> Option<f32> {
        visits.iter().filter_map(|visit| visit.seconds).reduce(|sum, seconds| sum + seconds)
    }

    pub(super) fn check(visits: &[Self]) -> Result<(), Error> {
        let is_timed = Self::total(visits).is_some();
        let check = |visit: &Self| {
            visit.height.map_or(Ok(()), |height| Range::AboveZero.check("height", height))?;
            match visit.seconds {
                Some(seconds) => Range::AboveZero.check("over", seconds),
                None if is_timed => {
                    Err(Error::expected("over", "a time, as other points have", "none"))
                }
                None => Ok(()),
            }
        };
        visits.iter().zip(1..).try_for_each(|(visit, number)| {
            check(visit).map_err(|error| error.under(format_args!("points[{number}]")))
        })
    }
}
