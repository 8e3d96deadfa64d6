//! The PNG: a title, what failed, six frames, and the plots.

use rig_core::{Vec2, YAxis};

use super::{
    Picture,
    draw::{
        Canvas, Panels, Text,
        plots::{self, Pin},
    },
    frames::{Failure, FrameHistory},
};
use crate::scene::{
    Scene,
    style::{ALARM, INK, MUTED, PAPER},
};

const COLUMNS: usize = 3;
const FRAMES: usize = 6;
const PANEL: Vec2 = Vec2::new(464.0, 290.0);
const CAPTION: f32 = 24.0;
const GAP: f32 = 12.0;
const MARGIN: f32 = 20.0;
const WIDTH: f32 = COLUMNS as f32 * (PANEL.x + GAP) - GAP;

type Shown<'a> = (&'a Scene, Option<&'a Failure>);

/// More scenes than are shown, so that there is a choice if the run is not as long as expected.
pub(super) fn frames(seconds: f64) -> FrameHistory {
    FrameHistory::new((seconds / 60.0).max(1e-3), 128)
}

pub(super) fn encode(picture: &Picture, progress: &mut dyn FnMut(usize, usize)) -> Vec<u8> {
    let shown = choose(picture);
    let scenes = || shown.iter().map(|(scene, _)| *scene);
    let panels = Panels::new(picture, PANEL);

    let mut parts = vec![heading(picture, &shown)];
    parts.extend(panels.legend(scenes(), WIDTH));
    let mut drawn = 0;
    for frames in shown.chunks(COLUMNS) {
        let mut row = Canvas::new(Vec2::new(WIDTH, CAPTION + PANEL.y), PAPER);
        for (column, (scene, failure)) in frames.iter().enumerate() {
            drawn += 1;
            let left = column as f32 * (PANEL.x + GAP);
            let when = format!("{drawn}  {:.2} s  ", scene.time);
            let when = Text::medium(&when, if failure.is_some() { ALARM } else { INK });
            let after = when.draw(&mut row, [left, CAPTION / 2.0], [0.0, 0.5]);
            let shot = Text::medium(&scene.caption, MUTED).within(left + PANEL.x - after);
            shot.draw(&mut row, [after, CAPTION / 2.0], [0.0, 0.5]);
            row.paste(&panels.draw(scene, *failure), Vec2::new(left, CAPTION));
            progress(drawn, shown.len());
        }
        parts.push(row);
    }
    let pin = |(scene, failure): &Shown| Pin { time: scene.time, failed: failure.is_some() };
    let pins: Vec<_> = shown.iter().map(pin).collect();
    let y_axis = scenes().next().map_or(YAxis::Up, |scene| scene.view.y_axis);
    parts.push(plots::draw(&picture.history, &pins, y_axis, WIDTH));
    Canvas::stack(&parts, MARGIN, GAP / 2.0).png()
}

/// Evenly spaced frames, in which each failure takes the place of the nearest.
fn choose(picture: &Picture) -> Vec<Shown<'_>> {
    let [start, end] = picture.history.times();
    let times = (0..FRAMES).map(|index| start + (end - start) * index as f64 / (FRAMES - 1) as f64);
    let mut even: Vec<_> = times.filter_map(|time| picture.frames.nearest(time)).collect();
    even.dedup_by_key(|scene| scene.time);
    let mut shown: Vec<_> = picture.frames.failures().collect();
    for (failed, _) in &shown {
        let distance = |at: &usize| (even[*at].time - failed.time).abs();
        if let Some(at) = (0..even.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            even.remove(at);
        }
    }
    shown.extend(even.into_iter().map(|scene| (scene, None)));
    shown.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
    shown
}

fn heading(picture: &Picture, shown: &[Shown]) -> Canvas {
    let mut lines = vec![Text::large(&picture.title, INK).within(WIDTH)];
    for ((_, failure), number) in shown.iter().zip(1..) {
        let said = failure.map(|failure| format!("frame {number}, {}", failure.describe()));
        lines.extend(said.iter().flat_map(|said| Text::medium(said, ALARM).wrapped(WIDTH, 4)));
    }
    Canvas::stack(
        &lines.iter().map(|line| line.on_strip(WIDTH, PAPER)).collect::<Vec<_>>(),
        0.0,
        4.0,
    )
}
