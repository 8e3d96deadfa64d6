//! What one frame shows, before any of it is added up.

use rig_core::Id;

use super::{
    dead_space,
    motion::{Motion, sources},
};
use crate::{Frame, panes::PerPane, screen::Margin};

#[derive(Debug)]
pub struct Reading {
    pub dt: f64,
    pub(crate) heights: PerPane<Height>,
    pub is_out_of_bounds: bool,
    /// The framed subject with the least room.
    pub(crate) tightest: Option<(Id, Margin)>,
    pub dead_space: Option<f64>,
    /// Speed, acceleration and jerk, as far as there have been frames to tell them from.
    pub motion: [Option<f64>; 3],
}

/// A pane's height.
#[derive(Debug)]
pub(crate) struct Height {
    pub units: f32,
    /// The pane of the last frame that it carries on from, if any.
    pub source: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Gauge {
    motion: Motion,
}

impl Gauge {
    pub fn read(&mut self, frame: &Frame) -> Reading {
        let margins = frame.framed().map(|subject| (subject.id, frame.margin(subject)));
        let panes = frame.rig.panes().iter();
        let heights = panes
            .map(|pane| Height { units: pane.view.height, source: sources(frame, pane).next() });
        Reading {
            dt: frame.rig.dt(),
            heights: heights.collect(),
            is_out_of_bounds: frame.past_bounds().is_some(),
            tightest: margins
                .min_by(|a, b| a.1.heights.total_cmp(&b.1.heights).then(a.0.cmp(&b.0))),
            dead_space: dead_space::of(frame),
            motion: self.motion(frame),
        }
    }

    /// Only [`Reading::motion`].
    pub fn motion(&mut self, frame: &Frame) -> [Option<f64>; 3] {
        self.motion.read(frame)
    }
}
