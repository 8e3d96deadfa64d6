//! Split screen. A fixed layout runs a whole rig for each player, and the dynamic one offsets this one.

use alloc::vec::Vec;

use glam::Vec2;

use super::Rig;
use crate::{
    Border, Cast, Director, Event, Id, Layout, Name, Pane, Split,
    guard::{Join, tell},
    setup::Dial,
    split::{self, Fate, Parting, Shared},
    track::{Track, Tracker},
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Panes {
    pub split: Option<Split>,
    pub all: Vec<Pane>,
    pub players: Vec<Id>,
    parting: Parting,
    /// In a fixed layout, each player's own rig.
    rigs: Vec<(Id, Rig)>,
}

impl Panes {
    pub(super) fn shift(&mut self, by: Vec2) {
        self.rigs.iter_mut().for_each(|(_, rig)| rig.shift_origin(by));
        self.all.iter_mut().for_each(|pane| pane.view.center += by);
        self.parting.shift(by.as_dvec2());
    }
}

impl Rig {
    /// The parts of the screen and their views. Unless the screen is split there is one, which has
    /// [`Self::view`]. Otherwise there is one for each player, in order of id.
    ///
    /// The promises hold in each. A player who is gone keeps their pane while they linger. A sequence
    /// has the whole screen.
    pub fn panes(&self) -> &[Pane] {
        &self.panes.all
    }

    /// The lines to draw between the panes. Players who share a view have none between them.
    pub fn borders(&self) -> impl Iterator<Item = Border> {
        let panes = self.panes();
        let pairs = (0..panes.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
        pairs.filter_map(|(one, other)| Border::between(&panes[one], &panes[other]))
    }

    /// Changes how the screen is shared, or with `None` stops sharing it.
    pub fn set_split(&mut self, split: impl Into<Option<Split>>) {
        self.panes.split = split.into();
    }

    /// Whether a subject is held in the view, or in a pane of its own.
    pub(super) fn is_kept(&self, track: &Track) -> bool {
        // As a sequence takes the screen, the panes last until they have merged.
        let is_apart = || self.panes().iter().any(|pane| pane.player == Some(track.subject.id));
        let in_pane = track.has_pane || is_apart();
        !track.lost && if in_pane { track.held_in_pane } else { self.shaken.holds(track) }
    }

    /// Decides who has a pane on this step.
    #[inline]
    pub(super) fn seat_players(&mut self) {
        let Panes { split, players, .. } = &mut self.panes;
        let mark = |tracker: &mut Tracker, players: &[Id], has_pane: bool| {
            for player in players {
                tracker.get_mut(*player).into_iter().for_each(|track| track.has_pane = has_pane);
            }
        };

        mark(&mut self.tracker, players, false);
        players.clear();
        if let Some(split) = split {
            split::find_players(&split.players, &self.tracker, players);
            mark(&mut self.tracker, players, players.len() > 1 && !self.sequence_has_camera);
        }
    }

    /// Lays out the panes once this rig's own view is solved.
    #[inline]
    pub(super) fn lay_out(&mut self, join: Join, director: &mut dyn Director) {
        self.panes.all.clear();
        let layout = self.panes.split.as_ref().map(|split| split.layout);
        if layout != Some(Layout::Dynamic) {
            self.panes.parting.clear();
        }
        match layout {
            None => self.panes.rigs.clear(),
            Some(Layout::Dynamic) => self.part(join),
            Some(layout) => self.step_own_rigs(layout, join, director),
        }
        if self.panes.all.is_empty() {
            self.panes.all.push(Pane::whole(self.view));
        }
    }

    fn part(&mut self, join: Join) {
        let recipe = &self.mixer.to.recipe;
        let shared = Shared {
            scene: &self.scene,
            limits: &self.outlooks[self.mixer.to.seat].limits,
            lens: self.guard.lens(&self.scene, 0.0),
            bounds: self.guard.bounds,
            view: self.view,
            steady: self.guard.pose,
            shaken: self.shaken.pose,
            half_life: recipe[Dial::PanX].max(recipe[Dial::PanY]),
            parts: !self.sequence_has_camera,
            cut: join == Join::Cuts,
        };
        let Panes { all, players, parting, rigs, .. } = &mut self.panes;
        rigs.clear();
        parting.advance(players, &self.tracker, &shared, all);
        for (player, fate) in parting.fates() {
            report(&mut self.tracker, player, fate, &self.mixer.to.take.shot, &mut self.events);
        }
    }

    fn step_own_rigs(&mut self, layout: Layout, join: Join, director: &mut dyn Director) {
        let count = self.panes.players.len();
        if count < 2 {
            return self.panes.rigs.clear();
        }
        let mut rigs = core::mem::take(&mut self.panes.rigs);
        rigs.retain(|(player, _)| self.panes.players.contains(player));
        for at in 0..count {
            let player = self.panes.players[at];
            if rigs.get(at).is_none_or(|(known, _)| *known != player) {
                rigs.insert(at, (player, self.understudy()));
            }
            let (rig, viewport) =
                (&mut rigs[at].1, split::viewport(layout, at, count, self.screen));
            rig.resize(viewport.size().max([1.0; 2].into()));
            rig.follow_lead_of(self, join);
            let is_seen = |id: Id| id == player || !self.panes.players.contains(&id);
            rig.step_with(
                self.scene.dt,
                self.given_subjects().filter(|subject| is_seen(subject.id)),
                director,
            );

            let fate = |track: &Track| Fate { held: rig.is_kept(track), lost: track.lost };
            let fate = rig.tracker.get(player).map(fate).unwrap_or_default();
            report(&mut self.tracker, player, fate, rig.shot(), &mut self.events);
            if !self.sequence_has_camera {
                self.panes.all.push(Pane::new(rig.view(), viewport, self.screen, Some(player)));
            }
        }
        self.panes.rigs = rigs;
    }

    /// A rig for one pane, about to take this step.
    fn understudy(&self) -> Self {
        let mut rig = Self { panes: Panes::default(), ..self.clone() };
        (rig.tracker, rig.timeline, rig.sequence_has_camera) = Default::default();
        (rig.scene.now, rig.scene.step) = (self.scene.then, self.scene.step - 1);
        (rig.events_given, rig.join) = (Some(rig.events.len()), Join::Cuts);
        rig
    }

    /// Takes over whatever the game and the director have told `lead`.
    fn follow_lead_of(&mut self, lead: &Self, join: Join) {
        self.chooser.follow(&lead.chooser);
        self.shaker.clone_from(&lead.shaker);
        self.scene.follow(&lead.scene);
        if self.revision.0 != lead.revision.0 {
            (self.setup, self.overrides) = (lead.setup.clone(), lead.overrides.clone());
            self.retune(lead.revision.1);
            self.revision = lead.revision;
        }
        // A cut by a sequence or by a change of zone is the lead's own business.
        let is_asked_for = join == Join::Cuts && lead.was_asked_to_cut;
        self.join = self.join.max(if is_asked_for { Join::Cuts } else { join.min(Join::Changes) });
    }
}

/// Only their own pane can lose a player who has one.
fn report(tracker: &mut Tracker, player: Id, fate: Fate, shot: &Name, events: &mut Vec<Event>) {
    if fate.lost {
        tracker.stir(player);
    }
    let Some(track) = tracker.get_mut(player) else { return };
    track.held_in_pane = fate.held && !fate.lost;
    if track.has_pane {
        tell(track, fate.lost, shot, events);
    }
}

/// A director steers the lead rig, and only weighs for a pane's.
pub(super) struct WeighsOnly<'a, D: ?Sized>(pub &'a mut D);

impl<D: Director + ?Sized> Director for WeighsOnly<'_, D> {
    fn weigh(&mut self, cast: &mut Cast) {
        self.0.weigh(cast);
    }
}
