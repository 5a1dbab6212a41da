//! Keeps unsaved edits in a file beside the user's own, and finds that file after a crash.
//!
//! While there is an autosave, a ticket in the recovery folder names it, and the window holds a
//! lock on that ticket. The system drops the lock when the process dies, so a ticket that can be
//! locked is one that a crash left behind.

use std::{
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use anyhow::Context;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Document, Folders, Question};
use crate::{
    formats,
    machine::Machine,
    progress::Progress,
    sandbox::{
        Frame, Notice, Status, Worker, console::Language, debugger::drive, editing::Version,
        worker::Outbox,
    },
    world::Build,
};

/// The time from an edit to the autosave that holds it.
const DELAY: Duration = Duration::from_secs(10);
/// The same while the user is stepping through a tick, which an autosave has to finish.
const DELAY_IN_MID_TICK: Duration = Duration::from_secs(60);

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
    /// Its machine. The file beside the original may be for a copy that lies elsewhere.
    #[serde(default)]
    pub machine: Option<Machine>,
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
    fn create(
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

fn save(build: &Build, path: &Path) -> anyhow::Result<()> {
    formats::save(build, path, &Progress::default())?;
    Ok(())
}

/// The autosave of the open build.
#[derive(Resource, Default)]
pub(super) struct Autosave {
    slot: Slot,
    /// Whether the simulation's thread will write it if the window goes without asking.
    armed: bool,
    /// The version last written, and whether an edit of that version was still waiting.
    written: Option<(Version, bool)>,
    waited: Duration,
    /// Whether the last write failed. It has a second owner while a write is on its way.
    failed: Arc<AtomicBool>,
}

impl Autosave {
    /// Goes on with an autosave that was restored.
    pub fn adopt(&mut self, recovery: Arc<Recovery>) {
        self.discard();
        *self.slot.lock() = State::Written(recovery);
    }

    /// Deletes the autosave, and starts over.
    pub fn discard(&mut self) {
        std::mem::take(self).close();
    }

    /// Deletes the autosave, once any write to it is over, and lets no other be written.
    pub fn close(&self) {
        if let State::Written(recovery) = std::mem::replace(&mut *self.slot.lock(), State::Closed) {
            recovery.discard();
        }
    }
}

/// Shared with the thread that writes, which holds the lock while it does.
#[derive(Clone, Default)]
struct Slot(Arc<Mutex<State>>);

#[derive(Default)]
enum State {
    #[default]
    Empty,
    Written(Arc<Recovery>),
    /// The work was saved or given up, so a write that was still on its way must not happen.
    Closed,
}

impl Slot {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// All that another thread needs to write the autosave.
struct Scribe {
    slot: Slot,
    document: Document,
    folders: Folders,
}

fn machine_of(world: &World) -> Option<Machine> {
    world.resource::<Language>().own_machine().cloned()
}

impl Scribe {
    fn write(&self, machine: Option<Machine>, build: impl FnOnce() -> Build) -> anyhow::Result<()> {
        let mut state = self.slot.lock();
        match &*state {
            State::Empty => {
                let recovery = Recovery::create(&build(), machine, &self.document, &self.folders)?;
                *state = State::Written(Arc::new(recovery));
            }
            State::Written(recovery) => save(&build(), &recovery.ticket.autosave)?,
            State::Closed => {}
        }
        Ok(())
    }

    fn write_in_background(self, world: &mut World, failed: Arc<AtomicBool>) {
        let build = drive(world, |driver| driver.snapshot());
        let (machine, outbox) = (machine_of(world), world.resource::<Outbox>().clone());
        thread::spawn(move || {
            if let Err(error) = self.write(machine, || build).context("cannot autosave") {
                failed.store(true, Relaxed);
                outbox.event(Notice::error(&error));
            }
        });
    }

    /// For a window that has gone without asking, as it does when macOS quits the program.
    fn write_last(self, world: &mut World) {
        if let Err(error) = self.write(machine_of(world), || {
            drive(world, |driver| driver.whole_snapshot())
        }) {
            error!("cannot autosave: {error:#}");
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
        if autosave.armed {
            autosave.discard();
        }
        return;
    }
    let scribe = |autosave: &Autosave| Scribe {
        slot: autosave.slot.clone(),
        document: document.clone(),
        folders: folders.clone(),
    };
    if !std::mem::replace(&mut autosave.armed, true) {
        let scribe = scribe(&autosave);
        worker.run_last(|world| scribe.write_last(world));
    }
    let latest = Some((status.version, status.edit_waits));
    if autosave.failed.swap(false, Relaxed) {
        autosave.written = None;
    }
    if autosave.written == latest || Arc::strong_count(&autosave.failed) > 1 {
        return;
    }
    autosave.waited += time.delta();
    if autosave.waited >= status.stage.map_or(DELAY, |_| DELAY_IN_MID_TICK) {
        (autosave.written, autosave.waited) = (latest, Duration::ZERO);
        let (scribe, failed) = (scribe(&autosave), autosave.failed.clone());
        worker.run(|world| scribe.write_in_background(world, failed));
    }
}
