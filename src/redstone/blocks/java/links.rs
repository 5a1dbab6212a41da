//! Which sources reach a receiver. Java's rules never ask, but `why`, `check` and `dot` do.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use super::{
    super::{Circuit, Kind, search::MAX_DISTANCE},
    View,
    power::Feeder,
};
use crate::{
    redstone::{Port, graph::Link},
    world::{NodeId, Pos},
};

impl View<'_> {
    /// The links into the block in a cell from its sources, across at most some dust.
    pub fn links_into(self, pos: Pos, max_distance: u8) -> Vec<Link> {
        let slot = self.blocks.board.get(pos);
        let into = |port| {
            let mut feeders = Vec::new();
            match slot.kind {
                Kind::Dust => feeders.extend((port == Port::Main).then(|| Feeder::from(slot))),
                _ => self.feeders(pos, slot, port, &mut |feeder| feeders.push(feeder)),
            }
            let sources = self.sources_behind(feeders, max_distance).into_iter();
            sources.map(move |(node, distance)| Link {
                node,
                port,
                distance,
            })
        };
        [Port::Main, Port::Side, Port::Lock]
            .into_iter()
            .flat_map(into)
            .collect()
    }

    /// Whether a source reaches the consumer in a cell only by way of the cell above it.
    pub fn is_quasi_connected(self, pos: Pos, source: NodeId) -> bool {
        let (slot, mut beside) = (self.blocks.board.get(pos), Vec::new());
        self.beside(pos, slot, &mut |feeder| beside.push(feeder));
        slot.kind >= Kind::Piston
            && self
                .links_into(pos, MAX_DISTANCE)
                .iter()
                .any(|link| link.node == source)
            && self
                .sources_behind(beside, MAX_DISTANCE)
                .iter()
                .all(|&(other, _)| other != source)
    }

    /// The sources among some feeders and behind their dust, each with its distance.
    fn sources_behind(self, feeders: Vec<Feeder>, max_distance: u8) -> Vec<(NodeId, u8)> {
        let direct = feeders.into_iter().filter(|&feeder| self.reaches(feeder));
        let mut waiting = VecDeque::from_iter(direct.map(|feeder| (feeder.id, 0)));
        let (mut sources, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((id, distance)) = waiting.pop_front() {
            let node = &self.graph[id];
            match node.block.part.kind() {
                _ if !seen.insert(id) => {}
                Kind::Dust => {
                    self.around(node.pos, None, false, &mut |feeder| {
                        waiting.push_front((feeder.id, distance))
                    });
                    if distance < max_distance {
                        self.linked_dust(node.pos, &mut |_, dust| {
                            waiting.push_back((dust, distance + 1))
                        });
                    }
                }
                _ => sources.push((id, distance)),
            }
        }
        sources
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
