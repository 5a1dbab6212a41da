//! The window: a Bevy app in which builds are drawn, edited and run.
//!
//! One feature is one file with one plugin. Keys, buttons and menus only send [`Control`] events,
//! which the features obey; the simulation runs on a thread of its own (see `worker.rs`), where
//! each change to it is a request to the [workbench](crate::workbench).
//!
//! [`Editor`] is all that needs no display, so it can be driven by made-up input. [`app`] adds the
//! drawing and the panels to it.

mod camera;
mod console;
pub mod debugger;
mod draw;
mod driver;
mod editor;
mod files;
mod frame;
mod input;
mod launch;
mod machine;
mod notice;
mod pace;
mod panels;
mod rates;
mod redraw;
mod time;
mod tools;
mod view;
mod window;
mod words;
mod worker;

pub use console::CommandLine;
use console::{Transcript, Voice};
pub use draw::Thumbnails;
pub use editor::Editor;
pub use files::{Document, FileRequest, Folders, Question, Recent, Recovery, Source};
pub use frame::Frame;
pub use input::{Binding, Control, Focus, KeyOrButton};
use input::{Bindings, Pointer};
pub use launch::Launch;
pub use machine::{Clock, Readout, Watch};
pub use notice::Notice;
pub use pace::{Pace, Rate};
pub use time::Status;
pub use tools::{Contents, OpenContents, Selection, Tool, Toolbox};
pub use view::View;
use view::corner;
pub use window::{app, run};
use worker::WorkerApp;
pub use worker::{Worker, WorkerWorld};
