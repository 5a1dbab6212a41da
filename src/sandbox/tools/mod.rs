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
    analysis::Input,
    workbench::{self, Outcome, Request, editing::Edit},
    world::{
        Action, Block, ItemStack, Pos, TileData,
        minecraft::{Part, UnknownItem},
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
            (apply, undo_and_redo, (open_contents, tell_opening).chain())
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
    /// What the user has made of that. Each stack has its label for a name.
    pub typed: TileData,
    /// The slots that take no items, if it is a crafter.
    pub disabled_slots: Option<u16>,
}

impl OpenContents {
    /// The edits that make the user's changes, unless they have typed an item that does not exist.
    pub fn edits(&self) -> Result<Vec<Edit>, UnknownItem> {
        let mut to = self.typed.clone();
        to.text.take_if(|text| text.is_empty());
        to.items.retain(|stack| !stack.name.trim().is_empty());
        for stack in &mut to.items {
            // A file may hold an item that is newer than our list, or one with enchantments.
            let is_same = |old: &&ItemStack| old.slot == stack.slot && old.label() == stack.name;
            let item = match self.shown.items.iter().find(is_same) {
                Some(old) => old.clone(),
                None => ItemStack::typed(&stack.name)?,
            };
            *stack = ItemStack {
                slot: stack.slot,
                count: stack.count,
                ..item
            };
        }
        let (at, from) = (self.at, self.shown.clone());
        let slots = self
            .disabled_slots
            .map(|slots| Edit::DisableSlots(at, slots));
        Ok(Vec::from_iter(
            [Edit::Fill { at, from, to }].into_iter().chain(slots),
        ))
    }
}

/// A container is open in the game for as long as its dialog is, which a trapped chest tells.
fn tell_opening(contents: Res<Contents>, worker: Res<Worker>, mut open: Local<Option<Pos>>) {
    let now = contents
        .0
        .as_ref()
        .filter(|it| it.block.part().is_some())
        .map(|it| it.at);
    if now != *open {
        let closing = std::mem::replace(&mut *open, now).map(|pos| Action::Open(pos, 0));
        for action in closing
            .into_iter()
            .chain(now.map(|pos| Action::Open(pos, 1)))
        {
            worker.submit(Input::Act(action));
        }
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
        let mut typed = shown.clone();
        typed
            .items
            .iter_mut()
            .for_each(|stack| stack.name = stack.label());
        contents.0 = Some(OpenContents {
            at,
            block,
            typed,
            disabled_slots: match block.part() {
                Some(Part::Crafter(crafter)) => Some(crafter.disabled_slots),
                _ => None,
            },
            shown,
        });
    }
}
