//! Long work on another thread, and what came of it.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    thread,
};

use anyhow::Result;
use rig_stage::tools::Progress;

use super::Wake;

#[derive(Default)]
pub(crate) enum Job<T> {
    #[default]
    Idle,
    Running(Running<T>),
    Done(Box<T>),
    Failed(String),
}

/// Dropping it stops the work.
pub(crate) struct Running<T> {
    pub progress: Arc<Progress>,
    result: Receiver<Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn start(
        wake: Wake,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Self {
        let (progress, (sender, result)) = (Arc::<Progress>::default(), mpsc::channel());
        let shared = progress.clone();
        thread::spawn(move || {
            _ = sender.send(work(&shared));
            wake();
        });
        Self::Running(Running { progress, result })
    }

    /// Returns whether it has just ended.
    pub(super) fn poll(&mut self) -> bool {
        let Self::Running(running) = self else { return false };
        *self = match running.result.try_recv() {
            Ok(Ok(result)) => Self::Done(result.into()),
            Ok(Err(error)) => Self::Failed(format!("{error:#}")),
            Err(mpsc::TryRecvError::Disconnected) => Self::Failed("it stopped unexpectedly".into()),
            Err(mpsc::TryRecvError::Empty) => return false,
        };
        true
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self, Self::Running(_))
    }

    pub(crate) fn result(&self) -> Option<&T> {
        if let Self::Done(result) = self { Some(result) } else { None }
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.progress.stop();
    }
}
