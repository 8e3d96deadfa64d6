//! A policy's file as an asset.

use std::{io, sync::Arc};

use bevy_asset::{Asset, AssetLoader, LoadContext, io::Reader};
use bevy_reflect::TypePath;

/// The bytes of a policy, a module or a level. A [`RigPolicy`](crate::RigPolicy) loads those that it
/// needs. To have them ready sooner, load them yourself and keep the handles.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct PolicyFile(pub(super) Arc<[u8]>);

impl PolicyFile {
    /// What the file holds.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// It claims no extension, so `.lua` and `.tmx` stay with a game's own loaders.
#[derive(TypePath)]
pub(crate) struct PolicyFileLoader;

impl AssetLoader for PolicyFileLoader {
    type Asset = PolicyFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<PolicyFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(PolicyFile(bytes.into()))
    }
}
