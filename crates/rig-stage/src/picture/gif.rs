//! Frames into a small GIF: one palette made from the style and any art, and only the pixels that changed.

use std::collections::HashMap;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rig_core::Vec2;

use super::draw::{Canvas, over};
use crate::scene::style::{ALARM, BLACK, GRID, HUES, INK, MUTED, PAPER, UNSEEN};

const IN_MEMORY: &str = "memory can be written";
const UNCHANGED: u8 = 0;
/// How many of the palette's colours are learnt. NeuQuant is made for no fewer.
const LEARNT: usize = 64;
/// Browsers slow down a frame of fewer hundredths of a second than this.
const SHORTEST: f64 = 2.0;

pub(super) struct Gif {
    encoder: Encoder<Vec<u8>>,
    size: [u16; 2],
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 4], u8>,
    /// What the frames so far have left on screen.
    shown: Vec<u8>,
    /// Hundredths of a second lost to rounding, which the next frame makes up.
    owed: f64,
}

impl Gif {
    /// What room the style leaves in the palette goes to the colours of the `samples`.
    pub(super) fn new(size: Vec2, samples: &[Canvas]) -> Self {
        let (size, mut palette) = ([size.x as u16, size.y as u16], palette());
        if !samples.is_empty() {
            palette.extend(colours_of(samples, 256 - palette.len()));
        }
        let mut encoder =
            Encoder::new(Vec::new(), size[0], size[1], palette.as_flattened()).expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        let shown = vec![UNCHANGED; usize::from(size[0]) * usize::from(size[1])];
        Self { encoder, size, palette, nearest: HashMap::new(), shown, owed: 0.0 }
    }

    pub(super) fn add(&mut self, canvas: &Canvas, seconds: f64) {
        let mut pixels = Vec::with_capacity(self.shown.len());
        for run in canvas.pixels().chunk_by(|a, b| a == b) {
            let index =
                *self.nearest.entry(run[0]).or_insert_with(|| nearest(&self.palette, run[0]));
            pixels.resize(pixels.len() + run.len(), index);
        }
        // An unchanged pixel can be written either way. Runs compress, so it follows its neighbour.
        let mut last = UNCHANGED;
        for (pixel, shown) in pixels.iter_mut().zip(&mut self.shown) {
            if std::mem::replace(shown, *pixel) == *pixel && *pixel != last {
                *pixel = UNCHANGED;
            }
            last = *pixel;
        }
        let due = self.owed + seconds * 100.0;
        let delay = due.round().max(SHORTEST);
        self.owed = due - delay;
        let frame = Frame {
            width: self.size[0],
            height: self.size[1],
            delay: delay as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: pixels.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}

/// Each ink at a few strengths on each ground, after a first entry that stands for no change.
fn palette() -> Vec<[u8; 3]> {
    let mut colours = vec![PAPER.0, BLACK.0];
    for ground in [PAPER, UNSEEN] {
        let inks = HUES.into_iter().chain([ALARM, MUTED]);
        let tints = inks.flat_map(|ink| [0.25, 0.5, 0.75, 1.0].map(|strength| ink.faded(strength)));
        let greys = (0..=8u8).map(|step| INK.faded(f32::from(step) / 8.0));
        colours.extend(tints.chain(greys).chain([MUTED.faded(GRID)]).map(|it| over(it, ground.0)));
    }
    colours.into_iter().map(|colour| [0, 1, 2].map(|channel| colour[channel])).collect()
}

/// At most `room` colours for the `samples`. The commonest are exact, so that flat art keeps its
/// colours, and the rest are learnt from the other pixels.
fn colours_of(samples: &[Canvas], room: usize) -> Vec<[u8; 3]> {
    let runs = || samples.iter().flat_map(|it| it.pixels().chunk_by(|a, b| a == b));
    let mut counts = HashMap::<_, usize>::new();
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    let mut exact: Vec<_> = counts.keys().copied().collect();
    exact.sort_by_cached_key(|colour| (usize::MAX - counts[colour], *colour));
    exact.truncate(room - LEARNT);
    let others = runs().filter(|run| !exact.contains(&run[0]));
    let others: Vec<u8> = others.flat_map(|run| run.as_flattened()).copied().collect();
    let learnt = NeuQuant::new(10, LEARNT, &others).color_map_rgb();
    let exact = exact.into_iter().map(|[red, green, blue, _]| [red, green, blue]);
    exact.chain(learnt.as_chunks().0.iter().copied()).collect()
}

fn nearest(palette: &[[u8; 3]], colour: [u8; 4]) -> u8 {
    let distance = |entry: [u8; 3]| -> u32 {
        entry.into_iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (1..palette.len()).min_by_key(|index| distance(palette[*index])).unwrap_or(1) as u8
}
