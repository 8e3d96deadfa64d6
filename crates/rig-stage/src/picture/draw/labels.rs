//! Labels that never overlap: each takes the first free place, or is left out.

use rig_core::{Rect, Vec2};

use super::{Canvas, Text};

pub(super) struct Labels {
    within: Rect,
    taken: Vec<Rect>,
    /// What is behind a label in place of any lines that would cross it.
    ground: Option<Canvas>,
}

impl Labels {
    pub(super) fn new(within: Rect) -> Self {
        Self { within, taken: Vec::new(), ground: None }
    }

    pub(super) fn on(ground: Canvas) -> Self {
        Self { within: ground.area(), taken: Vec::new(), ground: Some(ground) }
    }

    pub(super) fn avoid(&mut self, area: Rect) {
        self.taken.push(area);
    }

    /// Tries each place, which is a point and an anchor as for [`Text::area`].
    pub(super) fn place(
        &mut self,
        canvas: &mut Canvas,
        text: &Text,
        places: impl IntoIterator<Item = (Vec2, [f32; 2])>,
    ) {
        let free = |area: &Rect| {
            let overlaps = |it: &Rect| it.min.cmplt(area.max).all() && area.min.cmplt(it.max).all();
            self.within.contains(area.min)
                && self.within.contains(area.max)
                && !self.taken.iter().any(overlaps)
        };
        if let Some(area) = places.into_iter().map(|(at, anchor)| text.area(at, anchor)).find(free)
        {
            self.ground.iter().for_each(|ground| canvas.restore(ground, area));
            text.draw(canvas, area.min, [0.0, 0.0]);
            self.avoid(Rect::around(area.center(), area.size() + Vec2::new(6.0, 0.0)));
        }
    }

    /// Above `thing`, or else below it, or to one side.
    pub(super) fn beside(&mut self, canvas: &mut Canvas, text: &Text, thing: Rect) {
        let places = [[0.5, 1.0], [0.5, 0.0], [0.0, 0.5], [1.0, 0.5]].map(|anchor| {
            let reach = thing.size() + Vec2::new(6.0, 2.0);
            (thing.center() + reach * (0.5 - Vec2::from(anchor)), anchor)
        });
        self.place(canvas, text, places);
    }

    /// At a corner of `thing`, or beside it if it is too small or too crowded.
    pub(super) fn within_or_beside(&mut self, canvas: &mut Canvas, text: &Text, thing: Rect) {
        let placed = self.taken.len();
        self.corner(canvas, text, thing, false);
        if self.taken.len() == placed {
            self.beside(canvas, text, thing);
        }
    }

    /// At a corner of as much of `thing` as shows: `above` it if asked, or else within it.
    pub(super) fn corner(&mut self, canvas: &mut Canvas, text: &Text, thing: Rect, above: bool) {
        let inset = Vec2::new(4.0, 2.0);
        let min = thing.min.max(self.within.min) + inset;
        let room = thing.max.min(self.within.max) - inset - min;
        let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
        let roomy = room.cmpge(text.size()).all();
        let inside =
            corners.map(|at| (min + room * Vec2::from(at), at)).into_iter().filter(|_| roomy);
        let over = (above && room.x > text.size().x)
            .then_some((min.with_y(thing.min.y - 1.0), [0.0, 1.0]));
        self.place(canvas, text, over.into_iter().chain(inside));
    }
}
