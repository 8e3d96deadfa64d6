//! The spans in which a frozen view is not compared though it may have settled, and why.

use std::ops::Range;

pub(crate) struct Span {
    pub name: &'static str,
    pub frames: Range<usize>,
}

pub(crate) const LEFT_OUT: &[Span] = &[
    // The brake has zoomed out for a runner, and has yet to let go.
    Span { name: "1/tiled", frames: 410..430 },
    // Not everyone fits, and weights are equal. All were given up, and now the flock is kept.
    Span { name: "1/scenario", frames: 480..510 },
    // These views never come to rest, so only their events and their overlays can be compared.
    Span { name: "1/trace", frames: 0..usize::MAX },
    Span { name: "1/rig", frames: 0..usize::MAX },
];
