//! What a recording notes of each frame's outcome, and how a replay compares with that.

use std::{fmt, hash::Hasher};

use fnv::FnvHasher;
use rig_core::{Name, Rig};

/// Hashes small enough that a spreadsheet keeps every digit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Check {
    /// Of every pane's view, the bars and the fade.
    pub(super) views: u32,
    /// Of the policy's files and tunables, or 0 if there is none.
    pub(super) policy: u32,
}

impl Check {
    pub(super) fn of(rig: &Rig) -> Self {
        let views = rig.panes().iter().map(|pane| pane.view);
        let numbers = views.flat_map(|it| [it.center.x, it.center.y, it.height, it.rotation]);
        let mut hasher = FnvHasher::default();
        for number in numbers.chain([rig.overlay().bars, rig.overlay().fade]) {
            hasher.write(&number.to_le_bytes());
        }
        let fold = |hash: u64| (hash >> 32) as u32 ^ hash as u32;
        Self { views: fold(hasher.finish()), policy: rig.source().map_or(0, |it| fold(it.digest)) }
    }
}

/// How a replay compared with the game. See [`Playback::compare`](crate::Playback::compare).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// How many frames had the game's views, to the bit, before any did not.
    pub frames: usize,
    /// The trace's time at the first frame that did not.
    pub parted_at: Option<f64>,
    /// Whether the policy's files or tunables were other than the game's, on any of those frames.
    pub policy_differs: bool,
    /// The name of the policy's file as the recording began.
    pub first_policy: Option<Name>,
    /// The release of Rig that made the recording, if it is not this one.
    pub other_release: Option<Name>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, parted_at, policy_differs, first_policy, other_release } = self;
        let Some(time) = parted_at else {
            let though = if *policy_differs { ", though the policy differs" } else { "" };
            return write!(f, "matched the game on all {frames} frames{though}");
        };
        write!(f, "parted from the game on frame {frames}, at t = {time:.3}; the policy ")?;
        f.write_str(if *policy_differs { "differs from the game's" } else { "is the same" })?;
        let mut named = first_policy.iter().filter(|_| *policy_differs);
        named.try_for_each(|file| write!(f, ", which began as {file}"))?;
        other_release.iter().try_for_each(|release| write!(f, "; Rig {release} recorded it"))
    }
}
