//! What looks wrong about the subjects that a rig is given, though the camera works.

use rig_core::{Explanation, Rig, Subject, Vec2, YAxis};

#[derive(Default)]
pub(crate) struct Suspicions {
    /// Someone whom a shot framed has been inside the bounds, so they are the right way up.
    bounds_fit: bool,
    /// Until then, the first who was framed in their mirror image, and the policy's axis.
    mirrored: Option<(String, YAxis)>,
    /// Kept for its memory, so that a step allocates nothing.
    explanation: Option<Explanation>,
    without_pane: Option<String>,
}

fn label(subject: &Subject) -> String {
    subject.name.as_ref().map_or_else(|| format!("subject {}", subject.id), |it| format!("{it:?}"))
}

impl Suspicions {
    #[inline]
    pub(crate) fn see(&mut self, rig: &Rig) {
        if !self.bounds_fit {
            self.compare_with_bounds(rig);
        }
        if self.without_pane.is_none() {
            self.without_pane = rig.player_without_pane().map(label);
        }
    }

    fn compare_with_bounds(&mut self, rig: &Rig) {
        let bounds = rig.bounds();
        let is_inside = |it: &Subject| bounds.contains(it.position);
        let is_first_mirrored = |it: &Subject| {
            self.mirrored.is_none() && bounds.contains(it.position * Vec2::new(1.0, -1.0))
        };
        if !rig.subjects().any(|it| is_inside(it) || is_first_mirrored(it)) {
            return;
        }
        let explanation = self.explanation.get_or_insert_with(|| rig.explain());
        rig.explain_into(explanation);
        let weighty = explanation.subjects.iter().filter(|it| it.weight > 0.0);
        let mut framed = weighty.filter_map(|it| rig.subject(it.id));
        if framed.clone().any(is_inside) {
            (self.bounds_fit, self.mirrored) = (true, None);
        } else if let Some(subject) = framed.find(|it| is_first_mirrored(it)) {
            self.mirrored = Some((label(subject), rig.view().y_axis));
        }
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let mirrored = self.mirrored.iter().map(|(who, y_axis)| {
            let other = if *y_axis == YAxis::Up { "down" } else { "up" };
            format!(
                "{who} was never inside the bounds, but would be with y the other way. If they come \
                 from rig.level, should y_axis be \"{other}\"? If they are written by hand, negate \
                 their y, which y_axis does not change"
            )
        });
        let paneless =
            |who| format!("{who} is a player with no pane: a split screen has at most 4");
        mirrored.chain(self.without_pane.iter().map(paneless))
    }
}
