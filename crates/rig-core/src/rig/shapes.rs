//! A rig's state as outlines in the world.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::Rig;
use crate::{
    Area, Layer, Name, Rect, Shape, YAxis,
    camera::Visibility,
    config::Place,
    geometry::{Region, Turn},
    setup::{Param, ZoomBy},
};

/// How many seams are drawn on each side of the middle, on each axis.
const SEAMS: i8 = 4;

impl Rig {
    /// The last step as outlines, by layer, for a debug overlay. [`Self::draw_debug`] draws them.
    ///
    /// `near` is the part of the world that will be drawn, and must be finite. Zones and subjects
    /// wholly outside it are left out, and open sides are closed a little beyond it.
    pub fn shapes(&self, near: Rect) -> Vec<Shape> {
        let near = Region::from(Rect::around(near.center(), near.size() * 1.5));
        let mut shapes = Vec::new();
        self.draw_bounds(near, &mut shapes);
        self.draw_seams(near, &mut shapes);
        self.draw_zones(near, &mut shapes);
        self.draw_screen(&mut shapes);
        self.draw_guides(&mut shapes);
        self.draw_subjects(near, &mut shapes);
        shapes.sort_by_key(|shape| shape.layer);
        shapes
    }

    /// What moves each copy of a `thing` that touches `near` into place. One that is open all the way
    /// round has one copy.
    fn laps_to(&self, thing: Region, near: Region) -> impl Iterator<Item = DVec2> + use<> {
        let wrap = self.wrap();
        let nearest = wrap.lap(thing.center(), near.center());
        let is_closed = thing.size().is_finite_mask();
        let laps = wrap.neighbours().filter(move |lap| (is_closed | lap.cmpeq(DVec2::ZERO)).all());
        laps.map(move |lap| nearest + lap).filter(move |lap| near.touches(thing.moved(*lap)))
    }

    fn draw_bounds(&self, near: Region, shapes: &mut Vec<Shape>) {
        shapes.extend(
            self.outline().map(|corners| Shape::new(Layer::Bounds, corners.iter().copied())),
        );
        let own = Some(self.cameras[0].shot().sample.limits.bounds)
            .filter(|own| self.announced.is_some() && *own != self.config.bounds.region);
        for (bounds, active) in [
            (Some(self.config.bounds.region).filter(|_| self.outline().is_none()), true),
            (own, false),
        ] {
            if let Some(bounds) = bounds.filter(|bounds| *bounds != Rect::EVERYWHERE.into()) {
                shapes
                    .push(Shape { active, ..Shape::of_rect(Layer::Bounds, closed(bounds, near)) });
            }
        }
    }

    fn draw_seams(&self, near: Region, shapes: &mut Vec<Shape>) {
        let wrap = self.wrap();
        let (start, size) = (wrap.rect().min.as_dvec2(), wrap.size());
        for axis in (0..2).filter(|axis| size[*axis].is_finite()) {
            let before = libm::floor((near.center()[axis] - start[axis]) / size[axis]);
            let laps = (1 - SEAMS..=SEAMS).map(|lap| before + f64::from(lap));
            let places = laps.map(|lap| start[axis] + lap * size[axis]);
            for at in places.filter(|at| (near.min[axis]..=near.max[axis]).contains(at)) {
                let mut ends = [near.min, near.max, near.min];
                ends.iter_mut().for_each(|end| end[axis] = at);
                shapes.push(Shape::new(Layer::Seam, ends.map(|end| end.as_vec2())).named("seam"));
            }
        }
    }

    fn draw_zones(&self, near: Region, shapes: &mut Vec<Shape>) {
        let zones = &self.config.zones;
        let mut draw = |place: Place, area: &Area, name: &Name| {
            let (Some(origin), Some(region)) =
                (self.world.origin_of(place, zones), self.world.region_of(place, zones))
            else {
                return;
            };
            for lap in self.laps_to(region, near) {
                let (origin, region) = (origin + lap, region.moved(lap));
                let corners = area
                    .outline()
                    .map(|corners| corners.into_iter().map(|at| at + origin.as_vec2()).collect());
                let shape = Shape::new(
                    Layer::Zone,
                    corners.unwrap_or_else(|| closed(region, near).corners().to_vec()),
                );
                shapes.push(Shape {
                    subject: place.carrier,
                    active: self.cameras.iter().any(|it| it.shot().selection.place == Some(place)),
                    ..shape.named(name)
                });
            }
        };
        let named = zones.named.entries.iter().map(|(key, entry)| (*key, entry, None));
        let hosted =
            zones.hosted.iter().map(|(key, hosted)| (*key, &hosted.entry, Some(hosted.host)));
        for (key, entry, host) in named.chain(hosted).filter(|(_, entry, _)| entry.enabled) {
            let zone = &entry.zone;
            let Some(carriers) = &zone.attach else {
                draw(Place { key, carrier: host }, &zone.area, &zone.name);
                continue;
            };
            for carrier in self.subjects().filter(|subject| carriers.matches(subject)) {
                draw(Place { key, carrier: Some(carrier.id) }, &zone.area, &zone.name);
            }
        }
    }

