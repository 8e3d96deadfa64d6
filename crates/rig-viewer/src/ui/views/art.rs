//! The level's art, as textures.

use std::{cell::RefCell, collections::HashMap};

use eframe::egui::{ColorImage, Context, TextureFilter, TextureHandle, TextureOptions};
use rig_core::{Rect, Vec2};
use rig_stage::{Backdrop, Page, tools::Still};

use super::canvas::Canvas;

/// Pixel art stays crisp as it is magnified.
const SAMPLING: TextureOptions =
    TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

/// Those of the pages that this frame has drawn, and of the last frame's. Each keeps its page, so
/// that no other takes its id.
#[derive(Default)]
pub(super) struct Textures(RefCell<[HashMap<usize, (Page, TextureHandle)>; 2]>);

impl Textures {
    pub(super) fn start_frame(&mut self) {
        let [drawn, earlier] = self.0.get_mut();
        *earlier = std::mem::take(drawn);
    }

    fn of(&self, page: &Page, context: &Context) -> TextureHandle {
        let [drawn, earlier] = &mut *self.0.borrow_mut();
        let load = || {
            let image = ColorImage::from_rgba_premultiplied([Page::SIDE; 2], page.pixels());
            (page.clone(), context.load_texture("art", image, SAMPLING))
        };
        drawn
            .entry(page.id())
            .or_insert_with_key(|id| earlier.remove(id).unwrap_or_else(load))
            .1
            .clone()
    }

    /// Draws what is `seen` of a still's world, with the parallax of a view whose centre is at `eye`.
    pub(super) fn draw(
        &self,
        canvas: &Canvas,
        (backdrop, still): (&Backdrop, &Still),
        seen: Rect,
        eye: Vec2,
    ) {
        let context = canvas.context();
        let pixels = canvas.extent(&seen.corners()).size().length() * context.pixels_per_point();
        for page in still.pages(backdrop, seen, eye, seen.size().length() / pixels) {
            canvas.image(self.of(&page, context).id(), page.corners(), page.shown());
        }
    }
}
