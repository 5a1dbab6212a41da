//! Likely mistakes that show in a circuit's links.

use rustc_hash::FxHashSet;

use super::{Circuit, Kind, Slot, Traits, search::MAX_DISTANCE};
use crate::{
    redstone::graph::{Link, Rule},
    world::{
        Dir, Grid, NodeId, Pos,
        minecraft::{Arm, Part, parts},
    },
};

/// A likely mistake in a redstone circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fault {
    /// A block that works only by power, which no source reaches.
    NoSource,
    /// A source that reaches nothing, not even dust.
    ReachesNothing,
    /// A receiver that a signal would reach with one dust less.
    FadesShort,
    /// A torch that powers its own support, and so burns out.
    SelfFedTorch,
}

impl Circuit<'_> {
    /// Every fault, in order. Parts that a piston's next stroke may connect are left out.
    pub fn faults(&mut self, grid: &Grid) -> Vec<(Fault, Pos)> {
        let placed = Vec::from_iter(self.graph.ids().filter(|&id| self.is_placed(id)));
        let in_doubt = self.within_reach_of_pistons(&placed, grid);
        let mut faults = Vec::new();
        for id in placed {
            let faded = self.faded(id).into_iter().map(|id| (Fault::FadesShort, id));
            faults.extend(faded.chain(self.fault(id).map(|fault| (fault, id))));
        }
        faults.retain(|(_, id)| !in_doubt.contains(id));
        let mut faults =
            Vec::from_iter(faults.iter().map(|&(kind, id)| (kind, self.graph[id].pos)));
        faults.sort_unstable();
        faults.dedup();
        faults
    }

    fn fault(&self, id: NodeId) -> Option<Fault> {
        let node = &self.graph[id];
        let observed = || {
            let mut around = Dir::ALL.into_iter();
            around.any(|dir| self.slot(node.pos.step(dir)).is(Kind::Observer, dir))
        };
        match (node.block.part, self.graph.rule(id)) {
            (_, Rule::Torch { looped: true, .. }) => {
                (!self.graph.takes_turns(id)).then_some(Fault::SelfFedTorch)
            }
            (part, _) if part.needs_power() => node.inputs.is_empty().then_some(Fault::NoSource),
            // These have uses as plain blocks.
            (
                Part::RedstoneBlock(_)
                | Part::Target(_)
                | Part::TripwireHook(_)
                | Part::LightningRod(_),
                _,
            ) => None,
            _ if self.slot(node.pos).has(Traits::READABLE) => None,
            // Sculk may hear it switch.
            _ if !self.blocks.vibrations.listeners.around(node.pos).is_empty() => None,
            _ => (self.slot(node.pos).is_source() && node.outputs.is_empty() && !observed())
                .then_some(Fault::ReachesNothing),
        }
    }

    /// The receivers that a source misses by one dust, and that nothing else reaches.
    fn faded(&mut self, source: NodeId) -> Vec<NodeId> {
        let node = &self.graph[source];
        if self.blocks.is_java() {
            // Java's links are found from the receiver.
            let further = (self.graph.rule(source) != Rule::Dust)
                .then(|| self.view().links_into(node.pos, MAX_DISTANCE + 1));
            let is_missed = |link: &Link| node.inputs.iter().all(|input| input.port != link.port);
            return Vec::from_iter(
                further
                    .is_some_and(|links| links.iter().any(is_missed))
                    .then_some(source),
            );
        }
        if node.outputs.iter().all(|link| link.distance < MAX_DISTANCE) {
            return Vec::new();
        }
        let (slot, blocks) = (self.slot(node.pos), &mut *self.blocks);
        let further = (blocks.search).run(&blocks.board, node.pos, slot, MAX_DISTANCE + 1);
        let missed = further.iter().filter(|link| {
            let inputs = &self.graph[link.node].inputs;
            self.graph.rule(link.node) != Rule::Dust
                && inputs.iter().all(|input| input.port != link.port)
        });
        missed.map(|link| link.node).collect()
    }

    /// The nodes that a piston moves, and those that a block of redstone or a powered conductor
    /// would reach or lie beside in any cell of its stroke.
    fn within_reach_of_pistons(&mut self, placed: &[NodeId], grid: &Grid) -> FxHashSet<NodeId> {
        let mut found = FxHashSet::default();
        for &id in placed {
            let Part::Piston(parts::Piston { facing, arm, .. }) = self.part(id) else {
                continue;
            };
            let piston = self.graph[id].pos;
            let (toward, load) = match arm {
                Arm::Retracted => (facing, self.stroke(piston, facing, Some(grid)).push()),
                _ => (
                    facing.opposite(),
                    self.stroke(piston, facing.opposite(), Some(grid)).pull(),
                ),
            };
            for (from, slot) in load.unwrap_or_default().moved {
                found.extend(slot.node());
                for pos in [from, from.step(toward)] {
                    let blocks = &mut *self.blocks;
                    let probe = Slot::new(Part::RedstoneBlock(parts::RedstoneBlock), id.index());
                    let reached = blocks.search.run(&blocks.board, pos, probe, MAX_DISTANCE);
                    found.extend(reached.iter().map(|link| link.node));
                    let beside = blocks.board.around(pos).into_iter().filter_map(Slot::node);
                    found.extend(beside.filter(|&node| node != id));
                }
            }
        }
        found
    }
}
