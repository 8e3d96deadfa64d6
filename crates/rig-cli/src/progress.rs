//! A sign of life during long work.

use std::{
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rig_stage::tools::Progress;

use crate::Status;

/// A bar of `steps`, or a count if those are not known. It shows only on a terminal, and goes when
/// it is dropped.
pub(crate) fn bar(what: &'static str, steps: Option<usize>) -> ProgressBar {
    let (bar, template) = match steps {
        Some(steps) => (ProgressBar::new(steps as u64), "{msg} {bar:30} {pos}/{len} {elapsed}"),
        None => (ProgressBar::no_length(), "{msg} {human_pos} {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are sound");
    let bar = bar.with_style(style).with_message(what).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// One that Ctrl-C stops. A second Ctrl-C ends the program.
pub(crate) fn interruptible() -> Result<Arc<Progress>> {
    let progress = Arc::<Progress>::default();
    let stopped = progress.clone();
    ctrlc::set_handler(move || match stopped.is_stopped() {
        true => std::process::exit(Status::Interrupted as i32),
        false => stopped.stop(),
    })?;
    Ok(progress)
}

/// Does `work` under a bar that follows its `progress`.
pub(crate) fn showing<T>(what: &'static str, progress: &Progress, work: impl FnOnce() -> T) -> T {
    let (bar, (done, ended)) = (bar(what, Some(0)), mpsc::channel::<()>());
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                let (done, total) = progress.steps();
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            }
        });
        let result = work();
        drop(done);
        result
    })
}
