//! A handful of subjects, where the cost is the solver's own.

use std::f32::consts::TAU;

use dolly::prelude::{CameraRig, Position, Smooth as Smoothing};
use rig_core::{Rect, Rig, Setup, Shot, Smooth, Subject, Vec2, Zone, Zoom};

use super::{
    DT,
    timing::{Pair, timed_each},
};
use crate::fight::Fight;

/// Eight seconds in which each subject goes round a loop of its own, so that the end meets the start.
fn frames(count: u8) -> Vec<Vec<Subject>> {
    let subject = |id: u8, frame: u16| {
        let (turn, phase) = (TAU * f32::from(frame) / 480.0, f32::from(id) * 1.7);
        let at = Vec2::new(20.0 * (turn + phase).sin(), 8.0 * (2.0 * turn + phase).cos());
        Subject::new(u64::from(id), at).with_size([1.0, 2.0]).with_tags("player")
    };
    (0..480).map(|frame| (0..count).map(|id| subject(id, frame)).collect()).collect()
}

fn against_dolly(mut rig: Rig, frames: Vec<Vec<Subject>>) -> Pair {
    let mut dolly: CameraRig =
        CameraRig::builder().with(Position::default()).with(Smoothing::new_position(1.0)).build();
    Pair::new(move || {
        let own = timed_each(&frames, |subjects| rig.step(DT, subjects));
        let base = timed_each(&frames, |subjects| {
            dolly.driver_mut::<Position>().position =
                subjects[0].position.extend(0.0).to_array().into();
            dolly.update(DT as f32)
        });
        [own, base]
    })
}

pub(super) fn one() -> anyhow::Result<Pair> {
    let shot = Shot::new().zoom(Zoom::height(18.0)).smooth(Smooth::lerp());
    Ok(against_dolly(Rig::new(shot)?, frames(1)))
}

fn brawl() -> anyhow::Result<Rig> {
    let source = include_str!("../../../../scripts/policies/brawl.lua");
    Ok(rig_lua::Policy::loader().load_source("brawl.lua", source)?.rig())
}

/// At a quarter of the usual size the loops are a walk, and nobody comes near an edge.
pub(super) fn at_ease() -> anyhow::Result<Pair> {
    let mut frames = frames(4);
    frames.iter_mut().flatten().for_each(|subject| subject.position /= 4.0);
    Ok(against_dolly(brawl()?, frames))
}

/// The fight is played forwards and then backwards, so that its end meets its start.
pub(super) fn in_a_fight() -> anyhow::Result<Pair> {
    let fight = Fight::new(1, 16.0);
    let times = (0..600).chain((1..=600).rev()).map(|frame| f64::from(frame) * DT);
    Ok(against_dolly(brawl()?, times.map(|t| fight.at(t)).collect()))
}

/// Rooms in rows of a hundred. The subjects pass through the same ten in both levels.
pub(super) fn zones() -> anyhow::Result<Pair> {
    let level = |count: u16| {
        let room = |at: u16| {
            let (column, row) = (f32::from((at + 45) % 100) - 50.0, f32::from(at / 100));
            let area = Rect::around([column * 12.0, row * 30.0], [12.0, 30.0]);
            Zone::new(format!("room {at}"), area).watch("player").shot("main")
        };
        Rig::new((0..count).map(room).fold(Setup::from(Shot::new()), Setup::zone))
    };
    let (frames, mut rigs) = (frames(4), [level(10_000)?, level(10)?]);
    Ok(Pair::new(move || {
        rigs.each_mut().map(|rig| timed_each(&frames, |subjects| rig.step(DT, subjects)))
    }))
}
