//! One step of the cameras whose turn it is.

use std::collections::HashMap;

use bevy_ecs::{entity::EntityHashSet, message::MessageCursor, prelude::*, system::SystemParam};
use bevy_log::{error, warn};
use bevy_time::Time;
use bevy_transform::{components::Transform, helper::TransformHelper};
use rig_core::{Event, EventKind, Id, Name, Subject, Vec2};

use crate::{
    IgnoreVirtualTime, RigCamera, RigEvent, RigPanes, RigPolicy, RigSignal, RigStep, RigSubject,
    RigZone,
    subject::id_from,
    target::{measure_screens, resize_rigs},
    time::FrameTime,
};

/// What the plugin keeps from one of a camera's steps to the next.
#[derive(Component, Default)]
pub(crate) struct StepState {
    /// Who has teleported since. Cameras step at different times, and each must see it once.
    teleported: EntityHashSet,
    /// Bad input tends to come on every frame, and is logged only as it starts.
    complaints: Vec<Name>,
}

/// Shared by the schedules that step, so that a signal is delivered once.
#[derive(Resource, Default)]
pub(crate) struct SignalCursor(MessageCursor<RigSignal>);

/// Gives every camera what has happened, whether or not it steps now.
pub(crate) fn deliver(
    signals: Res<Messages<RigSignal>>,
    mut cursor: ResMut<SignalCursor>,
    mut subjects: Query<(Entity, &mut RigSubject)>,
    mut cameras: Query<(Entity, &mut RigCamera, &mut StepState)>,
) {
    for signal in cursor.0.read(&signals) {
        for (camera, mut rig, _) in &mut cameras {
            if signal.camera.is_none_or(|only| only == camera) {
                rig.signal_with(&signal.name, signal.data.clone());
            }
        }
    }
    for (entity, mut subject) in subjects.iter_mut().filter(|(_, subject)| subject.teleported) {
        subject.teleported = false;
        for (.., mut state) in &mut cameras {
            state.teleported.insert(entity);
        }
    }
}

type SteppedCamera = (
    Entity,
    &'static mut RigCamera,
    Option<&'static mut RigPolicy>,
    &'static mut StepState,
    &'static mut RigPanes,
    &'static RigStep,
    Has<IgnoreVirtualTime>,
);

#[derive(SystemParam)]
pub(crate) struct Stepper<'w, 's> {
    cameras: Query<'w, 's, SteppedCamera>,
    subjects: Query<'w, 's, (Entity, &'static RigSubject, &'static Transform)>,
    zones: Query<'w, 's, (Entity, &'static RigZone, &'static Transform)>,
    /// `GlobalTransform` is still the last frame's.
    transforms: TransformHelper<'w, 's>,
    frame: Res<'w, FrameTime>,
    events: MessageWriter<'w, RigEvent>,
}

impl Stepper<'_, '_> {
    /// `dt` is in real seconds.
    fn step(&mut self, dt: f64, is_due: impl Fn(RigStep) -> bool) {
        let position = |entity, local: &Transform| {
            let global = self.transforms.compute_global_transform(entity);
            let at = global.map_or(local.translation, |global| global.translation());
            Vec2::new(at.x, at.y)
        };
        for (camera, mut rig, policy, mut state, mut panes, step, keeps_time) in &mut self.cameras {
            if !is_due(*step) || policy.as_ref().is_some_and(|policy| policy.is_loading()) {
                continue;
            }
            if !keeps_time {
                rig.pause(self.frame.is_paused);
                rig.set_time_scale(self.frame.speed);
            }
            rig.host_zones(self.zones.iter().map(|(entity, zone, local)| {
                let carrier = self.subjects.get(entity).map(|(_, it, _)| it.id_on(entity));
                (carrier.unwrap_or(id_from(entity)), &zone.0, position(entity, local))
            }));
            let subjects = self.subjects.iter().map(|(entity, subject, local)| {
                let mut seen = Subject::clone(subject).with_id(subject.id_on(entity));
                seen.position = position(entity, local);
                seen.with_teleport(state.teleported.contains(&entity))
            });
            match policy.and_then(|policy| policy.into_inner().policy_mut()) {
                Some(policy) => rig.step_with(dt, subjects, policy),
                None => rig.step(dt, subjects),
            };
            state.teleported.clear();
            panes.has_stepped = true;

            log(rig.events(), &mut state.complaints);
            let mut entities = HashMap::<Id, Entity>::new();
            if rig.events().iter().any(|event| event.subject.is_some()) {
                entities.extend(self.subjects.iter().map(|(at, it, _)| (it.id_on(at), at)));
            }
            self.events.write_batch(rig.events().iter().map(|event| RigEvent {
                camera,
                kind: event.kind,
                name: event.name.clone(),
                subject: event.subject.and_then(|id| entities.get(&id).copied()),
                subject_id: event.subject,
                data: event.data.clone(),
            }));
        }
    }
}

fn log(events: &[Event], complaints: &mut Vec<Name>) {
    let earlier = std::mem::take(complaints);
    for event in events {
        match event.kind {
            EventKind::ScriptError => {
                error!("\n{}", event.data.text("report").unwrap_or(&event.name));
            }
            EventKind::BadInput if !complaints.contains(&event.name) => {
                if !earlier.contains(&event.name) {
                    warn!("a camera was given {}", event.name);
                }
                complaints.push(event.name.clone());
            }
            _ => {}
        }
    }
}

pub(crate) fn step_each_frame(mut stepper: Stepper) {
    let FrameTime { dt, is_stalled, .. } = *stepper.frame;
    stepper.step(dt, |step| match step {
        RigStep::EveryFrame => true,
        RigStep::Fixed | RigStep::Interpolated => is_stalled,
        RigStep::Manual => false,
    });
}

pub(crate) fn step_fixed(mut stepper: Stepper, time: Res<Time>) {
    let FrameTime { speed, is_stalled, .. } = *stepper.frame;
    if !is_stalled {
        let dt = time.delta_secs_f64() / speed;
        stepper.step(dt, |step| matches!(step, RigStep::Fixed | RigStep::Interpolated));
    }
}

/// Steps each [`RigStep::Manual`] camera by the delta of `Time`. Add it to a schedule of your own,
/// after whatever moves the subjects.
///
/// The delta counts as real seconds. So that a step gives the same view when it is played again,
/// give the camera [`IgnoreVirtualTime`].
///
/// # Errors
/// The app has no [`RigPlugin`](crate::RigPlugin).
pub fn step_manual_cameras(world: &mut World) -> Result {
    world.run_system_cached(measure_screens)?;
    world.run_system_cached(resize_rigs)?;
    world.run_system_cached(deliver)?;
    world.run_system_cached(step_manual)?;
    Ok(())
}

fn step_manual(mut stepper: Stepper, time: Res<Time>) {
    stepper.step(time.delta_secs_f64(), |step| step == RigStep::Manual);
}
