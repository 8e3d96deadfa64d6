//! From a rig's steps to a file: each `frame` holds the `cells` of its rows, under `columns` that
//! can still grow. An `excerpt` takes frames to another process.

mod cells;
mod columns;
mod excerpt;
mod file;
mod frame;

use std::{collections::VecDeque, fmt, fs, io, path::Path, sync::Arc};

use rig_core::{Call, Load, Rig, Source};

use super::{Trace, TraceError, limits, timeline::reach};
use columns::Columns;
pub use excerpt::{Bookmark, Excerpt};
use file::Start;
use frame::{Frame, Packer, load_of};

/// A recorder of the last seconds keeps a copy of the rig this often, to start a replay from.
const KEY_SECONDS: f64 = 1.0;

/// A shorter step counts as this long in those seconds, so that steps of no time cannot fill memory.
const SHORTEST_STEP: f64 = 1e-3;

/// Records all that a game does to its rig, as a trace that replays to the same views.
///
/// It can start on any frame, and follows a rollback, a loaded game or a new level. The recording
/// stays in memory. It can be saved at any point, and then carried on.
///
/// ```
/// use rig_core::{Rig, Subject};
/// use rig_formats::{Recorder, Trace};
///
/// let (mut rig, mut recorder) = (Rig::default(), Recorder::new());
/// for x in [0.0, 1.0, 3.0] {
///     rig.step(0.25, [Subject::named("hero", [x, 0.0])]);
///     recorder.record(&rig)?;
/// }
/// let mut csv = Vec::new();
/// recorder.write_to(&mut csv)?; // or `recorder.save("playtest.csv")`
///
/// let trace = Trace::from_bytes("playtest.csv", csv)?;
/// let (mut again, mut playback) = (Rig::default(), trace.play());
/// for &time in trace.times() {
///     let sample = playback.advance_to(time);
///     sample.calls.iter().for_each(|call| again.call(call));
///     again.step(sample.dt, sample.subjects);
///     playback.compare(&again);
/// }
/// assert_eq!(playback.verdict().unwrap().to_string(), "matched the game on all 3 frames");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Recorder {
    columns: Columns,
    frames: VecDeque<Frame>,
    /// How many frames it has ever recorded.
    count: u64,
    /// The sum of the frames' sizes.
    size: [usize; 2],
    /// The seconds that it keeps, unless that is all.
    span: Option<f64>,
    leaves_out_tunables: bool,
}

impl Recorder {
    /// A recording with no frames, which keeps all that it is given.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that keeps only the last `seconds`, and up to one more, in memory that does not grow.
    /// Save it when a player reports the camera.
    pub fn last(seconds: f64) -> Self {
        Self { span: Some(seconds.max(0.0)), ..Self::default() }
    }

    /// Leaves out the policy's tunables and reloads, for play that is to be tried under other values.
    #[must_use]
    pub fn without_tunables(self) -> Self {
        Self { leaves_out_tunables: true, ..self }
    }

    /// Records the rig's last step. Call it once after each, those of a rollback too.
    ///
    /// If the rig has been put back to a frame that it holds, the frames after that one are dropped.
    /// If the step follows from none of them, the whole rig is recorded.
    ///
    /// # Errors
    /// A subject or signal that a trace cannot hold is left out, the rest of the frame is recorded,
    /// and the first fault is returned. If the recording is full, none of the frame is.
    pub fn record(&mut self, rig: &Rig) -> Result<(), TraceError> {
        let (clock, marks) = (rig.time(), rig.marks());
        let error =
            |message: &str| TraceError::new("recording", format!("at t = {clock}, {message}"));
        if marks[1].steps() == 0 {
            return Err(error("the rig has not been stepped; record after each step"));
        }
        let follows = self.go_back_to(rig);
        let last = self.frames.back();
        let offset =
            last.map_or(0.0, |it| if follows { it.offset } else { it.time + rig.dt() - clock });
        let time = last.map_or(clock, |last| (clock + offset).max(reach(reach(last.time))));
        if time > limits::SECONDS {
            return Err(error(&format!("the time {}", limits::TOO_LATE)));
        }
        if self.size[0] + self.size[1] * self.columns.0.len() > limits::BYTES / 16 * 15 {
            return Err(error(limits::TOO_LARGE));
        }

        let age = last.map_or(0.0, |last| last.age + rig.dt().max(SHORTEST_STEP));
        let digest = rig.source().map(|it| it.digest);
        let is_reloaded = last.is_some_and(|last| {
            last.source.as_ref().map(|it| it.digest) != digest
                || rig.calls().iter().any(|call| matches!(call, Call::Load(_)))
        });
        let is_key = self.span.is_some() && (is_reloaded || self.is_due_for_key(age));
        let is_start = last.is_none() && marks[0].steps() == 0;
        let is_fresh = !follows && !is_start || self.has_other_script(rig);
        let load = |load: &Load| {
            let source = rig.source().filter(|_| !self.leaves_out_tunables)?;
            Some(load_of(load.kind, source, last.and_then(|last| last.source.as_deref())))
        };
        let mut packer = Packer { columns: &mut self.columns, size: [0; 2], fault: None };
        let (calls, rest) = (packer.calls(rig, load), packer.rest(rig));
        let Packer { size, fault, .. } = packer;
        // A copy, since a policy keeps an earlier level's for as long as anything has its source.
        let same = last.and_then(|it| it.source.clone()).filter(|it| Some(it) == rig.source());
        let source = same.or_else(|| rig.source().map(|it| Arc::new(Source::clone(it))));
        let rig = (is_fresh || is_key).then(|| rig.clone().into());
        self.size = [0, 1].map(|part| self.size[part] + size[part]);
        self.frames.push_back(Frame {
            marks: Some(marks),
            serial: self.count,
            time,
            offset,
            age,
            is_fresh,
            is_reloaded,
            rig,
            source,
            calls,
            rest,
            size,
        });
        self.count += 1;
        if is_key {
            self.drop_old(age);
        }
        fault.map_or(Ok(()), |message| Err(error(&message)))
    }

