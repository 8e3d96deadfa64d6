//! A whole level in one picture, with places marked on it.

use rig_core::{
    Layer, Rect, Vec2,
    draw::{Color, Drawing, Stroke},
};
use rig_lua::Policy;

use super::draw::{Canvas, Text};
use crate::{
    Backdrop,
    scene::{
        Item, Look, MapView, Scene,
        style::{INK, PAPER, THEME},
    },
};

/// The most pixels that the level takes each way, the least, and the room around it.
const LARGEST: Vec2 = Vec2::new(1400.0, 900.0);
const SMALLEST: Vec2 = Vec2::new(900.0, 200.0);
const MARGIN: f32 = 32.0;
const RING: f32 = 11.0;

/// A policy's level, with its art, bounds and zones.
#[derive(Debug)]
pub struct LevelMap {
    scene: Scene,
    backdrop: Backdrop,
    area: Rect,
}

/// A place on a [`LevelMap`], and its line in the key.
#[derive(Clone, Debug)]
pub struct MapMark {
    label: String,
    text: String,
    at: Vec2,
    color: Color,
    others: Vec<Vec2>,
}

impl MapMark {
    /// A ring with a short `label` in it.
    pub fn new(label: String, text: String, at: Vec2, color: Color) -> Self {
        Self { label, text, at, color, others: Vec::new() }
    }

    /// Adds a dot at each of these.
    #[must_use]
    pub fn also_at(self, others: &[Vec2]) -> Self {
        Self { others: others.into(), ..self }
    }
}

impl LevelMap {
    /// That `area` of it. The `walls` are drawn if it has no art.
    pub fn new(policy: &Policy, area: Rect, walls: &[Rect]) -> Self {
        let (rig, backdrop) = (policy.rig(), Backdrop::of_policy(policy));
        let walls = walls.iter().filter(|_| !backdrop.has_planes());
        let walls: Vec<_> = walls.map(|wall| wall.corners().into()).collect();
        let reach = area.corners().map(|at| (at - rig.view().center).abs().max_element());
        let mut scene =
            Scene::within(2.0 * reach.into_iter().fold(0.0, f32::max), 0.0, &rig, &walls, None);
        scene.shapes.retain(|it| [Layer::Bounds, Layer::Zone, Layer::Seam].contains(&it.layer));
        scene.steady = area.center();
        Self { scene, backdrop, area }
    }

    /// It as a PNG.
    pub fn encode(&self, title: &str, marks: &[MapMark]) -> Vec<u8> {
        let scale = (LARGEST / self.area.size()).min_element();
        let size = ((self.area.size() * scale).max(SMALLEST) + 2.0 * MARGIN).round();
        let mut canvas = Canvas::new(size, PAPER);
        let map = MapView::new(canvas.area(), self.area.center(), scale, self.scene.view.y_axis);
        canvas.draw(
            self.scene.draw_world(map, &Look { backdrop: Some(&self.backdrop), ..Look::default() }),
        );

        let mut dots = Drawing::new(canvas.area().corners(), THEME);
        for mark in marks {
            mark.others
                .iter()
                .for_each(|at| dots.disc(map.to_pixel(*at), 2.5, mark.color.faded(0.5)));
        }
        canvas.draw(dots.finish().into_iter().map(Item::Primitive));
        let mut rings: Vec<Vec2> = Vec::new();
        for mark in marks {
            let at = map.to_pixel(mark.at);
            let ring = free_place(at, &rings, canvas.area());
            let mut drawing = Drawing::new(canvas.area().corners(), THEME);
            drawing.path(&[at, ring], Stroke::solid(mark.color, 1.5));
            drawing.disc(ring, RING, mark.color);
            canvas.draw(drawing.finish().into_iter().map(Item::Primitive));
            Text::medium(&mark.label, PAPER).draw(&mut canvas, ring, [0.5, 0.5]);
            rings.push(ring);
        }

        let key = marks.iter().flat_map(|mark| {
            Text::medium(&format!("{}  {}", mark.label, mark.text), mark.color).wrapped(size.x, 2)
        });
        let heading = Text::large(title, INK).within(size.x).on_strip(size.x, PAPER);
        let parts =
            [heading, canvas].into_iter().chain(key.map(|line| line.on_strip(size.x, PAPER)));
        Canvas::stack(&parts.collect::<Vec<_>>(), 20.0, 6.0).png()
    }
}

/// As near to `at` as a ring can be without covering another.
fn free_place(at: Vec2, rings: &[Vec2], area: Rect) -> Vec2 {
    let at = at.clamp(area.min + RING, area.max - RING);
    // A sunflower's spiral.
    let places =
        (0..200_u8).map(f32::from).map(|n| at + Vec2::from_angle(2.4 * n) * 1.5 * RING * n.sqrt());
    let is_free = |place: &Vec2| {
        area.contains(*place) && rings.iter().all(|it| it.distance(*place) > 2.0 * RING)
    };
    { places }.find(is_free).unwrap_or(at)
}
