//! Notices when a run reaches something that is not simulated. Nothing here changes the run.

use super::{Circuit, Kind, Slot, Traits};
use crate::world::{
    Dir, NodeId, Pos,
    minecraft::{Block, Gap, Unsimulated},
};

/// Game ticks until water and lava that have been put down start to spread.
const WATER_DELAY: u64 = 5;
const LAVA_DELAY: u64 = 30;

impl Circuit<'_> {
    pub(super) fn report(&mut self, gap: Gap, block: Block, at: Pos) {
        Unsimulated { gap, block, at }.add_to(&mut self.blocks.reached.0);
    }

    /// Reports an observer or a comparator that looks at something which changes by itself in the game.
    pub(super) fn check_senses(&mut self, id: NodeId) {
        let own = self.slot(self.graph[id].pos);
        if !matches!(own.kind, Kind::Observer | Kind::Comparator) {
            return;
        }
        let at = self.graph[id].pos.step(own.dir.opposite());
        let seen = self.slot(at);
        let gap = match seen.kind {
            Kind::Plain if own.kind == Kind::Observer => self.blocks.board.plain(seen).unseen,
            Kind::Passive if !seen.has(Traits::ALERT) && !self.part(seen.id()).has_inventory() => {
                self.graph[seen.id()].block.gap(&[])
            }
            _ => None,
        };
        if let Some((gap, block)) = gap.zip(self.block_at(at)) {
            self.report(gap, block, at);
        }
    }

    /// Reports liquid that has gained a way out, and a plant or a fitting that has lost its floor.
    pub(super) fn check_plain(&mut self, at: Pos, plain: Slot, side: Dir, old: Slot, new: Slot) {
        let (facts, block) = (
            self.blocks.board.plain(plain),
            self.blocks.board.plain_block(plain),
        );
        let is_fresh = self.blocks.spills.iter().any(|&(pos, _)| pos == at);
        let was_liquid = old.kind == Kind::Plain && self.blocks.board.plain(old).is_liquid;
        if facts.is_liquid
            && side != Dir::Up
            && new.kind == Kind::Empty
            && (was_liquid || !is_fresh)
        {
            self.report(Gap::Flow, block, at);
        }
        if facts.stands
            && side == Dir::Down
            && old.kind != Kind::Empty
            && matches!(new.kind, Kind::Empty | Kind::Moving)
        {
            self.report(Gap::Support, block, at);
        }
    }

    /// The same for all around a cell that has changed.
    pub(super) fn check_plain_neighbours(&mut self, pos: Pos, old: Slot, new: Slot) {
        if self.blocks.board.has_alert_plain {
            for (side, beside) in Dir::ALL.into_iter().zip(self.blocks.board.around(pos)) {
                if beside.kind == Kind::Plain {
                    self.check_plain(pos.step(side), beside, side.opposite(), old, new);
                }
            }
        }
    }

    /// Takes note of liquid or fire that the run has put down. Liquid that is taken back in time
    /// would not have spread.
    pub(super) fn watch_spill(&mut self, pos: Pos, new: Slot) {
        self.blocks.spills.retain(|&(spilt, _)| spilt != pos);
        let Some(block) = (new.kind == Kind::Plain).then(|| self.blocks.board.plain_block(new))
        else {
            return;
        };
        match block.bedrock_name() {
            "water" => self.blocks.spills.push((pos, self.now + WATER_DELAY)),
            "lava" => self.blocks.spills.push((pos, self.now + LAVA_DELAY)),
            "fire" => self.report(Gap::Fire, block, pos),
            _ => {}
        }
    }

    pub fn check_spills(&mut self) {
        let now = self.now;
        for (pos, _) in Vec::from_iter(
            self.blocks
                .spills
                .extract_if(.., |&mut (_, due)| due <= now),
        ) {
            let mut ways = Dir::HORIZONTAL.into_iter().chain([Dir::Down]);
            let can_spread = ways.any(|side| self.material_at(pos.step(side), None).height == 0);
            if let Some(block) = self
                .block_at(pos)
                .filter(|it| can_spread && it.gap(&[]) == Some(Gap::Flow))
            {
                self.report(Gap::Flow, block, pos);
            }
        }
    }
}
