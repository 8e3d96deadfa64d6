//! Which part of the world is shown, and what the pointer does there.

use eframe::egui::{self, CursorIcon, Response, Sense, Ui};
use rig_core::{Id, Layer, Rect, Vec2};
use rig_stage::scene::MapView;

use super::{vector, wheel};
use crate::{
    model::{FrameHistory, Moment, Play, Session},
    ui::theme,
};

/// How near the pointer must be to take hold of a subject, in points.
const GRASP: f32 = 14.0;
/// The view's share of the map, when that follows it.
const FOLLOWED: f32 = 0.45;

#[derive(Default)]
pub(super) struct Map {
    fit: Fit,
    /// Who is being dragged, and the map then. A map that moved would drag them on for ever.
    held: Option<(Id, MapView)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Fit {
    #[default]
    Whole,
    Follow,
    /// Where the designer has moved it to: the middle, and points to a world unit.
    Free(Vec2, f32),
}

impl Map {
    pub(super) fn switches(&mut self, ui: &mut Ui) {
        let hint = "Drag to pan and scroll to zoom";
        ui.selectable_value(&mut self.fit, Fit::Follow, "Follow").on_hover_text(hint);
        ui.selectable_value(&mut self.fit, Fit::Whole, "Whole").on_hover_text(hint);
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        area: egui::Rect,
        session: &mut Session,
    ) -> Option<MapView> {
        let map = self.view(area, session.history()?, session.moment()?);
        let response = theme::region(ui, area, Sense::CLICK | Sense::DRAG, "The world");
        if !response.dragged() {
            self.held = None;
        }
        let map = self.held.map_or(map, |(_, map)| map);
        if let Some(play) = session.play_mut() {
            self.handle(&response, map, play);
        }
        let factor = if response.hovered() { wheel(ui) } else { 1.0 };
        let moved = vector(response.drag_delta().to_pos2());
        if self.held.is_none() && (factor != 1.0 || moved != Vec2::ZERO) {
            let pivot = response.hover_pos().map_or(map.center, |at| map.to_world(vector(at)));
            let center = pivot + (map.center - pivot) / factor - moved / map.scale;
            self.fit = Fit::Free(center, (map.scale.x * factor).clamp(1e-6, 1e6));
        }
        Some(map)
    }

    fn view(&self, area: egui::Rect, history: &FrameHistory, moment: &Moment) -> MapView {
        let fitted = |rect: Rect, share: f32| {
            (
                rect.center(),
                share * (Vec2::new(area.width(), area.height()) / rect.size()).min_element(),
            )
        };
        let (center, scale) = match self.fit {
            Fit::Whole => fitted(everything(history, moment), 0.92),
            Fit::Follow if moment.scene.panes.len() == 1 => {
                fitted(moment.scene.view.rect(), FOLLOWED)
            }
            Fit::Follow => fitted(moment.scene.seen(), 1.5 * FOLLOWED),
            Fit::Free(center, scale) => (center, scale),
        };
        MapView::new(super::area(area), center, scale, moment.scene.view.y_axis)
    }

    /// A click on a subject drives it, and a drag moves it.
    fn handle(&mut self, response: &Response, map: MapView, play: &mut Play) {
        let pressed = response.ctx.input(|input| input.pointer.press_origin());
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        let at = vector(pressed.unwrap_or(pointer));
        let gaps = play.hands.cast.iter().map(|subject| {
            let beyond =
                (map.to_pixel(subject.position) - at).abs() - subject.size * map.scale.x / 2.0;
            (subject.id, beyond.max_element())
        });
        let nearest = gaps.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, gap)| *gap < GRASP);
        if let Some((id, _)) = nearest {
            response.ctx.set_cursor_icon(CursorIcon::Grab);
            if response.clicked() {
                play.hands.driven = id;
            } else if response.drag_started() {
                self.held = Some((id, map));
            }
        }
        if let Some((id, _)) = self.held {
            (play.hands.dragged, play.is_paused) =
                (Some((id, map.to_world(vector(pointer)))), false);
        }
    }
}

/// All that the run visits, with the level's bounds and fixed zones unless they would dwarf it.
fn everything(history: &FrameHistory, moment: &Moment) -> Rect {
    let visited = history.extent;
    let near = Rect::around(visited.center(), Vec2::splat(12.0 * visited.size().max_element()));
    let zones = moment.scene.layer(Layer::Zone).filter(|zone| zone.subject.is_none());
    let corners = zones.flat_map(|zone| zone.points.iter().copied()).chain(moment.bounds.corners());
    Rect::enclosing(corners.filter(|corner| near.contains(*corner)).chain(visited.corners()))
}
