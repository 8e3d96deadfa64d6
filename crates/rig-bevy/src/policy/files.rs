//! The files that one policy has asked for.
//!
//! Only running a policy shows which files it needs, and it cannot wait for one. So a file that has
//! not been fetched fails the run, and the policy is run again once that file has come. Each is an
//! asset of its own, so Bevy watches even one that does not exist yet.

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy_asset::{
    AssetLoadError, AssetPath, AssetServer, Assets, Handle, LoadState,
    io::{AssetReaderError, AssetSourceId},
};

use super::PolicyFile;

/// A file's bytes, or why there are none.
type Contents = Result<Arc<[u8]>, (ErrorKind, String)>;

#[derive(Debug, Default)]
struct File {
    handle: Option<Handle<PolicyFile>>,
    /// There are none until it has been fetched.
    contents: Option<Contents>,
}

/// Clones share the files.
#[derive(Clone, Debug, Default)]
pub(super) struct Files(Arc<Mutex<BTreeMap<PathBuf, File>>>);

impl Files {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<PathBuf, File>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match &self.lock().entry(path.into()).or_default().contents {
            Some(Ok(bytes)) => Ok(bytes.to_vec()),
            Some(Err((kind, why))) => Err(io::Error::new(*kind, why.clone())),
            None => Err(io::Error::other(
                "it is still being fetched; require it at the top of the file to have it in time",
            )),
        }
    }

    /// Whether every file that was asked for has come, or failed to.
    pub(super) fn are_fetched(&self) -> bool {
        self.lock().values().all(|file| file.contents.is_some())
    }

    /// Starts to fetch new files, and takes in those that have come. Returns whether any changed.
    pub(super) fn update(
        &self,
        source: &AssetSourceId,
        assets: Option<(&AssetServer, &Assets<PolicyFile>)>,
    ) -> bool {
        let mut has_changed = false;
        for (path, file) in self.lock().iter_mut() {
            let contents = match assets {
                Some((server, assets)) => {
                    let handle = file.handle.get_or_insert_with(|| {
                        let path = AssetPath::from_path_buf(path.clone());
                        server.load(path.with_source(source.clone_owned()))
                    });
                    contents(handle, server, assets)
                }
                None => Some(Err((ErrorKind::Other, "the app has no AssetPlugin".into()))),
            };
            let Some(contents) = contents else { continue };
            let is_same = match (&file.contents, &contents) {
                (Some(Ok(old)), Ok(new)) => Arc::ptr_eq(old, new) || old == new,
                (old, new) => old.as_ref() == Some(new),
            };
            has_changed |= !is_same;
            file.contents = Some(contents);
        }
        has_changed
    }
}

fn contents(
    handle: &Handle<PolicyFile>,
    server: &AssetServer,
    assets: &Assets<PolicyFile>,
) -> Option<Contents> {
    if let Some(file) = assets.get(handle) {
        return Some(Ok(file.0.clone()));
    }
    let failure = match server.load_state(handle) {
        LoadState::Loading | LoadState::Loaded => return None,
        LoadState::NotLoaded => {
            (ErrorKind::PermissionDenied, "Bevy refuses a path outside the assets folder".into())
        }
        LoadState::Failed(error) => match &*error {
            AssetLoadError::AssetReaderError(AssetReaderError::NotFound(_)) => {
                (ErrorKind::NotFound, "there is no such asset".into())
            }
            other => (ErrorKind::Other, other.to_string()),
        },
    };
    Some(Err(failure))
}
