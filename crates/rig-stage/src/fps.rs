//! When the frames of a run fall.

use std::{fmt, iter, str::FromStr};

use rig_formats::Trace;

/// Times that differ by less than this many seconds are the same moment.
pub(crate) const INSTANT: f64 = 1e-9;

pub(crate) const MOST_FRAMES: f64 = 1e7;

/// The shortest and the longest of uneven frames, in seconds.
const UNEVEN: [f64; 2] = [1.0 / 240.0, 1.0 / 20.0];

/// A frame rate. It parses from `60`, `uneven` or `trace`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fps {
    /// This many frames a second.
    Steady(f64),
    /// Each frame takes from 1/240 to 1/20 of a second, drawn from the seed.
    Uneven,
    /// A frame at every time that the trace has a row for.
    Trace,
}

/// The time of each frame.
pub type Times = Box<dyn Iterator<Item = f64>>;

impl Fps {
    /// How many uneven frames there are in a second, on average.
    pub(crate) const UNEVEN_MEAN: f64 = 2.0 / (UNEVEN[0] + UNEVEN[1]);

    /// The time of each frame from `start`, up to and including `end`.
    pub fn times(self, start: f64, end: f64, seed: u64, trace: Option<&Trace>) -> Times {
        let times: Times = match (self, trace.cloned()) {
            (Self::Steady(fps), _) => Box::new((0_u64..).map(move |n| start + n as f64 / fps)),
            (Self::Trace, Some(trace)) => {
                Box::new((0..trace.times().len()).map(move |n| trace.times()[n]))
            }
            (Self::Trace, None) => Box::new(iter::empty()),
            (Self::Uneven, _) => {
                let (mut rng, [short, long]) = (fastrand::Rng::with_seed(seed), UNEVEN);
                Box::new(iter::successors(Some(start), move |time| {
                    let next = time + short + (long - short) * rng.f64();
                    // The last frame is on the end, and no sliver.
                    (*time < end).then_some(if next + short > end { end } else { next })
                }))
            }
        };
        Box::new(times.take_while(move |time| *time <= end + INSTANT))
    }
}

impl Default for Fps {
    fn default() -> Self {
        Self::Steady(60.0)
    }
}

impl From<f64> for Fps {
    fn from(fps: f64) -> Self {
        Self::Steady(fps)
    }
}

impl FromStr for Fps {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text.trim(), text.trim().parse::<f64>()) {
            ("uneven", _) => Ok(Self::Uneven),
            ("trace", _) => Ok(Self::Trace),
            (_, Ok(fps)) if fps > 0.0 && fps.is_finite() => Ok(Self::Steady(fps)),
            _ => Err("expected a number above 0, \"uneven\" or \"trace\""),
        }
    }
}

impl fmt::Display for Fps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steady(fps) => fps.fmt(f),
            Self::Uneven => f.pad("uneven"),
            Self::Trace => f.pad("trace"),
        }
    }
}
