use super::param::{Param, Params, setters};
use crate::Name;

/// A direction that the view turns with. See [`Shot::turn_with`](crate::Shot::turn_with).
///
/// It is that of one framed subject: a pane's own player, or else the one who counts most. A change
/// of subject is faded in, and while there is none the view keeps its angle.
///
/// ```
/// use rig_core::{Heading, Shot};
///
/// // With y up, the car always points at the top of the screen.
/// let up = -std::f32::consts::FRAC_PI_2;
/// let driving = Shot::new().turn_with(Heading::data("heading").offset(up));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub(super) by: HeadingBy,
    pub(super) params: Params,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum HeadingBy {
    Data { name: Name, course_speed: Option<f32> },
    Velocity,
}

impl Heading {
    fn by(by: HeadingBy) -> Self {
        Self { by, params: Params(alloc::vec![(Param::Rotation, 0.0)]) }
    }

    /// The number of this name in the subject's [data](crate::Subject::data): radians from the
    /// world's +x towards its +y. It may wrap.
    pub fn data(name: impl Into<Name>) -> Self {
        Self::by(HeadingBy::Data { name: name.into(), course_speed: None })
    }

    /// The way that the subject is going. It swings round as a trailer 2 units behind would, so
    /// standing, jostling and backing up a little leave it alone.
    pub fn velocity() -> Self {
        Self::by(HeadingBy::Velocity)
    }

    /// Above this speed, in world units a second, the view goes more by the way that the subject is moving
    /// than by its data. So a spin does not whirl the view. Reversing and rebounding do not turn it
    /// about. A subject with no such data is then followed as by [`Self::velocity`], on which this has
    /// no effect.
    #[must_use]
    pub fn course_speed(mut self, speed: f32) -> Self {
        if let HeadingBy::Data { course_speed, .. } = &mut self.by {
            *course_speed = Some(speed);
        }
        self
    }

    setters! {
        /// Radians added to the heading. With 0, the default, the subject points to the right.
        offset(radians) => Rotation;
        /// The half-life of the spring that turns the view. Raising it is calmer, and lets the
        /// subject swing further on screen. 0.3 by default.
        smooth(seconds) => TurnSmooth;
    }
}
