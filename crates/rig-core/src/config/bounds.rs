use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use crate::{
    Area, Wrap,
    constraint::{Outline, Space},
    geometry::Region,
};

/// The edge of the level.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bounds {
    /// The box around it.
    pub region: Region,
    /// The edge itself, if it is not that box.
    pub outline: Option<Outline>,
    /// Where the outline's corners are now.
    pub corners: Option<Vec<Vec2>>,
}

impl Bounds {
    /// The world has moved by `shift` since the area was written.
    pub(crate) fn new(area: &Area, shift: DVec2, wrap: &Wrap) -> Self {
        let outline = area.outline().map(|corners| Outline::from((corners, DVec2::ZERO)));
        let mut bounds = Self { region: wrap.opened(area.rect().into()), outline, corners: None };
        bounds.shift(shift);
        bounds
    }

    /// Where a view with no bounds of its own may go.
    pub(crate) fn space(&self) -> Space {
        let outlines = [self.outline.clone(), None];
        Space { level: self.region, own: self.region, outlines, ..Space::default() }
    }

    pub(crate) fn matches(&self, area: &Area, wrap: &Wrap) -> bool {
        self.region == wrap.opened(area.rect().into()) && self.corners == area.outline()
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        self.region = self.region.moved(by);
        if let Some(outline) = &mut self.outline {
            outline.shift += by;
            let moved = |corner: &Vec2| (corner.as_dvec2() + outline.shift).as_vec2();
            self.corners = Some(outline.corners().iter().map(moved).collect());
        }
    }
}
