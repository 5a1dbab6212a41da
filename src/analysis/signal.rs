//! Named tiles and buses, read as numbers.

use serde::{Deserialize, Serialize};

use crate::{
    sim::{Action, Simulation},
    world::{
        Block, Cell, Pos,
        minecraft::{Arm, Part},
        terraria::{Lamp, TileId},
    },
};

/// Tiles that together show a number, one bit each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signal {
    /// What it is called.
    pub name: String,
    /// Its tiles, lowest bit first. Only the first [`Self::MAX_BITS`] count.
    pub bits: Vec<Pos>,
}

impl Signal {
    /// The widest bus.
    pub const MAX_BITS: usize = u64::BITS as usize;

    /// The number that its tiles show. A tile with no [`level`] counts as off.
    pub fn read(&self, sim: &Simulation) -> u64 {
        let bits = self.bits.iter().take(Self::MAX_BITS).rev();
        bits.fold(0, |value, &pos| {
            value << 1 | u64::from(level(&sim.cell(pos)) == Some(true))
        })
    }

    /// The clicks that make its levers or switches show a value, allowing for those already queued.
    pub fn clicks_for(&self, sim: &Simulation, value: u64) -> Vec<Action> {
        let flips = self.read(sim) ^ value;
        let bits = self.bits.iter().take(Self::MAX_BITS).enumerate();
        bits.map(|(bit, &pos)| (flips >> bit & 1 == 1, Action::Use(pos)))
            .filter(|(flip, click)| {
                let queued = sim
                    .queued()
                    .iter()
                    .filter(|&action| action == click)
                    .count();
                *flip != (queued % 2 == 1)
            })
            .map(|(_, click)| click)
            .collect()
    }
}

/// Whether a cell looks on: lit, powered, pressed, open, extended or actuated. `None` if it has no
/// such state.
pub fn level(cell: &Cell) -> Option<bool> {
    let own = match cell.block {
        Block::Air => None,
        Block::Minecraft(block) => part_level(block.part),
        Block::Terraria(tile) => match tile.id {
            TileId::LAMP => tile.lamp().map(|lamp| lamp != Lamp::Off),
            TileId::GATE => tile.gate().map(|gate| gate.state == Lamp::On),
            TileId::OPEN_DOOR | TileId::OPEN_TRAPDOOR => Some(true),
            TileId::CLOSED_DOOR | TileId::CLOSED_TRAPDOOR => Some(false),
            TileId::WIRE_BULB | TileId::COLOUR_PIXEL_BOX => Some(!tile.lit_colours().is_empty()),
            _ => tile.is_on(),
        },
    };
    own.or(cell.actuator.then_some(cell.actuated))
}

fn part_level(part: Part) -> Option<bool> {
    use Part::*;
    match part {
        Dust { strength }
        | Plate { strength, .. }
        | DaylightSensor { strength, .. }
        | Comparator { strength, .. } => Some(strength.is_on()),
        Torch { lit, .. }
        | Repeater { lit, .. }
        | Observer { lit, .. }
        | Lamp { lit }
        | Bulb { lit, .. } => Some(lit),
        Door { open, .. } | Trapdoor { open, .. } | FenceGate { open, .. } => Some(open),
        Lever { on, .. } | WireReceiver { on } => Some(on),
        DragonHead { powered, .. } | WireSender { powered } => Some(powered),
        Dropper { triggered, .. } | Dispenser { triggered, .. } => Some(triggered),
        Button { pressed, .. } => Some(pressed),
        Hopper { locked, .. } => Some(locked),
        Piston { arm, .. } => Some(matches!(arm, Arm::Extending | Arm::Extended)),
        RedstoneBlock => Some(true),
        Plain { .. }
        | Target
        | NoteBlock { .. }
        | Chest { .. }
        | Barrel { .. }
        | PistonHead { .. }
        | Moving => None,
    }
}
