//! All that a sequence has seen. A coroutine cannot be copied, so one is made again from this.

use std::{iter::successors, sync::Arc, vec};

use rig_core::{Data, Name, Rig, Subject};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{heap::Image, sandbox::Random};

/// The most values that a log holds. A sequence can loop for ever.
const MOST_VALUES: usize = 500_000;

/// About as many values as an entry, and a subject, take the room of.
const ENTRY_SIZE: usize = 20;
const SUBJECT_SIZE: usize = 4;

/// `cam`'s fields.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct CamFields {
    pub view: [f32; 5],
    pub time: f64,
    pub time_scale: f64,
    pub shot: Name,
    pub zone: Option<Name>,
    pub sequence: Option<Name>,
    pub bars: f32,
    pub fade: f32,
    #[serde(default = "no_blend")]
    pub blend: f32,
}

fn no_blend() -> f32 {
    1.0
}

impl CamFields {
    pub(super) fn of(rig: &Rig) -> Self {
        let (mut view, overlay) = (rig.steady_view(), rig.overlay());
        view.screen = rig.panes()[0].view.screen;
        Self {
            view: [view.center.x, view.center.y, view.width(), view.height, view.rotation],
            time: rig.unpaused_time(),
            time_scale: rig.time_scale(),
            shot: rig.shot().clone(),
            zone: rig.zone().cloned(),
            sequence: rig.sequence().cloned(),
            bars: overlay.bars,
            fade: overlay.fade,
            blend: rig.blend_progress(),
        }
    }
}

/// What a coroutine is resumed with.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Answer {
    /// `cam`, and the sequence's data.
    Start,
    Nothing,
    Heard(Data),
    /// The seconds that `cam:wait_until` has left, and how it ends if that is known.
    Until(f64, Option<bool>),
}

/// The answer to one question about the rig.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Read {
    Subjects(Vec<Subject>),
    Name(Option<Name>),
}

macro_rules! reads {
    ($($variant:ident($answer:ty)),*) => {$(
        impl From<$answer> for Read {
            fn from(answer: $answer) -> Self {
                Self::$variant(answer)
            }
        }

        impl TryFrom<Read> for $answer {
            type Error = ();

            fn try_from(read: Read) -> Result<Self, ()> {
                if let Read::$variant(answer) = read { Ok(answer) } else { Err(()) }
            }
        }
    )*};
}

reads!(Subjects(Vec<Subject>), Name(Option<Name>));

#[derive(Default)]
pub(super) enum Reads {
    #[default]
    Unlogged,
    Logged(Vec<Read>),
    Replayed(vec::IntoIter<Read>),
}

/// What one resume of a sequence started from, and enough of what it did to know it again.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub image: Arc<Image>,
    pub random: Random,
    pub zones_added: u64,
    pub fields: CamFields,
    pub answer: Answer,
    pub reads: Vec<Read>,
    /// The call behind each of its commands, and the names of its emits.
    pub calls: Vec<Name>,
    pub emitted: Vec<Name>,
    /// How many objects it left within other hooks' reach.
    pub pinned: usize,
}

impl Entry {
    fn size(&self) -> usize {
        let size =
            |read: &Read| if let Read::Subjects(all) = read { all.len() * SUBJECT_SIZE } else { 1 };
        ENTRY_SIZE + self.image.size + self.calls.len() + self.reads.iter().map(size).sum::<usize>()
    }
}

struct Link {
    entry: Entry,
    earlier: Option<Arc<Link>>,
}

/// Dropping a long chain link by link would overflow the stack.
impl Drop for Link {
    fn drop(&mut self) {
        while let Some(mut link) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = link.earlier.take();
        }
    }
}

/// Clones share their entries.
#[derive(Clone, Default)]
pub(super) struct Log {
    last: Option<Arc<Link>>,
    size: usize,
    /// There were more resumes than it has entries.
    pub is_cut_short: bool,
    /// Stands for the last resume.
    pub turn: Arc<()>,
}

impl Log {
    /// Adds a resume, which has no entry if there was too much to copy.
    pub(super) fn push(&mut self, entry: Option<Entry>) {
        self.turn = Arc::default();
        match entry.filter(|entry| !self.is_cut_short && self.size + entry.size() <= MOST_VALUES) {
            Some(entry) => {
                self.size += entry.size();
                self.last = Some(Arc::new(Link { entry, earlier: self.last.take() }));
            }
            None => self.is_cut_short = true,
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.last.is_some() || self.is_cut_short
    }

    pub(super) fn entries(&self) -> Vec<&Entry> {
        let links = successors(self.last.as_deref(), |link| link.earlier.as_deref());
        let mut entries: Vec<_> = links.map(|link| &link.entry).collect();
        entries.reverse();
        entries
    }
}

impl Serialize for Log {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.entries(), self.is_cut_short).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Log {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (entries, is_cut_short) = <(Vec<Entry>, bool)>::deserialize(from)?;
        let mut log = Self::default();
        entries.into_iter().for_each(|entry| log.push(Some(entry)));
        log.is_cut_short |= is_cut_short;
        Ok(log)
    }
}
