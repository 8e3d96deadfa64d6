use glam::DVec2;

use crate::{
    camera::{context::Context, limits::Limits, survey::Survey},
    geometry::Pose,
    setup::ResolvedShot,
};

/// One instant of a step, as the frame stage sees it.
pub(crate) struct Moment<'a> {
    pub context: &'a Context<'a>,
    pub settings: &'a ResolvedShot,
    pub limits: &'a Limits,
    pub survey: &'a Survey,
    /// Real seconds since the last moment. With none, any jump in what is desired is faded in.
    pub dt: f64,
    /// The last moment's goal.
    pub last: Pose,
    /// Where the centre of the screen is expected to be now, unless the shot is only starting.
    pub screen: Option<DVec2>,
    /// Where a split screen puts the aim, in screens from the middle.
    pub anchor: Pose,
}
