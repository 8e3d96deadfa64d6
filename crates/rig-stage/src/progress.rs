use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// How far some long work has got, shared with a thread that shows that or stops it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    is_stopped: AtomicBool,
}

impl Progress {
    /// Has the work end soon, with what it has so far.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Whether it has been asked to.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    /// The steps that are done, and the most that there are now known to be.
    pub fn steps(&self) -> (usize, usize) {
        let done = self.done.load(Relaxed);
        (done, self.total.load(Relaxed).max(done))
    }

    /// Says that up to this many steps are still to come.
    pub fn expect(&self, steps: usize) {
        self.total.store(self.done.load(Relaxed) + steps, Relaxed);
    }

    /// Counts a step.
    pub fn tick(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}
