//! Split screen: who shares a camera, and which part of the screen each camera has.

mod fixed;
mod groups;
mod pane;
mod panes;
mod spread;

use alloc::vec::Vec;

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use groups::Grouping;
pub use pane::{Border, Pane, Panes};

use crate::{
    Id, Layout,
    camera::{Camera, Chooser, Context, Continuity, Placement},
    config::{Config, ShotSelection},
    geometry::Pose,
    world::{Viewer, World},
};

const MOST_PLAYERS: usize = 4;

type Few<T> = SmallVec<[T; MOST_PLAYERS]>;

/// In screens a second. An anchor that moves faster has jumped, and its goal fades that in.
const FASTEST_ANCHOR: f64 = 4.0;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ScreenLayout {
    /// One for each player, or one for everyone if the screen is not being shared.
    pub seats: Vec<Seat>,
    /// One for each camera.
    pub assignments: Vec<Assignment>,
    pub panes: Vec<Pane>,
    /// How the screen is divided, if the seats have more than one camera.
    layout: Layout,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Seat {
    pub player: Option<Id>,
    pub chooser: Chooser,
    /// The shot in play for this player.
    pub selection: ShotSelection,
    pub camera: usize,
    /// The first seat that it is together with.
    group: usize,
    /// In a world that wraps, where its player is from the first seat's, the short way round.
    offset: Option<DVec2>,
}

/// What one camera is to show on this step.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Assignment {
    pub placement: Placement,
    pub continuity: Continuity,
    /// The seat whose shot it shows.
    pub seat: usize,
    /// That seat's player.
    first: Option<Id>,
    /// The earlier camera that it is merging into.
    pub leader: Option<usize>,
    /// It starts on this step, for a player who has just joined.
    pub is_opening: bool,
}

impl Seat {
    pub(crate) fn new(
        player: Option<Id>,
        chooser: Chooser,
        selection: ShotSelection,
        camera: usize,
    ) -> Self {
        Self { player, chooser, selection, camera, group: 0, offset: None }
    }
}

impl ScreenLayout {
    pub(crate) fn new(
        mut seats: Vec<Seat>,
        cameras: &[Camera],
        config: &Config,
        world: &World,
    ) -> Self {
        let assignment = |camera: &Camera| Assignment {
            placement: Placement::whole(camera.view.screen),
            ..Assignment::default()
        };
        let layout = config.split.as_ref().map_or(Layout::Dynamic, |split| split.layout);
        if layout != Layout::Dynamic {
            seats.iter_mut().for_each(|seat| seat.group = seat.camera);
        }
        let mut this = Self {
            seats,
            assignments: cameras.iter().map(assignment).collect(),
            panes: Vec::new(),
            layout,
        };
        this.draw_panes(cameras, config, world);
        this
    }

    /// Whether there is nothing to decide, for as long as the subjects only move.
    #[inline]
    pub(crate) fn is_whole(&self) -> bool {
        self.seats.len() == 1
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.seats.len() == MOST_PLAYERS
    }

    /// The shot in play for each seat.
    pub(crate) fn selections(&self) -> Few<ShotSelection> {
        self.seats.iter().map(|seat| seat.selection.clone()).collect()
    }

    /// The camera that alone shows a player.
    pub(crate) fn camera_of(&self, player: Id) -> Option<usize> {
        self.seats.iter().find(|seat| seat.player == Some(player)).map(|seat| seat.camera)
    }

    /// Seats the players, chooses the shot of each, and gives each group of them a camera. A
    /// sequence has the whole screen. `context` is for the whole screen.
    pub(crate) fn assign(
        &mut self,
        cameras: &mut Vec<Camera>,
        context: &Context,
        is_scripted: bool,
    ) {
        let Context { config, world, .. } = *context;
        let was_dynamic = self.layout == Layout::Dynamic;
        self.layout = config.split.as_ref().map_or(self.layout, |split| split.layout);
        if config.split.is_some() || !was_dynamic || cameras.len() == 1 {
            self.seat_players(config, world);
        } else {
            // The split has been switched off, and the panes last until they have merged.
            self.reseat(
                self.players().into_iter().filter(|id| world.subjects.get(*id).is_some()).collect(),
            );
        }
        let (players, is_dynamic) = (self.players(), self.layout == Layout::Dynamic);
        for seat in &mut self.seats {
            let others: Few<Id> =
                players.iter().copied().filter(|id| seat.player != Some(*id)).collect();
            seat.selection = seat.chooser.choose(
                config,
                world,
                Viewer { others: &others, waits_for_others: is_dynamic },
            );
        }

        let is_together = self.is_whole() || is_scripted || config.split.is_none();
        let grouping = match (is_together, is_dynamic) {
            (true, _) => Grouping::new([0; MOST_PLAYERS]),
            (false, true) => groups::group(&mut self.seats, cameras, context),
            (false, false) => Grouping::new([0, 1, 2, 3]),
        };
        for (seat, group) in self.seats.iter_mut().zip(grouping.groups) {
            seat.group = group;
        }
        if is_together && !is_dynamic {
            let first = self.seats[0].camera;
            self.seats.iter_mut().for_each(|seat| seat.camera = first);
        }
        self.assignments.iter_mut().for_each(|it| it.is_opening = false);
        self.share_out(cameras, world);
        (0..cameras.len()).for_each(|camera| self.place(camera, &grouping, config, world.clock.dt));
    }

    fn players(&self) -> Few<Id> {
        self.seats.iter().filter_map(|seat| seat.player).collect()
    }

