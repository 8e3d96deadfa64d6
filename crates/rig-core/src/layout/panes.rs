//! The parts of the screen, once the cameras have their views.

use glam::{DVec2, Vec2};
use smallvec::smallvec;

use super::{MOST_PLAYERS, Pane, Panes, ScreenLayout, Seat, fixed};
use crate::{Layout, View, camera::Camera, config::Config, geometry::Convex, world::World};

impl ScreenLayout {
    #[inline]
    pub(crate) fn draw_panes(&mut self, cameras: &[Camera], config: &Config, world: &World) {
        if let ([camera], [pane]) = (cameras, &mut self.panes[..])
            && pane.view.screen == camera.view.screen
        {
            return pane.view = camera.view;
        }
        let panes = self.panes_with(|camera| cameras[camera].view, (config.screen, 1.0), world);
        self.panes.clear();
        self.panes.extend_from_slice(&panes);
    }

    /// The panes for each camera's `view`, with the players a `fraction` of the way through the step.
    pub(crate) fn panes_with(
        &self,
        view: impl Fn(usize) -> View,
        (screen, fraction): (Vec2, f32),
        world: &World,
    ) -> Panes {
        if self.assignments.len() == 1 {
            return Panes(smallvec![Pane::whole(view(0))]);
        }
        let pane = |(at, seat): (usize, &Seat)| {
            let view = view(seat.camera);
            let viewport = match self.layout {
                Layout::Dynamic => Pane::whole(view).viewport,
                layout => fixed::viewport(layout, at, self.seats.len(), screen),
            };
            Pane::new(view, viewport, screen, seat.player)
        };
        let mut panes = Panes(self.seats.iter().enumerate().map(pane).collect());
        if self.layout == Layout::Dynamic {
            mask(&mut panes.0, fraction, world);
        }
        panes
    }

    /// The middle of what a camera shows, in the world. With several panes, that of the nearest to `point`.
    pub(crate) fn center_near(&self, camera: usize, point: DVec2, cameras: &[Camera]) -> DVec2 {
        let own = self.panes.iter().zip(&self.seats).filter(|(_, seat)| seat.camera == camera);
        let centers = own.filter(|_| cameras.len() > 1).filter_map(|(pane, _)| {
            let corners = pane.polygon().iter().map(|at| at.as_dvec2());
            let middle = corners.sum::<DVec2>() / pane.polygon().len() as f64;
            middle.is_finite().then(|| pane.screen_to_world(middle.as_vec2()).as_dvec2())
        });
        let nearest =
            centers.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        nearest.unwrap_or(cameras[camera].steady.center)
    }
}

/// Gives each player the part of the screen that is nearer to them than to any other.
fn mask(panes: &mut [Pane], fraction: f32, world: &World) {
    let mut spots = [DVec2::ZERO; MOST_PLAYERS];
    for (spot, pane) in spots.iter_mut().zip(&*panes) {
        let player = pane.player.and_then(|id| world.subjects.get(id));
        let pixel = player.map_or(Vec2::ZERO, |it| pane.world_to_screen(it.position_at(fraction)));
        // One who is off screen still has a pane, at the edge that they are beyond.
        *spot = pixel.max(Vec2::ZERO).min(pane.view.screen).as_dvec2();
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
