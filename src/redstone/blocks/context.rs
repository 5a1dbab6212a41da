//! What a block's family sees of the running circuit, and can do to it.

use super::{Circuit, Kind};
use crate::{
    redstone::graph::{Repeater, Rule},
    world::{
        Dir, EventKind, Grid, NodeId, Pos, Tick,
        minecraft::{Part, Strength, parts::Context},
    },
};

/// One node of a circuit.
pub(in crate::redstone) struct At<'a, 'c> {
    circuit: &'a mut Circuit<'c>,
    id: NodeId,
    /// Where Terraria's tiles are, which the board does not know of.
    grid: Option<&'a Grid>,
}

impl<'c> Circuit<'c> {
    /// A node's part, and the context for a call on it.
    #[inline(always)]
    pub fn at<'a>(&'a mut self, id: NodeId, grid: Option<&'a Grid>) -> (Part, At<'a, 'c>) {
        (
            self.part(id),
            At {
                circuit: self,
                id,
                grid,
            },
        )
    }

    /// Makes a call on the block at a position, if it has a node.
    pub fn call(&mut self, pos: Pos, grid: &Grid, call: impl FnOnce(Part, &mut At)) {
        if let Some(id) = self.slot(pos).node() {
            let (part, mut at) = self.at(id, Some(grid));
            call(part, &mut at);
        }
    }
}

impl At<'_, '_> {
    fn pos(&self) -> Pos {
        self.circuit.graph[self.id].pos
    }

    fn partner_node(&self) -> Option<NodeId> {
        let (circuit, part) = (&*self.circuit, self.circuit.part(self.id));
        let other = circuit.slot(self.pos().step(part.partner_side()?)).node()?;
        part.is_partner(circuit.part(other)).then_some(other)
    }
}

impl Context for At<'_, '_> {
    fn now(&self) -> Tick {
        self.circuit.now
    }

    fn time_of_day(&self) -> u16 {
        self.circuit.blocks.time_of_day
    }

    #[inline]
    fn power(&self) -> Strength {
        self.circuit.graph.strength(self.id)
    }

    fn is_clear(&self, side: Dir) -> bool {
        let pos = self.pos().step(side);
        self.circuit.slot(pos).kind == Kind::Empty
            && !self.grid.is_some_and(|grid| grid.is_tile(pos))
    }

    #[inline]
    fn show(&mut self, part: impl Into<Part>) {
        self.circuit.show(self.id, part.into());
    }

    fn remember(&mut self, part: impl Into<Part>) {
        self.circuit.graph.set_part(self.id, part.into());
    }

    fn notify(&mut self) {
        self.circuit.announce(self.id);
    }

    fn emit(&mut self, strength: Strength) {
        if self.power() != strength {
            self.circuit.graph.drive(self.id, strength);
        }
    }

    #[inline]
    fn retune(&mut self) {
        let (id, part) = (self.id, self.circuit.part(self.id));
        let graph = &mut *self.circuit.graph;
        let rule = match (Rule::of(part), graph.rule(id)) {
            (Rule::Observer { lit }, _) => return graph.set_lit(id, lit),
            (Rule::Repeater(new), Rule::Repeater(old)) => Rule::Repeater(Repeater {
                locked: old.locked,
                ..Repeater::at_rest(new.delay, graph.strength(id).is_on())
            }),
            (
                Rule::Comparator {
                    subtract,
                    reading: new,
                },
                Rule::Comparator { reading, .. },
            ) => Rule::Comparator {
                subtract,
                reading: new.or(reading),
            },
            _ => return,
        };
        graph.set_rule(id, rule);
    }

    fn reading_changed(&mut self) {
        self.circuit.contents_changed(self.pos());
    }

    fn record(&mut self, event: EventKind) {
        self.circuit.record(self.pos(), event);
    }

    fn partner(&self) -> Option<(Part, Strength)> {
        let other = self.partner_node()?;
        Some((self.circuit.part(other), self.circuit.graph.strength(other)))
    }

    fn show_partner(&mut self, part: impl Into<Part>) {
        if let Some(other) = self.partner_node() {
            self.circuit.show(other, part.into());
        }
    }

    fn schedule(&mut self, delay: u64) {
        self.circuit.schedule(self.id, delay);
    }

    fn cancel(&mut self) {
        self.circuit.blocks.timers.cancel(self.id);
    }

    fn is_scheduled(&self) -> bool {
        self.circuit.blocks.timers.is_set(self.id)
    }

    fn wake(&mut self) {
        self.circuit.blocks.awake.push(self.id);
    }

    fn throw_item(&mut self) {
        self.circuit.blocks.firing.push(self.id);
    }

    fn pulse_wires(&mut self) {
        let pos = self.pos();
        self.circuit.blocks.senders.push(pos);
    }

    fn load(&self) -> u16 {
        self.circuit.load(self.id)
    }

    fn set_load(&mut self, load: u16) {
        self.circuit.set_load(self.id, load);
    }
}
