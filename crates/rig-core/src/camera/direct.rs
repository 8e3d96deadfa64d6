//! Giving the camera to the shot in play, or to a sequence's moves.

use alloc::{borrow::Cow, sync::Arc, vec::Vec};

use glam::DVec2;

use super::{
    ActiveShot, Camera, Role,
    beside::LoneZoom,
    choose::Chooser,
    context::{Context, Continuity},
    pace,
    shot::Travel,
};
use crate::{
    Aim, Blend, Move, Name, Select, Shot, Smooth, Zoom,
    config::ShotSelection,
    geometry::{Pose, unwrapped},
    sequence::Target,
    setup::Param,
    world::TIME_TOLERANCE,
};

impl Camera {
    /// Whether a sequence has it.
    #[inline]
    pub(crate) fn is_scripted(&self) -> bool {
        self.turn_origin.is_some()
    }

    /// Whether it is on its way to one of the rig's shots.
    #[inline]
    pub(crate) fn is_blending(&self) -> bool {
        self.blender.from.is_some() && !self.shot().selection.scripted
    }

    /// Gives it to the shot in `play`. Without a `blend`, the configuration says how. Returns the
    /// seconds that it takes.
    #[inline]
    pub(crate) fn resume(
        &mut self,
        play: &ShotSelection,
        blend: Option<Blend>,
        time: f64,
        context: &Context,
    ) -> f64 {
        let was_scripted = self.turn_origin.take().is_some();
        self.lone_zoom = None;
        let current = &self.shot().selection;
        if play == current {
            return 0.0;
        }
        let blend = blend.unwrap_or_else(|| context.config.blend(current, play));
        // A sequence's times are its own, and so are those of the way back from one.
        let leg = (!was_scripted).then(|| self.blender.leg_to(play, time)).flatten();
        let blend = leg.as_ref().map_or(blend, |leg| leg.shorten(blend));
        let seconds = self.switch(play.clone(), blend, time, context);
        self.blender.from.iter_mut().for_each(|from| from.leg.clone_from(&leg));
        seconds
    }

    /// Has the shot start again on its goal, if this step is a cut.
    pub(crate) fn apply_cut(&mut self) {
        if self.will_cut {
            (self.lone_zoom, self.flows_until) = (None, None);
            self.blender.cut();
        }
    }

    /// A director may measure from the view, and before the first there is none to measure from.
    pub(crate) fn guess_view(&mut self, context: &Context) {
        self.blender.cut();
        self.steady = self.shot().preview(context, &self.keeper.view, context.clock().now).pose();
        self.view.screen = context.pane.screen;
        self.view.y_axis = context.config.setup.y_axis;
        self.view = self.view.posed(self.steady);
    }

