//! The command language, on the simulation's thread.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemState, prelude::*};

use super::{
    FileRequest, Frame, Worker,
    driver::{Rebuilt, Shell, drive},
    files, machine,
    worker::Outbox,
};
use crate::{command::printable, progress::Progress, sim::Simulation};

/// How many lines the transcript keeps.
const KEPT_LINES: usize = 2000;

pub(super) fn plugin(app: &mut App) {
    app.add_event::<CommandLine>()
        .init_resource::<Transcript>()
        .add_systems(Update, read_lines.in_set(Frame::Act));
}

/// A line for the console to run.
#[derive(Event, Clone, Debug)]
pub struct CommandLine(pub String);

/// What has been said in the console, oldest first.
#[derive(Resource, Debug, Default, Deref)]
pub struct Transcript(VecDeque<(Voice, String)>);

/// Where a line of the transcript came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// The user typed it.
    User,
    /// A command replied.
    Reply,
    /// A command failed.
    Error,
}

impl Transcript {
    fn say(&mut self, voice: Voice, text: &str) {
        self.0
            .extend(text.lines().map(|line| (voice, line.to_owned())));
        self.0.drain(..self.0.len().saturating_sub(KEPT_LINES));
    }
}

fn read_lines(
    mut lines: EventReader<CommandLine>,
    mut worker: ResMut<Worker>,
    mut files: EventWriter<FileRequest>,
) {
    for CommandLine(line) in lines.read().cloned() {
        match verb_of(&line).as_str() {
            "exit" => _ = files.write(FileRequest::Quit),
            "load" | "new" | "world" => _ = files.write(FileRequest::Command(line)),
            _ => submit(&mut worker, &printable(&line), line),
        }
    }
}

/// The command that a line comes to, in lower case, looking past an `at TICK`.
fn verb_of(line: &str) -> String {
    let words = line.trim_start_matches('\u{feff}').split_whitespace();
    let mut words = words.map(|word| word.trim_matches(['"', '\'']).to_ascii_lowercase());
    match words.next() {
        Some(word) if word == "at" => words.nth(1),
        word => word,
    }
    .unwrap_or_default()
}

/// Sends a line to be run.
pub(super) fn submit(worker: &mut Worker, title: &str, line: String) {
    worker.run_task(title, move |world, progress| {
        // The transcript shows the error.
        _ = execute(world, &line, progress);
        Ok(())
    });
}

/// Runs a line, and adds it and its replies to the transcript.
pub(super) fn execute(world: &mut World, line: &str, progress: &Progress) -> anyhow::Result<()> {
    let outbox = world.resource::<Outbox>().clone();
    let say = |voice, text: String| {
        outbox.send(move |window| window.resource_mut::<Transcript>().say(voice, &text));
    };
    say(Voice::User, printable(line));
    let outcome = run(world, line, progress);
    match &outcome {
        Ok(replies) => say(Voice::Reply, replies.join("\n")),
        Err(error) => say(Voice::Error, printable(error)),
    }
    outcome.map(drop)
}

fn run(world: &mut World, line: &str, progress: &Progress) -> anyhow::Result<Vec<String>> {
    if verb_of(line) == "save" {
        drive(world, |driver| driver.land_edits());
    }
    let mut state = SystemState::<(ResMut<Shell>, ResMut<Simulation>)>::new(world);
    let (mut shell, mut sim) = state.get_mut(world);
    let worlds = shell.worlds_started();
    let replies = shell.execute(&mut sim, line, progress);
    if shell.worlds_started() == worlds {
        if let Some(path) = shell.take_saved_path() {
            files::adopt_saved(world, &path);
        }
        world.insert_resource(Rebuilt);
        machine::refresh(world);
        files::pass_on_notices(world);
    } else {
        files::adopt_loaded(world);
    }
    Ok(replies?)
}
