//! The kinds of debug shape, and how each looks.

use core::fmt;

use super::{Color, Stroke, Theme};

/// What a [`Shape`](crate::Shape) shows. Drawing them in this order puts the small things on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// The rig's bounds, and the shot's if it has its own.
    Bounds,
    /// Where a world that wraps repeats.
    Seam,
    /// Each zone that is switched on. The one in play is active.
    Zone,
    /// Each screen trigger, and the two rectangles of a zoom by triggers.
    Trigger,
    /// The dead zone, as it is on screen.
    DeadZone,
    /// With a dead zone, a small diamond on the point that pushes it: the aim with its look-ahead.
    Aim,
    /// The shot's rail, which goes out and comes back along itself, and each attractor's two circles.
    Guide,
    /// The padded box around what the shot frames.
    Box,
    /// Where the view would come to rest, unless the screen is split.
    Goal,
    /// What each pane shows, and within the view, not active, the part that the HUD leaves clear.
    View,
    /// Each subject, lingering place and point. Those that are kept are active.
    Subject,
}

impl Layer {
    /// Every layer, in order.
    pub const ALL: &[Self] = &[
        Self::Bounds,
        Self::Seam,
        Self::Zone,
        Self::Trigger,
        Self::DeadZone,
        Self::Aim,
        Self::Guide,
        Self::Box,
        Self::Goal,
        Self::View,
        Self::Subject,
    ];

    /// The colour of its active shapes.
    pub const fn color(self, theme: Theme) -> Color {
        let [light, dark] = match self {
            Self::Bounds | Self::Seam => [0x8a5a2b, 0xd9a066],
            Self::Zone => [0x8347c9, 0xb478ff],
            Self::Trigger => [0x0b8f9e, 0x46dcdc],
            Self::DeadZone => [0x8a8a00, 0xe6e13c],
            Self::Aim | Self::Guide => [0xd6409f, 0xff6ec3],
            Self::Box => [0x2b9348, 0x3ce15a],
            Self::Goal => [0xe67700, 0xff961e],
            Self::View => [0x1b2330, 0xffffff],
            Self::Subject => [0x1565d8, 0x64b4ff],
        };
        Color::hex(if matches!(theme, Theme::Light) { light } else { dark })
    }

    /// How its shapes are outlined. Layers of one hue differ in dash or width.
    pub const fn stroke(self, active: bool, theme: Theme) -> Stroke {
        let color = self.color(theme);
        let (thin, bold) = (Stroke::solid(color, 1.0), Stroke::solid(color, 2.0));
        match (self, active) {
            (Self::Bounds, true) => Stroke::solid(color, 4.0),
            (Self::Seam, _) => bold.dashed(10.0, 6.0),
            (Self::Zone | Self::View, true) | (Self::Aim, _) => bold,
            (Self::Zone, false) => Stroke::solid(color.faded(0.5), 1.0),
            (Self::Trigger, _) => thin.dashed(3.0, 3.0),
            (Self::DeadZone | Self::Guide, _) => thin.dashed(8.0, 3.0),
            (Self::Goal, _) => bold.dashed(8.0, 6.0),
            (Self::Subject, false) => {
                let grey = if matches!(theme, Theme::Light) { 0x687386 } else { 0xb4bcc8 };
                Stroke::solid(Color::hex(grey), 1.0)
            }
            (Self::Bounds | Self::Box | Self::View | Self::Subject, _) => thin,
        }
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bounds => "bounds",
            Self::Seam => "seams",
            Self::Zone => "zones",
            Self::Trigger => "triggers",
            Self::DeadZone => "dead zone",
            Self::Aim => "aim",
            Self::Guide => "guides",
            Self::Box => "box",
            Self::Goal => "goal",
            Self::View => "view",
            Self::Subject => "subjects",
        })
    }
}
