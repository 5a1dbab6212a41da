//! What tiles do when a pulse reaches them. Both engines deliver their hits here.

mod countdowns;
mod devices;
mod doors;
pub mod gates;
mod pixels;
mod transport;

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::resource::Resource;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::flood::Routing;
use crate::world::{
    Block, Colour, Dice, EventKind, EventLog, Grid, Pos, Tick, WiringState,
    terraria::{Release, Tile},
};

pub use devices::{Response, is_lazy, response};
pub use doors::swing_reach;

/// The state of wiring that is not in the cells.
#[derive(Resource, Debug, Default)]
pub struct Devices {
    pub state: WiringState,
    /// Whether a marker, a liquid or the time of day has changed since the sensors last looked.
    pub sensors_stale: bool,
    /// Whether the running cascade was started by a player standing somewhere.
    pub players_stay: bool,
    /// How often each device has acted, for its entity to count.
    pub activated: BTreeMap<Pos, u64>,
    /// Cells that a door or an explosion filled or emptied, for their entities to follow.
    pub reshaped: BTreeSet<Pos>,
    /// The wire whose pulses are counted.
    pub monitored: Option<(Pos, Colour)>,
    pub monitor_count: u64,
    /// Cells of objects that have already responded to this flood.
    exempt: FxHashSet<Pos>,
    transport: transport::Pending,
    pixels: pixels::Pending,
}

impl Devices {
    pub fn new(state: WiringState) -> Self {
        Self {
            state,
            sensors_stale: true,
            ..Self::default()
        }
    }
}

/// Everything that a hit can change.
pub struct Board<'a> {
    pub grid: &'a mut Grid,
    pub devices: &'a mut Devices,
    pub dice: &'a mut Dice,
    pub events: &'a mut EventLog,
    pub now: Tick,
}

impl Board<'_> {
    pub fn routing(&self) -> Routing {
        Routing::of(&self.devices.state)
    }

    fn release(&self) -> Release {
        self.devices.state.release
    }

    /// One colour of a trip has finished spreading.
    pub fn end_flood(&mut self, colour: Colour) {
        if !self.devices.exempt.is_empty() {
            self.devices.exempt.clear();
        }
        self.devices.pixels.end_flood(colour);
        self.end_transport_flood();
    }

    /// All four colours of a trip have finished.
    pub fn end_trip(&mut self) {
        self.teleport();
        self.end_pixel_trip();
    }

    /// The outside trip, or all the trips of one round of gates, have finished.
    pub fn end_round(&mut self) {
        self.end_pixel_round();
    }

    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        self.grid.block(pos).tile()
    }

    pub fn record(&mut self, at: Pos, kind: EventKind) {
        self.events.record(self.now, at, kind);
    }

    /// The cells of the object that the tile at a position belongs to. An edit may have left gaps.
    pub fn parts(&self, pos: Pos, tile: Tile) -> SmallVec<[(Pos, Tile); 6]> {
        let area = tile.area(pos);
        let parts = area
            .positions()
            .filter_map(|pos| Some((pos, self.tile(pos)?)));
        parts
            .filter(|&(pos, part)| part.id == tile.id && part.area(pos) == area)
            .collect()
    }

    /// Changes every cell of the object at a position.
    pub fn change_object(&mut self, pos: Pos, tile: Tile, change: impl Fn(Tile) -> Tile) {
        if tile.size() == (1, 1) {
            return self.grid.set_block(pos, change(tile));
        }
        for (pos, part) in self.parts(pos, tile) {
            self.grid.set_block(pos, change(part));
        }
    }

    /// Fills or empties a cell.
    pub fn reshape(&mut self, pos: Pos, block: Block) {
        self.grid.set_block(pos, block);
        self.devices.reshaped.insert(pos);
    }

    fn count_activation(&mut self, origin: Pos) {
        *self.devices.activated.entry(origin).or_default() += 1;
    }

    /// Has the object at a position ignore the rest of this flood.
    fn exempt(&mut self, pos: Pos, tile: Tile) {
        if tile.size() != (1, 1) {
            let parts = self.parts(pos, tile);
            self.devices
                .exempt
                .extend(parts.into_iter().map(|(pos, _)| pos));
        }
    }
}
