//! Lua compares strings and writes numbers as the C library's locale says, and a game may have set one.

#![expect(unsafe_code, reason = "the C library has no safe wrapper for a thread's locale")]

use std::{ptr, sync::LazyLock};

/// The thread has the plain locale until this is dropped.
pub(super) struct PlainLocale(libc::locale_t);

impl PlainLocale {
    #[inline]
    pub(super) fn enter() -> Self {
        // SAFETY: the name is a C string, and the locale is never freed. If it cannot be made it is
        // null, with which `uselocale` changes nothing.
        static PLAIN: LazyLock<usize> = LazyLock::new(|| {
            unsafe { libc::newlocale(libc::LC_ALL_MASK, c"C".as_ptr(), ptr::null_mut()) }
                .expose_provenance()
        });
        Self(unsafe { libc::uselocale(ptr::with_exposed_provenance_mut(*PLAIN)) })
    }
}

impl Drop for PlainLocale {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: it is the locale that this thread had.
        unsafe { libc::uselocale(self.0) };
    }
}
