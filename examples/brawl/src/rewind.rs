//! The last few seconds of play. A clone of the rig is all that the camera needs, Lua's state included.

use std::collections::VecDeque;

use anyhow::Result;
use rig_core::{Rig, Subject};
use rig_hecs::hecs::{Entity, World};

use crate::{arena::Body, controls::Controller, fight::Fighter};

/// How far a rewind goes, in real seconds.
const SECONDS: f64 = 3.0;

type Components = (Body, Fighter, Controller);

struct Moment<T> {
    rig: Rig,
    fighters: Vec<(Entity, Components, Option<Subject>)>,
    rest: T,
}

/// `T` is whatever the game keeps outside its world.
pub(crate) struct History<T> {
    camera: Entity,
    moments: VecDeque<Moment<T>>,
}

impl<T> History<T> {
    pub(crate) fn new(camera: Entity) -> Self {
        Self { camera, moments: VecDeque::new() }
    }

    pub(crate) fn remember(&mut self, world: &World, rest: T) -> Result<()> {
        let rig = Rig::clone(&*world.get::<&Rig>(self.camera)?);
        while self.moments.pop_front_if(|it| it.rig.time() < rig.time() - SECONDS).is_some() {}
        let mut all = world.query::<(Entity, &Body, &Fighter, &Controller, Option<&Subject>)>();
        let fighters = all.iter().map(|(entity, body, fighter, controller, subject)| {
            (entity, (*body, fighter.clone(), controller.clone()), subject.cloned())
        });
        self.moments.push_back(Moment { rig, fighters: fighters.collect(), rest });
        Ok(())
    }

    /// Puts the world back to its oldest moment, if it has one.
    pub(crate) fn rewind(&mut self, world: &mut World) -> Result<Option<T>> {
        let Some(Moment { rig, fighters, rest }) = self.moments.drain(..).next() else {
            return Ok(None);
        };
        world.insert_one(self.camera, rig)?;
        for (entity, (body, fighter, controller), subject) in fighters {
            // Someone who has joined since stays in the game.
            let has_joined = matches!(*world.get::<&Controller>(entity)?, Controller::Keys);
            world.insert(
                entity,
                (body, fighter, if has_joined { Controller::Keys } else { controller }),
            )?;
            match subject {
                Some(subject) => world.insert_one(entity, subject)?,
                None => _ = world.remove_one::<Subject>(entity),
            }
        }
        Ok(Some(rest))
    }
}
