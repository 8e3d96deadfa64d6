//! Format 1 was a dump of its solver's private types. Its durable facts are picked out of it here.

use alloc::{format, string::String, vec::Vec};

use ciborium::Value;
use glam::{DVec2, Vec2};
use serde::de::DeserializeOwned;

use super::{
    Envelope,
    durable::{Durable, SavedSeat},
};
use crate::{
    Id, Pane,
    camera::{Chooser, SavedBlend, SavedCamera, SavedShot},
    config::{Bounds, Config},
    constraint::Outline,
    geometry::Pose,
    rig::{Cinema, Directed},
    world::SavedSubject,
};

type Result<T> = core::result::Result<T, String>;

#[derive(Clone, Copy)]
struct Node<'a>(&'a Value);

impl Node<'_> {
    /// Follows keys and indices that are joined by dots.
    fn at(self, path: &str) -> Result<Self> {
        let child = |node: Self, key: &str| match node.0 {
            Value::Map(pairs) => {
                pairs.iter().find(|(name, _)| name.as_text() == Some(key)).map(|(_, it)| Self(it))
            }
            Value::Array(items) => items.get(key.parse::<usize>().ok()?).map(Self),
            _ => None,
        };
        let mut keys = path.split('.').filter(|key| !key.is_empty());
        keys.try_fold(self, child)
            .ok_or_else(|| format!("this saved rig is damaged: it has no {path}"))
    }

    fn get<T: DeserializeOwned>(self, path: &str) -> Result<T> {
        self.at(path)?
            .0
            .deserialized()
            .map_err(|error| format!("this saved rig is damaged: {path}: {error}"))
    }

    /// Reads what is there, unless it is null.
    fn maybe<T>(self, path: &str, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        Some(self.at(path)?).filter(|node| !node.0.is_null()).map(read).transpose()
    }

    fn each<T>(self, path: &str, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        self.at(path)?.0.as_array().into_iter().flatten().map(Self).map(read).collect()
    }
}

pub(super) fn read(state: &Value) -> Result<Durable> {
    let rig = Node(state);
    let subject = |track: Node| {
        Ok(SavedSubject {
            subject: track.get("subject")?,
            has_given_velocity: track.get("given.1")?,
            lingers: track.get("lingers")?,
        })
    };
    let lost = rig.each("tracker.tracks", |track| {
        Ok((track.get("subject.id")?, track.get::<bool>("lost")?))
    })?;
    let (cameras, seats) = panes(rig)?;
    Ok(Durable {
        config: config(rig)?,
        clock: rig.get("scene")?,
        time: None,
        subjects: rig.each("tracker.tracks", subject)?,
        points: rig.get("scene.points")?,
        occupancy: rig.get("chooser.visits")?,
        cinema: rig.get::<Cinema>("")?,
        shake: rig.get("shaker")?,
        cameras,
        seats,
        will_cut: rig.get::<String>("join")? == "Cuts",
        request: rig.get("chooser.request")?,
        // Format 1 did not say, and a cut that nobody asked for would be the worse guess.
        has_had_subjects: rig.get("started")?,
        was_cut: rig.get("was_cut")?,
        messages: rig.get("")?,
        announced: rig.get("announced")?,
        lost: lost.into_iter().filter_map(|(id, is_lost)| is_lost.then_some(id)).collect(),
        triggers: rig.get("triggers")?,
        // It did not say which policy it had, so any that it is lent counts as another.
        directed: Directed { source: Some(Default::default()), ..Directed::default() },
    })
}

fn config(rig: Node) -> Result<Config> {
    let corners: Option<Vec<Vec2>> =
        rig.maybe("scene.outline", |outline| outline.get("corners"))?;
    let outline = corners.clone().map(|corners| Outline::from((corners, DVec2::ZERO)));
    Ok(Config {
        setup: rig.get("setup")?,
        overrides: rig.get("overrides")?,
        start: rig.get("chooser.start")?,
        base: rig.get("chooser.base")?,
        zones: rig.get("chooser.atlas")?,
        bounds: Bounds { region: rig.get("scene.bounds")?, outline, corners },
        split: rig.get("panes.split")?,
        screen: rig.get("screen")?,
        motion: rig.get("scene.motion")?,
        comfort: Default::default(),
    })
}

