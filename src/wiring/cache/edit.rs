//! Keeping the groups right while cells change.
//!
//! An edit dissolves only the groups that it touches. Their parity stays behind in each segment, so
//! no tile along them has to be rewritten, and the new groups form when they are next needed.

use std::sync::Arc;

use super::{
    Groups, Link,
    pattern::Pattern,
    shape::{Logic, Node, STACK_REACH, Traits},
};
use crate::world::{
    Cell, Chunk, ChunkPos, Dir, Grid, Pos, Region, Wires,
    terraria::{Response, swing_reach},
};

impl Groups {
    /// Whether the groups, or the gates that they reach, could tell that a cell was replaced.
    pub fn would_notice(&self, before: &Cell, after: &Cell) -> bool {
        let is_door = swing_reach(Pos::default(), after.block).is_some();
        let [before, after] = [before, after].map(|cell| Traits::of(cell, self.routing));
        let matters = |cell: Traits| {
            cell.logic != Logic::None || !cell.wires.is_empty() && cell.response != Response::None
        };
        is_door
            || matters(before)
            || matters(after)
            || before.wires != after.wires
            || !after.wires.is_empty() && before.junction != after.junction
    }

    /// Prepares for a cell to be replaced. Every pulse must have been reported, and
    /// [`Self::finish_edits`] must follow before the next.
    pub fn prepare_edit(&mut self, grid: &mut Grid, pos: Pos, after: &Cell) {
        self.open_chunk(grid, ChunkPos::of(pos));
        let [old, new] = [grid.get(pos), after].map(|cell| Traits::of(cell, self.routing));
        let rerouted = if old.junction == new.junction {
            old.wires ^ new.wires
        } else {
            old.wires | new.wires
        };
        let is_sink = |cell: Traits| cell.response > Response::Lazy;
        let same_work = old.logic == new.logic && is_sink(old) == is_sink(new);
        self.dissolve_cell(pos, if same_work { rerouted } else { old.wires });
        if new.response == Response::Lazy {
            self.mark_shown(pos);
        }
        for (side, dir) in Dir::HORIZONTAL.into_iter().enumerate() {
            let next = pos.step(dir);
            let node = Traits::of(grid.get(next), self.routing)
                .spot()
                .node(Chunk::index_of(next), side ^ 2);
            self.dissolve_node(next, node, rerouted & new.wires);
        }
        if old.logic != new.logic {
            self.dissolve_stack(grid, pos);
        }
        for pos in swing_reach(pos, after.block)
            .into_iter()
            .flat_map(Region::positions)
        {
            if self.add_doorway(pos) {
                self.open_chunk(grid, ChunkPos::of(pos));
                self.dissolve_cell(pos, Wires::all());
            }
        }
    }

    /// A lazy tile joins the groups at its cell without disturbing them.
    fn mark_shown(&mut self, pos: Pos) {
        let Some((patch, segments)) = self.segments_at(pos, Node::first(Chunk::index_of(pos)))
        else {
            return;
        };
        for segment in segments.into_iter().flatten() {
            if let Some(group) = self.patch(patch).link(segment).group() {
                self.groups[group.index()].shows = true;
            }
        }
    }

    /// Whether a lamp needs its gate checked depends on the ends of its stack.
    fn dissolve_stack(&mut self, grid: &mut Grid, changed: Pos) {
        for dir in [Dir::North, Dir::South] {
            let mut pos = changed;
            for _ in 0..STACK_REACH {
                pos = pos.step(dir);
                if Traits::of(grid.get(pos), self.routing).logic != Logic::Lamp {
                    break;
                }
                self.open_chunk(grid, ChunkPos::of(pos));
                self.dissolve_cell(pos, Wires::all());
            }
        }
    }

    fn open_chunk(&mut self, grid: &mut Grid, at: ChunkPos) {
        if self.edited.insert(at) {
            self.sync_chunk(at, grid);
        }
    }

    fn dissolve_cell(&mut self, pos: Pos, colours: Wires) {
        for node in Node::both(Chunk::index_of(pos)) {
            self.dissolve_node(pos, node, colours);
        }
    }

    fn dissolve_node(&mut self, pos: Pos, node: Node, colours: Wires) {
        for colour in colours.colours() {
            let Some((patch, segments)) = self.segments_at(pos, node) else {
                return;
            };
            let Some(segment) = segments[colour as usize] else {
                continue;
            };
            let Some(group) = self.patch(patch).link(segment).group() else {
                continue;
            };
            self.relink(patch, segment, None, self.get(group).odd, |_, _| {});
            self.free.push(group);
        }
    }

    /// Brings the patterns of edited chunks up to date.
    pub fn finish_edits(&mut self, grid: &Grid) {
        if self.edited.is_empty() {
            return;
        }
        self.learn_palette(grid);
        for at in std::mem::take(&mut self.edited) {
            let pattern = Arc::new(Pattern::new(self.shape(grid, at)));
            let Some(&id) = self.patch_at.get(&at) else {
                self.add_patch(at, pattern);
                continue;
            };
            // A segment that still has a group is unchanged, so any of its nodes identifies it. One
            // that changed lies in a synced chunk and has no group, so its offset is clear.
            let (old, detail) = (self.patch(id), self.detail(id));
            let links = pattern.segments.iter().map(|segment| {
                detail
                    .segment(segment.node, segment.colour)
                    .map_or(Link::default(), |was| old.link(was))
            });
            let links = links.collect();
            let patch = &mut self.patches[id.0 as usize];
            (patch.pattern, patch.links) = (pattern, links);
        }
    }
}
