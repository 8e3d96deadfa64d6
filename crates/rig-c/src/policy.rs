use std::{ffi::c_char, mem, ptr};

use rig_lua::{Loader, Policy};

use crate::{
    handles::{RigCamera, RigPolicy},
    loader::RigLoader,
    pointers::{self, Growable, create, free, given, out, write_struct},
    status::{Failure, Result, RigStatus, guard, line_of},
    texts::Texts,
};

/// How a policy stands.
#[repr(C)]
#[derive(Debug)]
pub struct RigPolicyState {
    struct_size: u32,
    /// The line that `error` is on, from 1, or else 0.
    error_line: u32,
    /// How many times it has been reloaded.
    reloads: u64,
    /// The error to keep on screen, or null: a broken save's, or else the first that a hook raised.
    error: *const c_char,
}

unsafe impl Growable for RigPolicyState {}

unsafe fn open(
    loader: Option<&RigLoader>,
    path: *const c_char,
    policy: *mut *mut RigPolicy,
    load: fn(&Loader, &str) -> std::result::Result<Policy, rig_lua::Error>,
) -> RigStatus {
    let load = || {
        let path = unsafe { pointers::text("path", path) }?;
        let policy = load(loader.map_or(&Loader::default(), |loader| &loader.0), path)?;
        Ok(RigPolicy { policy, texts: Texts::default() })
    };
    guard(|| unsafe { create("policy", policy, load) })
}

/// Loads the policy at `path`. Its modules and levels are found beside it. `loader` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_policy_load(
    loader: Option<&RigLoader>,
    path: *const c_char,
    policy: *mut *mut RigPolicy,
) -> RigStatus {
    unsafe { open(loader, path, policy, |loader, path| loader.load(path)) }
}

/// The same, and from then on each good save of its files takes over at the start of a step. A broken
/// one raises one event and changes nothing. In a build without the `watch` feature it only loads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_policy_watch(
    loader: Option<&RigLoader>,
    path: *const c_char,
    policy: *mut *mut RigPolicy,
) -> RigStatus {
    #[cfg(feature = "watch")]
    return unsafe { open(loader, path, policy, |loader, path| loader.watch(path)) };
    #[cfg(not(feature = "watch"))]
    return unsafe { rig_policy_load(loader, path, policy) };
}

/// Opens the live link, so that `rig-viewer --attach` can show, tune and rewind the camera that
/// `policy` steers. `name` is what the viewer calls the game. `assets` is the folder that the policy's
/// path starts from, if its loader does not read the disk. Either may be null. In a build without the
/// `link` feature it does nothing.
#[unsafe(no_mangle)]
#[cfg_attr(not(feature = "link"), expect(unused_variables))]
pub unsafe extern "C" fn rig_policy_link(
    policy: Option<&mut RigPolicy>,
    name: *const c_char,
    assets: *const c_char,
) -> RigStatus {
    guard(|| {
        let policy = given("policy", policy)?;
        #[cfg(feature = "link")]
        {
            let mut options = rig_lua::LinkOptions::new();
            if !name.is_null() {
                options = options.name(unsafe { pointers::text("name", name) }?);
            }
            if !assets.is_null() {
                options = options.assets(unsafe { pointers::text("assets", assets) }?);
            }
            policy.policy.link_with(options)?;
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_policy_free(policy: *mut RigPolicy) {
    unsafe { free(policy) }
}

/// Takes the policy out of `next`, once every argument is known to be sound.
unsafe fn replace(
    policy: Option<&mut RigPolicy>,
    next: Option<&mut *mut RigPolicy>,
    camera: Option<&mut RigCamera>,
    with: impl FnOnce(&mut Policy, Policy, &mut RigCamera) -> Result,
) -> RigStatus {
    guard(|| {
        let (policy, camera) = (given("policy", policy)?, given("camera", camera)?);
        let next = given("next", next.filter(|next| !next.is_null()))?;
        if ptr::eq(policy, *next) {
            return Err(Failure::argument("next", "it is the policy itself"));
        }
        let next = unsafe { Box::from_raw(mem::replace(next, ptr::null_mut())) };
        policy.texts.clear();
        with(&mut policy.policy, next.policy, camera)
    })
}

/// Has `policy` become `*next` while `camera` runs, as on a save. It frees `*next`, and sets it to null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_policy_reload(
    policy: Option<&mut RigPolicy>,
    next: Option<&mut *mut RigPolicy>,
    camera: Option<&mut RigCamera>,
) -> RigStatus {
    unsafe {
        replace(policy, next, camera, |it, next, camera| Ok(it.reload(next, &mut camera.rig)?))
    }
}

/// The same for a new level: the camera cuts, and nothing is left of the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_policy_start_level(
    policy: Option<&mut RigPolicy>,
    next: Option<&mut *mut RigPolicy>,
    camera: Option<&mut RigCamera>,
) -> RigStatus {
    let start = |it: &mut Policy, next, camera: &mut RigCamera| {
        it.start_level(next, &mut camera.rig);
        Ok(())
    };
    unsafe { replace(policy, next, camera, start) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_policy_state(
    policy: Option<&RigPolicy>,
    state: *mut RigPolicyState,
) -> RigStatus {
    guard(|| {
        let RigPolicy { policy, texts } = given("policy", policy)?;
        let now = RigPolicyState {
            struct_size: 0,
            error_line: policy.error().map_or(0, line_of),
            reloads: policy.reloads(),
            error: texts.lend_or_null(policy.error().map(rig_lua::Error::report)),
        };
        unsafe { write_struct("state", state, now) }
    })
}

/// What looks wrong so far, a line each, such as a tag that no subject has had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_policy_warnings(
    policy: Option<&RigPolicy>,
    text: *mut *const c_char,
) -> RigStatus {
    guard(|| {
        let RigPolicy { policy, texts } = given("policy", policy)?;
        unsafe { out("text", text) }?.write(texts.lend(&policy.warnings().join("\n")));
        Ok(())
    })
}
