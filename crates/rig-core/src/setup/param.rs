//! Every number in a shot is a param, so that all of them merge, check, scale and ease alike.

use alloc::vec::Vec;

use super::{Range, Setting};
use crate::Error;

/// What a param measures, where that changes how it is treated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Plain,
    /// Its default is scaled by the rig's unit.
    Length,
    /// A length that eases by ratio.
    Height,
    /// A coordinate on this axis, which an origin shift moves.
    Place(usize),
}

pub(crate) struct Spec {
    pub setting: Setting,
    pub key: &'static str,
    pub default: f64,
    pub range: Range,
    pub measure: Measure,
}

macro_rules! params {
    ($($param:ident: $setting:ident $key:literal = $default:expr, $range:ident, $measure:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Param { $($param),* }

        impl Param {
            pub(crate) const ALL: [Self; Self::COUNT] = [$(Self::$param),*];
            pub(crate) const COUNT: usize = [$($key),*].len();

            pub(crate) fn spec(self) -> &'static Spec {
                use Measure::*;
                static SPECS: [Spec; Param::COUNT] = [$(Spec {
                    setting: Setting::$setting,
                    key: $key,
                    default: $default,
                    range: Range::$range,
                    measure: $measure,
                }),*];
                &SPECS[self as usize]
            }
        }
    };
}

const OPEN: f64 = f64::INFINITY;

params! {
    AimX: Aim "aim.x" = OPEN, Any, Place(0);
    AimY: Aim "aim.y" = OPEN, Any, Place(1);
    Leader: Aim "aim.leader" = 2.0, AboveZero, Plain;

    Follow: Aim "aim.follow" = 0.0, Share, Plain;

    DeadLeft: DeadZone "dead_zone.left" = 0.0, Reach, Plain;
    DeadRight: DeadZone "dead_zone.right" = 0.0, Reach, Plain;
    DeadTop: DeadZone "dead_zone.top" = 0.0, Reach, Plain;
    DeadBottom: DeadZone "dead_zone.bottom" = 0.0, Reach, Plain;
    RecenterX: Recenter "recenter.x" = OPEN, Limit, Plain;
    RecenterY: Recenter "recenter.y" = OPEN, Limit, Plain;
    RecenterAfter: Recenter "recenter.after" = 0.0, AtLeastZero, Plain;
    ScrollX: Scroll "scroll.x" = 0.0, Any, Plain;
    ScrollY: Scroll "scroll.y" = 0.0, Any, Plain;

    CellWidth: Grid "grid.width" = OPEN, Limit, Plain;
    CellHeight: Grid "grid.height" = OPEN, Limit, Plain;
    GridX: Grid "grid.x" = 0.0, Any, Place(0);
    GridY: Grid "grid.y" = 0.0, Any, Place(1);
    GridMargin: Grid "grid.margin" = OPEN, AtLeastZero, Plain;

    MinHeight: Zoom "zoom.min_height" = 10.0, AboveZero, Height;
    MinWidth: Zoom "zoom.min_width" = 0.0, AtLeastZero, Length;
    MaxHeight: Zoom "zoom.max_height" = OPEN, Limit, Height;
    MaxWidth: Zoom "zoom.max_width" = OPEN, Limit, Height;
    OutBeyond: Zoom "zoom.out_beyond" = 0.7, AboveZero, Plain;
    InWithin: Zoom "zoom.in_within" = 0.35, AboveZero, Plain;
    OutRate: Zoom "zoom.out_rate" = 1.5, AboveZero, Plain;
    InRate: Zoom "zoom.in_rate" = 0.5, AboveZero, Plain;
    PerSpeed: Zoom "zoom.per_speed" = 0.0, AtLeastZero, Plain;
    Hold: Zoom "zoom.hold" = 0.0, AtLeastZero, Plain;

    PaddingLeft: Padding "padding.left" = 2.0, AtLeastZero, Length;
    PaddingRight: Padding "padding.right" = 2.0, AtLeastZero, Length;
    PaddingTop: Padding "padding.top" = 2.0, AtLeastZero, Length;
    PaddingBottom: Padding "padding.bottom" = 2.0, AtLeastZero, Length;

    HudLeft: Hud "hud.left" = 0.0, Fraction, Plain;
    HudRight: Hud "hud.right" = 0.0, Fraction, Plain;
    HudTop: Hud "hud.top" = 0.0, Fraction, Plain;
    HudBottom: Hud "hud.bottom" = 0.0, Fraction, Plain;

    PanX: Smooth "smooth.pan.x" = 0.15, AtLeastZero, Plain;
    PanY: Smooth "smooth.pan.y" = 0.15, AtLeastZero, Plain;
    PanUp: Smooth "smooth.pan.up" = 0.15, AtLeastZero, Plain;
    PanDown: Smooth "smooth.pan.down" = 0.15, AtLeastZero, Plain;
    ZoomOut: Smooth "smooth.zoom.outward" = 0.3, AtLeastZero, Plain;
    ZoomIn: Smooth "smooth.zoom.inward" = 0.3, AtLeastZero, Plain;
    MaxSpeed: Smooth "smooth.max_speed" = OPEN, Limit, Plain;
    MaxAcceleration: Smooth "smooth.max_acceleration" = OPEN, Limit, Plain;
    Window: Smooth "smooth.window" = 1.0 / 6.0, AtLeastZero, Plain;

    LookX: Lookahead "lookahead.time.x" = 0.0, AtLeastZero, Plain;
    LookY: Lookahead "lookahead.time.y" = 0.0, AtLeastZero, Plain;
    LookUp: Lookahead "lookahead.time.up" = 0.0, AtLeastZero, Plain;
    LookDown: Lookahead "lookahead.time.down" = 0.0, AtLeastZero, Plain;
    MinSpeedX: Lookahead "lookahead.min_speed.x" = 0.0, AtLeastZero, Plain;
    MinSpeedY: Lookahead "lookahead.min_speed.y" = 0.0, AtLeastZero, Plain;
    PeekX: Lookahead "lookahead.peek.x" = 0.0, Any, Plain;
    PeekY: Lookahead "lookahead.peek.y" = 0.0, Any, Plain;
    LookSmooth: Lookahead "lookahead.smooth" = 0.2, AtLeastZero, Plain;
    OffsetX: Lookahead "lookahead.offset.x" = 0.0, Any, Plain;
    OffsetY: Lookahead "lookahead.offset.y" = 0.0, Any, Plain;
    Facing: Lookahead "lookahead.facing" = 0.0, Any, Plain;
    FlipAfter: Lookahead "lookahead.flip_after" = 2.0, AtLeastZero, Length;
    LookMax: Lookahead "lookahead.max" = OPEN, Limit, Length;

    Rotation: Rotation "rotation" = 0.0, Any, Plain;
    TurnSmooth: Rotation "rotation.smooth" = 0.3, AtLeastZero, Plain;

    SoftStop: SoftStop "soft_stop" = 0.0, AtLeastZero, Plain;
    BoundsMinX: Bounds "bounds.x" = -OPEN, Edge, Place(0);
    BoundsMinY: Bounds "bounds.y" = -OPEN, Edge, Place(1);
    BoundsMaxX: Bounds "bounds.x" = OPEN, Edge, Place(0);
    BoundsMaxY: Bounds "bounds.y" = OPEN, Edge, Place(1);

    SwaySize: Sway "sway.size" = 0.0, AtLeastZero, Plain;
    SwayAngle: Sway "sway.angle" = 0.0, AtLeastZero, Plain;
    SwayFrequency: Sway "sway.frequency" = 0.5, AboveZero, Plain;
}

