//! The manoeuvres that break cameras, each as a start and some steps for every player.

use fastrand::Rng;
use rig_bodies::Kind;
use rig_core::{Rect, Vec2};

use crate::{bot::Step, game::Game};

type Manoeuvre = fn(&mut Planner) -> Option<(Vec2, Vec<Step>)>;

/// Each with what a report calls it. Plays take them in turn, and one that this game has no use for
/// gives way to the next.
const MANOEUVRES: [(&str, Manoeuvre); 10] = [
    ("crossing a zone's border", |it| it.cross(0)),
    ("dithering on a zone's border", |it| it.dither()),
    ("going into a corner", |it| it.corner()),
    ("crossing a zone's border", |it| it.cross(1)),
    ("a long fall", |it| it.fall()),
    ("parting and meeting", |it| it.part()),
    ("dashing", |it| it.dash()),
    ("parting and meeting", |it| it.part()),
    ("respawning", |it| it.respawn()),
    ("roaming", |it| Some(it.roam())),
];

/// How many plays it takes to cross and dither at one door.
pub(crate) const ROUND: usize = MANOEUVRES.len();

pub(crate) struct Plan {
    pub what: &'static str,
    /// Each player's start and steps.
    pub players: Vec<(Vec2, Vec<Step>)>,
    /// What a platformer stands on, in a level that has no walls to give it.
    pub ledges: Vec<Rect>,
}

struct Planner<'a> {
    game: &'a Game,
    dice: &'a mut Rng,
    /// Which door or corner it is this play's turn to try.
    turn: usize,
    ledges: Vec<Rect>,
    /// The steps of the other players, if they do not follow the first.
    others: Vec<Vec<Step>>,
}

impl Plan {
    pub(crate) fn new(number: usize, game: &Game, dice: &mut Rng) -> Self {
        let mut planner =
            Planner { game, dice, turn: number / ROUND, ledges: Vec::new(), others: Vec::new() };
        let mut manoeuvres = MANOEUVRES.iter().cycle().skip(number % ROUND);
        let found = manoeuvres.find_map(|(what, plan)| Some((*what, plan(&mut planner)?)));
        let (what, (start, steps)) = found.expect("anyone can roam");

        let mut players = vec![(start, steps.clone())];
        for _ in 1..game.players.len() {
            let (beside, lag) = (planner.towards(start, 0.15), planner.between(0.1, 0.8));
            // Half the time the others stay alive, and the first comes back alone.
            let follows = |step: &&Step| {
                !matches!(step, Step::Respawn(..)) || (number / ROUND).is_multiple_of(2)
            };
            let following = || steps.iter().filter(follows).copied().collect();
            let own = planner.others.pop().unwrap_or_else(following);
            players.push((beside, [vec![Step::Wait(lag)], own].concat()));
        }
        Self { what, players, ledges: planner.ledges }
    }
}

