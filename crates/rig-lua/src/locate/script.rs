//! A Lua file's text.

use std::{ops::Range, sync::Arc};

use crate::error::Excerpt;

pub(crate) struct Script {
    pub name: String,
    /// The file as it was read.
    pub bytes: Arc<[u8]>,
    pub text: String,
    #[cfg(feature = "editing")]
    pub(super) tree: std::sync::OnceLock<Option<tree_sitter::Tree>>,
}

impl Script {
    pub(crate) fn new(name: &str, bytes: &[u8], text: &str) -> Self {
        // Lua counts each of these as one line's end.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self {
            name: name.into(),
            bytes: bytes.into(),
            text,
            #[cfg(feature = "editing")]
            tree: Default::default(),
        }
    }

    /// The bytes of a line, counted from 1. Past the last that has text, they are those of that one.
    pub(crate) fn line(&self, number: usize) -> Option<Range<usize>> {
        let lines = self.text.trim_end().split('\n').take(number);
        lines.fold(None, |last: Option<Range<usize>>, line| {
            let start = last.map_or(0, |last| last.end + 1);
            Some(start..start + line.len())
        })
    }

    /// Only a parser can tell which locals a line can see.
    #[cfg(not(feature = "editing"))]
    pub(crate) fn locals(&self, _line: usize) -> Vec<&str> {
        Vec::new()
    }

    /// The number and the text of the line on which `span` starts.
    pub(super) fn excerpt(&self, span: Range<usize>) -> (usize, Excerpt) {
        let before = &self.text[..span.start];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let text = self.text[start..].split('\n').next().unwrap_or("");
        let span = span.start - start..(span.end - start).min(text.len());
        (before.matches('\n').count() + 1, Excerpt { text: text.into(), span })
    }
}
