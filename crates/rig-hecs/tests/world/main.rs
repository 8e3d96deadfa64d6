//! Cameras and subjects in a world, as a game has them.

mod cameras;
mod ids;
mod subjects;
mod zones;

use rig_hecs::{
    Position, Rig, Subject,
    hecs::{Entity, World},
    rig_core::Shot,
};

struct Body {
    at: [f32; 2],
    velocity: Option<[f32; 2]>,
}

impl Position for Body {
    fn position(&self) -> [f32; 2] {
        self.at
    }

    fn velocity(&self) -> Option<[f32; 2]> {
        self.velocity
    }
}

fn spawn(world: &mut World, x: f32, subject: Subject) -> Entity {
    world.spawn((Body { at: [x, 0.0], velocity: None }, subject))
}

fn camera(world: &mut World, shot: Shot) -> Entity {
    world.spawn((Rig::new(shot).unwrap(),))
}

fn step(world: &mut World, dt: f64) {
    rig_hecs::step::<Body>(world, dt);
}

fn center_x(world: &World, camera: Entity) -> f32 {
    world.get::<&Rig>(camera).unwrap().view().center.x
}

/// The subject as the camera has it.
fn seen(world: &World, camera: Entity, entity: Entity) -> Subject {
    let id = rig_hecs::id_of(world, entity).unwrap();
    world.get::<&Rig>(camera).unwrap().subject(id).unwrap().clone()
}
