//! The state that tiles act on, and the steps that many families share. Both engines use it.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::resource::Resource;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{
    Release, Tile,
    tiles::{Deferred, Pending, TileHit},
};
use crate::world::{
    Block, Colour, Dice, EventKind, EventLog, Grid, Marker, MarkerKind, Pos, Region, Tick,
    WiringState,
};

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
    pub(super) exempt: FxHashSet<Pos>,
    pub(super) pending: Pending,
}

impl Devices {
    pub fn new(state: WiringState) -> Self {
        Self {
            state,
            sensors_stale: true,
            ..Self::default()
        }
    }

    pub fn add_marker(&mut self, marker: Marker) {
        self.state.markers.push(marker);
        self.state.arrivals.push(marker);
        self.sensors_stale = true;
    }

    /// Says whether there were any.
    pub fn remove_markers(&mut self, pos: Pos) -> bool {
        self.sensors_stale = true;
        self.state.arrivals.retain(|marker| marker.at != pos);
        self.state
            .markers
            .extract_if(.., |marker| marker.at == pos)
            .count()
            > 0
    }

    /// Where the players stand.
    pub(super) fn players(&self) -> impl Iterator<Item = Pos> {
        let markers = self.state.markers.iter();
        markers
            .filter(|marker| marker.kind == MarkerKind::Player)
            .map(|marker| marker.at)
    }
}

impl WiringState {
    /// The cells that a pulse may enter and a door may swing into.
    pub(crate) fn open_area(&self) -> Region {
        let margin = Pos::flat(2, 2);
        self.edges.map_or(Region::WORLD, |edges| Region {
            min: edges.min + margin,
            max: Pos {
                y: Region::WORLD.max.y,
                ..edges.max - margin
            },
        })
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
    pub(super) fn release(&self) -> Release {
        self.devices.state.release
    }

    /// One colour of a trip has finished spreading.
    pub fn end_flood(&mut self, colour: Colour) {
        if !self.devices.exempt.is_empty() {
            self.devices.exempt.clear();
        }
        Pending::end_flood(self, colour);
    }

    /// All four colours of a trip have finished.
    pub fn end_trip(&mut self) {
        Pending::end_trip(self);
    }

    /// The first trip of a cascade, or all the trips of one round of gates, have finished.
    pub fn end_round(&mut self) {
        Pending::end_round(self);
    }

    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        self.grid.block(pos).tile()
    }

    pub fn record(&mut self, at: Pos, kind: EventKind) {
        self.events.record(self.now, at, kind);
    }

    /// The cells of the object that the tile at a position belongs to. An edit may have left gaps.
    pub fn parts(&self, pos: Pos, tile: Tile) -> SmallVec<(Pos, Tile), 6> {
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

    pub(super) fn count_activation(&mut self, origin: Pos) {
        *self.devices.activated.entry(origin).or_default() += 1;
    }

    /// Has the object that was hit ignore the rest of this flood.
    pub(super) fn exempt(&mut self, TileHit { at, tile, .. }: TileHit) {
        if tile.size() != (1, 1) {
            let parts = self.parts(at, tile);
            (self.devices.exempt).extend(parts.into_iter().map(|(pos, _)| pos));
        }
    }

    /// Changes the whole object that was hit, which then ignores the rest of this flood.
    pub(super) fn respond(&mut self, hit: TileHit, change: impl Fn(Tile) -> Tile) {
        self.exempt(hit);
        self.change_object(hit.at, hit.tile, change);
    }

    /// Starts a device's cooldown, and says whether it was ready.
    pub(super) fn cool_down(&mut self, hit: TileHit) -> bool {
        (hit.tile.cooldown(self.release()))
            .is_none_or(|ticks| self.start_countdown(hit.origin(), ticks))
    }

    /// Has a device act unless it is cooling down, and says whether it did.
    pub(super) fn activate(&mut self, hit: TileHit) -> bool {
        let ready = self.cool_down(hit);
        if ready {
            self.act(hit.origin(), EventKind::Activated);
        }
        ready
    }

    /// Gives a device's event, and counts it for the device's entity.
    pub(super) fn act(&mut self, origin: Pos, kind: EventKind) {
        self.record(origin, kind);
        self.count_activation(origin);
    }
}
