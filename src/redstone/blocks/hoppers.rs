//! The blocks that move items: hoppers, droppers and dispensers.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Circuit, Inventories, Kind, Turns, containers::ItemSlot};
use crate::world::{
    Dice, Dir, EventKind, NodeId, Pos,
    minecraft::{Part, parts},
};

/// Game ticks from one transfer of a hopper to its next.
const COOLDOWN: u64 = 8;

/// Gives each hopper its turn, lowest layer first. One that can do nothing sleeps until an
/// inventory beside it changes, and still gets its turn in that tick if it has not passed.
pub fn run_hoppers(
    circuit: &mut Circuit,
    woken: &[NodeId],
    inventories: &mut Inventories,
    dice: &Dice,
) {
    let order = Turns::new(dice, circuit.now);
    let turn = |circuit: &Circuit, id: NodeId| {
        let pos = circuit.graph[id].pos;
        (pos.y, order.of(pos), id)
    };
    let due = circuit.due(woken, |id| circuit.is_ready(id));
    let mut due = Vec::from_iter(due.into_iter().map(|id| turn(circuit, id)));
    // Sorting is quicker than a heap, which takes only those that are woken on the way.
    due.sort_unstable();
    let (mut due, mut turns) = (due.into_iter().peekable(), BinaryHeap::new());
    let (mut last, mut too_late) = (None, Vec::new());
    while let Some(current @ (_, _, id)) = due
        .next_if(|next| turns.peek().is_none_or(|Reverse(woken)| next <= woken))
        .or_else(|| turns.pop().map(|Reverse(woken)| woken))
    {
        if last.replace(current) == Some(current) || !circuit.is_ready(id) {
            continue;
        }
        circuit.run_hopper(id, inventories);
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
pub fn run_droppers(circuit: &mut Circuit, inventories: &mut Inventories, dice: &mut Dice) {
    let mut due = Vec::from_iter(circuit.blocks.firing.drain());
    due.retain(|&id| circuit.graph.is_consuming(id) && circuit.part(id).slots().is_some());
    let order = Turns::new(dice, circuit.now);
    due.sort_by_cached_key(|&id| order.of(circuit.graph[id].pos));
    for id in due {
        circuit.run_dropper(id, inventories, dice);
    }
}

impl Circuit<'_> {
    fn is_ready(&self, hopper: NodeId) -> bool {
        matches!(
            self.part(hopper),
            Part::Hopper(parts::Hopper { locked: false, .. })
        ) && !self.blocks.timers.is_set(hopper)
    }

    fn run_hopper(&mut self, id: NodeId, inventories: &mut Inventories) {
        let pos = self.graph[id].pos;
        let target = pos.step(self.slot(pos).dir);
        let push = self.next_transfer(pos, target, inventories);
        if let Some((out_of, into)) = push {
            let beyond = self.slot(target);
            if beyond.kind == Kind::Hopper && into.holder.is_empty(inventories) {
                self.schedule(beyond.id(), COOLDOWN);
            }
            self.move_item(out_of, Some(into), inventories);
        }
        let pull = self.next_transfer(pos.step(Dir::Up), pos, inventories);
        if let Some((out_of, into)) = pull {
            self.move_item(out_of, Some(into), inventories);
        }
        if push.or(pull).is_some() {
            self.schedule(id, COOLDOWN);
        }
    }

    /// The first slot of one container whose item fits into another, and where it goes.
    fn next_transfer(
        &self,
        from: Pos,
        to: Pos,
        inventories: &Inventories,
    ) -> Option<(ItemSlot, ItemSlot)> {
        let source = self.container(from)?;
        let mut stacks = source.stacks(inventories).peekable();
        let target = stacks.peek().and_then(|_| self.container(to))?;
        stacks.find_map(|(slot, stack)| Some((slot, target.room_for(stack, inventories)?)))
    }

    /// Moves one item to another container, or out into the open.
    fn move_item(&mut self, from: ItemSlot, to: Option<ItemSlot>, inventories: &mut Inventories) {
        let item = self.restock(from, inventories, |inventory| inventory.take(from.slot));
        match item.flatten().zip(to) {
            Some((item, to)) => {
                _ = self.restock(to, inventories, |inventory| inventory.put(to.slot, item))
            }
            None => self.record(from.holder.pos, EventKind::Ejected),
        }
    }

    fn run_dropper(&mut self, id: NodeId, inventories: &mut Inventories, dice: &mut Dice) {
        let pos = self.graph[id].pos;
        let Some(own) = self.container(pos) else {
            return;
        };
        let choice = dice.roll(own.stacks(inventories).count());
        let Some((out_of, stack)) = own.stacks(inventories).nth(choice) else {
            return;
        };
        let front = pos.step(self.slot(pos).dir);
        let inserts = matches!(self.part(id), Part::Dropper(_));
        match self.container(front).filter(|_| inserts) {
            None => self.move_item(out_of, None, inventories),
            Some(target) => {
                if let Some(into) = target.room_for(stack, inventories) {
                    self.move_item(out_of, Some(into), inventories);
                }
            }
        }
    }
}
