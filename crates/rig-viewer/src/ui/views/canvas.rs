//! Drawing the world into a convex part of the window. egui clips only to rectangles, and the pane of
//! a dynamic split is none.

use eframe::egui::{
    self, Align2, Color32, Context, Mesh, Painter, Pos2, Shape, Stroke, TextureId, Ui,
    epaint::Vertex,
};
use rig_core::{
    Rect, Vec2,
    glam::{Affine2, Mat2},
};
use rig_stage::tools::{around, style::Pen};

use crate::ui::theme;

pub(super) struct Canvas<'a> {
    painter: Painter,
    /// Its corners in the window, clockwise.
    outline: Vec<Vec2>,
    /// From the world to the window.
    project: &'a dyn Fn(Vec2) -> Vec2,
    /// Where words have been written.
    taken: Vec<egui::Rect>,
}

pub(super) fn pos(at: Vec2) -> Pos2 {
    at.to_array().into()
}

pub(super) fn vector(at: Pos2) -> Vec2 {
    Vec2::new(at.x, at.y)
}

/// Each corner with the next.
fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

impl<'a> Canvas<'a> {
    pub(super) fn new(ui: &Ui, outline: Vec<Vec2>, project: &'a dyn Fn(Vec2) -> Vec2) -> Self {
        let Rect { min, max } = around(outline.iter().copied());
        let painter = ui.painter_at(egui::Rect::from_min_max(pos(min), pos(max)));
        Self { painter, outline, project, taken: Vec::new() }
    }

    /// What `points` of the world cover in the window.
    pub(super) fn extent(&self, points: &[Vec2]) -> Rect {
        around(points.iter().map(|at| (self.project)(*at)))
    }

    /// To within half a pixel, since a subject that is only just kept is on the very edge.
    fn has(&self, at: Vec2) -> bool {
        sides(&self.outline).all(|(a, b)| (b - a).perp_dot(at - a) >= -0.5 * a.distance(b))
    }

    pub(super) fn clear(&self, colour: Color32) {
        let corners = self.outline.iter().copied().map(pos).collect();
        self.painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }

    pub(super) fn context(&self) -> &Context {
        self.painter.ctx()
    }

    pub(super) fn fill(&self, corners: &[Vec2], colour: Color32) {
        let inside = self.clipped(corners).into_iter().map(pos).collect();
        self.painter.add(Shape::convex_polygon(inside, colour, Stroke::NONE));
    }

    /// Draws the `part` of a texture whose first corner and last are at these places in the world.
    pub(super) fn image(&self, texture: TextureId, [first, last]: [Vec2; 2], part: Rect) {
        let [origin, across, down] =
            [first, first.with_x(last.x), first.with_y(last.y)].map(self.project);
        let sides = Mat2::from_cols(across - origin, down - origin);
        let to_texture = Affine2::from_mat2_translation(sides, origin).inverse();
        let vertex = |at| Vertex {
            pos: pos(at),
            uv: pos(to_texture.transform_point2(at)),
            color: Color32::WHITE,
        };
        let mut mesh = Mesh::with_texture(texture);
        mesh.vertices.extend(self.clipped(&part.corners()).into_iter().map(vertex));
        (2..mesh.vertices.len() as u32).for_each(|at| mesh.add_triangle(0, at - 1, at));
        self.painter.add(mesh);
    }

    /// A convex shape in the window, cut by each side of the canvas in turn (Sutherland and Hodgman).
    fn clipped(&self, corners: &[Vec2]) -> Vec<Vec2> {
        let corners = corners.iter().map(|at| (self.project)(*at)).collect();
        let mut inside = sides(&self.outline).fold(corners, |corners: Vec<Vec2>, side| {
            sides(&corners).filter_map(|edge| cut(edge, side)).flat_map(<[_; 2]>::from).collect()
        });
        // egui draws a spike at a side with no length.
        inside.dedup_by(|a, b| a.distance(*b) < 0.1);
        if inside.len() > 1 && inside[0].distance(inside[inside.len() - 1]) < 0.1 {
            inside.pop();
        }
        inside
    }