impl Param {
    // Left, right, top and bottom.
    pub(crate) const PADDING: [Self; 4] =
        [Self::PaddingLeft, Self::PaddingRight, Self::PaddingTop, Self::PaddingBottom];
    pub(crate) const DEAD_ZONE: [Self; 4] =
        [Self::DeadLeft, Self::DeadRight, Self::DeadTop, Self::DeadBottom];
    pub(crate) const HUD: [Self; 4] =
        [Self::HudLeft, Self::HudRight, Self::HudTop, Self::HudBottom];

    // Up and down. The solver reads these, and the param of the whole axis only sets both.
    pub(crate) const PAN_Y: [Self; 2] = [Self::PanUp, Self::PanDown];
    pub(crate) const LOOK_Y: [Self; 2] = [Self::LookUp, Self::LookDown];

    /// Pairs whose first may not exceed their second.
    pub(super) const ORDERED: [(Self, Self); 3] = [
        (Self::MinHeight, Self::MaxHeight),
        (Self::MinWidth, Self::MaxWidth),
        (Self::InWithin, Self::OutBeyond),
    ];
}

/// The params that someone has set, the latest last.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Params(pub(super) Vec<(Param, f32)>);

impl Params {
    pub(super) fn set(&mut self, param: Param, value: f32) {
        self.0.retain(|(known, _)| *known != param);
        self.0.push((param, value));
    }

    pub(super) fn get(&self, param: Param) -> Option<f32> {
        self.0.iter().find(|(known, _)| *known == param).map(|(_, value)| *value)
    }

    pub(super) fn forget(&mut self, setting: Setting) {
        self.0.retain(|(param, _)| param.spec().setting != setting);
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        for (param, value) in &self.0 {
            param.spec().range.check(param.spec().key, *value)?;
        }
        for (low, high) in Param::ORDERED {
            if let (Some(value), Some(limit)) = (self.get(low), self.get(high))
                && value > limit
            {
                let what = format_args!("at most {} ({limit})", high.spec().key);
                return Err(Error::expected(low.spec().key, what, value));
            }
        }
        for (one, other) in [(Param::HudLeft, Param::HudRight), (Param::HudTop, Param::HudBottom)] {
            let covered = self.get(one).unwrap_or(0.0) + self.get(other).unwrap_or(0.0);
            if covered >= 1.0 {
                return Err(Error::expected(
                    "hud",
                    "opposite sides that add up to under 1",
                    covered,
                ));
            }
        }
        Ok(())
    }
}

/// Builder methods that each turn some params of `self.params` to one value.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($value:ident) => $($param:ident),+;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $value: f32) -> Self {
            $(self.params.set($crate::setup::Param::$param, $value);)+
            self
        }
    )*};
}

pub(super) use setters;
