//! Which sources reach a receiver. Java's rules never ask, but `why`, `check` and `dot` do.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{
    super::{Circuit, Kind, search::MAX_DISTANCE},
    View,
};
use crate::{
    redstone::{Port, graph::Link},
    world::{NodeId, Pos},
};

impl View<'_> {
    /// The links into the block in a cell from its sources, across at most some dust.
    pub fn links_into(self, pos: Pos, max_distance: u8) -> Vec<Link> {
        let slot = self.blocks.board.get(pos);
        let mut links = Vec::new();
        for port in [Port::Main, Port::Side, Port::Lock] {
            let (mut dust, mut seen) = (Vec::new(), FxHashSet::default());
            let mut meet = |node: NodeId, distance, dust: &mut Vec<_>| {
                if seen.insert(node) {
                    match self.graph[node].block.part.kind() {
                        Kind::Dust => dust.push((self.graph[node].pos, distance)),
                        _ => links.push(Link {
                            node,
                            port,
                            distance,
                        }),
                    }
                }
            };
            match slot.kind {
                Kind::Dust if port == Port::Main => meet(slot.id(), 0, &mut dust),
                _ => self.feeders(pos, slot, port, &mut |feeder| {
                    if self.reaches(feeder) {
                        meet(feeder.id, 0, &mut dust);
                    }
                }),
            }

            let mut next = 0;
            while let Some(&(at, distance)) = dust.get(next) {
                self.around(at, None, false, &mut |feeder| {
                    meet(feeder.id, distance, &mut dust)
                });
                if distance < max_distance {
                    self.linked_dust(at, &mut |_, id| meet(id, distance + 1, &mut dust));
                }
                next += 1;
            }
        }
        links
    }
}

impl Circuit<'_> {
    /// Fills in the graph's links, in a copy of the circuit that is only looked at.
    pub(in crate::redstone::blocks) fn link_java(&mut self) {
        let mut outputs = BTreeMap::<NodeId, Vec<Link>>::new();
        for node in self.graph.ids().filter(|&id| self.is_placed(id)) {
            for link in self.view().links_into(self.graph[node].pos, MAX_DISTANCE) {
                outputs
                    .entry(link.node)
                    .or_default()
                    .push(Link { node, ..link });
            }
        }
        for (source, mut links) in outputs {
            links.sort_unstable();
            self.graph.set_outputs(source, &links);
        }
    }
}
