//! How fast the view's corners are closing on walls, and what that asks of the brake.

use glam::{DVec2, DVec3};

use super::{
    brake::{TICKS_A_SECOND, vector},
    motion::Motion,
};
use crate::{
    constraint::{Wall, Walls},
    geometry::{Lens, Pose, greater, lesser},
};

/// How the smoothed view stands to some walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Confinement {
    /// It keeps inside them by itself, so only the offset is braked for them.
    Confined,
    /// It may run into them.
    Free,
    /// It is on its way into them. The offset may not take it further from them.
    Closing,
}

/// The view at one tick.
pub(super) struct Approach<'a> {
    /// With the raw acceleration, and with the filtered one.
    pub states: [State; 2],
    pub offset: Pose,
    pub drift: Pose,
    pub motion: &'a Motion,
    pub lens: &'a Lens,
    /// Per second: how late it is braked.
    pub rate: f64,
}

impl Approach<'_> {
    /// For each corner that faces a wall, gives the change of centre and height that moves it
    /// outward, its margin, and how much acceleration that way it has to spare.
    #[inline]
    pub(super) fn each_limit(
        &self,
        walls: &Walls,
        confinement: Confinement,
        add: &mut impl FnMut(DVec3, f64, f64),
    ) {
        let Self { states: [raw, _], motion, lens, .. } = *self;
        // A corner's path along a slant or in a turn is known only as of the last tick, so it keeps a
        // tick's travel away.
        let speed = (raw.velocity + self.drift).center.length();
        let travel = speed + (raw.velocity.rotation * raw.pose.height).abs();
        let is_exact = walls.is_box() && !motion.is_turning();
        let clearance = if is_exact { 0.0 } else { travel / TICKS_A_SECOND };
        for wall in walls.iter() {
            // The walls are those of the substep's end, and may have closed in during it.
            let is_inside = wall.margin(motion.poses[1], lens) > -1e-6 * raw.pose.height;
            let count = 1 + usize::from(motion.is_turning());
            for corner in corners(wall, lens).into_iter().take(count) {
                let spare = match (confinement, is_inside) {
                    (Confinement::Confined | Confinement::Closing, true) => {
                        self.spare_if_confined(wall, corner)
                    }
                    (Confinement::Closing, false) => 0.0,
                    _ => self.spare_if_free(wall, corner, clearance),
                };
                add(wall.normal.extend(corner.x), wall.margin(raw.pose + self.offset, lens), spare);
            }
        }
    }

    #[inline]
    fn spare_if_confined(&self, wall: Wall, corner: DVec2) -> f64 {
        let outward = wall.normal.extend(corner.x);
        let [raw, slow] = self.states.map(|it| -outward.dot(vector(it.acceleration)));
        let stale = slow - agreed(slow, raw);
        greater(self.states[1].spare(wall, corner, self.rate) - stale, 0.0)
    }

    #[inline]
    fn spare_if_free(&self, wall: Wall, corner: DVec2, clearance: f64) -> f64 {
        let [raw, filtered] = self.states.map(|it| it.spare(wall, corner, self.rate));
        let margin = wall.margin(self.states[0].pose + self.offset, self.lens);
        let stiffness = self.rate * self.rate;
        // A lerp's first step is one huge acceleration, and no danger to a wall that is far off.
        let excused = lesser(filtered - raw, 8.0 * stiffness * margin);
        // What is already past a wall is for the projection to put right.
        raw + greater(excused, 0.0) + stiffness * (greater(-margin, 0.0) - clearance)
    }
}

/// An acceleration away from a limit. The filter goes on reporting a stop that is over, so it counts
/// only as far as the raw one agrees.
#[inline]
pub(super) fn agreed(filtered: f64, raw: f64) -> f64 {
    lesser(filtered, greater(raw, 0.0))
}

/// For the two corners of a view one unit high that are nearest to a wall: how far each reaches
/// towards it, and how fast that grows as the view turns.
#[inline]
fn corners(wall: Wall, lens: &Lens) -> [DVec2; 2] {
    let normal = lens.turn.to_view(wall.normal);
    let nearest = (lens.shape / 2.0).copysign(normal);
    let is_side_on = (normal * nearest).x > (normal * nearest).y;
    let next = nearest * if is_side_on { DVec2::new(1.0, -1.0) } else { DVec2::new(-1.0, 1.0) };
    [nearest, next].map(|corner| DVec2::new(normal.dot(corner), normal.dot(corner.perp())))
}

/// The view before the brake, at one tick.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub pose: Pose,
    pub velocity: Pose,
    pub acceleration: Pose,
}

impl State {
    /// `m'' + 2k m' + k² m`, for the margin `m` between a corner and a wall.
    #[inline]
    fn spare(&self, wall: Wall, corner: DVec2, rate: f64) -> f64 {
        let (outward, spin) = (wall.normal.extend(corner.x), self.velocity.rotation);
        let ahead = self.acceleration + (self.velocity * 2.0 + self.pose * rate) * rate;
        let turning =
            corner.y * (self.acceleration.rotation + 2.0 * rate * spin) - corner.x * spin * spin;
        rate * rate * wall.limit - outward.dot(vector(ahead)) - turning * self.pose.height
    }
}
