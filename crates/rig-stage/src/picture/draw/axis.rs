//! From values to pixels along one direction, and round numbers to label it with.

#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The least value, and a greater one.
    pub values: [f64; 2],
    /// Where they are.
    pub pixels: [f32; 2],
}

impl Axis {
    pub(super) fn pixel(&self, value: f64) -> f32 {
        let ([least, most], [from, to]) = (self.values, self.pixels);
        from + ((value - least) / (most - least) * f64::from(to - from)) as f32
    }

    /// The values that one pixel spans.
    fn grain(&self) -> f64 {
        (self.values[1] - self.values[0]) / f64::from((self.pixels[1] - self.pixels[0]).abs())
    }

    /// The pixel and label of each multiple of a step of 1, 2 or 5 that is at least `gap` pixels.
    pub(super) fn ticks(&self, gap: f32) -> impl Iterator<Item = (f32, String)> {
        let least = self.grain() * f64::from(gap);
        let power = 10f64.powf(least.log10().floor());
        let step =
            power * [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least).unwrap_or(10.0);
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let first = (self.values[0] / step).ceil();
        // Adding 0 turns -0 into 0.
        (0..100u8)
            .map(move |index| (first + f64::from(index)) * step + 0.0)
            .take_while(move |value| *value <= self.values[1] + step * 1e-9)
            .map(move |value| (self.pixel(value), format!("{value:.decimals$}")))
    }
}

#[cfg(test)]
mod tests {
    use super::Axis;

    #[test]
    fn ticks_are_round_numbers_no_closer_than_asked() {
        let ticks = |values| Axis { values, pixels: [100.0, 0.0] }.ticks(30.0).collect::<Vec<_>>();
        assert_eq!(ticks([-1.0, 9.0]), [(90.0, "0".into()), (40.0, "5".into())]);
        let labels: Vec<_> = ticks([-0.15, 0.15]).into_iter().map(|tick| tick.1).collect();
        assert_eq!(labels, ["-0.1", "0.0", "0.1"]);
    }
}
