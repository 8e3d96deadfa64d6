//! Split screen.

use super::Rig;
use crate::{Border, Pane, Split, camera::Continuity};

impl Rig {
    /// The parts of the screen and their views. Unless the screen is split there is one, which has
    /// [`Self::view`]. Otherwise there is one for each player, in order of number and then of name.
    ///
    /// The promises hold in each. A player who is gone keeps their pane while they linger. A sequence
    /// has the whole screen.
    pub fn panes(&self) -> &[Pane] {
        &self.layout.panes
    }

    /// The lines to draw between the panes. Players who share a view have none between them.
    pub fn borders(&self) -> impl Iterator<Item = Border> {
        let panes = self.panes();
        let pairs = (0..panes.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
        pairs.filter_map(|(one, other)| Border::between(&panes[one], &panes[other]))
    }

    /// Changes how the screen is shared, or with `None` stops sharing it.
    pub fn set_split(&mut self, split: impl Into<Option<Split>>) {
        self.config.split = split.into();
        self.change(Continuity::NewCast);
    }
}
