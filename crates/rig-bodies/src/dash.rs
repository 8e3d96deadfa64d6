//! A short burst of speed.

const SECONDS: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dash {
    seconds_left: f64,
    was_pressed: bool,
    /// It has dashed since it last stood on the ground.
    is_spent: bool,
}

impl Dash {
    /// Whether one starts now.
    pub(crate) fn starts(&mut self, is_pressed: bool, is_grounded: bool) -> bool {
        self.is_spent &= !is_grounded || self.seconds_left > 0.0;
        let starts = is_pressed && !self.was_pressed && !self.is_spent;
        self.was_pressed = is_pressed;
        if starts {
            (self.seconds_left, self.is_spent) = (SECONDS, true);
        }
        starts
    }

    /// Lets `dt` pass, and returns whether it was dashing then.
    pub(crate) fn advance(&mut self, dt: f64) -> bool {
        let is_dashing = self.seconds_left > 0.0;
        self.seconds_left = (self.seconds_left - dt).max(0.0);
        is_dashing
    }
}
