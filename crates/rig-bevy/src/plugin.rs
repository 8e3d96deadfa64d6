//! Where everything runs.

use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetServer, AssetTrackingSystems, Assets};
use bevy_camera::CameraUpdateSystems;
use bevy_ecs::prelude::*;
use bevy_gizmos::{AppGizmoBuilder, GizmoPlugin};
use bevy_time::TimeSystems;
use bevy_transform::TransformSystems;

use crate::{
    PolicyFile, RigEvent, RigGizmos, RigSignal, draw, gizmos, panes, policy, step, target, time,
};

/// Runs every [`RigCamera`](crate::RigCamera).
///
/// It needs Bevy's `TimePlugin`, and uses assets, gizmos and the renderer if the app has them.
#[derive(Clone, Copy, Debug, Default)]
pub struct RigPlugin;

/// The plugin's systems, in the order that they run.
///
/// In `PostUpdate` they come before transforms are propagated and cameras are updated. So a frame
/// draws the view of that frame's subjects, and a camera's children move with it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RigSystems {
    /// In `PreUpdate`: policies load and reload.
    Load,
    /// In `FixedLast` and `PostUpdate`: rigs [step](crate::RigStep). Move subjects before it, and
    /// record after it.
    Step,
    /// In `PostUpdate`: Bevy's cameras take the views. Place parallax layers after it, and before
    /// `TransformSystems::Propagate`.
    Apply,
}

impl Plugin for RigPlugin {
    fn build(&self, app: &mut App) {
        let prepare = || (target::measure_screens, target::resize_rigs, step::deliver).chain();
        let frame = (RigSystems::Step, RigSystems::Apply).chain();
        app.add_message::<RigSignal>()
            .add_message::<RigEvent>()
            .init_resource::<step::SignalCursor>()
            .init_resource::<time::FrameTime>()
            .configure_sets(PreUpdate, RigSystems::Load.after(AssetTrackingSystems))
            .configure_sets(
                PostUpdate,
                frame.before(TransformSystems::Propagate).before(CameraUpdateSystems),
            )
            .add_systems(First, time::read_clocks.after(TimeSystems))
            .add_systems(PreUpdate, policy::load_policies.in_set(RigSystems::Load))
            .add_systems(FixedLast, (prepare(), step::step_fixed).chain().in_set(RigSystems::Step))
            .add_systems(
                PostUpdate,
                (
                    (prepare(), step::step_each_frame).chain().in_set(RigSystems::Step),
                    (panes::choose_panes, draw::apply_views).chain().in_set(RigSystems::Apply),
                ),
            );
        add_assets(app);
    }

    fn finish(&self, app: &mut App) {
        // Bevy's plugins may have been added after this one.
        add_assets(app);
        #[cfg(feature = "link")]
        {
            let open = policy::link::open_links.after(policy::load_policies);
            let folder = policy::link::AssetFolder::of(app);
            app.insert_resource(folder).add_systems(PreUpdate, open.in_set(RigSystems::Load));
        }
        if app.is_plugin_added::<GizmoPlugin>() {
            app.init_gizmo_group::<RigGizmos>()
                .add_systems(PostUpdate, gizmos::draw_gizmos.after(RigSystems::Apply));
        }
    }
}

fn add_assets(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<PolicyFile>>()
    {
        app.init_asset::<PolicyFile>().register_asset_loader(policy::PolicyFileLoader);
    }
}
