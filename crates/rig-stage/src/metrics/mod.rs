//! How well a camera did. The rig is asked only whom its shot frames. Every figure comes from the
//! views and the subjects, so that a fault in the solver cannot hide itself.

mod ahead;
mod bob;
mod dead_space;
mod measurer;
mod motion;
mod totals;

pub use measurer::Measurement;
pub use measurer::Measurer;
pub use totals::Totals;

/// What was measured over a run.
///
/// The *framed* subjects are those whom the shot frames or keeps, with a weight above 0, while no
/// sequence plays. *Motion* is that of the fastest edge of any pane, so zooming and turning count.
/// Cuts, resizes, origin shifts and snapping to pixels are not motion. What is behind a letterbox
/// bar is not on screen.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// How many frames there were.
    pub frames: u64,
    /// Seconds from the first frame to the last.
    pub duration: f64,
    /// Seconds for which any framed subject was not wholly on screen. A frame counts for the time
    /// since the one before.
    pub time_off_screen: f64,
    /// Frames on which a corner of any pane was past the rig's bounds, or its room's.
    pub frames_out_of_bounds: u64,
    /// The least room between a framed subject and the screen's edge, in view-heights. It is below
    /// 0 for one that was past the edge. There is none if nobody was framed.
    pub smallest_margin: Option<f64>,
    /// The mean share of the screen outside the box around the framed subjects, from 0 to 1.
    /// Each pane has a box of its own. There is none if nobody was framed.
    pub dead_space: Option<f64>,
    /// The least height of any pane, in world units.
    pub min_height: f32,
    /// The greatest height of any pane, in world units.
    pub max_height: f32,
    /// The highest speed, in view-heights per second.
    pub peak_speed: f64,
    /// The root mean square of speed over time.
    pub rms_speed: f64,
    /// The highest acceleration, in view-heights per second squared.
    pub peak_acceleration: f64,
    /// The root mean square of acceleration over time.
    pub rms_acceleration: f64,
    /// The highest jerk, in view-heights per second cubed.
    pub peak_jerk: f64,
    /// The root mean square of jerk over time.
    pub rms_jerk: f64,
    /// How often zooming in turned to zooming out, or out to in, by more than 1% of the height.
    /// Panes that turn on the same frame count once.
    pub zoom_reversals: u64,
    /// How far it zoomed in all, in and out, in doublings of the height.
    pub zoom_travel: f64,
    /// Travel up or down the screen that was undone within a second, counting both ways, in
    /// view-heights for each second of the run.
    pub bob: f64,
    /// The share of the time for which it moved at under 0.01 view-heights a second, from 0 to 1.
    pub share_at_rest: f64,
    /// The least time in which a framed subject would have reached the screen's edge, had it kept its
    /// velocity and the view stood still. An edge that is at the bounds hides nothing, and does not
    /// count. There is none if nobody moved.
    pub seconds_ahead: Option<f64>,
}

/// One of the [`Metrics`] that a scenario can limit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Metric {
    /// Its key in a scenario.
    pub name: &'static str,
    /// What follows a figure, with its space. A count has none.
    pub unit: &'static str,
    /// Whether a camera does better with more of it.
    pub more_is_better: bool,
    /// Its value, unless there was nothing to measure.
    pub of: fn(&Metrics) -> Option<f64>,
}

impl Metric {
    /// Each of them.
    pub const ALL: &[Self] = &[
        Self::new("time_off_screen", " s", |all| Some(all.time_off_screen)),
        Self::new("frames_out_of_bounds", "", |all| Some(all.frames_out_of_bounds as f64)),
        Self::new("smallest_margin", " view-heights", |all| all.smallest_margin).wanted(),
        Self::new("dead_space", " of the screen", |all| all.dead_space),
        Self::new("peak_speed", " view-heights/s", |all| Some(all.peak_speed)),
        Self::new("rms_speed", " view-heights/s", |all| Some(all.rms_speed)),
        Self::new("peak_acceleration", " view-heights/s²", |all| Some(all.peak_acceleration)),
        Self::new("rms_acceleration", " view-heights/s²", |all| Some(all.rms_acceleration)),
        Self::new("peak_jerk", " view-heights/s³", |all| Some(all.peak_jerk)),
        Self::new("rms_jerk", " view-heights/s³", |all| Some(all.rms_jerk)),
        Self::new("zoom_reversals", "", |all| Some(all.zoom_reversals as f64)),
        Self::new("zoom_travel", " doublings", |all| Some(all.zoom_travel)),
        Self::new("bob", " view-heights/s", |all| Some(all.bob)),
        Self::new("share_at_rest", " of the time", |all| Some(all.share_at_rest)).wanted(),
        Self::new("seconds_ahead", " s", |all| all.seconds_ahead).wanted(),
    ];

    /// Its name in words.
    pub fn label(&self) -> String {
        self.name.replace('_', " ")
    }

    /// A value of it, without the unit.
    pub fn figure(&self, value: f64) -> String {
        let is_count = self.unit.is_empty();
        format!("{value:.0$}", if is_count { 0 } else { 2 })
    }

    const fn new(name: &'static str, unit: &'static str, of: fn(&Metrics) -> Option<f64>) -> Self {
        Self { name, unit, more_is_better: false, of }
    }

    const fn wanted(self) -> Self {
        Self { more_is_better: true, ..self }
    }
}
