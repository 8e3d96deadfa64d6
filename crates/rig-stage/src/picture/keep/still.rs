//! One frame, in as little memory as will draw it.

use rig_core::{Id, Layer, Name, Overlay, Rect, Rig, Shape, Vec2, View, Wrap};

use crate::{Backdrop, Page, backdrop::shared, panes, picture::around};

/// Past this many, subjects are a crowd of dots.
const MOST_SUBJECTS: usize = 100;
const MOST_DOTS: usize = 10_000;
const MOST_COPIES: usize = 64;
const MOST_ZONES: usize = 200;
/// How far around the view shapes are kept, in its longer sides. No window is wider.
const REACH: f32 = 12.0;

#[derive(Clone, Debug)]
pub struct Still {
    pub time: f64,
    pub view: View,
    /// The view's centre without its shake, or the middle of a split screen's views.
    pub steady: Vec2,
    /// The shot, and the zone that chose it. Panes that differ each add their own.
    pub caption: String,
    pub overlay: Overlay,
    /// The outlines of what the letterbox hides.
    pub bars: Vec<Vec<Vec2>>,
    pub shapes: Vec<Shape>,
    /// The subjects of a crowd: those not kept, then those kept.
    pub dots: [Vec<Vec2>; 2],
    /// The outlines of things in the world that the rig knows nothing of.
    pub scenery: Vec<Vec<Vec2>>,
    pub wrap: Wrap,
    /// How far the world has been shifted.
    origin: Vec2,
}

impl Still {
    /// `notable` keeps its shape, however far away or crowded it is.
    pub(super) fn of(time: f64, rig: &Rig, scenery: &[Vec<Vec2>], notable: Option<Id>) -> Self {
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
        let view = rig.view();
        let centers = around(rig.panes().iter().map(|pane| pane.view.center));
        let mut all = rig.shapes(Rect::around(centers.center(), centers.size() + side));
        name_panes(&mut all);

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

        let steady =
            if rig.panes().len() > 1 { centers.center() } else { rig.steady_view().center };
        Self {
            time,
            view,
            steady,
            caption: caption(rig),
            overlay: rig.overlay(),
            bars: bars(rig),
            shapes,
            dots,
            scenery: scenery.into(),
            wrap: rig.wrap(),
            origin: rig.origin(),
        }
    }

    /// As [`Backdrop::pages`], for a world that has been shifted or that wraps.
    pub fn pages(&self, backdrop: &Backdrop, seen: Rect, eye: Vec2, grain: f32) -> Vec<Page> {
        let (world, size) = (self.wrap.rect(), seen.size());
        let mut view = self.view;
        (view.center, view.height, view.rotation, view.screen) = (seen.center(), size.y, 0.0, size);
        let copies = self.wrap.copies(&view, 0.0).take(MOST_COPIES).flat_map(|lap| {
            let part = shared(seen, Rect { min: world.min + lap, max: world.max + lap })?;
            let by = lap + self.origin;
            let pages =
                backdrop.pages(Rect { min: part.min - by, max: part.max - by }, eye - by, grain);
            Some(pages.into_iter().map(move |page| page.moved(by)))
        });
        copies.flatten().collect()
    }

    pub fn layer(&self, layer: Layer) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(move |shape| shape.layer == layer)
    }

    /// The outline in the world of what each pane shows.
    pub fn panes(&self) -> impl Iterator<Item = &[Vec2]> {
        self.layer(Layer::View).filter(|shape| shape.active).map(|shape| &shape.points[..])
    }

    /// Where a subject is, if it has a shape of its own.
    pub fn subject(&self, id: Id) -> Option<&Shape> {
        self.layer(Layer::Subject).find(|shape| shape.subject == Some(id))
    }

    /// What to write beside a shape.
    pub fn label(shape: &Shape) -> Option<Name> {
        shape.name.clone().or_else(|| Some(shape.subject?.to_string().into()))
    }
}

/// A pane's shape says only whose it is. Its player's has the name, even while they linger.
fn name_panes(shapes: &mut [Shape]) {
    for at in 0..shapes.len() {
        if let Shape { layer: Layer::View, subject: player @ Some(_), .. } = shapes[at] {
            let own = shapes.iter().find(|it| it.layer == Layer::Subject && it.subject == player);
            shapes[at].name = own.and_then(|shape| shape.name.clone());
        }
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

fn bars(rig: &Rig) -> Vec<Vec<Vec2>> {
    let bars = panes::bars(rig).into_iter().filter(|bar| bar.size().y > 0.0);
    let hidden = bars.flat_map(|bar| {
        rig.panes().iter().map(move |pane| {
            let pixels = panes::clipped(pane.polygon(), bar).into_iter();
            pixels.map(|pixel| pane.screen_to_world(pixel)).collect::<Vec<_>>()
        })
    });
    hidden.filter(|corners| corners.len() > 2).collect()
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
