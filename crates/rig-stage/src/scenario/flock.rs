//! A shoal from `rig-flock` as subjects.

use std::f32::consts::TAU;

use mlua::Function;
use rig_core::{Rect, Subject, Vec2};
use rig_flock::{Fish, Flock, Obstacle, Settings, Tank};
use rig_lua::host::{self, Given, Script};

use crate::Result;
use crate::{
    fps::MOST_FRAMES,
    lua::{keys, values},
};

/// The flock keeps its own rate, so that the fish swim the same way at any frame rate.
const STEPS_A_SECOND: f64 = 60.0;

/// What `flock` reads.
#[derive(Clone)]
pub(super) struct FlockPlan {
    count: usize,
    area: Rect,
    tank: Tank,
    settings: Settings,
    steer: Option<Function>,
}

impl FlockPlan {
    pub(super) fn has_function(&self) -> bool {
        self.steer.is_some()
    }

    pub(super) fn read(given: &Given) -> Result<Self> {
        let fields = given.fields(keys::FLOCK)?;
        let mut settings = Settings::default();
        for (key, value) in [
            ("repulsion_radius", &mut settings.repulsion_radius),
            ("orientation_radius", &mut settings.orientation_radius),
            ("attraction_radius", &mut settings.attraction_radius),
            ("view_angle", &mut settings.view_angle),
            ("speed", &mut settings.speed),
            ("turn_rate", &mut settings.turn_rate),
            ("noise", &mut settings.noise),
            ("leader_weight", &mut settings.leader_weight),
            ("leader_turn_rate", &mut settings.leader_turn_rate),
            ("body_radius", &mut settings.body_radius),
        ] {
            *value = fields.read(key, values::amount)?.map_or(*value, |new| new as f32);
        }
        let count = fields.get("count")?;
        let whole = values::amount(&count).ok().filter(|count| count.fract() == 0.0);
        let Rect { min, max } = fields.read("tank", Given::rect)?.unwrap_or(Rect::EVERYWHERE);
        let obstacles = fields.read("obstacles", |all| values::some(all, obstacle))?;
        let tank = Tank::walled(min.x..=max.x, min.y..=max.y);
        Ok(Self {
            count: whole.ok_or_else(|| count.expected("a whole number of fish"))? as usize,
            area: fields.read("area", Given::rect)?.unwrap_or(Rect::new(-5.0..5.0, -5.0..5.0)),
            tank: obstacles.into_iter().flatten().fold(tank, Tank::with),
            settings,
            steer: fields.read("steer", values::function)?,
        })
    }

    pub(super) fn release(&self, seed: u64) -> Result<RunningFlock> {
        let mut flock = Flock::new(self.settings, self.tank.clone(), seed).map_err(refused)?;
        let mut subjects = Vec::new();
        if self.steer.is_some() {
            let leader = flock.spawn(self.area.center().to_array(), [1.0, 0.0]).map_err(refused)?;
            flock.set_leader(Some(leader)).map_err(refused)?;
            subjects.push(Subject::named("leader", Vec2::ZERO).with_tags("leader"));
        }
        let Rect { min, max } = self.area;
        flock.scatter(self.count, min.x..=max.x, min.y..=max.y).map_err(refused)?;
        let fish = |number| Subject::named(format!("fish{number}"), Vec2::ZERO).with_tags("fish");
        subjects.extend((1..=self.count).map(fish));
        subjects
            .iter_mut()
            .for_each(|fish| fish.size = Vec2::splat(2.0 * self.settings.body_radius));
        let (before, steer) = (flock.fish().into(), self.steer.clone());
        Ok(RunningFlock { flock, steer, steps: 0.0, before, subjects, offset: Vec2::ZERO })
    }
}

fn obstacle(given: &Given) -> Result<Obstacle> {
    let fields = given.fields(keys::OBSTACLE)?;
    let Some(radius) = fields.read("radius", values::amount)? else {
        let Rect { min, max } = given.rect()?;
        return Ok(Obstacle::rect(min.x..=max.x, min.y..=max.y));
    };
    let at = |key| Ok::<_, crate::Error>(values::number(&fields.get(key)?)? as f32);
    Ok(Obstacle::circle([at("x")?, at("y")?], radius as f32))
}

fn refused(error: rig_flock::Error) -> crate::Error {
    host::error(format_args!("flock: {error}"))
}

pub(super) struct RunningFlock {
    flock: Flock,
    steer: Option<Function>,
    steps: f64,
    /// The fish as they were a step ago.
    before: Vec<Fish>,
    subjects: Vec<Subject>,
    /// How far origin shifts have moved the tank.
    pub offset: Vec2,
}

impl RunningFlock {
    /// Each obstacle's outline.
    pub(super) fn obstacles(&self) -> impl Iterator<Item = Vec<Vec2>> {
        let rim = |side: u8| Vec2::from_angle(f32::from(side) * TAU / 32.0);
        self.flock.tank().obstacles().iter().map(move |obstacle| match *obstacle {
            Obstacle::Circle { center, radius } => {
                (0..32).map(|side| self.offset + center + radius * rim(side)).collect()
            }
            Obstacle::Rect { min, max } => {
                Rect { min, max }.corners().map(|corner| self.offset + corner).into()
            }
            _ => Vec::new(),
        })
    }

    /// The fish at a time on the game's clock, between the flock's two nearest steps.
    pub(super) fn swim_to(&mut self, now: f64, script: &Script) -> Result<&[Subject]> {
        if now * STEPS_A_SECOND > MOST_FRAMES {
            let limit = "the limit of 10,000,000 frames, at the flock's own 60 a second";
            return Err(host::error(format_args!("flock: {now} s of game time is over {limit}")));
        }
        while self.steps < now * STEPS_A_SECOND {
            if let Some(steer) = &self.steer {
                let way = script.run(|_| steer.call(self.steps / STEPS_A_SECOND))?;
                let way = Given::new(way, "flock.steer(t)").spot()?;
                self.flock.steer(way.to_array()).map_err(refused)?;
            }
            self.before.copy_from_slice(self.flock.fish());
            self.flock.step(STEPS_A_SECOND.recip() as f32).map_err(refused)?;
            self.steps += 1.0;
        }
        let behind = (self.steps - now * STEPS_A_SECOND) as f32;
        let fish = self.flock.fish().iter().zip(&self.before);
        for (subject, (fish, before)) in self.subjects.iter_mut().zip(fish) {
            subject.position = fish.position.lerp(before.position, behind) + self.offset;
        }
        Ok(&self.subjects)
    }
}
