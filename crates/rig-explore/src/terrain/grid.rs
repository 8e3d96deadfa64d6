//! Square cells over the part of the world that is played.

use rig_core::{Rect, Vec2};

const MOST_CELLS: f32 = 250_000.0;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    area: Rect,
    size: [usize; 2],
    /// In world units. It is nearly square, and fits the area exactly.
    pub cell: Vec2,
}

impl Grid {
    pub(super) fn new(area: Rect, finest: f32) -> Self {
        let side = finest.max((area.size().element_product() / MOST_CELLS).sqrt());
        let size =
            (area.size() / side).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_CELLS.sqrt() * 8.0));
        Self { area, size: size.to_array().map(|it| it as usize), cell: area.size() / size }
    }

    pub(super) fn len(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub(super) fn center(&self, cell: usize) -> Vec2 {
        let place = Vec2::new((cell % self.size[0]) as f32, (cell / self.size[0]) as f32);
        self.area.min + (place + 0.5) * self.cell
    }

    pub(super) fn at(&self, point: Vec2) -> Option<usize> {
        let place = ((point - self.area.min) / self.cell).floor();
        let [x, y] = place.to_array().map(|it| it as usize);
        (place.min_element() >= 0.0 && x < self.size[0] && y < self.size[1])
            .then(|| y * self.size[0] + x)
    }

    /// Those whose centres are in `rect`.
    pub(super) fn within(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let [min, max] =
            [rect.min, rect.max].map(|at| ((at - self.area.min) / self.cell - 0.5).ceil());
        let [columns, rows] =
            [0, 1].map(|axis| min[axis] as usize..(max[axis] as usize).min(self.size[axis]));
        let width = self.size[0];
        rows.flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (width, column, cells) = (self.size[0], cell % self.size[0], self.len());
        let beside = [(column > 0).then(|| cell - 1), (column + 1 < width).then_some(cell + 1)];
        let above_and_below =
            [cell.checked_sub(width), Some(cell + width).filter(|it| *it < cells)];
        beside.into_iter().chain(above_and_below).flatten()
    }

    /// A box for each run of chosen cells along a row.
    pub(super) fn boxes(&self, is_chosen: &[bool]) -> Vec<Rect> {
        let (mut boxes, mut first) = (Vec::new(), 0);
        for run in is_chosen.chunks(self.size[0]).flat_map(|row| row.chunk_by(|a, b| a == b)) {
            let [from, to] = [first, first + run.len() - 1].map(|cell| self.center(cell));
            boxes.extend(
                run[0].then(|| Rect { min: from - self.cell / 2.0, max: to + self.cell / 2.0 }),
            );
            first += run.len();
        }
        boxes
    }
}
