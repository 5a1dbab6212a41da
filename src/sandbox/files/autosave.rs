//! Keeps unsaved edits in a file beside the user's own.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use anyhow::Context;
use bevy::prelude::*;

use super::{Document, Folders, Question, Recovery, recovery::save};
use crate::{
    machine::Machine,
    sandbox::{
        Frame, Notice, Status, Worker,
        driver::{Shell, drive},
        worker::Outbox,
    },
    workbench::Version,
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
struct Writer {
    slot: Slot,
    document: Document,
    folders: Folders,
}

fn machine_of(world: &World) -> Option<Machine> {
    world.resource::<Shell>().own_machine().cloned()
}

impl Writer {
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
    let writer = |autosave: &Autosave| Writer {
        slot: autosave.slot.clone(),
        document: document.clone(),
        folders: folders.clone(),
    };
    if !std::mem::replace(&mut autosave.armed, true) {
        let writer = writer(&autosave);
        worker.run_last(|world| writer.write_last(world));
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
        let (writer, failed) = (writer(&autosave), autosave.failed.clone());
        worker.run(|world| writer.write_in_background(world, failed));
    }
}
