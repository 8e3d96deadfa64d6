use super::param::{Params, setters};

/// Moves the aim towards where the subjects are going: their velocities, averaged by weight, times
/// a time. It runs on game time, so it holds through a pause.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lookahead {
    pub(super) params: Params,
}

impl Lookahead {
    /// Looks this many seconds ahead.
    pub fn new(seconds: f32) -> Self {
        Self::default().time(seconds)
    }

    setters! {
        /// Seconds to look ahead. Raising it shows more in front and swings more. 0 by default.
        time(seconds) => LookX, LookY;
        /// Seconds to look ahead in x alone.
        time_x(seconds) => LookX;
        /// Seconds to look ahead in y alone.
        time_y(seconds) => LookY;
        /// The look-ahead's own half-life. Raising it hides jumps and turns later. 0.2 by default.
        smooth(seconds) => LookSmooth;
        /// The furthest it moves the aim, in world units. No limit by default.
        max(distance) => LookMax;
        /// A fixed shift of the aim in x, in world units. It is not smoothed or limited.
        offset_x(distance) => OffsetX;
        /// A fixed shift of the aim in y.
        offset_y(distance) => OffsetY;
        /// A shift of the aim in x towards where the subjects face, which at first is +x.
        facing(distance) => Facing;
        /// How far the subjects must go back before they face the other way. Raising it ignores
        /// longer shuffles. 2 units by default.
        flip_after(distance) => FlipAfter;
    }
}
