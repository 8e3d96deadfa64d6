//! Colours and type. They are those of `rig run`'s pictures, so that a layer looks the same in both.

use eframe::egui::{
    Align, Color32, Context, FontId, Layout, Rect, Response, RichText, Role, Sense, TextStyle,
    Theme, Ui, WidgetInfo, style::ScrollStyle, vec2,
};
use rig_core::draw::Color;
use rig_stage::scene::style;

pub(super) const PAPER: Color32 = colour(style::PAPER);
pub(super) const UNSEEN: Color32 = colour(style::UNSEEN);
pub(crate) const INK: Color32 = colour(style::INK);
pub(super) const MUTED: Color32 = colour(style::MUTED);
pub(super) const ALARM: Color32 = colour(style::ALARM);
pub(super) const BLUE: Color32 = colour(style::BLUE);
pub(super) const GREEN: Color32 = colour(style::GREEN);
pub(super) const ORANGE: Color32 = colour(style::ORANGE);
pub(crate) const BAND: Color32 = Color32::from_rgb(0xdc, 0xe8, 0xfa);
pub(crate) const GHOST: Color32 = colour(style::GHOST);

pub(crate) const fn colour(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied_const(red, green, blue, alpha)
}

/// For things that only need telling apart.
pub(super) fn hue(index: usize) -> Color32 {
    colour(style::HUES[index % style::HUES.len()])
}

pub(super) fn small() -> FontId {
    FontId::proportional(11.5)
}

pub(crate) fn apply(context: &Context) {
    context.set_theme(Theme::Light);
    context.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(15.0));
        style.text_styles.insert(TextStyle::Small, small());
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.scroll = ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(0xf6, 0xf7, 0xf9);
        visuals.weak_text_color = Some(MUTED);
        visuals.slider_trailing_fill = true;
        visuals.selection.bg_fill = PAPER.lerp_to_gamma(BLUE, 0.3);
        visuals.selection.stroke.color = INK;
        let widgets = &mut visuals.widgets;
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (INK, INK);
        (widgets.inactive.bg_fill, widgets.inactive.weak_bg_fill) = (UNSEEN, UNSEEN);
    });
}

/// A part of the window that is painted by hand, with the name that a screen reader gives it.
pub(super) fn region(ui: &Ui, place: Rect, sense: Sense, name: &str) -> Response {
    let response = ui.interact(place, ui.scope_id().with(name), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    response
}

/// A heading, with `beside` laid out from the right.
pub(super) fn heading(ui: &mut Ui, title: &str, beside: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).heading());
        ui.with_layout(Layout::right_to_left(Align::Center), beside);
    });
}
