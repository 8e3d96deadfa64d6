//! Plays a game through a rig, and records what each player was shown.

use std::f32::consts::FRAC_PI_2;

use rig_core::{Blend, Data, Id, Rig, Shot, Subject, Vec2, View};

use crate::{
    game::{Game, Genre},
    oracle::{Outline, Quad},
    player::{BODY, END, RATE, State, TICK},
};

/// A player's pane, or the whole screen if they share it.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub view: View,
    /// The view without shakes, which are meant to be abrupt, or a sway, which never rests.
    pub steady: View,
    /// The pane's polygon, in pixels from the viewport's top left corner.
    pub mask: Outline,
}

impl Picture {
    pub(crate) fn draws(&self, point: Vec2) -> bool {
        let quad = Quad::of(&self.view);
        let unit = quad.local(point) / quad.half * Vec2::new(1.0, -1.0);
        self.mask.contains((unit + 1.0) / 2.0 * self.view.screen)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub tick: usize,
    /// One for each player.
    pub pictures: Vec<Picture>,
    pub is_guarded: bool,
}

impl Frame {
    pub(crate) fn time(&self) -> f32 {
        self.tick as f32 * TICK
    }

    /// The start of a fault's message.
    pub(crate) fn label(&self, player: usize) -> String {
        let View { center, height, .. } = self.pictures[player].view;
        format!("t = {:.3}, player {player}'s view at {center:.2}, {height:.2} high", self.time())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Film {
    pub fps: usize,
    pub frames: Vec<Frame>,
}

impl Film {
    pub(crate) fn of(game: &Game, fps: usize) -> Self {
        let mut rig = Rig::new(game.setup()).unwrap();
        rig.resize(game.screen);
        rig.set_comfort(game.comfort);
        let frame = |tick: usize| {
            if game.genre == Genre::TurningRace && !game.turns_itself {
                let turned = Shot::new().rotation(game.players[0][tick].heading - FRAC_PI_2);
                rig.set(&turned, Blend::AT_ONCE).unwrap();
            }
            let subjects = (0..).zip(&game.players).map(|(id, path)| {
                Subject::new(Id::new(id), game.wrap.inside(path[tick].position))
                    .with_size(BODY)
                    .with_data(data(&path[tick]))
                    .with_progress(path[tick].progress)
                    .with_teleport(id == 0 && game.respawn == Some(tick))
            });
            rig.step(if tick == 0 { 0.0 } else { 1.0 / fps as f64 }, subjects);
            let pictures =
                (0..game.players.len()).map(|at| picture(&rig, game, at, tick)).collect();
            let is_guarded = rig.guarded().is_some();
            if let Some(trauma) = game.trauma(tick) {
                rig.shake(trauma);
                rig.shake_named("hit", trauma);
            }
            for (_, settings) in game.changes.iter().filter(|(when, _)| *when == tick) {
                rig.set(settings, 0.3).unwrap();
            }
            if let Some((_, scene)) = game.cutscene.as_ref().filter(|it| it.0.start == tick) {
                rig.play(scene.clone()).unwrap();
            }
            Frame { tick, pictures, is_guarded }
        };
        Self { fps, frames: (0..=END).step_by(RATE / fps).map(frame).collect() }
    }
}

fn data(state: &State) -> Data {
    Data::new()
        .with("grounded", !state.is_airborne)
        .with("facing", state.heading.cos())
        .with("heading", state.heading)
}

fn picture(rig: &Rig, game: &Game, player: usize, tick: usize) -> Picture {
    let panes = rig.panes();
    assert!([1, game.players.len()].contains(&panes.len()), "{} panes", panes.len());
    let pane = panes.get(player).unwrap_or(&panes[0]);
    let mut views = [
        pane.view,
        if game.hits.is_empty() && !game.sways { pane.view } else { rig.steady_view() },
    ];
    for view in &mut views {
        view.center = game.wrap.nearest(view.center, game.players[player][tick].position);
    }
    Picture {
        view: views[0],
        steady: views[1],
        mask: Outline(pane.polygon().iter().map(|corner| *corner - pane.viewport.min).collect()),
    }
}
