//! Memory for JavaScript, which can pass only what lies inside the module.

use std::{
    alloc::{self, Layout},
    ptr,
};

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), align_of::<u64>()).ok()
}

/// Gives that many zeroed bytes, aligned for any of Rig's structs, or null if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn rig_wasm_allocate(size: usize) -> *mut u8 {
    layout(size).map_or(ptr::null_mut(), |layout| unsafe { alloc::alloc_zeroed(layout) })
}

/// `size` is what was asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_wasm_free(bytes: *mut u8, size: usize) {
    if let Some(layout) = layout(size).filter(|_| !bytes.is_null()) {
        unsafe { alloc::dealloc(bytes, layout) }
    }
}
