mod as_saved;
mod errors;
mod playback;
mod real;
mod replay;
mod warnings;
mod writing;

use rig_core::{Call, Subject};
use rig_formats::Trace;

fn read(csv: impl AsRef<[u8]>) -> Trace {
    Trace::from_bytes("test.csv", csv).unwrap_or_else(|error| panic!("{error}"))
}

/// The only subject at `time`.
fn subject_at(trace: &Trace, time: f64) -> Subject {
    let mut playback = trace.play();
    let [subject] = playback.advance_to(time).subjects else { panic!("not one subject at {time}") };
    subject.clone()
}

type Frame = (f64, Vec<Subject>, Vec<Call>);

/// The trace at each of its own times.
fn frames(trace: &Trace) -> Vec<Frame> {
    let mut playback = trace.play();
    let frame = |&time| {
        let sample = playback.advance_to(time);
        (time, sample.subjects.to_vec(), sample.calls.to_vec())
    };
    trace.times().iter().map(frame).collect()
}
