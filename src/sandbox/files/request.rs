//! What can be asked for about files, and what the user is asked in return.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::Recovery;
use crate::{gallery::Example, world::Edition};

/// Where a build comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// Nowhere, with the rules that it is to follow.
    Empty(Edition),
    /// The gallery.
    Example(&'static Example),
    /// A file.
    File(PathBuf),
    /// What a crash left.
    Autosave(Arc<Recovery>),
}

/// Something to do with files.
#[derive(Event, Clone, Debug)]
pub enum FileRequest {
    /// Opens another build, asking first if this one has unsaved edits.
    Open(Source),
    /// Closes the window, asking likewise.
    Quit,
    /// Runs a console command that replaces the build, asking likewise.
    Command(String),
    /// Carries out one of those without asking.
    Confirmed(Box<Self>),
    /// Saves to a path, or else to the build's own file, and then goes on with another request.
    Save(Option<PathBuf>, Option<Box<Self>>),
    /// Takes a file in hand, to be pasted.
    Paste(PathBuf),
    /// Deletes what a crash left.
    Forget(Arc<Recovery>),
}

/// What the user is being asked.
#[derive(Resource, Clone, Debug, Default)]
pub enum Question {
    /// Nothing.
    #[default]
    None,
    /// Whether to save before a request is carried out.
    SaveFirst(Box<FileRequest>),
    /// Whether to restore what a crash left.
    Recover(Arc<Recovery>),
    /// Which of an archive's builds is meant: each name, with the request that goes on with it.
    WhichBuild(Vec<(String, FileRequest)>),
    /// Whose rules a new build follows.
    WhichEdition,
    /// Which file to open.
    OpenPath,
    /// Where to save, before going on with another request.
    SavePath(Option<Box<FileRequest>>),
    /// Which file to paste.
    PastePath,
    /// Which program to load.
    ProgramPath,
    /// Where to export the waveforms.
    VcdPath,
}
