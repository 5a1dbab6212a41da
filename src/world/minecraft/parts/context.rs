//! What a block can see and do when the game calls on it.

use super::Part;
use crate::world::{
    Counters, Dir, Edition, EventKind, Inventory, ItemStack, Pos, Sound, Thing, Tick,
    minecraft::{Block, Gap, Material, Recipes, Strength},
};

/// What lies around one block.
pub(crate) trait Surroundings {
    fn pos(&self) -> Pos;
    fn block_at(&self, pos: Pos) -> Option<Block>;

    fn part_at(&self, pos: Pos) -> Option<Part> {
        Some(self.block_at(pos)?.part)
    }
}

/// One block in a running circuit. The engine implements this, and a [`Family`](super::Family) uses it.
pub(crate) trait Context: Surroundings {
    fn edition(&self) -> Edition;
    fn now(&self) -> Tick;
    /// From 0 to 23,999.
    fn time_of_day(&self) -> u16;
    /// Its strength in the circuit graph: what a consumer takes, or what a source gives.
    fn power(&self) -> Strength;
    /// What is in a cell, be it a Terraria tile or the floor under the world.
    fn material_at(&self, pos: Pos) -> Material;
    /// What the dust or the source on one side gives towards it.
    fn power_from(&self, side: Dir) -> Strength;
    fn sky_light(&self) -> Strength;
    /// How many stacks and falling blocks are in its cell, up to a height in sixteenths.
    fn things_below(&self, height: u8) -> u16;
    /// Makes a call on another block, unless that is a plain one.
    fn visit<T>(&mut self, pos: Pos, call: impl FnOnce(Part, &mut Self) -> T) -> Option<T>;

    /// Changes its block state, which observers notice.
    fn show(&mut self, part: impl Into<Part>);
    /// Changes what the game keeps in its block entity, which they miss.
    fn remember(&mut self, part: impl Into<Part>);
    /// Tells the observers of a capacitor or dust that it looks different.
    fn notify(&mut self);
    /// Sets what a producer gives.
    fn emit(&mut self, strength: Strength);
    /// Shows a producer's new state, and gives the strength of that.
    fn switch(&mut self, part: impl Into<Part>);
    /// Under Java's rules, sends block updates to the six cells around one.
    fn update_around(&mut self, pos: Pos);
    /// Passes a capacitor's new settings on to the circuit graph.
    fn retune(&mut self);
    /// Tells comparators that its [`reading`](super::Family::reading) may have changed.
    fn reading_changed(&mut self);
    /// Tells the walls, fences and loose things beside it that its outline has changed.
    fn reshaped(&mut self);
    /// Puts another block, or none, into a cell. One of the same family keeps its contents.
    fn replace(&mut self, pos: Pos, block: Option<Block>);
    /// Lets something fall from a cell.
    fn let_go(&mut self, thing: Thing, pos: Pos);
    /// Breaks it, and drops its item.
    fn crumble(&mut self);
    fn record(&mut self, event: EventKind);
    /// Says that the game would now do something that is not simulated.
    fn report(&mut self, gap: Gap);
    /// Whether the build has anything that hears.
    fn is_heard(&self) -> bool;
    /// Sends a vibration of some frequency from a cell.
    fn vibrate_at(&mut self, pos: Pos, frequency: Strength);

    /// The other cell of a block that has two, with its power.
    fn partner(&self) -> Option<(Part, Strength)>;
    /// As [`Self::show`], for that cell.
    fn show_partner(&mut self, part: impl Into<Part>);

    /// Asks for a [`scheduled_tick`](super::Family::scheduled_tick) in some game ticks.
    /// Bedrock drops any other that it has asked for, and Java drops this one if there is another.
    fn schedule(&mut self, delay: u64);
    fn cancel(&mut self);
    /// The game ticks until its scheduled tick, if it has one.
    fn due_in(&self) -> Option<u64>;
    /// Asks for an [`entity_tick`](super::Family::entity_tick) when block entities next run.
    fn wake(&mut self);
    /// Under Java's rules, asks for a [`block_event`](super::Family::block_event).
    fn request_event(&mut self);
    /// Asks to [`work`](super::Family::work) when block entities next run.
    fn request_work(&mut self);
    /// Asks to [`fire`](super::Family::fire) in this tick.
    fn request_firing(&mut self);
    /// Has the hopper minecart on it look for items in the next even tick.
    fn wake_cart(&mut self);
    /// Sends a pulse down the wires in its cell, in this tick.
    fn pulse_wires(&mut self);

    /// What rests on it or sticks in it: the mobs on a plate, or the time that an arrow has left.
    fn load(&self) -> u16;
    fn set_load(&mut self, load: u16);

    fn block(&self) -> Block {
        self.block_at(self.pos()).expect("it is in its own cell")
    }

    fn is_scheduled(&self) -> bool {
        self.due_in().is_some()
    }

    /// Asks for a scheduled tick, unless one comes sooner.
    fn schedule_by(&mut self, delay: u64) {
        if self.due_in().is_none_or(|due| due > delay) {
            self.schedule(delay);
        }
    }

    #[inline]
    fn vibrate(&mut self, sound: Sound) {
        if self.is_heard() {
            self.vibrate_at(self.pos(), sound.into());
        }
    }

    /// As [`Self::switch`], with the click that sculk hears if it goes on or off.
    #[inline]
    fn switch_aloud(&mut self, part: impl Into<Part>) {
        let was_on = self.power().is_on();
        self.switch(part);
        if self.is_heard() && self.power().is_on() != was_on {
            self.vibrate(Sound::switching(!was_on));
        }
    }

    /// Notifies if its power has gone on or off, since a change of level is no block state.
    fn notify_if_switched(&mut self, was: Strength) {
        if self.power().is_on() != was.is_on() {
            self.notify();
        }
    }
}

/// A block with its items, as a furnace or a dispenser works on them.
pub(crate) trait ItemContext {
    /// All else that the block can see and do.
    fn block(&mut self) -> &mut impl Context;
    fn items(&self) -> &[ItemStack];
    /// Changes its items, and tells the hoppers and comparators that use them.
    fn restock<T>(&mut self, change: impl FnOnce(&mut Inventory) -> T) -> Option<T>;
    fn counters(&self) -> Counters;
    fn set_counters(&mut self, counters: Counters);
    fn recipes(&self) -> Recipes;
    /// A fair choice among `0..sides`.
    fn roll(&mut self, sides: usize) -> usize;
    /// Offers one item to the container on a side, and says whether that took it, if there is one.
    fn offer(&mut self, side: Dir, item: &ItemStack) -> Option<bool>;
    /// Places a container with its contents.
    fn place_filled(&mut self, pos: Pos, block: Block, contents: Vec<ItemStack>);

    /// Throws items out of one side.
    fn eject(&mut self, side: Dir, items: ItemStack) {
        let cx = self.block();
        let front = cx.pos().step(side);
        let is_open = |pos| cx.material_at(pos).height == 0;
        // It stays in its column only if it is dropped down a shaft, or thrown against a wall.
        let strays = side.is_horizontal() && is_open(front.step(side));
        if strays || !is_open(front) {
            cx.report(Gap::Throws);
        }
        cx.record(EventKind::Ejected);
        cx.let_go(Thing::Items(ItemStack { slot: 0, ..items }), front);
    }
}
