//! One still: the level or a grid, lit where it is on screen, under the rig's shapes.

use rig_core::{Layer, Rect, Shape, Vec2};

use super::{
    Canvas, Text, Windows,
    labels::Labels,
    style::{ALARM, INK, MUTED, PAPER, Pen, SEAM, UNSEEN, VEIL},
    window::{Window, around},
};
use crate::{
    Backdrop,
    picture::keep::{Failure, Still},
};

pub(super) const DOT: f32 = 4.0;
/// With more subjects than this, names would hide more than they tell.
const MOST_NAMED: usize = 30;
const LONGEST_NAME: f32 = 140.0;
/// Seams that are fewer pixels apart would hide the scene.
const LEAST_SEAM_GAP: f32 = 8.0;

pub(in crate::picture) fn draw(
    still: &Still,
    failure: Option<&Failure>,
    (windows, backdrop): (&Windows, &Backdrop),
    size: Vec2,
) -> Canvas {
    let culprit = failure.and_then(|failure| still.subject(failure.subject?));
    let window = windows.on(still, size, culprit.map_or(&[], |shape| &shape.points));
    let canvas = ground(still, (&window, backdrop), size);
    let mut behind_labels = canvas.clone();
    if !backdrop.is_empty() {
        behind_labels.block(canvas.area(), PAPER.faded(VEIL));
    }
    let mut scene = Scene { labels: Labels::on(behind_labels), canvas, window, still };

    if backdrop.is_empty() {
        scene.grid();
    }
    let seams = scene.seams();
    scene.crowd();
    still.shapes.iter().for_each(|shape| scene.shape(shape));
    // In a crush, the culprit's name matters more than the subjects that it covers.
    culprit.into_iter().for_each(|shape| scene.ring(shape));
    scene.names(culprit);
    seams.into_iter().for_each(|start| scene.name_seam(start));
    scene.coordinates();

    let border =
        if failure.is_some() { Pen::solid(ALARM, 3.0) } else { Pen::solid(MUTED.faded(0.5), 1.0) };
    scene.canvas.outline(&Rect::around(size / 2.0, size - border.width).corners(), border);
    scene.canvas
}

/// The screen, with its fade and letterbox never so dark that the shapes on them are hidden.
fn ground(still: &Still, (window, backdrop): (&Window, &Backdrop), size: Vec2) -> Canvas {
    let mut canvas = Canvas::new(size, UNSEEN);
    let pages = still.pages(backdrop, window.seen(), still.steady, window.x.grain() as f32);
    let lit = (!pages.is_empty()).then(|| {
        let mut lit = Canvas::new(size, PAPER);
        for page in &pages {
            let shown = around(window.pixels(&page.shown().corners()));
            lit.image(&page.image, page.corners().map(|at| window.pixel(at)), shown);
        }
        canvas.clone_from(&lit);
        canvas.block(lit.area(), UNSEEN.faded(VEIL));
        lit
    });
    for pane in still.panes() {
        let corners: Vec<Vec2> = window.pixels(pane).into_iter().map(Vec2::round).collect();
        match &lit {
            Some(lit) => canvas.copy(lit, &corners),
            None => canvas.fill(&corners, PAPER),
        }
        if still.overlay.fade > 0.0 {
            canvas.fill(&corners, INK.faded(0.75 * still.overlay.fade));
        }
    }
    for outline in &still.scenery {
        canvas.fill(&window.pixels(outline), MUTED.faded(0.375));
    }
    for bar in &still.bars {
        let corners: Vec<Vec2> = window.pixels(bar).into_iter().map(Vec2::round).collect();
        canvas.fill(&corners, INK.faded(0.875));
    }
    canvas
}

struct Scene<'a> {
    canvas: Canvas,
    labels: Labels,
    window: Window,
    still: &'a Still,
}

