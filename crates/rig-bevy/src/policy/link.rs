//! The live link, which opens once a policy has loaded.

use std::path::PathBuf;

use bevy_app::App;
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_log::warn;
use rig_lua::LinkOptions;

use super::RigPolicy;

/// Where the default source of assets is on the disk.
#[derive(Resource)]
pub(crate) struct AssetFolder(PathBuf);

impl AssetFolder {
    pub(crate) fn of(app: &App) -> Self {
        let plugins = app.get_added_plugins::<AssetPlugin>();
        let folder = PathBuf::from(plugins.first().map_or("", |plugin| &plugin.file_path));
        #[cfg(not(target_family = "wasm"))]
        let folder = bevy_asset::io::file::FileAssetReader::get_base_path().join(folder);
        Self(folder)
    }
}

impl RigPolicy {
    /// Opens the live link, so that `rig-viewer --attach` can show this camera, tune it and rewind
    /// it. A link that cannot be opened is logged.
    ///
    /// ```
    /// let policy = rig_bevy::RigPolicy::new("camera.lua").linked();
    /// ```
    #[must_use]
    pub fn linked(self) -> Self {
        self.linked_with(LinkOptions::new())
    }

    /// The same, with a name for the game. Its `assets` start from Bevy's folder of assets.
    #[must_use]
    pub fn linked_with(self, options: LinkOptions) -> Self {
        Self { link: Some(options), ..self }
    }
}

pub(crate) fn open_links(folder: Res<AssetFolder>, mut cameras: Query<&mut RigPolicy>) {
    for camera in cameras.iter_mut().filter(|it| it.link.is_some() && it.policy.is_some()) {
        let RigPolicy { link, policy, .. } = camera.into_inner();
        let Some((options, policy)) = link.take().zip(policy.as_mut()) else { continue };
        let assets = folder.0.join(options.assets_folder());
        if let Err(error) = policy.link_with(options.assets(assets)) {
            warn!("{error}");
        }
    }
}
