//! The frames of a run, in bounded memory.

use std::{collections::BTreeMap, mem, ops::Range};

use rig_core::{Call, Data, EventKind, Layer, Name, Rect, Vec2};
use rig_stage::{Frame, tools::Measurer};

use super::Moment;

/// Past this many bytes, every other moment is dropped.
const BUDGET: usize = 128 << 20;
const MOST_MARKS: usize = 20_000;

#[derive(Clone)]
pub(crate) struct FrameHistory {
    pub moments: Vec<Moment>,
    /// One for each moment.
    pub samples: Vec<Sample>,
    pub marks: Vec<Mark>,
    /// How many came after there was no room for more.
    pub unmarked: usize,
    /// One frame in this many is kept.
    pub stride: u64,
    /// Around every view and subject.
    pub extent: Rect,
    /// Each set of tags that a subject has had, in the order they came.
    pub kinds: Vec<Name>,
    /// What each signal last carried.
    pub signals: BTreeMap<Name, Data>,
    frames: u64,
    bytes: usize,
    budget: usize,
    measurer: Measurer,
}

/// What the plots show of a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub time: f64,
    pub center: Vec2,
    pub height: f32,
    /// The highest until the next moment, so that dropping frames hides no jolt.
    pub acceleration: f32,
}

/// An event or a signal.
#[derive(Clone)]
pub(crate) struct Mark {
    pub time: f64,
    pub kind: MarkKind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MarkKind {
    Signal,
    Event(EventKind),
}

impl Default for FrameHistory {
    fn default() -> Self {
        Self::within(BUDGET)
    }
}

impl FrameHistory {
    pub(crate) fn within(budget: usize) -> Self {
        Self {
            moments: Vec::new(),
            samples: Vec::new(),
            marks: Vec::new(),
            unmarked: 0,
            stride: 1,
            extent: Rect::enclosing([]),
            kinds: Vec::new(),
            signals: BTreeMap::new(),
            frames: 0,
            bytes: 0,
            budget,
            measurer: Measurer::default(),
        }
    }

    pub(crate) fn add(&mut self, frame: &Frame, scenery: &[Vec<Vec2>]) {
        self.mark(frame);
        let [_, acceleration, _] = self.measurer.motion(frame);
        self.offer(|| Moment::of(frame, scenery), acceleration.unwrap_or(0.0) as f32);
    }

    /// Takes out all that has been added so far. Motion is still measured across the break.
    pub(crate) fn take_frames(&mut self) -> Self {
        let rest = Self { measurer: mem::take(&mut self.measurer), ..Self::within(self.budget) };
        mem::replace(self, rest)
    }

    pub(crate) fn append(&mut self, later: Self) {
        for (moment, sample) in later.moments.into_iter().zip(later.samples) {
            self.offer(|| moment, sample.acceleration);
        }
        self.marks.extend(later.marks);
        self.marks.drain(..self.marks.len().saturating_sub(MOST_MARKS));
        self.signals.extend(later.signals.into_iter().take(MOST_MARKS - self.signals.len()));
    }

    pub(crate) fn keep_only(&mut self, times: Range<f64>) {
        let [start, end] =
            [times.start, times.end].map(|end| self.samples.partition_point(|it| it.time < end));
        for gone in [end..self.samples.len(), 0..start.min(end)] {
            self.samples.drain(gone.clone());
            self.bytes -= self.moments.drain(gone).map(|moment| moment.bytes()).sum::<usize>();
        }
        self.marks.retain(|mark| times.contains(&mark.time));
    }

    fn offer(&mut self, moment: impl FnOnce() -> Moment, acceleration: f32) {
        if self.frames.is_multiple_of(self.stride) {
            self.keep(moment());
        }
        self.frames += 1;
        if let Some(sample) = self.samples.last_mut() {
            sample.acceleration = sample.acceleration.max(acceleration);
        }
        if self.bytes > self.budget {
            self.thin();
        }
    }

    fn keep(&mut self, moment: Moment) {
        let views = moment.scene.layer(Layer::View).flat_map(|shape| shape.points.iter().copied());
        let here = Rect::enclosing(views.chain(moment.subjects().map(|subject| subject.position)));
        self.extent =
            Rect { min: self.extent.min.min(here.min), max: self.extent.max.max(here.max) };
        for subject in moment.subjects() {
            if self.kinds.len() < 64 && !self.kinds.contains(&subject.tags) {
                self.kinds.push(subject.tags.clone());
            }
        }
        let (time, view) = (moment.time(), moment.scene.view);
        self.samples.push(Sample {
            time,
            center: view.center,
            height: view.height,
            acceleration: 0.0,
        });
        self.bytes += moment.bytes();
        self.moments.push(moment);
    }

    fn thin(&mut self) {
        let peak = |pair: &[Sample]| pair.iter().map(|it| it.acceleration).fold(0.0, f32::max);
        let merged =
            self.samples.chunks(2).map(|pair| Sample { acceleration: peak(pair), ..pair[0] });
        self.samples = merged.collect();
        self.moments = mem::take(&mut self.moments).into_iter().step_by(2).collect();
        self.bytes = self.moments.iter().map(Moment::bytes).sum();
        self.stride *= 2;
    }

    fn mark(&mut self, frame: &Frame) {
        let mut mark = |kind, text: &dyn Fn() -> String| match self.marks.len() {
            MOST_MARKS => self.unmarked += 1,
            _ => self.marks.push(Mark { time: frame.time(), kind, text: text() }),
        };
        for call in frame.rig().calls() {
            if let Call::Signal(name, data) = call {
                mark(MarkKind::Signal, &|| format!("signal {name}"));
                if self.signals.len() < MOST_MARKS {
                    self.signals.insert(name.clone(), data.clone());
                }
            }
        }
        for event in frame.rig().events() {
            mark(MarkKind::Event(event.kind), &|| {
                let who = event.subject.map(|id| format!(": {}", frame.name(id)));
                format!("{} {}{}", event.kind, event.name, who.unwrap_or_default())
            });
        }
    }

    /// The place of the last moment that is not after `time`, or else of the first.
    pub(crate) fn index_at(&self, time: f64) -> usize {
        self.samples.partition_point(|sample| sample.time <= time + 1e-9).saturating_sub(1)
    }

    pub(crate) fn at(&self, time: f64) -> Option<&Moment> {
        self.moments.get(self.index_at(time))
    }

    /// The times of the first moment and the last.
    pub(crate) fn span(&self) -> [f64; 2] {
        [self.samples.first(), self.samples.last()].map(|end| end.map_or(0.0, |it| it.time))
    }
}
