use std::collections::{HashMap, HashSet};

use rig_core::{Area, Data, Rect, Vec2};

use super::{Result, files::Source};

/// An area drawn in the editor: a Tiled object, or an LDtk level or entity.
///
/// A reference to it converts to a zone's [`Area`], which is [boxed](Area::boxed) if it should be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Unique in its [`Level`](super::Level). It is the place's own name, followed by `#` and its id
    /// if others share that. A place with no name has its layer's or entity's, `#` and its id.
    pub name: String,
    /// Where it is.
    pub shape: PlaceShape,
    /// Its shape is a polygon that stands for a turned rectangle, an ellipse or a capsule. A shot that
    /// is confined to it may show all of the box around it.
    pub boxed: bool,
    /// Its custom properties. Members and items have dotted keys: `zoom.height`, `tags.1`.
    pub properties: Data,
    /// Its Tiled class or its LDtk entity identifier.
    pub class: Option<String>,
    /// How a designer would find it, for messages: `object 23 in layer "camera_zones"`.
    pub description: String,
}

/// The outline of a [`Place`], in the editor's pixels with y down.
///
/// It converts to an [`Area`] with just this outline. For a zone, convert the [`Place`] instead, which
/// also knows whether it is [`boxed`](Place::boxed).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlaceShape {
    /// An upright rectangle.
    Rect(Rect),
    /// A circle.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Half its width.
        radius: f32,
    },
    /// Three or more corners, in the order drawn. It may be concave.
    Polygon(Vec<Vec2>),
}

impl PlaceShape {
    /// The smallest upright rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Circle { center, radius } => Rect { min: center - radius, max: center + radius },
            Self::Polygon(corners) => Rect {
                min: corners.iter().copied().fold(Vec2::INFINITY, Vec2::min),
                max: corners.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max),
            },
        }
    }
}

impl From<&PlaceShape> for Area {
    fn from(shape: &PlaceShape) -> Self {
        match shape {
            PlaceShape::Rect(rect) => (*rect).into(),
            PlaceShape::Circle { center, radius } => Self::circle(*center, *radius),
            PlaceShape::Polygon(corners) => Self::polygon(corners.iter().copied()),
        }
    }
}

impl From<&Place> for Area {
    fn from(place: &Place) -> Self {
        let area = Self::from(&place.shape);
        if place.boxed { area.boxed() } else { area }
    }
}

/// What a reader has found so far.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) bounds: Option<Rect>,
    pub(super) drafts: Vec<Draft>,
    pub(super) skipped: Vec<String>,
}

/// A place whose name may be shared.
pub(super) struct Draft {
    pub(super) place: Place,
    /// What sets it apart, and stays the same when the level is edited.
    pub(super) id: String,
}

impl Findings {
    /// Grows the bounds to hold `shape`, which `what` describes.
    pub(super) fn cover(&mut self, shape: &PlaceShape, what: &str, source: &Source) -> Result<()> {
        let Rect { min, max } = finite_bounds(shape, what, source)?;
        let so_far = self.bounds.unwrap_or(Rect { min, max });
        self.bounds = Some(Rect { min: min.min(so_far.min), max: max.max(so_far.max) });
        Ok(())
    }

    pub(super) fn add(&mut self, place: Place, id: String, source: &Source) -> Result<()> {
        finite_bounds(&place.shape, &place.description, source)?;
        source.spend(place.name.len() + place.description.len() + id.len())?;
        self.drafts.push(Draft { place, id });
        Ok(())
    }

    pub(super) fn skip(&mut self, description: String, source: &Source) -> Result<()> {
        source.spend(description.len())?;
        self.skipped.push(description);
        Ok(())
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

/// Makes the names unique. All who share one take their id, so that none depends on the order.
pub(super) fn named(drafts: Vec<Draft>) -> Vec<Place> {
    let mut uses = HashMap::<String, usize>::new();
    for draft in &drafts {
        *uses.entry(draft.place.name.clone()).or_default() += 1;
    }
    let mut taken: HashSet<_> = uses.keys().cloned().collect();
    let rename = |(index, Draft { mut place, id }): (usize, Draft)| {
        if uses[&place.name] > 1 {
            place.name = format!("{}#{id}", place.name);
            // A careless merge can leave two objects with one id.
            while !taken.insert(place.name.clone()) {
                place.name = format!("{}#{}", place.name, index + 1);
            }
        }
        place
    };
    drafts.into_iter().enumerate().map(rename).collect()
}
