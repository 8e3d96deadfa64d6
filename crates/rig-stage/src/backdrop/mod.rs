//! What is drawn behind a run: the art of its policy's levels, or one image.
//!
//! `images` decodes the files, and each `plane` is painted in pages. Whatever draws a backdrop has
//! only to draw those.

mod images;
mod plane;

use std::{
    collections::HashMap,
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use rig_core::{Rect, Vec2, YAxis};
use rig_formats::{Art, Plane, Solids};
use rig_lua::{LevelFile, Policy};
use tiny_skia::Pixmap;

use crate::{built_in, picture::around};
use images::Images;
use plane::{PageId, PagedPlane, SIDE};

/// 160 MiB of them. A page that has not been asked for while half as many others were is dropped.
const MOST_PAGES: usize = 640;

/// Each page that has anything on it, by its plane's number and its own.
type Painted = HashMap<(usize, PageId), Option<Arc<Pixmap>>>;

/// The art of a level, in the world of the policy that reads it.
///
/// Loading it never fails: what cannot be drawn is left out, with a [note](Self::notes).
#[derive(Default)]
pub struct Backdrop {
    planes: Vec<PagedPlane>,
    images: Vec<Pixmap>,
    solids: Vec<Solids>,
    notes: Vec<String>,
    files: Vec<PathBuf>,
    /// Those that have been asked for lately, and before that.
    painted: Mutex<[Painted; 2]>,
}

/// A square image of a part of a [`Backdrop`].
#[derive(Clone, Debug)]
pub struct Page {
    pub(crate) image: Arc<Pixmap>,
    corners: [Vec2; 2],
    shown: Rect,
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

    /// The same, where the world is `by` so much from its own place.
    pub(crate) fn moved(self, by: Vec2) -> Self {
        let shown = Rect { min: self.shown.min + by, max: self.shown.max + by };
        Self { corners: self.corners.map(|at| at + by), shown, ..self }
    }

    /// A number that no other page has while this one or a clone of it is kept.
    pub fn id(&self) -> usize {
        Arc::as_ptr(&self.image).addr()
    }
}

impl Backdrop {
    /// That of every Tiled map and LDtk project that a policy reads.
    pub fn of_policy(policy: &Policy) -> Self {
        let (is_built_in, y_axis) = (policy.texts().are_embedded, policy.rig().view().y_axis);
        let (mut backdrop, mut images) = (Self::default(), Images::new(is_built_in));
        for LevelFile { path, query, scale, .. } in policy.levels() {
            let open = |path: &Path| images.open(path);
            let fetch = |path: &Path| built_in::read(path).map(Vec::from);
            let art = match is_built_in {
                true => Art::load_from(path, &query, fetch, open),
                false => Art::load(path, &query, open),
            };
            let down = if y_axis == YAxis::Up { -1.0 } else { 1.0 };
            backdrop.add(art, Vec2::new(1.0, down) * scale as f32);
        }
        backdrop.with(images, is_built_in)
    }

    /// One image, upright and stretched over an `area` of the world.
    pub fn of_image(path: impl AsRef<Path>, area: Rect, y_axis: YAxis) -> Self {
        let (path, mut backdrop, mut images) = (path.as_ref(), Self::default(), Images::new(false));
        let [top, bottom] =
            if y_axis == YAxis::Up { [area.max.y, area.min.y] } else { [area.min.y, area.max.y] };
        let span = Vec2::new(area.size().x, bottom - top);
        match images.open(path) {
            Ok((image, size)) if span.is_finite() && area.size().min_element() > 0.0 => {
                let (plane, corner) = (Plane::of_image(image, size), Vec2::new(area.min.x, top));
                backdrop.planes.push(PagedPlane::new(plane, corner, span / size));
            }
            outcome => {
                let open =
                    "the image is not drawn: give it an `area`, or close the policy's bounds";
                let why = outcome.err().unwrap_or(open.into());
                backdrop.notes.push(format!("{}: {why}", path.display()));
            }
        }
        backdrop.with(images, false)
    }

    /// This, with the solids of a `level` whose art it stands in for.
    pub(crate) fn over(mut self, mut level: Self) -> Self {
        self.files.append(&mut level.files);
        Self { solids: level.solids, ..self }
    }

    /// A pixel of the `art` is `scale` in the world.
    fn add(&mut self, art: Art, scale: Vec2) {
        self.planes.extend(art.planes.into_iter().map(|it| PagedPlane::new(it, Vec2::ZERO, scale)));
        for mut solids in art.solids {
            solids.boxes.iter_mut().for_each(|it| *it = around([it.min * scale, it.max * scale]));
            match self.solids.iter_mut().find(|known| known.name == solids.name) {
                Some(known) => known.boxes.append(&mut solids.boxes),
                None => self.solids.push(solids),
            }
        }
        for note in art.notes {
            self.notes.extend((!self.notes.contains(&note)).then_some(note));
        }
        self.files.extend(art.files);
    }

    fn with(mut self, images: Images, is_built_in: bool) -> Self {
        self.files.extend(images.opened.into_iter().map(|(path, _)| path));
        self.files.retain(|_| !is_built_in);
        Self { images: images.all, ..self }
    }

    /// Whether it has nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.planes.is_empty()
    }

    /// The layers that could be walls, in world units.
    pub fn solids(&self) -> &[Solids] {
        &self.solids
    }

    /// What is not drawn and why, a line each.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Every file on disk that was read or looked for.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The pages that cover what is `seen` of the world, from back to front. Parallax goes by the
    /// view's centre, which is at `eye`. One pixel of the screen is `grain` wide in the world.
    pub fn pages(&self, seen: Rect, eye: Vec2, grain: f32) -> Vec<Page> {
        let mut painted = self.painted.lock().unwrap_or_else(PoisonError::into_inner);
        let ([recent, earlier], mut pages) = (&mut *painted, Vec::new());
        if recent.values().flatten().count() > MOST_PAGES / 2 {
            *earlier = std::mem::take(recent);
        }
        for (number, plane) in self.planes.iter().enumerate() {
            let Some(seen) = shared(seen, plane.window()) else { continue };
            for (id, corners) in plane.pages(seen, eye, grain) {
                let image = recent.entry((number, id)).or_insert_with_key(|key| {
                    earlier
                        .remove(key)
                        .unwrap_or_else(|| plane.paint(id, &self.images).map(Arc::new))
                });
                let both = image.clone().zip(shared(seen, around(corners)));
                pages.extend(both.map(|(image, shown)| Page { image, corners, shown }));
            }
        }
        pages
    }
}

/// The part of two rectangles that is in both, if there is any.
pub(crate) fn shared(a: Rect, b: Rect) -> Option<Rect> {
    Some(Rect { min: a.min.max(b.min), max: a.max.min(b.max) })
        .filter(|it| it.min.cmplt(it.max).all())
}

impl fmt::Debug for Backdrop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Backdrop").field("files", &self.files).finish_non_exhaustive()
    }
}
