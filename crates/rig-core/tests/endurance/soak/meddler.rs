//! What a game does on top of a show: churn, signals, commands and bad numbers.
//!
//! Every id and name that it makes is new, so anything that the rig remembers of one is a leak.

use std::collections::VecDeque;

use fastrand::Rng;
use rig_core::{
    Data, Id, Impulse, Move, Point, Rect, Rig, Sequence, Shot, Subject, Vec2, Zone, Zoom,
};

use crate::{draw::Draw, show::SHOTS};

/// One step's input, and what the rig should say of it.
pub(super) struct Input {
    pub dt: f64,
    pub subjects: Vec<Subject>,
    /// The subject whose numbers cannot be used.
    pub spoilt: Option<Id>,
    pub bad_inputs: usize,
    pub signals: usize,
}

#[derive(Default)]
pub(super) struct Meddler {
    serial: u64,
    /// What is added to the ids of the show's actors.
    troupe: u64,
    /// Those who wander in and out, each with its velocity, and how many there should be.
    extras: Vec<(Subject, Vec2)>,
    crowd: usize,
    /// The names of the zones and points that it has added, oldest first.
    props: VecDeque<String>,
    origin: Vec2,
}

impl Meddler {
    /// Sequences look for the first few ids, so half of the troupes have those.
    pub(super) fn recast(&mut self, rng: &mut Rng) {
        self.serial += 8;
        self.troupe = if rng.bool() { 0 } else { self.serial };
        self.serial += 8;
        self.crowd = rng.pick(&[0, 0, 0, 2, 6, 24]);
    }

    pub(super) fn meddle(
        &mut self,
        rig: &mut Rig,
        rng: &mut Rng,
        dt: f64,
        mut subjects: Vec<Subject>,
    ) -> Input {
        self.serial += 1;
        self.command(rig, rng);
        self.churn(rng, dt as f32);
        subjects.iter_mut().for_each(|actor| actor.id = (actor.id.number() + self.troupe).into());
        subjects.extend(self.extras.iter().map(|(extra, _)| extra.clone()));
        subjects.iter_mut().for_each(|subject| subject.position += self.origin);
        if rng.chance(0.1) {
            rng.shuffle(&mut subjects);
        }

        let signals = if rng.chance(0.02) { rng.usize(1..4) } else { 0 };
        for _ in 0..signals {
            let name = if rng.bool() { "go".into() } else { format!("signal {}", self.serial) };
            rig.signal_with(name, Data::new().with("strength", rng.f32()));
        }
        let mut input = Input { dt, subjects, spoilt: None, bad_inputs: 0, signals };
        if rng.chance(0.03) {
            spoil(rig, rng, &mut input);
        }
        input
    }

    fn churn(&mut self, rng: &mut Rng, dt: f32) {
        let leaves = if self.extras.len() > self.crowd { 0.2 } else { 0.005 };
        self.extras.retain(|_| !rng.chance(leaves));
        if self.extras.len() < self.crowd && rng.chance(0.3) {
            let extra = Subject::new(self.serial + (1 << 32), rng.vector(25.0))
                .with_tags(rng.pick(&["red", "blue", "grey"]))
                .with_weight(rng.pick(&[0.0, 0.5, 1.0, 1.0]))
                .with_linger(rng.pick(&[0.0, 1.0]))
                .with_radius(rng.f32());
            self.extras.push((extra, rng.vector(10.0)));
        }
        for (extra, velocity) in &mut self.extras {
            extra.position += *velocity * dt;
        }
    }

    fn command(&mut self, rig: &mut Rig, rng: &mut Rng) {
        match rng.u16(..2000) {
            0..4 => rig.resize([rng.between(200.0, 4000.0), rng.between(200.0, 2200.0)]),
            4..6 => {
                let origin = rng.vector(16.0).round();
                rig.shift_origin(origin - std::mem::replace(&mut self.origin, origin));
            }
            6..10 => {
                let name = format!("prop {}", self.serial);
                let area = Rect::around(rng.vector(30.0), [15.0, 10.0]);
                if rng.bool() {
                    rig.add_zone(Zone::new(name.clone(), area).shot(rng.pick(&SHOTS))).unwrap();
                } else {
                    rig.add_point(name.clone(), Point::new(area.center())).unwrap();
                }
                self.props.push_back(name);
                self.keep_props(rig, 3);
            }
            10..14 => self.keep_props(rig, 0),
            14 => {
                let cutscene = Sequence::new(format!("cutscene {}", self.serial))
                    .then(Move::to(rng.vector(30.0)).over(0.5))
                    .then(Move::wait_for("go"))
                    .then(Move::emit("done"));
                rig.play(cutscene).unwrap();
            }
            15 => rig.set_time_scale(0.0),
            16..20 => rig.set_time_scale(1.0),
            20..24 => rig.release_all(rng.blend()).unwrap(),
            24..28 => _ = rig.remove_point("point"),
            28..32 => rig.unlock(None).unwrap(),
            _ => {}
        }
    }

    fn keep_props(&mut self, rig: &mut Rig, most: usize) {
        for name in self.props.drain(..self.props.len().saturating_sub(most)) {
            assert!(rig.remove_zone(&name) || rig.remove_point(&name), "{name} was forgotten");
        }
    }

    pub(super) fn tidy(&mut self, rig: &mut Rig) {
        self.keep_props(rig, 0);
        self.extras.clear();
        rig.set_time_scale(1.0);
        rig.release_all(0.0).unwrap();
        rig.stop(None).unwrap();
    }
}

/// Gives the rig one number that it cannot use.
fn spoil(rig: &mut Rig, rng: &mut Rng, input: &mut Input) {
    let wild = rng.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30]);
    let amount = rng.pick(&[wild, -1.0]);
    let victim = rng.choice(0..input.subjects.len()).map(|at| &mut input.subjects[at]);
    match (rng.u8(..16), victim) {
        (field @ 0..7, Some(subject)) => {
            input.spoilt = Some(subject.id);
            match field {
                0 => subject.position.x = wild,
                1 => subject.velocity = Some(Vec2::new(0.0, wild)),
                2 => subject.size.y = amount,
                3 => subject.padding = amount,
                4 => subject.weight = amount,
                5 => subject.linger = amount,
                _ => subject.progress = f32::NAN,
            }
        }
        (7, Some(subject)) => {
            let twin = subject.clone();
            input.subjects.push(twin);
        }
        (8, _) => input.dt = amount.into(),
        (9, _) => rig.resize([rng.pick(&[amount, 1e-9]), 720.0]),
        (10, _) => rig.set_time_scale(amount),
        (11, _) => rig.shift_origin([0.0, wild]),
        (12, _) => rig.shake(amount),
        (13, _) => rig.impulse(Impulse::new([wild, 0.0])),
        (14, _) => rig.set_motion_scale(amount),
        // These answer with an error and not with an event.
        _ => {
            assert!(rig.set(&Shot::new().zoom(Zoom::height(f32::NAN)), 0.2).is_err());
            assert!(rig.use_shot("a", rig_core::Blend::over(amount)).is_err());
            return assert!(rig.add_point("point", Point::new([wild, 0.0])).is_err());
        }
    }
    input.bad_inputs += 1;
}
