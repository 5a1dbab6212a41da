//! Opening, saving and closing, without ever dropping work unasked.

mod autosave;
mod folders;
mod jobs;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use autosave::Autosave;
pub use autosave::Recovery;
use bevy::{prelude::*, window::WindowCloseRequested};
pub use folders::{Folders, Recent};
pub(super) use jobs::{Opened, adopt_loaded, pass_on_notices};

use super::{
    Control, Frame, Launch, Readout, Status, Worker, WorkerApp, console,
    editing::{History, Version},
    machine::{self, MachineRequest},
    worker::Outbox,
};
use crate::{
    formats::{self, Format},
    gallery::{self, Example},
    sim::Simulation,
    world::Build,
};

/// The title of the task that opens a build. The tools rest meanwhile, since an edit aimed at the
/// build in sight would reach the next one.
pub(super) const OPENING: &str = "Opening";

pub(super) fn plugin(app: &mut App) {
    let engine = app.world().resource::<Launch>().engine;
    let world = app.worker_world();
    world.insert_resource(Simulation::new(Build::default(), engine));
    world.init_resource::<History>();
    world.init_resource::<Opened>();
    app.insert_resource(Recent::load(app.world().resource()))
        .init_resource::<Document>()
        .init_resource::<Leaving>()
        .add_event::<FileRequest>()
        .add_plugins(autosave::plugin)
        .add_systems(Startup, launch)
        .add_systems(
            Update,
            (
                obey,
                take_drops,
                serve,
                remember.run_if(resource_changed::<Document>),
            )
                .chain()
                .in_set(Frame::Act),
        );
}

/// The open build, as a file.
#[derive(Resource, Clone, Debug)]
pub struct Document {
    /// What the window calls it.
    pub title: String,
    /// Where it came from or was last saved.
    pub path: Option<PathBuf>,
    /// The version that is there, or that it was opened with.
    saved: Option<Version>,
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
    fn of_example(example: &Example) -> Self {
        Self {
            title: example.title.to_owned(),
            ..default()
        }
    }

    fn of_file(path: &Path) -> Self {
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

/// Where a build comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// Nowhere.
    Empty,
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

/// Whether a request to quit is waiting for the simulation's thread.
#[derive(Resource, Default)]
struct Leaving(bool);

fn launch(launch: Res<Launch>, mut worker: ResMut<Worker>) {
    let Launch {
        world: path,
        program,
        commands,
        ..
    } = launch.clone();
    let source = path.map_or(Source::Example(gallery::welcome()), Source::File);
    worker.run_task(OPENING, move |world, progress| {
        jobs::open(world, source, progress)?;
        if let Some(program) = program {
            machine::load(world, program, progress)?;
        }
        commands
            .iter()
            .try_for_each(|line| console::execute(world, line, progress))
    });
}

fn obey(
    mut controls: EventReader<Control>,
    mut closes: EventReader<WindowCloseRequested>,
    mut question: ResMut<Question>,
    readout: Res<Readout>,
    mut requests: EventWriter<FileRequest>,
) {
    requests.write_batch(closes.read().map(|_| FileRequest::Quit));
    for control in controls.read() {
        match control {
            Control::New => _ = requests.write(FileRequest::Open(Source::Empty)),
            Control::Save => _ = requests.write(FileRequest::Save(None, None)),
            Control::Quit => _ = requests.write(FileRequest::Quit),
            Control::Open => *question = Question::OpenPath,
            Control::SaveAs => *question = Question::SavePath(None),
            Control::PasteFile => *question = Question::PastePath,
            Control::LoadProgram if readout.machine.is_some() => *question = Question::ProgramPath,
            _ => {}
        }
    }
}

/// A dropped build is opened. Anything else dropped on a machine is its program.
fn take_drops(
    mut drops: EventReader<FileDragAndDrop>,
    readout: Res<Readout>,
    mut files: EventWriter<FileRequest>,
    mut machine: EventWriter<MachineRequest>,
) {
    if let Some(FileDragAndDrop::DroppedFile { path_buf: path, .. }) = drops.read().last() {
        let program_ending = |end: &std::ffi::OsStr| {
            ["bin", "elf", "hex", "ihex", "mem", "vh", "txt"]
                .iter()
                .any(|known| end.eq_ignore_ascii_case(known))
        };
        if readout.machine.is_some()
            && Format::of(path).is_none()
            && path.extension().is_none_or(program_ending)
        {
            machine.write(MachineRequest::Load(path.clone()));
        } else {
            files.write(FileRequest::Open(Source::File(path.clone())));
        }
    }
}

fn serve(
    mut commands: Commands,
    mut requests: EventReader<FileRequest>,
    document: Res<Document>,
    mut question: ResMut<Question>,
    mut leaving: ResMut<Leaving>,
    autosave: Res<Autosave>,
    mut worker: ResMut<Worker>,
    mut exit: EventWriter<AppExit>,
) {
    for request in requests.read().cloned() {
        let (request, may_discard) = match request {
            FileRequest::Confirmed(request) => (*request, true),
            request => (request, false),
        };
        match request {
            FileRequest::Save(path, then) => {
                let own = || document.path.clone().filter(|path| formats::can_save(path));
                let Some(path) = path.or_else(own) else {
                    *question = Question::SavePath(then);
                    continue;
                };
                worker.run_task("Saving", |world, progress| {
                    jobs::save(world, path, then.map(|then| *then), progress)
                });
            }
            FileRequest::Paste(path) => {
                worker.run_task("Reading", move |world, progress| {
                    jobs::paste(world, &path, progress)
                });
            }
            FileRequest::Forget(recovery) => recovery.discard(),
            FileRequest::Open(source) if may_discard => {
                worker.run_task(OPENING, |world, progress| {
                    jobs::open(world, source, progress)
                });
            }
            FileRequest::Command(line) if may_discard => {
                console::submit(&mut worker, OPENING, line)
            }
            FileRequest::Quit if may_discard => {
                autosave.close();
                exit.write(AppExit::Success);
            }
            // A second try does not wait, so that no job can hold the window open.
            FileRequest::Quit if leaving.0 => {
                commands.queue(|window: &mut World| ask_or_confirm(window, FileRequest::Quit));
            }
            FileRequest::Quit => {
                leaving.0 = true;
                worker.cancel(OPENING);
                weigh(&worker, FileRequest::Quit);
            }
            request => weigh(&worker, request),
        }
    }
}

/// Decides on a request that would drop the build, after the edits and saves that are on their way.
fn weigh(worker: &Worker, request: FileRequest) {
    worker.run(|world| {
        let version = world.resource::<History>().version();
        world.resource::<Outbox>().send(move |window| {
            window.resource_mut::<Status>().version = version;
            window.resource_mut::<Leaving>().0 = false;
            ask_or_confirm(window, request);
        });
    });
}

fn ask_or_confirm(window: &mut World, request: FileRequest) {
    if window.resource::<Document>().is_saved(window.resource()) {
        window.send_event(FileRequest::Confirmed(Box::new(request)));
    } else {
        window.insert_resource(Question::SaveFirst(Box::new(request)));
    }
}

fn remember(document: Res<Document>, folders: Res<Folders>, mut recent: ResMut<Recent>) {
    if let Some(path) = &document.path {
        recent.remember(path, &folders);
    }
}
