//! Finding the pages that cover a view, and keeping those that have been painted.

use std::{
    collections::HashMap,
    sync::{Arc, PoisonError},
};

use rig_core::{Rect, Rig, Vec2, View, Wrap};
use tiny_skia::Pixmap;

use super::{
    Backdrop,
    plane::{PageId, SIDE},
};

/// 160 MiB of them. A page that has not been asked for while half as many others were is dropped.
const MOST_PAGES: usize = 640;
/// The most times that a world that wraps is repeated.
const MOST_COPIES: usize = 64;

/// Each page that has anything on it, by its plane's number and its own.
pub(super) type Painted = HashMap<(usize, PageId), Option<Arc<Pixmap>>>;

/// A square image of a part of a [`Backdrop`].
#[derive(Clone, Debug)]
pub struct Page {
    pub(super) image: Arc<Pixmap>,
    pub(super) corners: [Vec2; 2],
    pub(super) shown: Rect,
}

/// What pages are wanted for.
pub(crate) struct Coverage {
    pub seen: Rect,
    /// The view's centre, which parallax goes by.
    pub eye: Vec2,
    /// The width in the world of one pixel of the screen.
    pub grain: f32,
    pub wrap: Wrap,
    /// How far the world has been shifted.
    pub origin: Vec2,
}

impl Page {
    /// Its width and its height, in pixels.
    pub const SIDE: usize = SIDE as usize;

    /// Red, green, blue and opacity for each pixel, row by row. The colours are premultiplied.
    pub fn pixels(&self) -> &[u8] {
        self.image.data()
    }

    /// Where in the world its first row starts, and where its last row ends.
    pub fn corners(&self) -> [Vec2; 2] {
        self.corners
    }

    /// The part of the world in which it is to be drawn.
    pub fn shown(&self) -> Rect {
        self.shown
    }

    /// A key for a cache of textures: pages with the same one have the same [pixels](Self::pixels).
    /// Keep the page with its texture, because the key of one that was dropped can be used again.
    pub fn id(&self) -> usize {
        Arc::as_ptr(&self.image).addr()
    }
}

impl Backdrop {
    /// The pages that cover a `view` of the `rig`'s world, from back to front. They repeat past the
    /// seam of a world that wraps, and follow a shift of its origin.
    pub fn pages(&self, rig: &Rig, view: &View) -> Vec<Page> {
        let (seen, eye, grain) = (view.rect(), view.center, view.height / view.screen.y);
        self.pages_for(Coverage { seen, eye, grain, wrap: rig.wrap(), origin: rig.origin() })
    }

    pub(crate) fn pages_for(&self, wanted: Coverage) -> Vec<Page> {
        let Coverage { seen, eye, grain, wrap, origin } = wanted;
        let mut painted = self.painted.lock().unwrap_or_else(PoisonError::into_inner);
        let ([recent, earlier], mut pages) = (&mut *painted, Vec::new());
        if recent.values().flatten().count() > MOST_PAGES / 2 {
            *earlier = std::mem::take(recent);
        }
        for lap in wrap.copies_over(seen).take(MOST_COPIES) {
            let Some(copy) = shared(seen, moved(wrap.rect(), lap)) else { continue };
            let by = lap + origin;
            for (number, plane) in self.planes.iter().enumerate() {
                let Some(seen) = shared(moved(copy, -by), plane.window()) else { continue };
                for (id, corners) in plane.pages(seen, eye - by, grain) {
                    let paint = || plane.paint(id, &self.images.all).map(Arc::new);
                    let image = recent
                        .entry((number, id))
                        .or_insert_with_key(|key| earlier.remove(key).unwrap_or_else(paint));
                    let both = image.clone().zip(shared(seen, Rect::enclosing(corners)));
                    pages.extend(both.map(|(image, shown)| Page {
                        image,
                        corners: corners.map(|at| at + by),
                        shown: moved(shown, by),
                    }));
                }
            }
        }
        pages
    }
}

fn moved(Rect { min, max }: Rect, by: Vec2) -> Rect {
    Rect { min: min + by, max: max + by }
}

/// The part of two rectangles that is in both, if there is any.
fn shared(a: Rect, b: Rect) -> Option<Rect> {
    Some(Rect { min: a.min.max(b.min), max: a.max.min(b.max) })
        .filter(|it| it.min.cmplt(it.max).all())
}
