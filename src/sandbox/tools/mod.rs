//! What the pointer does to the build.

mod gesture;
mod order;
mod selection;
mod toolbox;
mod turning;

use bevy::prelude::*;
pub(super) use gesture::{Drag, Pending};
use order::ToolSet;
pub use selection::Selection;
pub use toolbox::{Tool, Toolbox};

use super::{Control, Frame, Worker, driver::drive};
use crate::{
    workbench::{self, Outcome, Request, editing::Edit},
    world::{
        Block, Pos, TileData,
        minecraft::{UnknownItem, item_named},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_event::<Edit>()
        .init_resource::<Contents>()
        .configure_sets(
            Update,
            (
                ToolSet::Choose,
                ToolSet::Turn,
                ToolSet::Select,
                ToolSet::Point,
                ToolSet::Apply,
            )
                .chain()
                .in_set(Frame::Act),
        )
        .add_plugins((
            toolbox::plugin,
            selection::plugin,
            gesture::plugin,
            turning::plugin,
        ))
        .add_systems(
            Update,
            (apply, undo_and_redo, open_contents)
                .chain()
                .in_set(ToolSet::Apply),
        );
}

/// The container or sign whose contents are being edited, if there is one.
#[derive(Resource, Clone, Debug, Default)]
pub struct Contents(pub Option<OpenContents>);

/// A container or a sign, as its dialog holds it.
#[derive(Clone, Debug)]
pub struct OpenContents {
    /// Where it is.
    pub at: Pos,
    /// What it is.
    pub block: Block,
    /// What it held when it was opened.
    pub shown: TileData,
    /// What the user has made of that.
    pub typed: TileData,
}

impl OpenContents {
    /// The edit that makes the user's changes, unless they have typed an item that does not exist.
    pub fn edit(&self) -> Result<Edit, UnknownItem> {
        let mut to = self.typed.clone();
        to.text.take_if(|text| text.is_empty());
        to.items.retain(|stack| !stack.name.trim().is_empty());
        for stack in &mut to.items {
            // A file may hold an item that is newer than our list.
            if self.shown.items.iter().all(|old| old.name != stack.name) {
                stack.name = item_named(&stack.name)?;
            }
        }
        Ok(Edit::Fill {
            at: self.at,
            from: self.shown.clone(),
            to,
        })
    }
}

fn apply(mut edits: EventReader<Edit>, worker: Res<Worker>) {
    for edit in edits.read() {
        worker.submit(Request::Edit(edit.clone()));
    }
}

fn undo_and_redo(
    mut controls: EventReader<Control>,
    mut selection: ResMut<Selection>,
    worker: Res<Worker>,
) {
    for control in controls.read() {
        let request = match control {
            Control::Undo => Request::Undo,
            Control::Redo => Request::Redo,
            _ => continue,
        };
        selection.area = None;
        worker.attempt(|world| {
            let done = drive(world, |driver| {
                driver.land_edits();
                driver.submit(request)
            });
            match done {
                // The key repeats while it is held, so running out is no error.
                Err(workbench::Error::NothingToUndo | workbench::Error::NothingToRedo) => Ok(()),
                done => Ok(done.map(drop)?),
            }
        });
    }
}

fn open_contents(mut outcomes: EventReader<Outcome>, mut contents: ResMut<Contents>) {
    for (at, block, shown) in outcomes.read().filter_map(|it| it.opened.clone()) {
        contents.0 = Some(OpenContents {
            at,
            block,
            typed: shown.clone(),
            shown,
        });
    }
}
