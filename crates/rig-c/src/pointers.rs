//! Checked reading and writing of what C points to. Each pointer must be null or valid.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    ptr, slice,
};

use crate::status::{Failure, Result, guard};

/// No struct will grow to this, so a larger size was never set.
const LARGEST_STRUCT: usize = 4096;

pub(crate) fn given<T>(name: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Failure::argument(name, "it is null"))
}

pub(crate) unsafe fn text<'a>(name: &str, text: *const c_char) -> Result<&'a str> {
    given(name, unsafe { optional_text(name, text) }?)
}

pub(crate) unsafe fn optional_text<'a>(name: &str, text: *const c_char) -> Result<Option<&'a str>> {
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|cause| Failure::argument(name, format!("it is not UTF-8: {cause}")))
}

pub(crate) unsafe fn bytes<'a>(name: &str, start: *const u8, length: usize) -> Result<&'a [u8]> {
    if length == 0 {
        return Ok(&[]);
    }
    if isize::try_from(length).is_err() {
        return Err(Failure::argument(name, format!("it cannot be {length} bytes long")));
    }
    given(name, (!start.is_null()).then(|| unsafe { slice::from_raw_parts(start, length) }))
}

/// The item of `items` at `index`.
pub(crate) fn item<T>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    index: usize,
) -> Result<T> {
    let mut items = items.into_iter();
    let count = items.len();
    let problem = || format!("it is {index}, and there are only {count}");
    items.nth(index).ok_or_else(|| Failure::argument("index", problem()))
}

/// Where a result goes. C need not have given it a value.
pub(crate) unsafe fn out<'a, T>(name: &str, at: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    given(name, unsafe { at.cast::<MaybeUninit<T>>().as_mut() })
}

/// Writes a new handle, or null if `make` fails.
pub(crate) unsafe fn create<T>(
    name: &str,
    at: *mut *mut T,
    make: impl FnOnce() -> Result<T>,
) -> Result {
    let handle = unsafe { out(name, at) }?.write(ptr::null_mut());
    *handle = Box::into_raw(Box::new(make()?));
    Ok(())
}

pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        guard(|| {
            drop(unsafe { Box::from_raw(handle) });
            Ok(())
        });
    }
}

/// A struct that starts with its size as a `u32`, and to which later releases may add fields.
///
/// # Safety
/// All zeros must be a valid value.
pub(crate) unsafe trait Growable: Sized {
    /// Its size when it was first released. Write that here when a field is added.
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// How much of the caller's struct this release knows.
unsafe fn shared_size<T: Growable>(name: &str, at: *const T) -> Result<usize> {
    let size = *given(name, unsafe { at.cast::<u32>().as_ref() })? as usize;
    if !(T::FIRST_SIZE..=LARGEST_STRUCT).contains(&size) {
        let problem = format!("its struct_size is {size}; set that to the struct's sizeof");
        return Err(Failure::argument(name, problem));
    }
    Ok(size.min(size_of::<T>()))
}

/// Fields that the caller's header lacks are zero.
pub(crate) unsafe fn read_struct<T: Growable>(name: &str, at: *const T) -> Result<T> {
    let mut value = MaybeUninit::<T>::zeroed();
    unsafe {
        let size = shared_size(name, at)?;
        ptr::copy_nonoverlapping(at.cast::<u8>(), value.as_mut_ptr().cast(), size);
        Ok(value.assume_init())
    }
}

/// It leaves `struct_size` as it is, and any field that this release lacks.
pub(crate) unsafe fn write_struct<T: Growable>(name: &str, at: *mut T, value: T) -> Result {
    let start = size_of::<u32>();
    unsafe {
        let size = shared_size(name, at)?;
        let from = ptr::from_ref(&value).cast::<u8>();
        ptr::copy_nonoverlapping(from.add(start), at.cast::<u8>().add(start), size - start);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It was first released with two fields.
    #[repr(C)]
    #[derive(Debug, PartialEq)]
    struct Grown([u32; 3]);

    unsafe impl Growable for Grown {
        const FIRST_SIZE: usize = 8;
    }

    #[test]
    fn an_older_or_a_newer_struct_is_used_as_far_as_both_sides_know_it() {
        for (size, read, written) in [(8, 0, [8, 1, 6, 7]), (16, 6, [16, 1, 2, 7])] {
            let mut callers = [size, 5, 6, 7];
            let at = callers.as_mut_ptr().cast::<Grown>();
            assert_eq!(unsafe { read_struct("it", at) }.unwrap(), Grown([size, 5, read]));
            unsafe { write_struct("it", at, Grown([0, 1, 2])) }.unwrap();
            assert_eq!(callers, written);
        }
    }
}
