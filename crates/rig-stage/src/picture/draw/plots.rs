//! The run against time: its shots, its position and zoom, and what happened.

use std::collections::BTreeSet;

use rig_core::{
    Rect, Vec2, YAxis,
    draw::{Drawing, Primitive, Stroke},
};

use super::{Canvas, Text, axis::Axis};
use crate::{
    picture::history::{History, Series},
    scene::{
        Item,
        style::{ALARM, BAND, BLUE, GRID, HUES, INK, MUTED, PAPER, THEME},
    },
};

/// The room for names and numbers to the left of the plots.
const GUTTER: f32 = 128.0;
const ROW: f32 = 20.0;
const PLOT: f32 = 120.0;
const GAP: f32 = 10.0;
const TIME_GAP: f32 = 60.0;

/// A numbered line through the plots, at the time of a frame that is shown above them.
pub(in crate::picture) struct Pin {
    pub time: f64,
    pub failed: bool,
}

pub(in crate::picture) fn draw(
    history: &History,
    pins: &[Pin],
    y_axis: YAxis,
    width: f32,
) -> Canvas {
    let kinds: BTreeSet<_> = history.marks().map(|mark| mark.kind).collect();
    let height = (kinds.len() + 4) as f32 * ROW + 3.0 * (PLOT + GAP) + 2.0 * GAP;
    let canvas = Canvas::new(Vec2::new(width, height), PAPER);
    let mut plots =
        Plots { canvas, history, time: time_axis(history, [GUTTER, width - 16.0]), top: 0.0 };

    let numbers = plots.row("frame", ROW);
    let band = plots.row("shot", ROW);
    shots(&mut plots.canvas, history, band);
    plots.series("x", Series::X, false);
    plots.series("y", Series::Y, y_axis == YAxis::Down);
    plots.series("height", Series::Height, false);
    let curves = [band.max.y, plots.top];
    plots.top += GAP;
    for kind in kinds {
        plots.events(kind);
    }
    plots.pins(pins, numbers, curves);
    plots.clock();
    plots.canvas
}

/// A band for each shot, across `area`.
pub(in crate::picture) fn shots(canvas: &mut Canvas, history: &History, area: Rect) {
    let time = time_axis(history, [area.min.x, area.max.x]);
    let ends = history.shots().skip(1).map(|(at, _)| time.pixel(*at)).chain([area.max.x]);
    let mut names = Vec::new();
    for ((start, name), end) in history.shots().zip(ends) {
        let known = names.iter().position(|known| *known == name).unwrap_or(names.len());
        names.extend((known == names.len()).then_some(name));
        let (start, hue) = (time.pixel(*start), HUES[known % HUES.len()]);
        canvas.block(Rect::new(start..end, area.min.y..area.max.y), hue.faded(BAND));
        canvas.rule([start, area.min.y], [start, area.max.y], Stroke::solid(hue, 1.0));
        let text = Text::small(name, INK).within(end - start - 6.0);
        text.draw(canvas, [start + 5.0, area.center().y], [0.0, 0.5]);
    }
}

/// A line across the band of [`shots`], at `now`.
pub(in crate::picture) fn playhead(canvas: &mut Canvas, history: &History, area: Rect, now: f64) {
    let x = time_axis(history, [area.min.x, area.max.x]).pixel(now);
    canvas.rule([x, area.min.y - 3.0], [x, area.max.y + 3.0], Stroke::solid(INK, 2.0));
}

fn time_axis(history: &History, pixels: [f32; 2]) -> Axis {
    let [start, end] = history.times();
    Axis { values: [start, if end > start { end } else { start + 1.0 }], pixels }
}

struct Plots<'a> {
    canvas: Canvas,
    history: &'a History,
    time: Axis,
    /// Where the next row goes.
    top: f32,
}

