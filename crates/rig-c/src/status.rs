//! Failures, as a code and a message.

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind},
};

use crate::texts::terminated;

/// How a call went. After any but `RIG_STATUS_OK`, `rig_error_message` says why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RigStatus {
    /// It worked.
    Ok = 0,
    /// A null, a length, a size or an index was wrong, or text was not UTF-8. Nothing has changed.
    BadArgument = 1,
    /// A policy could not be loaded, or linked.
    BadPolicy = 2,
    /// A saved camera could not be read, or a recording could not be made or written.
    BadData = 3,
    /// A fault in Rig itself. Free the handles that the call was given.
    Internal = 4,
}

#[derive(Debug)]
pub(crate) struct Failure {
    status: RigStatus,
    message: String,
    line: u32,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    fn new(status: RigStatus, message: impl Display) -> Self {
        Self { status, message: message.to_string(), line: 0 }
    }

    pub(crate) fn argument(name: &str, problem: impl Display) -> Self {
        Self::new(RigStatus::BadArgument, format_args!("{name}: {problem}"))
    }

    pub(crate) fn data(message: impl Display) -> Self {
        Self::new(RigStatus::BadData, message)
    }
}

impl From<rig_lua::Error> for Failure {
    fn from(error: rig_lua::Error) -> Self {
        Self { line: line_of(&error), ..Self::new(RigStatus::BadPolicy, error.report()) }
    }
}

pub(crate) fn line_of(error: &rig_lua::Error) -> u32 {
    error.line().unwrap_or(0) as u32
}

thread_local! {
    static LAST: RefCell<(CString, u32)> = RefCell::default();
}

/// The body of every function that C calls.
pub(crate) fn guard(work: impl FnOnce() -> Result) -> RigStatus {
    let failure = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return RigStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Failure::new(RigStatus::Internal, format_args!("a fault in Rig: {text}"))
        }
    };
    // A thread that is ending has nowhere to keep it.
    _ = LAST.try_with(|last| last.replace((terminated(&failure.message), failure.line)));
    failure.status
}

/// Why the last call that failed on this thread did so. It is valid until another fails there.
#[unsafe(no_mangle)]
pub extern "C" fn rig_error_message() -> *const c_char {
    LAST.try_with(|last| last.borrow().0.as_ptr()).unwrap_or(c"".as_ptr())
}

/// The line of the policy that was at fault in that call, from 1, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn rig_error_line() -> u32 {
    LAST.try_with(|last| last.borrow().1).unwrap_or(0)
}

#[test]
fn a_panic_becomes_a_status_and_a_message() {
    assert_eq!(guard(|| panic!("lost {}", std::hint::black_box(7))), RigStatus::Internal);
    LAST.with_borrow(|last| assert_eq!(last.0.to_str(), Ok("a fault in Rig: lost 7")));
}
