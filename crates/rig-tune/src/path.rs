//! Another camera's path, and how far a frame is from it.

use std::f64::consts::{PI, TAU};

use rig_core::{View, Wrap};
use rig_formats::ViewRow;
use rig_stage::Frame;

/// Times in a log are often rounded to this many seconds.
const ROUNDING: f64 = 1e-3;

/// It has the rows of each pane, in order of time.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    panes: Vec<Vec<ViewRow>>,
    /// The height of a row that has none. It is fixed, or zooming out would shrink every gap.
    height: f32,
}

impl Path {
    pub(crate) fn new(rows: &[ViewRow], height: f32) -> Self {
        let of = |pane| rows.iter().copied().filter(|row| row.pane == pane).collect::<Vec<_>>();
        Self { panes: (0..).map(of).take_while(|rows| !rows.is_empty()).collect(), height }
    }

    /// Its first time and its last.
    pub(crate) fn span(&self) -> [f64; 2] {
        let times = || self.panes.iter().flatten().map(|row| row.time);
        [f64::min, f64::max].map(|end| times().reduce(end).unwrap_or(0.0))
    }

    /// The mean over the panes, in view-heights, unless the path has nothing for that time.
    pub(crate) fn gap(&self, frame: &Frame) -> Option<f64> {
        let (time, wrap) = (frame.time(), frame.rig().wrap());
        let of_pane = |(rows, view): (&Vec<ViewRow>, View)| {
            let next = rows.partition_point(|row| row.time < time - ROUNDING);
            let to = rows.get(next)?;
            if to.time <= time + ROUNDING {
                return Some(offsets(to, &view, &wrap, self.height));
            }
            let from = &rows[next.checked_sub(1)?];
            let share = (time - from.time) / (to.time - from.time);
            let [from, to] = [from, to].map(|row| offsets(row, &view, &wrap, self.height));
            Some(std::array::from_fn(|part| from[part] + (to[part] - from[part]) * share))
        };
        let panes = self.panes.iter().zip(frame.rig().panes().iter().map(|pane| pane.view));
        let length = |parts: [f64; 4]| parts.iter().map(|it| it * it).sum::<f64>().sqrt();
        let gaps: Vec<_> = panes.filter_map(of_pane).map(length).collect();
        (!gaps.is_empty()).then(|| gaps.iter().sum::<f64>() / gaps.len() as f64)
    }
}

/// In x, y, size and angle. What the row leaves out is 0.
fn offsets(row: &ViewRow, view: &View, wrap: &Wrap, usual_height: f32) -> [f64; 4] {
    let height = row.height.or(row.width.map(|width| width / view.aspect()));
    let apart =
        (wrap.nearest(row.center, view.center) - view.center) / height.unwrap_or(usual_height);
    let turn = row.rotation.map_or(0.0, |rotation| f64::from(rotation - view.rotation));
    let zoom = height.map_or(0.0, |height| f64::from(height / view.height).ln());
    [apart.x.into(), apart.y.into(), zoom, (turn + PI).rem_euclid(TAU) - PI]
}
