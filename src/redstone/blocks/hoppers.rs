//! The blocks that move items: hoppers, droppers and dispensers.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy_ecs::prelude::*;

use super::{Circuit, Kind, Tiles, Turns, containers::Pocket};
use crate::world::{Dice, Dir, EventKind, Grid, NodeId, Pos, minecraft::Part};

/// Game ticks from one transfer of a hopper to its next.
const COOLDOWN: u64 = 8;

/// Marks the entity of a hopper.
#[derive(Component, Clone, Copy, Debug)]
pub struct Hopper;

/// Marks the entity of a dropper or a dispenser.
#[derive(Component, Clone, Copy, Debug)]
pub struct Dropper;

/// Gives each hopper its turn, lowest layer first. One that can do nothing sleeps until an
/// inventory beside it changes, and still gets its turn in that tick if it has not passed.
pub fn run_hoppers(
    circuit: &mut Circuit,
    woken: &[NodeId],
    hoppers: &Tiles<Hopper>,
    grid: &mut Grid,
    dice: &Dice,
) {
    let order = Turns::new(dice, circuit.now);
    let turn = |circuit: &Circuit, id: NodeId| {
        let pos = circuit.graph[id].pos;
        (pos.y, order.of(pos), id)
    };
    let mut due = circuit.due(woken, hoppers);
    due.retain(|&id| circuit.is_ready(id));
    let mut turns = BinaryHeap::from_iter(due.into_iter().map(|id| Reverse(turn(circuit, id))));
    let (mut last, mut too_late) = (None, Vec::new());
    while let Some(Reverse(current @ (_, _, id))) = turns.pop() {
        if last.replace(current) == Some(current) || !circuit.is_ready(id) {
            continue;
        }
        circuit.run_hopper(id, grid);
        while let Some(woken) = circuit.blocks.awake.pop() {
            if !circuit.is_ready(woken) {
                continue;
            }
            match turn(circuit, woken) {
                later if later > current => turns.push(Reverse(later)),
                _ => too_late.push(woken),
            }
        }
    }
    circuit.blocks.awake.extend(too_late);
}

/// Lets each dropper and dispenser whose time has come act once.
pub fn run_droppers(
    circuit: &mut Circuit,
    droppers: &Tiles<Dropper>,
    grid: &mut Grid,
    dice: &mut Dice,
) {
    let firing = circuit.blocks.firing.drain();
    let entities = firing.map(|id| circuit.graph[id].entity);
    let mut due = Vec::from_iter(droppers.iter_many(entities).filter_map(|tile| tile.node));
    let order = Turns::new(dice, circuit.now);
    due.sort_by_cached_key(|&id| order.of(circuit.graph[id].pos));
    for id in due {
        circuit.run_dropper(id, grid, dice);
    }
}

impl Circuit<'_> {
    fn is_ready(&self, hopper: NodeId) -> bool {
        matches!(self.part(hopper), Part::Hopper { locked: false, .. })
            && !self.blocks.timers.is_set(hopper)
    }

    fn run_hopper(&mut self, id: NodeId, grid: &mut Grid) {
        let pos = self.graph[id].pos;
        let target = pos.step(self.slot(pos).dir);
        let push = self.next_transfer(pos, target, grid);
        if let Some((out_of, into)) = push {
            let beyond = self.slot(target);
            if beyond.kind == Kind::Hopper && into.is_in_empty_cell(grid) {
                self.schedule(beyond.id(), COOLDOWN);
            }
            self.move_item(out_of, Some(into), grid);
        }
        let pull = self.next_transfer(pos.step(Dir::Up), pos, grid);
        if let Some((out_of, into)) = pull {
            self.move_item(out_of, Some(into), grid);
        }
        if push.or(pull).is_some() {
            self.schedule(id, COOLDOWN);
        }
    }

    /// The first slot of one container whose item fits into another, and where it goes.
    fn next_transfer(&self, from: Pos, to: Pos, grid: &Grid) -> Option<(Pocket, Pocket)> {
        let source = self.container(from)?;
        let mut stacks = source.stacks(grid).peekable();
        let target = stacks.peek().and_then(|_| self.container(to))?;
        stacks.find_map(|(pocket, stack)| Some((pocket, target.room_for(stack, grid)?)))
    }

    /// Moves one item to another container, or out into the open.
    fn move_item(&mut self, from: Pocket, to: Option<Pocket>, grid: &mut Grid) {
        let item = from.take(grid);
        self.contents_changed(from.cell);
        match item.zip(to) {
            Some((item, pocket)) => {
                pocket.put(item, grid);
                self.contents_changed(pocket.cell);
            }
            None => self.record(from.cell, EventKind::Ejected),
        }
    }

    fn run_dropper(&mut self, id: NodeId, grid: &mut Grid, dice: &mut Dice) {
        let pos = self.graph[id].pos;
        let Some(own) = self.container(pos) else {
            return;
        };
        let choice = dice.roll(own.stacks(grid).count());
        let Some((out_of, stack)) = own.stacks(grid).nth(choice) else {
            return;
        };
        let front = pos.step(self.slot(pos).dir);
        let inserts = matches!(self.part(id), Part::Dropper { .. });
        match self.container(front).filter(|_| inserts) {
            None => self.move_item(out_of, None, grid),
            Some(target) => {
                if let Some(into) = target.room_for(stack, grid) {
                    self.move_item(out_of, Some(into), grid);
                }
            }
        }
    }
}
