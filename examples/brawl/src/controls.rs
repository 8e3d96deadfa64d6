//! Who moves each fighter: a bot, until someone presses one of its keys.

use fastrand::Rng;
use macroquad::prelude::{KeyCode, KeyCode::*, Vec2, is_key_down, is_key_pressed};
use rig_hecs::hecs::World;

use crate::{
    arena::{Body, LEDGES},
    fight::{Fighter, Wish},
};

/// Each player's jump, left, punch and right, and what the screen calls them.
pub(crate) const KEYS: [([KeyCode; 4], &str); 4] = [
    ([W, A, S, D], "W A S D"),
    ([Up, Left, Down, Right], "arrows"),
    ([I, J, K, L], "I J K L"),
    ([T, F, G, H], "T F G H"),
];

#[derive(Clone)]
pub(crate) enum Controller {
    Keys,
    Bot(Bot),
}

impl Controller {
    pub(crate) fn new(player: usize) -> Self {
        Self::Bot(Bot { random: Rng::with_seed(player as u64), errand: None, patience: 0.0 })
    }
}

pub(crate) fn read(world: &mut World, dt: f32) {
    let fighters = world.query_mut::<(&Fighter, &Body)>().into_iter();
    let in_play = fighters.filter(|(fighter, _)| fighter.out <= 0.0);
    let places: Vec<_> = in_play.map(|(fighter, body)| (fighter.player, body.position)).collect();

    for (controller, fighter, body) in world.query_mut::<(&mut Controller, &mut Fighter, &Body)>() {
        let (keys @ [jump, left, punch, right], _) = KEYS[fighter.player];
        if keys.into_iter().any(is_key_pressed) {
            *controller = Controller::Keys;
        }
        fighter.wish = match controller {
            Controller::Keys => Wish {
                run: f32::from(is_key_down(right)) - f32::from(is_key_down(left)),
                jump: fighter.wish.jump || is_key_pressed(jump),
                punch: fighter.wish.punch || is_key_pressed(punch),
            },
            Controller::Bot(bot) => {
                let rivals = places.iter().filter(|(player, _)| *player != fighter.player);
                bot.think(body, nearest(body, rivals.map(|(_, at)| *at)), dt)
            }
        };
    }
}

/// Chases the nearest rival, and now and then wanders off to a ledge.
#[derive(Clone)]
pub(crate) struct Bot {
    random: Rng,
    errand: Option<Vec2>,
    /// Seconds until it changes its mind.
    patience: f32,
}

impl Bot {
    fn think(&mut self, body: &Body, rival: Vec2, dt: f32) -> Wish {
        self.patience -= dt;
        if self.patience <= 0.0 {
            self.patience = 2.0 + 2.0 * self.random.f32();
            let ledge = &LEDGES[self.random.usize(..LEDGES.len())];
            self.errand = (self.random.f32() < 0.35).then_some(ledge.middle + Vec2::Y);
        }
        let over_sea = !LEDGES.iter().any(|ledge| ledge.is_under(body));
        let needs_saving = over_sea && body.velocity.y < -8.0;
        let safety = nearest(body, LEDGES.iter().map(|ledge| ledge.middle));
        let way = if needs_saving { safety } else { self.errand.unwrap_or(rival) } - body.position;

        // To reach someone straight below, it keeps going until it runs out of ledge.
        let heading = if way.y < -2.0 && body.grounded { body.velocity.x } else { way.x };
        let mut at_a_rate_of = |per_second: f32| self.random.f32() < per_second * dt;
        Wish {
            run: if way.length() > 1.2 { heading.signum() } else { 0.0 },
            jump: needs_saving || (way.y > 2.0 && body.velocity.y <= 0.0 && at_a_rate_of(4.0)),
            punch: rival.distance(body.position) < 2.6 && at_a_rate_of(5.0),
        }
    }
}

fn nearest(body: &Body, places: impl Iterator<Item = Vec2>) -> Vec2 {
    let away = |place: &Vec2| place.distance(body.position);
    places.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(Vec2::Y)
}
