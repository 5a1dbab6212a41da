//! The fast engine. It has three layers, each of which saves work for the one before:
//!
//! 1. The group cache knows which tiles each wire reaches, so a pulse never walks a wire.
//! 2. The `netlist` packs the groups and gates in use into arrays, on which `cascade` runs a round at
//!    a time.
//! 3. The `jit` compiles the cascades that repeat into operations on 64-bit words.

mod cascade;
mod deliver;
mod extract;
mod jit;
mod netlist;
mod order;
mod span;

use bevy_ecs::resource::Resource;
use itertools::Itertools;

use super::{
    cache::{GroupId, Groups, toggled},
    flood::Routing,
    recorder::Recorder,
    reference::{self, Source},
};
use crate::world::{
    Cell, ChunkPos, Grid, Pos, Region,
    terraria::{Board, Tile},
};
use cascade::{CascadeRun, Scratch};
use extract::Extractor;
use jit::{Jit, Listing, Runtime};
use netlist::Netlist;
use order::SourceNets;

/// A netlist with more gates than this is freed on another thread, so that an edit need not wait.
const SLOW_TO_FREE: usize = 20_000;

/// The wire groups of a world with their parity and their tiles. The reference engine has none.
#[derive(Resource, Debug)]
pub struct GroupCache {
    groups: Groups,
    /// All that is derived from the groups, and thrown away by an edit.
    running: Running,
    jit: Jit,
}

#[derive(Debug, Default)]
struct Running {
    netlist: Netlist,
    scratch: Scratch,
}

impl GroupCache {
    pub(super) fn new(grid: &Grid, routing: Routing) -> Self {
        Self {
            groups: Groups::new(grid, routing),
            running: Running::default(),
            jit: Jit::default(),
        }
    }

    /// Runs some cascades from one source.
    pub(super) fn pulse(
        &mut self,
        board: &mut Board,
        recorder: &mut Recorder,
        source: Source,
        count: u64,
    ) {
        self.groups.finish_edits(board.grid);
        let cells = source
            .area
            .positions()
            .map(|pos| (pos, *board.grid.get(pos)))
            .filter(|(_, cell)| !cell.wires.is_empty());
        let is_odd_source = |cell: &Cell| {
            board.routing().junction(cell).is_some()
                || cell.block.tile().and_then(Tile::lamp).is_some()
        };
        if cells.clone().any(|(_, cell)| is_odd_source(&cell)) {
            // Only the console can trip a box or a lamp, which then reaches part of a group.
            self.drop_netlist(board.grid);
            for _ in 0..count {
                reference::cascade(board, recorder, source, |grid, pos, _| {
                    self.is_lit(grid, pos)
                });
            }
            return;
        }
        let cells = cells
            .filter(|&(pos, _)| board.routing().open.contains(pos))
            .collect_vec();
        let nets = self.source_nets(source.area);
        let mut left = count;
        while left > 0 {
            if !source.is_gate {
                let Running { netlist, scratch } = &mut self.running;
                let mut runtime = Runtime {
                    board,
                    netlist,
                    groups: &mut self.groups,
                    floods: &mut scratch.floods,
                };
                left -= self.jit.run(&nets, left, &mut runtime, recorder);
            }
            if left > 0 {
                self.cascade(board, recorder, source, nets.clone());
                left -= 1;
            }
        }
        // A source is not hit by its own pulses, so a lazy one is toggled back.
        for (pos, cell) in cells.into_iter().filter(|_| count % 2 == 1) {
            board
                .grid
                .set(pos, toggled(*board.grid.get(pos), cell.wires));
        }
    }

    fn source_nets(&mut self, area: Region) -> SourceNets {
        let netlist = &mut self.running.netlist;
        let nets = area
            .positions()
            .flat_map(|pos| netlist.nets_at(pos, &mut self.groups).0.by_colour());
        let nets: smallvec::SmallVec<_, 4> = nets.sorted_unstable().dedup().collect();
        for &(_, net) in &nets {
            if !std::mem::replace(&mut netlist.nets[net.index()].tripped_from_outside, true) {
                self.jit.forget(netlist);
            }
        }
        SourceNets { area, nets }
    }