    fn draw_screen(&self, shapes: &mut Vec<Shape>) {
        let (shot, steady) = (self.cameras[0].shot(), self.cameras[0].steady_view());
        let triggers = self.config.setup.triggers.iter();
        shapes.extend(triggers.map(|trigger| {
            Shape::on_screen(Layer::Trigger, &steady, trigger.rect()).named(&trigger.name)
        }));
        if shot.settings.zoom == ZoomBy::Triggers {
            for (param, name) in [(Param::OutBeyond, "out_beyond"), (Param::InWithin, "in_within")]
            {
                let rect = Rect::around(Vec2::ZERO, Vec2::splat(2.0 * shot.settings[param] as f32));
                shapes.push(Shape {
                    active: false,
                    ..Shape::on_screen(Layer::Trigger, &steady, rect).named(name)
                });
            }
        }
        if self.panes().len() == 1 {
            shapes.push(Shape::new(Layer::Goal, self.view().posed(shot.goal.pose).corners()));
        }
        for pane in self.panes() {
            let corners = pane.polygon().iter().map(|pixel| pane.screen_to_world(*pixel));
            // A player who lingers is no longer a subject, but still has a track.
            let mut tracked = self.world.subjects.tracks.iter().map(|track| &track.subject);
            let name = pane.player.and_then(|id| tracked.find(|it| it.id == id)?.name.clone());
            shapes.push(Shape { name, subject: pane.player, ..Shape::new(Layer::View, corners) });
        }
        let hud = shot.settings.hud(YAxis::Up, 0.0);
        if hud.total() != DVec2::ZERO {
            let clear = Region { min: 2.0 * hud.min - 1.0, max: 1.0 - 2.0 * hud.max }.to_rect();
            shapes.push(Shape {
                active: false,
                ..Shape::on_screen(Layer::View, &self.cameras[0].view, clear).named("hud")
            });
        }
    }

    fn draw_guides(&self, shapes: &mut Vec<Shape>) {
        let settings = &self.cameras[0].shot().settings;
        let (wrap, center) = (self.wrap(), self.view().center);
        let (dead, hud) =
            (settings.sides(Param::DEAD_ZONE, YAxis::Up), settings.hud(YAxis::Up, 0.0));
        if dead.total() != DVec2::ZERO {
            let rect = Region { min: -dead.min.min(DVec2::ONE), max: dead.max.min(DVec2::ONE) }
                .moved(hud.min - hud.max);
            shapes.push(Shape::on_screen(
                Layer::DeadZone,
                &self.cameras[0].steady_view(),
                rect.to_rect(),
            ));
            let (aim, size) = (self.cameras[0].shot().aimed().as_vec2(), 0.02 * self.view().height);
            let diamond = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| aim + way * size);
            shapes.push(Shape::new(Layer::Aim, diamond));
        }
        let curve = settings.curve().map(|curve| curve.outline().collect::<Vec<_>>());
        let rail = curve.as_deref().or(settings.rail.as_deref()).filter(|rail| !rail.is_empty());
        shapes.extend(rail.map(|rail| {
            let lap = wrap.lap_of_path(rail, center.as_dvec2()).as_vec2();
            let points = rail.iter().chain(rail.iter().rev()).map(|at| *at + lap);
            Shape::new(Layer::Guide, points).named("rail")
        }));
        for attractor in settings.attractors.as_deref().unwrap_or_default() {
            for (radius, active) in [(attractor.inner, true), (attractor.outer, false)] {
                let circle = Area::circle(wrap.nearest(attractor.position, center), radius)
                    .outline()
                    .unwrap_or_default();
                shapes.push(Shape { active, ..Shape::new(Layer::Guide, circle) });
            }
        }
    }

    fn draw_subjects(&self, near: Region, shapes: &mut Vec<Shape>) {
        let shot = self.cameras[0].shot();
        let framed = shot.sample.survey.framed.with(shot.sample.survey.offsets).extent;
        if let Some(padded) = framed.region().map(|framed| framed.grown(shot.sample.limits.padding))
        {
            let turn = Turn::new(shot.pose().rotation);
            shapes.push(Shape::new(
                Layer::Box,
                padded.to_rect().corners().map(|at| turn.to_world(at.as_dvec2()).as_vec2()),
            ));
        }
        for (slot, track) in self.world.subjects.tracks.iter().enumerate() {
            let (outline, subject) = (track.outline_at(1.0).rect(), &track.subject);
            for lap in self.laps_to(outline.into(), near) {
                let outline = Region::from(outline).moved(lap).to_rect();
                let (name, active) =
                    (subject.name.clone(), self.visibility(slot).0 == Visibility::Kept);
                shapes.push(Shape {
                    name,
                    subject: Some(subject.id),
                    active,
                    ..Shape::of_rect(Layer::Subject, outline)
                });
            }
        }
        let fixed = shot
            .settings
            .points
            .iter()
            .flat_map(|points| points.iter())
            .map(|point| (None, *point));
        for (name, point) in
            fixed.chain(self.world.points.at(1.0).map(|(name, point)| (Some(name.clone()), point)))
        {
            let place = self.wrap().nearest(point.position, near.center().as_vec2());
            let outline = Rect::around(place, Vec2::splat(2.0 * point.radius));
            shapes.push(Shape { name, active: false, ..Shape::of_rect(Layer::Subject, outline) });
        }
    }
}

/// `region` with each open side closed at `near`'s.
fn closed(region: Region, near: Region) -> Rect {
    let min = DVec2::select(region.min.is_finite_mask(), region.min, near.min.min(region.max));
    let max = DVec2::select(region.max.is_finite_mask(), region.max, near.max.max(region.min));
    Region { min, max }.to_rect()
}
