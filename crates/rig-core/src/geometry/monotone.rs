use alloc::vec::Vec;

/// A smooth function through some values, which never passes one on its way to the next.
///
/// Each piece is a cubic. Its slopes are harmonic means of the neighbouring chords', and so at most
/// twice its own chord's. Up to three times keeps a cubic monotone (Fritsch and Carlson).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct MonotoneCurve {
    knots: Vec<Knot>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Knot {
    pub at: f64,
    pub value: f64,
    /// As it is given, the share of its natural slope that the curve has here.
    pub slope: f64,
}

impl MonotoneCurve {
    /// There must be a knot, and they must be in order. Of two in one place, the later counts.
    pub(crate) fn through(knots: impl IntoIterator<Item = Knot>) -> Self {
        let mut knots: Vec<Knot> = knots.into_iter().collect();
        knots.dedup_by(|later, kept| {
            let is_same = later.at <= kept.at;
            kept.value = if is_same { later.value } else { kept.value };
            is_same
        });
        let chords: Vec<f64> =
            knots.array_windows().map(|[a, b]| (b.value - a.value) / (b.at - a.at)).collect();
        for (at, knot) in knots.iter_mut().enumerate() {
            knot.slope *= match (chords.get(at.wrapping_sub(1)), chords.get(at)) {
                (Some(a), Some(b)) if a * b > 0.0 => 2.0 * a * b / (a + b),
                (Some(only), None) | (None, Some(only)) => *only,
                _ => 0.0,
            };
        }
        Self { knots }
    }

    pub(crate) fn at(&self, at: f64) -> f64 {
        let next = self.knots.partition_point(|knot| knot.at <= at).max(1);
        let (a, Some(b)) = (self.knots[next - 1], self.knots.get(next)) else {
            return self.knots[next - 1].value;
        };
        let width = b.at - a.at;
        let (t, rise) = ((at - a.at) / width, b.value - a.value);
        let [leave, arrive] = [a.slope, b.slope].map(|slope| slope * width);
        a.value
            + t * (leave
                + t * (3.0 * rise - 2.0 * leave - arrive + t * (leave + arrive - 2.0 * rise)))
    }
}
