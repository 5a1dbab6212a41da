//! Opening, saving and closing, without ever dropping work unasked.

mod autosave;
mod document;
mod folders;
mod jobs;
mod recovery;
mod request;

use autosave::Autosave;
use bevy::{prelude::*, window::WindowCloseRequested};
pub use document::Document;
pub(super) use document::{OPENING, Opened};
pub use folders::{Folders, Recent};
pub(super) use jobs::{adopt_loaded, adopt_saved, pass_on_notices};
pub use recovery::Recovery;
pub use request::{FileRequest, Question, Source};

use super::{
    Control, Frame, Launch, Readout, Status, Worker, WorkerApp, console,
    driver::Shell,
    machine::{self, MachineRequest},
    worker::Outbox,
};
use crate::{
    formats::{self, Format},
    gallery,
};

pub(super) fn plugin(app: &mut App) {
    app.worker_world().init_resource::<Opened>();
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
            Control::New => *question = Question::WhichEdition,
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
        let version = world.resource_mut::<Shell>().workbench().version();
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
