//! What tiles do when a pulse reaches them. Both engines deliver their hits here.

mod countdowns;
mod devices;
mod doors;
pub mod gates;
mod pixels;
mod transport;

use bevy_ecs::resource::Resource;
use rustc_hash::FxHashSet;

use super::flood::Routing;
use crate::world::{
    Block, Colour, Dice, EventKind, EventLog, Grid, Pos, Region, Tick, WiringState, terraria::Tile,
};

pub use devices::{Response, response};
pub use doors::swing_reach;

/// The state of wiring that is not in the cells.
#[derive(Resource, Debug, Default)]
pub struct Devices {
    pub state: WiringState,
    /// Whether a marker, a liquid or the time of day has changed since the sensors last looked.
    pub sensors_stale: bool,
    /// Whether the running cascade was started by a player standing somewhere.
    pub players_stay: bool,
    /// Wire receivers that were hit, for the bridge to toggle.
    pub receivers_hit: Vec<Pos>,
    /// Devices that acted, for their entities to count.
    pub activated: Vec<Pos>,
    /// Cells that a door or an explosion filled or emptied, for their entities to follow.
    pub reshaped: Vec<Pos>,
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

    /// Changes every cell of the object at a position, and returns the object's area.
    pub fn change_object(&mut self, pos: Pos, tile: Tile, change: impl Fn(Tile) -> Tile) -> Region {
        let area = tile.area(pos);
        for pos in area.positions() {
            if let Some(part) = self.tile(pos).filter(|part| part.id == tile.id) {
                self.grid.set_block(pos, change(part));
            }
        }
        area
    }

    /// Fills or empties a cell.
    pub fn reshape(&mut self, pos: Pos, block: Block) {
        self.grid.set_block(pos, block);
        self.devices.reshaped.push(pos);
    }

    fn exempt(&mut self, area: Region) {
        if area.min != area.max {
            self.devices.exempt.extend(area.positions());
        }
    }
}
