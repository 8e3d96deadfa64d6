//! What the readers collect, and how it becomes a level.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::PathBuf,
};

use rig_core::{Rect, Vec2, glam::DVec2};

use super::{Level, LevelObject, Place, PlaceShape, Properties, Result, files::Source};

/// What a reader has found so far.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) bounds: Option<Rect>,
    pub(super) warnings: BTreeSet<String>,
    /// The warnings that an option of the query would answer.
    pub(super) advice: Vec<String>,
    pub(super) is_ldtk: bool,
    drafts: Vec<Draft>,
}

/// An object whose name may be shared.
pub(super) struct Draft {
    pub(super) name: String,
    /// What sets it apart, and stays the same when the level is edited.
    pub(super) id: String,
    pub(super) description: String,
    pub(super) class: Option<String>,
    pub(super) layer: Option<String>,
    pub(super) position: DVec2,
    pub(super) properties: Properties,
    pub(super) outline: Outline,
}

pub(super) enum Outline {
    Area { shape: PlaceShape, boxed: bool },
    Points(Vec<Vec2>),
}

impl Findings {
    /// Grows the bounds to hold `shape`, which `what` describes.
    pub(super) fn cover(&mut self, shape: &PlaceShape, what: &str, source: &Source) -> Result<()> {
        let Rect { min, max } = finite_bounds(shape, what, source)?;
        let so_far = self.bounds.unwrap_or(Rect { min, max });
        self.bounds = Some(Rect { min: min.min(so_far.min), max: max.max(so_far.max) });
        Ok(())
    }

    pub(super) fn add(&mut self, draft: Draft, source: &Source) -> Result<()> {
        if let Outline::Area { shape, .. } = &draft.outline {
            finite_bounds(shape, &draft.description, source)?;
        }
        source.spend(draft.name.len() + draft.description.len() + draft.id.len())?;
        self.drafts.push(draft);
        Ok(())
    }

    pub(super) fn classes(&self) -> BTreeSet<&str> {
        self.drafts.iter().filter_map(|draft| draft.class.as_deref()).collect()
    }

    pub(super) fn into_level(mut self, files: Vec<PathBuf>) -> Level {
        rename(&mut self.drafts);
        let (mut places, mut objects, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        for draft in self.drafts {
            let Draft { name, description, class, layer, position, properties, .. } = draft;
            let (place, points) = match draft.outline {
                Outline::Area { shape, boxed } => {
                    let (name, class, properties) =
                        (name.clone(), class.clone(), properties.flat());
                    places.push(Place { name, shape, boxed, properties, class, description });
                    (Some(places.len() - 1), Vec::new())
                }
                Outline::Points(points) => {
                    skipped.push(description);
                    (None, points)
                }
            };
            let position = position.as_vec2();
            objects.push(LevelObject { name, class, layer, position, properties, place, points });
        }
        let Self { bounds, warnings, advice, is_ldtk, .. } = self;
        let file_warnings = warnings.len();
        let warnings = warnings.into_iter().chain(advice).collect();
        Level { bounds, places, objects, skipped, warnings, file_warnings, is_ldtk, files }
    }
}

fn finite_bounds(shape: &PlaceShape, what: &str, source: &Source) -> Result<Rect> {
    let bounds = shape.bounds();
    // A corner that has overflowed to NaN does not show in the bounds.
    let is_sound = !matches!(shape, PlaceShape::Polygon(all) if all.iter().any(|at| at.is_nan()));
    if is_sound && bounds.size().is_finite() {
        Ok(bounds)
    } else {
        Err(source.error(format!("{what} is too large or too far away")))
    }
}

/// Makes the areas' names unique. All who share one take their id, so that none depends on the order.
fn rename(drafts: &mut [Draft]) {
    let has_area = |draft: &&mut Draft| matches!(draft.outline, Outline::Area { .. });
    let areas: Vec<_> = drafts.iter_mut().filter(has_area).collect();
    let mut uses = HashMap::<String, usize>::new();
    for draft in &areas {
        *uses.entry(draft.name.clone()).or_default() += 1;
    }
    let mut taken: HashSet<_> = uses.keys().cloned().collect();
    for (index, Draft { name, id, .. }) in areas.into_iter().enumerate() {
        if uses[name.as_str()] > 1 {
            *name = format!("{name}#{id}");
            // A careless merge can leave two objects with one id.
            while !taken.insert(name.clone()) {
                *name = format!("{name}#{}", index + 1);
            }
        }
    }
}
