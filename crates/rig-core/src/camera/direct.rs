//! Giving the camera to the shot in play, or to a sequence's moves.

use alloc::{borrow::Cow, sync::Arc, vec::Vec};

use super::{
    ActiveShot, Camera, Role,
    choose::Chooser,
    context::{Context, Continuity},
    shot::Travel,
};
use crate::{
    Aim, Blend, Move, Name, Select, Shot, Smooth, Zoom,
    config::ShotSelection,
    geometry::{Pose, Spline, unwrapped},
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

    /// Gives it to the shot in `play`. Without a `blend`, the configuration says how.
    #[inline]
    pub(crate) fn resume(
        &mut self,
        play: &ShotSelection,
        blend: Option<Blend>,
        time: f64,
        context: &Context,
    ) {
        self.turn_origin = None;
        let current = &self.shot().selection;
        if play != current {
            let blend = blend.unwrap_or_else(|| context.config.blend(current, play));
            self.switch(play.clone(), blend, time, context);
        }
    }

    /// Has the shot start again on its goal, if this step is a cut.
    pub(crate) fn apply_cut(&mut self) {
        if self.will_cut {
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

    pub(super) fn switch(
        &mut self,
        selection: ShotSelection,
        blend: Blend,
        time: f64,
        context: &Context,
    ) {
        let Some(settings) = context.config.resolve(&selection) else { return };
        let origin = self.turn_origin.filter(|_| selection.has_own_angle());
        let shot = ActiveShot::new(
            selection,
            settings,
            (&self.keeper.view, origin),
            Role::for_each(context.tracks(), core::mem::take(&mut self.blender.spare)),
        );
        self.blender.switch(shot, blend, time, context.clock());
        if blend.seconds() == 0.0 {
            self.will_cut = true;
            self.blender.cut();
        }
    }

    /// Starts one of a sequence's moves at `time`.
    pub(crate) fn go(
        &mut self,
        (target, next): (&Target, &Move),
        sequence: &Name,
        chooser: &Chooser,
        time: f64,
        context: &Context,
    ) {
        // The view's whole turns are set aside as a sequence starts, so that its angles keep their meaning.
        let selection = &self.shot().selection;
        let is_another = selection.scripted && selection.shot != *sequence;
        let origin = self.turn_origin.filter(|_| !is_another);
        let origin =
            *self.turn_origin.insert(origin.unwrap_or(unwrapped(0.0, self.steady.rotation)));

        let (blend, here) = (next.blend(), self.whereabouts(time, context));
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
                height.or(Some(here.height as f32)),
                rotation.or(Some((here.rotation - origin) as f32)),
            );
            ShotSelection { own, scripted: true, ..ShotSelection::new(sequence.clone(), None) }
        };
        let nobody = || Select::ids([0; 0]);
        let at =
            |point| exact.clone().subjects(nobody()).aim(Aim::point(point)).smooth(Smooth::none());
        let current = self.shot().selection.clone();
        let own = || current.own.as_deref().cloned().unwrap_or_default();

        match target {
            Target::Point(point) => {
                self.switch(scripted(at(*point), next.height, next.rotation), blend, time, context)
            }
            Target::Subject(id) => {
                let shot = exact.clone().subjects(Select::ids([*id]));
                self.switch(scripted(shot, next.height, next.rotation), blend, time, context);
            }
            Target::Shot(shot) => {
                let own = framed(Shot::new(), next.height, next.rotation);
                self.switch(
                    ShotSelection { own, ..chooser.select(shot.clone(), context.config) },
                    blend,
                    time,
                    context,
                );
            }
            Target::Path(points) => {
                // The path starts where the camera is. The blend only carries its velocity over.
                let joining = Blend::over((blend.seconds() as f32 / 4.0).min(0.4));
                self.switch(
                    scripted(at(here.center.as_vec2()), None, None),
                    joining,
                    time,
                    context,
                );
                let path =
                    Spline::through(here.center, points.iter().map(|point| point.as_dvec2()));
                self.blender.to.travel = Some(Travel { path, blend, start: time });
                self.go((&Target::Same, next), sequence, chooser, time, context);
            }
            // Easing the numbers of a move that is under way lets the two run together.
            Target::Same
                if current.scripted
                    && blend.seconds() > 0.0
                    && self.shot().turn_origin() == Some(origin) =>
            {
                let selection = ShotSelection {
                    own: framed(own(), next.height, next.rotation),
                    ..current.clone()
                };
                if let Some(settings) = context.config.resolve(&selection) {
                    self.blender.to.ease_to(settings, blend, time, context);
                    self.blender.to.selection = selection;
                }
            }
            Target::Same => {
                let rotation = next
                    .rotation
                    .or(self.shot().turn_origin().map(|_| (here.rotation - origin) as f32));
                let (own, travel) =
                    (framed(own().keep(false), next.height, rotation), self.shot().travel.clone());
                self.switch(ShotSelection { own, ..current.clone() }, blend, time, context);
                self.blender.to.travel = travel;
            }
        }
    }

    /// Where a move that starts at `time` starts from. Its rotation is before any reduced motion.
    fn whereabouts(&self, time: f64, context: &Context) -> Pose {
        let (shot, arrived) = (self.shot(), self.blender.progress(time + TIME_TOLERANCE) == 1.0);
        let mut pose = self.steady;
        // A shot that has not been stepped, or a move that has just ended, is ahead of the last view.
        if arrived && (shot.is_fresh() || shot.selection.scripted) {
            pose = shot.preview(context, &self.keeper.view, time).pose();
        } else if arrived && self.blender.from.is_some() {
            pose = shot.pose();
        }
        // A zoom that the sequence has begun goes on to its height, whichever move takes over.
        let is_zooming = shot.selection.scripted
            || shot.selection.own.as_ref().is_some_and(|own| own.zoom.is_some());
        let height = if is_zooming { shot.target(Param::MinHeight) } else { pose.height };
        Pose { height, rotation: shot.target_rotation(), ..pose }
    }
}
