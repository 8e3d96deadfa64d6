//! Confine: the legal goal that is nearest to what a shot asks for.
//!
//! The order is the promises': bounds, then zoom limits, then kept subjects, then the aim.

pub(crate) mod anticipate;
mod corners;
mod enclosure;
pub(crate) mod keep;
mod limits;
mod walls;

use glam::DVec2;

pub(crate) use enclosure::Enclosure;
pub(crate) use limits::Limits;
pub(crate) use walls::{Outline, Walls};

use crate::{
    Limit,
    frame::{Spread, Wish},
    geometry::{Insets, Pose, Region, Turn, clamp, greater},
};

/// A goal, and the strongest limit that moved it from the wish.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Goal {
    pub pose: Pose,
    pub limit: Option<Limit>,
    /// How far it was led round a corner.
    pub detour: DVec2,
}

/// With no wish, the goal stays at `last`.
#[inline]
pub(crate) fn goal(
    wish: Option<Wish>,
    last: Pose,
    kept: &Spread,
    limits: &Limits,
    outline: Option<&Outline>,
) -> Goal {
    let lens = &limits.lens;
    let wished_height = wish.map_or(last.height, |wish| wish.height);
    let needed = kept
        .padded
        .region()
        .map_or(0.0, |padded| lens.height_showing(padded.grown(limits.whole_margin(kept)).size()));
    let wanted = greater(wished_height, needed);
    let height = limits.resting_height(wanted);

    let inside = lens.centers_inside(limits.bounds, height);
    let wished_center = wish.map_or(last.center, |wish| {
        softened(
            lens.turn.to_world(wish.aim - lens.clear_part(height).center()),
            inside,
            limits.soft_stop,
        )
    });
    // A fit has no room to spare, so rounding must not count against it.
    let is_legal = inside.nearest(wished_center) == wished_center
        && limits.has_room_for(kept.padded, wished_center, height * (1.0 + 1e-12));
    let mut placed = if is_legal {
        Placed { center: wished_center, limit: None }
    } else {
        let showing = kept.padded.region().map(|padded| {
            lens.centers_showing(limits.trimmed(padded.grown(limits.margin(kept, height))), height)
        });
        place(wished_center, showing, inside, lens.turn)
    };
    let direct = placed.center;
    if let Some(outline) = outline.filter(|_| wish.is_some()) {
        let detour = outline.detour(placed.center, lens.footprint(height));
        if detour != DVec2::ZERO {
            placed = Placed {
                center: inside.nearest(placed.center + detour),
                limit: Some(Limit::Bounds),
            };
        }
    }

    let limit = if placed.limit == Some(Limit::Bounds) || height == limits.room {
        Some(Limit::Bounds)
    } else if height < wanted {
        Some(Limit::MaxHeight)
    } else if placed.limit.is_some() || (height == needed && needed > wished_height * (1.0 + 1e-9))
    {
        Some(Limit::Keep)
    } else {
        (height > wished_height * (1.0 + 1e-9)).then_some(Limit::MinHeight)
    };
    let pose = Pose { center: placed.center, height, rotation: last.rotation };
    Goal { pose, limit, detour: pose.center - direct }
}

/// Bends `center` along a parabola that leaves it alone `distance` inside `inside`, and comes to
/// rest on the edge when it is `distance` outside.
#[inline]
fn softened(center: DVec2, inside: Region, distance: f64) -> DVec2 {
    if distance == 0.0 {
        return center;
    }
    let distance =
        (inside.size() / 2.0).clamp(DVec2::splat(1e-9), DVec2::splat(distance.max(1e-9)));
    let slowing = |past: DVec2| {
        let into = (past + distance).clamp(DVec2::ZERO, 2.0 * distance);
        into * into / (4.0 * distance)
    };
    center - slowing(center - inside.max) + slowing(inside.min - center)
}

pub(crate) struct Placed {
    pub center: DVec2,
    pub limit: Option<Limit>,
}

/// Moves `center` into `showing` (in view axes) as far as `inside` (in world axes) allows.
#[inline]
pub(crate) fn place(center: DVec2, showing: Option<Region>, inside: Region, turn: Turn) -> Placed {
    let show =
        |center: DVec2| showing.map_or(center, |showing| nearest_turned(showing, center, turn));
    let shown = show(center);
    let mut placed = inside.nearest(shown);
    let moved = |a: DVec2, b: DVec2| !a.abs_diff_eq(b, 1e-9 * (1.0 + a.abs().max_element()));
    let limit = match (moved(placed, shown), moved(shown, center)) {
        (true, _) => Some(Limit::Bounds),
        (false, kept) => kept.then_some(Limit::Keep),
    };
    // Turned, the two regions' axes differ, and sliding along the wall may satisfy both. The nearer
    // the view is to parallel with the wall, the wilder that slide, so there it is given up.
    if !turn.is_upright() && limit == Some(Limit::Bounds) {
        let slid = (0..256).fold(placed, |center, _| inside.nearest(show(center)));
        placed += (slid - placed) * clamp((turn.obliqueness() - 0.25) * 4.0, 0.0, 1.0);
    }
    Placed { center: placed, limit }
}

/// The point of `region`, which is in view axes, that is nearest to a point of the world.
#[inline]
fn nearest_turned(region: Region, point: DVec2, turn: Turn) -> DVec2 {
    if turn.is_upright() {
        return region.nearest(point);
    }
    let turned = turn.to_view(point);
    point + turn.to_world(region.nearest(turned) - turned)
}

impl Limits {
    /// The nearest centre from which a view of this height shows `target`, which is in view axes.
    #[inline]
    pub(crate) fn nearest_showing(
        &self,
        target: Option<Region>,
        center: DVec2,
        height: f64,
    ) -> DVec2 {
        let showing = target.map(|target| self.lens.centers_showing(target, height));
        showing.map_or(center, |showing| nearest_turned(showing, center, self.lens.turn))
    }

    /// What to add to `kept.padded`: the shot's padding, less whatever part of all the padding a
    /// view of this height has no room for.
    #[inline]
    fn margin(&self, kept: &Spread, height: f64) -> Insets {
        self.margin_within(kept, self.spare_share(kept, height))
    }

    /// The same for a view that has room for all of it.
    #[inline]
    fn whole_margin(&self, kept: &Spread) -> Insets {
        if self.anchored.any() { self.margin(kept, f64::INFINITY) } else { self.padding }
    }

    /// The share of the padding, on each axis, that fits around `kept` at this height.
    #[inline]
    fn spare_share(&self, kept: &Spread, height: f64) -> DVec2 {
        // A designer who fixed the aim wants it moved only to show someone, not to pad them.
        let most = DVec2::select(self.anchored, DVec2::ZERO, DVec2::ONE);
        let whole = Region::from(kept.whole.rect()).size();
        let padding = Region::from(kept.padded.rect()).size() - whole + self.padding.total();
        let spare = self.lens.clear_size(height) - whole;
        if spare.cmpge(padding).all() {
            return most;
        }
        (spare / padding.max(DVec2::splat(f64::MIN_POSITIVE))).clamp(DVec2::ZERO, most)
    }

    #[inline]
    fn margin_within(&self, kept: &Spread, share: DVec2) -> Insets {
        if share == DVec2::ONE {
            return self.padding;
        }
        let (whole, padded) = (Region::from(kept.whole.rect()), Region::from(kept.padded.rect()));
        let own = Insets { min: whole.min - padded.min, max: padded.max - whole.max };
        Insets {
            min: (own.min + self.padding.min) * share - own.min,
            max: (own.max + self.padding.max) * share - own.max,
        }
    }
}