    fn is_due_for_key(&self, age: f64) -> bool {
        let period = |age: f64| (age / KEY_SECONDS).floor();
        self.frames.back().is_some_and(|last| period(last.age) < period(age))
    }

    /// Drops the frames that a rollback has undone. Returns whether the rig's step follows from the
    /// last that is left.
    fn go_back_to(&mut self, rig: &Rig) -> bool {
        let [start, _] = rig.marks();
        let starts = self.frames.iter().rev().map_while(|frame| Some(frame.marks?[0]));
        let mut later = starts.take_while(|mark| mark.steps() >= start.steps());
        let undone = later.position(|mark| mark == start).map_or(0, |back| back + 1);
        self.drop_frames(self.frames.len() - undone..self.frames.len());
        self.frames.back().and_then(|last| last.marks).is_some_and(|marks| marks[1] == start)
    }

    /// Whether a policy with another file or other tunables has taken the rig over, with no call.
    fn has_other_script(&self, rig: &Rig) -> bool {
        let sources = self.frames.back().and_then(|last| last.source.as_ref()).zip(rig.source());
        !self.leaves_out_tunables
            && sources
                .is_some_and(|(last, now)| (&last.file, &last.values) != (&now.file, &now.values))
            && !rig.calls().iter().any(|call| matches!(call, Call::Load(_)))
    }

    fn drop_old(&mut self, age: f64) {
        let old =
            self.frames.iter().take_while(|it| self.span.is_some_and(|span| it.age <= age - span));
        let first = old.enumerate().filter(|(_, frame)| frame.rig.is_some()).last();
        self.drop_frames(0..first.map_or(0, |(place, _)| place));
    }

    fn drop_frames(&mut self, places: std::ops::Range<usize>) {
        for frame in self.frames.drain(places) {
            self.size = [0, 1].map(|part| self.size[part] - frame.size[part]);
        }
    }

    /// The part from one of the trace's times to another. A replay needs a whole rig to start from,
    /// so it begins up to a second early if the recorder keeps the [last](Self::last) seconds, and
    /// perhaps at the very start if not.
    #[must_use]
    pub fn between(&self, from: f64, to: f64) -> Self {
        let up_to = |time| self.frames.partition_point(|frame| frame.time <= time);
        let start = self.start_for(up_to(from).saturating_sub(1));
        let frames: VecDeque<_> = self.frames.range(start..up_to(to).max(start)).cloned().collect();
        let size = [0, 1].map(|part| frames.iter().map(|frame| frame.size[part]).sum());
        Self { columns: self.columns.clone(), frames, size, ..*self }
    }

    /// The place of the nearest frame from which a replay can reach the one at `place`.
    fn start_for(&self, place: usize) -> usize {
        self.frames.iter().take(place + 1).rposition(|frame| frame.rig.is_some()).unwrap_or(0)
    }

    /// Writes the recording so far as CSV.
    pub fn write_to(&self, out: impl io::Write) -> io::Result<()> {
        let start = if self.leaves_out_tunables { Start::WithOwnPolicy } else { Start::AsTheGame };
        file::write(&self.frames, &self.columns, start, out)
    }

    /// The recording so far, to be played at once.
    pub fn to_trace(&self) -> Result<Trace, TraceError> {
        read_back(|csv| self.write_to(csv))
    }

    /// Saves the recording so far. A file at `path` is replaced whole, or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), TraceError> {
        let path = path.as_ref();
        let draft = path.with_added_extension(format!("{}.part", std::process::id()));
        let saved = fs::File::create(&draft)
            .and_then(|file| self.write_to(&file).and_then(|()| file.sync_all()))
            .and_then(|()| fs::rename(&draft, path));
        saved.map_err(|error| {
            _ = fs::remove_file(&draft);
            TraceError::new(&path.display().to_string(), format!("cannot be written: {error}"))
        })
    }
}

fn read_back(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<Trace, TraceError> {
    let mut csv = Vec::new();
    write(&mut csv).map_err(|error| TraceError::new("recording", error.to_string()))?;
    Trace::from_bytes("recording", csv)
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("frames", &self.frames.len()).finish_non_exhaustive()
    }
}
