//! Text that is lent to C.

use std::{
    cell::RefCell,
    collections::HashMap,
    ffi::{CString, c_char},
    ptr,
};

/// A zero would end the text early, so it is replaced.
pub(crate) fn terminated(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).expect("no zero is left")
}

/// Keeps one copy of each text that a handle has lent, so that asking again takes no more memory.
#[derive(Debug, Default)]
pub(crate) struct Texts(RefCell<HashMap<String, CString>>);

impl Texts {
    pub(crate) fn lend(&self, text: &str) -> *const c_char {
        let mut kept = self.0.borrow_mut();
        if !kept.contains_key(text) {
            kept.insert(text.into(), terminated(text));
        }
        kept[text].as_ptr()
    }

    pub(crate) fn lend_or_null(&self, text: Option<impl AsRef<str>>) -> *const c_char {
        text.map_or(ptr::null(), |text| self.lend(text.as_ref()))
    }

    pub(crate) fn clear(&mut self) {
        self.0.get_mut().clear();
    }
}
