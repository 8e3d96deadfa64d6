//! A game: a level, its players' paths, and a camera such as its genre would have.

use std::ops::Range;

use fastrand::Rng;
use rig_core::{
    Aim, Area, Blend, Comfort, Keep, Layout, Lookahead, Rect, Select, Sequence, Setup, Shake, Shot,
    Smooth, Split, Trigger, Vec2, Wrap, Zone, Zoom,
};

use crate::{
    level::{Level, Plan, between},
    oracle::Quad,
    player::{self, BODY, END, Habits, RATE, STOP, State},
};

/// The seconds that a change of room usually takes.
const BLEND: f32 = 0.5;

const TRAUMA_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Genre {
    Platformer,
    /// A platformer whose player is sent back to the start.
    Respawn,
    Fight,
    /// Only the leader is kept.
    Race,
    /// One car, which always points up the screen.
    TurningRace,
    Coop(Option<Layout>),
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub genre: Genre,
    pub level: Level,
    pub shot: Shot,
    /// The zoom limits.
    pub heights: [f32; 2],
    /// The furthest that the shot looks ahead of a moving player.
    pub lead: f32,
    pub has_spring: bool,
    /// Its shot follows the heading, so the game does not set the rotation.
    pub turns_itself: bool,
    pub trigger: Option<Trigger>,
    /// Its rooms' dwell and lead.
    pub doors: [f32; 2],
    /// The blend between rooms, and the most seconds that it can take.
    pub slide: (Blend, f32),
    pub comfort: Comfort,
    pub sways: bool,
    pub wrap: Wrap,
    /// The picture is never wider than 16:9.
    pub screen: Vec2,
    /// The settings that the game changes, each after a tick.
    pub changes: Vec<(usize, Shot)>,
    /// It starts after the first of these ticks, and has handed the camera back by the last.
    pub cutscene: Option<(Range<usize>, Sequence)>,
    /// Each player's state on every tick.
    pub players: Vec<Vec<State>>,
    /// The ticks of the shakes, and of the first player's respawn.
    pub hits: Vec<usize>,
    pub respawn: Option<usize>,
    pub summary: String,
}

/// A tick in these seconds on which every frame rate has a frame.
fn moment(rng: &mut Rng, seconds: Range<usize>) -> usize {
    rng.usize(30 * seconds.start..30 * seconds.end) * (RATE / 30)
}

impl Game {
    pub(crate) fn new(genre: Genre, plan: Plan, seed: u64) -> Self {
        // Each family has games of its own.
        let family = format!("{genre:?}{plan:?}");
        let mix = |hash: u64, byte| hash.wrapping_mul(31).wrapping_add(u64::from(byte));
        let rng = &mut Rng::with_seed(family.bytes().fold(seed, mix));

        let least = f32::from(rng.u8(14..=22));
        let (range, roominess) = match genre {
            Genre::Fight => (between(rng, 1.4, 2.5), 1.0),
            Genre::Race | Genre::Coop(None | Some(Layout::Dynamic)) => {
                (between(rng, 1.2, 1.7), 1.0)
            }
            // A turning view needs room for its diagonal.
            Genre::TurningRace => (1.0, 2.1),
            _ => (1.0, 1.0),
        };
        let screen = Vec2::new(16.0 / 9.0, 1.0) * least * range * roominess;
        let is_from_above = matches!(genre, Genre::TurningRace | Genre::Coop(_));
        let lift =
            if is_from_above { screen.y * between(rng, 0.3, 0.8) } else { between(rng, 2.0, 4.0) };
        let mut game = Self::empty(genre, Level::new(rng, plan, screen, lift), least);
        game.heights[1] *= range;
        game.add_players(rng);
        game.choose_shot(rng);
        game
    }

    pub(crate) fn empty(genre: Genre, level: Level, height: f32) -> Self {
        Self {
            genre,
            level,
            shot: Shot::new().zoom(Zoom::height(height)),
            heights: [height; 2],
            lead: 0.0,
            has_spring: true,
            turns_itself: false,
            trigger: None,
            doors: [0.0; 2],
            slide: (Blend::over(BLEND), BLEND),
            comfort: Comfort::default(),
            wrap: Wrap::new(),
            screen: Vec2::new(1280.0, 720.0),
            sways: false,
            changes: Vec::new(),
            cutscene: None,
            players: Vec::new(),
            hits: Vec::new(),
            respawn: None,
            summary: String::new(),
        }
    }

    fn add_players(&mut self, rng: &mut Rng) {
        let (count, speed, jumps, whims, spread) = match self.genre {
            Genre::Platformer | Genre::Respawn => (1, between(rng, 7.0, 13.0), 0.8, 0.2, 0.0),
            Genre::Fight => (4, between(rng, 8.0, 12.0), 0.8, 1.2, 25.0),
            Genre::Race => (4, between(rng, 12.0, 17.0), 0.4, 0.0, 5.0),
            Genre::TurningRace => (1, between(rng, 14.0, 22.0), 0.0, 0.0, 0.0),
            Genre::Coop(_) => (rng.usize(2..=4), between(rng, 7.0, 11.0), 0.0, 0.35, 20.0),
        };
        for at in 0..count {
            let blow = (self.genre == Genre::Fight && at < 2).then(|| {
                (moment(rng, 1..7), Vec2::new(between(rng, -45.0, 45.0), between(rng, 5.0, 30.0)))
            });
            self.hits.extend(blow.map(|(tick, _)| tick));
            let (speed, start) = (speed * between(rng, 0.9, 1.1), spread * rng.f32());
            let habits = Habits { speed, start, jumps, whims, blow };
            self.players.push(player::play(rng, &self.level, habits));
        }
        if self.genre == Genre::Respawn {
            let (tick, path) = (moment(rng, 4..7), &mut self.players[0]);
            path.copy_within(..STOP - tick, tick);
            let last = path[STOP - 1];
            path[STOP..=END].fill(last);
            self.respawn = Some(tick);
        }
    }

