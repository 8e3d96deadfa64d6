//! A subject that a scenario moves. Its times are on the game's clock.

use mlua::Function;
use rig_core::{
    Name, Subject,
    glam::{DVec2, DVec3},
};
use rig_lua::host::{self, Fields, Given};

use crate::lua::{keys, values};
use crate::{Result, failure::Place};

#[derive(Clone)]
pub(super) struct Actor {
    pub subject: Subject,
    way: Way,
    /// When it set out on its way.
    since: f64,
    /// Where its way had it last.
    reached: DVec2,
    /// How far teleports and origin shifts have moved its way.
    offset: DVec2,
}

#[derive(Clone)]
enum Way {
    Straight {
        from: DVec2,
        velocity: DVec2,
    },
    /// Times, each with x, y and progress. Progress is NaN where the path leaves it alone.
    Path(Vec<(f64, DVec3)>),
    Function(Function),
}

impl Actor {
    pub(super) fn new(name: Name, given: &Given, now: f64) -> Result<Self> {
        let way = Way::Straight { from: DVec2::ZERO, velocity: DVec2::ZERO };
        let subject = Subject::named(name, [0.0, 0.0]);
        let mut actor =
            Self { subject, way, since: now, reached: DVec2::ZERO, offset: DVec2::ZERO };
        actor.set(given, now).map(|()| actor)
    }

    pub(super) fn has_function(&self) -> bool {
        matches!(self.way, Way::Function(_))
    }

    /// Changes what `given` names. It must have been moved to `now`.
    pub(super) fn set(&mut self, given: &Given, now: f64) -> Result<()> {
        let fields = given.fields(keys::ACTOR)?;
        if let Some(way) = self.new_way(&fields)? {
            (self.way, self.since, self.offset) = (way, now, DVec2::ZERO);
        }
        let subject = &mut self.subject;
        if let Some(tags) = fields.read("tags", |all| values::some(all, Given::name))? {
            subject.tags = tags.iter().map(Name::as_str).collect::<Vec<_>>().join(" ").into();
        }
        if let Some(radius) = fields.read("radius", values::amount)? {
            subject.size = DVec2::splat(2.0 * radius).as_vec2();
        }
        for (key, value) in [
            ("width", &mut subject.size.x),
            ("height", &mut subject.size.y),
            ("padding", &mut subject.padding),
            ("weight", &mut subject.weight),
            ("linger", &mut subject.linger),
        ] {
            *value = fields.read(key, values::amount)?.map_or(*value, |new| new as f32);
        }
        if let Some(progress) = fields.read("progress", values::number)? {
            subject.progress = progress as f32;
        }
        for (name, value) in fields.read("data", Given::data)?.unwrap_or_default().iter() {
            subject.data.set(name, value.clone());
        }
        Ok(())
    }

    fn new_way(&self, fields: &Fields) -> Result<Option<Way>> {
        let (ways, rest) = keys::ACTOR.split_at(6);
        for own in ["path", "move"].into_iter().filter(|key| fields.has(key)) {
            fields.only(&[&[own], rest].concat(), own)?;
        }
        if let Some(function) = fields.read("move", values::function)? {
            return Ok(Some(Way::Function(function)));
        }
        if let Some(path) = fields.read("path", path)? {
            return Ok(Some(Way::Path(path)));
        }
        let velocity = match self.way {
            Way::Straight { velocity, .. } => velocity,
            _ => DVec2::ZERO,
        };
        let from = pair(fields, ["x", "y"], self.reached + self.offset)?;
        let velocity = pair(fields, ["vx", "vy"], velocity)?;
        Ok(ways.iter().any(|key| fields.has(key)).then_some(Way::Straight { from, velocity }))
    }

    pub(super) fn move_to(&mut self, now: f64) -> mlua::Result<()> {
        let (time, subject) = (now - self.since, &mut self.subject);
        subject.velocity = None;
        self.reached = match &self.way {
            Way::Straight { from, velocity } => {
                subject.velocity = Some(velocity.as_vec2());
                from + velocity * time
            }
            Way::Path(path) => {
                let at = along(path, time);
                subject.progress = if at.z.is_nan() { subject.progress } else { at.z as f32 };
                at.truncate()
            }
            Way::Function(function) => moved(&Given::new(function.call(time)?, ""), subject)
                .map_err(|error| {
                    let name =
                        subject.name.clone().unwrap_or_else(|| subject.id.to_string().into());
                    let error = host::under(&format!("{name}'s move(t)"), &error);
                    Place::of(function).blame(error.into())
                })?,
        };
        subject.position = (self.reached + self.offset).as_vec2();
        Ok(())
    }

    /// Moves it and the rest of its way.
    pub(super) fn shift(&mut self, by: DVec2) {
        self.offset += by;
    }

    pub(super) fn teleport(&mut self, to: DVec2) {
        (self.offset, self.subject.teleported) = (to - self.reached, true);
    }

    /// When its path ends.
    pub(super) fn arrives(&self) -> Option<f64> {
        let Way::Path(path) = &self.way else { return None };
        path.last().map(|(time, _)| self.since + time)
    }

    pub(super) fn never_stops(&self) -> bool {
        match self.way {
            Way::Straight { velocity, .. } => velocity != DVec2::ZERO,
            Way::Path(_) => false,
            Way::Function(_) => true,
        }
    }
}

fn pair(fields: &Fields, [x, y]: [&str; 2], or: DVec2) -> Result<DVec2> {
    let read = |key| fields.read(key, values::number);
    Ok(DVec2::new(read(x)?.unwrap_or(or.x), read(y)?.unwrap_or(or.y)))
}

/// What a waypoint leaves out is as in the one before.
fn path(given: &Given) -> Result<Vec<(f64, DVec3)>> {
    let mut last = (f64::NEG_INFINITY, DVec3::new(0.0, 0.0, f64::NAN));
    let mut path = Vec::new();
    for waypoint in values::some(given, |waypoint| Ok(waypoint.clone()))? {
        let fields = waypoint.fields(keys::WAYPOINT)?;
        let time = values::amount(&fields.get("t")?)?;
        if time <= last.0 {
            return Err(fields.get("t")?.expected(format_args!("a time after {}", last.0)));
        }
        let progress = fields.read("progress", values::number)?.unwrap_or(last.1.z);
        last = (time, pair(&fields, ["x", "y"], last.1.truncate())?.extend(progress));
        path.push(last);
    }
    Ok(path)
}

fn along(path: &[(f64, DVec3)], time: f64) -> DVec3 {
    let next = path.partition_point(|(at, _)| *at <= time);
    match (path[next.saturating_sub(1)], path.get(next)) {
        ((then, from), Some(&(due, to))) if next > 0 => from.lerp(to, (time - then) / (due - then)),
        ((_, rest), _) => rest,
    }
}

fn moved(returned: &Given, subject: &mut Subject) -> Result<DVec2> {
    let fields = returned.fields(keys::MOVED)?;
    if fields.has("vx") || fields.has("vy") {
        subject.velocity = Some(pair(&fields, ["vx", "vy"], DVec2::ZERO)?.as_vec2());
    }
    let narrow = |read: Option<f64>, or| read.map_or(or, |number| number as f32);
    subject.progress = narrow(fields.read("progress", values::number)?, subject.progress);
    subject.weight = narrow(fields.read("weight", values::amount)?, subject.weight);
    pair(&fields, ["x", "y"], DVec2::ZERO)
}
