//! The blocks that work on their own items: furnaces, droppers, crafters and the like.

use super::{
    At, Circuit, Inventories, Kind, Turns,
    containers::{Holder, Items},
    hoppers::COOLDOWN,
};
use crate::world::{
    Counters, Dice, Dir, Grid, Inventory, ItemStack, NodeId, Pos,
    minecraft::{
        Block, Part, Recipes,
        parts::{Context, ItemContext},
    },
};

/// All that they work on beside the circuit.
pub struct Supplies<'a, 'w, 's> {
    pub inventories: &'a mut Inventories<'w, 's>,
    pub dice: &'a mut Dice,
    pub grid: &'a Grid,
}

/// One of them, in the middle of its turn.
struct Worker<'a, 'c, 'b, 'w, 's> {
    at: At<'a, 'c>,
    holder: Holder,
    supplies: &'a mut Supplies<'b, 'w, 's>,
}

impl Circuit<'_> {
    /// Tells containers that are new or edited what they hold, then runs the steady workers, and
    /// then those that fire. No steady one touches another's items, so their order cannot show.
    pub fn run_workers(&mut self, supplies: &mut Supplies) {
        let restocked = Vec::from_iter(self.blocks.restocked.drain());
        for id in self.in_order(restocked) {
            let items = supplies.inventories.of(self.holder(self.graph[id].pos, id));
            if self.blocks.is_java() {
                // A build that starts as saved tells its comparators nothing.
                let was = self.blocks.java.stock(id);
                self.restock_java(id, items);
                if self.blocks.java.stock(id) != was {
                    self.contents_changed(self.graph[id].pos);
                }
                continue;
            }
            self.contents_changed(self.graph[id].pos);
            let (part, mut at) = self.at(id, None);
            part.restocked(items, &mut at);
        }
        let working = Vec::from_iter(self.blocks.working.drain());
        for id in self.in_order(working) {
            self.part(id).work(&mut self.worker(id, supplies));
        }
        self.run_firing(supplies);
    }

    /// Lets the droppers, dispensers and crafters act whose time has come.
    pub(super) fn run_firing(&mut self, supplies: &mut Supplies) {
        let mut firing = Vec::from_iter(self.blocks.firing.drain());
        let order = Turns::new(supplies.dice, self.now);
        firing.sort_by_cached_key(|&id| order.of(self.graph[id].pos));
        for id in firing {
            if self.graph.is_consuming(id) {
                self.part(id).fire(&mut self.worker(id, supplies));
                self.update_neighbours();
            }
        }
    }

    /// Replaces the recipes that the build has brought, which may give an idle furnace work.
    pub fn set_recipes(&mut self, recipes: Recipes) {
        self.blocks.recipes = recipes;
        for id in self.graph.ids() {
            if self.part(id).has_inventory() {
                self.blocks.restocked.push(id);
            }
        }
    }

    /// Those of some nodes that are on the board, by position.
    fn in_order(&self, mut ids: Vec<NodeId>) -> Vec<NodeId> {
        ids.retain(|&id| self.is_placed(id));
        ids.sort_unstable_by_key(|&id| self.graph[id].pos);
        ids
    }
}

impl<'c> Circuit<'c> {
    fn worker<'a, 'b, 'w, 's>(
        &'a mut self,
        id: NodeId,
        supplies: &'a mut Supplies<'b, 'w, 's>,
    ) -> Worker<'a, 'c, 'b, 'w, 's> {
        let holder = self.holder(self.graph[id].pos, id);
        Worker {
            at: self.at(id, Some(supplies.grid)).1,
            holder,
            supplies,
        }
    }
}

impl ItemContext for Worker<'_, '_, '_, '_, '_> {
    fn block(&mut self) -> &mut impl Context {
        &mut self.at
    }

    fn items(&self) -> &[ItemStack] {
        self.supplies.inventories.of(self.holder)
    }

    fn restock<T>(&mut self, change: impl FnOnce(&mut Inventory) -> T) -> Option<T> {
        self.at
            .circuit
            .restock(self.holder, self.supplies.inventories, change)
    }

    fn counters(&self) -> Counters {
        let inventory = self.supplies.inventories.get(self.holder.entity);
        inventory.map(|it| it.counters).unwrap_or_default()
    }

    fn set_counters(&mut self, counters: Counters) {
        if counters != self.counters()
            && let Ok(mut inventory) = self.supplies.inventories.get_mut(self.holder.entity)
        {
            inventory.counters = counters;
            self.at.circuit.blocks.unstored.push(self.holder.node);
        }
    }

    fn recipes(&self) -> Recipes {
        self.at.circuit.blocks.recipes.clone()
    }

    fn roll(&mut self, sides: usize) -> usize {
        self.supplies.dice.roll(sides)
    }

    fn offer(&mut self, side: Dir, item: &ItemStack) -> Option<bool> {
        let (circuit, pos) = (&mut *self.at.circuit, self.holder.pos.step(side));
        let (slot, inventories) = (circuit.slot(pos), &mut *self.supplies.inventories);
        if let Some(Part::Composter(composter)) = circuit.part_in(slot) {
            let is_taken = composter.takes(item, side.opposite());
            if is_taken {
                composter.compost(item, self.supplies.dice, &mut circuit.at(slot.id(), None).1);
            }
            return Some(is_taken);
        }
        let Some(into) = circuit
            .container(pos)?
            .room_for(item, side.opposite(), inventories)
        else {
            return Some(false);
        };
        let was_empty = into.holder.is_empty(inventories);
        circuit.restock(into.holder, inventories, |it| {
            it.put(into.slot, item.clone())
        });
        match circuit.blocks.is_java() {
            _ if slot.kind != Kind::Hopper => {}
            true if was_empty => circuit.schedule(slot.id(), COOLDOWN - 1),
            false if !circuit.blocks.timers.is_set(slot.id()) => {
                circuit.schedule(slot.id(), COOLDOWN - circuit.now.0 % 2)
            }
            _ => {}
        }
        Some(true)
    }

    fn place_filled(&mut self, pos: Pos, block: Block, contents: Vec<ItemStack>) {
        self.at.replace(pos, Some(block));
        self.at.circuit.blocks.unpacked.push((pos, contents));
    }
}
