//! Whether anything would miss a cluster's updates.

use rustc_hash::FxHashSet;

use super::cluster::{Net, within_two};
use crate::{
    redstone::{
        Port,
        blocks::{
            Kind, Slot, Traits,
            java::{Shaping, View},
        },
    },
    world::{Dir, NodeId, Pos, minecraft::Part},
};

impl View<'_> {
    /// Whether a source's changes can be told without updates.
    pub(super) fn is_driver(self, id: NodeId) -> bool {
        use Part::*;
        matches!(
            self.graph[id].block.part,
            Torch(_) | Repeater(_) | Comparator(_) | Lever(_) | Button(_)
        )
    }

    /// The readers of a net and the lamps that its updates reach, unless those would have any other
    /// effect. One of its sources is about to change, and so need not be at rest.
    pub(super) fn audience(
        self,
        net: &Net,
        changing: NodeId,
    ) -> Option<(Vec<NodeId>, Vec<NodeId>)> {
        let (mut readers, mut lamps, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let is_member = |id: &NodeId| net.sources.contains(id) || net.dust.contains_key(id);
        let drivers = net.sources.iter().filter(|&&id| self.is_driver(id));
        let mut senders = Vec::from_iter(drivers.chain(net.dust.keys()).copied());
        let mut next = 0;
        while let Some(&sender) = senders.get(next) {
            next += 1;
            let centre = self.graph[sender].pos;
            (self.java().ticks_at(centre) && self.is_unwatched(centre)).then_some(())?;

            for pos in within_two(centre) {
                let slot = self.blocks.board.get(pos);
                if !slot.has(Traits::UPDATED) || !seen.insert(pos) {
                    continue;
                }
                let id = slot.node().filter(|_| self.java().ticks_at(pos))?;
                self.is_at_rest(pos, slot, id == changing, net)
                    .then_some(())?;
                if slot.kind == Kind::Dust {
                    continue;
                }
                if slot.kind == Kind::Consumer {
                    lamps.push(id);
                }

                let [main, side] = [false, true]
                    .map(|is_side| self.direct_feeders(id, is_side).iter().any(is_member));
                // A repeater sends updates of its own when its lock changes.
                if side && slot.kind == Kind::Repeater {
                    senders.push(id);
                }
                if main || side {
                    // A lamp and a hopper change their state at once.
                    (slot.kind <= Kind::Observer || self.is_unwatched(pos)).then_some(())?;
                    readers.push(id);
                }
            }
        }
        Some((readers, lamps))
    }

    /// Whether a block update would do nothing to a block, and later ones only what its power calls for.
    fn is_at_rest(self, pos: Pos, slot: Slot, is_changing: bool, net: &Net) -> bool {
        let (id, java) = (slot.id(), self.java());
        let is_powered = || self.input(pos, slot, Port::Main).is_on();
        match self.graph[id].block.part {
            Part::Dust(_) | Part::Repeater(_) | Part::Comparator(_)
                if !self.holds_dust(pos.step(Dir::Down)) =>
            {
                false
            }
            Part::Dust(dust) => {
                let is_level_right =
                    net.dust.contains_key(&id) || self.dust_power(pos) == self.level(id);
                is_level_right && dust.runs() == self.dust_runs(pos, || dust.dot)
            }
            Part::Comparator(own) if own.blank => false,
            Part::Torch(_) | Part::Repeater(_) | Part::Comparator(_) => {
                is_changing || !java.is_behind(id, self.inputs(pos, slot))
            }
            Part::Lamp(lamp) => {
                let is_scheduled = || self.is_scheduled(id) || java.schedule.is_due(self.place(id));
                lamp.lit == is_powered() || (lamp.lit && is_scheduled())
            }
            Part::Hopper(hopper) => hopper.locked == is_powered(),
            _ => false,
        }
    }

    /// Whether the shape updates from a cell would do nothing.
    fn is_unwatched(self, pos: Pos) -> bool {
        Dir::ALL
            .into_iter()
            .zip(self.blocks.board.around(pos))
            .all(|(side, slot)| match slot.kind {
                _ if !slot.has(Traits::RESHAPED) => true,
                Kind::Observer => slot.dir != side,
                _ if matches!(self.shaping(slot), Shaping::Leaves(_)) => false,
                _ => self.blocks.block(self.graph, slot).is_some_and(|block| {
                    let acts = slot.node().is_some()
                        && slot.has(Traits::ALERT)
                        && !matches!(block.part, Part::Wall(_))
                        && block
                            .part
                            .half()
                            .is_none_or(|it| it.pair == Some(side.opposite()));
                    !acts
                        && self.reshaped(pos.step(side), block, slot, side.opposite())
                            == Some(block)
                }),
            })
    }
}
