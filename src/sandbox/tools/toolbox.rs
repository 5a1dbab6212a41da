//! What is in the hand, and the hotbar.

use std::sync::Arc;

use bevy::prelude::*;

use super::ToolSet;
use crate::{
    sandbox::{Control, Pointer, View, Worker, worker::Outbox},
    sim::Simulation,
    workbench::editing::{Brush, Clip, Edit},
    world::{Block, Cell, Colour, MarkerKind, Pos, Wires},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toolbox>()
        .add_systems(Update, choose.in_set(ToolSet::Choose));
}

/// What a click or a drag does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Uses tiles, and drags the view.
    Hand,
    /// Selects, and moves the selection.
    Select,
    /// Draws.
    Brush(Brush),
    /// Drops a stand-in for a Terraria creature.
    Marker(MarkerKind),
    /// Lays the clipboard down.
    Paste,
}

impl From<Block> for Tool {
    fn from(block: Block) -> Self {
        Self::Brush(Brush::Block(block))
    }
}

/// The tool in hand, and those within reach.
#[derive(Resource, Debug)]
pub struct Toolbox {
    /// The tool in hand.
    pub held: Tool,
    /// The hotbar.
    pub slots: [Tool; Control::SLOTS.len()],
    /// The slot that was chosen last.
    pub slot: usize,
    /// What was copied, and which of its layers was in view then.
    pub clipboard: Option<(Arc<Clip>, i32)>,
}

impl Default for Toolbox {
    fn default() -> Self {
        let block = |name: &str| Tool::from(name.parse::<Block>().expect("the hotbar is tested"));
        Self {
            held: Tool::Hand,
            slots: [
                block("lever"),
                block("dust"),
                block("sticky_piston"),
                block("stone"),
                block("repeater"),
                block("redstone_torch"),
                block("lamp"),
                block("switch"),
                Tool::Brush(Brush::Wire(Colour::Red)),
                block("terraria:torch lit=false"),
            ],
            slot: Control::SLOTS.len() - 1,
            clipboard: None,
        }
    }
}

impl Toolbox {
    /// Takes the tool in a slot.
    pub fn take_slot(&mut self, slot: usize) {
        (self.slot, self.held) = (slot, self.slots[slot]);
    }

    /// Takes a tool. If it is not on the hotbar, it replaces the one in the last slot chosen.
    pub fn take(&mut self, tool: Tool) {
        let slot = self
            .slots
            .iter()
            .position(|&slot| slot == tool)
            .unwrap_or(self.slot);
        self.slots[slot] = tool;
        self.take_slot(slot);
    }

    /// Takes a clip in hand, to be pasted.
    pub fn take_clip(&mut self, clip: Clip, layer: i32) {
        self.clipboard = Some((Arc::new(clip), layer));
        self.held = Tool::Paste;
    }

    /// The brush in hand, if it holds one.
    pub fn brush(&self) -> Option<Brush> {
        match self.held {
            Tool::Brush(brush) => Some(brush),
            _ => None,
        }
    }

    /// The edit that lays the clipboard down around a cell, lifted if it would sink into the floor.
    pub(super) fn paste_at(&self, pos: Pos) -> Option<Edit> {
        let (clip, layer) = self.clipboard.clone()?;
        let mut at = pos - Pos::new(clip.size().x / 2, layer, clip.size().z / 2);
        if at.y < 0 {
            at.y = at.y.max(-clip.lowest_layer());
        }
        Some(Edit::Paste(clip, at))
    }
}

fn choose(
    mut controls: EventReader<Control>,
    mut toolbox: ResMut<Toolbox>,
    pointer: Res<Pointer>,
    view: Res<View>,
    worker: Res<Worker>,
) {
    for &control in controls.read() {
        match (control, pointer.cell) {
            (Control::Cancel, _) => toolbox.held = Tool::Hand,
            (Control::SelectTool | Control::SelectDrag | Control::SelectAll, _) => {
                toolbox.held = Tool::Select
            }
            // A copy may still be on its way, so this takes the same road.
            (Control::Paste, _) => {
                worker.run(|world| world.resource::<Outbox>().send(take_clipboard))
            }
            (Control::Pick, Some(pos)) => {
                let hidden = view.hidden;
                worker.run(move |world| {
                    let picked = pick(&world.resource::<Simulation>().cell(pos), hidden);
                    world.resource::<Outbox>().send(move |window| {
                        let mut toolbox = window.resource_mut::<Toolbox>();
                        match picked {
                            Some(brush) => toolbox.take(Tool::Brush(brush)),
                            None => toolbox.held = Tool::Hand,
                        }
                    });
                });
            }
            _ => {
                if let Some(slot) = Control::SLOTS.iter().position(|&slot| slot == control) {
                    toolbox.take_slot(slot);
                }
            }
        }
    }
}

fn take_clipboard(window: &mut World) {
    let mut toolbox = window.resource_mut::<Toolbox>();
    if toolbox.clipboard.is_some() {
        toolbox.held = Tool::Paste;
    }
}

/// The brush that draws what is in a cell, with its settings but none of its power.
fn pick(cell: &Cell, hidden: Wires) -> Option<Brush> {
    let wire = || (cell.wires - hidden).colours().next().map(Brush::Wire);
    (cell.block.as_placed())
        .map(Brush::Block)
        .or_else(wire)
        .or(cell.actuator.then_some(Brush::Actuator))
}