/// A fixed layout had a whole rig for each pane, and a dynamic one moved its only view for each.
fn panes(rig: Node) -> Result<(Vec<SavedCamera>, Vec<SavedSeat>)> {
    let chooser = |rig: Node| {
        let place = rig.get("chooser.last_place")?;
        Ok::<_, String>(Chooser { lock: rig.get("chooser.lock")?, place, entered: place })
    };
    let (panes, own): (Vec<Pane>, Vec<(Id, Envelope)>) =
        (rig.get("panes.all")?, rig.get("panes.rigs")?);
    let (mut cameras, mut seats) = (Vec::<SavedCamera>::new(), Vec::new());
    for pane in panes {
        let (camera, chooser) = match own.iter().find(|(player, _)| pane.player == Some(*player)) {
            Some((_, own)) => {
                own.open().and_then(|own| Ok((camera(Node(&own))?, chooser(Node(&own))?)))?
            }
            None => (moved_to(camera(rig)?, &pane), chooser(rig)?),
        };
        let shared = cameras.iter().position(|it| own.is_empty() && it.view == camera.view);
        seats.push(SavedSeat {
            player: pane.player,
            chooser,
            camera: shared.unwrap_or(cameras.len()),
        });
        cameras.extend(shared.is_none().then_some(camera));
    }
    Ok((cameras, seats))
}

fn moved_to(mut camera: SavedCamera, pane: &Pane) -> SavedCamera {
    let by = (pane.view.center - camera.view.center).as_dvec2();
    camera.steady.center += by;
    for shot in camera.blend.iter_mut().map(|it| &mut it.from).chain([&mut camera.shot]) {
        (shot.pose.center, shot.goal.center) = (shot.pose.center + by, shot.goal.center + by);
    }
    SavedCamera { view: pane.view, ..camera }
}

fn camera(rig: Node) -> Result<SavedCamera> {
    let mixer = rig.at("mixer")?;
    let velocity = |path: &str| {
        let pose = |at: usize| mixer.get::<Option<Pose>>(&format!("trail.{at}.{path}"));
        let (ends, dt) = (pose(0)?.zip(pose(1)?), mixer.get::<f64>("trail_dt")?);
        Ok::<_, String>(
            ends.filter(|_| dt > 0.0).map_or(Pose::ZERO, |(from, to)| (to - from) * dt.recip()),
        )
    };
    let shot = |lane: Node| {
        let pose = |field: &str| {
            let parts = lane.each("smoother.chasers", |part| part.get::<f64>(field))?;
            let [x, y, height, rotation] =
                parts.try_into().map_err(|_| "this saved rig is damaged")?;
            Ok::<_, String>(Pose { center: DVec2::new(x, y), height, rotation })
        };
        Ok::<_, String>(SavedShot {
            selection: lane.get("take")?,
            pose: pose("value")?,
            velocity: velocity(&format!("lanes.{}", lane.get::<usize>("seat")?))?,
            goal: pose("goal")?,
            faces_left: lane.get("framer.lookahead.facing.left")?,
            travel: lane.get("travel")?,
            easing: lane.get("tuning.easing")?,
        })
    };
    let blend = |from: Node| {
        Ok(SavedBlend {
            from: shot(from.at("lane")?)?,
            start: from.get("start")?,
            blend: from.get("blend")?,
            leg: None,
            swing: None,
            coast: Default::default(),
        })
    };
    Ok(SavedCamera {
        view: rig.get("view")?,
        steady: rig.get("guard.pose")?,
        velocity: velocity("mix")?,
        drift: Pose::ZERO,
        shot: shot(mixer.at("to")?)?,
        blend: mixer.maybe("from", blend)?,
        turn_origin: rig.get::<bool>("sequence_has_camera")?.then_some(0.0),
        held_move: None,
        kicks: rig.get("shaker.kicks")?,
        sway: None,
    })
}
