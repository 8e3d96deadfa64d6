//! The key and the door. The game signals what happened, and the policy says when to go on.

use bevy::prelude::*;
use rig_bevy::prelude::*;

use crate::{
    level::{Level, block},
    player::Player,
};

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Quest {
    #[default]
    FindKey,
    HasKey,
    DoorOpen,
    Leaving,
}

#[derive(Component)]
struct Thing;

pub(crate) fn plugin(app: &mut App) {
    let has_changed = resource_changed::<Quest>.or_eager(resource_exists_and_changed::<Level>);
    app.init_resource::<Quest>().add_systems(
        Update,
        (touch, hear_camera, draw.run_if(has_changed)).chain().run_if(resource_exists::<Level>),
    );
}

fn touch(
    level: Res<Level>,
    players: Query<&Player>,
    mut quest: ResMut<Quest>,
    mut signals: MessageWriter<RigSignal>,
) {
    let (area, signal, next) = match *quest {
        Quest::FindKey => (level.key, "key", Quest::HasKey),
        Quest::DoorOpen => (level.door, "door", Quest::Leaving),
        Quest::HasKey | Quest::Leaving => return,
    };
    if players.iter().any(|player| player.touches(area)) {
        signals.write(RigSignal::new(signal));
        *quest = next;
    }
}

fn hear_camera(
    level: Res<Level>,
    mut events: MessageReader<RigEvent>,
    mut players: Query<(&mut Player, &mut RigSubject)>,
    mut quest: ResMut<Quest>,
) {
    for event in events.read().filter(|event| event.kind == EventKind::Emit) {
        match event.name.as_str() {
            "open_door" => *quest = Quest::DoorOpen,
            "restart" => {
                *quest = Quest::FindKey;
                for (mut player, mut subject) in &mut players {
                    player.restart(&level);
                    subject.teleported = true;
                }
            }
            _ => {}
        }
    }
}

fn draw(
    mut commands: Commands,
    level: Res<Level>,
    quest: Res<Quest>,
    old: Query<Entity, With<Thing>>,
) {
    const GOLD: Color = Color::srgb(1.0, 0.85, 0.3);
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let is_open = matches!(*quest, Quest::DoorOpen | Quest::Leaving);
    let door = if is_open { GOLD } else { Color::srgb(0.4, 0.25, 0.18) };
    commands.spawn((Thing, block(level.door, door, -1.0)));
    if *quest == Quest::FindKey {
        commands.spawn((Thing, block(level.key, GOLD, -1.0)));
    }
}
