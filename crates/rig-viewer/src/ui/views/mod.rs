//! The two views: what the player sees, and the world on a `map`. `rig-stage` lists what is in
//! each, and `paint` draws that.

mod map;
mod paint;

use eframe::egui::{
    Align2, Checkbox, Pos2, Rect, RichText, Sense, StrokeKind, TextStyle, Ui, UiBuilder, vec2,
};
use rig_core::{Layer, Vec2};
use rig_stage::scene::{Look, MapView, style};

use super::theme;
use crate::model::{FrameHistory, Session};
use map::Map;
use paint::{Textures, paint};

/// The height of a view's heading.
const TITLE: f32 = 26.0;
/// The path is drawn for this many seconds each way. All of a long one would be a tangle.
const TRAIL: f64 = 30.0;

#[derive(Default)]
pub(super) struct Views {
    shown: Shown,
    map: Map,
    textures: Textures,
}

/// What is switched on. Everything is, to begin with, but for the overlay.
#[derive(Default)]
struct Shown {
    hidden: Vec<Layer>,
    hides_art: bool,
    hides_path: bool,
    hides_ghost: bool,
    /// The layers are drawn on the player's view too.
    overlay: bool,
}

impl Views {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let whole = ui.available_rect_before_wrap();
        // The switches take one line or two, so they get the height that they last took.
        let id = ui.scope_id().with("layers");
        let height = ui.data(|data| data.get_temp(id)).unwrap_or(18.0_f32);
        let (above, below) = whole.split_top_bottom_at_y(whole.bottom() - height);
        let mut row = ui.new_child(UiBuilder::new().max_rect(below));
        let has = [session.backdrop().is_some(), session.shown_ghost().is_some()];
        let row = row.horizontal_wrapped(|ui| self.shown.switches(ui, has));
        ui.data_mut(|data| data.insert_temp(id, row.response.rect.height()));

        let above = above.with_max_y(above.bottom() - 8.0);
        // The world gets whatever room a narrow screen has no use for.
        let aspect = session.moment().map_or(2.0, |moment| moment.scene.view.aspect());
        let width = ((above.height() - TITLE) * aspect + 5.0).max(240.0).min(above.width() / 2.0);
        let (left, right) = above.split_left_right_at_x(above.left() + width);
        let left = titled(ui, left.with_max_x(left.right() - 5.0), "Player's view", |ui| {
            ui.checkbox(&mut self.shown.overlay, "Layers here too");
        });
        let right =
            titled(ui, right.with_min_x(right.left() + 9.0), "World", |ui| self.map.switches(ui));
        if !left.is_positive() {
            return;
        }
        let Some(map) = self.map.show(ui, right, session) else {
            let text = if session.error.is_some() { "Nothing has run yet" } else { "Running…" };
            let font = TextStyle::Heading.resolve(ui.style());
            ui.painter().text(above.center(), Align2::CENTER_CENTER, text, font, theme::MUTED);
            return;
        };
        self.draw(ui, session, left, map);
    }

    fn draw(&mut self, ui: &Ui, session: &Session, left: Rect, map: MapView) {
        let (Some(history), Some(moment)) = (session.history(), session.moment()) else { return };
        let (shown, scene) = (&self.shown, &moment.scene);
        let ghost =
            session.shown_ghost().filter(|_| !shown.hides_ghost).map(|ghost| &ghost.history);
        let runs =
            ghost.zip(Some(style::GHOST)).into_iter().chain([(history, style::INK.faded(0.45))]);
        let paths = runs.filter(|_| !shown.hides_path).map(|it| (path(it.0, scene.time), it.1));
        let lost = moment.parts.iter().filter(|it| it.standing.as_ref().is_some_and(|it| it.lost));
        let mut look = Look {
            backdrop: session.backdrop().filter(|_| !shown.hides_art),
            density: ui.pixels_per_point(),
            hidden: &shown.hidden,
            layers_on_screen: shown.overlay,
            kinds: &history.kinds,
            lost: &lost.map(|part| part.id).collect::<Vec<_>>(),
            ringed: None,
            ghost: ghost.and_then(|ghost| ghost.at(scene.time)).map(|then| &then.scene),
            paths: &paths.collect::<Vec<_>>(),
        };
        self.textures.start_frame();

        let screen = window_rect(scene.screen_in(area(left)));
        theme::region(ui, screen, Sense::hover(), "The player's screen");
        paint(&ui.painter_at(screen), scene.draw_screen(area(left), &look), &mut self.textures);
        ui.painter().rect_stroke(screen, 0, (2.0, theme::INK), StrokeKind::Inside);

        look.ringed = session.play().map(|play| (play.hands.driven, style::ORANGE));
        let world = window_rect(map.area);
        paint(&ui.painter_at(world), scene.draw_world(map, &look), &mut self.textures);
        let edge = theme::MUTED.gamma_multiply(0.4);
        ui.painter().rect_stroke(world, 0, (1.0, edge), StrokeKind::Inside);
    }
}

/// Where the view's centre goes around a `time`.
fn path(history: &FrameHistory, time: f64) -> Vec<Vec2> {
    let [from, to] = [-TRAIL, TRAIL].map(|by| history.index_at(time + by));
    history.samples.iter().take(to + 1).skip(from).map(|sample| sample.center).collect()
}

fn pos(at: Vec2) -> Pos2 {
    at.to_array().into()
}

fn vector(at: Pos2) -> Vec2 {
    Vec2::new(at.x, at.y)
}

fn area(Rect { min, max }: Rect) -> rig_core::Rect {
    rig_core::Rect { min: vector(min), max: vector(max) }
}

fn window_rect(area: rig_core::Rect) -> Rect {
    Rect { min: pos(area.min), max: pos(area.max) }
}

/// Returns what is left of `area` under its heading.
fn titled(ui: &mut Ui, area: Rect, title: &str, beside: impl FnOnce(&mut Ui)) -> Rect {
    theme::heading(
        &mut ui.new_child(UiBuilder::new().id_salt(title).max_rect(area)),
        title,
        beside,
    );
    Rect::from_min_max(area.min + vec2(0.0, TITLE), area.max)
}

impl Shown {
    fn switches(&mut self, ui: &mut Ui, [has_art, has_ghost]: [bool; 2]) {
        ui.weak("Layers");
        let mut switch = |name: String, colour, is_hidden: &mut bool, is_enabled| {
            let mut is_on = !*is_hidden;
            ui.add_enabled(
                is_enabled,
                Checkbox::new(&mut is_on, RichText::new(name).color(colour)),
            );
            *is_hidden = !is_on;
        };
        for layer in Layer::ALL {
            let mut is_hidden = self.hidden.extract_if(.., |it| it == layer).count() > 0;
            switch(
                layer.to_string(),
                theme::colour(layer.color(style::THEME)),
                &mut is_hidden,
                true,
            );
            self.hidden.extend(is_hidden.then_some(*layer));
        }
        switch("art".into(), theme::INK, &mut self.hides_art, has_art);
        switch("path".into(), theme::INK, &mut self.hides_path, true);
        switch("ghost view".into(), theme::GHOST, &mut self.hides_ghost, has_ghost);
    }
}

/// How much this frame's scrolling or pinching magnifies.
pub(super) fn wheel(ui: &Ui) -> f32 {
    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp())
}
