//! Along one of the world's axes: the band that the view covers, and the subjects' paths in it.

use eframe::egui::{Color32, Mesh, Pos2, Rangef, Rect, Stroke, Ui, pos2, remap};

use super::Axis;
use crate::{
    model::{FrameHistory, Moment},
    ui::theme,
};

/// More paths than this would be a tangle.
const MOST_PATHS: usize = 6;

pub(super) struct Band<'a> {
    /// About one for each pixel.
    moments: Vec<&'a Moment>,
    /// 0 for x, and 1 for y.
    along: usize,
}

impl<'a> Band<'a> {
    pub(super) fn new(history: &'a FrameHistory, axis: Axis, along: usize) -> Self {
        let (shown, each) = axis.indices(history);
        Self { moments: history.moments[shown].iter().step_by(each).collect(), along }
    }

    fn edges(&self, moment: &Moment) -> [f32; 2] {
        let seen = moment.scene.view.rect();
        [seen.min[self.along], seen.max[self.along]]
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f32> {
        self.moments.iter().flat_map(|moment| self.edges(moment))
    }

    /// Draws it in a `row` that spans this `range` of values from its foot, with those who count most `now`.
    pub(super) fn draw(&self, ui: &Ui, (row, axis, range): (Rect, Axis, Rangef), now: &Moment) {
        let painter = ui.painter_at(row);
        let at = |moment: &Moment, value: f32| {
            pos2(axis.x(moment.time()), remap(value, range, Rangef::new(row.bottom(), row.top())))
        };
        let mut band = Mesh::default();
        for (moment, number) in self.moments.iter().zip(0..) {
            self.edges(moment)
                .into_iter()
                .for_each(|edge| band.colored_vertex(at(moment, edge), theme::BAND));
            if number > 0 {
                band.add_triangle(2 * number - 2, 2 * number - 1, 2 * number);
                band.add_triangle(2 * number - 1, 2 * number, 2 * number + 1);
            }
        }
        painter.add(band);

        // During a sequence nobody has a weight, so the first and the last moments count too.
        let asked = [now]
            .into_iter()
            .chain(self.moments.first().copied())
            .chain(self.moments.last().copied());
        let mut ids = Vec::new();
        for moment in asked {
            let mut parts: Vec<_> = moment
                .parts
                .iter()
                .filter_map(|it| Some((it.id, it.standing.as_ref()?.weight)))
                .collect();
            parts.sort_by(|a, b| b.1.total_cmp(&a.1));
            for (id, _) in parts.into_iter().filter(|(_, weight)| *weight > 0.0) {
                ids.extend((ids.len() < MOST_PATHS && !ids.contains(&id)).then_some(id));
            }
        }
        ids.sort_unstable();
        for (id, number) in ids.into_iter().zip(0..) {
            let place = |moment: &&Moment| {
                let subject = moment.part(id)?.subject.as_ref()?;
                Some(at(moment, subject.position[self.along]))
            };
            let places: Vec<Option<Pos2>> = self.moments.iter().map(place).collect();
            for stay in places.split(Option::is_none).filter(|stay| stay.len() > 1) {
                painter.line(
                    stay.iter().flatten().copied().collect(),
                    Stroke::new(1.0, colour(number)),
                );
            }
        }
    }
}

/// The first hue is the view's own.
fn colour(number: usize) -> Color32 {
    theme::hue(number + 1)
}
