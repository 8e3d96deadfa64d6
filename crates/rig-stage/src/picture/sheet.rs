//! The PNG: a title, what failed, six frames, and the plots.

use rig_core::{Vec2, YAxis};

use super::{
    Picture,
    draw::{
        Canvas, Text, Windows, legend,
        plots::{self, Pin},
        scene,
        style::{ALARM, INK, MUTED, PAPER},
    },
    keep::{Failure, Reel, Still},
};

const COLUMNS: usize = 3;
const FRAMES: usize = 6;
const PANEL: Vec2 = Vec2::new(464.0, 290.0);
const CAPTION: f32 = 24.0;
const GAP: f32 = 12.0;
const MARGIN: f32 = 20.0;
const WIDTH: f32 = COLUMNS as f32 * (PANEL.x + GAP) - GAP;

type Shown<'a> = (&'a Still, Option<&'a Failure>);

/// More stills than are shown, so that there is a choice if the run is not as long as expected.
pub(super) fn reel(seconds: f64) -> Reel {
    Reel::new((seconds / 60.0).max(1e-3), 128)
}

pub(super) fn encode(picture: &Picture, progress: &mut dyn FnMut(usize, usize)) -> Vec<u8> {
    let shown = choose(picture);
    let stills = || shown.iter().map(|(still, _)| *still);
    let windows = Windows::new(picture.reel.stills.iter().chain(stills()));

    let mut parts = vec![heading(picture, &shown), legend::draw(stills(), WIDTH)];
    let mut drawn = 0;
    for frames in shown.chunks(COLUMNS) {
        let mut row = Canvas::new(Vec2::new(WIDTH, CAPTION + PANEL.y), PAPER);
        for (column, (still, failure)) in frames.iter().enumerate() {
            drawn += 1;
            let left = column as f32 * (PANEL.x + GAP);
            let when = format!("{drawn}  {:.2} s  ", still.time);
            let when = Text::medium(&when, if failure.is_some() { ALARM } else { INK });
            let after = when.draw(&mut row, [left, CAPTION / 2.0], [0.0, 0.5]);
            let shot = Text::medium(&still.caption, MUTED).within(left + PANEL.x - after);
            shot.draw(&mut row, [after, CAPTION / 2.0], [0.0, 0.5]);
            row.paste(
                &scene::draw(still, *failure, (&windows, &picture.backdrop), PANEL),
                Vec2::new(left, CAPTION),
            );
            progress(drawn, shown.len());
        }
        parts.push(row);
    }
    let pin = |(still, failure): &Shown| Pin { time: still.time, failed: failure.is_some() };
    let pins: Vec<_> = shown.iter().map(pin).collect();
    let y_axis = stills().next().map_or(YAxis::Up, |still| still.view.y_axis);
    parts.push(plots::draw(&picture.history, &pins, y_axis, WIDTH));
    Canvas::stack(&parts, MARGIN, GAP / 2.0).png()
}

/// Evenly spaced frames, in which each failure takes the place of the nearest.
fn choose(picture: &Picture) -> Vec<Shown<'_>> {
    let [start, end] = picture.history.times();
    let times = (0..FRAMES).map(|index| start + (end - start) * index as f64 / (FRAMES - 1) as f64);
    let mut even: Vec<_> = times.filter_map(|time| picture.reel.nearest(time)).collect();
    even.dedup_by_key(|still| still.time);
    let mut shown: Vec<_> = picture.reel.failures().collect();
    for (failed, _) in &shown {
        let distance = |at: &usize| (even[*at].time - failed.time).abs();
        if let Some(at) = (0..even.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            even.remove(at);
        }
    }
    shown.extend(even.into_iter().map(|still| (still, None)));
    shown.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
    shown
}

fn heading(picture: &Picture, shown: &[Shown]) -> Canvas {
    let mut lines = vec![Text::large(&picture.title, INK).within(WIDTH)];
    for ((_, failure), number) in shown.iter().zip(1..) {
        let said = failure.map(|failure| format!("frame {number}, {}", failure.describe()));
        lines.extend(said.iter().flat_map(|said| Text::medium(said, ALARM).wrapped(WIDTH, 4)));
    }
    let line = |text: &Text| {
        let mut canvas = Canvas::new(Vec2::new(WIDTH, text.size().y), PAPER);
        text.draw(&mut canvas, Vec2::ZERO, [0.0, 0.0]);
        canvas
    };
    Canvas::stack(&lines.iter().map(line).collect::<Vec<_>>(), 0.0, 4.0)
}
