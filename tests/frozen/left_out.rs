//! The spans in which a frozen view had settled, but is not compared, and why.

use std::ops::Range;

pub(crate) struct Span {
    pub name: &'static str,
    pub frames: Range<usize>,
}

pub(crate) const LEFT_OUT: &[Span] = &[];
