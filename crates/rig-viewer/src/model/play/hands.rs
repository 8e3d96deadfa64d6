//! Moving subjects by hand: one with keys, and any with the pointer.

use std::{collections::BTreeSet, sync::Arc};

use rig_bodies::{Body, Controls, Kind, Walls};
use rig_core::{Id, Subject, Vec2, View, YAxis};
use rig_stage::Backdrop;

use crate::model::Moment;

/// The half-life with which a dragged subject follows the pointer. Pointers jump, and a game's
/// subjects do not.
const FOLLOW: f32 = 0.04;

/// Until the designer chooses, a layer is solid if its name has one of the first and none of the second.
const SOLID: [&str; 6] = ["collision", "wall", "solid", "ground", "floor", "terrain"];
const PASSABLE: [&str; 5] = ["back", "fore", "ladder", "water", "shadow"];

pub(crate) struct Hands {
    pub cast: Vec<Subject>,
    pub driven: Id,
    pub kind: Kind,
    /// What the keys hold. The stick is as it points on screen.
    pub controls: Controls,
    /// In world units a second.
    pub speed: f32,
    /// The names of the layers that stop the driven subject.
    pub solid: BTreeSet<String>,
    pub backdrop: Arc<Backdrop>,
    /// Who was last dragged, and to where.
    pub dragged: Option<(Id, Vec2)>,
    /// Moving along x adds to a subject's progress, as on a course from left to right.
    pub x_is_progress: bool,
    /// The body that was last stepped, and whose it was.
    body: Option<(Id, Body)>,
    walls: Walls,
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
        let says = |name| heaviest.is_some_and(|subject| subject.data.get(name).is_some());
        let names = backdrop.solids().iter().map(|solids| solids.name.clone());
        let mut hands = Self {
            driven: heaviest.map(|subject| subject.id).unwrap_or_default(),
            kind: match (says("grounded"), says("heading")) {
                (true, _) => Kind::Platformer,
                (_, true) => Kind::Car,
                _ => Kind::Walker,
            },
            controls: Controls::default(),
            speed: opening.map_or(10.0, |moment| (0.7 * moment.still.view.height).ceil()),
            solid: names.filter(|name| sounds_solid(name)).collect(),
            backdrop,
            dragged: None,
            x_is_progress: cast.iter().any(|subject| subject.progress != 0.0),
            body: None,
            walls: Walls::default(),
            cast,
        };
        hands.build_walls();
        hands
    }

    /// Takes up a change to the solid layers or the backdrop.
    pub(crate) fn build_walls(&mut self) {
        let chosen = self.backdrop.solids().iter().filter(|it| self.solid.contains(&it.name));
        self.walls = Walls::new(chosen.flat_map(|solids| solids.boxes.iter().copied()));
    }

    /// Returns whether the designer moved anyone.
    pub(super) fn advance(&mut self, dt: f32, view: &View) -> bool {
        let is_pressed = self.controls != Controls::default();
        self.dragged.take_if(|(id, _)| *id == self.driven && is_pressed);
        let (controls, mut has_moved) = (self.controls_in_world(view), false);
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
                body.step(subject, dt.into(), controls, &self.walls);
                has_moved |= is_pressed && subject.position != from;
            } else {
                subject.teleported = false;
            }
            subject.progress += if self.x_is_progress { subject.position.x - from.x } else { 0.0 };
        }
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

fn sounds_solid(name: &str) -> bool {
    let name = name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    has(&SOLID) && !has(&PASSABLE)
}
