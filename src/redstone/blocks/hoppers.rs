//! The blocks that move items: hoppers, droppers and dispensers.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy_ecs::prelude::*;

use super::{Circuit, Kind, Tiles, containers::Pocket};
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
    let turn = |circuit: &Circuit, id| (circuit.graph[id].pos.y, circuit.turn(id, dice), id);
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
            match turn(circuit, woken) {
                _ if !circuit.is_ready(woken) => {}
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
    due.sort_unstable_by_key(|&id| circuit.turn(id, dice));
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
        let beyond = self.slot(target);
        let fills_empty_hopper = beyond.kind == Kind::Hopper && self.is_empty(target, grid);
        let pushed = self.transfer(pos, target, grid);
        if pushed && fills_empty_hopper {
            self.schedule(beyond.id(), COOLDOWN);
        }
        if pushed | self.transfer(pos.step(Dir::Up), pos, grid) {
            self.schedule(id, COOLDOWN);
        }
    }

    fn is_empty(&self, pos: Pos, grid: &Grid) -> bool {
        let container = self.container(pos);
        container.is_none_or(|container| container.stacks(grid).next().is_none())
    }

    /// Moves the first item that fits from one container to another, if there is any.
    fn transfer(&mut self, from: Pos, to: Pos, grid: &mut Grid) -> bool {
        let (Some(source), Some(target)) = (self.container(from), self.container(to)) else {
            return false;
        };
        let pockets = (source.stacks(grid))
            .find_map(|(pocket, stack)| Some((pocket, target.room_for(stack, grid)?)));
        if let Some((out_of, into)) = pockets {
            self.move_item((from, out_of), Some((to, into)), grid);
        }
        pockets.is_some()
    }

    /// Moves one item to another container, or out into the open.
    fn move_item(&mut self, from: (Pos, Pocket), to: Option<(Pos, Pocket)>, grid: &mut Grid) {
        let item = from.1.take(grid);
        self.contents_changed(from.0);
        match item.zip(to) {
            Some((item, (pos, pocket))) => {
                pocket.put(item, grid);
                self.contents_changed(pos);
            }
            None => self.record(from.0, EventKind::Ejected),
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
            None => self.move_item((pos, out_of), None, grid),
            Some(target) => {
                if let Some(into) = target.room_for(stack, grid) {
                    self.move_item((pos, out_of), Some((front, into)), grid);
                }
            }
        }
    }
}
