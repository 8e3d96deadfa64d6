//! One frame of a picture, as the world or as the player's screen.

use rig_core::{Name, Rect, Vec2, draw::Stroke};

use super::{Canvas, fit::Fit, legend};
use crate::{
    picture::{Picture, frames::Failure},
    scene::{
        Look, Scene,
        style::{ALARM, BLACK, MUTED},
    },
};

/// Draws the frames of one picture alike.
pub(in crate::picture) struct Panels<'a> {
    picture: &'a Picture,
    size: Vec2,
    fit: Fit,
    /// Each set of tags that a subject has had, in the order they came.
    kinds: Vec<Name>,
}

impl<'a> Panels<'a> {
    pub(in crate::picture) fn new(picture: &'a Picture, size: Vec2) -> Self {
        let failed = picture.frames.failures().map(|(scene, _)| scene);
        let scenes: Vec<_> = picture.frames.scenes.iter().chain(failed).collect();
        let mut kinds = Vec::new();
        for figure in scenes.iter().flat_map(|scene| &scene.figures) {
            kinds.extend((!kinds.contains(&figure.tags)).then(|| figure.tags.clone()));
        }
        Self { picture, size, fit: Fit::new(&scenes), kinds }
    }

    pub(in crate::picture) fn draw(&self, scene: &Scene, failure: Option<&Failure>) -> Canvas {
        let failed = failure.and_then(|failure| failure.subject);
        let look = Look {
            backdrop: Some(&self.picture.backdrop),
            kinds: &self.kinds,
            ringed: failed.zip(Some(ALARM)),
            ..Look::default()
        };
        let mut canvas = Canvas::new(self.size, BLACK);
        canvas.draw(if self.picture.is_player_view {
            scene.draw_screen(canvas.area(), &look)
        } else {
            let shape = failed.and_then(|id| scene.subject(id));
            let map = self.fit.map(scene, self.size, shape.map_or(&[], |shape| &shape.points));
            scene.draw_world(map, &look)
        });
        let border = if failure.is_some() { (ALARM, 3.0) } else { (MUTED.faded(0.5), 1.0) };
        let edge = Rect::around(self.size / 2.0, self.size - border.1);
        canvas.outline(edge, Stroke::solid(border.0, border.1));
        canvas
    }

    /// The key to the layers of these `scenes`, unless no layers are drawn.
    pub(in crate::picture) fn legend<'s>(
        &self,
        scenes: impl Iterator<Item = &'s Scene>,
        width: f32,
    ) -> Option<Canvas> {
        (!self.picture.is_player_view).then(|| legend::draw(scenes, width))
    }
}
