//! Running and jumping, in fixed steps.

use bevy::prelude::*;
use rig_bevy::{prelude::*, rig_core::Subject};

use crate::level::Level;

const SIZE: Vec2 = Vec2::new(28.0, 44.0);
const RUN_SPEED: f32 = 320.0;
const JUMP_SPEED: f32 = 720.0;
const GRAVITY: f32 = 2000.0;

#[derive(Component, Default)]
pub(crate) struct Player {
    pub number: u32,
    /// From -1 for left to 1 for right.
    pub run: f32,
    pub jump: bool,
    pub is_blocked: bool,
    is_grounded: bool,
    velocity: Vec2,
    position: Vec2,
    last_position: Vec2,
}

impl Player {
    pub(crate) fn touches(&self, area: Rect) -> bool {
        !Rect::from_center_size(self.position, SIZE).intersect(area).is_empty()
    }

    pub(crate) fn restart(&mut self, level: &Level) {
        let position = level.start.center() + Vec2::X * 48.0 * (self.number - 1) as f32;
        *self = Self { number: self.number, position, last_position: position, ..default() };
    }

    /// Moves along one axis. Returns whether a wall stopped it.
    fn slide(&mut self, axis: usize, dt: f32, walls: &[Rect]) -> bool {
        self.position[axis] += self.velocity[axis] * dt;
        let Some(wall) = walls.iter().find(|wall| self.touches(**wall)) else { return false };
        self.position[axis] = match self.velocity[axis] > 0.0 {
            true => wall.min[axis] - SIZE[axis] / 2.0,
            false => wall.max[axis] + SIZE[axis] / 2.0,
        };
        self.velocity[axis] = 0.0;
        true
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, step.run_if(resource_exists::<Level>)).add_systems(
        RunFixedMainLoop,
        (
            read_keys.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        ),
    );
}

pub(crate) fn bundle(number: u32, level: &Level) -> impl Bundle {
    let mut player = Player { number, ..default() };
    player.restart(level);
    let color = if number == 1 { Color::srgb(1.0, 0.45, 0.3) } else { Color::srgb(0.3, 0.8, 1.0) };
    let subject = Subject::default().with_id(number).with_tags("player");
    let transform = Transform::from_translation(player.position.extend(2.0 / number as f32));
    (player, Sprite::from_color(color, SIZE), transform, RigSubject(subject).with_size(SIZE))
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut players: Query<&mut Player>) {
    for mut player in &mut players {
        let [left, right, jump] = match player.number {
            1 => [KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::ArrowUp],
            _ => [KeyCode::KeyA, KeyCode::KeyD, KeyCode::KeyW],
        }
        .map(|key| keys.pressed(key));
        (player.run, player.jump) = (f32::from(right) - f32::from(left), jump);
    }
}

fn step(
    time: Res<Time>,
    level: Res<Level>,
    camera: Single<&RigCamera>,
    mut players: Query<(&mut Player, &mut Transform)>,
    mut signals: MessageWriter<RigSignal>,
) {
    let (dt, has_control) = (time.delta_secs(), camera.sequence().is_none());
    for (mut player, mut transform) in &mut players {
        player.last_position = player.position;
        player.velocity.x = if has_control { player.run * RUN_SPEED } else { 0.0 };
        player.velocity.y -= GRAVITY * dt;
        if has_control && player.jump && player.is_grounded {
            player.velocity.y = JUMP_SPEED;
        }
        let (fall, was_grounded) = (-player.velocity.y, player.is_grounded);
        player.is_grounded = player.slide(1, dt, &level.walls) && fall > 0.0;
        player.is_blocked = player.slide(0, dt, &level.walls);
        if player.is_grounded && !was_grounded {
            signals.write(RigSignal::new("land").with("speed", fall));
        }
        // The camera steps after this, and must see where the player truly is.
        transform.translation = player.position.extend(transform.translation.z);
    }
}

fn interpolate(time: Res<Time<Fixed>>, mut players: Query<(&Player, &mut Transform)>) {
    for (player, mut transform) in &mut players {
        let between = player.last_position.lerp(player.position, time.overstep_fraction());
        transform.translation = between.extend(transform.translation.z);
    }
}
