//! Pistons, and the blocks that they have in mid-push.

use std::sync::LazyLock;

use super::{
    Blocks, Circuit, Inventories, Kind, Slot, Turns,
    push::{Blocked, Load, Stroke},
};
use crate::{
    redstone::{Motion, graph::CircuitGraph},
    world::{
        Block, Dice, Dir, Grid, NodeId, Pos, Tick,
        minecraft::{
            self, Arm, Part,
            parts::{self, Observer},
        },
    },
};

/// A block in mid-push. It keeps its node and its entity, out of the circuit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Carried {
    pub at: Pos,
    pub slot: Slot,
    pub toward: Dir,
    pub piston: Pos,
    /// What stands in the cell meanwhile.
    pub shell: minecraft::Block,
    /// The turns that it has had under Java's rules.
    pub turns: u8,
}

impl Carried {
    pub fn new(at: Pos, slot: Slot, toward: Dir, piston: Pos, shell: minecraft::Block) -> Self {
        Self {
            at,
            slot,
            toward,
            piston,
            shell,
            turns: 0,
        }
    }
}

/// Bedrock's moving block, which has no states.
pub(super) static SHELL: LazyLock<minecraft::Block> =
    LazyLock::new(|| Part::Moving(parts::Moving).into());

/// Ends the strokes in progress, then starts those of the pistons that were at rest.
pub fn run_pistons(
    circuit: &mut Circuit,
    woken: &[NodeId],
    inventories: &Inventories,
    grid: &mut Grid,
    dice: &Dice,
) {
    let mut due = circuit.due(woken, |id| circuit.wants_to_move(id));
    // What these do may clear the way for a stalled piston whose turn comes later.
    if !(due.is_empty() && circuit.blocks.moving.is_empty() && circuit.blocks.strokes.is_empty()) {
        let stalled: Vec<_> = circuit.blocks.stalled.drain().collect();
        due.extend(circuit.due(&stalled, |id| circuit.wants_to_move(id)));
        // The grid's copy of a container moves with it, so that must be the latest.
        circuit.store_items(inventories, grid);
    }
    let order = Turns::new(dice, circuit.now);
    let mut turns = Vec::from_iter(
        due.into_iter()
            .map(|id| (order.of(circuit.graph[id].pos), id)),
    );
    turns.sort_unstable();
    turns.dedup();
    circuit.blocks.drops = true;
    circuit.end_strokes();
    circuit.blocks.set_off = circuit.now;
    for (_, id) in turns {
        // An earlier piston may have carried this one off.
        if circuit.graph.is_consuming(id) {
            circuit.start_stroke(id, grid);
            circuit.update_neighbours();
        }
    }
    circuit.blocks.drops = false;
}

