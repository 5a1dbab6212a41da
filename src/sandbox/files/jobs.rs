//! Opening and saving, on the simulation's thread.

use std::path::{Path, PathBuf};

use anyhow::Context;
use bevy::prelude::*;

use super::{Autosave, Document, FileRequest, Question, Source};
use crate::{
    command,
    formats::{self, Cause},
    machine::Machine,
    progress::Progress,
    sandbox::{
        Clock, Contents, Notice, Selection, Status, Tool, Toolbox, View,
        console::Language,
        debugger::drive,
        editing::{Clip, History},
        machine, view,
        worker::Outbox,
    },
    sim::Simulation,
    world::Build,
};

/// Marked as changed whenever another build takes the place of the last, so that caches can go.
#[derive(Resource, Default)]
pub struct Opened;

/// Replaces the build. If that fails, the old one is untouched.
pub(super) fn open(world: &mut World, source: Source, progress: &Progress) -> anyhow::Result<()> {
    let engine = world.resource::<Simulation>().engine();
    let mut language = world.resource_mut::<Language>();
    let (sim, document) = match &source {
        Source::Empty => (
            language.start(Build::default(), engine),
            Document::default(),
        ),
        Source::Example(example) => (
            language.start(example.build(), engine),
            Document::of_example(example),
        ),
        Source::File(path) => match language.open(path, engine, progress) {
            Err(command::Error::File(error)) => {
                return ask_which(world, error, |path| FileRequest::Open(Source::File(path)));
            }
            opened => (opened?, Document::of_file(path)),
        },
        Source::Autosave(recovery) => {
            let ticket = &recovery.ticket;
            let build = formats::load(&ticket.autosave, progress)?.build;
            let sim = language.start(build, engine);
            let beside = || Machine::beside(ticket.original.as_ref()?).ok()?;
            if let Some(machine) = ticket.machine.clone().or_else(beside) {
                language.set_machine(machine);
            }
            (
                sim,
                Document {
                    title: ticket.title.clone(),
                    path: ticket.original.clone(),
                    saved: None,
                },
            )
        }
    };
    world.insert_resource(sim);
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
    let path = world.resource::<Language>().world_path();
    adopt(world, path.map(Document::of_file).unwrap_or_default());
}

/// Forgets all about the last build, in both worlds, and brings the new one into view.
fn adopt(world: &mut World, document: Document) {
    world.insert_resource(Opened);
    world.insert_resource(History::default());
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
    let notices = world.resource_mut::<Language>().take_notices();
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
    let mut notices = (world
        .resource_mut::<Language>()
        .save(build, &path, progress)?)
    .notices;
    notices
        .extend(formats::load_command(&path).map(|command| format!("In the game, give {command}")));
    let then = then.filter(|_| notices.is_empty());
    warn(world, notices);
    let saved = Some(world.resource::<History>().version());
    let document = Document {
        saved,
        ..Document::of_file(&path)
    };
    let outbox = world.resource::<Outbox>();
    outbox.event(Notice::Done(format!("Saved {}", document.title)));
    outbox.send(|window| {
        window.resource_mut::<Autosave>().discard();
        window.insert_resource(document);
        window.send_event_batch(then);
    });
    Ok(())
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
