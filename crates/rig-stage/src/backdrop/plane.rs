//! One plane of a level's art, cut into square pages that are painted when they are first seen.

use rig_core::{Rect, Vec2};
use rig_formats::{Paint, Plane, Sprite};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};
use tiny_skia::{Color, FilterQuality, Pattern, Pixmap, Shader, SpreadMode, Transform};

/// In its own pixels.
pub(super) const SIDE: u32 = 256;

/// A page's pixels are `2^level` of the art's wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PageId {
    level: u8,
    column: i32,
    row: i32,
}

pub(super) struct PagedPlane {
    plane: Plane,
    /// The place of each sprite, with its number.
    index: RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>,
}

impl PageId {
    /// In the art's pixels.
    fn place(self) -> Rect {
        let side = SIDE as f32 * f32::from(self.level).exp2();
        let min = Vec2::new(self.column as f32, self.row as f32) * side;
        Rect { min, max: min + side }
    }
}

impl PagedPlane {
    pub(super) fn new(plane: Plane) -> Self {
        let entry = |(number, sprite): (usize, &Sprite)| {
            let Rect { min, max } = sprite.place;
            GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), number)
        };
        let index = RTree::bulk_load(plane.sprites.iter().enumerate().map(entry).collect());
        Self { plane, index }
    }

    /// The part of the world that it is drawn in.
    pub(super) fn window(&self) -> Rect {
        let Plane { window, origin, scale, .. } = self.plane;
        Rect::enclosing([window.min, window.max].map(|at| origin + at * scale))
    }

    /// The pages that cover what is `seen` of the world, for a view whose centre is at `eye`. Each
    /// has the places in the world of its first corner and its last. A screen's pixel is `grain` wide.
    pub(super) fn pages(
        &self,
        seen: Rect,
        eye: Vec2,
        grain: f32,
    ) -> impl Iterator<Item = (PageId, [Vec2; 2])> {
        let (origin, scale) = (self.plane.origin + self.plane.follows * eye, self.plane.scale);
        let [a, b] = [seen.min, seen.max].map(|corner| (corner - origin) / scale);
        let whole = self.index.root().envelope();
        let (min, max) = (a.min(b).max(whole.lower().into()), a.max(b).min(whole.upper().into()));
        // However fine the grain that is asked for, no screen needs more than 16 pages a side.
        let fineness = (grain / scale.abs().max_element())
            .max((max - min).max_element() / (16 * SIDE) as f32 * 2.0);
        let level = fineness.log2().floor().clamp(0.0, 30.0) as u8;
        let side = PageId { level, column: 0, row: 0 }.place().max;
        let [[left, top], [right, bottom]] =
            [min, max].map(|at| (at / side).floor().to_array().map(|it| it as i32));
        let rows = (top..=bottom).filter(move |_| min.cmplt(max).all());
        rows.flat_map(move |row| (left..=right).map(move |column| PageId { level, column, row }))
            .map(move |id| (id, [id.place().min, id.place().max].map(|at| origin + at * scale)))
    }

    /// There is none where the plane has nothing.
    pub(super) fn paint(&self, id: PageId, images: &[Pixmap]) -> Option<Pixmap> {
        let place = id.place();
        let area = AABB::from_corners(place.min.into(), place.max.into());
        let mut numbers: Vec<_> =
            self.index.locate_in_envelope_intersecting(area).map(|it| it.data).collect();
        numbers.sort_unstable();
        let mut page = Pixmap::new(SIDE, SIDE).filter(|_| !numbers.is_empty())?;
        let on_page = |at: Vec2| (at - place.min) * (SIDE as f32 / place.size().x);
        for sprite in numbers.into_iter().map(|number| &self.plane.sprites[number]) {
            let whole = Rect { min: on_page(sprite.place.min), max: on_page(sprite.place.max) };
            // Neighbours round alike, so that tiles of any size meet with no gap.
            let [min, max] = [whole.min, whole.max]
                .map(|at| at.round().clamp(Vec2::ZERO, Vec2::splat(SIDE as f32)));
            let covered = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y);
            if let Some(covered) = covered.filter(|_| min.cmplt(max).all())
                && let Some(shader) = shader(sprite, whole, images)
            {
                let paint = tiny_skia::Paint { shader, anti_alias: false, ..Default::default() };
                page.fill_rect(covered, &paint, Transform::identity(), None);
            }
        }
        Some(page)
    }
}

/// What paints a sprite at this `place` on a page.
fn shader<'a>(sprite: &Sprite, place: Rect, images: &'a [Pixmap]) -> Option<Shader<'a>> {
    Some(match sprite.paint {
        Paint::Colour([red, green, blue, opacity]) => {
            let mut colour = Color::from_rgba8(red, green, blue, opacity);
            colour.apply_opacity(sprite.opacity);
            Shader::SolidColor(colour)
        }
        Paint::Repeated(image) => {
            let (scale, corner) = (place.size() / sprite.place.size(), place.min);
            let placed = Transform::from_row(scale.x, 0.0, 0.0, scale.y, corner.x, corner.y);
            let image = images[image].as_ref();
            Pattern::new(image, SpreadMode::Repeat, FilterQuality::Nearest, sprite.opacity, placed)
        }
        Paint::Image { image, part, flips: [swaps, across, down] } => {
            let signs = Vec2::from([across, down].map(|flips| if flips { -1.0 } else { 1.0 }));
            let (from, to, size) = (part.center(), place.center(), place.size() * signs);
            let unit = Transform::from_translate(-from.x, -from.y)
                .post_scale(part.size().x.recip(), part.size().y.recip());
            let swap = Transform::from_row(0.0, 1.0, 1.0, 0.0, 0.0, 0.0);
            let unit = if swaps { unit.post_concat(swap) } else { unit };
            let placed = unit.post_scale(size.x, size.y).post_translate(to.x, to.y);
            let image = images[image].as_ref();
            Pattern::new(image, SpreadMode::Pad, FilterQuality::Nearest, sprite.opacity, placed)
        }
        _ => return None,
    })
}