impl Scene<'_> {
    /// The pixels that a shape covers.
    fn extent(&self, shape: &Shape) -> Rect {
        let extent = around(self.window.pixels(&shape.points));
        Rect::around(extent.center(), extent.size().max(Vec2::splat(2.0 * DOT)))
    }

    fn grid_gap(&self) -> f32 {
        self.canvas.area().max.y / 6.0
    }

    /// Crosses, since whole lines would compete with the shapes and swell a GIF as they scroll.
    fn grid(&mut self) {
        let (window, gap, pen) = (self.window, self.grid_gap(), Pen::solid(MUTED.faded(0.25), 1.0));
        for (x, _) in window.x.ticks(gap) {
            for (y, _) in window.y.ticks(gap) {
                self.canvas.rule([x - 3.0, y], [x + 3.0, y], pen);
                self.canvas.rule([x, y - 3.0], [x, y + 3.0], pen);
            }
        }
    }

    /// Draws where a world that wraps repeats. Gives the pixel at which each line starts.
    fn seams(&mut self) -> Vec<Vec2> {
        let (world, end) = (self.still.wrap.rect(), self.canvas.area().max);
        let mut starts = Vec::new();
        for (index, axis) in [self.window.x, self.window.y].into_iter().enumerate() {
            let (start, size) = (world.min[index].into(), world.size()[index].into());
            for pixel in axis.repeats(start, size, LEAST_SEAM_GAP) {
                let (mut from, mut to) = (Vec2::ZERO, end);
                (from[index], to[index]) = (pixel, pixel);
                self.canvas.rule(from.into(), to.into(), SEAM);
                starts.push(from);
            }
        }
        starts
    }

    fn name_seam(&mut self, start: Vec2) {
        let place = (start + Vec2::new(4.0, 2.0), [0.0, 0.0]);
        self.labels.place(&mut self.canvas, &Text::small("seam", SEAM.colour), [place]);
    }

    fn coordinates(&mut self) {
        let (bottom, gap) = (self.canvas.area().max.y - 1.0, self.grid_gap());
        let across = self.window.x.ticks(gap).map(|(x, label)| ([x, bottom], [0.5, 1.0], label));
        let up = self.window.y.ticks(gap).map(|(y, label)| ([4.0, y], [0.0, 0.5], label));
        for (at, anchor, label) in across.chain(up) {
            self.labels.place(&mut self.canvas, &Text::small(&label, MUTED), [(at.into(), anchor)]);
        }
    }

    fn crowd(&mut self) {
        for (dots, kept) in self.still.dots.iter().zip([false, true]) {
            let colour = Pen::of(Layer::Subject, kept).colour;
            for at in dots {
                let dot = Rect::around(self.window.pixel(*at), Vec2::ONE);
                dot.corners().into_iter().for_each(|at| self.canvas.pixel(at, colour));
            }
        }
    }

    fn shape(&mut self, shape: &Shape) {
        let (pen, corners) =
            (Pen::of(shape.layer, shape.active), self.window.pixels(&shape.points));
        let extent = self.extent(shape);
        let solid = shape.layer == Layer::Subject;
        if (solid || corners.len() == 1) && extent.size().max_element() < 2.0 * DOT + 1.0 {
            self.canvas.disc(extent.center(), DOT, pen.colour);
        } else {
            if solid {
                self.canvas.fill(&corners, pen.colour.faded(0.5));
            }
            self.canvas.outline(&corners, pen);
        }
    }

    fn ring(&mut self, shape: &Shape) {
        let extent = self.extent(shape);
        let radius = extent.size().length() / 2.0 + 6.0;
        self.canvas.ring(extent.center(), radius, Pen::solid(ALARM, 3.0));
        let ring = Rect::around(extent.center(), Vec2::splat(2.0 * radius + 4.0));
        let name =
            Text::medium(&Still::label(shape).unwrap_or_default(), ALARM).within(LONGEST_NAME);
        self.labels.beside(&mut self.canvas, &name, ring);
        self.labels.avoid(ring);
    }

    /// Subjects have the first choice of places, then whatever is active.
    fn names(&mut self, culprit: Option<&Shape>) {
        for shape in self.still.layer(Layer::Subject) {
            self.labels.avoid(self.extent(shape));
        }
        let few = self.still.layer(Layer::Subject).count() <= MOST_NAMED;
        let mut shapes: Vec<_> =
            self.still.shapes.iter().filter(|it| Some(*it) != culprit).collect();
        shapes.sort_by_key(|shape| (shape.layer != Layer::Subject, !shape.active));
        for shape in shapes {
            let Some(name) = Still::label(shape) else { continue };
            let text =
                Text::small(&name, Pen::of(shape.layer, shape.active).colour).within(LONGEST_NAME);
            let extent = self.extent(shape);
            if shape.layer == Layer::View && shape.subject.is_some() {
                self.labels.within_or_beside(&mut self.canvas, &text, extent);
            } else if shape.layer != Layer::Subject {
                // A trigger often runs just outside the view, whose edge its name would break.
                self.labels.corner(&mut self.canvas, &text, extent, shape.layer == Layer::Trigger);
            } else if few {
                self.labels.beside(&mut self.canvas, &text, extent);
            }
        }
    }
}
