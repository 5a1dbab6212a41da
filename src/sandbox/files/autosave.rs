//! Keeps unsaved edits in a file beside the user's own, and finds that file after a crash.
//!
//! While there is an autosave, a ticket in the recovery folder names it, and the window holds a
//! lock on that ticket. The system drops the lock when the process dies, so a ticket that can be
//! locked is one that a crash left behind.

use std::{
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

use anyhow::Context;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Document, Folders, Question};
use crate::{
    formats,
    progress::Progress,
    sandbox::{Frame, Notice, Status, Worker, editing::Version, worker::Outbox},
    sim::Simulation,
    world::Build,
};

/// The time from an edit to the autosave that holds it.
const DELAY: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    let crashed = Recovery::find(app.world().resource());
    app.insert_resource(crashed.map_or(Question::None, |found| Question::Recover(Arc::new(found))))
        .init_resource::<Autosave>()
        .add_systems(Update, keep_up.in_set(Frame::Act));
}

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
}

impl Recovery {
    /// An autosave that no running window owns.
    fn find(folders: &Folders) -> Option<Self> {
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
    fn create(build: &Build, document: &Document, folders: &Folders) -> anyhow::Result<Self> {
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

fn save(build: &Build, path: &Path) -> anyhow::Result<()> {
    formats::save(build, path, &Progress::default())?;
    Ok(())
}

/// The autosave of the open build.
#[derive(Resource, Default)]
pub(super) struct Autosave {
    /// Shared with the thread that writes, which holds the lock while it does.
    slot: Arc<Mutex<Slot>>,
    /// The version last written.
    version: Option<Version>,
    waited: Duration,
}

#[derive(Default)]
struct Slot {
    recovery: Option<Arc<Recovery>>,
    /// The work was saved or given up, so a write that was still on its way must not happen.
    closed: bool,
}

impl Autosave {
    /// Goes on with an autosave that was restored.
    pub fn adopt(&mut self, recovery: Arc<Recovery>) {
        self.slot = Arc::new(Mutex::new(Slot {
            recovery: Some(recovery),
            closed: false,
        }));
    }

    /// Deletes the autosave, once any write to it is over.
    pub fn discard(&mut self) {
        let old = std::mem::take(self);
        let mut slot = old.slot.lock().unwrap_or_else(PoisonError::into_inner);
        slot.closed = true;
        if let Some(recovery) = slot.recovery.take() {
            recovery.discard();
        }
    }
}

fn keep_up(
    mut autosave: ResMut<Autosave>,
    document: Res<Document>,
    status: Res<Status>,
    folders: Res<Folders>,
    time: Res<Time<Real>>,
    worker: Res<Worker>,
) {
    if document.is_saved(&status) {
        if autosave.version.is_some() {
            autosave.discard();
        }
        return;
    }
    let writing = Arc::strong_count(&autosave.slot) > 1;
    // A snapshot would finish a tick that the user is stepping through.
    if autosave.version == Some(status.version) || writing || status.stage.is_some() {
        return;
    }
    autosave.waited += time.delta();
    if autosave.waited >= DELAY {
        (autosave.version, autosave.waited) = (Some(status.version), Duration::ZERO);
        let (slot, document, folders) = (autosave.slot.clone(), document.clone(), folders.clone());
        worker.run(move |world| {
            let build = world.resource_mut::<Simulation>().snapshot();
            let outbox = world.resource::<Outbox>().clone();
            thread::spawn(move || {
                if let Err(error) =
                    write(&slot, &build, &document, &folders).context("cannot autosave")
                {
                    outbox.event(Notice::error(&error));
                }
            });
        });
    }
}

fn write(
    slot: &Mutex<Slot>,
    build: &Build,
    document: &Document,
    folders: &Folders,
) -> anyhow::Result<()> {
    let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
    match &slot.recovery {
        _ if slot.closed => {}
        Some(recovery) => save(build, &recovery.ticket.autosave)?,
        None => slot.recovery = Some(Arc::new(Recovery::create(build, document, folders)?)),
    }
    Ok(())
}