    fn choose_shot(&mut self, rng: &mut Rng) {
        let (smoothing, smooth) = match rng.u8(..6) {
            0 => ("lerp", Smooth::lerp()),
            1 => ("average", Smooth::average().window(0.3)),
            2 => ("spring 0.3", Smooth::spring().pan(0.3)),
            3 => ("spring 0.1, 0.3", Smooth::spring().pan_x(0.1).pan_y(0.3)),
            _ => ("spring", Smooth::spring()),
        };
        self.has_spring = smoothing.starts_with("spring");
        let ([least, most], hold) = (self.heights, f32::from(rng.u8(..3)) / 2.0);
        let zoom = Zoom::fit().min_height(least).max_height(most).hold(hold);
        let shot = Shot::new().smooth(smooth).zoom(zoom);
        let looking = shot.clone().lookahead(Lookahead::new(0.3).max(4.0));
        let (style, shot, lead) = match (self.genre, rng.u8(..4)) {
            (Genre::Race, _) => ("rank", looking.aim(Aim::rank()).keep(Keep::Leaders(1)), 4.0),
            (Genre::Fight | Genre::Coop(_), 0) => ("mean", shot.aim(Aim::mean()), 0.0),
            (Genre::Fight | Genre::Coop(_), 1) => ("padding 3", shot.padding(3.0), 0.0),
            (Genre::Platformer | Genre::Respawn, 0) => ("dead zone", shot.dead_zone(0.2), 0.0),
            (Genre::Platformer | Genre::Respawn, 1) => {
                ("facing", shot.lookahead(Lookahead::default().facing(4.0)), 0.0)
            }
            (Genre::Platformer | Genre::Respawn | Genre::TurningRace, 2) => {
                ("look-ahead", looking, 4.0)
            }
            _ => ("plain", shot, 0.0),
        };
        (self.shot, self.lead) = (shot, lead);
        self.summary = format!(
            "{} playing, {smoothing}, {style}, {least} to {most:.1} high, hold {hold}",
            self.players.len()
        );
    }

    pub(crate) fn setup(&self) -> Setup {
        let corners = &self.level.outline.0;
        let bounds = match self.level.is_rectangle() {
            true => Rect { min: corners[0], max: corners[2] }.into(),
            false => Area::polygon(corners.iter().copied()),
        };
        let mut setup = Setup::from(self.shot.clone()).bounds(bounds).blend(self.slide.0);
        setup = setup.shake(Shake::new().make_room(0.06)).wrap(self.wrap).aspect(..=16.0 / 9.0);
        for (at, room) in self.level.rooms.iter().enumerate() {
            let zone =
                Zone::new(format!("room {at}"), *room).dwell(self.doors[0]).lead(self.doors[1]);
            setup = setup.zone(zone.set(Shot::new().bounds_of_zone()));
        }
        setup = self.trigger.iter().cloned().fold(setup, Setup::trigger);
        match self.genre {
            Genre::Coop(Some(layout)) => setup.split(Split::new(Select::everyone(), layout)),
            _ => setup,
        }
    }

    /// Whether it has a teleport, panes that part, stragglers to drop, or a choice of ways through its bounds.
    pub(crate) fn has_decisions(&self) -> bool {
        matches!(self.genre, Genre::Respawn | Genre::Coop(Some(Layout::Dynamic)))
            || !self.level.is_rectangle()
            || self.trigger.is_some()
    }

    /// The trauma of a hit. It decays by 1 a second.
    pub(crate) fn trauma(&self, tick: usize) -> Option<f32> {
        self.hits.contains(&tick).then_some(TRAUMA_SECONDS)
    }

    pub(crate) fn is_shaking(&self, tick: usize) -> bool {
        // Hits that overlap add up.
        let ticks = (TRAUMA_SECONDS * RATE as f32) as usize;
        let overlap = |hit: &usize| self.hits.iter().filter(|it| it.abs_diff(*hit) < ticks).count();
        self.hits.iter().any(|hit| (*hit..=hit + ticks * overlap(hit)).contains(&tick))
    }

    pub(crate) fn is_in_cutscene(&self, tick: usize) -> bool {
        self.cutscene.as_ref().is_some_and(|(ticks, _)| ticks.contains(&tick))
    }

    pub(crate) fn body(&self, player: usize, tick: usize) -> Quad {
        Quad::upright(self.players[player][tick].position, BODY)
    }

    /// Those whom a player's view has promised to show.
    pub(crate) fn kept_with(&self, player: usize, tick: usize) -> Vec<usize> {
        let (everyone, progress) =
            (0..self.players.len(), |at: &usize| self.players[*at][tick].progress);
        match self.genre {
            _ if self.is_in_cutscene(tick) => vec![],
            Genre::Coop(Some(_)) => vec![player],
            Genre::Race => {
                everyone.min_by(|a, b| progress(b).total_cmp(&progress(a))).into_iter().collect()
            }
            _ => everyone.collect(),
        }
    }
}