impl Circuit<'_> {
    fn wants_to_move(&self, piston: NodeId) -> bool {
        let powered = self.graph.strength(piston).is_on();
        match self.part(piston) {
            Part::Piston(parts::Piston { arm, .. }) if powered => arm == Arm::Retracted,
            Part::Piston(parts::Piston { arm, .. }) => arm == Arm::Extended,
            _ => false,
        }
    }

    fn start_stroke(&mut self, id: NodeId, grid: &mut Grid) {
        let Part::Piston(parts::Piston {
            facing,
            sticky,
            arm,
        }) = self.part(id)
        else {
            return;
        };
        let piston = self.graph[id].pos;
        let front = piston.step(facing);
        if arm == Arm::Retracted {
            match self.stroke(piston, facing, Some(grid)).push() {
                Ok(load) => {
                    self.set_arm(id, Arm::Extending);
                    self.carry(&load, piston, facing, grid);
                    grid.set_data(front, None);
                    self.put(front, self.blocks.board.head(facing, sticky));
                }
                Err(Blocked::ByBlocks) => self.blocks.stalled.push(id),
                Err(Blocked::ByTile) => self.blocks.awake.push(id),
            }
        } else {
            self.set_arm(id, Arm::Retracting);
            let head = self.slot(front);
            if head.dir == facing && matches!(self.part_in(head), Some(Part::PistonHead(_))) {
                self.put(front, Slot::EMPTY);
            }
            if sticky && let Ok(load) = self.stroke(piston, facing.opposite(), Some(grid)).pull() {
                self.carry(&load, piston, facing.opposite(), grid);
            }
        }
    }

    pub(super) fn stroke<'a>(
        &'a self,
        piston: Pos,
        toward: Dir,
        grid: Option<&'a Grid>,
    ) -> Stroke<'a> {
        Stroke {
            space: self.blocks.space(),
            board: &self.blocks.board,
            grid,
            piston,
            toward,
        }
    }

    /// Moves a piston's arm. That is no block state, so that an observer of its body misses it.
    fn set_arm(&mut self, id: NodeId, to: Arm) {
        let mut part = self.part(id);
        if let Part::Piston(parts::Piston { arm, .. }) = &mut part {
            *arm = to;
        }
        self.graph.set_part(id, part);
        let slot = Slot::new(part, id.index());
        self.blocks.board.set(self.graph[id].pos, slot);
        match to {
            Arm::Extending | Arm::Retracting => {
                self.blocks.strokes.push(id);
                if !self.blocks.vibrations.listeners.is_empty() {
                    self.schedule(id, 1);
                }
            }
            Arm::Extended | Arm::Retracted => self.blocks.awake.push(id),
        }
    }

    /// Turns a load into moving blocks, one cell on.
    fn carry(&mut self, load: &Load, piston: Pos, toward: Dir, grid: &mut Grid) {
        for &pos in &load.broken {
            if let Some(block) = self.block_at(pos) {
                self.drop_block(block, pos, grid.items(pos).to_vec());
            }
            self.discard(self.slot(pos));
        }
        if grid.has_data() {
            let lift = |&(pos, _): &(Pos, Slot)| (pos.step(toward), grid.set_data(pos, None));
            for (to, data) in Vec::from_iter(load.moved.iter().map(lift)) {
                grid.set_data(to, data);
            }
        }
        let shell = *SHELL;
        for &(from, slot) in &load.moved {
            self.leave(slot);
            let moving =
                self.moving_slot(Carried::new(from.step(toward), slot, toward, piston, shell));
            self.put(from.step(toward), moving);
            if !load.moves(from.step(toward.opposite())) {
                self.put(from, Slot::EMPTY);
            }
        }
    }

    fn end_strokes(&mut self) {
        for nth in 0..self.blocks.moving.len() {
            let slot = self.slot(self.blocks.moving[nth].at);
            if slot.kind == Kind::Moving && slot.index as usize == nth {
                self.land(slot);
            }
        }
        self.blocks.moving.clear();
        while let Some(id) = self.blocks.strokes.pop() {
            match self.part(id) {
                _ if !self.graph.is_consuming(id) => {}
                Part::Piston(parts::Piston {
                    arm: Arm::Extending,
                    ..
                }) => self.set_arm(id, Arm::Extended),
                Part::Piston(parts::Piston {
                    arm: Arm::Retracting,
                    ..
                }) => self.set_arm(id, Arm::Retracted),
                _ => {}
            }
        }
        self.update_neighbours();
    }

    /// Turns a moving block real.
    pub(super) fn land(&mut self, moving: Slot) {
        let at = self.blocks.moving[moving.index as usize].at;
        let slot = self.take_carried(moving);
        self.put(at, slot);
        if slot.kind != Kind::Observer {
            return self.enter(at, slot);
        }
        // An observer starts dark and lights at once. Its neighbours hear of that with the landing.
        let (id, facing) = (slot.id(), slot.dir);
        let [dark, lit] = [false, true].map(|lit| Observer { facing, lit });
        self.graph.set_part(id, dark.into());
        self.enter(at, slot);
        self.graph.set_part(id, lit.into());
        lit.light(true, &mut self.at(id, None).1);
    }

    /// Lets the blocks that a piston is moving land at once, since it is being removed.
    pub(super) fn release_load(&mut self, piston: NodeId) {
        if let Part::Piston(parts::Piston {
            arm: Arm::Extending | Arm::Retracting,
            ..
        }) = self.part(piston)
        {
            let pos = self.graph[piston].pos;
            let load = self
                .blocks
                .moving
                .iter()
                .filter(|block| block.piston == pos);
            let load = load.filter(|block| block.slot.kind != Kind::Empty);
            self.blocks.loose.extend(load.map(|block| block.at));
        }
    }

    pub(super) fn moving_slot(&mut self, carried: Carried) -> Slot {
        self.blocks.moving.push(carried);
        Slot::new(Part::Moving(parts::Moving), self.blocks.moving.len() - 1)
    }

    /// The slot of a moving block that was placed or pasted, and so leaves nothing on landing.
    pub(super) fn empty_moving_slot(&mut self, at: Pos, shell: minecraft::Block) -> Slot {
        let slot = self.moving_slot(Carried::new(at, Slot::EMPTY, Dir::Up, at, shell));
        Slot {
            dir: super::java::facing_of(shell),
            ..slot
        }
    }

    /// Takes what a moving block carries out of it.
    pub(super) fn take_carried(&mut self, moving: Slot) -> Slot {
        let carried = &mut self.blocks.moving[moving.index as usize];
        std::mem::replace(&mut carried.slot, Slot::EMPTY)
    }
}

impl Blocks {
    /// What is moving into a cell.
    pub fn motion(&self, graph: &CircuitGraph, pos: Pos, now: Tick) -> Option<Motion> {
        let slot = self.board.get(pos);
        let carried = (slot.kind == Kind::Moving).then(|| self.moving[slot.index as usize])?;
        Some(Motion {
            block: Block::from(self.block(graph, carried.slot)?),
            toward: carried.toward,
            since: if self.is_java() {
                Tick(now.0.saturating_sub(carried.turns.into()))
            } else {
                self.set_off
            },
            is_retracting: carried.piston == pos,
        })
    }

    /// The nodes that are in mid-push.
    pub fn carried_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.moving.iter().filter_map(|carried| carried.slot.node())
    }
}
