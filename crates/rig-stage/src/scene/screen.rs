//! What the player sees: each pane, under the letterbox and the fade.

use rig_core::{Layer, Pane, Rect, Shape, Vec2, draw::Primitive};

use super::{
    Item, Look, Scene,
    ground::Grid,
    list::{List, polygon},
    style::{BLACK, HUES, INK, PAPER},
};

impl Scene {
    /// The largest rectangle of the screen's shape that fits in the middle of `area`.
    pub fn screen_in(&self, area: Rect) -> Rect {
        let screen = self.panes[0].screen;
        Rect::around(area.center(), screen * (area.size() / screen).min_element())
    }

    /// The player's screen, fitted into `area`, from back to front.
    pub fn draw_screen(&self, area: Rect, look: &Look) -> Vec<Item> {
        let (screen, size) = (self.screen_in(area), self.panes[0].screen);
        let place = |pixel: Vec2| screen.min + pixel * (screen.size() / size);
        let block = |rect: Rect, color| polygon(rect.corners().map(place), color);

        let has_margins = self.viewport.size() != size;
        let mut items = Vec::from_iter(has_margins.then(|| polygon(screen.corners(), BLACK)));
        items.push(block(self.viewport, PAPER));
        items.extend(self.panes.iter().flat_map(|pane| self.draw_pane(pane, &place, look)));
        items.extend(self.borders.iter().map(|border| {
            let (ends, width) = (border.ends.map(place), border.width());
            Item::Primitive(Primitive::Line { ends, width, color: INK })
        }));
        items.extend(self.bars.iter().filter(|bar| bar.size().y > 0.0).map(|it| block(*it, BLACK)));
        let fade = self.overlay.fade;
        items.extend((fade > 0.0).then(|| polygon(screen.corners(), BLACK.faded(fade))));
        items
    }

    fn draw_pane(&self, pane: &Pane, place: &dyn Fn(Vec2) -> Vec2, look: &Look) -> Vec<Item> {
        let area: Vec<_> = pane.polygon().iter().copied().map(place).collect();
        let to_pixel = |point| place(pane.world_to_screen(point));
        let mut list = List::new(self, look, &area, &to_pixel);
        list.art(pane.view.rect(), pane.view.center);
        if !list.has_art() {
            list.grid(&Grid::new(pane.view.height), pane.view.rect());
        }
        list.sprites();
        list.scenery();
        list.crowd();

        let as_seen = |shape: &Shape| {
            if shape.layer != Layer::Subject {
                let is_on = look.layers_on_screen && !look.hidden.contains(&shape.layer);
                return is_on.then_some(None);
            }
            let figure = self.figure(shape).filter(|_| list.sprite(shape).is_none())?;
            let kind = look.kinds.iter().position(|kind| *kind == figure.tags).unwrap_or(0);
            Some(Some(HUES[kind % HUES.len()]))
        };
        let shapes: Vec<_> = self.shapes.iter().filter_map(|it| Some((it, as_seen(it)?))).collect();
        list.shapes(shapes.into_iter());
        list.finish()
    }
}
