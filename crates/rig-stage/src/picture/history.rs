//! Every frame in brief. Neighbours merge as the run grows, and keep their extremes, so a jolt of
//! one frame in ten million still playables.

use rig_core::{EventKind, Name, Rig};

const MOST_SPANS: usize = 4096;

#[derive(Clone, Copy)]
pub(super) enum Series {
    X,
    Y,
    Height,
}

/// Something that happened.
pub(super) struct Mark {
    pub time: f64,
    /// An event's kind, `signal` or `cut`.
    pub kind: &'static str,
    pub name: Name,
}

#[derive(Default)]
pub(super) struct History {
    spans: Vec<Span>,
    /// A span is full at two to this power of frames.
    merges: u32,
    shot: Option<Name>,
    start: f64,
    end: f64,
}

struct Span {
    frames: u64,
    /// For each series, the time and value of its least and of its greatest.
    extremes: [[(f64, f64); 2]; 3],
    /// The last change of shot.
    shot: Option<(f64, Name)>,
    /// The first of each kind.
    marks: Vec<Mark>,
}

impl History {
    pub(super) fn add(&mut self, time: f64, rig: &Rig) {
        let (view, first) = (rig.view(), self.spans.is_empty());
        let values = [view.center.x, view.center.y, view.height];
        let extremes = values.map(|value| [(time, value.into()); 2]);
        let mut span = Span { frames: 1, extremes, shot: None, marks: Vec::new() };
        if self.shot.as_ref() != Some(rig.shot()) {
            self.shot = Some(rig.shot().clone());
            span.shot = Some((time, rig.shot().clone()));
        }
        let unnamed = Name::default();
        // Shots have a band of their own, and the cut that opens a run is not worth a mark.
        let events = rig.events().iter();
        let events = events.filter(|event| {
            !matches!(event.kind, EventKind::Shot | EventKind::Cut | EventKind::BlendEnd)
        });
        (rig.signals().iter().map(|signal| ("signal", &signal.name)))
            .chain((rig.was_cut() && !first).then_some(("cut", &unnamed)))
            .chain(events.map(|event| {
                // Who was lost says more than which shot lost them.
                let about = matches!(event.kind, EventKind::Lost | EventKind::Found);
                let who = event.subject.filter(|_| about).and_then(|id| rig.subject(id));
                (event.kind.as_str(), who.and_then(|it| it.name.as_ref()).unwrap_or(&event.name))
            }))
            .for_each(|(kind, name)| span.mark(Mark { time, kind, name: name.clone() }));

        (self.start, self.end) =
            if first { (time, time) } else { (self.start, self.end.max(time)) };
        match self.spans.last_mut() {
            Some(last) if last.frames < 1 << self.merges => last.absorb(span),
            _ => self.spans.push(span),
        }
        if self.spans.len() > MOST_SPANS {
            self.halve();
        }
    }

    fn halve(&mut self) {
        let mut spans = std::mem::take(&mut self.spans).into_iter();
        while let Some(mut span) = spans.next() {
            spans.next().into_iter().for_each(|next| span.absorb(next));
            self.spans.push(span);
        }
        self.merges += 1;
    }

    /// The times of the first frame and the last.
    pub(super) fn times(&self) -> [f64; 2] {
        [self.start, self.end]
    }

    /// Times and values, in order.
    pub(super) fn points(&self, series: Series) -> impl Iterator<Item = (f64, f64)> {
        self.spans.iter().flat_map(move |span| {
            let [least, most] = span.extremes[series as usize];
            if least.0 <= most.0 { [least, most] } else { [most, least] }
        })
    }

    /// When each shot took the camera.
    pub(super) fn shots(&self) -> impl Iterator<Item = &(f64, Name)> {
        self.spans.iter().filter_map(|span| span.shot.as_ref())
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.spans.iter().flat_map(|span| &span.marks)
    }
}

impl Span {
    fn mark(&mut self, mark: Mark) {
        if self.marks.iter().all(|known| known.kind != mark.kind) {
            self.marks.push(mark);
        }
    }

    fn absorb(&mut self, later: Self) {
        self.frames += later.frames;
        for ([least, most], [low, high]) in self.extremes.iter_mut().zip(later.extremes) {
            *least = if low.1 < least.1 { low } else { *least };
            *most = if high.1 >= most.1 { high } else { *most };
        }
        self.shot = later.shot.or(self.shot.take());
        later.marks.into_iter().for_each(|mark| self.mark(mark));
    }
}
