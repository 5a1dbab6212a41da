//! Inventories, and what comparators read from them.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::{Circuit, Kind, Slot, Traits};
use crate::{
    redstone::graph::Rule,
    world::{
        Dir, Grid, Inventory, ItemStack, NodeId, Pos,
        minecraft::{FULL_STACK, Part, Strength, parts, stack_limit},
    },
};

pub type Inventories<'w, 's> = Query<'w, 's, &'static mut Inventory>;

/// Where items are read: on the entities during a tick, and in the grid while there are none yet.
pub trait Items {
    fn of(&self, holder: Holder) -> &[ItemStack];
}

impl Items for Inventories<'_, '_> {
    #[inline]
    fn of(&self, holder: Holder) -> &[ItemStack] {
        self.get(holder.entity).map_or(&[], Inventory::stacks)
    }
}

impl Items for Grid {
    fn of(&self, holder: Holder) -> &[ItemStack] {
        self.items(holder.pos)
    }
}

/// One block that holds items.
#[derive(Clone, Copy, Debug)]
pub struct Holder {
    pub pos: Pos,
    node: NodeId,
    entity: Entity,
}

impl Holder {
    pub fn is_empty(self, items: &impl Items) -> bool {
        items.of(self).iter().all(|stack| stack.count == 0)
    }
}

/// The blocks that hold items as one: two for a double chest.
#[derive(Clone, Debug)]
pub struct Container {
    holders: SmallVec<Holder, 2>,
    slots_each: u8,
}

/// One slot of a container.
#[derive(Clone, Copy, Debug)]
pub struct ItemSlot {
    pub holder: Holder,
    pub slot: u8,
}

impl Container {
    /// The stacks in it, in slot order.
    pub fn stacks<'a>(
        &self,
        items: &'a impl Items,
    ) -> impl Iterator<Item = (ItemSlot, &'a ItemStack)> {
        self.holders.iter().flat_map(|&holder| {
            let stacks = items.of(holder).iter().filter(|stack| stack.count > 0);
            stacks.map(move |stack @ &ItemStack { slot, .. }| (ItemSlot { holder, slot }, stack))
        })
    }

    /// The first slot that is empty, or holds less than a stack of the same item.
    pub fn room_for(&self, item: &ItemStack, items: &impl Items) -> Option<ItemSlot> {
        self.holders.iter().find_map(|&holder| {
            let stacks = items.of(holder);
            let fits = |slot: &u8| {
                let stack = stacks.iter().find(|stack| stack.slot == *slot);
                stack.is_none_or(|stack| {
                    let same = stack.name == item.name && stack.native == item.native;
                    same && stack.count < stack_limit(&item.name)
                })
            };
            (0..self.slots_each)
                .find(fits)
                .map(|slot| ItemSlot { holder, slot })
        })
    }

    /// How full it is, as a comparator reads it.
    fn fullness(&self, items: &impl Items) -> Strength {
        let share = |stack: &ItemStack| {
            i32::from(stack.count) * i32::from(FULL_STACK / stack_limit(&stack.name))
        };
        let filled: i32 = self.stacks(items).map(|(_, stack)| share(stack)).sum();
        let slots = self.holders.len() as i32 * i32::from(self.slots_each);
        Strength::clamped(14 * filled / (slots * i32::from(FULL_STACK)) + filled.signum())
    }
}

