use std::borrow::Cow;

use crate::trace::{TraceError, limits};

/// A trace's text. Places in it are byte offsets, which become lines only for an error.
pub(super) struct Source<'a> {
    pub(super) file: &'a str,
    pub(super) text: Cow<'a, str>,
    is_malformed: bool,
}

impl<'a> Source<'a> {
    pub(super) fn decode(file: &'a str, bytes: &'a [u8]) -> Result<Self, TraceError> {
        if bytes.len() > limits::BYTES {
            return Err(TraceError::new(file, limits::TOO_LARGE));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        Ok(Self { file, text, is_malformed })
    }

    /// Refuses text that did not decode.
    pub(super) fn check(&self) -> Result<(), TraceError> {
        if !self.is_malformed {
            return Ok(());
        }
        let offset = self.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Err(self.error(offset, "this is not UTF-8 text; save the file as CSV UTF-8"))
    }

    pub(super) fn line(&self, offset: usize) -> usize {
        let before = &self.text[..offset];
        1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
    }

    pub(super) fn error(&self, offset: usize, message: impl Into<String>) -> TraceError {
        TraceError::new(self.file, message).on_line(self.line(offset))
    }
}
