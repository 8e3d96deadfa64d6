//! The world from outside: lit where it is on screen, under the rig's shapes.

use rig_core::{Layer, Rect, Shape, Vec2, YAxis, draw::Stroke};

use super::{
    Item, Look, Scene,
    ground::Grid,
    list::{List, polygon},
    style::{ALARM, INK, MUTED, PAPER, UNSEEN},
};
use crate::panes;

/// The opacity of what covers a level's art where it is off screen.
const OFF_SCREEN: f32 = 0.75;

/// An upright part of the world, and the pixels that show it.
#[derive(Clone, Copy, Debug)]
pub struct MapView {
    /// In pixels.
    pub area: Rect,
    /// The place in the world that is in the middle of that.
    pub center: Vec2,
    /// Pixels to a world unit. Its y is below 0 where the world's is up.
    pub scale: Vec2,
}

impl MapView {
    /// `scale` is pixels to a world unit.
    pub fn new(area: Rect, center: Vec2, scale: f32, y_axis: YAxis) -> Self {
        let down = if y_axis == YAxis::Up { -scale } else { scale };
        Self { area, center, scale: Vec2::new(scale, down) }
    }

    /// Where a place in the world is drawn.
    pub fn to_pixel(&self, point: Vec2) -> Vec2 {
        self.area.center() + (point - self.center) * self.scale
    }

    /// The place that is drawn at a pixel.
    pub fn to_world(&self, pixel: Vec2) -> Vec2 {
        self.center + (pixel - self.area.center()) / self.scale
    }
}

impl Scene {
    /// The world as `map` shows it, from back to front.
    pub fn draw_world(&self, map: MapView, look: &Look) -> Vec<Item> {
        let (area, to_pixel) = (map.area.corners(), |point| map.to_pixel(point));
        let seen = Rect::enclosing(area.map(|corner| map.to_world(corner)));
        let (mut list, grid) = (List::new(self, look, &area, &to_pixel), Grid::new(seen.size().y));

        list.items.push(polygon(area, UNSEEN));
        if list.has_art() {
            list.art(seen, self.steady);
            list.items.push(polygon(area, UNSEEN.faded(OFF_SCREEN)));
        }
        for outline in self.outlines() {
            let Some(corners) = list.drawing.clipped(&list.pixels(outline)) else { continue };
            let mut lit = List::new(self, look, &corners, &to_pixel);
            lit.art(seen, self.steady);
            list.items.push(polygon(corners, PAPER));
            list.items.extend(lit.finish());
        }
        if !list.has_art() {
            list.grid(&grid, seen);
        }
        list.scenery();
        list.fade_and_bars();
        for (path, color) in look.paths {
            let mut pixels = list.pixels(path);
            pixels.dedup_by(|a, b| a.distance(*b) < 1.5);
            list.drawing.path(&pixels, Stroke::solid(*color, 1.0));
        }

        if !look.hidden.contains(&Layer::Subject) {
            list.crowd();
        }
        let is_lost = |shape: &Shape| {
            shape.layer == Layer::Subject && shape.subject.is_some_and(|id| look.lost.contains(&id))
        };
        let shown = self.shapes.iter().filter(|shape| !look.hidden.contains(&shape.layer));
        list.shapes(shown.map(|shape| (shape, is_lost(shape).then_some(ALARM))));
        list.coordinates(&grid, seen, map.area);
        list.finish()
    }
}

impl List<'_> {
    /// They are never so dark that the shapes on them are hidden.
    fn fade_and_bars(&mut self) {
        let Scene { overlay, bars, .. } = self.scene;
        for outline in self.scene.outlines().filter(|_| overlay.fade > 0.0) {
            self.drawing.fill(&self.pixels(outline), INK.faded(0.75 * overlay.fade));
        }
        for bar in bars.iter().filter(|bar| bar.size().y > 0.0) {
            for pane in &self.scene.panes {
                let mut corners = panes::clipped(pane.polygon(), *bar);
                corners.iter_mut().for_each(|at| *at = pane.screen_to_world(*at));
                self.drawing.fill(&self.pixels(&corners), INK.faded(0.875));
            }
        }
    }

    /// Along the bottom of the `area`, and up its left side.
    fn coordinates(&mut self, grid: &Grid, seen: Rect, area: Rect) {
        let corner = Vec2::new(area.min.x + 4.0, area.max.y - 2.0);
        for (axis, anchor) in [(0, [0.5, 1.0]), (1, [0.0, 0.5])] {
            for (value, _) in grid.ticks(seen, axis).filter(|(_, is_even)| *is_even) {
                let mut at = corner;
                at[axis] = (self.to_pixel)(Vec2::splat(value))[axis];
                self.drawing.label(&value.to_string(), MUTED, [(at, anchor)]);
            }
        }
    }
}
