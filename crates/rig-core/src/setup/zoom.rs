use super::param::{Params, setters};

/// How much of the world a shot shows, always as a height in world units.
///
/// `Zoom::default()` names no method, so as an override it changes only the options set on it.
/// Naming a method starts again from the defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zoom {
    pub(super) by: Option<ZoomBy>,
    pub(super) params: Params,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum ZoomBy {
    /// Only the limits, which are equal, decide.
    Height,
    Fit,
    Triggers,
    Zone,
    Cell,
}

impl Zoom {
    fn by(by: ZoomBy) -> Self {
        Self { by: Some(by), params: Params::default() }
    }

    /// A fixed height, which is both zoom limits.
    pub fn height(height: f32) -> Self {
        Self::by(ZoomBy::Height).min_height(height).max_height(height)
    }

    /// The least height that shows the padded box of the subjects around the aim. The default.
    pub fn fit() -> Self {
        Self::by(ZoomBy::Fit)
    }

    /// Zooms out while any subject is beyond an outer rectangle of the screen, zooms in while all
    /// are within an inner one, and otherwise holds.
    pub fn triggers() -> Self {
        Self::by(ZoomBy::Triggers)
    }

    /// The least height that shows the whole of the zone that selected the shot, however small.
    /// Without one, it is as [`fit`](Self::fit).
    pub fn zone() -> Self {
        Self::by(ZoomBy::Zone)
    }

    /// The least height that shows the whole of a cell of the shot's [grid](crate::Shot::grid), on a
    /// screen of any shape. Without a grid, it is as [`fit`](Self::fit).
    pub fn cell() -> Self {
        Self::by(ZoomBy::Cell)
    }

    setters! {
        /// The closest zoom. Raising it calms the view of a tight group. 10 units by default.
        min_height(height) => MinHeight;
        /// The closest zoom as a width, for screens that may be narrow. None by default.
        min_width(width) => MinWidth;
        /// The furthest zoom. Subjects that do not fit in it are given up. None by default.
        max_height(height) => MaxHeight;
        /// The furthest zoom as a width, for screens that may be wide. It outranks the closest zoom,
        /// so such a screen shows less height. None by default.
        max_width(width) => MaxWidth;
        /// With triggers, the outer rectangle, where 1 is the screen's edge. 0.7 by default.
        out_beyond(size) => OutBeyond;
        /// With triggers, the inner rectangle, where 1 is the screen's edge. 0.35 by default.
        in_within(size) => InWithin;
        /// With triggers, how fast the height grows, in view-heights a second. 1.5 by default.
        out_rate(rate) => OutRate;
        /// With triggers, how fast the height shrinks, in view-heights a second. 0.5 by default.
        in_rate(rate) => InRate;
        /// Seconds for which a height is held before zooming in from it. Raising it stops the zoom
        /// from pumping and leaves dead space for longer. 0 by default.
        hold(seconds) => Hold;
        /// With a fit or a zone, the height added for each unit a second of the subjects' speed. It
        /// is smoothed as the look-ahead is. 0 by default.
        per_speed(seconds) => PerSpeed;
    }
}
