//! One frame, with all that the window says about it.

use rig_core::{Explanation, Id, Name, Rect, Standing, Subject, Vec2};
use rig_stage::{Frame, scene::Scene};

/// Of a crowd, only this many are listed, and only they take part in play mode.
const MOST_PARTS: usize = 100;

/// How far around the view shapes are kept, in its heights.
const REACH: f32 = 1000.0;

#[derive(Clone)]
pub(crate) struct Moment {
    pub scene: Scene,
    pub bounds: Rect,
    /// Its subjects are in `parts`.
    pub explanation: Explanation,
    /// By id.
    pub parts: Vec<Part>,
    /// How many lighter subjects `parts` leaves out.
    pub unlisted: usize,
}

/// One subject's part in a frame.
#[derive(Clone)]
pub(crate) struct Part {
    pub id: Id,
    pub name: Name,
    /// There is none for a place that lingers.
    pub subject: Option<Subject>,
    /// There is none unless the shot frames or keeps it.
    pub standing: Option<Standing>,
}

impl Moment {
    pub(crate) fn of(frame: &Frame, scenery: &[Vec<Vec2>]) -> Self {
        let (rig, mut explanation) = (frame.rig(), frame.explanation().clone());
        let standings = std::mem::take(&mut explanation.subjects);
        let standing =
            |id| standings.binary_search_by_key(&id, |it| it.id).map(|at| &standings[at]);
        let lingering = standings.iter().filter(|it| it.lingering).map(|it| it.id);
        let everyone = rig.subjects().map(|it| it.id).chain(lingering);
        let mut everyone: Vec<_> = everyone.map(|id| (id, standing(id).ok())).collect();

        let unlisted = everyone.len().saturating_sub(MOST_PARTS);
        if unlisted > 0 {
            let weight = |it: Option<&Standing>| it.map_or(0.0, |it| it.weight);
            everyone.select_nth_unstable_by(MOST_PARTS, |a, b| {
                weight(b.1).total_cmp(&weight(a.1)).then(a.0.cmp(&b.0))
            });
            everyone.truncate(MOST_PARTS);
        }
        everyone.sort_unstable_by_key(|(id, _)| *id);
        let part = |&(id, standing): &(Id, Option<&Standing>)| Part {
            id,
            name: frame.name(id),
            subject: rig.subject(id).cloned(),
            standing: standing.cloned(),
        };
        Self {
            scene: Scene::within(REACH * rig.view().height, frame.time(), rig, scenery, None),
            bounds: rig.bounds(),
            explanation,
            parts: everyone.iter().map(part).collect(),
            unlisted,
        }
    }

    pub(crate) fn time(&self) -> f64 {
        self.scene.time
    }

    pub(crate) fn part(&self, id: Id) -> Option<&Part> {
        self.parts.binary_search_by_key(&id, |part| part.id).ok().map(|at| &self.parts[at])
    }

    pub(crate) fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.parts.iter().filter_map(|part| part.subject.as_ref())
    }

    /// Roughly the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.parts[..]) + self.scene.heap_bytes()
    }
}
