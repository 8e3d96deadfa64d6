//! The colours of pictures and of the viewer. Those of the rig's shapes are in [`rig_core::draw`].

use rig_core::{
    Layer,
    draw::{Color, Theme},
};

pub const THEME: Theme = Theme::Light;

/// The page, and the part of the world that is on screen.
pub const PAPER: Color = Color::hex(0xffffff);
/// The part of the world that is not.
pub const UNSEEN: Color = THEME.background();
pub const BLACK: Color = Color::hex(0x000000);
pub const INK: Color = Layer::View.color(THEME);
pub const MUTED: Color = Layer::Subject.stroke(false, THEME).color;
pub const ALARM: Color = Color::hex(0xd81e2c);
pub const GHOST: Color = Color::hex(0x9a86b8);
pub const BLUE: Color = Layer::Subject.color(THEME);
pub const ORANGE: Color = Layer::Goal.color(THEME);
pub const GREEN: Color = Layer::Box.color(THEME);

/// For things that only need telling apart, such as shots.
pub const HUES: [Color; 8] = [
    BLUE,
    ORANGE,
    GREEN,
    Layer::Zone.color(THEME),
    Layer::Trigger.color(THEME),
    Layer::Bounds.color(THEME),
    Layer::Aim.color(THEME),
    Layer::DeadZone.color(THEME),
];
/// The opacity of a plot's grid line, and of the band behind a shot's name.
pub const GRID: f32 = 0.125;
pub const BAND: f32 = 0.25;
