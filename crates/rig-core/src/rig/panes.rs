//! Split screen.

use super::Rig;
use crate::{
    Area, Border, Call, Id, Name, Oversize, Pane, Panes, Split, Subject, View,
    camera::{Camera, Continuity},
};

impl Rig {
    /// The parts of the screen and their views. Unless the screen is split there is one, which has
    /// [`Self::view`]. Otherwise there is one for each player, in order of number and then of name.
    ///
    /// The promises hold in each. A player who is gone keeps their pane while they linger. A sequence
    /// has the whole screen.
    pub fn panes(&self) -> &[Pane] {
        &self.layout.panes
    }

    /// The panes a `fraction` of the way from the last step but one to the last, as
    /// [`Self::view_at`] gives one view.
    pub fn panes_at(&self, fraction: f32) -> Panes {
        let view = |camera| self.camera_view_at(camera, fraction);
        self.layout.panes_with(view, super::views::usable(fraction), &self.config, &self.world)
    }

    /// The shot that a pane shows, and the zone that selected it. Panes are counted as in
    /// [`Self::panes`]. There is nothing for one that does not exist.
    pub fn pane_shot(&self, pane: usize) -> Option<(&Name, Option<&Name>)> {
        let seat = self.layout.seats.get(pane).filter(|_| pane < self.panes().len())?;
        let selection = &self.cameras[seat.camera].shot().selection;
        Some((&selection.shot, self.zone_name(selection)))
    }

    /// The bounds of a pane's own shot or zone, if it has any and its view must now be inside them.
    /// It need not be during a blend, or under a setting that asks to see past bounds.
    pub fn pane_bounds(&self, pane: usize) -> Option<Area> {
        let camera = &self.cameras[self.layout.seats.get(pane)?.camera];
        let (limits, view) = (&camera.shot().sample.limits, self.panes().get(pane)?.view);
        let may_pass = limits.oversize == Oversize::Center || self.config.setup.shake.past_bounds;
        if may_pass || camera.blender.from.is_some() || self.announced.is_none() {
            return None;
        }
        let center = view.center.as_dvec2();
        let lap = self.wrap().lap(limits.bounds.center_or(center), center);
        let Some(outline) = &limits.space.outlines[1] else {
            let is_own = limits.bounds != self.config.bounds.region;
            return is_own.then(|| limits.bounds.moved(lap).to_rect().into());
        };
        let moved = |corner: &glam::Vec2| (corner.as_dvec2() + outline.shift + lap).as_vec2();
        Some(Area::polygon(outline.corners().iter().map(moved)))
    }

    /// The views that a subject is measured against, without their shake: a player's own pane's,
    /// and for anyone else those of all the panes. In a world that wraps, each is the copy nearest to it.
    pub fn steady_views_of(&self, subject: Id) -> impl Iterator<Item = View> {
        let (wrap, track) = (self.wrap(), || self.world.subjects.get(subject));
        let place = wrap.is_on().then(track).flatten().map(|it| it.subject.position);
        self.cameras_for(subject).iter().map(Camera::steady_view).map(move |view| View {
            center: place.map_or(view.center, |place| wrap.nearest(view.center, place)),
            ..view
        })
    }

    /// The lines to draw between the panes. Players who share a view have none between them.
    pub fn borders(&self) -> impl Iterator<Item = Border> {
        Border::among(self.panes())
    }

    /// One of the [split](Split)'s players who has no pane, since four others have.
    #[inline]
    pub fn player_without_pane(&self) -> Option<&Subject> {
        let split = self.config.split.as_ref().filter(|_| self.layout.is_full())?;
        self.subjects().find(|it| split.has_player(it) && self.layout.camera_of(it.id).is_none())
    }

    /// Changes how the screen is shared, or with `None` stops sharing it.
    pub fn set_split(&mut self, split: impl Into<Option<Split>>) {
        self.config.split = split.into();
        self.messages.note(|| Call::SetSplit(self.config.split.clone()));
        self.change(Continuity::NewCast);
    }
}
