//! One entity is one subject, however it was made.

use rig_hecs::{
    entity_of, id_of,
    rig_core::{EventKind, Id, Vec2},
};

use super::*;

fn rig_of(world: &World, camera: Entity) -> Rig {
    Rig::clone(&world.get::<&Rig>(camera).unwrap())
}

fn copy_of(world: &World, entity: Entity) -> Subject {
    Subject::clone(&world.get::<&Subject>(entity).unwrap())
}

/// Whom the last step's `bad_input` events concern.
fn complaints(world: &World, camera: Entity) -> Vec<Option<Id>> {
    let rig = rig_of(world, camera);
    rig.events().iter().filter(|it| it.kind == EventKind::BadInput).map(|it| it.subject).collect()
}

/// Empties the world but for the camera.
fn clear(world: &mut World, camera: Entity) {
    let rig = rig_of(world, camera);
    world.clear();
    assert_eq!(world.spawn((rig,)), camera);
}

#[test]
fn an_entity_that_repeats_after_a_clear_is_a_new_subject() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    let first = spawn(&mut world, 0.0, Subject::default());
    step(&mut world, 0.5);
    for level in 1..4 {
        let old = id_of(&world, first).unwrap();
        clear(&mut world, camera);
        let x = 500.0 * level as f32;
        assert_eq!(spawn(&mut world, x, Subject::default()), first);
        step(&mut world, 0.5);
        let new = seen(&world, camera, first);
        assert_eq!(new.velocity, Some(Vec2::ZERO));
        assert_eq!((entity_of(&world, old), entity_of(&world, new.id)), (None, Some(first)));

        world.get::<&mut Body>(first).unwrap().at[0] += 1.0;
        step(&mut world, 0.5);
        assert_eq!(seen(&world, camera, first).velocity, Some(Vec2::new(2.0, 0.0)));
    }
}

#[test]
fn an_entity_that_repeats_while_the_old_one_lingers_did_not_run_there() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    spawn(&mut world, 0.0, Subject::default().with_linger(9.0));
    step(&mut world, 0.5);
    clear(&mut world, camera);
    step(&mut world, 0.5);
    let new = spawn(&mut world, 500.0, Subject::default());
    step(&mut world, 0.5);
    assert_eq!(seen(&world, camera, new).velocity, Some(Vec2::ZERO));
}

#[test]
fn a_subject_that_is_restored_or_rewritten_is_the_same_subject() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    let hero = spawn(&mut world, 0.0, Subject::default());
    step(&mut world, 0.5);
    let saved = copy_of(&world, hero);
    clear(&mut world, camera);
    world.spawn_at(hero, (Body { at: [1.0, 0.0], velocity: None }, saved));
    step(&mut world, 0.5);
    assert_eq!(seen(&world, camera, hero).velocity, Some(Vec2::new(2.0, 0.0)));

    world.insert(hero, (Body { at: [3.0, 0.0], velocity: None }, Subject::default())).unwrap();
    step(&mut world, 0.5);
    assert_eq!(seen(&world, camera, hero).velocity, Some(Vec2::new(4.0, 0.0)));
}

#[test]
fn a_clone_is_another_subject_and_a_chosen_id_in_it_is_reported_once() {
    for (subject, component, is_chosen) in [
        (Subject::default(), None, false),
        (Subject::named("grunt", [0.0; 2]), None, true),
        (Subject::new(7, [0.0; 2]), None, true),
        (Subject::default(), Some(Id::new(7)), true),
    ] {
        let mut world = World::new();
        let camera = camera(&mut world, Shot::new());
        let original = spawn(&mut world, 0.0, subject);
        component.into_iter().for_each(|id| world.insert_one(original, id).unwrap());
        step(&mut world, 0.5);
        let copy = copy_of(&world, original);
        let (id, twin) = (copy.id, spawn(&mut world, 8.0, copy));
        step(&mut world, 0.5);

        assert_eq!([original, twin].map(|it| seen(&world, camera, it).position.x), [0.0, 8.0]);
        assert_eq!(entity_of(&world, id), Some(original));
        let expected = Vec::from_iter(is_chosen.then(|| id_of(&world, twin)));
        assert_eq!(complaints(&world, camera), expected);
        step(&mut world, 0.5);
        assert_eq!(complaints(&world, camera), []);
    }
}

#[test]
fn of_two_that_arrive_with_one_name_the_first_keeps_it() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    let pair = [0.0, 8.0].map(|x| spawn(&mut world, x, Subject::named("grunt", [0.0; 2])));
    step(&mut world, 0.0);
    assert_eq!(center_x(&world, camera), 4.0);
    assert_eq!(entity_of(&world, Id::named("grunt")), Some(pair[0]));
}

#[test]
fn a_template_taken_from_an_entity_that_is_long_gone_makes_new_subjects() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    let mut last = spawn(&mut world, 0.0, Subject::default());
    step(&mut world, 0.5);
    let template = copy_of(&world, last);
    for x in [10.0, 20.0, 30.0] {
        world.despawn(last).unwrap();
        last = spawn(&mut world, x, template.clone());
        step(&mut world, 0.5);
        assert_eq!(seen(&world, camera, last).velocity, Some(Vec2::ZERO));
    }
}

#[test]
fn an_id_of_any_size_is_kept_through_a_respawn() {
    for number in [1, 1 << 32, 76_561_197_960_287_930, u64::MAX] {
        let mut world = World::new();
        let camera = camera(&mut world, Shot::new());
        for _ in 0..2 {
            let player = spawn(&mut world, 0.0, Subject::new(number, [0.0; 2]));
            step(&mut world, 0.5);
            assert_eq!(seen(&world, camera, player).id, Id::new(number));
            assert_eq!(entity_of(&world, Id::new(number)), Some(player));
            assert_eq!(complaints(&world, camera), []);
            world.despawn(player).unwrap();
        }
    }
}

#[test]
fn an_id_can_be_looked_up_while_a_camera_is_borrowed() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    let hero = spawn(&mut world, 0.0, Subject::default());
    let rig = world.get::<&mut Rig>(camera).unwrap();
    let early = id_of(&world, hero).unwrap();
    assert_eq!(entity_of(&world, early), Some(hero));
    drop(rig);
    step(&mut world, 0.0);
    assert_eq!(seen(&world, camera, hero).id, early);
}
