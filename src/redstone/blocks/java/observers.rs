//! Observers, and a host's own capacitors. Both pass power to their front, as diodes do.

use super::{
    super::{Circuit, Slot},
    Noise,
    gates::DELAY,
    schedule::Place,
};
use crate::{
    redstone::Port,
    world::{
        NodeId, Pos,
        minecraft::{Part, Priority, Strength, parts::Observer},
    },
};

impl Circuit<'_> {
    /// Tells an observer, which may be about to land in a cell, that what it watches has changed.
    pub(super) fn trip(&mut self, pos: Pos, id: NodeId) {
        let java = &self.blocks.java;
        if !java.levels[id.index()].is_on() && !java.blind.contains(&id) {
            self.schedule_place((pos, self.view().place(id).1), DELAY, Priority::NORMAL);
        }
    }

    pub(super) fn tick_observer(&mut self, place: Place, observer: Slot) {
        let lit = !self.view().level(observer.id()).is_on();
        self.light(observer, lit, Noise::Soft);
        if lit {
            self.schedule_place(place, DELAY, Priority::NORMAL);
        }
        self.update_front(place.0, observer.dir);
    }

    /// One that arrives lit, with no tick to end its pulse, goes dark at once.
    pub(super) fn observer_placed(&mut self, pos: Pos, observer: Slot) {
        let view = self.view();
        if view.level(observer.id()).is_on() && !view.is_scheduled(observer.id()) {
            self.light(observer, false, Noise::Silent);
            self.update_front(pos, observer.dir);
        }
    }

    fn light(&mut self, observer: Slot, lit: bool, noise: Noise) {
        let (id, facing) = (observer.id(), observer.dir);
        self.rewrite(
            id,
            self.graph[id]
                .block
                .with_part(Observer { facing, lit }.into()),
            noise,
        );
    }

    fn relay_output(&self, pos: Pos, relay: Slot) -> Strength {
        match self.part(relay.id()) {
            Part::CustomCapacitor(own) if let Some(output) = own.output => output,
            _ => self.view().input(pos, relay, Port::Main),
        }
    }

    pub(super) fn update_relay(&mut self, pos: Pos, relay: Slot) {
        if self.relay_output(pos, relay) != self.view().level(relay.id()) {
            self.blame(relay.id());
            self.schedule_place(self.view().place(relay.id()), DELAY, Priority::NORMAL);
        }
    }

    pub(super) fn tick_relay(&mut self, pos: Pos, relay: Slot) {
        let mut block = self.view().java_block(relay.id());
        block.part.show_strength(self.relay_output(pos, relay));
        self.rewrite(relay.id(), block, Noise::Soft);
    }
}
