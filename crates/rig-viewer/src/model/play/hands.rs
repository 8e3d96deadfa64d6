//! Moving subjects by hand: one with keys, and any with the pointer.

use std::{collections::BTreeMap, sync::Arc};

use rig_bodies::{Body, Controls, Kind, Walls};
use rig_core::{Id, Subject, Vec2, View, YAxis};
use rig_formats::Solids;
use rig_stage::Backdrop;

use crate::model::Moment;

/// The half-life with which a dragged subject follows the pointer. Pointers jump, and a game's
/// subjects do not.
const FOLLOW: f32 = 0.04;

pub(crate) struct Hands {
    pub cast: Vec<Subject>,
    pub driven: Id,
    pub kind: Kind,
    /// What the keys hold. The stick is as it points on screen.
    pub controls: Controls,
    /// In world units a second.
    pub speed: f32,
    backdrop: Arc<Backdrop>,
    /// Whether a layer stops the driven subject, where the designer has said.
    chosen: BTreeMap<String, bool>,
    /// Who was last dragged, and to where.
    pub dragged: Option<(Id, Vec2)>,
    /// Moving along x adds to a subject's progress, as on a course from left to right.
    pub x_is_progress: bool,
    /// The body that was last stepped, and whose it was.
    body: Option<(Id, Body)>,
    /// They are built when they are needed, for one kind of body.
    walls: Option<(Kind, Walls)>,
}

impl Hands {
    /// The heaviest of `cast` is driven first. It has at least one subject.
    pub(super) fn new(
        mut cast: Vec<Subject>,
        opening: Option<&Moment>,
        backdrop: Arc<Backdrop>,
    ) -> Self {
        for subject in &mut cast {
            (subject.velocity, subject.teleported) = (None, false);
        }
        let weight = |subject: &Subject| {
            let standing = opening.and_then(|moment| moment.part(subject.id)?.standing.as_ref());
            standing.map_or(0.0, |standing| standing.weight)
        };
        let heaviest = cast.iter().min_by(|a, b| weight(b).total_cmp(&weight(a)));
        Self {
            driven: heaviest.map(|subject| subject.id).unwrap_or_default(),
            kind: heaviest.map_or(Kind::Walker, Kind::suited_to),
            controls: Controls::default(),
            speed: opening.map_or(10.0, |moment| (0.7 * moment.scene.view.height).ceil()),
            backdrop,
            chosen: BTreeMap::new(),
            dragged: None,
            x_is_progress: cast.iter().any(|subject| subject.progress != 0.0),
            body: None,
            walls: None,
            cast,
        }
    }

    /// Each layer that could stop the driven subject, and whether it does.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (&Solids, bool)> {
        self.backdrop.solids().iter().map(|layer| {
            let chosen = self.chosen.get(&layer.name).copied();
            (layer, chosen.unwrap_or_else(|| self.kind.is_stopped_by(&layer.name)))
        })
    }

    pub(crate) fn set_solid(&mut self, layer: String, is_solid: bool) {
        self.chosen.insert(layer, is_solid);
        self.walls = None;
    }

    pub(super) fn set_backdrop(&mut self, backdrop: &Arc<Backdrop>) {
        if !Arc::ptr_eq(&self.backdrop, backdrop) {
            (self.backdrop, self.walls) = (backdrop.clone(), None);
        }
    }

    fn take_walls(&mut self) -> Walls {
        match self.walls.take() {
            Some((kind, walls)) if kind == self.kind => walls,
            _ => Walls::new(self.layers().filter(|it| it.1).flat_map(|it| it.0.boxes.clone())),
        }
    }

    /// Returns whether the designer moved anyone.
    pub(super) fn advance(&mut self, dt: f32, view: &View) -> bool {
        let is_pressed = self.controls != Controls::default();
        self.dragged.take_if(|(id, _)| *id == self.driven && is_pressed);
        let (controls, mut has_moved) = (self.controls_in_world(view), false);
        let walls = self.take_walls();
        for subject in &mut self.cast {
            let from = subject.position;
            if let Some((_, to)) = self.dragged.filter(|(id, _)| *id == subject.id) {
                subject.position += (to - from) * (1.0 - (-dt / FOLLOW).exp2());
                subject.teleported = false;
                // Its body starts afresh from wherever it is put.
                self.body.take_if(|(id, _)| *id == subject.id);
                has_moved |= subject.position != from;
            } else if subject.id == self.driven {
                self.body.take_if(|(id, body)| (*id, body.kind()) != (subject.id, self.kind));
                let fresh = || (subject.id, Body::new(self.kind, subject, view.y_axis));
                let (_, body) = self.body.get_or_insert_with(fresh);
                body.speed = self.speed;
                body.step(subject, dt.into(), controls, &walls);
                has_moved |= is_pressed && subject.position != from;
            } else {
                subject.teleported = false;
            }
            subject.progress += if self.x_is_progress { subject.position.x - from.x } else { 0.0 };
        }
        self.walls = Some((self.kind, walls));
        has_moved
    }

    /// A walker goes where the keys point on screen, however the view is turned.
    fn controls_in_world(&self, view: &View) -> Controls {
        let mut controls = self.controls;
        if self.kind == Kind::Walker {
            let up = if view.y_axis == YAxis::Up { 1.0 } else { -1.0 };
            controls.stick = Vec2::from_angle(view.rotation * up).rotate(controls.stick);
        }
        controls
    }
}
