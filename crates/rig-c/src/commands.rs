//! What a game tells its camera between steps.

use std::ffi::c_char;

use rig_core::Rig;

use crate::{
    data::RigData,
    handles::RigCamera,
    pointers::{self, given},
    status::{Failure, RigStatus, guard},
};

fn tell(camera: Option<&mut RigCamera>, command: impl FnOnce(&mut Rig)) -> RigStatus {
    guard(|| given("camera", camera).map(|camera| command(&mut camera.rig)))
}

/// Tells the policy that something happened. `data` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_signal(
    camera: Option<&mut RigCamera>,
    name: *const c_char,
    data: Option<&RigData>,
) -> RigStatus {
    guard(|| {
        let name = unsafe { pointers::text("name", name) }?;
        given("camera", camera)?.rig.signal_with(name, RigData::or_empty(data));
        Ok(())
    })
}

/// Sets the screen's size in pixels. Calling it on every frame is fine, and a side of 0 changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_resize(
    camera: Option<&mut RigCamera>,
    width: f32,
    height: f32,
) -> RigStatus {
    tell(camera, |rig| rig.resize([width, height]))
}

/// Holds everything where it is, or lets it go on. Keep stepping with the real `dt`.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_pause(camera: Option<&mut RigCamera>, paused: bool) -> RigStatus {
    tell(camera, |rig| rig.pause(paused))
}

/// Sets how many game seconds pass in a real one: 0 for hit-stop.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_set_time_scale(
    camera: Option<&mut RigCamera>,
    scale: f64,
) -> RigStatus {
    tell(camera, |rig| rig.set_time_scale(scale))
}

/// For players who need reduced motion: 1 is all of it, and at 0 nothing shakes or turns.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_set_motion_scale(
    camera: Option<&mut RigCamera>,
    scale: f32,
) -> RigStatus {
    tell(camera, |rig| rig.set_motion_scale(scale))
}

/// Adds trauma, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_shake(camera: Option<&mut RigCamera>, trauma: f32) -> RigStatus {
    tell(camera, |rig| rig.shake(trauma))
}

/// Has the next step go straight to its goal.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_cut(camera: Option<&mut RigCamera>) -> RigStatus {
    tell(camera, Rig::cut)
}

/// Says that the whole world has moved by this much.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_shift_origin(
    camera: Option<&mut RigCamera>,
    x: f32,
    y: f32,
) -> RigStatus {
    tell(camera, |rig| rig.shift_origin([x, y]))
}

/// Skips the sequence that is playing, if any.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_skip(camera: Option<&mut RigCamera>) -> RigStatus {
    guard(|| given("camera", camera)?.rig.skip(None).map_err(Failure::data))
}
