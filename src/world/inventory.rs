//! The items of a container's entity.

use bevy_ecs::component::Component;

use super::{Grid, ItemStack, Pos};

/// What a container holds. Hoppers and droppers work on this, and a piston carries it along. To
/// change it from outside, edit the cell.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct Inventory(Vec<ItemStack>);

impl Inventory {
    pub(crate) fn stored_at(grid: &Grid, pos: Pos) -> Self {
        Self(grid.items(pos).to_vec())
    }

    /// Its stacks, by rising slot.
    pub fn stacks(&self) -> &[ItemStack] {
        &self.0
    }

    /// Takes one item out of a slot.
    pub(crate) fn take(&mut self, slot: u8) -> Option<ItemStack> {
        let nth = (self.0.iter()).position(|stack| stack.slot == slot && stack.count > 0)?;
        self.0[nth].count -= 1;
        let item = match self.0[nth].count {
            0 => self.0.remove(nth),
            _ => self.0[nth].clone(),
        };
        Some(ItemStack { count: 1, ..item })
    }

    /// Puts one item into a slot, in which it must fit.
    pub(crate) fn put(&mut self, slot: u8, item: ItemStack) {
        match self.0.iter_mut().find(|stack| stack.slot == slot) {
            Some(stack) => stack.count += 1,
            None => {
                let nth = self.0.partition_point(|stack| stack.slot < slot);
                self.0.insert(nth, ItemStack { slot, ..item });
            }
        }
    }
}
