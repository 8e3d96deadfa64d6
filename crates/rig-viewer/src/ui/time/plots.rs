//! Position, zoom and acceleration over time, over the ghost's.

use eframe::egui::{Align2, Color32, Rangef, Rect, Sense, Ui, UiBuilder, pos2, vec2};
use egui_plot::{Line, Plot, PlotBounds};
use rig_core::YAxis;

use super::{Axis, band::Band, name};
use crate::{
    model::{FrameHistory, Moment, Sample},
    ui::theme,
};

type Figure = fn(&Sample) -> f32;

const PLOTS: [(&str, Color32, Figure); 4] = [
    ("x", theme::BLUE, |sample| sample.center.x),
    ("y", theme::BLUE, |sample| sample.center.y),
    ("height", theme::GREEN, |sample| sample.height),
    ("acceleration", theme::ORANGE, |sample| sample.acceleration),
];

pub(super) fn show(
    ui: &mut Ui,
    area: Rect,
    axis: Axis,
    history: &FrameHistory,
    ghost: Option<&FrameHistory>,
    now: &Moment,
) {
    let height = area.height() / PLOTS.len() as f32;
    if height < 12.0 {
        return;
    }
    for (index, (title, colour, figure)) in PLOTS.into_iter().enumerate() {
        let corner = area.min + vec2(0.0, index as f32 * height + 3.0);
        let row = Rect::from_min_size(corner, vec2(area.width(), height - 3.0));
        let has_room = height >= 32.0;
        name(ui, row, if has_room { -7.0 } else { 0.0 }, title, theme::MUTED);
        if has_room {
            name(
                ui,
                row,
                7.0,
                &format!("{:.2}", figure(&history.samples[history.index_at(now.time())])),
                colour,
            );
        }

        let lines = ghost.map(|ghost| (ghost, theme::GHOST)).into_iter().chain([(history, colour)]);
        let lines: Vec<_> =
            lines.map(|(history, colour)| (points(history, axis, figure), colour)).collect();
        let values = lines.iter().flat_map(|(points, _)| points).map(|[_, value]| *value as f32);
        // The first two plots are the world's axes.
        let band = (index < 2).then(|| Band::new(history, axis, index));
        let range = values
            .chain(band.iter().flat_map(Band::values))
            .fold(Rangef::NOTHING, |it, value| Rangef::new(it.min.min(value), it.max.max(value)));
        ui.painter().rect_filled(row, 2, theme::PAPER);
        // The least margin keeps a rounding error from filling the plot.
        let shown = range.expand((0.1 * range.span()).max(0.05).max(1e-5 * range.max.abs()));
        // A jump goes up the plot, whichever way the world's y points.
        let is_inverted = index == 1 && now.scene.view.y_axis == YAxis::Down;
        let upward = |range: Rangef| if is_inverted { range.flipped() } else { range };
        band.iter().for_each(|band| band.draw(ui, (row, axis, upward(shown)), now));
        let plot = Plot::new(title).invert_y(is_inverted);
        draw(&mut ui.new_child(UiBuilder::new().max_rect(row)), plot, axis, shown, lines);
        let ends = [
            (row.top(), Align2::RIGHT_TOP, upward(range).max),
            (row.bottom(), Align2::RIGHT_BOTTOM, upward(range).min),
        ];
        for (y, anchor, value) in ends.into_iter().filter(|_| has_room && range.span() >= 0.05) {
            let text = format!("{value:.0$}", usize::from(range.span() < 100.0));
            ui.painter().text(
                pos2(row.left() - 4.0, y),
                anchor,
                text,
                theme::small(),
                theme::MUTED.gamma_multiply(0.7),
            );
        }
    }
}

fn draw(ui: &mut Ui, plot: Plot, axis: Axis, range: Rangef, lines: Vec<(Vec<[f64; 2]>, Color32)>) {
    let bounds = PlotBounds::from_min_max(
        [axis.span[0], range.min.into()],
        [axis.span[1], range.max.into()],
    );
    // The timeline has the pointer, and its ruler is the axis.
    let bare = plot.sense(Sense::hover()).allow_scroll(false).allow_zoom(false);
    let bare =
        bare.show_axes(false).show_grid(false).show_background(false).show_x(false).show_y(false);
    bare.min_size(vec2(1.0, 1.0)).show(ui, |plot| {
        plot.set_plot_bounds(bounds);
        for (points, colour) in lines {
            plot.line(Line::new("", points).color(colour).width(1.5).allow_hover(false));
        }
    });
}

/// The least and the greatest in each pixel's worth of time, so that no spike is missed.
fn points(history: &FrameHistory, axis: Axis, figure: Figure) -> Vec<[f64; 2]> {
    let (shown, each) = axis.indices(history);
    let ends = |pixel: &[Sample]| {
        let all = pixel.iter().map(|sample| [sample.time, figure(sample).into()]);
        let by_value = |a: &[f64; 2], b: &[f64; 2]| a[1].total_cmp(&b[1]);
        let mut ends = [all.clone().min_by(by_value), all.max_by(by_value)];
        ends.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        ends
    };
    let mut points: Vec<_> = history.samples[shown].chunks(each).flat_map(ends).flatten().collect();
    points.dedup();
    points
}