impl Circuit<'_> {
    /// The container at a position.
    pub(super) fn container(&self, pos: Pos) -> Option<Container> {
        let slot = self.slot(pos);
        let id = slot.node().filter(|_| slot.has(Traits::READABLE))?;
        let (part, own) = (self.part(id), self.holder(pos, id));
        let other = self
            .other_chest(pos, part)
            .map(|other| self.holder(other, self.slot(other).id()));
        Some(Container {
            slots_each: part.slots()?,
            holders: match other {
                Some(other) if other.pos < pos => SmallVec::from([other, own]),
                Some(other) => SmallVec::from([own, other]),
                None => SmallVec::from([own]),
            },
        })
    }

    fn holder(&self, pos: Pos, node: NodeId) -> Holder {
        let entity = self.graph[node].entity;
        Holder { pos, node, entity }
    }

    /// Changes the inventory that a slot is in, and wakes its users.
    pub(super) fn restock<T>(
        &mut self,
        ItemSlot { holder, .. }: ItemSlot,
        inventories: &mut Inventories,
        change: impl FnOnce(&mut Inventory) -> T,
    ) -> Option<T> {
        let result = change(inventories.get_mut(holder.entity).ok()?.into_inner());
        self.blocks.restocked.push(holder.node);
        self.contents_changed(holder.pos);
        Some(result)
    }

    /// Copies the inventories that have changed into the grid, from which builds are read and saved.
    pub fn store_items(&mut self, inventories: &Inventories, grid: &mut Grid) {
        while let Some(id) = self.blocks.restocked.pop() {
            let holder = self.holder(self.graph[id].pos, id);
            grid.update_data(holder.pos, |data| {
                inventories.of(holder).clone_into(&mut data.items)
            });
        }
    }

    /// The other half of a double chest, if each names the other.
    fn other_chest(&self, pos: Pos, part: Part) -> Option<Pos> {
        let pair = |part| match part {
            Part::Chest(parts::Chest { pair, .. }) => {
                pair.filter(|side: &Dir| side.is_horizontal())
            }
            _ => None,
        };
        let side = pair(part)?;
        let back = pair(self.part_in(self.slot(pos.step(side)))?)?;
        (back == side.opposite()).then(|| pos.step(side))
    }

    /// Wakes the hoppers and comparators that use the container or bulb at a position.
    pub(super) fn contents_changed(&mut self, pos: Pos) {
        let slot = self.slot(pos);
        if slot.kind == Kind::Hopper {
            self.blocks.awake.push(slot.id());
        }
        self.wake_users(pos);
        if let Some(other) = self
            .part_in(slot)
            .and_then(|part| self.other_chest(pos, part))
        {
            self.wake_users(other);
        }
    }

    /// Wakes the users of a container that has come or gone, and of any chest that it paired with.
    pub(super) fn container_replaced(&mut self, pos: Pos) {
        self.wake_users(pos);
        for side in Dir::HORIZONTAL {
            if self.slot(pos.step(side)).has(Traits::READABLE) {
                self.wake_users(pos.step(side));
            }
        }
    }

    fn wake_users(&mut self, pos: Pos) {
        for (dir, mut beside) in Dir::ALL.into_iter().zip(self.blocks.board.around(pos)) {
            let fills_it = beside.dir == dir.opposite();
            if beside.kind == Kind::Hopper && (fills_it || dir == Dir::Down) {
                self.blocks.awake.push(beside.id());
            }
            if beside.has(Traits::CONDUCTS) && dir.is_horizontal() {
                beside = self.slot(pos.step(dir).step(dir));
            }
            if beside.is(Kind::Comparator, dir) {
                self.blocks.readers.push(beside.id());
            }
        }
    }

    /// Comparators read what is behind them.
    pub fn read_containers(&mut self, items: &impl Items) {
        if self.is_reference() {
            self.blocks.readers.extend(self.graph.ids());
        }
        while let Some(id) = self.blocks.readers.pop() {
            self.read_container(id, items);
        }
    }

    pub(super) fn read_container(&mut self, id: NodeId, items: &impl Items) {
        let (Rule::Comparator { subtract, .. }, Part::Comparator(parts::Comparator { facing, .. })) =
            (self.graph.rule(id), self.part(id))
        else {
            return;
        };
        let behind = self.graph[id].pos.step(facing.opposite());
        let slot = self.slot(behind);
        let reading = self.reading(behind, slot, items).or_else(|| {
            let beyond = behind.step(facing.opposite());
            let through = slot.has(Traits::CONDUCTS).then(|| self.slot(beyond))?;
            self.reading(beyond, through, items)
        });
        self.graph
            .set_rule(id, Rule::Comparator { subtract, reading });
    }

    fn reading(&self, pos: Pos, slot: Slot, items: &impl Items) -> Option<Strength> {
        let part = slot.has(Traits::READABLE).then(|| self.part_in(slot))??;
        (part.reading()).or_else(|| Some(self.container(pos)?.fullness(items)))
    }
}
