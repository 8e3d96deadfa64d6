//! The part of a saved rig that every later release reads: its configuration, and where things stand.

use alloc::{collections::BTreeSet, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::{
    Id, Name, Rig,
    camera::{Camera, Chooser, Context, Continuity, Placement, SavedCamera},
    config::Config,
    layout::{ScreenLayout, Seat},
    rig::{Cinema, Directed, Lineage, Lost, Messages, Request},
    shake::Shaker,
    triggers::Triggers,
    world::{Occupancy, Points, SavedSubject, StepClock, Time, Tracker, World},
};

#[derive(Serialize, Deserialize)]
pub(super) struct Durable {
    pub config: Config,
    pub clock: StepClock,
    #[serde(default)]
    pub time: Option<Time>,
    pub subjects: Vec<SavedSubject>,
    pub points: Points,
    pub occupancy: Occupancy,
    pub cinema: Cinema,
    pub shake: Shaker,
    pub cameras: Vec<SavedCamera>,
    pub seats: Vec<SavedSeat>,

    /// A cut and a change of shot that have been asked for since the last step.
    pub will_cut: bool,
    pub request: Option<Request>,
    pub has_had_subjects: bool,
    pub was_cut: bool,

    pub messages: Messages,
    pub announced: Option<Name>,
    pub lost: BTreeSet<Id>,
    pub triggers: Triggers,
    #[serde(default)]
    pub directed: Directed,
}

/// A player who has a pane, or with none, everyone.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedSeat {
    pub player: Option<Id>,
    pub chooser: Chooser,
    pub camera: usize,
}

impl Durable {
    pub(super) fn of(rig: &Rig) -> Self {
        let seat = |it: &Seat| SavedSeat {
            player: it.player,
            chooser: it.chooser.clone(),
            camera: it.camera,
        };
        let ids = rig.world.subjects.tracks.iter().map(|track| track.subject.id);
        Self {
            config: rig.config.clone(),
            clock: rig.world.clock,
            time: Some(rig.world.time),
            subjects: rig.world.subjects.save(),
            points: rig.world.points.clone(),
            occupancy: rig.world.occupancy.clone(),
            cinema: rig.cinema.clone(),
            shake: rig.shaker.clone(),
            cameras: rig.cameras.iter().map(Camera::save).collect(),
            seats: rig.layout.seats.iter().map(seat).collect(),
            will_cut: rig.continuity == Continuity::Cuts,
            request: rig.request,
            has_had_subjects: rig.has_had_subjects,
            was_cut: rig.was_cut,
            messages: rig.messages.clone(),
            announced: rig.announced.clone(),
            lost: ids
                .zip(&rig.lost.all)
                .filter_map(|(id, is_lost)| is_lost.then_some(id))
                .collect(),
            triggers: rig.triggers.clone(),
            directed: rig.directed.clone(),
        }
    }

    /// A rig whose cameras start again from where the saved ones stood.
    pub(super) fn resume(mut self) -> Result<Rig, String> {
        if self.seats.is_empty() || self.seats.iter().any(|seat| seat.camera >= self.cameras.len())
        {
            return Err("this saved rig is damaged: a pane has no camera".into());
        }
        let subjects = Tracker::resumed(core::mem::take(&mut self.subjects), self.clock.time_scale);
        let world = World {
            clock: self.clock,
            time: self.time.unwrap_or(Time::all_at(self.clock)),
            subjects,
            points: self.points.clone(),
            occupancy: Occupancy::default(),
        };
        let (config, bars) = (&self.config, &self.cinema.overlay[0]);
        let resumed = |(at, saved): (usize, SavedCamera)| {
            if self.announced.is_none() {
                return Camera::new(saved.shot.selection, config);
            }
            let others =
                self.seats.iter().filter(|seat| seat.camera != at).filter_map(|seat| seat.player);
            let pane =
                &Placement { others: others.collect(), ..Placement::whole(saved.view.screen) };
            let context = Context::new((config, &world), pane, bars, Continuity::NewLimits);
            Camera::resumed(saved, |id| self.lost.contains(&id), &context)
        };
        let cameras: Vec<_> =
            core::mem::take(&mut self.cameras).into_iter().enumerate().map(resumed).collect();
        let seats = self.seats.iter().map(|SavedSeat { player, chooser, camera }| {
            Seat::new(*player, chooser.clone(), cameras[*camera].shot().selection.clone(), *camera)
        });
        let layout = ScreenLayout::new(seats.collect(), &cameras, config, &world);
        Ok(self.assemble(world.subjects, cameras, layout))
    }

    pub(super) fn assemble(
        mut self,
        subjects: Tracker,
        cameras: Vec<Camera>,
        layout: ScreenLayout,
    ) -> Rig {
        self.config.zones.reindex();
        let all = subjects.tracks.iter().map(|track| self.lost.contains(&track.subject.id));
        let lost = Lost { all: all.collect(), any: !self.lost.is_empty() };
        Rig {
            config: self.config,
            world: World {
                clock: self.clock,
                time: self.time.unwrap_or(Time::all_at(self.clock)),
                subjects,
                points: self.points,
                occupancy: self.occupancy,
            },
            cinema: self.cinema,
            shaker: self.shake,
            cameras,
            layout,
            continuity: if self.will_cut { Continuity::Cuts } else { Continuity::NewSettings },
            request: self.request,
            has_had_subjects: self.has_had_subjects,
            was_cut: self.was_cut,
            messages: self.messages,
            announced: self.announced,
            lost,
            triggers: self.triggers,
            directed: self.directed,
            lineage: Lineage::starting_at(self.clock.step),
        }
    }
}
