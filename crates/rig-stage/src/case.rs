use std::{fmt, num::NonZeroU32};

use rig_core::Vec2;

use crate::Fps;

/// The conditions in which a scenario is played. Clone one of
/// [`Scenario::cases`](crate::Scenario::cases) to change it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// When the frames fall.
    pub fps: Fps,
    /// The screen's width and height in pixels, until the scenario resizes it.
    pub screen: Vec2,
    /// Seeds uneven frames, flocks and the scenario's `math.random`.
    pub seed: u64,
    /// Values for the policy's tunables, which win over the scenario's own `set`.
    pub set: Vec<(String, f64)>,
    /// The same, for those that are text.
    pub set_text: Vec<(String, String)>,
}

impl Default for Case {
    fn default() -> Self {
        Self {
            fps: Fps::default(),
            screen: Vec2::new(1280.0, 720.0),
            seed: 0,
            set: Vec::new(),
            set_text: Vec::new(),
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} fps, {}x{}", self.fps, self.screen.x, self.screen.y)
    }
}

/// Reads `1280x720`.
pub fn parse_screen(text: &str) -> Result<Vec2, &'static str> {
    let side = |text: &str| Some(text.trim().parse::<NonZeroU32>().ok()?.get() as f32);
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(Vec2::new(side(width)?, side(height)?)))
        .ok_or("expected two whole numbers above 0, such as 1280x720")
}
