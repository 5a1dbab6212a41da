//! Which file the open build is, and whether that file is up to date.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    gallery::{self, Example},
    sandbox::Status,
    workbench::Version,
};

/// The title of the task that opens a build. The tools rest meanwhile, since an edit aimed at the
/// build in sight would reach the next one.
pub const OPENING: &str = "Opening";

/// Marked as changed whenever another build takes the place of the last, so that caches can go.
#[derive(Resource, Default)]
pub struct Opened;

/// The open build, as a file.
#[derive(Resource, Clone, Debug)]
pub struct Document {
    /// What the window calls it.
    pub title: String,
    /// Where it came from or was last saved.
    pub path: Option<PathBuf>,
    /// The version that is there, or that it was opened with.
    pub(super) saved: Option<Version>,
}

impl Default for Document {
    fn default() -> Self {
        Self {
            title: "Untitled".to_owned(),
            path: None,
            saved: Some(Version::default()),
        }
    }
}

impl Document {
    pub(super) fn of_example(example: &Example) -> Self {
        Self {
            title: example.title.to_owned(),
            ..default()
        }
    }

    pub(super) fn of_file(path: &Path) -> Self {
        if let Ok(Some(example)) = gallery::at(path) {
            return Self::of_example(example);
        }
        Self {
            title: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            path: Some(std::path::absolute(path).unwrap_or_else(|_| path.to_owned())),
            ..default()
        }
    }

    /// Whether closing it would lose no edit.
    pub fn is_saved(&self, status: &Status) -> bool {
        self.saved == Some(status.version)
    }
}