    /// The first few by number, then by name. A player keeps their seat while they linger.
    fn seat_players(&mut self, config: &Config, world: &World) {
        let mut players = SmallVec::<[_; MOST_PLAYERS + 1]>::new();
        if let Some(split) = &config.split {
            let subjects = world.subjects.tracks.iter().map(|track| &track.subject);
            for key in subjects.filter(|it| split.has_player(it)).map(|it| it.listing_key()) {
                players.insert(players.partition_point(|earlier| *earlier < key), key);
                players.truncate(MOST_PLAYERS);
            }
        }
        self.reseat(players.into_iter().map(|(_, id)| id).collect());
    }

    fn reseat(&mut self, players: Few<Id>) {
        if players == self.players() || players.len() < 2 && self.is_whole() {
            return;
        }
        let known = |id: &Id| self.seats.iter().find(|seat| seat.player == Some(*id));
        let first = players.iter().find_map(known).unwrap_or(&self.seats[0]);
        let seat = |id: &Id| Seat { player: Some(*id), ..known(id).unwrap_or(first).clone() };
        self.seats = match players.len() {
            0 | 1 => Vec::from([Seat { player: None, ..first.clone() }]),
            _ => players.iter().map(seat).collect(),
        };
    }

    /// Copies a camera whose players have parted, drops one that has none, and puts them in the
    /// order of their seats.
    fn share_out(&mut self, cameras: &mut Vec<Camera>, world: &World) {
        let mut sources = SmallVec::<[(usize, usize); MOST_PLAYERS]>::new();
        for seat in &mut self.seats {
            let source = (seat.camera, seat.group);
            seat.camera = sources.iter().position(|it| *it == source).unwrap_or_else(|| {
                sources.push(source);
                sources.len() - 1
            });
        }
        if sources.iter().map(|(camera, _)| *camera).eq(0..cameras.len()) {
            return;
        }
        *cameras = sources.iter().map(|(camera, _)| cameras[*camera].clone()).collect();
        self.assignments =
            sources.iter().map(|(camera, _)| self.assignments[*camera].clone()).collect();
        for (at, (camera, assignment)) in cameras.iter_mut().zip(&mut self.assignments).enumerate()
        {
            let has_joined = |seat: &Seat| {
                seat.player.and_then(|id| world.subjects.get(id)).is_some_and(|it| it.is_new)
            };
            if self.seats.iter().filter(|seat| seat.camera == at).all(has_joined)
                && !camera.will_cut()
            {
                assignment.is_opening = true;
                camera.cut();
            }
        }
    }

    /// The size of the part of the `whole` viewport that a camera's view fills.
    pub(crate) fn screen_of(&self, camera: usize, whole: Vec2) -> Vec2 {
        let seats = &self.seats;
        let group = seats.iter().find(|seat| seat.camera == camera).map_or(0, |seat| seat.group);
        if self.layout == Layout::Dynamic || seats.iter().all(|seat| seat.group == group) {
            return whole;
        }
        fixed::viewport(self.layout, group, seats.len(), whole).size().max(Vec2::ONE)
    }

    fn place(&mut self, camera: usize, grouping: &Grouping, config: &Config, dt: f64) {
        let (seats, count) = (&self.seats, self.seats.len());
        let group = seats.iter().find(|seat| seat.camera == camera).map_or(0, |seat| seat.group);
        let is_parted = seats.iter().any(|seat| seat.group != group);
        let screen = self.screen_of(camera, config.viewport_size());
        let others = seats
            .iter()
            .filter(|seat| seat.group != group)
            .filter_map(|seat| seat.player)
            .collect();
        let own = seats.iter().filter(|seat| {
            seat.group == group && self.layout == Layout::Dynamic && config.split.is_some()
        });
        let players = own.filter_map(|seat| seat.player).collect();
        let elsewhere = seats
            .iter()
            .filter(|seat| seat.camera != camera)
            .filter_map(|seat| seat.player)
            .collect();
        let anchor = if is_parted { grouping.anchor(group, count) } else { Pose::ZERO };

        let assignment = &mut self.assignments[camera];
        let last = &assignment.placement;
        let moved = anchor - last.anchor[1];
        let is_new = (&players, &others) != (&last.players, &last.others)
            || last.screen != screen
            || moved.center.length() > FASTEST_ANCHOR * dt
            || moved.height.abs() > FASTEST_ANCHOR * dt * anchor.height;
        let anchor = [if is_new { anchor } else { last.anchor[1] }, anchor];
        assignment.placement =
            Placement { players, others, elsewhere, anchor, ..Placement::whole(screen) };
        assignment.continuity = if is_new { Continuity::NewCast } else { Continuity::Continues };
        // A merge into one camera must be called off before one into another starts.
        let is_regrouped =
            core::mem::replace(&mut assignment.first, seats[group].player) != seats[group].player;
        assignment.seat = group;
        assignment.leader =
            Some(seats[group].camera).filter(|leader| *leader != camera && !is_regrouped);
    }

    /// Drops each camera that has come to show just what its leader does.
    pub(crate) fn merge(&mut self, cameras: &mut Vec<Camera>) {
        for at in (1..cameras.len()).rev() {
            let Some(leader) = self.assignments[at].leader else { continue };
            if cameras[at].has_merged_with(&cameras[leader]) {
                cameras.remove(at);
                self.assignments.remove(at);
                for seat in self.seats.iter_mut().filter(|seat| seat.camera >= at) {
                    seat.camera = if seat.camera == at { leader } else { seat.camera - 1 };
                }
            }
        }
    }
}
