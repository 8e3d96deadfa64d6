//! Colours and lines. Layers differ in dash or weight as well as in hue.

use rig_core::Layer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0).round() as u8])
    }

    /// This colour painted on an opaque one.
    pub fn over(self, ground: Self) -> Self {
        let opacity = u32::from(self.0[3]);
        let mix = |at: usize| {
            let sum = u32::from(self.0[at]) * opacity + u32::from(ground.0[at]) * (255 - opacity);
            ((sum + 127) / 255) as u8
        };
        Self([mix(0), mix(1), mix(2), 255])
    }
}

/// The page, and the part of the world that is on screen.
pub const PAPER: Colour = Colour::hex(0xffffff);
/// The part of the world that is not.
pub const UNSEEN: Colour = Colour::hex(0xe4e8ee);
pub const INK: Colour = Colour::hex(0x1b2330);
pub const MUTED: Colour = Colour::hex(0x687386);
pub const ALARM: Colour = Colour::hex(0xd81e2c);
pub const BLUE: Colour = Colour::hex(0x1565d8);
pub const ORANGE: Colour = Colour::hex(0xe67700);
pub const GREEN: Colour = Colour::hex(0x2b9348);
const PURPLE: Colour = Colour::hex(0x8347c9);
const TEAL: Colour = Colour::hex(0x0b8f9e);
const BROWN: Colour = Colour::hex(0x8a5a2b);
const PINK: Colour = Colour::hex(0xd6409f);
const OLIVE: Colour = Colour::hex(0x8a8a00);

/// For things that only need telling apart, such as shots.
pub const HUES: [Colour; 8] = [BLUE, ORANGE, GREEN, PURPLE, TEAL, BROWN, PINK, OLIVE];
/// The opacity of a grid line, and of the band behind a shot's name.
pub const GRID: f32 = 0.125;
pub const BAND: f32 = 0.25;
/// The opacity of what covers a level's art where it is off screen, or behind words.
pub const VEIL: f32 = 0.75;

/// Where a world that wraps repeats. It has the colour of bounds, with gaps since it can be crossed.
pub const SEAM: Pen = Pen { colour: BROWN, width: 2.0, dash: Some([10.0, 6.0]) };

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// Pixels on, then off.
    pub dash: Option<[f32; 2]>,
}

impl Pen {
    pub fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dash: None }
    }

    pub fn dashed(self, on: f32, off: f32) -> Self {
        Self { dash: Some([on, off]), ..self }
    }

    pub fn of(layer: Layer, active: bool) -> Self {
        let weighted = |colour, width| Self::solid(colour, if active { width } else { 1.0 });
        match layer {
            Layer::Bounds => weighted(BROWN, 4.0),
            Layer::Zone if active => Self::solid(PURPLE, 2.0),
            Layer::Zone => Self::solid(PURPLE.faded(0.5), 1.0),
            Layer::Trigger => Self::solid(TEAL, 1.0).dashed(3.0, 3.0),
            Layer::Aim => Self::solid(PINK, 2.0),
            Layer::Box => Self::solid(GREEN, 1.0),
            Layer::Goal => Self::solid(ORANGE, 2.0).dashed(8.0, 6.0),
            Layer::View => weighted(INK, 2.0),
            Layer::Subject => Self::solid(if active { BLUE } else { MUTED }, 1.0),
            other => {
                let place = Layer::ALL.iter().position(|known| *known == other).unwrap_or(0);
                Self::solid([PINK, OLIVE][place % 2], 1.0).dashed(5.0 + place as f32, 3.0)
            }
        }
    }
}
