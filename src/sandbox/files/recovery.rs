//! Finds an autosave after a crash.
//!
//! While there is an autosave, a ticket in the recovery folder names it, and the window holds a
//! lock on that ticket. The system drops the lock when the process dies, so a ticket that can be
//! locked is one that a crash left behind.

use std::{
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Document, Folders};
use crate::{formats, machine::Machine, progress::Progress, world::Build};

/// An autosave, with the lock that marks it as this window's.
#[derive(Debug)]
pub struct Recovery {
    /// What the ticket says.
    pub ticket: Ticket,
    path: PathBuf,
    _lock: File,
}

/// What an autosave is of, and where it is.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ticket {
    /// The build's title.
    pub title: String,
    /// The user's own file, if it had one.
    pub original: Option<PathBuf>,
    /// The autosave.
    pub autosave: PathBuf,
    /// Its machine. The file beside the original may be for a copy that lies elsewhere.
    #[serde(default)]
    pub machine: Option<Machine>,
}

impl Recovery {
    /// An autosave that no running window owns.
    pub(super) fn find(folders: &Folders) -> Option<Self> {
        let paths = fs::read_dir(folders.recovery())
            .ok()?
            .flatten()
            .map(|entry| entry.path());
        let tickets = paths.filter(|path| path.extension().is_some_and(|end| end == "ticket"));
        tickets
            .filter_map(Self::claim)
            .find(|found| found.ticket.autosave.is_file())
    }

    fn claim(path: PathBuf) -> Option<Self> {
        let mut lock = File::options().read(true).write(true).open(&path).ok()?;
        lock.try_lock().ok()?;
        let mut text = String::new();
        lock.read_to_string(&mut text).ok()?;
        Some(Self {
            ticket: formats::parse_ron(&text).ok()?,
            path,
            _lock: lock,
        })
    }

    /// Writes a first autosave beside the user's file, or else in the recovery folder.
    pub(super) fn create(
        build: &Build,
        machine: Option<Machine>,
        document: &Document,
        folders: &Folders,
    ) -> anyhow::Result<Self> {
        let tag = format!("autosave-{:08x}", fastrand::u32(..));
        let write = |path: PathBuf| save(build, &path).map(|()| path);
        fs::create_dir_all(folders.recovery())?;
        let beside = document
            .path
            .as_ref()
            .map(|own| own.with_extension(format!("{tag}.ron")));
        let autosave = match beside.map(write) {
            Some(Ok(path)) => path,
            _ => write(folders.recovery().join(format!("{tag}.ron")))?,
        };
        let ticket = Ticket {
            title: document.title.clone(),
            original: document.path.clone(),
            autosave,
            machine,
        };
        let path = folders.recovery().join(format!("{tag}.ticket"));
        let mut lock = File::create_new(&path)?;
        lock.lock()?;
        lock.write_all(ron::to_string(&ticket)?.as_bytes())?;
        lock.sync_all()?;
        Ok(Self {
            ticket,
            path,
            _lock: lock,
        })
    }

    /// Deletes the autosave. One that will not go is only offered again.
    pub(super) fn discard(&self) {
        _ = fs::remove_file(&self.ticket.autosave);
        _ = fs::remove_file(&self.path);
    }
}

pub(super) fn save(build: &Build, path: &Path) -> anyhow::Result<()> {
    formats::save(build, path, &Progress::default())?;
    Ok(())
}
