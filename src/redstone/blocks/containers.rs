//! Inventories, and what comparators read from them.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::{Circuit, Kind, Slot, Traits, View};
use crate::{
    redstone::graph::Rule,
    world::{
        Dir, Grid, Inventory, ItemStack, NodeId, Pos,
        minecraft::{
            FULL_STACK, Part, Strength,
            parts::{self, Offer},
            stack_limit,
        },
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
    pub node: NodeId,
    pub entity: Entity,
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
    pub part: Part,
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

    /// The slot that takes an item which comes through a face.
    #[inline]
    pub fn room_for(&self, item: &ItemStack, through: Dir, items: &impl Items) -> Option<ItemSlot> {
        // One that a dispenser has placed in this tick has no inventory until the next.
        let mut holders = self
            .holders
            .iter()
            .filter(|it| it.entity != Entity::PLACEHOLDER);
        holders.find_map(|&holder| {
            let held = items.of(holder);
            let slot = self.part.slot_for(Offer {
                item,
                through,
                held,
            })?;
            Some(ItemSlot { holder, slot })
        })
    }

    /// How full it is, as a comparator reads it.
    fn fullness(&self, items: &impl Items) -> Option<Strength> {
        let filled = self
            .stacks(items)
            .map(|(_, stack)| Stock::share(stack))
            .sum();
        Some(Stock::fullness(
            filled,
            self.holders.len() as i32 * i32::from(self.part.slots()?),
        ))
    }
}

/// What comparators can tell of a block's items. Java's read it in mid-update, so it is kept ready.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock {
    /// The sum of its stacks' shares.
    pub filled: i32,
    /// Its own reading, if that is not how full it is.
    pub own: Option<Strength>,
}

impl Stock {
    pub fn of(part: Part, items: &[ItemStack]) -> Self {
        Self {
            filled: items.iter().map(Self::share).sum(),
            own: part.java_reading(items),
        }
    }

    /// How much of its slot a stack fills, in parts of [`FULL_STACK`].
    fn share(stack: &ItemStack) -> i32 {
        i32::from(stack.count) * i32::from(FULL_STACK / stack_limit(&stack.name))
    }

    pub fn fullness(filled: i32, slots: i32) -> Strength {
        Strength::clamped(14 * filled / (slots * i32::from(FULL_STACK)) + filled.signum())
    }
}

impl View<'_> {
    /// The other half of a double chest, if each names the other, and whether its slots come first.
    #[inline]
    pub(super) fn other_chest(self, pos: Pos, part: Part) -> Option<(Pos, bool)> {
        let own = part.half()?;
        let (side, at) = (own.pair?, pos.step(own.pair?));
        let other = self.graph[self.blocks.board.get(at).node()?]
            .block
            .part
            .half()?;
        let is_first = if own.leads == other.leads {
            at < pos
        } else {
            other.leads
        };
        (other.pair == Some(side.opposite())).then_some((at, is_first))
    }
}

