//! One frame, and the two ways to show it: the `world` from outside, and the player's `screen`.
//!
//! Both give a list of [`Item`]s. The pictures and the viewer draw those, and decide nothing.

mod ground;
mod list;
mod screen;
pub mod style;
mod world;

use rig_core::{Border, Id, Layer, Name, Overlay, Pane, Rect, Rig, Shape, Vec2, View, Wrap};

pub use list::{Item, Look};
pub use world::MapView;

/// Past this many, subjects are a crowd of dots.
const MOST_SUBJECTS: usize = 100;
const MOST_DOTS: usize = 10_000;
const MOST_ZONES: usize = 200;
/// How far around the view a picture keeps shapes, in the view's longer sides. No picture is wider.
const REACH: f32 = 12.0;

/// One frame, in as little memory as will draw it.
#[derive(Clone, Debug)]
pub struct Scene {
    pub time: f64,
    pub view: View,
    /// The view's centre without its shake, or the middle of a split screen's views.
    pub steady: Vec2,
    /// The shot, and the zone that chose it. Panes that differ each add their own.
    pub caption: String,
    pub panes: Vec<Pane>,
    pub shapes: Vec<Shape>,
    /// The subjects of a crowd: those not kept, then those kept.
    pub dots: [Vec<Vec2>; 2],
    /// The outlines of things in the world that the rig knows nothing of.
    pub scenery: Vec<Vec<Vec2>>,
    pub(crate) figures: Vec<Figure>,
    borders: Vec<Border>,
    viewport: Rect,
    /// The letterbox, in pixels.
    bars: [Rect; 2],
    overlay: Overlay,
    wrap: Wrap,
    /// How far the world has been shifted.
    origin: Vec2,
}

/// How a subject looks to the player, who does not see points or lingering places.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    id: Id,
    pub tags: Name,
    /// Which frame of its sprite it shows, from 0.
    frame: usize,
    faces_left: bool,
}

impl Scene {
    /// `notable` keeps its shape, however far away or crowded it is.
    pub(crate) fn of(time: f64, rig: &Rig, scenery: &[Vec<Vec2>], notable: Option<Id>) -> Self {
        let view = rig.view();
        let far = notable
            .and_then(|id| rig.subject(id))
            .map(|it| rig.wrap().nearest(it.position, view.center) - view.center);
        let side =
            (view.rect().size().max_element() * REACH).max(2.0 * far.map_or(0.0, Vec2::length));
        Self::within(side, time, rig, scenery, notable)
    }

    /// Keeps what is in a square of this `side` around each pane's view.
    pub fn within(
        side: f32,
        time: f64,
        rig: &Rig,
        scenery: &[Vec<Vec2>],
        notable: Option<Id>,
    ) -> Self {
        let centers = Rect::enclosing(rig.panes().iter().map(|pane| pane.view.center));
        let all = rig.shapes(Rect::around(centers.center(), centers.size() + side));

        let count = |layer| all.iter().filter(|shape| shape.layer == layer).count();
        let (subjects, zones) = (count(Layer::Subject), count(Layer::Zone));
        let (mut shapes, mut dots) = (Vec::new(), [Vec::new(), Vec::new()]);
        let mut crowd = (0..subjects.div_ceil(MOST_DOTS)).cycle();
        for shape in all {
            let plain = shape.layer == Layer::Subject && shape.subject.is_some();
            if !(plain && subjects > MOST_SUBJECTS && shape.subject != notable) {
                shapes.push(shape);
            } else if crowd.next() == Some(0) {
                dots[usize::from(shape.active)].push(middle(&shape));
            }
        }
        if zones > MOST_ZONES {
            keep_nearest_zones(&mut shapes, rig);
        }
        shapes.shrink_to_fit();
        dots.iter_mut().for_each(Vec::shrink_to_fit);

        let subjects = shapes.iter().filter(|shape| shape.layer == Layer::Subject);
        let figures = subjects.filter_map(|shape| rig.subject(shape.subject?)).map(|it| Figure {
            id: it.id,
            tags: it.tags.clone(),
            frame: it.data.number("frame").map_or(0, |frame| (frame - 1.0) as usize),
            faces_left: it.data.number("facing").is_some_and(|facing| facing < 0.0),
        });
        Self {
            time,
            view: rig.view(),
            steady: if rig.panes().len() > 1 { centers.center() } else { rig.steady_view().center },
            caption: caption(rig),
            panes: rig.panes().into(),
            figures: figures.collect(),
            shapes,
            dots,
            scenery: scenery.into(),
            borders: rig.borders().collect(),
            viewport: rig.viewport(),
            bars: crate::panes::bars(rig),
            overlay: rig.overlay(),
            wrap: rig.wrap(),
            origin: rig.origin(),
        }
    }

    pub fn layer(&self, layer: Layer) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(move |shape| shape.layer == layer)
    }

    /// The outline in the world of what each pane shows.
    pub fn outlines(&self) -> impl Iterator<Item = &[Vec2]> {
        self.layer(Layer::View).filter(|shape| shape.active).map(|shape| &shape.points[..])
    }

    /// The least rectangle that holds what every pane shows.
    pub fn seen(&self) -> Rect {
        Rect::enclosing(self.outlines().flatten().copied())
    }

    /// Where a subject is, if it has a shape of its own.
    pub fn subject(&self, id: Id) -> Option<&Shape> {
        self.layer(Layer::Subject).find(|shape| shape.subject == Some(id))
    }

    /// Roughly the memory that it holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        let outlines =
            self.shapes.iter().map(|it| &it.points).chain(&self.dots).chain(&self.scenery);
        size_of_val(&self.shapes[..])
            + size_of_val(&self.panes[..])
            + size_of_val(&self.figures[..])
            + size_of_val(&self.borders[..])
            + outlines.map(|points| size_of_val(&points[..])).sum::<usize>()
    }

    fn figure(&self, shape: &Shape) -> Option<&Figure> {
        let id = shape.subject.filter(|_| shape.layer == Layer::Subject)?;
        self.figures.iter().find(|figure| figure.id == id)
    }
}

fn caption(rig: &Rig) -> String {
    let of_pane = |(shot, zone): (&Name, Option<&Name>)| match zone {
        Some(zone) if zone != shot => format!("{shot} in {zone}"),
        _ => shot.to_string(),
    };
    let mut captions: Vec<_> = (0..).map_while(|pane| rig.pane_shot(pane)).map(of_pane).collect();
    captions.dedup();
    captions.join(" | ")
}

fn middle(shape: &Shape) -> Vec2 {
    shape.points.iter().sum::<Vec2>() / shape.points.len() as f32
}

fn keep_nearest_zones(shapes: &mut Vec<Shape>, rig: &Rig) {
    let distance = |at: Vec2| {
        rig.panes().iter().map(|pane| pane.view.center.distance(at)).fold(f32::INFINITY, f32::min)
    };
    let mut zones: Vec<_> = shapes.extract_if(.., |shape| shape.layer == Layer::Zone).collect();
    zones.sort_by_cached_key(|zone| (!zone.active, distance(middle(zone)).to_bits()));
    shapes.extend(zones.into_iter().take(MOST_ZONES));
    shapes.sort_by_key(|shape| shape.layer);
}
