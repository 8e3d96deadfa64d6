//! What shakes, impulses and a shot's sway ask of a view, before anything limits it.

use glam::DVec2;

use super::{
    ActiveShot,
    context::{Context, Feedback},
};
use crate::{
    Blend,
    constraint::Constraint,
    geometry::{LEAST_HEIGHT, Lens, Pose},
    shake::{Jolt, Kicks, Shaker, Swaying},
    smooth::{Damper, Eased, Pace},
};

/// Of a change in the room that the walls leave, which is sudden when the view changes cell or shot.
const ROOM_HALF_LIFE: f64 = 0.3;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Unsteady {
    pub sway: Swaying,
    /// How much of the sway is held back. A view cannot enter a cell until it fits as it is shown, and
    /// unlike a shake, a sway would keep it out of a tight one for ever.
    stilled: Eased,
    /// While a shake may zoom to make room, one over the room's size, which is 0 on an open axis.
    tightness: Option<[Damper; 2]>,
    /// It is zoomed in to make room.
    pub is_cramped: bool,
}

impl Unsteady {
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.sway.is_idle() && self.tightness.is_none()
    }

    /// What to add to the steady `view`, if anything.
    #[inline]
    pub(super) fn advance(
        &mut self,
        context: &Context,
        (shaker, kicks): (&Shaker, &mut Kicks),
        (view, is_cut): (&Feedback, bool),
        (shot, constraint): (&ActiveShot, &Constraint),
    ) -> Option<Pose> {
        let (config, clock) = (context.config, &context.world.time.unpaused);
        let steady = view.pose;
        self.sway.advance(|param| shot.target(param), clock.dt, is_cut);
        let sway = self.sway.offset(steady, config.setup.shake.seed, clock.now);
        let sway = sway.map(|sway| sway * self.sway_share(view, clock.now));
        let (jolt, last) = (shaker.jolt(steady, kicks, clock.now), self.tightness.take());
        self.is_cramped = false;
        if jolt.is_none() && sway.is_none() {
            return None;
        }
        let (comfort, now) = (&config.comfort, context.clock().now);
        let mut sum = sway.unwrap_or_default() * comfort.sway.at(now);
        if let Some(jolt) = jolt {
            let zoom =
                self.zoom(context, jolt, last.filter(|_| !is_cut), (steady.height, constraint));
            let height = -zoom * comfort.zoom.at(now) * steady.height;
            sum = sum
                + Pose { center: jolt.offset, height, rotation: jolt.angle }
                    * comfort.shake.at(now);
        }
        sum.rotation *= comfort.turning.at(now);
        sum = sum * config.motion.at(now);
        self.is_cramped &= sum.height != 0.0;
        Some(sum)
    }

    /// The share of its `height` by which a jolt zooms the view in.
    fn zoom(
        &mut self,
        context: &Context,
        jolt: Jolt,
        last: Option<[Damper; 2]>,
        (height, constraint): (f64, &Constraint),
    ) -> f64 {
        let (setup, dt) = (&context.config.setup, context.world.time.unpaused.dt);
        if setup.pixels.is_some_and(|it| it.whole_zoom) {
            return 0.0;
        }
        if setup.shake.make_room == 0.0 || setup.shake.past_bounds {
            return jolt.punch;
        }
        let room = self.room(last, constraint.walls.bounds.size(), dt);
        let needed = needed_zoom(jolt, room, height, constraint.lens);
        self.is_cramped = needed > 0.0;
        jolt.punch.max(needed.min(setup.shake.make_room.into()))
    }

    fn sway_share(&mut self, view: &Feedback, now: f64) -> f64 {
        let wanted = f64::from(view.cells[0] != view.cells[1]);
        if wanted != self.stilled.target() {
            self.stilled.set(wanted, now, Blend::default());
        }
        1.0 - self.stilled.at(now)
    }

    /// The `size` between the walls, eased from what it was on the `last` step.
    fn room(&mut self, last: Option<[Damper; 2]>, size: DVec2, dt: f64) -> DVec2 {
        let goals = size.max(DVec2::splat(LEAST_HEIGHT)).recip().to_array();
        let dampers = self.tightness.insert(last.unwrap_or(goals.map(Damper::at)));
        for (damper, goal) in dampers.iter_mut().zip(goals) {
            damper.chase(goal, Pace::spring(ROOM_HALF_LIFE), dt);
        }
        DVec2::from(dampers.map(|damper| damper.value)).abs().recip()
    }
}

/// The share of its height by which a view must zoom in for a jolt to swing both ways. It goes by
/// the jolt's envelope, so the zoom does not rattle with the noise.
fn needed_zoom(jolt: Jolt, room: DVec2, height: f64, lens: &Lens) -> f64 {
    let footprint = lens.footprint(height);
    let spare = (room - footprint).max(DVec2::ZERO);
    let swept = DVec2::new(footprint.y, footprint.x) * jolt.most_angle;
    ((2.0 * jolt.most_offset + swept - spare) / footprint).max_element()
}
