use core::ops::Deref;

use glam::{Mat4, Vec2, Vec3};

use super::Few;
use crate::{Id, Rect, View, Wrap, geometry::Convex};

/// A rectangle cut by the lines to three other players has at most this many corners.
const MOST_CORNERS: usize = 7;

/// In pixels. It also allows for views that count as one.
const ROUNDING: f32 = 0.1;

/// One part of the screen. See [`Rig::panes`](crate::Rig::panes).
///
/// To draw it, draw the world with its [`matrix`](Self::matrix), and show only what is inside its
/// [`polygon`](Self::polygon). Pixels are counted from the whole screen's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pane {
    /// What it shows. The view's screen is the viewport.
    pub view: View,
    /// Where the view goes: all of the [rig's viewport](crate::Rig::viewport), unless the layout is fixed.
    pub viewport: Rect,
    /// Whose pane it is, unless it is everyone's.
    pub player: Option<Id>,
    /// The whole screen's width and height in pixels, with any bars around the rig's viewport.
    pub screen: Vec2,
    corners: [Vec2; MOST_CORNERS],
    count: usize,
}

impl Pane {
    #[inline]
    pub(crate) fn new(view: View, viewport: Rect, screen: Vec2, player: Option<Id>) -> Self {
        let mut corners = [Vec2::ZERO; MOST_CORNERS];
        corners[..4].copy_from_slice(&viewport.corners());
        Self { view, viewport, player, screen, corners, count: 4 }
    }

    /// The rectangle that `panes` tile. Every layout starts at its top left and ends at its bottom right.
    pub(crate) fn viewport_of(panes: &[Self]) -> Rect {
        Rect { min: panes[0].viewport.min, max: panes[panes.len() - 1].viewport.max }
    }

    pub(super) fn masked(mut self, mask: &Convex) -> Self {
        self.count = mask.corners().len().min(MOST_CORNERS);
        self.corners.iter_mut().zip(mask.corners()).for_each(|(corner, at)| *corner = at.as_vec2());
        self
    }

    /// The corners of the convex part of the screen that is its own. The panes tile the rig's viewport.
    pub fn polygon(&self) -> &[Vec2] {
        &self.corners[..self.count]
    }

    /// The pixel of the whole screen at which it draws a point of the world.
    pub fn world_to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.viewport.min + self.view.world_to_screen(point)
    }

    /// Undoes [`Self::world_to_screen`].
    pub fn screen_to_world(&self, pixel: impl Into<Vec2>) -> Vec2 {
        self.view.screen_to_world(pixel.into() - self.viewport.min)
    }

    /// As [`View::matrix`], but to the whole screen's clip space, so that it needs no viewport.
    pub fn matrix(&self) -> Mat4 {
        let middle = (2.0 * self.viewport.center() / self.screen - 1.0) * Vec2::new(1.0, -1.0);
        let share: Vec3 = (self.viewport.size() / self.screen).extend(1.0);
        Mat4::from_translation(middle.extend(0.0)) * Mat4::from_scale(share) * self.view.matrix()
    }

    /// Draw the world once with each of these, to cover the pane in a world that wraps. They allow for
    /// art that reaches half a view's height past the seam. In any other world it is the pane itself.
    pub fn copies(&self, wrap: &Wrap) -> impl ExactSizeIterator<Item = Self> + use<> {
        let pane = *self;
        wrap.copies(&pane.view, pane.view.height / 2.0).map(move |by| {
            let mut copy = pane;
            copy.view.center -= by;
            copy
        })
    }

    /// Whether a pixel, such as the cursor's, is inside its polygon.
    pub fn covers(&self, pixel: impl Into<Vec2>) -> bool {
        let pixel = pixel.into();
        self.count > 0
            && self.sides().all(|[a, b]| (b - a).perp_dot(pixel - a) >= -ROUNDING * a.distance(b))
    }

    /// Whether a point of the world is seen in it.
    pub fn shows(&self, point: impl Into<Vec2>) -> bool {
        self.covers(self.world_to_screen(point))
    }

    /// Clockwise on screen.
    fn sides(&self) -> impl Iterator<Item = [Vec2; 2]> {
        (0..self.count).map(|at| [self.corners[at], self.corners[(at + 1) % self.count]])
    }
}

/// The panes at one moment. It derefs to a slice. See [`Rig::panes_at`](crate::Rig::panes_at).
#[derive(Clone, Debug, PartialEq)]
pub struct Panes(pub(super) Few<Pane>);

impl Panes {
    /// As [`Rig::viewport`](crate::Rig::viewport).
    pub fn viewport(&self) -> Rect {
        Pane::viewport_of(self)
    }

    /// As [`Rig::borders`](crate::Rig::borders).
    pub fn borders(&self) -> impl Iterator<Item = Border> {
        Border::among(self)
    }
}

impl Deref for Panes {
    type Target = [Pane];

    fn deref(&self) -> &[Pane] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Panes {
    type Item = &'a Pane;
    type IntoIter = core::slice::Iter<'a, Pane>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// The line between two panes. See [`Rig::borders`](crate::Rig::borders).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Border {
    /// Its ends, in pixels from the screen's top left corner.
    pub ends: [Vec2; 2],
    /// How many pixels apart the two panes would draw one point of the world. It grows from 0 as a
    /// dynamic split parts, so a line whose width follows it fades in.
    pub gap: f32,
}

impl Border {
    /// How many pixels wide to draw it. It grows to 4 with the [gap](Self::gap).
    pub fn width(&self) -> f32 {
        (self.gap / 10.0).min(4.0)
    }

    pub(crate) fn among(panes: &[Pane]) -> impl Iterator<Item = Self> {
        let pairs = (0..panes.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
        pairs.filter_map(|(one, other)| Self::between(&panes[one], &panes[other]))
    }

    /// The border that two panes share, if they do.
    fn between(one: &Pane, other: &Pane) -> Option<Self> {
        // Neighbours' sides lie along one line, and run opposite ways.
        let shared = |[a, b]: [Vec2; 2]| {
            let along = (b - a).try_normalize()?;
            let is_on_line = |at: &Vec2| along.perp_dot(*at - a).abs() < ROUNDING;
            let [c, d] = other
                .sides()
                .find(|side| side.iter().all(is_on_line) && (side[1] - side[0]).dot(along) < 0.0)?;
            let (from, to) = (along.dot(d - a).max(0.0), along.dot(c - a).min(a.distance(b)));
            (to - from > ROUNDING).then(|| [a + along * from, a + along * to])
        };
        let ends = one.sides().find_map(shared)?;
        let middle = ends[0].midpoint(ends[1]);
        let is_seamless = (one.view, one.viewport) == (other.view, other.viewport);
        (!is_seamless).then(|| Self {
            ends,
            gap: other.world_to_screen(one.screen_to_world(middle)).distance(middle),
        })
    }
}
