/// In seconds of running.
const JUMP_HEIGHT: f64 = 0.45;

/// What a [`Body`](crate::Body) can do, besides going at its speed. Whatever is not set is in
/// proportion to that speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Abilities {
    /// How high a platformer jumps, in world units. The default is 0.45 seconds of running.
    pub jump_height: Option<f32>,
    /// The seconds that it takes to get there. The default is 0.36.
    pub jump_time: Option<f32>,
    /// The fastest that it falls, in world units a second. The default is three times its speed.
    pub fall_speed: Option<f32>,
    /// That of a platformer's or a walker's dash, which lasts 0.15 s. The default is three times its
    /// speed, and with 0 it cannot dash.
    pub dash_speed: Option<f32>,
    /// How fast a car turns at full lock, in radians a second. The default is 2.4.
    pub turn_rate: Option<f32>,
}

/// The same with every value, in units of the body's speed.
#[derive(Clone, Copy)]
pub(crate) struct Scaled {
    pub jump_speed: f64,
    pub gravity: f64,
    pub fall_speed: f64,
    pub dash_speed: f64,
    pub turn_rate: f64,
}

impl Abilities {
    /// How high a body of this `speed` jumps.
    pub fn jump_height_at(&self, speed: f32) -> f32 {
        self.jump_height.unwrap_or(JUMP_HEIGHT as f32 * speed)
    }

    pub(crate) fn scaled(&self, speed: f32) -> Scaled {
        let relative = |value: Option<f32>, usual| value.map_or(usual, |it| (it / speed).into());
        let (height, time) =
            (relative(self.jump_height, JUMP_HEIGHT), self.jump_time.map_or(0.36, f64::from));
        Scaled {
            jump_speed: 2.0 * height / time,
            gravity: 2.0 * height / (time * time),
            fall_speed: relative(self.fall_speed, 3.0),
            dash_speed: relative(self.dash_speed, 3.0),
            turn_rate: self.turn_rate.map_or(2.4, f64::from),
        }
    }
}
