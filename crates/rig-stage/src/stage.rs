//! What a game would have: a hecs world with a camera and subjects in it.

use hashbrown::HashMap;
use rig_core::{Call, Director, Explanation, Id, Name, Pane, Rig, Subject, Vec2};
use rig_hecs::hecs::{Entity, World};

use crate::{Frame, panes, screen::Screen};

#[expect(missing_debug_implementations, reason = "a hecs world has none")]
pub struct Stage {
    world: World,
    camera: Entity,
    /// Each subject's entity, and whether it has been put on stage for the coming step.
    entities: HashMap<Id, (Entity, bool)>,
    names: HashMap<Id, Name>,
    /// Those who have been put on stage for the first time since the last step.
    arriving: Vec<Id>,
    // The rest is lent to each frame.
    explanation: Explanation,
    screens: Vec<Screen>,
    before: Vec<Pane>,
    newcomers: Vec<Id>,
}

impl Stage {
    pub fn new(rig: Rig) -> Self {
        let mut world = World::new();
        let explanation = rig.explain();
        let camera = world.spawn((rig,));
        Self {
            world,
            camera,
            entities: HashMap::new(),
            names: HashMap::new(),
            arriving: Vec::new(),
            explanation,
            screens: Vec::new(),
            before: Vec::new(),
            newcomers: Vec::new(),
        }
    }

    pub fn rig(&mut self) -> &mut Rig {
        rig(&mut self.world, self.camera)
    }

    pub fn tell(&mut self, call: &Call) {
        self.rig().call(call);
    }

    /// Has `subject` on stage for the coming step. Whoever is not put there again is gone.
    pub fn put(&mut self, subject: &Subject) {
        let (entity, is_put) = self.entities.entry(subject.id).or_insert_with(|| {
            self.names.extend(subject.name.clone().map(|name| (subject.id, name)));
            self.arriving.push(subject.id);
            // The `Id` component keeps the subject's own id, whatever number that is.
            (self.world.spawn((Subject::default(), subject.id)), true)
        });
        *is_put = true;
        if let Ok(component) = self.world.query_one_mut::<&mut Subject>(*entity) {
            component.clone_from(subject);
        }
    }

    pub fn step(&mut self, time: f64, dt: f64, director: &mut dyn Director) -> Frame<'_> {
        self.entities.retain(|_, (entity, is_put)| {
            std::mem::take(is_put) || self.world.despawn(*entity).is_err()
        });
        self.newcomers = std::mem::take(&mut self.arriving);
        // Taken after the calls, so that an origin shift is not motion.
        rig(&mut self.world, self.camera).panes().clone_into(&mut self.before);
        rig_hecs::step_with::<Vec2>(&mut self.world, dt, &mut [(self.camera, director)]);

        let rig = rig(&mut self.world, self.camera);
        rig.explain_into(&mut self.explanation);
        let bars = panes::bars(rig);
        self.screens.clear();
        self.screens.extend(rig.panes().iter().map(|pane| Screen::behind(pane, bars)));
        Frame {
            time,
            rig,
            names: &self.names,
            explanation: &self.explanation,
            screens: &self.screens,
            before: if dt > 0.0 && !rig.was_cut() { &self.before } else { &[] },
            newcomers: &self.newcomers,
        }
    }
}

fn rig(world: &mut World, camera: Entity) -> &mut Rig {
    world.query_one_mut::<&mut Rig>(camera).expect("only the stage touches its camera")
}
