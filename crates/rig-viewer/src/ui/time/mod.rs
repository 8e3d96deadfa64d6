//! The panel under the views: the `transport`, and `lanes` and `plots` along one axis of time.

mod band;
mod lanes;
mod plots;
mod transport;

use std::ops::Range;

use eframe::egui::{Align2, Color32, CursorIcon, Rangef, Rect, Sense, Ui, pos2, remap};

use super::theme;
use crate::model::{FrameHistory, Session};

/// The room for the names of the lanes and plots.
const GUTTER: f32 = 108.0;

/// The timeline of play mode shows this many seconds.
const RECENT: f64 = 10.0;

/// Which times are shown, and where.
#[derive(Clone, Copy)]
struct Axis {
    span: [f64; 2],
    across: Rangef,
}

impl Axis {
    fn x(&self, time: f64) -> f32 {
        let Rangef { min, max } = self.across;
        remap(time, self.span[0]..=self.span[1], min.into()..=max.into()) as f32
    }

    fn time(&self, x: f32) -> f64 {
        let Rangef { min, max } = self.across;
        remap(self.across.clamp(x).into(), min.into()..=max.into(), self.span[0]..=self.span[1])
    }

    /// The places of a history's moments that are shown, and how many there are to a pixel.
    fn indices(&self, history: &FrameHistory) -> (Range<usize>, usize) {
        let [first, last] = self.span.map(|time| history.index_at(time));
        let shown = first..history.samples.len().min(last + 2);
        let each = shown.len().div_ceil(self.across.span().max(1.0) as usize).max(1);
        (shown, each)
    }

    fn has(&self, time: f64) -> bool {
        (self.span[0]..=self.span[1]).contains(&time)
    }
}

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| transport::show(ui, session));
    ui.add_space(2.0);
    let mut area = ui.available_rect_before_wrap();
    area.min.x += GUTTER;
    if session.play().is_none() {
        scrub(ui, area, session);
    }
    let (Some(history), Some(moment)) = (session.history(), session.moment()) else {
        ui.advance_cursor_after_rect(area);
        return;
    };
    let axis = Axis { span: span(session), across: area.x_range() };
    let failures = session.shown_run().map_or(&[][..], |run| &run.outcome.failures);

    let (above, below) = area.split_top_bottom_at_y(area.top() + lanes::HEIGHT);
    lanes::show(ui, above, axis, history, failures);
    plots::show(
        ui,
        below,
        axis,
        history,
        session.shown_ghost().map(|ghost| &ghost.history),
        moment,
    );

    if axis.has(moment.time()) {
        let x = axis.x(moment.time());
        ui.painter().vline(x, area.y_range(), (1.5, theme::INK));
        ui.painter().circle_filled(pos2(x, area.top() + 2.0), 4.0, theme::INK);
    }
    ui.advance_cursor_after_rect(area);
}

/// It is never empty, even for a run of one frame.
fn span(session: &Session) -> [f64; 2] {
    let Some(history) = session.history() else { return [0.0, 1.0] };
    let [start, end] = match session.play() {
        Some(_) => [-RECENT, 0.0].map(|back| history.span()[1].max(RECENT) + back),
        None => session.playhead.span(history),
    };
    [start, if end > start { end } else { start + 1.0 }]
}

fn scrub(ui: &Ui, area: Rect, session: &mut Session) {
    let axis = Axis { span: span(session), across: area.x_range() };
    let Some(run) = &session.run else { return };
    let response = theme::region(ui, area, Sense::CLICK | Sense::DRAG, "Timeline");
    let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    if let Some(pointer) = response.interact_pointer_pos() {
        session.playhead.seek(axis.time(pointer.x));
    }
    let can_zoom = response.contains_pointer() && session.watched().is_none();
    if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| can_zoom) {
        let factor = super::views::wheel(ui);
        if factor != 1.0 {
            session.playhead.zoom(1.0 / f64::from(factor), axis.time(pointer.x), &run.history);
        }
    }
}

/// Writes in the gutter, `down` from the middle of `row`.
fn name(ui: &Ui, row: Rect, down: f32, text: &str, colour: Color32) {
    let at = pos2(row.left() - GUTTER, row.center().y + down);
    ui.painter().text(at, Align2::LEFT_CENTER, text, theme::small(), colour);
}
