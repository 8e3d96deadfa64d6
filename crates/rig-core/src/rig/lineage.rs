//! Tells which step followed which, however a rig is cloned and put back.

use core::{
    fmt,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// Stands for a rig as one step left it. A clone has the same mark, and two rigs that were each
/// stepped have different ones. See [`Rig::marks`](crate::Rig::marks).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    branch: usize,
    step: u64,
}

impl Mark {
    /// How many times the rig had been stepped.
    pub fn steps(self) -> u64 {
        self.step
    }
}

pub(super) struct Lineage {
    /// No other rig in this process has it.
    branch: usize,
    /// Before the last step, and after it.
    pub marks: [Mark; 2],
}

fn new_branch() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    NEXT.fetch_add(1, Relaxed)
}

impl Lineage {
    pub(super) fn starting_at(step: u64) -> Self {
        let branch = new_branch();
        Self { branch, marks: [step.saturating_sub(1), step].map(|step| Mark { branch, step }) }
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        let last = self.marks[1];
        self.marks = [last, Mark { branch: self.branch, step: last.step + 1 }];
    }
}

impl Clone for Lineage {
    fn clone(&self) -> Self {
        Self { branch: new_branch(), marks: self.marks }
    }
}

/// Two rigs in the same state print alike.
impl fmt::Debug for Lineage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
