use alloc::{sync::Arc, vec::Vec};

use glam::Vec2;

use super::{
    Aim, AimBy, Attractor, Axes, Blend, Clock, DataKeys, Heading, HeadingBy, Keep, Lookahead,
    Point, Recenter, Select, Sides, Smooth, SmoothBy, Sway, Zoom, ZoomBy, guides,
    param::{Measure, Param, Params, setters},
};
use crate::{Name, Rect};

/// The settings that turn subjects into a view.
///
/// A shot holds only what was set on it, so the same type also overrides part of another shot: see
/// [`Rig::set`](crate::Rig::set). With nothing set, it fits everyone and keeps them on screen.
///
/// ```
/// use rig_core::{Aim, Keep, Lookahead, Shot, Zoom};
///
/// let race = Shot::new()
///     .subjects("player")
///     .aim(Aim::rank())
///     .lookahead(Lookahead::new(0.3))
///     .zoom(Zoom::triggers().min_height(14.0).max_height(30.0))
///     .keep(Keep::Leaders(1));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shot {
    pub(crate) subjects: Option<Select>,
    pub(crate) points: Option<Arc<[Point]>>,
    pub(crate) attractors: Option<Arc<[Attractor]>>,
    pub(crate) rail: Option<Arc<[Vec2]>>,
    pub(crate) aim: Option<AimBy>,
    pub(crate) zoom: Option<ZoomBy>,
    pub(crate) smooth: Option<SmoothBy>,
    pub(crate) keep: Option<Keep>,
    pub(crate) confined: Option<bool>,
    pub(crate) empty: Option<Name>,
    pub(crate) blend: Option<Blend>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) clock: Option<Clock>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) reads: DataKeys,
    /// What its rotation is added to. It counts only if that is set.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) heading: Option<HeadingBy>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) axes: Option<Axes>,
    /// Of its rail, if it has one.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) is_curved: bool,
    #[cfg_attr(feature = "serde", serde(rename = "dials"))]
    pub(super) params: Params,
}

impl Shot {
    /// A shot with nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whom it frames. Everyone by default.
    #[must_use]
    pub fn subjects(self, subjects: impl Into<Select>) -> Self {
        Self { subjects: Some(subjects.into()), ..self }
    }

    /// Fixed places that it frames too. None by default.
    #[must_use]
    pub fn points(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { points: Some(points.into_iter().collect()), ..self }
    }

    /// Where it looks. The middle of the subjects' box by default.
    #[must_use]
    pub fn aim(self, aim: Aim) -> Self {
        self.merged(&Self { aim: aim.by, params: aim.params, ..Self::new() })
    }

    /// How much it shows. By default it fits the subjects, no closer than 10 units high.
    #[must_use]
    pub fn zoom(self, zoom: Zoom) -> Self {
        self.merged(&Self { zoom: zoom.by, params: zoom.params, ..Self::new() })
    }

    /// How it closes on its goal. A spring by default.
    #[must_use]
    pub fn smooth(self, smooth: Smooth) -> Self {
        self.merged(&Self { smooth: smooth.by, params: smooth.params, ..Self::new() })
    }

    /// How far it looks ahead of moving subjects. Not at all by default.
    #[must_use]
    pub fn lookahead(mut self, lookahead: Lookahead) -> Self {
        self.reads.facing = lookahead.from.or(self.reads.facing);
        self.axes = lookahead.axes.or(self.axes);
        self.turned(lookahead.params.0)
    }

    /// Room around the subjects, in world units. Raising it shows more of their surroundings and
    /// lets them start and stop harder without pushing the view. 2 units by default.
    #[must_use]
    pub fn padding(self, padding: impl Into<Sides>) -> Self {
        self.turned(padding.into().on(Param::PADDING))
    }

    /// The fractions of the screen that the game draws over. Subjects are framed in what is left.
    #[must_use]
    pub fn hud(self, hud: impl Into<Sides>) -> Self {
        self.turned(hud.into().on(Param::HUD))
    }

    /// How far the aim may stray before the view follows, from the middle of the screen, where 1 is
    /// the edge. With an infinite side, the view never goes that way. None by default.
    #[must_use]
    pub fn dead_zone(self, sides: impl Into<Sides>) -> Self {
        self.turned(sides.into().on(Param::DEAD_ZONE))
    }

    /// How the view drifts back within its dead zone. Not at all by default.
    #[must_use]
    pub fn recenter(mut self, recenter: Recenter) -> Self {
        self.reads.grounded = recenter.when.or(self.reads.grounded);
        self.turned(recenter.params.0)
    }

    /// How the view wanders, as if held by hand. Not at all by default.
    #[must_use]
    pub fn sway(self, sway: Sway) -> Self {
        self.turned(sway.params.0)
    }

