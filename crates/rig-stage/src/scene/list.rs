//! The list of what to draw, and the parts of it that the world and the screen share.

use rig_core::{
    Id, Layer, Name, Rect, Shape, Vec2,
    draw::{Color, Drawing, Primitive, Stroke},
    glam::Affine2,
};

use super::{
    Scene,
    style::{GHOST, MUTED, THEME},
};
use crate::{Backdrop, Page};

const CROWD_DOT: f32 = 1.5;

/// One thing to draw, in pixels.
#[derive(Clone, Debug)]
pub enum Item {
    /// A line, a polygon, a disc or some text.
    Primitive(Primitive),
    /// A convex polygon that is filled from a page. `to_page` takes a pixel to its place on the
    /// page, from 0 to 1 each way.
    #[expect(missing_docs, reason = "the variant describes them")]
    Image { page: Page, corners: Vec<Vec2>, to_page: Affine2 },
}

/// What is shown of a [`Scene`], and with it. The default is every layer and nothing more.
#[derive(Debug, Default)]
pub struct Look<'a> {
    /// The level's art, and the subjects' sprites.
    pub backdrop: Option<&'a Backdrop>,
    /// The display's pixels to each of the list's, if there are more.
    pub density: f32,
    /// The layers that are left out.
    pub hidden: &'a [Layer],
    /// The layers are drawn on the player's screen too.
    pub layers_on_screen: bool,
    /// On the player's screen, a subject has the hue of its tags' place in this.
    pub kinds: &'a [Name],
    /// In the world, these are red.
    pub lost: &'a [Id],
    /// A subject to draw a ring round.
    pub ringed: Option<(Id, Color)>,
    /// Another run at the same moment, whose views are outlined.
    pub ghost: Option<&'a Scene>,
    /// Lines through the world.
    pub paths: &'a [(Vec<Vec2>, Color)],
}

/// A scene as it is being drawn in one convex area. Its ground goes straight into `items`, and the
/// `drawing` follows.
pub(super) struct List<'a> {
    pub scene: &'a Scene,
    pub look: &'a Look<'a>,
    pub to_pixel: &'a dyn Fn(Vec2) -> Vec2,
    pub items: Vec<Item>,
    pub drawing: Drawing,
}

impl<'a> List<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        look: &'a Look,
        area: &[Vec2],
        to_pixel: &'a dyn Fn(Vec2) -> Vec2,
    ) -> Self {
        let drawing = Drawing::new(area.iter().copied(), THEME);
        Self { scene, look, to_pixel, items: Vec::new(), drawing }
    }

    pub(super) fn pixels(&self, points: &[Vec2]) -> Vec<Vec2> {
        points.iter().map(|at| (self.to_pixel)(*at)).collect()
    }

    pub(super) fn scenery(&mut self) {
        for outline in &self.scene.scenery {
            self.drawing.fill(&self.pixels(outline), MUTED.faded(0.375));
        }
    }

    pub(super) fn crowd(&mut self) {
        for (dots, is_kept) in self.scene.dots.iter().zip([false, true]) {
            let color = Layer::Subject.stroke(is_kept, THEME).color;
            dots.iter().for_each(|at| self.drawing.disc((self.to_pixel)(*at), CROWD_DOT, color));
        }
    }

    /// Draws `shapes`, with the ring and the ghost.
    pub(super) fn shapes(&mut self, shapes: impl Iterator<Item = (&'a Shape, Option<Color>)>) {
        if let Some((id, color)) = self.look.ringed
            && let Some(shape) = self.scene.subject(id)
        {
            self.drawing.ring(shape, color, self.to_pixel);
        }
        self.drawing.shapes(shapes, self.to_pixel);
        for outline in self.look.ghost.iter().flat_map(|ghost| ghost.outlines()) {
            let corners = self.pixels(outline);
            self.drawing.outline(&corners, Stroke::solid(GHOST, 2.0).dashed(3.0, 3.0));
            self.drawing.label_beside("ghost", GHOST, Rect::enclosing(corners));
        }
    }

    pub(super) fn finish(mut self) -> Vec<Item> {
        self.items.extend(self.drawing.finish().into_iter().map(Item::Primitive));
        self.items
    }
}

/// A filled convex polygon.
pub(super) fn polygon(corners: impl Into<Vec<Vec2>>, color: Color) -> Item {
    Item::Primitive(Primitive::Polygon { corners: corners.into(), color })
}
