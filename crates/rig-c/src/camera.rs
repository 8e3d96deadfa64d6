//! Making, stepping, copying and saving a camera.

use std::{ffi::c_char, mem};

use rig_core::Rig;

use crate::{
    handles::{RigCamera, RigPolicy},
    pointers::{self, create, free, given, out, read_struct},
    status::{Failure, RigStatus, guard},
    subject::RigSubject,
};

/// Makes a camera as `policy` says. With null, it fits everyone and keeps them on screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_new(
    policy: Option<&RigPolicy>,
    camera: *mut *mut RigCamera,
) -> RigStatus {
    let make = || Ok(RigCamera::new(policy.map_or_else(Rig::default, |it| it.policy.rig())));
    guard(|| unsafe { create("camera", camera, make) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_free(camera: *mut RigCamera) {
    unsafe { free(camera) }
}

/// Adds a subject to the next step. Add each on every frame: one that is left out is gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_add_subject(
    camera: Option<&mut RigCamera>,
    subject: *const RigSubject,
) -> RigStatus {
    guard(|| {
        let RigCamera { subjects, last_subjects, .. } = given("camera", camera)?;
        let last = last_subjects.get(subjects.len());
        subjects.push(unsafe { read_struct("subject", subject)?.convert(last) }?);
        Ok(())
    })
}

/// Drops the subjects that have been added since the last step.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_clear_subjects(camera: Option<&mut RigCamera>) -> RigStatus {
    guard(|| given("camera", camera).map(|camera| camera.subjects.clear()))
}

/// Solves a frame of `dt` real seconds, with the subjects added since the last. `policy` may be null.
/// A number that cannot be used, or a hook that fails, raises an event and is no failure of this call.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_step(
    camera: Option<&mut RigCamera>,
    policy: Option<&mut RigPolicy>,
    dt: f64,
) -> RigStatus {
    guard(|| {
        let camera = given("camera", camera)?;
        mem::swap(&mut camera.subjects, &mut camera.last_subjects);
        camera.subjects.clear();
        camera.between_steps = None;
        camera.texts.clear();
        match policy {
            Some(RigPolicy { policy, texts }) => {
                texts.clear();
                camera.rig.step_with(dt, &camera.last_subjects, policy)
            }
            None => camera.rig.step(dt, &camera.last_subjects),
        };
        Ok(())
    })
}

/// Makes a copy as of the last step. To roll back, step the copy with the same policy, or restore it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_clone(
    camera: Option<&RigCamera>,
    copy: *mut *mut RigCamera,
) -> RigStatus {
    let make = || Ok(RigCamera::new(given("camera", camera)?.rig.clone()));
    guard(|| unsafe { create("copy", copy, make) })
}

/// Makes `camera` what a clone of `from` would be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_restore(
    camera: *mut RigCamera,
    from: *const RigCamera,
) -> RigStatus {
    guard(|| {
        // The two may be one, so they are not borrowed together.
        let rig = given("from", unsafe { from.as_ref() })?.rig.clone();
        *given("camera", unsafe { camera.as_mut() })? = RigCamera::new(rig);
        Ok(())
    })
}

/// Gives the camera as JSON text, which opens in this and every later release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_save(
    camera: Option<&RigCamera>,
    text: *mut *const c_char,
) -> RigStatus {
    guard(|| {
        let camera = given("camera", camera)?;
        let saved = serde_json::to_string(&camera.rig).map_err(Failure::data)?;
        unsafe { out("text", text) }?.write(camera.texts.lend(&saved));
        Ok(())
    })
}

/// Makes a camera from such text. Step it with the policy that it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_load(
    text: *const c_char,
    camera: *mut *mut RigCamera,
) -> RigStatus {
    let make = || {
        let rig = serde_json::from_str(unsafe { pointers::text("text", text) }?);
        let refuse = |cause| Failure::data(format!("cannot load the saved camera: {cause}"));
        rig.map(RigCamera::new).map_err(refuse)
    };
    guard(|| unsafe { create("camera", camera, make) })
}
