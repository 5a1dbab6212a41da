//! Inventories, and what comparators read from them.

use smallvec::{SmallVec, smallvec};

use super::{Circuit, Kind, Slot, Traits};
use crate::{
    redstone::graph::Rule,
    world::{
        Dir, Grid, ItemStack, NodeId, Pos,
        minecraft::{FULL_STACK, Part, Strength, stack_limit},
    },
};

/// The cells of one inventory, each with its number of slots: two for a double chest.
#[derive(Clone, Debug)]
pub struct Container(SmallVec<[(Pos, u8); 2]>);

/// One slot of a container.
#[derive(Clone, Copy, Debug)]
pub struct Pocket {
    pub cell: Pos,
    slot: u8,
}

fn items(grid: &Grid, cell: Pos) -> &[ItemStack] {
    grid.data(cell).map_or(&[], |data| &data.items)
}

impl Container {
    /// The stacks in it, in slot order.
    pub fn stacks<'a>(&self, grid: &'a Grid) -> impl Iterator<Item = (Pocket, &'a ItemStack)> {
        self.0.iter().flat_map(|&(cell, _)| {
            let stacks = items(grid, cell).iter().filter(|stack| stack.count > 0);
            let pocket = move |slot| Pocket { cell, slot };
            stacks.map(move |stack| (pocket(stack.slot), stack))
        })
    }

    /// The first slot that is empty, or holds less than a stack of the same item.
    pub fn room_for(&self, item: &ItemStack, grid: &Grid) -> Option<Pocket> {
        self.0.iter().find_map(|&(cell, slots)| {
            let stacks = items(grid, cell);
            let fits = |slot: &u8| {
                let stack = stacks.iter().find(|stack| stack.slot == *slot);
                stack.is_none_or(|stack| {
                    let same = stack.name == item.name && stack.native == item.native;
                    same && stack.count < stack_limit(&item.name)
                })
            };
            (0..slots).find(fits).map(|slot| Pocket { cell, slot })
        })
    }

    /// How full it is, as a comparator reads it.
    fn fullness(&self, grid: &Grid) -> Strength {
        let share = |stack: &ItemStack| {
            i32::from(stack.count) * i32::from(FULL_STACK / stack_limit(&stack.name))
        };
        let filled: i32 = self.stacks(grid).map(|(_, stack)| share(stack)).sum();
        let slots: i32 = self.0.iter().map(|&(_, slots)| i32::from(slots)).sum();
        Strength::clamped(14 * filled / (slots * i32::from(FULL_STACK)) + filled.signum())
    }
}

impl Pocket {
    /// Whether the block that it belongs to holds nothing.
    pub fn is_in_empty_cell(self, grid: &Grid) -> bool {
        items(grid, self.cell).iter().all(|stack| stack.count == 0)
    }

    /// Takes one item out.
    pub fn take(self, grid: &mut Grid) -> Option<ItemStack> {
        grid.update_data(self.cell, |data| {
            let here = |stack: &ItemStack| stack.slot == self.slot && stack.count > 0;
            let nth = data.items.iter().position(here)?;
            data.items[nth].count -= 1;
            let item = match data.items[nth].count {
                0 => data.items.remove(nth),
                _ => data.items[nth].clone(),
            };
            Some(ItemStack { count: 1, ..item })
        })
    }

    /// Puts one item in, which must fit.
    pub fn put(self, item: ItemStack, grid: &mut Grid) {
        let slot = self.slot;
        grid.update_data(self.cell, |data| {
            match data.items.iter_mut().find(|stack| stack.slot == slot) {
                Some(stack) => stack.count += 1,
                None => {
                    let nth = data.items.partition_point(|stack| stack.slot < slot);
                    data.items.insert(nth, ItemStack { slot, ..item });
                }
            }
        });
    }
}

impl Circuit<'_> {
    /// The inventory at a position.
    pub(super) fn container(&self, pos: Pos) -> Option<Container> {
        let slot = self.slot(pos);
        let part = slot.has(Traits::READABLE).then(|| self.part_in(slot))??;
        let slots = part.slots()?;
        Some(Container(match self.other_chest(pos, part) {
            Some(other) => smallvec![(pos.min(other), slots), (pos.max(other), slots)],
            None => smallvec![(pos, slots)],
        }))
    }

    /// The other half of a double chest, if each names the other.
    fn other_chest(&self, pos: Pos, part: Part) -> Option<Pos> {
        let pair = |part| match part {
            Part::Chest { pair, .. } => pair.filter(|side: &Dir| side.is_horizontal()),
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
    pub fn read_containers(&mut self, grid: &Grid) {
        if self.is_reference() {
            self.blocks.readers.extend(self.graph.ids());
        }
        while let Some(id) = self.blocks.readers.pop() {
            self.read_container(id, grid);
        }
    }

    pub(super) fn read_container(&mut self, id: NodeId, grid: &Grid) {
        let (Rule::Comparator { subtract, .. }, Part::Comparator { facing, .. }) =
            (self.graph.rule(id), self.part(id))
        else {
            return;
        };
        let behind = self.graph[id].pos.step(facing.opposite());
        let slot = self.slot(behind);
        let reading = self.reading(behind, slot, grid).or_else(|| {
            let beyond = behind.step(facing.opposite());
            let through = slot.has(Traits::CONDUCTS).then(|| self.slot(beyond))?;
            self.reading(beyond, through, grid)
        });
        self.graph
            .set_rule(id, Rule::Comparator { subtract, reading });
    }

    fn reading(&self, pos: Pos, slot: Slot, grid: &Grid) -> Option<Strength> {
        match self.part_in(slot)? {
            Part::Bulb { lit, .. } => Some(Strength::full_if(lit)),
            _ if slot.has(Traits::READABLE) => Some(self.container(pos)?.fullness(grid)),
            _ => None,
        }
    }
}
