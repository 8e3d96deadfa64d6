use glam::{BVec2, DVec2, Vec2};

use crate::{
    Oversize,
    geometry::{Extent, Insets, LEAST_HEIGHT, Lens, Pose, Region, Turn, clamp, lesser},
    scene::Scene,
    setup::{Dial, Recipe},
};

/// What one shot allows at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Limits {
    pub lens: Lens,
    /// The shot's bounds, inside the rig's.
    pub bounds: Region,
    /// The same, for testing subjects against.
    pub extent: Extent,
    pub min_height: f64,
    pub max_height: f64,
    /// The greatest height that the bounds allow.
    pub room: f64,
    pub padding: Insets,
    pub anchored: BVec2,
    pub soft_stop: f64,
    /// With whole-number zoom, the height at which the art's pixels are the screen's.
    pub native_height: Option<f64>,
    /// The box around the zone that selected the shot.
    pub zone: Option<Region>,
}

impl Limits {
    #[inline]
    pub(crate) fn new(recipe: &Recipe, scene: &Scene, rotation: f64, zone: Option<Region>) -> Self {
        let lens =
            Lens { shape: scene.shape, hud: recipe.hud(scene.y_axis), turn: Turn::new(rotation) };
        let (mut min_height, mut max_height) = recipe.heights(scene.shape.x);
        let own = zone.filter(|_| recipe.confined).unwrap_or(recipe.bounds());
        let bounds = overlap(own, scene.bounds, scene.shape * 2.5 * scene.unit);

        let room = Self::room(&lens, bounds, scene.oversize);
        let native_height = scene
            .pixels
            .filter(|pixels| pixels.whole_zoom)
            .map(|pixels| scene.lines * f64::from(pixels.size));
        if let Some(native) = native_height {
            max_height = native / libm::ceil(native / max_height.min(room) - 1e-6).max(1.0);
            min_height = whole_height_above(min_height, native).min(max_height);
        }
        Self {
            lens,
            bounds,
            extent: bounds.to_rect().into(),
            min_height,
            max_height,
            room,
            padding: recipe.sides(Dial::PADDING, scene.y_axis),
            anchored: recipe.anchored(),
            soft_stop: recipe[Dial::SoftStop],
            native_height,
            zone,
        }
    }

    #[inline]
    pub(crate) fn room(lens: &Lens, bounds: Region, oversize: Oversize) -> f64 {
        match oversize {
            Oversize::Shrink => lens.height_inside(bounds).max(LEAST_HEIGHT),
            Oversize::Center => f64::INFINITY,
        }
    }

    #[inline]
    pub(crate) fn legal_height(&self, height: f64) -> f64 {
        clamp(height, self.min_height, self.tallest())
    }

    #[inline]
    pub(crate) fn tallest(&self) -> f64 {
        lesser(self.max_height, self.room)
    }

    /// Whether a view shows all of `target`, which is in view axes, and the shot's padding around it.
    #[inline]
    pub(super) fn has_room_for(&self, target: Extent, center: DVec2, height: f64) -> bool {
        let clear = self.lens.clear_part(height).moved(self.lens.turn.to_view(center));
        clear.encloses(Region::from(target.rect()).grown(self.padding))
    }

    /// The least height at which the view may rest that is at least `height`, or else the greatest.
    #[inline]
    pub(crate) fn resting_height(&self, height: f64) -> f64 {
        self.legal_height(
            self.native_height.map_or(height, |native| whole_height_above(height, native)),
        )
    }

    /// The nearest pose within the zoom limits and the bounds.
    pub(crate) fn legal(&self, pose: Pose) -> Pose {
        let height = self.legal_height(pose.height);
        Pose {
            center: self.lens.centers_inside(self.bounds, height).nearest(pose.center),
            height,
            ..pose
        }
    }

    /// Whether a subject here can be kept. One outside the bounds or the walls is only framed.
    #[inline]
    pub(crate) fn admits(&self, position: Vec2, scene: &Scene) -> bool {
        self.extent.encloses(Extent::point(position)) && scene.is_walled_in(position)
    }

    /// The part of a subject's outline that is inside the bounds, in view axes.
    #[inline]
    pub(crate) fn visible_part(&self, outline: Extent) -> Extent {
        self.lens.turn.extent_to_view(outline.clipped(self.extent))
    }

    /// A box in view axes without what lies past the bounds, which no view needs to show.
    #[inline]
    pub(super) fn trimmed(&self, region: Region) -> Region {
        if self.lens.turn.is_upright() { region.within(self.bounds) } else { region }
    }
}

/// The part of `own` that is inside the `level`. As a moving zone leaves the level, that stops
/// shrinking at `least`, and stays at the level's edge.
#[inline]
fn overlap(own: Region, level: Region, least: DVec2) -> Region {
    let (shared, least) = (own.within(level), least.min(own.size()));
    if shared.size().cmpge(least).all() {
        return shared;
    }
    let short = (least - shared.size()).max(DVec2::ZERO);
    shared.grown(Insets::even(short)).within(level)
}

fn whole_height_above(height: f64, native: f64) -> f64 {
    native / libm::floor(native / height + 1e-6).max(1.0)
}
