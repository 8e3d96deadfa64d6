use std::ffi::c_char;

use rig_formats::Recorder;

use crate::{
    handles::RigCamera,
    pointers::{self, create, free, given},
    status::{Failure, RigStatus, guard},
};

/// Records play as a trace, for `rig run`, scenarios and the viewer.
#[derive(Debug)]
pub struct RigRecorder(Recorder);

/// Makes a recorder that keeps the last `seconds` of play, or with 0 all of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_recorder_new(
    seconds: f64,
    recorder: *mut *mut RigRecorder,
) -> RigStatus {
    let make = || match seconds {
        0.0 => Ok(RigRecorder(Recorder::new())),
        0.0.. => Ok(RigRecorder(Recorder::last(seconds))),
        _ => Err(Failure::argument("seconds", format!("expected 0 or more, got {seconds}"))),
    };
    guard(|| unsafe { create("recorder", recorder, make) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_recorder_free(recorder: *mut RigRecorder) {
    unsafe { free(recorder) }
}

/// Records the camera's last step. Call it after every one.
#[unsafe(no_mangle)]
pub extern "C" fn rig_recorder_record(
    recorder: Option<&mut RigRecorder>,
    camera: Option<&RigCamera>,
) -> RigStatus {
    guard(|| {
        given("recorder", recorder)?.0.record(&given("camera", camera)?.rig).map_err(Failure::data)
    })
}

/// Writes the recording so far as a CSV file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_recorder_save(
    recorder: Option<&RigRecorder>,
    path: *const c_char,
) -> RigStatus {
    guard(|| {
        let path = unsafe { pointers::text("path", path) }?;
        given("recorder", recorder)?.0.save(path).map_err(Failure::data)
    })
}