    /// The part of it that a convex shape of the world covers.
    pub(super) fn part(&self, corners: &[Vec2]) -> Option<Self> {
        let mut outline = self.clipped(corners);
        if sides(&outline).map(|(a, b)| a.perp_dot(b)).sum::<f32>() < 0.0 {
            outline.reverse();
        }
        let painter = self.painter.clone();
        (outline.len() > 2).then(|| Self {
            painter,
            outline,
            project: self.project,
            taken: Vec::new(),
        })
    }

    pub(super) fn line(&self, from: Vec2, to: Vec2, stroke: Stroke, dash: Option<[f32; 2]>) {
        let whole = ((self.project)(from), (self.project)(to));
        let Some(ends) = sides(&self.outline).try_fold(whole, cut) else { return };
        let ends = <[_; 2]>::from(ends).map(pos);
        match dash {
            Some([on, off]) => self.painter.extend(Shape::dashed_line(&ends, stroke, on, off)),
            None => _ = self.painter.line_segment(ends, stroke),
        }
    }

    pub(super) fn outline(&self, corners: &[Vec2], stroke: Stroke, dash: Option<[f32; 2]>) {
        sides(corners).for_each(|(from, to)| self.line(from, to, stroke, dash));
    }

    pub(super) fn trace(&self, corners: &[Vec2], pen: Pen) {
        self.outline(corners, Stroke::new(pen.width, theme::colour(pen.colour)), pen.dash);
    }

    /// A line through `points`, for a canvas that is a rectangle.
    pub(super) fn path(&self, points: impl Iterator<Item = Vec2>, stroke: Stroke) {
        let mut points: Vec<_> = points.map(|at| pos((self.project)(at))).collect();
        points.dedup_by(|a, b| a.distance(*b) < 1.5);
        self.painter.line(points, stroke);
    }

    /// `at` and `radius` are in the window.
    pub(super) fn disc(&self, at: Vec2, radius: f32, fill: Color32, stroke: impl Into<Stroke>) {
        if self.has(at) {
            self.painter.circle(pos(at), radius, fill, stroke);
        }
    }

    /// Keeps words off a part of the window.
    pub(super) fn avoid(&mut self, part: Rect) {
        self.taken.push(egui::Rect::from_min_max(pos(part.min), pos(part.max)));
    }

    /// Writes at the first of `places` in the window where it fits and covers no other words.
    pub(super) fn label(&mut self, text: &str, colour: Color32, places: &[(Vec2, Align2)]) {
        let galley = self.painter.layout_no_wrap(text.into(), theme::small(), colour);
        let mut places =
            places.iter().map(|(at, anchor)| anchor.anchor_size(pos(*at), galley.size()));
        let is_free = |place: &egui::Rect| {
            let corners = Rect { min: vector(place.min), max: vector(place.max) }.corners();
            corners.into_iter().all(|at| self.has(at))
                && !self.taken.iter().any(|it| it.intersects(*place))
        };
        if let Some(place) = places.find(is_free) {
            self.painter.rect_filled(
                place.expand2([2.0, 0.0].into()),
                3,
                theme::PAPER.gamma_multiply(0.7),
            );
            self.painter.galley(place.min, galley, colour);
            self.taken.push(place);
        }
    }
}

/// The part of a segment that is on the inner side of the line from `a` to `b`.
fn cut((from, to): (Vec2, Vec2), (a, b): (Vec2, Vec2)) -> Option<(Vec2, Vec2)> {
    // An open side of a shape ends so far away that single precision would miss by pixels.
    let [start, end] =
        [from, to].map(|at| (b - a).as_dvec2().perp_dot(at.as_dvec2() - a.as_dvec2()));
    let crossing = || from.as_dvec2().lerp(to.as_dvec2(), start / (start - end)).as_vec2();
    match (start >= 0.0, end >= 0.0) {
        _ if !(start - end).is_finite() => None,
        (true, true) => Some((from, to)),
        (true, false) => Some((from, crossing())),
        (false, true) => Some((crossing(), to)),
        (false, false) => None,
    }
}
