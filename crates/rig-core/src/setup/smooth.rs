use super::param::{Param, Params, setters};
use crate::Error;

/// How the view closes on its goal. Rates are half-lives: the seconds it takes to close half of a
/// sudden gap, from rest. A longer one is calmer and trails further behind.
///
/// `Smooth::default()` names no method, so as an override it changes only the rates set on it.
/// Naming a method starts again from the defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Smooth {
    pub(super) by: Option<SmoothBy>,
    pub(super) params: Params,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum SmoothBy {
    Spring,
    Lerp,
    Average,
}

impl SmoothBy {
    /// Refuses a rate that this method would ignore.
    pub(super) fn check(self, params: &Params) -> Result<(), Error> {
        use Param::{PanDown, PanUp, PanX, PanY, Window, ZoomIn, ZoomOut};
        let (unused, expected, got): (&[Param], _, _) = match self {
            Self::Average => (
                &[PanX, PanY, PanUp, PanDown, ZoomOut, ZoomIn],
                "a window for an average",
                "a half-life",
            ),
            Self::Spring | Self::Lerp => {
                (&[Window], "a half-life for a spring or a lerp", "a window")
            }
        };
        let given = unused.iter().find(|param| params.get(**param).is_some());
        given.map_or(Ok(()), |param| Err(Error::expected(param.spec().key, expected, got)))
    }
}

impl Smooth {
    fn by(by: SmoothBy) -> Self {
        Self { by: Some(by), params: Params::default() }
    }

    /// A critically damped spring, which starts and stops gently. This is the default.
    pub fn spring() -> Self {
        Self::by(SmoothBy::Spring)
    }

    /// An exponential approach, which starts at full speed.
    pub fn lerp() -> Self {
        Self::by(SmoothBy::Lerp)
    }

    /// The mean of the goal over a [`window`](Self::window) of time. It arrives exactly.
    pub fn average() -> Self {
        Self::by(SmoothBy::Average)
    }

    /// The view is always on its goal.
    pub fn none() -> Self {
        Self::spring().half_life(0.0)
    }

    setters! {
        /// Every half-life at once.
        half_life(seconds) => PanX, PanY, ZoomOut, ZoomIn;
        /// The half-life of panning. 0.15 by default.
        pan(seconds) => PanX, PanY;
        /// The half-life of panning in x alone.
        pan_x(seconds) => PanX;
        /// The half-life of panning in y alone.
        pan_y(seconds) => PanY;
        /// The half-life of panning up an upright screen, whichever way y points. A later
        /// [`pan_y`](Self::pan_y) replaces it.
        pan_up(seconds) => PanUp;
        /// The same for panning down. A short one keeps up with a fall.
        pan_down(seconds) => PanDown;
        /// The half-life of zooming and of turning. 0.3 by default.
        zoom(seconds) => ZoomOut, ZoomIn;
        /// The half-life of zooming out alone, and of turning.
        zoom_out(seconds) => ZoomOut;
        /// The half-life of zooming in alone.
        zoom_in(seconds) => ZoomIn;
        /// With [`average`](Self::average), the seconds averaged over. A sixth by default.
        window(seconds) => Window;
        /// The fastest pan, in world units a second. Keeping a subject overrules it. None by default.
        max_speed(speed) => MaxSpeed;
        /// The hardest that the pan speeds up or brakes, in world units a second squared. Lowering
        /// it makes the view trail by its braking distance. None by default.
        max_acceleration(acceleration) => MaxAcceleration;
    }
}
