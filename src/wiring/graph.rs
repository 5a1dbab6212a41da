//! Wiring as a graph of tiles and the wire groups between them.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{cache::Groups, flood::Routing, gates::GateFinder, state};
use crate::world::{
    Cell, Colour, Grid, Pos, Roles,
    terraria::{Lamp, Tile},
};

/// Where a tile and a wire group meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Contact {
    /// The tile: an object's top-left cell, or for a lamp its gate.
    pub tile: Pos,
    /// Which way pulses go.
    pub flow: Flow,
    /// The group's colour.
    pub colour: Colour,
    /// A number that only this group has.
    pub group: usize,
}

/// What a pulse does at a [`Contact`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flow {
    /// It leaves the tile.
    Out,
    /// It hits the tile.
    In,
    /// It hits a faulty lamp of the gate.
    Faulty,
}

/// Whether a cell gives or takes the pulses of a wire.
pub fn is_contact(cell: &Cell) -> bool {
    !cell.wires.is_empty() && flows(cell).next().is_some()
}

fn flows(cell: &Cell) -> impl Iterator<Item = Flow> + Clone + use<> {
    let roles = cell.block.roles();
    let takes = cell.actuator || roles.intersects(Roles::TOGGLEABLE | Roles::TRIGGERABLE);
    let inward = match cell.block.tile().and_then(Tile::lamp) {
        Some(Lamp::Faulty) => Flow::Faulty,
        _ => Flow::In,
    };
    let outward = roles.contains(Roles::TRIGGER).then_some(Flow::Out);
    outward.into_iter().chain(takes.then_some(inward))
}

/// Every contact, by tile.
pub fn contacts(ecs: &World) -> BTreeSet<Contact> {
    let grid = ecs.resource::<Grid>();
    let mut groups = Groups::new(grid, Routing::of(state(ecs)));
    let (mut gates, mut contacts) = (GateFinder::default(), BTreeSet::new());
    for (pos, cell) in grid.find(is_contact) {
        let object = cell.block.tile().map_or(pos, |tile| tile.area(pos).min);
        let tile = gates.find(grid, pos).unwrap_or(object);
        for (colour, flow) in cell.wires.colours().cartesian_product(flows(cell)) {
            contacts.extend(groups.through(pos, colour).map(|group| Contact {
                tile,
                flow,
                colour,
                group: group.index(),
            }));
        }
    }
    contacts
}
