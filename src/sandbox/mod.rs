//! The window: a Bevy app in which builds are drawn, edited and run.
//!
//! One feature is one file with one plugin. Keys, buttons and menus only send [`Control`] events,
//! which the features obey; the simulation runs on a thread of its own (see [`worker`]).
//!
//! [`Editor`] is all that needs no display, so it can be driven by made-up input. [`app`] adds the
//! drawing and the panels to it.

mod console;
pub mod debugger;
mod draw;
pub mod editing;
mod files;
mod input;
mod machine;
mod notice;
mod pacing;
mod panels;
mod rates;
mod time;
mod tools;
mod view;
mod window;
mod words;
pub mod worker;

use std::path::PathBuf;

use bevy::prelude::*;
pub use console::{CommandLine, Transcript, Voice};
pub use draw::Thumbnails;
pub use files::{Document, FileRequest, Folders, Question, Recent, Recovery, Source};
pub use input::{Binding, Bindings, Control, Focus, Input, Pointer};
pub use machine::{Clock, Readout, Watch};
pub use notice::Notice;
pub use time::{Pace, Rate, Status};
pub use tools::{Contents, Selection, Tool, Toolbox};
pub use view::{View, corner};
pub use window::app;
use worker::{Worker, WorkerApp};

use crate::world::Engine;

/// What the sandbox starts with.
#[derive(Resource, Clone, Debug, Default)]
pub struct Launch {
    /// The world to open; by default, the gallery's welcome.
    pub world: Option<PathBuf>,
    /// A program to load into the world's machine and start.
    pub program: Option<PathBuf>,
    /// Commands to run once the world is open.
    pub commands: Vec<String>,
    /// How signals travel.
    pub engine: Engine,
    /// The seed for every world opened; by default each keeps its own.
    pub seed: Option<u64>,
}

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    match app(launch)?.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => anyhow::bail!("the window closed after an error"),
    }
}

/// The order of a frame's `Update`. The panels follow, in the order of `panels::Pass`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Takes in what the simulation's thread has sent.
    Receive,
    /// Turns keys and buttons into [`Control`] events.
    Input,
    /// Moves the view.
    Camera,
    /// Edits, runs, opens and saves, by sending jobs to the simulation's thread.
    Act,
    /// Brings tiles and map pages up to date.
    Draw,
}

/// The sandbox without its pictures: input, camera, tools, time, files and machines.
///
/// It needs Bevy's minimal, input and window plugins, but no display. Nothing runs the simulation
/// until its [`Workshop`](worker::Workshop) is stepped.
pub struct Editor {
    /// What to start with.
    pub launch: Launch,
    /// Where settings and autosaves are kept.
    pub folders: Folders,
}

impl Plugin for Editor {
    fn build(&self, app: &mut App) {
        use Frame::*;
        app.insert_resource(self.launch.clone())
            .insert_resource(self.folders.clone())
            .add_event::<Notice>()
            .configure_sets(Update, (Receive, Input, Camera, Act, Draw).chain())
            .add_plugins((
                worker::plugin,
                input::plugin,
                view::plugin,
                files::plugin,
                time::plugin,
                tools::plugin,
                machine::plugin,
                console::plugin,
                debugger::plugin,
            ));
    }
}
