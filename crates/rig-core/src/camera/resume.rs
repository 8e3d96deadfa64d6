//! Where a camera stands, in terms that do not depend on how the solver works.

use alloc::{boxed::Box, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{
    ActiveShot, Camera, HeldMove, Role, Visibility,
    blend::Leaving,
    coast::Coast,
    context::Context,
    reversal::Leg,
    shot::{Easing, Travel},
};
use crate::{
    Blend, Id, View,
    config::ShotSelection,
    geometry::Pose,
    setup::ResolvedShot,
    shake::{Kicks, Swaying},
};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedCamera {
    pub view: View,
    /// The view before it was shaken, and how fast that was changing.
    pub steady: Pose,
    pub velocity: Pose,
    /// The part of that velocity by which it was keeping its subjects and its bounds.
    #[serde(default)]
    pub drift: Pose,
    pub shot: SavedShot,
    pub blend: Option<SavedBlend>,
    /// The whole turns that a sequence's angles are counted from, while one has the camera.
    pub turn_origin: Option<f64>,
    #[serde(default)]
    pub held_move: Option<Box<HeldMove>>,
    pub kicks: Kicks,
    /// The size, the angle and the octave that a sway had eased to.
    #[serde(default)]
    pub sway: Option<[f64; 3]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedBlend {
    pub from: SavedShot,
    pub start: f64,
    pub blend: Blend,
    #[serde(default)]
    pub leg: Option<Leg>,
    #[serde(default)]
    pub swing: Option<[f64; 2]>,
    #[serde(default)]
    pub coast: Coast,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedShot {
    pub selection: ShotSelection,
    /// Its own view, how fast that was changing, and what it was closing on.
    pub pose: Pose,
    pub velocity: Pose,
    pub goal: Pose,
    pub faces_left: bool,
    pub travel: Option<Travel>,
    /// The settings that are on their way to new values.
    pub easing: Vec<Easing>,
}

impl Camera {
    pub(crate) fn save(&self) -> SavedCamera {
        let blend = self.blender.from.as_ref();
        SavedCamera {
            view: self.view,
            steady: self.steady,
            velocity: self.keeper.velocity(),
            drift: self.keeper.drift(),
            shot: self.shot().save(),
            blend: blend.map(|it| SavedBlend {
                from: it.shot.save(),
                start: it.start,
                blend: it.blend,
                leg: it.leg.clone(),
                swing: Some(it.swing),
                coast: it.coast.clone(),
            }),
            turn_origin: self.turn_origin,
            held_move: self.held_move.clone(),
            kicks: self.shaken.kicks.clone(),
            sway: self.shaken.unsteady.sway.save(),
        }
    }

    /// A camera that goes on from where a saved one stood, with those who were `lost` still so.
    pub(crate) fn resumed(
        saved: SavedCamera,
        lost: impl Fn(Id) -> bool,
        context: &Context,
    ) -> Self {
        let SavedCamera { view, steady, velocity, shot, blend, turn_origin, held_move, .. } = saved;
        let mut camera = Self::new(shot.selection.clone(), context.config);
        camera.keeper.view.pose = steady;
        let feedback = camera.keeper.view;
        let resumed = |saved: SavedShot| {
            // A shot that a reload has removed keeps going until the blend from it ends.
            let settings = context
                .config
                .resolve(&saved.selection)
                .unwrap_or_else(|| ResolvedShot::new(context.config.unit()));
            let origin = saved.selection.has_own_angle().then_some(turn_origin.unwrap_or(0.0));
            let mut shot = ActiveShot::new(
                saved.selection.clone(),
                settings,
                (&feedback, origin),
                Role::for_each(context.tracks(), Vec::new()),
            );
            shot.resume(saved, context, &feedback);
            shot
        };
        camera.blender.to = resumed(shot);
        if let Some(SavedBlend { from, start, blend, leg, swing, coast }) = blend {
            let (shot, swing) = (resumed(from), swing.unwrap_or([1.0; 2]));
            camera.blender.from = Some(Leaving { shot, start, blend, leg, swing, coast });
        }
        let standing = |id| if lost(id) { Visibility::Lost } else { Visibility::Exempt };
        camera.keeper.watch.all =
            context.tracks().iter().map(|track| standing(track.subject.id)).collect();
        let now = context.clock().now;
        camera.keeper.resume(
            context,
            &camera.blender.smoothed(camera.blender.mix(now), now),
            [velocity, saved.drift],
        );

        let shaken = Pose {
            center: view.center.as_dvec2(),
            height: view.height.into(),
            rotation: view.rotation.into(),
        };
        (camera.shaken.pose, camera.shaken.kicks) = (shaken, saved.kicks);
        camera.shaken.unsteady.sway = Swaying::resumed(saved.sway);
        Self { view, steady, previous: shaken, turn_origin, held_move, will_cut: false, ..camera }
    }
}
