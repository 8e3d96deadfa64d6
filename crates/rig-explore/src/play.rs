//! A few seconds of play, frame by frame, before any camera has seen it.

use fastrand::Rng;
use rig_bodies::Walls;
use rig_core::{Data, Name, Subject, Vec2};
use rig_stage::Fps;

use crate::{
    bot::{Bot, Step},
    game::Game,
    plan::Plan,
};

const RATES: [Fps; 4] = [Fps::Steady(30.0), Fps::Steady(60.0), Fps::Steady(144.0), Fps::Uneven];

/// The bots play for up to this many seconds. Then they stand for long enough to show a view that
/// never arrives.
const LONGEST: f64 = 12.0;
const REST: f64 = 3.5;

#[derive(Clone)]
pub(crate) struct Play {
    pub what: &'static str,
    pub fps: Fps,
    pub screen: Vec2,
    pub frames: Vec<Input>,
}

/// What the game gives its rig on one frame.
#[derive(Clone)]
pub(crate) struct Input {
    pub dt: f64,
    pub subjects: Vec<Subject>,
    pub signals: Vec<(Name, Data)>,
}

impl Play {
    /// The same `seed` and `number` give the same play. `walls` are the terrain's.
    pub(crate) fn new(seed: u64, number: usize, game: &Game, walls: &Walls) -> Self {
        let dice = &mut Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number as u64).fork();
        let (fps, screen) =
            (RATES[dice.usize(..RATES.len())], game.screens[dice.usize(..game.screens.len())]);
        let Plan { what, players, ledges } = Plan::new(number, game, dice);
        let with_ledges =
            (!ledges.is_empty()).then(|| Walls::new([&game.terrain.walls[..], &ledges].concat()));
        let walls = with_ledges.as_ref().unwrap_or(walls);

        let places: Vec<_> = players[0].1.iter().filter_map(Step::target).collect();
        let carrier = carrier(game, &places, dice);
        let bot = |((start, steps), mut player): (_, Subject)| {
            player.position = start;
            Bot::new(player, steps, game)
        };
        let mut bots: Vec<_> = players.into_iter().zip(game.players.clone()).map(bot).collect();

        // The frames on which the first player ended a step, such as by crossing a border.
        let (mut frames, mut turns) = (Vec::new(), Vec::new());
        let (mut last, mut end) = (0.0, LONGEST + REST);
        for time in fps.times(0.0, LONGEST + REST, dice.u64(..), None) {
            let dt = time - std::mem::replace(&mut last, time);
            for (place, bot) in bots.iter_mut().enumerate() {
                if bot.advance(dt, game, walls, dice) && place == 0 {
                    turns.push(frames.len());
                }
            }
            let players = || bots.iter().filter(|bot| bot.is_present).map(|bot| &bot.subject);
            let is_far =
                |a: &Subject| players().any(|b| a.position.distance(b.position) > game.apart);
            if time > end || !frames.is_empty() && players().any(is_far) {
                break;
            }
            let subjects = players().chain(&carrier).cloned().collect();
            frames.push(Input { dt, subjects, signals: Vec::new() });
            if bots.iter().all(Bot::is_done) {
                end = end.min(time + REST);
            }
        }
        let mut play = Self { what, fps, screen, frames };
        play.add_signals(game, &turns, &places, dice);
        play
    }

    /// Most come just as a player does something, or hard on another signal.
    fn add_signals(&mut self, game: &Game, turns: &[usize], places: &[Vec2], dice: &mut Rng) {
        let (frames, mut last) = (self.frames.len(), None);
        let soon = (0.5 * frames as f64 / self.seconds().max(0.5)) as usize;
        for _ in 0..dice.usize(..5).saturating_sub(1) {
            let Some(signal) = dice.choice(&game.signals) else { return };
            let at = match (dice.u8(..3), last, dice.choice(turns)) {
                (0, Some(last), _) => last + dice.usize(..=soon),
                (0 | 1, _, Some(turn)) => turn + dice.usize(..=soon / 2),
                _ => dice.usize(..=frames / 2),
            };
            let frame = &mut self.frames[at.min(frames - 1)];
            let place = dice.choice(places).copied().unwrap_or(game.terrain.anywhere(dice));
            frame.signals.push((signal.name.clone(), signal.data(game.players[0].id, place, dice)));
            last = Some(at);
        }
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.frames.iter().map(|frame| frame.dt).sum()
    }

    /// The place of the first frame at or after `time`.
    pub(crate) fn frame_at(&self, time: f64) -> usize {
        let times = self.frames.iter().scan(0.0, |time, frame| {
            *time += frame.dt;
            Some(*time)
        });
        times.take_while(|it| *it < time - 1e-9).count()
    }

    /// Without what came before a frame. Signals from then come on that frame, since they may have
    /// set what matters.
    pub(crate) fn starting_at(&self, first: usize) -> Self {
        let mut frames = self.frames[first..].to_vec();
        let earlier = self.frames[..first].iter().flat_map(|frame| frame.signals.clone());
        frames[0].signals.splice(..0, earlier);
        frames[0].dt = 0.0;
        Self { frames, ..*self }
    }
}

/// In half the plays, one who carries a zone stands where the first player is going.
fn carrier(game: &Game, places: &[Vec2], dice: &mut Rng) -> Option<Subject> {
    let mut carrier = dice.choice(&game.carriers).filter(|_| dice.bool())?.clone();
    let Subject { id, name, position, .. } = Subject::named("other", *dice.choice(places)?);
    (carrier.id, carrier.name, carrier.position, carrier.velocity) = (id, name, position, None);
    Some(carrier)
}
