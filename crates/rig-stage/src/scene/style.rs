//! The colours of pictures and of the viewer. Those of the rig's shapes are in [`rig_core::draw`].

use rig_core::{
    Layer,
    draw::{Color, Theme},
};

/// That of the rig's shapes.
pub const THEME: Theme = Theme::Light;

/// The page, and the part of the world that is on screen.
pub const PAPER: Color = Color::hex(0xffffff);
/// The part of the world that is not.
pub const UNSEEN: Color = THEME.background();
/// Letterbox bars, and what is outside the viewport.
pub const BLACK: Color = Color::hex(0x000000);
/// Text, and the view.
pub const INK: Color = Layer::View.color(THEME);
/// What matters less.
pub const MUTED: Color = Layer::Subject.stroke(false, THEME).color;
/// A failure, or someone who is lost.
pub const ALARM: Color = Color::hex(0xd81e2c);
/// Another run of the same play.
pub const GHOST: Color = Color::hex(0x9a86b8);
/// A kept subject's colour.
pub const BLUE: Color = Layer::Subject.color(THEME);
/// The goal's.
pub const ORANGE: Color = Layer::Goal.color(THEME);
/// That of the box around the subjects.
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
/// The opacity of a plot's grid line.
pub const GRID: f32 = 0.125;
/// That of the band behind a shot's name.
pub const BAND: f32 = 0.25;
