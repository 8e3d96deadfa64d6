//! Labels that never overlap: each takes the first free place, or is left out.

use alloc::string::String;

use glam::Vec2;

use super::{Color, Drawing, Primitive};
use crate::Rect;

/// The cell of one letter, in pixels.
const LETTER: Vec2 = Vec2::new(7.0, 14.0);
const MOST_LETTERS: usize = 20;
/// Between a label and what it names.
const MARGIN: Vec2 = Vec2::new(4.0, 2.0);

impl Drawing {
    /// Keeps later labels off an `area`.
    pub fn avoid(&mut self, area: Rect) {
        self.taken.push(area);
    }

    /// Writes at the first of `places` that is free, and says whether any was. A place is a pixel,
    /// and the point of the label that goes there, from 0 to 1 each way. A long text is cut short.
    pub fn label(
        &mut self,
        text: &str,
        color: Color,
        places: impl IntoIterator<Item = (Vec2, [f32; 2])>,
    ) -> bool {
        let (text, size) = shortened(text);
        let mut areas = places.into_iter().map(|(at, anchor)| {
            let min = (at - size * Vec2::from(anchor)).round();
            Rect { min, max: min + size }
        });
        let is_free = |area: &Rect| {
            let overlaps = |it: &Rect| it.min.cmplt(area.max).all() && area.min.cmplt(it.max).all();
            area.corners().into_iter().all(|at| self.clip.has(at))
                && !self.taken.iter().any(overlaps)
        };
        let Some(area) = areas.find(is_free) else { return false };
        let widened = |by: f32| Rect { min: area.min - Vec2::X * by, max: area.max + Vec2::X * by };
        let background = self.theme.background().faded(0.75);
        let behind = self.clipped(&widened(1.0).corners());
        self.front.extend(behind.map(|corners| Primitive::Polygon { corners, color: background }));
        self.front.push(Primitive::Text {
            text: text.into(),
            corner: area.min,
            height: size.y,
            color,
        });
        self.avoid(widened(MARGIN.x));
        true
    }

    /// As [`Self::label`]: above what shows of `thing`, or else below it, or to one side.
    pub fn label_beside(&mut self, text: &str, color: Color, thing: Rect) -> bool {
        let Some(shown) = self.shown(thing) else { return false };
        let places = [[0.5, 1.0], [0.5, 0.0], [0.0, 0.5], [1.0, 0.5]].map(|anchor| {
            (shown.center() + (shown.size() + 2.0 * MARGIN) * (0.5 - Vec2::from(anchor)), anchor)
        });
        self.label(text, color, places)
    }

    /// As [`Self::label`]: in a corner of what shows of `thing`, if that is large enough.
    pub fn label_in(&mut self, text: &str, color: Color, thing: Rect) -> bool {
        let Some(shown) = self.shown(thing) else { return false };
        let (min, room) = (shown.min + MARGIN, shown.size() - 2.0 * MARGIN);
        let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
        room.cmpge(shortened(text).1).all()
            && self.label(text, color, corners.map(|at| (min + room * Vec2::from(at), at)))
    }

    fn shown(&self, thing: Rect) -> Option<Rect> {
        let whole = Rect::enclosing(self.clip.corners());
        let shown = Rect { min: thing.min.max(whole.min), max: thing.max.min(whole.max) };
        shown.min.cmple(shown.max).all().then_some(shown)
    }
}

/// A text as it is written on one line, and its size.
fn shortened(text: &str) -> (String, Vec2) {
    let count = text.chars().count();
    let dots = if count > MOST_LETTERS { ".." } else { "" };
    let kept = text.chars().take(MOST_LETTERS - dots.len());
    let text = kept.map(|it| if it.is_control() { ' ' } else { it }).chain(dots.chars()).collect();
    (text, LETTER * Vec2::new(count.min(MOST_LETTERS) as f32, 1.0))
}
