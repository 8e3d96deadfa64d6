//! Colours and strokes.

/// Red, green, blue and opacity, in sRGB. The colours are not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// An opaque colour, from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// The same colour with this opacity, from 0 to 1.
    #[must_use]
    pub const fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0 + 0.5) as u8])
    }
}

/// What a drawing lies on. A layer has the same hue on both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Bright colours, for drawing over a game.
    Dark,
    /// Deep colours, for a pale page.
    Light,
}

impl Theme {
    /// The colour behind its labels.
    pub const fn background(self) -> Color {
        match self {
            Self::Dark => Color::hex(0x000000),
            Self::Light => Color::hex(0xe4e8ee),
        }
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// In pixels.
    pub width: f32,
    /// The pixels of each dash and of each gap, unless it is solid.
    pub dash: Option<[f32; 2]>,
}

impl Stroke {
    /// A line with no gaps.
    pub const fn solid(color: Color, width: f32) -> Self {
        Self { color, width, dash: None }
    }

    /// The same with dashes and gaps of so many pixels, each at least 1.
    #[must_use]
    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dash: Some([dash, gap]), ..self }
    }
}
