//! The two things that a script needs of the machine: a clock to end a long call, and a log.

pub(super) use current::{Instant, log};

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod current {
    use std::io::{Write, stderr};
    pub(crate) use std::time::Instant;

    /// Standard output may be carrying a CSV.
    pub(crate) fn log(line: &str) {
        // Nobody may be reading, and that is no fault of the script.
        _ = writeln!(stderr(), "{line}");
    }
}

/// Here the standard clock panics, and standard error goes nowhere. Lua's C library already imports
/// both from WASI, so using those asks nothing more of the page.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[expect(unsafe_code, reason = "an import has no safe form")]
mod current {
    use std::time::Duration;

    const MONOTONIC: u32 = 1;
    const STANDARD_ERROR: u32 = 2;

    #[repr(C)]
    struct Bytes(*const u8, usize);

    #[link(wasm_import_module = "wasi_snapshot_preview1")]
    unsafe extern "C" {
        safe fn clock_time_get(clock: u32, precision: u64, nanos: &mut u64) -> i32;
        fn fd_write(file: u32, parts: &Bytes, count: usize, written: &mut usize) -> i32;
    }

    pub(crate) fn log(line: &str) {
        let line = format!("{line}\n");
        // SAFETY: there is one part, and it outlives the call.
        unsafe { fd_write(STANDARD_ERROR, &Bytes(line.as_ptr(), line.len()), 1, &mut 0) };
    }

    #[derive(Clone, Copy)]
    pub(crate) struct Instant(u64);

    impl Instant {
        /// On a page that gives no clock, time stands still and only instructions are counted.
        pub(crate) fn now() -> Self {
            let mut nanos = 0;
            clock_time_get(MONOTONIC, 1, &mut nanos);
            Self(nanos)
        }

        pub(crate) fn elapsed(self) -> Duration {
            Duration::from_nanos(Self::now().0.saturating_sub(self.0))
        }
    }
}
