use glam::DVec2;

use crate::{
    Axes,
    camera::{context::Context, limits::Limits, readings::Readings, survey::Survey},
    geometry::{Pose, Turn},
    setup::ResolvedShot,
};

/// One instant of a step, as the frame stage sees it.
pub(crate) struct Moment<'a> {
    pub context: &'a Context<'a>,
    pub settings: &'a ResolvedShot,
    pub limits: &'a Limits,
    pub survey: &'a Survey,
    pub readings: &'a Readings,
    /// Real seconds since the last moment. With none, any jump in what is desired is faded in.
    pub dt: f64,
    /// The last moment's goal.
    pub last: Pose,
    /// Where the centre of the screen is expected to be now, unless the shot is only starting.
    pub screen: Option<DVec2>,
    /// Where a split screen puts the aim, in screens from the middle.
    pub anchor: Pose,
}

impl Moment<'_> {
    /// How the look-ahead's axes are turned from the world's.
    #[inline]
    pub(super) fn look_axes(&self) -> Turn {
        if self.settings.axes == Axes::Screen { self.limits.lens.turn } else { Turn::UPRIGHT }
    }
}
