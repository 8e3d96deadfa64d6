//! What is drawn behind a run: the art of its policy's levels or one image, and its subjects' sprites.
//!
//! `images` decodes the files, and each `plane` is painted in `pages`. Whatever draws a backdrop has
//! only to draw those.

mod images;
mod pages;
mod plane;
mod sprites;

use std::{
    collections::HashMap,
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use rig_core::{Name, Rect, Vec2, YAxis};
use rig_formats::{Art, ArtBuilder, Solids};
use rig_lua::{LevelFile, Policy};
use tiny_skia::Pixmap;

use images::{Images, Reader};
pub(crate) use pages::Coverage;
pub use pages::Page;
use pages::Painted;
use plane::PagedPlane;

/// The art of a level, in the world of the policy that reads it.
///
/// Loading it never fails: what cannot be drawn is left out, with a [note](Self::notes).
#[derive(Default)]
pub struct Backdrop {
    planes: Vec<PagedPlane>,
    images: Images,
    /// The frames of each subject that has any, by its name.
    sprites: HashMap<Name, Vec<Arc<Pixmap>>>,
    solids: Vec<Solids>,
    notes: Vec<String>,
    /// The pages that have been asked for lately, and before that.
    painted: Mutex<[Painted; 2]>,
}

impl Backdrop {
    /// That of every Tiled map and LDtk project that a policy reads. Their files come from wherever
    /// the policy's do.
    pub fn of_policy(policy: &Policy) -> Self {
        let (mut images, reader) = (Images::default(), policy.file_reader());
        let reader = reader.as_ref().map(|read| read as Reader);
        let art = levels(policy, |path| images.open(path, reader));
        Self::new(art, images)
    }

    /// One image, upright and stretched over an `area` of the world.
    pub fn of_image(path: impl AsRef<Path>, area: Rect, y_axis: YAxis) -> Self {
        let mut images = Images::default();
        let is_closed = area.size().is_finite() && area.size().min_element() > 0.0;
        let mut open = |path: &Path| match images.open(path, None) {
            Ok(_) if !is_closed => {
                Err("the image is not drawn: give it an `area`, or close the policy's bounds"
                    .into())
            }
            outcome => outcome,
        };
        let (mut builder, [top_left, bottom_right]) =
            (ArtBuilder::new(&mut open), upright(area, y_axis));
        builder.add_image(path, top_left, bottom_right);
        let art = builder.finish();
        Self::new(art, images)
    }

    /// Takes the solids of a policy's levels, and decodes none of their images.
    pub(crate) fn add_solids_of(&mut self, policy: &Policy) {
        let art = levels(policy, |_| Err(String::new()));
        self.images.files.extend(art.files);
        self.solids.extend(art.solids);
    }

    fn new(art: Art, mut images: Images) -> Self {
        let Art { planes, solids, notes, files, .. } = art;
        images.files.extend(files);
        let planes = planes.into_iter().map(PagedPlane::new).collect();
        Self { planes, images, solids, notes, ..Self::default() }
    }

    /// Whether it has nothing to draw.
    pub fn is_empty(&self) -> bool {
        !self.has_planes() && self.sprites.is_empty()
    }

    pub(crate) fn has_planes(&self) -> bool {
        !self.planes.is_empty()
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
        &self.images.files
    }
}

/// The art of a policy's levels, which lists only files that are on disk.
fn levels(policy: &Policy, mut open: impl FnMut(&Path) -> Result<(usize, Vec2), String>) -> Art {
    let (mut builder, reader) = (ArtBuilder::new(&mut open), policy.file_reader());
    let down = if policy.y_axis() == YAxis::Up { -1.0 } else { 1.0 };
    for LevelFile { path, query, scale, .. } in policy.levels() {
        let scale = Vec2::new(1.0, down) * scale as f32;
        match &reader {
            Some(read) => builder.add_level_from(path, &query, scale, read),
            None => builder.add_level(path, &query, scale),
        }
    }
    let mut art = builder.finish();
    art.files.retain(|_| reader.is_none());
    art
}

/// The corners of an `area` that are top left and bottom right on screen.
pub(crate) fn upright(Rect { min, max }: Rect, y_axis: YAxis) -> [Vec2; 2] {
    if y_axis == YAxis::Up { [min.with_y(max.y), max.with_y(min.y)] } else { [min, max] }
}

impl fmt::Debug for Backdrop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Backdrop").field("files", &self.files()).finish_non_exhaustive()
    }
}
