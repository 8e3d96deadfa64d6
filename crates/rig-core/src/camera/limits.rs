use glam::{BVec2, DVec2, DVec4, Vec2};

use super::context::Context;
use crate::{
    Oversize, YAxis,
    constraint::{CellId, Constraint, Outline, Space, Walls},
    geometry::{Extent, Insets, Lens, Pose, Region, Turn, clamp, lesser},
    setup::{Param, ResolvedShot},
};

/// The share of the padding that the brake defends. With less, a blow at the edge is a jolt. With
/// all of it, every jump moves the view.
const DEFENDED: f64 = 0.5;

/// What one shot allows at one instant.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Limits {
    pub lens: Lens,
    /// The shot's bounds, inside the rig's.
    pub space: Space,
    /// The box around them.
    pub bounds: Region,
    /// The cell of them that the goal is in.
    pub walls: Walls,
    /// The box around that, for clipping subjects to.
    pub extent: Extent,
    pub oversize: Oversize,
    pub min_height: f64,
    pub max_height: f64,
    /// The greatest height that the walls allow.
    pub room: f64,
    pub padding: Insets,
    /// The share of that padding that the brake defends, on each side.
    pub defended: DVec4,
    pub anchored: BVec2,
    /// The way that things fall.
    pub down: DVec2,
    pub soft_stop: f64,
    /// With whole-number zoom, the height at which the art's pixels are the screen's.
    pub native_height: Option<f64>,
    /// The box around the zone that selected the shot.
    pub zone: Option<Region>,
}

/// What a shot's limits depend on, besides its settings.
pub(crate) struct Situation {
    pub time: f64,
    pub rotation: f64,
    pub zone: Option<Region>,
    /// The zone's polygon, if the shot is confined to one.
    pub outline: Option<Outline>,
    /// With none, the goal is held only by the box around the cells.
    pub cell: Option<CellId>,
}

impl Limits {
    pub(crate) fn new(settings: &ResolvedShot, context: &Context, situation: Situation) -> Self {
        let Situation { time, rotation, zone, outline, cell } = situation;
        let (config, setup, shape) = (context.config, &context.config.setup, context.pane.shape);
        let hud = settings.hud(setup.y_axis, context.bars_at(time));
        let lens = Lens { shape, hud, turn: Turn::new(rotation) };
        let space = Space {
            level: config.bounds.region,
            own: zone
                .filter(|_| settings.confined)
                .map_or(settings.bounds(), |it| setup.wrap.opened(it)),
            outlines: [config.bounds.outline.clone(), outline],
            least: shape * 2.5 * config.unit(),
            slack: 0.0,
        };
        let walls = cell.map_or_else(|| space.bounds().into(), |cell| space.walls(cell));
        let room = Constraint::new(&lens, &walls, setup.oversize).room();

        let (mut min_height, mut max_height) = settings.heights(shape.x);
        let whole_zoom = setup.pixels.filter(|pixels| pixels.whole_zoom);
        let native_height =
            whole_zoom.map(|it| f64::from(context.pane.screen.y) * f64::from(it.size));
        if let Some(native) = native_height {
            max_height = native / libm::ceil(native / max_height.min(room) - 1e-6).max(1.0);
            min_height = whole_height_above(min_height, native).min(max_height);
        }
        // A dead zone asks for the view to stay put, so it gives up its share of the padding.
        let Insets { min, max } = settings.sides(Param::DEAD_ZONE, setup.y_axis);
        let strays = DVec4::new(min.x, min.y, max.x, max.y);
        Self {
            lens,
            bounds: space.bounds(),
            space,
            extent: walls.bounds.to_rect().into(),
            walls,
            oversize: setup.oversize,
            min_height,
            max_height,
            room,
            padding: settings.sides(Param::PADDING, setup.y_axis),
            defended: (1.0 - strays).max(DVec4::ZERO) * DEFENDED,
            anchored: settings.anchored(),
            down: if setup.y_axis == YAxis::Up { DVec2::NEG_Y } else { DVec2::Y },
            soft_stop: settings[Param::SoftStop],
            native_height,
            zone,
        }
    }

    /// Its walls and zoom limits, with nobody to keep.
    #[inline]
    pub(crate) fn constraint(&self) -> Constraint<'_> {
        let heights = (self.legal_height(0.0), self.tallest());
        Constraint { heights, ..Constraint::new(&self.lens, &self.walls, self.oversize) }
    }

    #[inline]
    pub(crate) fn legal_height(&self, height: f64) -> f64 {
        clamp(height, self.min_height, self.tallest())
    }

    #[inline]
    pub(crate) fn tallest(&self) -> f64 {
        lesser(self.max_height, self.room)
    }

    /// The nearest height within the zoom limits and the box around the bounds.
    #[inline]
    pub(crate) fn boxed_height(&self, height: f64) -> f64 {
        let tallest = if self.space.has_cells() {
            self.tallest_in(&self.bounds.into())
        } else {
            self.tallest()
        };
        clamp(height, self.legal_height(0.0), tallest)
    }

    /// The nearest view within the same.
    pub(crate) fn boxed(&self, pose: Pose) -> Pose {
        let height = self.boxed_height(pose.height);
        Pose {
            center: self.lens.centers_inside(self.bounds, height).nearest(pose.center),
            height,
            ..pose
        }
    }

    pub(crate) fn shift(&mut self, by: DVec2, cell: Option<CellId>) {
        self.space.shift(by);
        self.bounds = self.space.bounds();
        self.walls = cell.map_or(self.bounds.into(), |cell| self.space.walls(cell));
        self.extent = self.walls.bounds.to_rect().into();
        self.zone = self.zone.map(|zone| zone.moved(by));
    }

    /// The greatest height in another cell.
    pub(crate) fn tallest_in(&self, walls: &Walls) -> f64 {
        lesser(self.max_height, Constraint::new(&self.lens, walls, self.oversize).room())
    }

    /// The least height at which the view may rest that is at least `height`, or else the greatest.
    #[inline]
    pub(crate) fn resting_height(&self, height: f64) -> f64 {
        self.legal_height(
            self.native_height.map_or(height, |native| whole_height_above(height, native)),
        )
    }

    /// The nearest centre from which a view of this height is inside the walls.
    #[inline]
    pub(crate) fn inside(&self, center: DVec2, height: f64) -> DVec2 {
        if self.walls.is_box() {
            return self.lens.centers_inside(self.walls.bounds, height).nearest(center);
        }
        let constraint = Constraint::new(&self.lens, &self.walls, self.oversize);
        constraint.nearest(Pose { center, height, rotation: 0.0 }).0.center
    }

    /// Whether a subject here can be kept. One outside the bounds is only framed.
    #[inline]
    pub(crate) fn admits(&self, position: Vec2) -> bool {
        Extent::from(self.bounds.to_rect()).encloses(Extent::point(position))
            && self.space.encloses(position.as_dvec2())
    }
}

fn whole_height_above(height: f64, native: f64) -> f64 {
    native / libm::floor(native / height + 1e-6).max(1.0)
}
