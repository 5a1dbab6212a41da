//! Hoppers, and the hopper minecarts that stand on rails.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Circuit, Inventories, Kind, Turns,
    containers::{Container, ItemSlot, Items},
};
use crate::world::{
    Body, Dice, Dir, ItemStack, NodeId, Pos, in_slot,
    minecraft::{Part, parts, stack_limit},
};

/// Game ticks from one transfer of a hopper to its next.
pub const COOLDOWN: u64 = 8;
/// How high in its own cell an item must lie for a hopper to reach it.
const LOWEST_ITEM: i32 = Body::CELL * 3 / 8;

/// Gives each hopper its turn: Bedrock's lowest layer first, and Java's oldest first.
/// One that can do nothing sleeps until an
/// inventory beside it changes, and still gets its turn in that tick if it has not passed.
pub fn run_hoppers(
    circuit: &mut Circuit,
    woken: &[NodeId],
    inventories: &mut Inventories,
    dice: &mut Dice,
) {
    let order = Turns::new(dice, circuit.now);
    let turn = |circuit: &Circuit, id: NodeId| {
        let pos = circuit.graph[id].pos;
        match circuit.blocks.is_java() {
            true => (0, (circuit.blocks.java.turn_of(id), pos), id),
            false => (pos.y, order.of(pos), id),
        }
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
        circuit.run_hopper(id, inventories, dice);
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

impl Circuit<'_> {
    fn is_ready(&self, hopper: NodeId) -> bool {
        matches!(
            self.part(hopper),
            Part::Hopper(parts::Hopper { locked: false, .. })
        ) && !self.blocks.timers.is_set(hopper)
            && self.blocks.java.ticks_at(self.graph[hopper].pos)
    }

    fn run_hopper(&mut self, id: NodeId, inventories: &mut Inventories, dice: &mut Dice) {
        let pos = self.graph[id].pos;
        let slot = self.slot(pos);
        let Some(own) = self.container_in(pos, slot) else {
            return;
        };
        let has_pushed = self.push(&own, pos, slot.dir, inventories, dice);
        let has_pulled = self
            .pull(&own, pos, inventories)
            .unwrap_or_else(|| self.gather(&own, pos, 1, inventories));
        if has_pushed || has_pulled {
            self.schedule(id, COOLDOWN);
        }
    }

    /// Lets each hopper minecart that may find something take it. None takes from another.
    pub fn run_carts(&mut self, inventories: &mut Inventories) {
        if self.is_reference() {
            self.blocks.carts.extend(self.graph.ids());
        }
        if self.blocks.carts.is_empty() {
            return;
        }
        let mut carts = Vec::from_iter(self.blocks.carts.drain());
        carts.retain(|&id| self.part(id).gathers() && self.is_placed(id));
        carts.sort_unstable_by_key(|&id| self.graph[id].pos);
        for id in carts {
            let pos = self.graph[id].pos;
            let is_under_cart = self
                .part_in(self.slot(pos.step(Dir::Up)))
                .and_then(Part::cart)
                .is_some();
            if let Some(own) = self.container(pos)
                && (is_under_cart || self.pull(&own, pos, inventories) != Some(true))
            {
                self.gather(&own, pos, 2, inventories);
            }
        }
    }

    /// Hands the first item that is accepted to the block in front, and says whether there was one.
    fn push(
        &mut self,
        own: &Container,
        pos: Pos,
        facing: Dir,
        inventories: &mut Inventories,
        dice: &mut Dice,
    ) -> bool {
        if own.stacks(inventories).next().is_none() {
            return false;
        }
        let (front, through) = (pos.step(facing), facing.opposite());
        let beyond = self.slot(front);
        if let Some(target) = self.container_in(front, beyond) {
            let room = |(slot, stack)| Some((slot, target.room_for(stack, through, inventories)?));
            let Some((out_of, into)) = own.stacks(inventories).find_map(room) else {
                return false;
            };
            if beyond.kind == Kind::Hopper && into.holder.is_empty(inventories) {
                // Java counts the present tick as well.
                self.schedule(beyond.id(), COOLDOWN - u64::from(self.blocks.is_java()));
            }
            self.move_item(out_of, into, inventories);
            return true;
        }
        let Some(Part::Composter(composter)) = self.part_in(beyond) else {
            return false;
        };
        let taken = own
            .stacks(inventories)
            .find(|(_, stack)| composter.takes(stack, through));
        let item = taken
            .map(|(slot, _)| slot)
            .and_then(|slot| self.take_item(slot, inventories));
        item.map(|item| composter.compost(&item, dice, &mut self.at(beyond.id(), None).1))
            .is_some()
    }

    /// Takes one item from the block above and says whether it could, if that block is a container.
    fn pull(&mut self, own: &Container, pos: Pos, inventories: &mut Inventories) -> Option<bool> {
        let above = pos.step(Dir::Up);
        let slot = self.slot(above);
        let Some(source) = self.container_in(above, slot) else {
            let Part::Composter(composter) = self.part(slot.node()?) else {
                return None;
            };
            let meal = ItemStack::new("bone_meal", 1);
            let Some(into) = own
                .room_for(&meal, Dir::Up, inventories)
                .filter(|_| composter.is_ripe())
            else {
                return Some(false);
            };
            self.restock(into.holder, inventories, |it| it.put(into.slot, meal));
            composter.step(&mut self.at(slot.id(), None).1);
            return Some(true);
        };
        // A furnace gives up its empty bucket before its results, since that slot comes first.
        let released = source
            .stacks(inventories)
            .filter(|(_, stack)| source.part.releases(stack));
        let transfer = { released }
            .find_map(|(slot, stack)| Some((slot, own.room_for(stack, Dir::Up, inventories)?)));
        Some(
            transfer
                .map(|(out_of, into)| self.move_item(out_of, into, inventories))
                .is_some(),
        )
    }

    /// Takes as much as fits of the oldest loose stack in its cell and some above, if any does.
    #[inline]
    fn gather(
        &mut self,
        own: &Container,
        pos: Pos,
        above: i32,
        inventories: &mut Inventories,
    ) -> bool {
        if self.blocks.bodies.is_empty() {
            return false;
        }
        let lowest = if self.slot(pos).kind == Kind::Hopper {
            LOWEST_ITEM
        } else {
            -1
        };
        let bodies =
            (pos.y..=pos.y + above).flat_map(|y| self.blocks.bodies.in_cell(Pos { y, ..pos }));
        let stacks = bodies.filter(|(_, body)| body.at != pos || body.height > lowest);
        let stacks = stacks.filter_map(|(serial, body)| Some((serial, body.items()?)));
        let fitting =
            stacks.filter(|(_, stack)| own.room_for(stack, Dir::Up, inventories).is_some());
        let Some((serial, stack)) = fitting.min_by_key(|&(serial, _)| serial) else {
            return false;
        };
        let mut left = stack.clone();
        while let Some(into) = own
            .room_for(&left, Dir::Up, inventories)
            .filter(|_| left.count > 0)
        {
            let held = in_slot(inventories.of(into.holder), into.slot).map_or(0, |it| it.count);
            let count = left.count.min(stack_limit(&left.name) - held);
            self.restock(into.holder, inventories, |it| {
                it.put(
                    into.slot,
                    ItemStack {
                        count,
                        ..left.clone()
                    },
                )
            });
            self.blocks.bodies.take(serial, count);
            left.count -= count;
        }
        true
    }

    fn take_item(&mut self, from: ItemSlot, inventories: &mut Inventories) -> Option<ItemStack> {
        self.restock(from.holder, inventories, |inventory| {
            inventory.take(from.slot)
        })?
    }

    fn move_item(&mut self, from: ItemSlot, to: ItemSlot, inventories: &mut Inventories) {
        if let Some(item) = self.take_item(from, inventories) {
            self.restock(to.holder, inventories, |inventory| {
                inventory.put(to.slot, item)
            });
        }
    }
}
