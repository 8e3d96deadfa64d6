use rig_hecs::{
    entity_of, id_of,
    rig_core::{Id, Vec2},
};

use super::*;

#[test]
fn a_despawned_subject_lingers_and_then_fades() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    spawn(&mut world, 0.0, Subject::default());
    let faller = spawn(&mut world, 20.0, Subject::default().with_linger(1.0));
    step(&mut world, 0.0);
    world.despawn(faller).unwrap();

    (0..9).for_each(|_| step(&mut world, 0.1));
    assert_eq!(center_x(&world, camera), 10.0);
    (0..50).for_each(|_| step(&mut world, 0.1));
    assert!(center_x(&world, camera).abs() < 1e-3);
}

#[test]
fn a_reused_slot_is_a_new_subject_even_with_the_old_component() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    let mut labelled = Subject::default();
    labelled.name = Some("grunt".into());
    for subject in [Subject::default(), labelled] {
        let old = spawn(&mut world, 0.0, subject);
        step(&mut world, 0.1);
        let used = Subject::clone(&world.get::<&Subject>(old).unwrap());
        let old_id = used.id;
        world.despawn(old).unwrap();
        let new = spawn(&mut world, 50.0, used);
        assert_eq!(new.id(), old.id());
        step(&mut world, 0.1);

        let now = seen(&world, camera, new);
        assert_eq!(now.velocity, Some(Vec2::ZERO), "it did not run here from the old place");
        assert_eq!((entity_of(&world, old_id), entity_of(&world, now.id)), (None, Some(new)));
    }
}

#[test]
fn chosen_ids_are_kept_and_lead_back_to_their_entities() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    let hero = spawn(&mut world, 1.0, Subject::named("hero", [0.0; 2]));
    let seven = spawn(&mut world, 2.0, Subject::named("7", [0.0; 2]));
    let zero = world.spawn((Subject::default(), Id::new(0)));
    // The bits of a live entity that is no subject.
    let far = Id::new(camera.to_bits().get());
    let remote = world.spawn((Subject::default(), far));
    step(&mut world, 0.0);
    step(&mut world, 0.1);

    let ids = [Id::named("hero"), Id::new(7), Id::new(0), far];
    for (entity, id) in [hero, seven, zero, remote].into_iter().zip(ids) {
        assert_eq!(seen(&world, camera, entity).id, id);
        assert_eq!(entity_of(&world, id), Some(entity));
    }
    assert_eq!(id_of(&world, camera), None);
}

#[test]
fn a_subject_with_no_position_component_stands_at_its_own() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    spawn(&mut world, 0.0, Subject::default());
    world.spawn((Subject::named("flag", [12.0, 0.0]),));
    step(&mut world, 0.0);
    assert_eq!(center_x(&world, camera), 6.0);
}

#[test]
fn velocity_is_the_components_then_the_subjects_then_measured() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    let hero = spawn(&mut world, 0.0, Subject::default());
    step(&mut world, 0.0);
    let mut speed = |velocity, own: Option<Vec2>| {
        let (body, subject) = world.query_one_mut::<(&mut Body, &mut Subject)>(hero).unwrap();
        *body = Body { at: [body.at[0] + 1.0, 0.0], velocity };
        subject.velocity = own.or(subject.velocity);
        step(&mut world, 0.5);
        seen(&world, camera, hero).velocity.unwrap().x
    };
    assert_eq!(speed(Some([9.0, 0.0]), Some(Vec2::X)), 9.0);
    assert_eq!(speed(None, None), 2.0);
    assert_eq!(speed(None, Some(Vec2::X)), 1.0);
    assert_eq!(speed(None, None), 1.0);
}

#[test]
fn a_subject_with_no_position_of_the_stepped_type_is_reported_once() {
    let mut world = World::new();
    let camera = camera(&mut world, Shot::new());
    let stray = world.spawn(([40.0_f32, 0.0], Subject::default()));
    world.spawn((Subject::new(2, [5.0, 0.0]),));
    spawn(&mut world, 0.0, Subject::default());
    let mut reports = Vec::new();
    for _ in 0..3 {
        step(&mut world, 0.1);
        let rig = world.get::<&Rig>(camera).unwrap();
        reports.extend(
            rig.events().iter().filter(|it| it.name.ends_with("Body")).map(|it| it.subject),
        );
    }
    assert_eq!(reports, [rig_hecs::id_of(&world, stray)]);
}
