//! Where the subjects have lately been, for longer than a jump lasts.

use glam::DVec2;

use crate::geometry::Region;

/// The seconds that each box covers.
const SPAN: f64 = 0.2;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Trail {
    /// The newest first.
    boxes: Option<[Region; 5]>,
    /// Of the newest.
    age: f64,
}

impl Trail {
    pub(super) fn extend(&mut self, place: Region, dt: f64) {
        let boxes = self.boxes.get_or_insert([place; 5]);
        self.age += dt;
        // A round `dt` must not fall on the line between two boxes, where its last bit would show.
        if self.age > SPAN - 1e-6 {
            self.age = (self.age - SPAN).min(SPAN);
            boxes.rotate_right(1);
            boxes[0] = place;
        }
        boxes[0] = union(boxes[0], place);
    }

    pub(super) fn region(&self) -> Region {
        self.boxes.into_iter().flatten().reduce(union).unwrap_or_default()
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        self.boxes = self.boxes.map(|boxes| boxes.map(|it| it.moved(by)));
    }
}

fn union(one: Region, other: Region) -> Region {
    Region::from_reaches(one.reaches().max(other.reaches()))
}