    /// The compiled code, for printing, if there is any.
    pub(super) fn listing(&self) -> Option<Listing<'_>> {
        self.jit.listing(&self.running.netlist, &self.groups)
    }

    /// Moves the firings counted for a profile into it.
    pub(super) fn report(&mut self, recorder: &mut Recorder) {
        let firings = self.jit.take_firings(&self.running.netlist);
        if let Some(tally) = &mut recorder.tally {
            firings
                .into_iter()
                .for_each(|(gate, count)| *tally.firings.entry(gate).or_default() += count);
        }
    }

    fn cascade(
        &mut self,
        board: &mut Board,
        recorder: &mut Recorder,
        source: Source,
        nets: SourceNets,
    ) {
        let Running { netlist, scratch } = &mut self.running;
        let began = scratch.clock;
        scratch.clock += 1;
        if source.is_gate {
            let mut extractor = Extractor::new(&mut self.groups, board);
            if let Some(gate) = netlist.source_gate(source.area.min, &mut extractor) {
                netlist.gates[gate.index()].fired_in = scratch.clock;
            }
        }
        recorder.begin(board.now, source);
        scratch.history.restart(nets);
        CascadeRun {
            board,
            recorder,
            groups: &mut self.groups,
            netlist,
            scratch,
            began,
        }
        .finish();
    }

    /// A stored cell in its true state.
    pub(super) fn true_cell(&self, pos: Pos, stored: Cell) -> Cell {
        if stored.wires.is_empty() || stored.block.tile().is_none() {
            return self.with_gate_state(pos, stored);
        }
        let pending = self
            .groups
            .pending(pos, |group| self.running.netlist.group_is_odd(group));
        self.with_gate_state(pos, toggled(stored, pending))
    }

    pub(super) fn is_lit(&self, grid: &Grid, lamp: Pos) -> bool {
        self.true_cell(lamp, *grid.get(lamp))
            .block
            .tile()
            .and_then(Tile::is_on)
            == Some(true)
    }

    /// Whether any stored lamp of a chunk may be out of date.
    pub(super) fn lags(&self, at: ChunkPos) -> bool {
        self.groups
            .lags(at, |group| self.running.netlist.group_is_odd(group))
    }

    /// Turns the stored cells of a chunk into true ones.
    pub(super) fn update_cells(&self, at: ChunkPos, cells: &mut [Cell]) {
        self.groups
            .update_cells(at, cells, |group| self.running.netlist.group_is_odd(group));
        for (index, cell) in cells.iter_mut().enumerate() {
            *cell = self.with_gate_state(at.pos(index), *cell);
        }
    }

    fn with_gate_state(&self, pos: Pos, cell: Cell) -> Cell {
        let netlist = &self.running.netlist;
        let gate = cell
            .block
            .tile()
            .and_then(Tile::gate)
            .and_then(|_| netlist.gate_at(pos));
        gate.map_or(cell, |gate| {
            cell.with_block(Tile::from(netlist.gate_now(gate).0))
        })
    }

    /// Writes every true state into the grid.
    pub(super) fn sync(&mut self, grid: &mut Grid) {
        let netlist = &self.running.netlist;
        netlist.store_gates(grid);
        self.groups.sync(grid, |group| netlist.group_is_odd(group));
    }

    /// Drops the netlist, so that lamps and gates may be changed in the grid.
    pub(super) fn drop_netlist(&mut self, grid: &mut Grid) {
        if self.running.netlist.is_empty() {
            return;
        }
        let running = std::mem::take(&mut self.running);
        running.netlist.write_back(&mut self.groups, grid);
        let jit = self.jit.reset(&running.netlist);
        if running.netlist.gates.len() > SLOW_TO_FREE {
            std::thread::spawn(move || drop((running, jit)));
        }
    }

    /// Prepares for a cell to be replaced by one in its true state.
    pub(super) fn prepare_edit(&mut self, grid: &mut Grid, pos: Pos, after: &Cell) {
        if self.groups.would_notice(grid.get(pos), after) {
            self.drop_netlist(grid);
            self.groups.prepare_edit(grid, pos, after);
        }
    }

    /// The groups, with every edit taken in.
    pub(super) fn groups(&mut self, grid: &Grid) -> &mut Groups {
        self.groups.finish_edits(grid);
        &mut self.groups
    }

    /// The groups that a trip from some cells pulses.
    pub(super) fn pulsed_by(groups: &mut Groups, area: Region) -> Vec<GroupId> {
        area.positions()
            .flat_map(|pos| groups.at(pos))
            .flatten()
            .map(|(group, _)| group)
            .unique()
            .collect()
    }
}
