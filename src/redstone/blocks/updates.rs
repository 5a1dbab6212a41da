//! Tells the blocks that watch their neighbours, and those further off, that a cell has changed.

use itertools::iproduct;

use super::{Circuit, Kind, Slot, Traits};
use crate::world::{
    Dir, NodeId, Pos,
    minecraft::{Gap, parts::Update},
};

impl Circuit<'_> {
    /// Takes note that a node's outline has changed, though it is still the same block.
    pub(super) fn reshaped(&mut self, id: NodeId) {
        let pos = self.graph[id].pos;
        let (old, new) = (self.slot(pos), Slot::new(self.part(id), id.index()));
        self.blocks.board.set(pos, new);
        self.tell_neighbours(pos, old, new);
        self.blocks.bodies.disturb(pos);
    }

    pub(super) fn tell_neighbours(&mut self, pos: Pos, old: Slot, new: Slot) {
        for (dir, beside) in Dir::ALL.into_iter().zip(self.blocks.board.around(pos)) {
            let (at, side) = (pos.step(dir), dir.opposite());
            match beside.kind {
                _ if !beside.has(Traits::ALERT) => {}
                Kind::Plain => {
                    // A fence or a pane has no states, but observers see its shape change.
                    let meets = |other: Slot| beside.joint().meets(side, other.joint(), other.dir);
                    if meets(old) != meets(new) {
                        self.alert(self.blocks.board.around(at));
                    }
                    self.check_plain(at, beside, side, old, new);
                }
                _ => self.blocks.updates.push((at, Update::Side(side))),
            }
        }
    }

    pub(super) fn run_updates(&mut self) {
        for (pos, cause) in std::mem::take(&mut self.blocks.updates) {
            if let Some(id) = self.slot(pos).node() {
                let (part, mut at) = self.at(id, None);
                part.update(cause, &mut at);
            }
        }
    }

    /// Each of these costs one test in a build that has none of its kind.
    #[inline]
    pub(super) fn tell_from_afar(&mut self, pos: Pos, old: Slot, new: Slot) {
        let blocks = &mut *self.blocks;
        if !blocks.bodies.is_empty() {
            blocks.bodies.disturb(pos);
        }
        if !blocks.sky_watchers.is_empty() {
            blocks
                .sensors
                .extend(blocks.sky_watchers.around(pos).iter().copied());
        }
        let is_timber = |slot: Slot| slot.kind == Kind::Plain && blocks.board.plain(slot).is_timber;
        if blocks.board.has_wild_leaves && is_timber(old) && !is_timber(new) {
            self.mark_leaves(pos);
        }
    }

    /// Marks the leaves around a log or a leaf that has gone, which the game would then check for decay.
    #[cold]
    fn mark_leaves(&mut self, gone: Pos) {
        for (x, y, z) in iproduct!(-1..=1, -1..=1, -1..=1) {
            let pos = gone + Pos::new(x, y, z);
            let leaves = self.block_at(pos).filter(|it| it.is_wild_leaves());
            if let Some(leaves) = leaves.filter(|it| it.state("update_bit") != Some(1)) {
                self.report(Gap::Growth, leaves, pos);
                self.replace(pos, Some(leaves.with_state("update_bit", true)));
            }
        }
    }
}
