//! The two views: what the `player` sees, and the `world`. Both draw the level's `art` and the `scene` on a `canvas`.

mod art;
mod canvas;
mod map;
mod player;
mod scene;
mod world;

use std::collections::BTreeSet;

use eframe::egui::{Align2, Checkbox, Rect, RichText, TextStyle, Ui, UiBuilder, vec2};
use rig_core::Layer;
use rig_stage::{Backdrop, tools::style::Pen};

use super::theme;
use crate::model::{Moment, Reel, Session};
use art::Textures;
use map::Map;

/// The height of a view's heading.
const TITLE: f32 = 26.0;

#[derive(Default)]
pub(super) struct Views {
    shown: Shown,
    map: Map,
    textures: Textures,
}

/// What is switched on. Everything is, to begin with, but for the overlay.
#[derive(Default)]
struct Shown {
    hidden: BTreeSet<Layer>,
    hides_art: bool,
    hides_path: bool,
    hides_ghost: bool,
    /// The layers are drawn on the player's view too.
    overlay: bool,
}

/// What both views draw.
#[derive(Clone, Copy)]
struct Sight<'a> {
    reel: &'a Reel,
    moment: &'a Moment,
    ghost: Option<&'a Reel>,
    shown: &'a Shown,
    /// There is none if it is switched off, or has nothing to draw.
    art: Option<(&'a Backdrop, &'a Textures)>,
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
        let aspect = session.moment().map_or(2.0, |moment| moment.still.view.aspect());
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
        let Some(lens) = self.map.show(ui, right, session) else {
            let text = if session.error.is_some() { "Nothing has run yet" } else { "Running…" };
            let font = TextStyle::Heading.resolve(ui.style());
            ui.painter().text(above.center(), Align2::CENTER_CENTER, text, font, theme::MUTED);
            return;
        };
        let (Some(reel), Some(moment)) = (session.reel(), session.moment()) else { return };
        let ghost =
            session.shown_ghost().filter(|_| !self.shown.hides_ghost).map(|ghost| &ghost.reel);
        self.textures.start_frame();
        let art = session.backdrop().filter(|_| !self.shown.hides_art).zip(Some(&self.textures));
        let sight = Sight { reel, moment, ghost, shown: &self.shown, art };
        player::draw(ui, left, sight);
        world::draw(ui, lens, sight, session.play().map(|play| play.hands.driven));
    }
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
            let mut is_hidden = self.hidden.remove(layer);
            switch(
                layer.to_string(),
                theme::colour(Pen::of(*layer, true).colour),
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
