//! Where the sandbox keeps its own files, and the list of recent builds.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use crate::formats;

/// The folders for settings and for state.
#[derive(Resource, Clone, Debug)]
pub struct Folders {
    /// Holds what the user edits.
    pub config: PathBuf,
    /// Holds what the sandbox remembers.
    pub data: PathBuf,
}

impl Folders {
    /// The system's usual folders, or temporary ones for a user with no home.
    pub fn of_user() -> Self {
        match ProjectDirs::from("", "", "tickloom") {
            Some(dirs) => Self {
                config: dirs.config_dir().into(),
                data: dirs.data_local_dir().into(),
            },
            None => Self::within(&std::env::temp_dir().join("tickloom")),
        }
    }

    /// Keeps everything in one folder.
    pub fn within(folder: &Path) -> Self {
        Self {
            config: folder.into(),
            data: folder.into(),
        }
    }

    /// The user's own key bindings.
    pub fn bindings(&self) -> PathBuf {
        self.config.join("bindings.ron")
    }

    pub(super) fn recovery(&self) -> PathBuf {
        self.data.join("recovery")
    }

    fn recent(&self) -> PathBuf {
        self.data.join("recent.ron")
    }
}

/// The files last opened or saved, newest first.
#[derive(Resource, Debug, Default, Deref, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Recent(Vec<PathBuf>);

impl Recent {
    const KEPT: usize = 10;

    /// The stored list. It is only a convenience, so a damaged one is an empty one.
    pub(super) fn load(folders: &Folders) -> Self {
        let text = formats::read_text(&folders.recent()).unwrap_or_default();
        formats::parse_ron(&text).unwrap_or_default()
    }

    pub(super) fn remember(&mut self, path: &Path, folders: &Folders) {
        // Another window may have added to the list.
        *self = Self::load(folders);
        self.0.retain(|known| known != path);
        self.0.insert(0, path.to_owned());
        self.0.truncate(Self::KEPT);
        if let (Ok(text), Ok(())) = (ron::to_string(self), fs::create_dir_all(&folders.data)) {
            _ = formats::write_atomically(&folders.recent(), |out| out.write_all(text.as_bytes()));
        }
    }
}
