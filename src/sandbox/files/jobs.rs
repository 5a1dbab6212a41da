//! Opening and saving, on the simulation's thread.

use std::path::{Path, PathBuf};

use anyhow::Context;
use bevy::{ecs::system::SystemState, prelude::*};

use super::{Autosave, Document, FileRequest, Opened, Question, Source};
use crate::{
    command,
    formats::{self, Cause},
    machine::Machine,
    progress::Progress,
    sandbox::{
        Clock, Contents, Notice, Selection, Status, Tool, Toolbox, View,
        driver::{self, Rebuilt, Shell, drive},
        machine, view,
        worker::Outbox,
    },
    sim::Simulation,
    workbench::editing::Clip,
    world::Build,
};

/// Replaces the build. If that fails, the old one is untouched.
pub(super) fn open(world: &mut World, source: Source, progress: &Progress) -> anyhow::Result<()> {
    let mut state = SystemState::<(ResMut<Shell>, ResMut<Simulation>)>::new(world);
    let (mut shell, mut sim) = state.get_mut(world);
    let document = match &source {
        &Source::Empty(edition) => {
            sim.load(shell.begin(Build::default().converted(edition)));
            Document::default()
        }
        Source::Example(example) => {
            sim.load(shell.begin(example.build()));
            Document::of_example(example)
        }
        Source::File(path) => match shell.load(&mut sim, path, progress) {
            Err(command::Error::File(error)) => {
                return ask_which(world, error, |path| FileRequest::Open(Source::File(path)));
            }
            loaded => loaded.map(|()| Document::of_file(path))?,
        },
        Source::Autosave(recovery) => {
            let ticket = &recovery.ticket;
            sim.load(shell.begin(formats::load(&ticket.autosave, progress)?.build));
            let beside = || Machine::beside(ticket.original.as_ref()?).ok()?;
            if let Some(machine) = ticket.machine.clone().or_else(beside) {
                shell.set_machine(machine);
            }
            Document {
                title: ticket.title.clone(),
                path: ticket.original.clone(),
                saved: None,
            }
        }
    };
    adopt(world, document);
    if let Source::Autosave(recovery) = source {
        world
            .resource::<Outbox>()
            .send(|window| window.resource_mut::<Autosave>().adopt(recovery));
    }
    Ok(())
}

/// Turns the error of an archive with several builds into a question, and returns any other.
fn ask_which(
    world: &World,
    error: formats::Error,
    request: fn(PathBuf) -> FileRequest,
) -> anyhow::Result<()> {
    let Cause::SeveralBuilds(names) = &error.cause else {
        return Err(error.into());
    };
    let (archive, _) = formats::split_at_archive(&error.path);
    let choices = names
        .iter()
        .map(|name| (name.clone(), request(archive.join(name))));
    let question = Question::WhichBuild(choices.collect());
    world
        .resource::<Outbox>()
        .send(|window| window.insert_resource(question));
    Ok(())
}

/// Takes up a build that a console command loaded.
pub fn adopt_loaded(world: &mut World) {
    let path = world.resource::<Shell>().world_path();
    adopt(world, path.map(Document::of_file).unwrap_or_default());
}

/// Forgets all about the last build, in both worlds, and brings the new one into view.
fn adopt(world: &mut World, document: Document) {
    world.insert_resource(Opened);
    world.insert_resource(Rebuilt);
    world.resource_scope(|world, mut shell: Mut<Shell>| {
        driver::keep_history(shell.workbench(), &mut world.resource_mut());
    });
    world.insert_resource(machine::Computer::default());
    world.resource_mut::<Clock>().running = false;
    world
        .resource::<Outbox>()
        .amend(|clock: &mut Clock| clock.running = false);
    machine::refresh(world);
    pass_on_notices(world);
    let extent = view::extent(world.resource());
    world.resource::<Outbox>().send(move |window| {
        window.resource_mut::<Autosave>().discard();
        window.insert_resource(document);
        window.insert_resource(Contents::default());
        window.resource_mut::<Status>().version = default();
        window.resource_mut::<Selection>().area = None;
        window.resource_mut::<Toolbox>().held = Tool::Hand;
        let mut view = window.resource_mut::<View>();
        view.set_layer(extent.min.y);
        view.fit(extent);
    });
}

/// Shows the remarks that loading, saving or a command left.
pub fn pass_on_notices(world: &mut World) {
    let notices = world.resource_mut::<Shell>().take_notices();
    warn(world, notices);
}

fn warn(world: &World, notices: Vec<String>) {
    for notice in notices {
        world.resource::<Outbox>().event(Notice::Warning(notice));
    }
}

/// Saves the build. It goes on to what the user was doing only if that works and leaves no
/// warning to be read, such as of what the format cannot hold.
pub(super) fn save(
    world: &mut World,
    path: PathBuf,
    then: Option<FileRequest>,
    progress: &Progress,
) -> anyhow::Result<()> {
    let build = drive(world, |driver| driver.whole_snapshot());
    let mut notices = (world.resource_mut::<Shell>().save(build, &path, progress)?).notices;
    notices
        .extend(formats::load_command(&path).map(|command| format!("In the game, give {command}")));
    let then = then.filter(|_| notices.is_empty());
    warn(world, notices);
    let title = adopt_saved(world, &path);
    let outbox = world.resource::<Outbox>();
    outbox.event(Notice::Done(format!("Saved {title}")));
    outbox.send(|window| _ = window.send_event_batch(then));
    Ok(())
}

/// Takes note that the build as it stands is in a file, and returns its new title.
pub fn adopt_saved(world: &mut World, path: &Path) -> String {
    let document = Document {
        saved: Some(world.resource_mut::<Shell>().workbench().version()),
        ..Document::of_file(path)
    };
    let title = document.title.clone();
    world.resource::<Outbox>().send(|window| {
        window.resource_mut::<Autosave>().discard();
        window.insert_resource(document);
    });
    title
}

/// Reads a build and puts it in the user's hand.
pub(super) fn paste(world: &mut World, path: &Path, progress: &Progress) -> anyhow::Result<()> {
    let loaded = match formats::load(path, progress) {
        Ok(loaded) => loaded,
        Err(error) => return ask_which(world, error, FileRequest::Paste),
    };
    let clip = Clip::of_grid(&loaded.build.grid)?;
    let clip = clip.with_context(|| format!("{} is empty", path.display()))?;
    warn(world, loaded.notices);
    world
        .resource::<Outbox>()
        .send(|window| window.resource_mut::<Toolbox>().take_clip(clip, 0));
    Ok(())
}
