//! Why this frame's view is where it is.

use eframe::egui::{Grid, Label, RichText, ScrollArea, Ui};
use rig_core::{Explanation, Limit, Standing};

use crate::{
    model::{Moment, Part},
    ui::theme,
};

const ROW: f32 = 15.0;
const ROWS_SHOWN: f32 = 6.0;

pub(super) fn show(ui: &mut Ui, moment: &Moment) {
    let (why, view) = (&moment.explanation, moment.scene.view);
    theme::heading(ui, "This frame", |_| {});
    let [x, y] = view.center.to_array();
    let turned = (view.rotation != 0.0).then(|| format!(", turned {:.2}", view.rotation));
    let rows = [
        ("shot", shot(why)),
        (
            "blending",
            why.leaving.as_ref().map_or("no".into(), |from| {
                format!("{:.0}% of the way from {from}", 100.0 * why.progress)
            }),
        ),
        ("zone", why.zone.as_ref().map_or("none".into(), ToString::to_string)),
        (
            "view",
            format!("at {x:.1}, {y:.1}; height {:.1}{}", view.height, turned.unwrap_or_default()),
        ),
        ("bound by", limit(why)),
    ];
    Grid::new("explanation").num_columns(2).min_col_width(88.0).min_row_height(ROW).show(
        ui,
        |ui| {
            for (name, value) in rows {
                ui.weak(name);
                ui.add(Label::new(value).truncate());
                ui.end_row();
            }
        },
    );
    ui.add_space(4.0);
    subjects(ui, moment);
}

fn shot(why: &Explanation) -> String {
    match &why.sequence {
        Some(sequence) if *sequence == why.shot => format!("sequence {sequence}"),
        Some(sequence) => format!("{}, in sequence {sequence}", why.shot),
        None if why.locked => format!("{}, locked", why.shot),
        None => why.shot.to_string(),
    }
}

fn limit(why: &Explanation) -> String {
    let words = |limit| match limit {
        Limit::Bounds => "the bounds".into(),
        Limit::Keep => "keeping a subject".into(),
        other => other.to_string(),
    };
    match (why.guarded, why.limit) {
        (Some(guarded), Some(limit)) if limit != guarded => {
            format!("{}, then {}", words(limit), words(guarded))
        }
        (Some(guarded), _) => words(guarded) + ", after smoothing",
        (None, Some(limit)) => words(limit),
        (None, None) => "nothing".into(),
    }
}

/// Heaviest first. The list keeps its height, so that what is under it stays still during play.
fn subjects(ui: &mut Ui, moment: &Moment) {
    let weight = |part: &Part| part.standing.as_ref().map_or(-1.0, |it| it.weight);
    let mut parts: Vec<_> = moment.parts.iter().collect();
    parts.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let height = ROWS_SHOWN * (ROW + ui.spacing().item_spacing.y);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
        ui,
        |ui| {
            Grid::new("subjects").num_columns(3).min_col_width(44.0).min_row_height(ROW).show(
                ui,
                |ui| {
                    ["subject", "weight", "role"].into_iter().for_each(|title| _ = ui.weak(title));
                    ui.end_row();
                    for Part { name, standing, .. } in parts {
                        ui.scope(|ui| {
                            ui.set_width(88.0);
                            ui.add(Label::new(name.as_str()).truncate())
                        });
                        ui.label(
                            standing
                                .as_ref()
                                .map_or(String::new(), |it| format!("{:.2}", it.weight)),
                        );
                        ui.label(
                            standing.as_ref().map_or(RichText::new("not framed").weak(), role),
                        );
                        ui.end_row();
                    }
                },
            );
            if moment.unlisted > 0 {
                ui.weak(format!("and {} that weigh no more", moment.unlisted));
            }
        },
    );
}

fn role(standing: &Standing) -> RichText {
    let Standing { sets_view, kept, lost, lingering, .. } = *standing;
    let roles =
        [(lost, "lost"), (sets_view, "sets the view"), (kept, "kept"), (lingering, "lingers")];
    let roles: Vec<_> = roles.into_iter().filter_map(|(has, role)| has.then_some(role)).collect();
    let plain = if standing.weight > 0.0 { "framed" } else { "left out" };
    let text = RichText::new(if roles.is_empty() { plain.into() } else { roles.join(", ") });
    if lost { text.color(theme::ALARM) } else { text }
}
