//! Subjects' sprites. An image is a row of square frames, and each frame is painted on a page.

use std::{path::Path, sync::Arc};

use rig_core::{Name, Rect, Vec2};
use tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::{Backdrop, Page, plane::SIDE};

/// 16 MiB of pages.
const MOST_FRAMES: u32 = 64;

impl Backdrop {
    /// Has the subject of this name drawn with the image at `path`.
    pub(crate) fn add_sprite(&mut self, subject: Name, path: &Path) {
        let image = match self.images.open(path, None) {
            Ok((number, _)) => &self.images.all[number],
            Err(why) => return self.notes.push(format!("{}: {why}", path.display())),
        };
        let scale = SIDE as f32 / image.height() as f32;
        let paint = |frame: u32| {
            let mut page = Pixmap::new(SIDE, SIDE)?;
            let placed =
                Transform::from_scale(scale, scale).post_translate(-((frame * SIDE) as f32), 0.0);
            page.draw_pixmap(0, 0, image.as_ref(), &PixmapPaint::default(), placed, None);
            Some(Arc::new(page))
        };
        let count = (image.width() / image.height()).clamp(1, MOST_FRAMES);
        self.sprites.insert(subject, (0..count).filter_map(paint).collect());
    }

    /// A frame of a subject's sprite, between these `corners`. After the last comes the first again.
    pub(crate) fn sprite(&self, subject: &Name, frame: usize, corners: [Vec2; 2]) -> Option<Page> {
        let frames = self.sprites.get(subject)?;
        let image = frames[frame % frames.len()].clone();
        Some(Page { image, corners, shown: Rect::enclosing(corners) })
    }
}