    /// Places that draw the aim and the zoom. None by default.
    #[must_use]
    pub fn attractors(self, attractors: impl IntoIterator<Item = Attractor>) -> Self {
        Self { attractors: Some(attractors.into_iter().collect()), ..self }
    }

    /// Keeps the aim on the nearest point of the line through these points. An empty one is no rail.
    #[must_use]
    pub fn rail(self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self { rail: Some(points.into_iter().map(Into::into).collect()), is_curved: false, ..self }
    }

    /// As [`rail`](Self::rail), on a smooth curve through the points. It is a loop if the last is the first.
    #[must_use]
    pub fn curved_rail(self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let mut points: Vec<Vec2> = points.into_iter().map(Into::into).collect();
        points.dedup();
        Self { is_curved: true, ..self.rail(points) }
    }

    /// Cuts the world into cells of this `size`, one with a corner at `origin`, and aims at the middle
    /// of the one that the aim is in. An infinite side leaves that axis free. The view goes from cell
    /// to cell over the rig's fade.
    #[must_use]
    pub fn grid(self, size: impl Into<Vec2>, origin: impl Into<Vec2>) -> Self {
        let (size, origin) = (size.into(), origin.into());
        self.turned([
            (Param::CellWidth, size.x),
            (Param::CellHeight, size.y),
            (Param::GridX, origin.x),
            (Param::GridY, origin.y),
        ])
    }

    /// Whom it promises to keep on screen. All of its subjects by default.
    #[must_use]
    pub fn keep(self, keep: impl Into<Keep>) -> Self {
        Self { keep: Some(keep.into()), ..self }
    }

    /// Its own bounds, inside the rig's. They hold once the blend to it has ended.
    #[must_use]
    pub fn bounds(mut self, Rect { min, max }: Rect) -> Self {
        use Param::{BoundsMaxX, BoundsMaxY, BoundsMinX, BoundsMinY};
        self.confined = Some(false);
        self.turned([
            (BoundsMinX, min.x),
            (BoundsMinY, min.y),
            (BoundsMaxX, max.x),
            (BoundsMaxY, max.y),
        ])
    }

    /// Makes its bounds the box around the zone that selected it.
    #[must_use]
    pub fn bounds_of_zone(self) -> Self {
        Self { confined: Some(true), ..self.bounds(Rect::EVERYWHERE) }
    }

    /// The shot to use while this one has no subjects. Without one, the view holds still.
    #[must_use]
    pub fn empty(self, shot: impl Into<Name>) -> Self {
        Self { empty: Some(shot.into()), ..self }
    }

    /// How the camera changes to this shot, where nothing more particular says.
    #[must_use]
    pub fn blend(self, blend: impl Into<Blend>) -> Self {
        Self { blend: Some(blend.into()), ..self }
    }

    /// How far the camera is turned, in radians, from the world's +x towards its +y.
    #[must_use]
    pub fn rotation(self, radians: f32) -> Self {
        Self { heading: None, ..self }.turned([(Param::Rotation, radians)])
    }

    /// Turns the camera with a subject, in place of a fixed [`rotation`](Self::rotation). On a split
    /// screen, each pane turns with its own player.
    #[must_use]
    pub fn turn_with(self, heading: Heading) -> Self {
        Self { heading: Some(heading.by), ..self }.turned(heading.params.0)
    }

    setters! {
        /// Scrolls across the screen at this many world units a second of game time. The subjects
        /// no longer move the view on that axis, unless it has a dead zone or must keep them.
        scroll_x(speed) => ScrollX;
        /// As [`scroll_x`](Self::scroll_x), in y.
        scroll_y(speed) => ScrollY;
        /// How far into the next cell of a [`grid`](Self::grid) the subjects must go before the view
        /// follows. Raising it hides dithering at a border, and leaves them off screen for longer. By
        /// default it is a quarter of a unit, or of the smallest subject's size if that is less.
        grid_margin(distance) => GridMargin;
        /// Eases the view to a stop over this distance before a wall. It then reaches the wall when
        /// the aim is as far beyond. 0 by default.
        soft_stop(distance) => SoftStop;
    }

    /// The time that its smoothing, its fades and a blend to it run on. Shakes keep to real time.
    /// Panes run on game time only while all their shots do.
    #[must_use]
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    pub(crate) fn sets(&self, param: Param) -> bool {
        self.params.get(param).is_some()
    }

    pub(super) fn turned(mut self, params: impl IntoIterator<Item = (Param, f32)>) -> Self {
        params.into_iter().for_each(|(param, value)| self.params.set(param, value));
        self
    }

    pub(crate) fn shift(&mut self, by: Vec2) {
        for (param, value) in &mut self.params.0 {
            if let Measure::Place(axis) = param.spec().measure {
                *value += by[axis];
            }
        }
        guides::shift(&mut self.points, by);
        guides::shift(&mut self.attractors, by);
        guides::shift(&mut self.rail, by);
    }
}
