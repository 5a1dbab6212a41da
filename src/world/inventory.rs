//! The items of a container's entity.

use bevy_ecs::component::Component;

use super::{Counters, Grid, ItemStack, Pos};

/// What a container holds, and how far its work on that has got. Hoppers, droppers and furnaces work
/// on this, and a piston carries it along. To change it from outside, edit the cell.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct Inventory {
    stacks: Vec<ItemStack>,
    pub(crate) counters: Counters,
}

impl Inventory {
    pub(crate) fn stored_at(grid: &Grid, pos: Pos) -> Self {
        grid.data(pos).map_or_else(Self::default, |data| Self {
            stacks: data.items.clone(),
            counters: data.counters,
        })
    }

    /// Its stacks, by rising slot.
    pub fn stacks(&self) -> &[ItemStack] {
        &self.stacks
    }

    /// Makes some stacks equal to its own. Mostly only counts differ, which needs no allocation.
    pub(crate) fn store(&self, stacks: &mut Vec<ItemStack>) {
        for (stored, own) in stacks.iter_mut().zip(&self.stacks) {
            stored.count = own.count;
        }
        if *stacks != self.stacks {
            stacks.clone_from(&self.stacks);
        }
    }

    /// Takes one item out of a slot.
    pub(crate) fn take(&mut self, slot: u8) -> Option<ItemStack> {
        let nth = (self.stacks.iter()).position(|stack| stack.slot == slot && stack.count > 0)?;
        self.stacks[nth].count -= 1;
        let item = match self.stacks[nth].count {
            0 => self.stacks.remove(nth),
            _ => self.stacks[nth].clone(),
        };
        Some(ItemStack { count: 1, ..item })
    }

    /// Puts items into a slot, in which they must fit.
    pub(crate) fn put(&mut self, slot: u8, items: ItemStack) {
        match self.stacks.iter_mut().find(|stack| stack.slot == slot) {
            Some(stack) if stack.count > 0 => stack.count += items.count,
            Some(stack) => *stack = ItemStack { slot, ..items },
            None => {
                let nth = self.stacks.partition_point(|stack| stack.slot < slot);
                self.stacks.insert(nth, ItemStack { slot, ..items });
            }
        }
    }
}

/// The stack in a slot, unless that is empty.
#[inline]
pub(crate) fn in_slot(stacks: &[ItemStack], slot: u8) -> Option<&ItemStack> {
    stacks
        .iter()
        .find(|stack| stack.slot == slot && stack.count > 0)
}
