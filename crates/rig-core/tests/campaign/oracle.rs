//! The campaign's own geometry. It tests boxes against a polygon's edges and searches by brute
//! force, so it cannot share a mistake with the solver's cells and planes.

use rig_core::{Rect, Vec2, View};

/// A rectangle that may be turned: a view, or a player's body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    pub center: Vec2,
    pub half: Vec2,
    /// The direction of its own x axis.
    pub right: Vec2,
}

impl Quad {
    pub(crate) fn upright(center: Vec2, size: Vec2) -> Self {
        Self { center, half: size / 2.0, right: Vec2::X }
    }

    pub(crate) fn of(view: &View) -> Self {
        let half = Vec2::new(view.screen.x / view.screen.y, 1.0) * view.height / 2.0;
        Self { center: view.center, half, right: Vec2::from_angle(view.rotation) }
    }

    pub(crate) fn shrunk(self, by: f32) -> Self {
        Self { half: self.half - by, ..self }
    }

    pub(crate) fn corners(&self) -> [Vec2; 4] {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|side| self.center + self.right.rotate(self.half * Vec2::from(side)))
    }

    /// A point of the world in its own axes, from its centre.
    pub(crate) fn local(&self, point: Vec2) -> Vec2 {
        let offset = point - self.center;
        Vec2::new(offset.dot(self.right), offset.dot(self.right.perp()))
    }

    /// The lowest and highest corners of the box around `bodies`, in its own axes.
    fn span(&self, bodies: &[Quad]) -> (Vec2, Vec2) {
        let points = bodies.iter().flat_map(Quad::corners).map(|corner| self.local(corner));
        points.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(low, high), point| {
            (low.min(point), high.max(point))
        })
    }

    /// How far `body` sticks out. It is negative for one that is wholly inside.
    pub(crate) fn overhang(&self, body: Quad) -> f32 {
        let (low, high) = self.span(&[body]);
        (high.max(-low) - self.half).max_element()
    }

    pub(crate) fn touches(&self, body: Quad) -> bool {
        let (low, high) = self.span(&[body]);
        low.cmplt(self.half).all() && high.cmpgt(-self.half).all()
    }

    /// A segment misses a box only if one of the box's axes, or its own normal, separates them.
    fn is_crossed_by(&self, [a, b]: [Vec2; 2]) -> bool {
        let (a, b) = (self.local(a), self.local(b));
        let normal = (b - a).perp();
        a.min(b).cmplt(self.half).all()
            && a.max(b).cmpgt(-self.half).all()
            && normal.dot(a).abs() < normal.abs().dot(self.half)
    }
}

/// A simple polygon.
#[derive(Clone, Debug)]
pub(crate) struct Outline(pub Vec<Vec2>);

impl Outline {
    pub(crate) fn of(Rect { min, max }: Rect) -> Self {
        Self(vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        (0..self.0.len()).map(|at| [self.0[at], self.0[(at + 1) % self.0.len()]])
    }

    /// By the winding number.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let winding = |[a, b]: [Vec2; 2]| {
            let is_left = (b - a).perp_dot(point - a) > 0.0;
            match (a.y <= point.y, b.y <= point.y) {
                (true, false) if is_left => 1,
                (false, true) if !is_left => -1,
                _ => 0,
            }
        };
        self.edges().map(winding).sum::<i32>() != 0
    }

    pub(crate) fn holds(&self, quad: Quad) -> bool {
        !self.edges().any(|edge| quad.is_crossed_by(edge)) && self.contains(quad.center)
    }

    /// Whether a view inside it, shaped and turned as `like` is and from `least` to `most` high,
    /// shows all of `bodies` with room to spare. It tries a grid of places, so it errs towards no.
    pub(crate) fn can_show(&self, bodies: &[Quad], like: Quad, [least, most]: [f32; 2]) -> bool {
        const SPARE: f32 = 0.02;
        const STEPS: u8 = 12;
        let (low, high) = like.span(bodies);
        let (low, high) = (low - SPARE * least, high + SPARE * least);
        // Any view that shows them holds one of the least height that does.
        let shape = like.half / like.half.y;
        let height = ((high - low) / shape).max_element().max(least);
        let half = shape * height / 2.0;
        let (first, last) = (high - half, low + half);
        let shares = || (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        let mut grid = shares().flat_map(|x| shares().map(move |y| Vec2::new(x, y)));
        height <= most
            && grid.any(|share| {
                let center = like.center + like.right.rotate(first + (last - first) * share);
                self.holds(Quad { center, half, ..like })
            })
    }
}
