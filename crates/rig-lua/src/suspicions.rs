//! What looks wrong about the subjects that a rig is given, though the camera works.

use rig_core::{Id, Rig, Subject, Vec2, YAxis};

/// So many subjects are enough to tell which way a game's y points.
const MOST_FOLLOWED: usize = 16;

#[derive(Default)]
pub(crate) struct Suspicions {
    /// Of the first subjects, those who have only ever been in the mirror image of the bounds.
    mirrored: Option<Vec<(Id, String)>>,
    y_axis: Option<YAxis>,
    without_pane: Option<String>,
}

fn label(subject: &Subject) -> String {
    subject.name.as_ref().map_or_else(|| format!("subject {}", subject.id), |it| format!("{it:?}"))
}

impl Suspicions {
    #[inline]
    pub(crate) fn see(&mut self, rig: &Rig) {
        if self.mirrored.as_ref().is_none_or(|followed| !followed.is_empty()) {
            self.follow_mirrored(rig);
        }
        if self.without_pane.is_none() {
            self.without_pane = rig.player_without_pane().map(label);
        }
    }

    fn follow_mirrored(&mut self, rig: &Rig) {
        let (bounds, flip) = (rig.bounds(), Vec2::new(1.0, -1.0));
        let is_outside = |subject: &Subject| !bounds.contains(subject.position);
        self.y_axis = Some(rig.view().y_axis);
        if let Some(followed) = &mut self.mirrored {
            followed.retain(|(id, _)| rig.subject(*id).is_none_or(is_outside));
        } else if rig.subjects().next().is_some() {
            let mirrored =
                rig.subjects().filter(|it| is_outside(it) && bounds.contains(it.position * flip));
            self.mirrored =
                Some(mirrored.take(MOST_FOLLOWED).map(|it| (it.id, label(it))).collect());
        }
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let other = if self.y_axis == Some(YAxis::Up) { "down" } else { "up" };
        let mirrored = self.mirrored.iter().flatten().take(1).map(move |(_, who)| {
            format!(
                "{who} was never inside the bounds, but would be with y the other way; should \
                 y_axis be \"{other}\"?"
            )
        });
        let paneless =
            |who| format!("{who} is a player with no pane: a split screen has at most 4");
        mirrored.chain(self.without_pane.iter().map(paneless))
    }
}
