//! One frame of every camera in a world.

use hecs::{Entity, World};
use rig_core::{Director, Event, EventKind, Id, Rig, Subject, Vec2, Zone};

use crate::{
    Position,
    registry::{Registry, id_from},
};

/// Advances every [`Rig`] in the world by `dt` real seconds, to where the subjects are now.
///
/// It fills in each [`Subject`]'s id, and its position from the component `P`. One with no `P` keeps
/// its own position, and if it joins at the origin, raises a [`BadInput`](EventKind::BadInput). It clears
/// [`teleported`](Subject::teleported) once every camera has seen it. A steady frame allocates
/// nothing.
pub fn step<P: Position>(world: &mut World, dt: impl Into<f64>) {
    step_with::<P>(world, dt, &mut []);
}

/// As [`step`], with directors lent to some of the cameras. Each camera takes the first that is
/// paired with its entity.
///
/// ```
/// # use rig_hecs::{Rig, hecs::World, rig_core::{Director, Vec2}};
/// # struct Policy;
/// # impl Director for Policy {}
/// # let (mut world, mut policy) = (World::new(), Policy);
/// let main = world.spawn((Rig::default(),));
/// let minimap = world.spawn((Rig::default(),));
/// rig_hecs::step_with::<Vec2>(&mut world, 0.5, &mut [(main, &mut policy)]);
/// assert_eq!(world.get::<&Rig>(minimap).unwrap().time(), 0.5);
/// ```
pub fn step_with<P: Position>(
    world: &mut World,
    dt: impl Into<f64>,
    directors: &mut [(Entity, &mut dyn Director)],
) {
    let dt = dt.into();
    let Notes { needs_clearing, has_unplaced } = fill_in::<P>(world);
    for (camera, rig) in world.query::<(Entity, &mut Rig)>().iter() {
        host_zones::<P>(world, rig);
        if has_unplaced {
            report_unplaced::<P>(world, rig);
        }
        let mut subjects = world.query::<&Subject>();
        match directors.iter_mut().find(|(directed, _)| *directed == camera) {
            Some((_, director)) => rig.step_with(dt, subjects.iter(), *director),
            None => rig.step(dt, subjects.iter()),
        };
    }
    if needs_clearing {
        clear::<P>(world);
    }
}

fn host_zones<P: Position>(world: &World, rig: &mut Rig) {
    let mut zones = world.query::<(Entity, &Zone, Option<&Subject>, Option<&P>)>();
    rig.host_zones(zones.iter().map(|(entity, zone, subject, place)| match subject {
        Some(subject) => (subject.id, zone, subject.position),
        None => (id_from(entity), zone, place.map_or(Vec2::ZERO, |place| place.position().into())),
    }));
}

/// A subject with no `P` stays where its own `position` says. At the origin, that was never set.
fn is_unplaced(subject: &Subject) -> bool {
    subject.position == Vec2::ZERO
}

/// Reports each as it joins, and so only once.
#[cold]
fn report_unplaced<P: Position>(world: &World, rig: &mut Rig) {
    for subject in world.query::<&Subject>().without::<&P>().iter() {
        if is_unplaced(subject) && rig.subject(subject.id).is_none() {
            let cause = format!("a subject whose entity has no {}", std::any::type_name::<P>());
            rig.emit(Event::new(EventKind::BadInput, cause).with_subject(subject.id));
        }
    }
}

struct Notes {
    /// Some subject now holds something that is true of this frame only.
    needs_clearing: bool,
    has_unplaced: bool,
}

fn fill_in<P: Position>(world: &mut World) -> Notes {
    let (mut needs_clearing, mut has_unplaced) = (false, false);
    let mut registry = Registry::take_from(world);
    for (entity, subject, id, place) in
        world.query_mut::<(Entity, &mut Subject, Option<&Id>, Option<&P>)>()
    {
        registry.see(entity, subject, id);
        needs_clearing |= subject.teleported;
        let Some(place) = place else {
            has_unplaced |= is_unplaced(subject);
            continue;
        };
        subject.position = place.position().into();
        if let Some(velocity) = place.velocity() {
            subject.velocity = Some(velocity.into());
            needs_clearing = true;
        }
    }
    registry.settle(world);
    registry.put_back(world);
    Notes { needs_clearing, has_unplaced }
}

fn clear<P: Position>(world: &mut World) {
    for (subject, place) in world.query_mut::<(&mut Subject, Option<&P>)>() {
        subject.teleported = false;
        // Left there, it would pass for the subject's own once the component stopped giving one.
        if place.is_some_and(|place| place.velocity().is_some()) {
            subject.velocity = None;
        }
    }
}
