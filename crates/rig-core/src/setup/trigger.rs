use glam::Vec2;

use super::{Range, Select, Sides};
use crate::{Error, Name, Rect};

/// A rectangle fixed to the screen that reports whose centre crosses it.
///
/// It tests the unshaken view. A subject that appears outside raises an exit, and one that is gone
/// raises nothing.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Trigger {
    pub(crate) name: Name,
    pub(crate) watch: Select,
    size: Sides,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) drops: bool,
}

impl Trigger {
    /// A trigger that watches everyone. Its size is measured from the screen's centre, where 1 is
    /// the edge, and a side left out is 1.
    pub fn new(name: impl Into<Name>, size: impl Into<Sides>) -> Self {
        Self { name: name.into(), watch: Select::everyone(), size: size.into(), drops: false }
    }

    /// Whom it reports on.
    #[must_use]
    pub fn watch(self, subjects: impl Into<Select>) -> Self {
        Self { watch: subjects.into(), ..self }
    }

    /// Whether those who are outside are left out of every shot until they are back, so that a
    /// straggler does not pin the zoom. A shot never drops its foremost subject, by weight and then by
    /// progress, and a player who has a pane is never dropped.
    #[must_use]
    pub fn drops(self, drops: bool) -> Self {
        Self { drops, ..self }
    }

    /// The rectangle, in the units of [`View::world_to_unit`](crate::View::world_to_unit).
    pub(crate) fn rect(&self) -> Rect {
        let [left, right, top, bottom] = self.size.to_array().map(|side| side.unwrap_or(1.0));
        Rect { min: Vec2::new(-left, -bottom), max: Vec2::new(right, top) }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        for side in self.size.to_array().into_iter().flatten() {
            Range::Edge.check("size", side)?;
        }
        let size = self.rect().size().min_element();
        if self.rect().is_roomy() {
            return Ok(());
        }
        Err(Error::expected("size", "opposite sides that add up to more than 0", size))
    }
}
