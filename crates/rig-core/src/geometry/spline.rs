use alloc::vec::Vec;

use glam::DVec2;

/// Stations between two points. With cubics between them, the pace is even to about 0.1%.
const STATIONS: usize = 16;

/// A smooth curve through some points, measured so that it can be travelled at an even pace.
///
/// Each stretch is a cubic that leaves a point at a speed in proportion to its own length. So
/// unevenly spaced points give no loops.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Spline {
    stations: Vec<Station>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Station {
    distance: f64,
    position: DVec2,
    direction: DVec2,
}

/// The cubic from `a` to `b` with these end velocities, and its velocity, at `t`.
fn hermite([a, b]: [DVec2; 2], [leave, arrive]: [DVec2; 2], t: f64) -> (DVec2, DVec2) {
    let (square, cube) = (3.0 * (b - a) - 2.0 * leave - arrive, 2.0 * (a - b) + leave + arrive);
    (a + t * (leave + t * (square + t * cube)), leave + t * (2.0 * square + 3.0 * t * cube))
}

impl Spline {
    /// The curve through one or more `points`, and how far along it each is. A tangent of length 1
    /// gives a round turn, and a shorter one a tighter turn.
    pub(crate) fn through(points: &[DVec2], tangents: &[DVec2]) -> (Self, Vec<f64>) {
        let mut last = Station { distance: 0.0, position: points[0], direction: DVec2::ZERO };
        let (mut stations, mut distances) = (Vec::from([last]), Vec::from([0.0]));
        for (ends, tangents) in points.array_windows::<2>().zip(tangents.array_windows::<2>()) {
            let velocities = tangents.map(|tangent| tangent * ends[0].distance(ends[1]));
            let curve = |station: f64| hermite(*ends, velocities, station / STATIONS as f64);
            // A corner has a station for each side, and no velocity to give their directions.
            let chord = (ends[1] - ends[0]).normalize_or_zero();
            stations.push(Station { direction: velocities[0].normalize_or(chord), ..last });
            for station in (1..=STATIONS).map(|station| station as f64) {
                // Simpson's rule on the speed.
                let speeds = [1.0, 0.5, 0.0].map(|back| curve(station - back).1.length());
                let length = (speeds[0] + 4.0 * speeds[1] + speeds[2]) / (6.0 * STATIONS as f64);
                let (position, velocity) = curve(station);
                last = Station {
                    distance: last.distance + length,
                    position,
                    direction: if velocity.length() > 1e-6 * length {
                        velocity.normalize()
                    } else {
                        chord
                    },
                };
                stations.push(last);
            }
            distances.push(last.distance);
        }
        (Self { stations }, distances)
    }

    pub(crate) fn length(&self) -> f64 {
        self.stations[self.stations.len() - 1].distance
    }

    /// The point this share of the way along.
    pub(crate) fn at(&self, share: f64) -> DVec2 {
        let end = self.stations[self.stations.len() - 1];
        let distance = share.max(0.0) * end.distance;
        let next = self.stations.partition_point(|station| station.distance <= distance).max(1);
        let (from, Some(to)) = (self.stations[next - 1], self.stations.get(next)) else {
            return end.position;
        };
        let length = to.distance - from.distance;
        let velocities = [from.direction * length, to.direction * length];
        hermite([from.position, to.position], velocities, (distance - from.distance) / length).0
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.stations.iter_mut().for_each(|station| station.position += by);
    }
}
