//! The play that every integration shares.

use bevy::{camera::ScalingMode, prelude::*};
use rig_bevy::prelude::*;

use crate::game::{Game, policy};

fn assert_native_views(step: RigStep) {
    let mut game = Game::new((policy(rig_engines::POLICY), step));
    game.resize(rig_engines::SCREEN[0] as u32, rig_engines::SCREEN[1] as u32, 1.0);
    let entities = [(); 3].map(|()| game.spawn(()));

    let (frames, native) = (rig_engines::frames(), rig_engines::native_views());
    assert!(frames.len() > 600 && frames.len() == native.len());
    for (number, (frame, views)) in frames.into_iter().zip(native).enumerate() {
        for (name, data) in frame.signals {
            let mut signal = RigSignal::new(name);
            signal.data = data;
            game.world_mut().write_message(signal);
        }
        for (entity, mut subject) in entities.into_iter().zip(frame.subjects) {
            let at = std::mem::take(&mut subject.position);
            let components = (RigSubject(subject), Transform::from_xyz(at.x, at.y, 0.0));
            game.world_mut().entity_mut(entity).insert(components);
        }
        if number == 0 {
            game.load()
        } else {
            game.play(1)
        }

        let panes = game.panes();
        let drawn: Vec<_> = panes.iter().map(|(_, pane)| pane.view).collect();
        assert_eq!(drawn, views, "on frame {number}");
        for ((camera, _), view) in panes.into_iter().zip(views) {
            let camera = game.world().entity(camera);
            let (transform, projection) = camera.components::<(&Transform, &Projection)>();
            let Projection::Orthographic(projection) = projection else { panic!("{projection:?}") };
            let ScalingMode::FixedVertical { viewport_height } = projection.scaling_mode else {
                panic!("{projection:?}")
            };
            assert_eq!(
                [transform.translation.x, transform.translation.y, viewport_height]
                    .map(f32::to_bits),
                [view.center.x, view.center.y, view.height].map(f32::to_bits),
            );
            assert_eq!(transform.rotation, Quat::from_rotation_z(view.rotation));
        }
    }
    assert_eq!(game.names(EventKind::Emit), ["roar"]);
    assert_eq!(game.get::<RigPolicy>().error(), None);
}

#[test]
fn a_step_in_each_frame_gives_the_native_views_to_the_bit() {
    assert_native_views(RigStep::EveryFrame);
}

#[test]
fn fixed_steps_give_the_native_views_to_the_bit() {
    assert_native_views(RigStep::Fixed);
}
