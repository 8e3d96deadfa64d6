use super::param::{Params, setters};
use crate::Name;

/// Moves the aim towards where the subjects are going: their velocities, averaged by weight, times
/// a time. It runs on game time, so it holds through a pause.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lookahead {
    pub(super) from: Option<Name>,
    pub(super) axes: Option<Axes>,
    pub(super) params: Params,
}

/// What a [`Lookahead`]'s x and y are measured along. The two agree while the view is upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Axes {
    /// The world's, however the view is turned.
    #[default]
    World,
    /// The screen's, as a dead zone's and the HUD's are. They turn with the view.
    Screen,
}

impl Lookahead {
    /// Looks this many seconds ahead.
    pub fn new(seconds: f32) -> Self {
        Self::default().time(seconds)
    }

    /// Takes the side of [`facing`](Self::facing) from this value in the [data](crate::Subject::data)
    /// of the heaviest subject who has it: a number's sign, or `"left"` or `"right"`. 0 keeps the
    /// last side. While nobody has it, their motion decides.
    #[must_use]
    pub fn facing_from(self, name: impl Into<Name>) -> Self {
        Self { from: Some(name.into()), ..self }
    }

    /// The axes of its offset, peek, facing, times and speeds. The world's by default.
    #[must_use]
    pub fn axes(self, axes: Axes) -> Self {
        Self { axes: Some(axes), ..self }
    }

    setters! {
        /// Seconds to look ahead. Raising it shows more in front and swings more. 0 by default.
        time(seconds) => LookX, LookY;
        /// Seconds to look ahead in x alone.
        time_x(seconds) => LookX;
        /// Seconds to look ahead in y alone.
        time_y(seconds) => LookY;
        /// Seconds to look ahead of those who go up an upright screen, whichever way y points. A
        /// later [`time_y`](Self::time_y) replaces it.
        time_up(seconds) => LookUp;
        /// The same for those who go down. Raising it shows the ground sooner in a fall.
        time_down(seconds) => LookDown;
        /// Only the speed in x beyond this counts, in world units a second. 0 by default.
        min_speed_x(speed) => MinSpeedX;
        /// The same in y. At the speed of a jump, only a longer fall looks ahead.
        min_speed_y(speed) => MinSpeedY;
        /// The look-ahead's own half-life. Raising it hides jumps and turns later. 0.2 by default.
        smooth(seconds) => LookSmooth;
        /// The furthest it moves the aim, in world units. No limit by default.
        max(distance) => LookMax;
        /// A fixed shift of the aim in x, in world units. It is not smoothed or limited.
        offset_x(distance) => OffsetX;
        /// A fixed shift of the aim in y.
        offset_y(distance) => OffsetY;
        /// A shift in x that moves even a locked axis, a fixed point, a rail or a grid's cell.
        peek_x(distance) => PeekX;
        /// The same in y, for a player who looks up or down.
        peek_y(distance) => PeekY;
        /// A shift of the aim in x towards where the subjects face, which at first is +x.
        facing(distance) => Facing;
        /// How far the subjects must go back before they face the other way. Raising it ignores
        /// longer shuffles. 2 units by default.
        flip_after(distance) => FlipAfter;
    }
}
