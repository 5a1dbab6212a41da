//! The messages between a workbench and its clients.

use std::path::PathBuf;

use bevy_ecs::event::Event;

use super::editing::{Changes, Edit, TooLarge};
use crate::{
    analysis::{Halt, Hit, Input, Moment},
    machine,
    progress::Cancelled,
    world::{Block, Label, Pos, Setting, TileData, minecraft::Recipe},
};

/// Something that a client asks of a workbench.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Runs, or acts as a player. This never fails.
    Input(Input),
    /// Clicks a block as the window's pointer does.
    Click(Pos),
    /// Draws, erases, pastes or turns.
    Edit(Edit),
    /// Replaces cells as one edit, which is taken back if it is cancelled on the way.
    Replace(Changes),
    /// Replaces the captions and named regions.
    SetLabels(Vec<Label>),
    /// Teaches crafters and furnaces more recipes. The past cannot be replayed with them, so it is dropped.
    AddRecipes(Vec<Recipe>),

    /// Changes the rules, once any tick in progress is finished. Several in a row all apply to the
    /// build as it was before the first.
    Configure(Setting),
    /// Starts the history afresh, within a budget of bytes, or else frees it. The timeline starts
    /// with the first history, and goes on keeping edits and checkpoints without one.
    KeepHistory(Option<usize>),
    /// Goes back or forward to the nearest moment in reach.
    Seek(Moment),
    /// Goes back to just before the last edit, Reset or restored checkpoint.
    Undo,
    /// Returns to where the last undo was asked for.
    Redo,
    /// Returns the build, with its edits, to how it stood before it ran.
    Reset,
    /// Keeps the present state under a name, once any tick in progress is finished.
    SetCheckpoint(String),
    /// Forgets a checkpoint.
    RemoveCheckpoint(String),
    /// Returns to a checkpoint.
    Restore(String),

    /// Loads a file or a built-in program into the machine.
    LoadProgram(PathBuf),
    /// Runs some cycles of its clock.
    Clock(u64),
    /// Clocks it until it is between instructions.
    FinishInstruction,
    /// Starts its program over.
    ResetMachine,
    /// Presses one of its keys, if it has one of that name.
    PressKey(String),
}

impl Request {
    /// Whether it may change which blocks and wires there are, other than by running the build.
    pub fn may_rebuild(&self) -> bool {
        use Request::*;
        match self {
            Input(input) => matches!(input, crate::analysis::Input::Edit(_)),
            Clock(_) | FinishInstruction | PressKey(_) => false,
            _ => true,
        }
    }
}

impl From<Input> for Request {
    fn from(input: Input) -> Self {
        Self::Input(input)
    }
}

/// What came of a request.
#[derive(Event, Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// How far a run had got, if a breakpoint cut it short.
    pub halt: Option<Halt>,
    /// The breakpoints that were hit.
    pub hits: Vec<Hit>,
    /// The container or sign that a click has opened, with its contents.
    pub opened: Option<(Pos, Block, TileData)>,
    /// What the user may not expect.
    pub warnings: Vec<Warning>,
}

/// Something that a request did, and the user may not expect.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// An edit has left a logic lamp with nothing to stand on.
    #[error(
        "A logic lamp breaks unless it stands on a gate or another lamp: place the gate first, and keep gates upright"
    )]
    LooseLamp,
    /// Edits were carried back to a moment at which other blocks stood in these cells.
    #[error(
        "Later edits cover {} of the blocks that stood here at this time, the first at {}",
        .0.len(), .0[0]
    )]
    Covered(Vec<Pos>),
    /// An edit has placed, or the run has reached, something that is not simulated.
    #[error("{0}")]
    Unsimulated(String),
    /// History no longer reaches the moment that an undo or a redo wanted.
    #[error(
        "The history does not reach that far, so the build has been reset with its edits of that time"
    )]
    OutOfHistory,
}

/// Why a request was refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The timeline has not been started.
    #[error("no history is kept; give `history on` before running")]
    NoHistory,
    /// There is no earlier edit.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// No undo has been asked for since the last edit.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// No checkpoint has this name.
    #[error("there is no checkpoint `{0}`")]
    NoCheckpoint(String),
    /// The build is no machine.
    #[error("this build has no machine file, so it has no clock and takes no program")]
    NoMachine,
    /// An edit is too large.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A machine file or a program is at fault.
    #[error(transparent)]
    Machine(#[from] machine::Error),
    /// The user asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// What becomes of the edits that a rewind passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LaterEdits {
    /// They go with their time, so that the past is exact. If new input then replaces that future,
    /// an undo brings it back. Scripts rewind this way.
    #[default]
    Rewound,
    /// They are carried along into the past, so that only the run goes back. The window rewinds
    /// this way.
    Kept,
}

/// What a machine is running.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Running {
    /// The name of the program that was loaded.
    pub program: Option<String>,
    /// The cycles since then, or since it was started over.
    pub cycles: u64,
}
