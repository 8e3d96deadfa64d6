//! The parts of the screen, once the cameras have their views.

use glam::{DVec2, Vec2};
use smallvec::smallvec;

use super::{MOST_PLAYERS, Pane, Panes, ScreenLayout, Seat, fixed};
use crate::{
    Layout, Rect, View, Wrap, camera::Camera, config::Config, geometry::Convex, world::World,
};

impl ScreenLayout {
    #[inline]
    pub(crate) fn draw_panes(&mut self, cameras: &[Camera], config: &Config, world: &World) {
        if let ([camera], [pane]) = (cameras, &mut self.panes[..])
            && pane.view.screen == camera.view.screen
            && pane.screen == config.screen
        {
            return pane.view = camera.view;
        }
        let panes = self.panes_with(|camera| cameras[camera].view, 1.0, config, world);
        self.panes.clear();
        self.panes.extend_from_slice(&panes);
    }

    /// The panes for each camera's `view`, with the players a `fraction` of the way through the step.
    pub(crate) fn panes_with(
        &self,
        view: impl Fn(usize) -> View,
        fraction: f32,
        config: &Config,
        world: &World,
    ) -> Panes {
        if self.assignments.len() == 1 {
            return Panes(smallvec![config.whole_pane(view(0))]);
        }
        let whole = config.viewport();
        let pane = |(at, seat): (usize, &Seat)| {
            let view = view(seat.camera);
            let viewport = match self.layout {
                Layout::Dynamic => config.whole_pane(view).viewport,
                layout => {
                    let part = fixed::viewport(layout, at, self.seats.len(), whole.size());
                    Rect { min: whole.min + part.min, max: whole.min + part.max }
                }
            };
            Pane::new(view, viewport, config.screen, seat.player)
        };
        let mut panes = Panes(self.seats.iter().enumerate().map(pane).collect());
        if self.layout == Layout::Dynamic {
            mask(&mut panes.0, fraction, world, &config.setup.wrap);
        }
        panes
    }

    /// The middle of what a camera shows, in the world. With several panes, that of the nearest to `point`.
    pub(crate) fn center_near(
        &self,
        camera: usize,
        point: DVec2,
        cameras: &[Camera],
        wrap: &Wrap,
    ) -> DVec2 {
        let own = self.panes.iter().zip(&self.seats).filter(|(_, seat)| seat.camera == camera);
        let centers = own.filter(|_| cameras.len() > 1).filter_map(|(pane, _)| {
            let corners = pane.polygon().iter().map(|at| at.as_dvec2());
            let middle = corners.sum::<DVec2>() / pane.polygon().len() as f64;
            middle
                .is_finite()
                .then(|| wrap.near(pane.screen_to_world(middle.as_vec2()).as_dvec2(), point))
        });
        let nearest =
            centers.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        nearest.unwrap_or(wrap.near(cameras[camera].steady.center, point))
    }
}

/// Gives each player the part of the screen that is nearer to them than to any other.
fn mask(panes: &mut [Pane], fraction: f32, world: &World, wrap: &Wrap) {
    let mut spots = [DVec2::ZERO; MOST_PLAYERS];
    for (spot, pane) in spots.iter_mut().zip(&*panes) {
        let player = pane.player.and_then(|id| world.subjects.get(id));
        let place = player.map(|it| wrap.nearest(it.position_at(fraction), pane.view.center));
        let pixel = place.map_or(Vec2::ZERO, |place| pane.world_to_screen(place));
        // One who is off screen still has a pane, at the edge that they are beyond.
        *spot = pixel.max(pane.viewport.min).min(pane.viewport.max).as_dvec2();
    }
    let spots = &spots[..panes.len()];
    for (own, pane) in panes.iter_mut().enumerate() {
        let others = spots.iter().enumerate().filter(|(at, _)| *at != own);
        let mask = others.fold(Convex::new(pane.viewport.into()), |mask, (at, other)| {
            // Two on the very same spot part left and right.
            let toward = (*other - spots[own])
                .try_normalize()
                .unwrap_or(DVec2::X * (at as f64 - own as f64));
            mask.cut(toward, toward.dot(other.midpoint(spots[own])))
        });
        *pane = pane.masked(&mask);
    }
}