impl Planner<'_> {
    fn cross(&mut self, side: usize) -> Option<(Vec2, Vec<Step>)> {
        let mut door = self.door()?;
        door.rotate_left(side);
        let [from, to] = self.either_side(door, [0.2, 1.0]);
        let go = if self.dice.u8(..3) == 0 { Step::Dash } else { Step::Go };
        let mut steps =
            vec![Step::Wait(0.3), go(door[1]), go(to), Step::Wait(self.between(0.0, 1.5))];
        steps.extend(self.dice.bool().then(|| [go(door[0]), go(from)]).into_iter().flatten());
        Some((self.start_at(from, to), steps))
    }

    fn dither(&mut self) -> Option<(Vec2, Vec<Step>)> {
        let mut door = self.door()?;
        door.rotate_left(self.dice.usize(..2));
        let [from, to] = self.either_side(door, [0.04, 0.15]);
        let mut steps = Vec::new();
        for place in [to, from].into_iter().cycle().take(self.dice.usize(4..10)) {
            steps.extend([Step::Go(place), Step::Wait(self.between(0.0, 0.4))]);
        }
        Some((self.start_at(from, to), steps))
    }

    fn corner(&mut self) -> Option<(Vec2, Vec<Step>)> {
        let corners = &self.game.terrain.corners;
        let corner = *corners.get(self.turn.checked_rem(corners.len())?)?;
        let [from, to] = [(); 2].map(|()| self.towards(corner, 1.0));
        let go = if self.dice.bool() { Step::Dash } else { Step::Go };
        let steps = vec![go(corner), Step::Hop(self.between(0.0, 2.0)), go(to)];
        Some((self.start_at(from, corner), steps))
    }

    /// From the highest of a few places.
    fn fall(&mut self) -> Option<(Vec2, Vec<Step>)> {
        (self.game.kind == Kind::Platformer).then_some(())?;
        let (terrain, down) = (&self.game.terrain, -self.game.up() * 5.0 * self.game.view_height);
        let drops = [(); 8]
            .map(|()| terrain.anywhere(self.dice))
            .map(|top| (top, terrain.reach(top, down)));
        let height = |(top, bottom): &(Vec2, Vec2)| top.distance(*bottom);
        let (top, bottom) = drops.into_iter().max_by(|a, b| height(a).total_cmp(&height(b)))?;
        let landing = self.towards(bottom, 0.5);
        Some((top, vec![Step::Go(landing), Step::Wait(1.0)]))
    }

    fn dash(&mut self) -> Option<(Vec2, Vec<Step>)> {
        let start = self.game.terrain.anywhere(self.dice);
        let places = self.wander(start, 6, 0.8);
        Some((self.start_at(start, places[0]), places.into_iter().map(Step::Dash).collect()))
    }

    fn respawn(&mut self) -> Option<(Vec2, Vec<Step>)> {
        let start = self.game.terrain.anywhere(self.dice);
        let end = self.towards(start, 0.5);
        let far = self.game.terrain.anywhere(self.dice);
        let at = if self.dice.bool() && far.distance(end) < self.game.apart {
            far
        } else {
            self.towards(end, 1.5)
        };
        let (on, gone) =
            (self.towards(at, 0.7), if self.dice.bool() { 0.0 } else { self.between(0.1, 1.5) });
        let respawn = Step::Respawn(gone, self.start_at(at, on));
        Some((self.start_at(start, end), vec![Step::Go(end), respawn, Step::Go(on)]))
    }

    fn part(&mut self) -> Option<(Vec2, Vec<Step>)> {
        (self.game.players.len() > 1).then_some(())?;
        let start = self.game.terrain.anywhere(self.dice);
        let leg = self.between(0.3, 1.5).min(self.game.apart / self.game.view_height / 3.0);
        for _ in 0..self.game.players.len() {
            let out = self.wander(start, 2, leg);
            let back = [Step::Wait(self.between(0.0, 1.5)), Step::Go(out[0]), Step::Go(start)];
            self.others.push(out.into_iter().map(Step::Go).chain(back).collect());
        }
        Some((self.start_at(start, start), self.others.pop()?))
    }

    fn roam(&mut self) -> (Vec2, Vec<Step>) {
        let start = self.game.terrain.anywhere(self.dice);
        let places = self.wander(start, 4, 1.5);
        (self.start_at(start, places[0]), places.into_iter().map(Step::Go).collect())
    }

    /// Two places on either side of this play's door. A platformer mostly takes it near the ground.
    fn door(&mut self) -> Option<[Vec2; 2]> {
        let doors = &self.game.terrain.doors;
        let door = &doors[self.turn.checked_rem(doors.len())?];
        let tries = if self.game.kind == Kind::Platformer { self.dice.usize(1..6) } else { 1 };
        let places: Vec<_> = (0..tries).map(|_| door[self.dice.usize(..door.len())]).collect();
        let height = |place: &[Vec2; 2]| place[0].distance(self.ground_under(place[0]));
        places.into_iter().min_by(|a, b| height(a).total_cmp(&height(b)))
    }

    /// Straight back from a door and straight on, each by some view-heights in that range.
    fn either_side(&mut self, [near, far]: [Vec2; 2], [least, most]: [f32; 2]) -> [Vec2; 2] {
        let through = (far - near).normalize() * self.game.view_height;
        [(near, -through), (far, through)]
            .map(|(from, way)| self.game.terrain.reach(from, way * self.between(least, most)))
    }

    fn wander(&mut self, mut from: Vec2, legs: usize, each: f32) -> Vec<Vec2> {
        let next = |_| {
            from = self.towards(from, each);
            from
        };
        (0..legs).map(next).collect()
    }

    /// A place up to that many view-heights away in a straight line: the furthest of three, so that it
    /// is seldom in a wall. A platformer's way is mostly along.
    fn towards(&mut self, from: Vec2, view_heights: f32) -> Vec2 {
        let slope = if self.game.kind == Kind::Platformer { 0.3 } else { 1.0 };
        let places = [(); 3].map(|()| {
            let way = Vec2::new(self.between(-1.0, 1.0), self.between(-slope, slope));
            self.game
                .terrain
                .reach(from, way.normalize_or_zero() * view_heights * self.game.view_height)
        });
        let further = |a: &Vec2, b: &Vec2| a.distance(from).total_cmp(&b.distance(from));
        places.into_iter().max_by(further).unwrap_or(from)
    }

    /// Where to start, so as to go from one place to another. A platformer needs something to stand on.
    fn start_at(&mut self, from: Vec2, to: Vec2) -> Vec2 {
        let (Game { kind, terrain, .. }, size) = (self.game, self.game.player_size());
        if *kind != Kind::Platformer {
            return from;
        }
        let (up, jump) = (self.game.up(), self.game.abilities.jump_height_at(self.game.speed));
        if terrain.has_own_walls {
            let ground = self.ground_under(from);
            return if ground.distance(from) < 2.0 * jump { ground } else { from };
        }
        // Within a jump of the place that it makes for, and not in the way of a fall to it.
        let rise = (to - from).dot(up);
        let from = terrain.reach(from, up * (rise - 0.7 * jump).max(0.0));
        if rise > -jump {
            let middle = from.with_x(from.x.midpoint(to.x)) - up * size.y;
            let length = (to.x - from.x).abs() + 4.0 * size.x;
            self.ledges.push(Rect::around(middle, Vec2::new(length, size.y)));
        }
        from
    }

    fn ground_under(&self, place: Vec2) -> Vec2 {
        self.game.terrain.reach(place, -self.game.up() * 2.0 * self.game.view_height)
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.dice.f32()
    }
}