impl Circuit<'_> {
    /// The container at a position, if hoppers can use it.
    #[inline]
    pub(super) fn container(&self, pos: Pos) -> Option<Container> {
        self.container_in(pos, self.slot(pos))
    }

    /// The same, for a caller that has looked the cell up.
    #[inline(always)]
    pub(super) fn container_in(&self, pos: Pos, slot: Slot) -> Option<Container> {
        let id = slot.node().filter(|_| slot.has(Traits::READABLE))?;
        let (part, own) = (self.part(id), self.holder(pos, id));
        if slot.kind == Kind::Hopper {
            let holders = SmallVec::from([own]);
            return Some(Container { holders, part });
        }
        part.slots().filter(|_| part.is_container())?;
        let holders = match self.view().other_chest(pos, part) {
            None => SmallVec::from([own]),
            Some((at, is_first)) => match (self.holder(at, self.slot(at).id()), is_first) {
                (other, true) => SmallVec::from([other, own]),
                (other, false) => SmallVec::from([own, other]),
            },
        };
        Some(Container { holders, part })
    }

    pub(super) fn holder(&self, pos: Pos, node: NodeId) -> Holder {
        let entity = self.graph[node].entity;
        Holder { pos, node, entity }
    }

    /// Changes an inventory, and tells its block and its users.
    #[inline]
    pub(super) fn restock<T>(
        &mut self,
        holder: Holder,
        inventories: &mut Inventories,
        change: impl FnOnce(&mut Inventory) -> T,
    ) -> Option<T> {
        let inventory = inventories.get_mut(holder.entity).ok()?.into_inner();
        let result = change(inventory);
        self.blocks.unstored.push(holder.node);
        if self.blocks.is_java() {
            self.restock_java(holder.node, inventory.stacks());
            self.contents_changed(holder.pos);
        } else if let Part::Hopper(_) = self.part(holder.node) {
            // Most transfers are between hoppers, which have no other half and show nothing.
            self.blocks.awake.push(holder.node);
            self.wake_users(holder.pos);
        } else {
            self.contents_changed(holder.pos);
            let (part, mut at) = self.at(holder.node, None);
            part.restocked(inventory.stacks(), &mut at);
        }
        Some(result)
    }

    /// Tells a block what it holds, and takes stock of that for Java's comparators.
    pub(super) fn restock_java(&mut self, id: NodeId, items: &[ItemStack]) {
        let (part, mut at) = self.at(id, None);
        part.restocked(items, &mut at);
        let stock = Stock::of(self.part(id), items);
        self.blocks.java.set_stock(id, stock);
    }

    /// Copies the inventories that have changed into the grid, from which builds are read and saved.
    pub fn store_items(&mut self, inventories: &Inventories, grid: &mut Grid) {
        while let Some(id) = self.blocks.unstored.pop() {
            let node = &self.graph[id];
            if let Ok(inventory) = inventories.get(node.entity) {
                grid.update_data(node.pos, |data| {
                    inventory.store(&mut data.items);
                    data.counters = inventory.counters;
                });
            }
        }
    }

    /// Wakes the hoppers and comparators that use the block at a position.
    pub(super) fn contents_changed(&mut self, pos: Pos) {
        let slot = self.slot(pos);
        self.wake_collector(slot);
        let other = self
            .part_in(slot)
            .and_then(|part| self.view().other_chest(pos, part));
        for half in [pos].into_iter().chain(other.map(|(at, _)| at)) {
            self.wake_users(half);
            if self.blocks.is_java() {
                self.update_comparators(half);
            }
        }
    }

    /// Wakes a hopper, or the hopper minecart on a rail.
    #[inline]
    pub(super) fn wake_collector(&mut self, slot: Slot) {
        match slot.kind {
            Kind::Hopper => self.blocks.awake.push(slot.id()),
            Kind::Consumer | Kind::Switch
                if slot.has(Traits::ALERT) && self.part(slot.id()).gathers() =>
            {
                self.blocks.carts.push(slot.id());
            }
            _ => {}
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
            if dir == Dir::Down || beside.is(Kind::Hopper, dir.opposite()) {
                self.wake_collector(beside);
            }
            if self.blocks.is_java() {
                continue;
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
        if let (Rule::Comparator { subtract, .. }, Some(reading)) =
            (self.graph.rule(id), self.fresh_reading(id, items))
        {
            self.graph
                .set_rule(id, Rule::Comparator { subtract, reading });
        }
    }

    /// What a node would read now, if it is a comparator.
    pub(super) fn fresh_reading(&self, id: NodeId, items: &impl Items) -> Option<Option<Strength>> {
        let Part::Comparator(parts::Comparator { facing, .. }) = self.part(id) else {
            return None;
        };
        let behind = self.graph[id].pos.step(facing.opposite());
        let slot = self.slot(behind);
        Some(self.reading(behind, slot, facing, items).or_else(|| {
            let beyond = behind.step(facing.opposite());
            let through = slot.has(Traits::CONDUCTS).then(|| self.slot(beyond))?;
            self.reading(beyond, through, facing, items)
        }))
    }

    fn reading(&self, pos: Pos, slot: Slot, side: Dir, items: &impl Items) -> Option<Strength> {
        let id = slot.node().filter(|_| slot.has(Traits::READABLE))?;
        let part = self.part(id);
        let own = part.reading(items.of(self.holder(pos, id)));
        let reading = own.or_else(|| self.container_in(pos, slot)?.fullness(items));
        part.read_from(side, reading.unwrap_or_default())
    }
}
