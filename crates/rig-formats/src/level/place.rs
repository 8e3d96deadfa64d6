use rig_core::{Area, Data, Rect, Vec2};

/// An area drawn in the editor: a Tiled object or a map of a world, or an LDtk level or entity.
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
