use std::{
    ffi::{c_char, c_void},
    io, mem,
    path::Path,
};

use rig_lua::Loader;

use crate::{
    pointers::{self, create, free, given},
    status::{Failure, Result, RigStatus, guard},
    texts::terminated,
};

/// How to load policies: with which values for their tunables, and from where.
#[derive(Debug, Default)]
pub struct RigLoader(pub(crate) Loader);

/// Gives the bytes of the file at `path` and writes their `length`, or gives null if there is no such
/// file. Rig copies them at once. It must not call Rig, throw or jump out.
pub type RigRead = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        path: *const c_char,
        length: *mut usize,
    ) -> *const u8,
>;

fn change(loader: Option<&mut RigLoader>, with: impl FnOnce(Loader) -> Loader) -> Result {
    let RigLoader(loader) = given("loader", loader)?;
    *loader = with(mem::take(loader));
    Ok(())
}

/// Makes a loader that reads the disk and changes no tunable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_loader_new(loader: *mut *mut RigLoader) -> RigStatus {
    guard(|| unsafe { create("loader", loader, || Ok(RigLoader::default())) })
}

/// The policies that it loaded do not need it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_loader_free(loader: *mut RigLoader) {
    unsafe { free(loader) }
}

/// Gives a tunable this value. Loading fails if the policy has no such tunable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_loader_set_number(
    loader: Option<&mut RigLoader>,
    name: *const c_char,
    number: f64,
) -> RigStatus {
    guard(|| {
        let name = unsafe { pointers::text("name", name) }?;
        change(loader, |it| it.set(name, number))
    })
}

/// The same, for a tunable that is text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_loader_set_text(
    loader: Option<&mut RigLoader>,
    name: *const c_char,
    text: *const c_char,
) -> RigStatus {
    guard(|| {
        let (name, text) =
            unsafe { (pointers::text("name", name)?, pointers::text("text", text)?) };
        change(loader, |it| it.set_text(name, text))
    })
}

/// Holds a copy of a file. A loader that holds any never reads the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_loader_embed(
    loader: Option<&mut RigLoader>,
    path: *const c_char,
    bytes: *const u8,
    length: usize,
) -> RigStatus {
    guard(|| {
        let path = unsafe { pointers::text("path", path) }?;
        let bytes = copy(unsafe { pointers::bytes("bytes", bytes, length) }?)?;
        change(loader, |it| it.embed(path, bytes))
    })
}

/// A length that is far too large must be an error, where `to_vec` would end the process.
fn copy(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut copy = Vec::new();
    let problem = |_| format!("there is no room for {} of them", bytes.len());
    copy.try_reserve_exact(bytes.len()).map_err(|it| Failure::argument("bytes", problem(it)))?;
    copy.extend_from_slice(bytes);
    Ok(copy)
}

/// Has every file that is not embedded come from `read`, and none from the disk. It is called while
/// a policy loads, and in a step if a hook requires a module, so `context` must outlive the policy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_loader_read_with(
    loader: Option<&mut RigLoader>,
    read: RigRead,
    context: *mut c_void,
) -> RigStatus {
    guard(|| {
        // Such a loader never watches, so `read` runs only on the thread that calls Rig.
        let (read, context) = (given("read", read)?, context.expose_provenance());
        let read = move |path: &Path| {
            let (path, mut length) = (terminated(&path.to_string_lossy()), 0);
            let context = std::ptr::with_exposed_provenance_mut(context);
            let start = unsafe { read(context, path.as_ptr(), &raw mut length) };
            if start.is_null() {
                return Err(io::ErrorKind::NotFound.into());
            }
            let bytes = unsafe { pointers::bytes("bytes", start, length) }.and_then(copy);
            bytes.map_err(|_| io::Error::other(format!("it cannot be {length} bytes long")))
        };
        change(loader, |it| it.read_with(read))
    })
}
