//! Debug shapes, and how they are drawn and labelled.

use alloc::{string::ToString, vec::Vec};

use glam::Vec2;

use super::{Color, Drawing, Layer, Stroke, Theme};
use crate::{Id, Name, Rect, View};

/// With more subjects than this, names would hide more than they tell.
const MOST_NAMED: usize = 30;

/// An outline in the world. See [`Rig::shapes`](crate::Rig::shapes).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// What it shows.
    pub layer: Layer,
    /// The corners of a closed outline, or the one point of something with no size. A line goes
    /// out and comes back along itself.
    pub points: Vec<Vec2>,
    /// The name of the zone, trigger, point, subject or pane's player, if it has one.
    pub name: Option<Name>,
    /// The subject that it shows, or that carries it.
    pub subject: Option<Id>,
    /// It deserves emphasis. Each layer says when.
    pub active: bool,
}

impl Shape {
    /// What to write beside it: its name, or else its subject's id.
    pub fn label(&self) -> Option<Name> {
        self.name.clone().or_else(|| Some(self.subject?.to_string().into()))
    }

    pub(crate) fn new(layer: Layer, points: impl IntoIterator<Item = Vec2>) -> Self {
        Self {
            layer,
            points: points.into_iter().collect(),
            name: None,
            subject: None,
            active: true,
        }
    }

    pub(crate) fn of_rect(layer: Layer, rect: Rect) -> Self {
        Self::new(layer, rect.corners().into_iter().take(if rect.min == rect.max { 1 } else { 4 }))
    }

    /// A rectangle that is measured as triggers are.
    pub(crate) fn on_screen(layer: Layer, view: &View, rect: Rect) -> Self {
        let far = Vec2::splat(1e3);
        Self::new(layer, rect.corners().map(|corner| view.unit_to_world(corner.clamp(-far, far))))
    }

    pub(crate) fn named(self, name: impl Into<Name>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

impl Drawing {
    /// The radius of the dot that stands for something too small to draw to scale.
    pub const DOT: f32 = 4.0;

    /// Draws and labels `shapes`, each in its layer's colour unless it comes with another.
    pub fn shapes<'a>(
        &mut self,
        shapes: impl IntoIterator<Item = (&'a Shape, Option<Color>)>,
        to_pixel: impl Fn(Vec2) -> Vec2,
    ) {
        let shapes: Vec<_> = shapes.into_iter().collect();
        let is_crowd = shapes.iter().filter(|it| it.0.layer == Layer::Subject).count() > MOST_NAMED;
        let dot = if is_crowd { 0.6 * Self::DOT } else { Self::DOT };
        let mut named = Vec::new();
        for (shape, color) in shapes {
            let usual = shape.layer.stroke(shape.active, self.theme);
            let stroke = Stroke { color: color.unwrap_or(usual.color), ..usual };
            let pixels: Vec<_> = shape.points.iter().map(|at| to_pixel(*at)).collect();
            let (extent, is_subject) = (extent(&pixels, dot), shape.layer == Layer::Subject);
            if (is_subject || pixels.len() == 1) && extent.size().max_element() < 2.0 * dot + 1.0 {
                self.disc(extent.center(), dot, stroke.color);
            } else if pixels.iter().eq(pixels.iter().rev()) {
                // Drawing the way back too would fill the gaps between the dashes.
                self.path(&pixels[..pixels.len().div_ceil(2)], stroke);
            } else {
                if is_subject {
                    // Over a game, the subject's own art must show through.
                    let opacity = if self.theme == Theme::Dark { 0.125 } else { 0.5 };
                    self.fill(&pixels, stroke.color.faded(opacity));
                }
                self.outline(&pixels, stroke);
            }
            if is_subject && !is_crowd {
                self.avoid(extent);
            }
            let is_ringed = shape.subject.is_some() && shape.subject == self.ringed;
            if !(is_subject && (is_crowd || is_ringed)) {
                named.push((shape, extent, stroke.color.faded(1.0)));
            }
        }
        // Subjects have the first choice of places, then whatever is active.
        named.sort_by_key(|(shape, ..)| (shape.layer != Layer::Subject, !shape.active));
        for (shape, extent, color) in named {
            let Some(text) = shape.label() else { continue };
            let above = [(extent.min + Vec2::new(4.0, -1.0), [0.0, 1.0])];
            match shape.layer {
                Layer::Subject | Layer::Seam => self.label_beside(&text, color, extent),
                // A trigger often runs just outside the view, whose edge its name would break.
                Layer::Trigger => {
                    self.label(&text, color, above) || self.label_in(&text, color, extent)
                }
                Layer::View if shape.subject.is_some() => {
                    self.label_in(&text, color, extent) || self.label_beside(&text, color, extent)
                }
                _ => self.label_in(&text, color, extent),
            };
        }
    }

    /// Puts a ring around a subject's shape, and its name beside that, however crowded it is.
    /// Call it before [`Self::shapes`].
    pub fn ring(&mut self, shape: &Shape, color: Color, to_pixel: impl Fn(Vec2) -> Vec2) {
        const SIDES: u8 = 32;
        let pixels: Vec<_> = shape.points.iter().map(|at| to_pixel(*at)).collect();
        let extent = extent(&pixels, Self::DOT);
        let (center, radius) = (extent.center(), extent.size().length() / 2.0 + 6.0);
        let turn = |side| core::f32::consts::TAU * f32::from(side) / f32::from(SIDES);
        let corners = (0..SIDES).map(|side| center + radius * Vec2::from_angle(turn(side)));
        let first = self.back.len();
        self.outline(&corners.collect::<Vec<_>>(), Stroke::solid(color, 3.0));
        self.front.extend(self.back.drain(first..));

        let ring = Rect::around(center, Vec2::splat(2.0 * radius + 4.0));
        self.label_beside(&shape.label().unwrap_or_default(), color, ring);
        self.avoid(ring);
        self.ringed = shape.subject;
    }
}

/// The box around `pixels`, which is no smaller than a dot of this radius.
fn extent(pixels: &[Vec2], dot: f32) -> Rect {
    let Rect { min, max } = Rect::enclosing(pixels.iter().copied());
    let growth = (dot - (max - min) / 2.0).max(Vec2::ZERO);
    Rect { min: min - growth, max: max + growth }
}
