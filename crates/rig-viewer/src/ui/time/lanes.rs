//! The ruler, and what happened when: shots, zones, events and failures.

use eframe::egui::{
    Align2, Color32, Rect, Role, Sense, Ui, WidgetInfo, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use rig_core::{EventKind, Name};
use rig_stage::Failure;

use super::{Axis, name};
use crate::{
    model::{FrameHistory, Mark, MarkKind, Moment},
    ui::theme,
};

const LANE: f32 = 19.0;
pub(super) const HEIGHT: f32 = 5.0 * LANE;

/// Marks within this many points of each other are drawn as one.
const PIN: f32 = 7.0;
const MOST_LINES: usize = 12;

pub(super) fn show(ui: &Ui, area: Rect, axis: Axis, history: &FrameHistory, failures: &[Failure]) {
    let lane = |index: u8, title| {
        let top = area.top() + f32::from(index) * LANE;
        let lane = Rect::from_x_y_ranges(area.x_range(), top..=top + LANE - 3.0);
        name(ui, lane, 0.0, title, theme::MUTED);
        if index > 0 {
            ui.painter().rect_filled(lane, 2, theme::UNSEEN.gamma_multiply(0.6));
        }
        lane
    };
    ruler(ui, lane(0, ""), axis);
    bands(ui, lane(1, "shots"), axis, history, "shot", |moment| Some(&moment.explanation.shot));
    bands(ui, lane(2, "zones"), axis, history, "zone", |moment| moment.explanation.zone.as_ref());
    let events = history.marks.iter().map(|mark| (mark.time, colour(mark), mark.text.as_str()));
    pins(ui, lane(3, "events"), axis, events);
    let failures = failures.iter().filter_map(|it| Some((it.time?, theme::ALARM, &*it.message)));
    pins(ui, lane(4, "failures"), axis, failures);
}

fn colour(mark: &Mark) -> Color32 {
    match mark.kind {
        MarkKind::Signal => theme::ORANGE,
        MarkKind::Event(EventKind::Lost | EventKind::ScriptError | EventKind::BadInput) => {
            theme::ALARM
        }
        MarkKind::Event(EventKind::Shot | EventKind::ZoneEnter | EventKind::ZoneExit) => {
            theme::MUTED
        }
        MarkKind::Event(_) => theme::BLUE,
    }
}

fn ruler(ui: &Ui, lane: Rect, axis: Axis) {
    let least = (axis.span[1] - axis.span[0]) * f64::from(70.0 / lane.width().max(70.0));
    let decade = 10_f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|it| it * decade).into_iter().find(|step| *step >= least);
    let step = step.unwrap_or(10.0 * decade);
    let digits = (-step.log10().floor()).max(0.0) as usize;
    let painter = ui.painter_at(lane.expand(1.0));
    let first = (axis.span[0] / step).ceil();
    for time in (0..100).map(|n| (first + f64::from(n)) * step).take_while(|time| axis.has(*time)) {
        let (x, text) = (axis.x(time), format!("{time:.digits$} s"));
        painter.vline(x, lane.top() + 4.0..=lane.bottom(), (1.0, theme::MUTED.gamma_multiply(0.5)));
        painter.text(
            pos2(x + 5.0, lane.center().y),
            Align2::LEFT_CENTER,
            text,
            theme::small(),
            theme::MUTED,
        );
    }
}

/// A band for each stretch of time over which `of` gives one name.
fn bands(
    ui: &Ui,
    lane: Rect,
    axis: Axis,
    history: &FrameHistory,
    noun: &str,
    of: fn(&Moment) -> Option<&Name>,
) {
    let (mut names, mut next, mut drawn_to) = (Vec::new(), 0, f32::MIN);
    for stretch in history.moments.chunk_by(|a, b| of(a) == of(b)) {
        next += stretch.len();
        let Some(name) = of(&stretch[0]) else { continue };
        let hue = names.iter().position(|known| *known == name).unwrap_or_else(|| {
            names.extend((names.len() < 64).then_some(name));
            names.len() - 1
        });
        let [from, to] =
            [stretch[0].time(), history.moments.get(next).map_or(history.span()[1], Moment::time)];
        let band = Rect::from_x_y_ranges(axis.x(from)..=axis.x(to), lane.y_range()).intersect(lane);
        if band.is_negative() || band.right() < drawn_to + 1.0 {
            continue;
        }
        drawn_to = band.right();
        ui.painter().rect_filled(band, 2, theme::PAPER.lerp_to_gamma(theme::hue(hue), 0.3));
        write(ui, band, name, theme::INK);
        explain(ui, band, format!("{noun} {name}, from {from:.2} to {to:.2} s"));
    }
}

/// `marks` are in order of time.
fn pins<'a>(ui: &Ui, lane: Rect, axis: Axis, marks: impl Iterator<Item = (f64, Color32, &'a str)>) {
    let marks: Vec<_> = marks.filter(|(time, ..)| axis.has(*time)).collect();
    let slot = |time| (axis.x(time) / PIN) as i32;
    let urgency = |colour| {
        [theme::MUTED, theme::BLUE, theme::ORANGE, theme::ALARM].iter().position(|it| *it == colour)
    };
    let mut clusters = marks.chunk_by(|a, b| slot(a.0) == slot(b.0)).peekable();
    while let Some(cluster) = clusters.next() {
        let (time, colour, text) =
            cluster.iter().max_by_key(|mark| urgency(mark.1)).unwrap_or(&cluster[0]);
        let at = pos2(axis.x(*time), lane.center().y);
        ui.painter().circle(at, 4.5, *colour, (1.0, theme::PAPER));
        // The lanes above already name the shots and the zones.
        if *colour != theme::MUTED {
            let next = clusters.peek().map_or(lane.right(), |next| axis.x(next[0].0) - PIN);
            write(ui, lane.with_min_x(at.x + 3.0).with_max_x(next), text, *colour);
        }
        let lines =
            cluster.iter().take(MOST_LINES).map(|(time, _, text)| format!("{time:.2} s: {text}"));
        let more = cluster.len().checked_sub(MOST_LINES + 1).map(|n| format!("and {} more", n + 1));
        let text = lines.chain(more).collect::<Vec<_>>().join("\n");
        explain(ui, Rect::from_center_size(at, vec2(PIN + 3.0, LANE)), text);
    }
}

/// Writes as much of `text` as there is room for.
fn write(ui: &Ui, room: Rect, text: &str, colour: Color32) {
    if room.width() > 28.0 {
        let mut job = LayoutJob::simple_singleline(text.into(), theme::small(), colour);
        job.wrap = TextWrapping::truncate_at_width(room.width() - 6.0);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(room.left_center() + vec2(4.0, -galley.size().y / 2.0), galley, colour);
    }
}

/// Shows `text` under the pointer, and gives it to a screen reader.
fn explain(ui: &Ui, place: Rect, text: String) {
    let response =
        ui.interact(place, ui.scope_id().with((&text, place.top() as i32)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
    response.on_hover_text_at_pointer(text);
}
