//! A camera in a world that wraps: the subjects that it sees, and crossing the seam.

use alloc::{borrow::Cow, boxed::Box};

use glam::DVec2;

use super::{
    Camera,
    context::{Context, Continuity},
    unroll::{Shown, Unrolled},
};
use crate::{config::Config, world::Track};

impl Camera {
    /// Chooses the copy of each subject for this step. The caller gives them back when it ends.
    /// Also says what that has changed.
    #[inline(never)]
    pub(super) fn unroll(&mut self, context: &Context) -> (Box<Unrolled>, Continuity) {
        let mut unrolled = self.unrolled.take().unwrap_or_default();
        // A shot that has come and gone within this step must choose its copy of the world too.
        if let Some(from) = self.blender.from.as_mut().filter(|from| from.shot.is_fresh()) {
            Unrolled::for_shot(&mut from.shot, self.steady, context);
        }
        let mut shown = Shown {
            poses: [self.steady, self.shaken.pose],
            lens: &self.keeper.lens,
            standings: &mut self.keeper.watch.all,
            leaving: self.blender.from.as_ref().map_or(&[], |from| &from.shot.roles.all),
            is_cut: self.will_cut,
            has_let_go: false,
        };
        let mut change = unrolled.update(&mut self.blender.to, &mut shown, context);
        if shown.has_let_go {
            self.shaken.let_go();
        }
        if core::mem::take(&mut self.has_crossed) {
            change = change.max(Continuity::NewCast);
        }
        (unrolled, change)
    }

    /// Before a step, goes to the copy of the world that has the level's walls, or its `leader`.
    pub(super) fn meet(&mut self, config: &Config, leader: Option<&Self>) {
        let place = leader.map_or(self.steady.center, |leader| leader.last_steady.center);
        let is_merging = leader.is_some() && self.merge.is_under_way();
        let own = if is_merging { self.merge.target } else { self.steady.center };
        let lap = config.wrap().lap(own, config.bounds.region.center_or(place));
        self.cross(lap, config);
    }

    /// After a step, comes back into the world itself, unless walls across the seam hold it.
    pub(crate) fn come_home(&mut self, config: &Config) {
        let is_walled = config.bounds.region.size().is_finite_mask();
        let lap = config.wrap().lap_home(self.view.center.as_dvec2());
        self.cross(DVec2::select(is_walled, DVec2::ZERO, lap), config);
    }

    /// Moves by whole worlds, which changes nothing on screen.
    fn cross(&mut self, lap: DVec2, config: &Config) {
        if lap == DVec2::ZERO {
            return;
        }
        self.has_crossed = true;
        self.move_by(lap, DVec2::ZERO);
        if let Some(pixels) = config.setup.pixels {
            self.snapper.shift(lap / f64::from(pixels.size));
        }
    }

    /// The copy of one of the world's tracks that the last step saw.
    pub(crate) fn seen<'a>(&self, slot: usize, track: &'a Track) -> Cow<'a, Track> {
        let mut track = Cow::Borrowed(track);
        if let Some(place) = self.unrolled.as_ref().and_then(|unrolled| unrolled.place(slot)) {
            let lap = place - track.subject.position.as_dvec2();
            track.to_mut().shift(lap);
        }
        track
    }
}
