//! What a block can see and do when the game calls on it.

use super::Part;
use crate::world::{Dir, EventKind, Tick, minecraft::Strength};

/// One block in a running circuit. The engine implements this, and a [`Family`](super::Family) uses it.
pub(crate) trait Context {
    fn now(&self) -> Tick;
    /// From 0 to 23,999.
    fn time_of_day(&self) -> u16;
    /// Its strength in the circuit graph: what a consumer takes, or what a source gives.
    fn power(&self) -> Strength;
    /// Whether the cell on one side is empty.
    fn is_clear(&self, side: Dir) -> bool;

    /// Changes its block state, which observers notice.
    fn show(&mut self, part: impl Into<Part>);
    /// Changes what the game keeps in its block entity, which they miss.
    fn remember(&mut self, part: impl Into<Part>);
    /// Tells the observers of a capacitor or dust that it looks different.
    fn notify(&mut self);
    /// Sets what a producer gives.
    fn emit(&mut self, strength: Strength);
    /// Passes a capacitor's new settings on to the circuit graph.
    fn retune(&mut self);
    /// Tells comparators that its [`reading`](super::Family::reading) may have changed.
    fn reading_changed(&mut self);
    fn record(&mut self, event: EventKind);

    /// The other cell of a block that has two, with its power.
    fn partner(&self) -> Option<(Part, Strength)>;
    /// As [`Self::show`], for that cell.
    fn show_partner(&mut self, part: impl Into<Part>);

    /// Asks for a [`scheduled_tick`](super::Family::scheduled_tick) in some game ticks, in place of any other.
    fn schedule(&mut self, delay: u64);
    fn cancel(&mut self);
    fn is_scheduled(&self) -> bool;
    /// Asks for an [`entity_tick`](super::Family::entity_tick) in the next even tick.
    fn wake(&mut self);
    /// Has a container throw one item out of its front, in this tick.
    fn throw_item(&mut self);
    /// Sends a pulse down the wires in its cell, in this tick.
    fn pulse_wires(&mut self);

    /// What rests on it or sticks in it: the mobs on a plate, or the time that an arrow has left.
    fn load(&self) -> u16;
    fn set_load(&mut self, load: u16);

    /// Shows a producer's new state, and gives the strength of that.
    fn switch(&mut self, part: impl Into<Part>) {
        let part = part.into();
        self.show(part);
        self.emit(part.strength().unwrap_or_default());
    }

    /// Notifies if its power has gone on or off, since a change of level is no block state.
    fn notify_if_switched(&mut self, was: Strength) {
        if self.power().is_on() != was.is_on() {
            self.notify();
        }
    }
}
