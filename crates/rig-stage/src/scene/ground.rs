//! What lies under the rig's shapes: the level's art or a grid, and the subjects' sprites.

use rig_core::{
    Layer, Rect, Shape, Vec2,
    draw::Stroke,
    glam::{Affine2, Mat2},
};

use super::{Item, list::List, style::MUTED};
use crate::{Page, backdrop::Coverage};

/// The most crosses or coordinates along one axis.
const MOST_TICKS: usize = 64;

/// Places in the world a power of two apart, between five and ten of them to a view's height.
pub(super) struct Grid {
    pub step: f32,
    /// The opacity of the odd places. They fade in with the zoom, so none appears at once.
    odd: f32,
}

impl Grid {
    pub(super) fn new(height: f32) -> Self {
        let level = (height / 5.0).log2();
        Self { step: level.floor().exp2(), odd: 1.0 - (level - level.floor()) }
    }

    /// The places along one `axis` of what is `seen`, and whether each is even.
    pub(super) fn ticks(&self, seen: Rect, axis: usize) -> impl Iterator<Item = (f32, bool)> {
        let [first, last] = [seen.min, seen.max].map(|end| end[axis] / self.step);
        let counts = (first.ceil() as i64..=last.floor() as i64).take(MOST_TICKS);
        counts.map(|count| (count as f32 * self.step, count % 2 == 0))
    }
}

impl List<'_> {
    pub(super) fn has_art(&self) -> bool {
        self.look.backdrop.is_some_and(|backdrop| backdrop.has_planes())
    }

    /// Draws the art of what is `seen`, with the parallax of a view whose centre is at `eye`.
    pub(super) fn art(&mut self, seen: Rect, eye: Vec2) {
        let Some(backdrop) = self.look.backdrop else { return };
        let pixels = (self.to_pixel)(seen.min).distance((self.to_pixel)(seen.max));
        let grain = seen.size().length() / pixels / self.look.density.max(1.0);
        let (wrap, origin) = (self.scene.wrap, self.scene.origin);
        for page in backdrop.pages_for(Coverage { seen, eye, grain, wrap, origin }) {
            self.page(page);
        }
    }

    /// Draws each subject that has a sprite.
    pub(super) fn sprites(&mut self) {
        for shape in self.scene.layer(Layer::Subject) {
            self.sprite(shape).into_iter().for_each(|page| self.page(page));
        }
    }

    /// A subject's sprite, as a square that is as high as its box.
    pub(super) fn sprite(&self, shape: &Shape) -> Option<Page> {
        let (figure, body) = (self.scene.figure(shape)?, Rect::enclosing(shape.points.clone()));
        let place = Rect::around(body.center(), Vec2::splat(body.size().y));
        let [mut first, mut last] = crate::backdrop::upright(place, self.scene.view.y_axis);
        if figure.faces_left {
            (first.x, last.x) = (last.x, first.x);
        }
        let (backdrop, name) = (self.look.backdrop?, shape.name.as_ref()?);
        backdrop.sprite(name, figure.frame, [first, last]).filter(|_| body.size().y > 0.0)
    }

    fn page(&mut self, page: Page) {
        let [first, last] = page.corners();
        let [origin, across, down] =
            [first, first.with_x(last.x), first.with_y(last.y)].map(self.to_pixel);
        let sides = Mat2::from_cols(across - origin, down - origin);
        let to_page = Affine2::from_mat2_translation(sides, origin).inverse();
        let inside = self.drawing.clipped(&self.pixels(&page.shown().corners()));
        self.items.extend(inside.map(|corners| Item::Image { page, corners, to_page }));
    }

    /// Crosses, since whole lines would compete with the shapes and swell a GIF as they scroll.
    pub(super) fn grid(&mut self, grid: &Grid, seen: Rect) {
        for (x, is_even_x) in grid.ticks(seen, 0) {
            for (y, is_even_y) in grid.ticks(seen, 1) {
                let opacity = if is_even_x && is_even_y { 1.0 } else { grid.odd };
                let stroke = Stroke::solid(MUTED.faded(0.25 * opacity), 1.0);
                let at = (self.to_pixel)(Vec2::new(x, y));
                for arm in [3.0 * Vec2::X, 3.0 * Vec2::Y] {
                    self.drawing.path(&[at - arm, at + arm], stroke);
                }
            }
        }
    }
}
