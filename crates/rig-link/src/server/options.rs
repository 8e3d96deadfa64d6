use std::path::{Path, PathBuf};

/// How a game opens its link. Most need none of these.
#[derive(Clone, Debug, Default)]
pub struct LinkOptions {
    pub(super) name: Option<String>,
    pub(super) listed_in: Option<PathBuf>,
    assets: PathBuf,
}

impl LinkOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the viewer calls the game, in place of its program's name. Give each camera its own.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The folder that the policy's path starts from, if the game embeds its files or reads them
    /// through an asset system. The viewer reads them from there.
    #[must_use]
    pub fn assets(self, folder: impl Into<PathBuf>) -> Self {
        Self { assets: folder.into(), ..self }
    }

    /// The folder to list the game in, in place of [`folder`](crate::folder)'s.
    #[must_use]
    pub fn listed_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { listed_in: Some(folder.into()), ..self }
    }

    /// What [`Self::assets`] was given. It is empty by default.
    pub fn assets_folder(&self) -> &Path {
        &self.assets
    }
}