    /// The shot that it has or would have for a `selection`, with its limits worked out.
    pub(crate) fn shot_for(
        &self,
        selection: &ShotSelection,
        context: &Context,
    ) -> Cow<'_, ActiveShot> {
        let (shot, view) = (self.shot(), &self.keeper.view);
        let is_current = shot.selection == *selection
            && !shot.is_fresh()
            && context.continuity < Continuity::NewLimits
            && self.view.screen == context.pane.screen;
        match (!is_current).then(|| context.config.resolve(selection)).flatten() {
            Some(settings) => {
                let shot = ActiveShot::new(
                    selection.clone(),
                    settings,
                    (view, None),
                    Role::for_each(context.tracks(), Vec::new()),
                );
                Cow::Owned(shot.preview(context, view, context.clock().now))
            }
            None => Cow::Borrowed(shot),
        }
    }

    /// Returns the seconds that the blend takes.
    pub(super) fn switch(
        &mut self,
        selection: ShotSelection,
        blend: Blend,
        time: f64,
        context: &Context,
    ) -> f64 {
        let Some(settings) = context.config.resolve(&selection) else { return 0.0 };
        let origin = self.turn_origin.filter(|_| selection.has_own_angle());
        let shot = ActiveShot::new(
            selection,
            settings,
            (&self.keeper.view, origin),
            Role::for_each(context.tracks(), core::mem::take(&mut self.blender.spare)),
        );
        let blend = self.timed(&shot, blend, time, context);
        let swing = self.swing(&shot, blend, time, context);
        let (view, is_unseen) = (&self.keeper.view, self.shot().is_fresh());
        let pose_of = |shot: &ActiveShot| match shot.is_fresh() {
            true => shot.preview(context, view, time).pose(),
            false => shot.pose(),
        };
        let rest = self.flows_until.take().map(|_| self.blender.rest(time, pose_of));
        self.blender.switch(shot, blend, time, context.clock());
        if let Some(from) = &mut self.blender.from {
            from.swing = swing;
            for motion in rest.into_iter().flatten() {
                // A move that began in this step is no part of the velocity that was measured.
                if is_unseen {
                    from.coast.add(motion);
                } else {
                    from.coast.carry_on(motion, time.max(context.clock().then));
                }
            }
        }
        if blend.seconds() == 0.0 {
            self.will_cut = true;
            self.blender.cut();
        }
        blend.seconds()
    }

    /// Starts one of a sequence's moves at `time`. Returns the seconds that it takes.
    pub(crate) fn go(
        &mut self,
        (target, next): (&Target, &Move),
        sequence: &Name,
        chooser: &Chooser,
        time: f64,
        context: &Context,
    ) -> f64 {
        // The view's whole turns are set aside as a sequence starts, so that its angles keep their meaning.
        let selection = &self.shot().selection;
        let is_another = selection.scripted && selection.shot != *sequence;
        let origin = self.turn_origin.filter(|_| !is_another);
        let origin =
            *self.turn_origin.insert(origin.unwrap_or(unwrapped(0.0, self.steady.rotation)));

        let (blend, here) = (next.blend(), self.whereabouts(time, context));
        let blend = match target {
            Target::Same => blend.across(|| {
                let height = next.height.map_or(here.height, f64::from);
                let rotation = next.rotation.map_or(here.rotation, |it| origin + f64::from(it));
                pace::distance(here, Pose { height, rotation, ..here })
            }),
            _ => blend,
        };
        // A move's time is its own: no smoothing adds to it.
        let exact = Shot::new().keep(false).smooth(Smooth::default().zoom(0.0));
        let framed = |shot: Shot, height: Option<f32>, rotation: Option<f32>| {
            let shot =
                height.into_iter().fold(shot, |shot, height| shot.zoom(Zoom::height(height)));
            Some(Arc::new(rotation.into_iter().fold(shot, Shot::rotation)))
        };
        let scripted = |shot: Shot, height: Option<f32>, rotation: Option<f32>| {
            let own = framed(
                shot,
                height.or(Some(here.height as f32 / context.config.comfort.chosen.view_scale)),
                rotation.or(Some((here.rotation - origin) as f32)),
            );
            ShotSelection { own, scripted: true, ..ShotSelection::new(sequence.clone(), None) }
        };
        let nobody = || Select::ids([0; 0]);
        let at =
            |point| exact.clone().subjects(nobody()).aim(Aim::point(point)).smooth(Smooth::none());
        let current = self.shot().selection.clone();
        let own = || current.own.as_deref().cloned().unwrap_or_default();

        let zoom = next.height.filter(|_| *target == Target::Same).map(|height| LoneZoom {
            heights: [here.height, height.into()],
            blend,
            start: time,
        });
        if next.height.is_some() && !matches!(target, Target::Path(_))
            || matches!(target, Target::Shot(_))
        {
            self.lone_zoom = zoom;
        }

        let seconds = match target {
            Target::Point(point) => {
                let point = context.config.short_leg(here.center, *point).as_vec2();
                let selection = scripted(at(point), next.height, next.rotation);
                let seconds = self.switch(selection, blend, time, context);
                self.take_up_zoom(time, context);
                seconds
            }
            Target::Subject(id) => {
                let shot = exact.clone().subjects(Select::ids([*id]));
                let selection = ShotSelection {
                    offset: next.offset,
                    ..scripted(shot, next.height, next.rotation)
                };
                let seconds = self.switch(selection, blend, time, context);
                self.take_up_zoom(time, context);
                seconds
            }
            Target::Shot(shot) => {
                let own = framed(Shot::new(), next.height, next.rotation);
                self.switch(
                    ShotSelection { own, ..chooser.select(shot.clone(), context.config) },
                    blend,
                    time,
                    context,
                )
            }
            Target::Path(points) => {
                let (lens, _) = self.level_lens(here.rotation, context);
                let level = context.config.bounds.space();
                let place = |center: DVec2, height: f64| {
                    let wanted = Pose { center, height, ..here };
                    let (view, walls) =
                        level.nearest_view(wanted, &lens, context.config.setup.oversize);
                    (view, lens.centers_inside(walls.bounds, view.height))
                };
                let points: Vec<_> = context.config.short_legs(here.center, points).collect();
                let travel = Travel::new(here, (&points, next), time, place);
                let (seconds, height) = (travel.blend.seconds(), travel.height_at(f64::INFINITY));
                // The path starts where the camera is. The blend only carries its velocity over.
                let first =
                    next.visits.first().and_then(|it| it.seconds).map_or(seconds, f64::from);
                let flowing = self.flows_until.map_or(0.0, |end| (end - time).min(first));
                let joining = Blend::over((first / 4.0).min(0.4).max(flowing) as f32);
                let selection =
                    scripted(at(here.center.as_vec2()), height.map(|it| it as f32), None);
                self.switch(selection, joining, time, context);
                self.lone_zoom = self.lone_zoom.filter(|_| height.is_none());
                self.take_up_zoom(time, context);
                self.blender.to.travel = Some(travel);
                let beside = next.beside(next.height.filter(|_| height.is_none()), seconds);
                self.go((&Target::Same, &beside), sequence, chooser, time, context)
            }
            // Easing the numbers of a move that is under way lets the two run together.
            Target::Same
                if current.scripted
                    && blend.seconds() > 0.0
                    && !(zoom.is_some() && self.shot().has_travelling_height())
                    && self.shot().turn_origin() == Some(origin) =>
            {
                let selection = ShotSelection {
                    own: framed(own(), next.height, next.rotation),
                    ..current.clone()
                };
                if let Some(settings) = context.config.resolve(&selection) {
                    self.blender.to.ease_to(settings, blend, time, context);
                    self.blender.to.selection = selection;
                    zoom.into_iter().for_each(|zoom| self.zoom_the_leaving(zoom, time, context));
                }
                blend.seconds()
            }
            Target::Same => {
                let rotation = next
                    .rotation
                    .or(self.shot().turn_origin().map(|_| (here.rotation - origin) as f32));
                let (own, travel) =
                    (framed(own().keep(false), next.height, rotation), self.shot().travel.clone());
                self.switch(ShotSelection { own, ..current.clone() }, blend, time, context);
                self.blender.to.travel = travel
                    .map(|it| Travel { heights: it.heights.filter(|_| zoom.is_none()), ..it });
                blend.seconds()
            }
        };
        // A zoom goes on under the next move anyway.
        if next.flow > 0.0 && zoom.is_none() {
            self.flows_until = Some(time + seconds);
        }
        seconds
    }

    /// Where a move that starts at `time` starts from. Its rotation is before any reduced motion.
    pub(super) fn whereabouts(&self, time: f64, context: &Context) -> Pose {
        let (shot, arrived) = (self.shot(), self.blender.progress(time + TIME_TOLERANCE) == 1.0);
        let mut pose = self.steady;
        // A shot that has not been stepped, or a move that has just ended, is ahead of the last view.
        if let Some(end) = self.flows_until.filter(|end| *end > time) {
            // The move that it flows from goes on to its end.
            pose = shot.preview(context, &self.keeper.view, end).pose();
        } else if arrived && (shot.is_fresh() || shot.selection.scripted) {
            pose = shot.preview(context, &self.keeper.view, time).pose();
        } else if arrived {
            pose = shot.pose();
        }
        // A zoom that the sequence has begun goes on to its height, whichever move takes over.
        let is_zooming = shot.selection.scripted
            || shot.selection.own.as_ref().is_some_and(|own| own.zoom.is_some());
        let height = if is_zooming { shot.target(Param::MinHeight) } else { pose.height };
        Pose { height, rotation: shot.target_rotation(), ..pose }
    }
}
