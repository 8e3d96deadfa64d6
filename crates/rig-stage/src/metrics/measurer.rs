//! What one frame shows, before any of it is added up.

use rig_core::{Id, Pane};

use super::{
    ahead, dead_space,
    motion::{Motion, beside, sources},
};
use crate::{
    Frame,
    panes::PerPane,
    screen::{Margin, Screen},
};

/// What a [`Measurer`] found in one frame, for [`Totals`](super::Totals) to add up.
#[derive(Debug)]
pub struct Measurement {
    pub(crate) dt: f64,
    pub(crate) heights: PerPane<Height>,
    pub(crate) is_out_of_bounds: bool,
    pub(crate) seconds_ahead: Option<f64>,
    /// The framed subject with the least room.
    pub(crate) tightest: Option<(Id, Margin)>,
    pub(crate) dead_space: Option<f64>,
    /// Speed, acceleration and jerk, as far as there have been frames to tell them from.
    pub(crate) motion: [Option<f64>; 3],
}

/// A pane's height, and how it has moved.
#[derive(Debug)]
pub(crate) struct Height {
    pub units: f32,
    /// The pane of the last frame that it carries on from, if any.
    pub source: Option<usize>,
    /// Since that one: in doublings of the height, and along the screen's y in view-heights.
    pub zoomed: f64,
    pub risen: f64,
}

impl Height {
    fn of(frame: &Frame, pane: &Pane) -> Self {
        let (units, source) = (pane.view.height, sources(frame, pane).next());
        let before = source.map_or(pane.view, |at| beside(frame, &frame.before[at], pane));
        let moved = (pane.view.center - before.center) + (pane.view.remainder - before.remainder);
        Self {
            units,
            source,
            zoomed: f64::from(units / before.height).log2(),
            risen: Screen::from(pane.view).along_axes(moved.as_dvec2()).y / f64::from(units),
        }
    }
}

/// Measures the frames of one run, in order.
#[derive(Clone, Debug, Default)]
pub struct Measurer {
    motion: Motion,
}

impl Measurer {
    /// Measures the next.
    pub fn read(&mut self, frame: &Frame) -> Measurement {
        let margins = frame.framed().map(|subject| (subject.id, frame.margin(subject)));
        let heights = frame.rig.panes().iter().map(|pane| Height::of(frame, pane));
        Measurement {
            dt: frame.rig.dt(),
            heights: heights.collect(),
            is_out_of_bounds: frame.past_bounds().is_some(),
            tightest: margins
                .min_by(|a, b| a.1.heights.total_cmp(&b.1.heights).then(a.0.cmp(&b.0))),
            seconds_ahead: ahead::of(frame),
            dead_space: dead_space::of(frame),
            motion: self.motion(frame),
        }
    }

    /// Measures only the next frame's speed, acceleration and jerk, as far as it can yet tell them.
    pub fn motion(&mut self, frame: &Frame) -> [Option<f64>; 3] {
        self.motion.read(frame)
    }
}