impl Plots<'_> {
    fn row(&mut self, name: &str, height: f32) -> Rect {
        let [left, right] = self.time.pixels;
        let area = Rect::new(left..right, self.top..self.top + height);
        self.top += height;
        Text::medium(name, INK).draw(&mut self.canvas, [0.0, area.center().y], [0.0, 0.5]);
        area
    }

    /// A drawing of the canvas from `left` on, which finds places for labels.
    fn labels(&self, left: f32) -> Drawing {
        Drawing::new(Rect { min: Vec2::X * left, ..self.canvas.area() }.corners(), THEME)
    }

    /// The paper is plain, so labels need nothing behind them.
    fn write(&mut self, labels: Drawing) {
        let texts = labels.finish().into_iter().filter(|it| matches!(it, Primitive::Text { .. }));
        self.canvas.draw(texts.map(Item::Primitive));
    }

    fn upright(&mut self, x: f32, [top, bottom]: [f32; 2], stroke: Stroke) {
        self.canvas.rule([x, top], [x, bottom], stroke);
    }

    fn series(&mut self, name: &str, series: Series, downwards: bool) {
        self.top += GAP;
        let area = self.row(name, PLOT);
        let (top, bottom) = (area.min.y, area.max.y);
        for (line, word) in [(1.0, "world"), (2.0, "units")] {
            let at = [0.0, area.center().y + 2.0 + 14.0 * line];
            Text::small(word, MUTED).draw(&mut self.canvas, at, [0.0, 0.5]);
        }
        let pixels = if downwards { [top, bottom] } else { [bottom, top] };
        let value = Axis { values: self.range(series), pixels };

        let grid = Stroke::solid(MUTED.faded(GRID), 1.0);
        for (y, label) in value.ticks(20.0) {
            self.canvas.rule([area.min.x - 4.0, y], [area.max.x, y], grid);
            Text::small(&label, MUTED).draw(&mut self.canvas, [area.min.x - 8.0, y], [1.0, 0.5]);
        }
        for (x, _) in { self.time }.ticks(TIME_GAP) {
            self.upright(x, [top, bottom], grid);
        }
        for (at, _) in self.history.shots().skip(1) {
            self.upright(self.time.pixel(*at), [top, bottom], Stroke::solid(MUTED.faded(0.6), 1.0));
        }
        self.canvas.outline(area, Stroke::solid(MUTED.faded(0.5), 1.0));
        let place = |(at, amount)| Vec2::new(self.time.pixel(at), value.pixel(amount));
        let points: Vec<_> = self.history.points(series).map(place).collect();
        self.canvas.curve(&points, Stroke::solid(BLUE, 2.0));
    }

    /// The values that a plot spans: never so few that rounding would look like motion.
    fn range(&self, series: Series) -> [f64; 2] {
        let extent = |series| {
            let values = || self.history.points(series).map(|(_, value)| value);
            [f64::min, f64::max].map(|pick| values().reduce(pick).unwrap_or(1.0))
        };
        let [least, most] = extent(series);
        let half = ((most - least) * 0.58).max(extent(Series::Height)[0] * 0.02);
        [-half, half].map(|side| (least + most) / 2.0 + side)
    }

    fn events(&mut self, kind: &str) {
        let area = self.row(kind, ROW);
        let failed = matches!(kind, "lost" | "bad_input" | "script_error");
        let (colour, y) = (if failed { ALARM } else { MUTED }, area.center().y);
        self.canvas.rule(
            [area.min.x, y + ROW / 2.0],
            area.max.into(),
            Stroke::solid(MUTED.faded(GRID), 1.0),
        );
        let marks: Vec<_> = self.history.marks().filter(|mark| mark.kind == kind).collect();
        let dots = marks.iter().map(|mark| Rect::around([self.time.pixel(mark.time), y], [6.0; 2]));
        let mut labels = self.labels(area.min.x);
        for dot in dots.clone() {
            self.canvas.disc(dot.center(), 3.0, colour);
            labels.avoid(dot);
        }
        for (mark, dot) in marks.iter().zip(dots) {
            let places = [(6.0, 0.0), (-6.0, 1.0)]
                .map(|(by, end)| (dot.center() + Vec2::X * by, [end, 0.5]));
            labels.label(&mark.name, colour, places);
        }
        self.write(labels);
    }

    fn pins(&mut self, pins: &[Pin], numbers: Rect, through: [f32; 2]) {
        let mut labels = self.labels(0.0);
        for (pin, number) in pins.iter().zip(1..) {
            let colour = if pin.failed { ALARM } else { MUTED };
            let x = self.time.pixel(pin.time);
            let stroke = if pin.failed {
                Stroke::solid(colour, 2.0)
            } else {
                Stroke::solid(colour, 1.0).dashed(2.0, 4.0)
            };
            self.upright(x, through, stroke);
            let places =
                [0.0, 13.0].map(|aside| (Vec2::new(x + aside, numbers.center().y), [0.5; 2]));
            labels.label(&format!("{number}"), colour, places);
        }
        self.write(labels);
    }

    fn clock(&mut self) {
        let (area, stroke) = (self.row("time, seconds", ROW + GAP), Stroke::solid(MUTED, 1.0));
        self.canvas.rule(area.min.into(), [area.max.x, area.min.y], stroke);
        let mut labels = self.labels(0.0);
        for (x, label) in { self.time }.ticks(TIME_GAP) {
            self.upright(x, [area.min.y, area.min.y + 5.0], stroke);
            let place = (Vec2::new(x, area.center().y), [0.5; 2]);
            labels.label(&label, MUTED, [place]);
        }
        self.write(labels);
    }
}
