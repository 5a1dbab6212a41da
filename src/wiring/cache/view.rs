//! Where groups run, for drawing them.

use super::{GroupId, Groups, Link, shape::Node};
use crate::world::{Chunk, ChunkPos, Colour, Pos, Region};

impl Groups {
    /// The cells in view that belong to some groups, each with the colour of that group.
    pub fn cells_in(&self, view: Region, wanted: impl Fn(GroupId) -> bool) -> Vec<(Pos, Colour)> {
        let view_chunks = Region::between(ChunkPos::of(view.min).0, ChunkPos::of(view.max).0);
        let mut cells = Vec::new();
        for patch in self
            .patches
            .iter()
            .filter(|patch| view_chunks.contains(patch.at.0))
        {
            let is_wanted = |link: Link| link.group().is_some_and(&wanted);
            if !patch.links.iter().any(|&link| is_wanted(link)) {
                continue;
            }
            let detail = patch.pattern.detail();
            for (index, colour) in itertools::iproduct!(0..Chunk::AREA, Colour::ALL) {
                let mut segments = Node::both(index)
                    .into_iter()
                    .filter_map(|node| detail.segment(node, colour));
                if segments.any(|segment| is_wanted(patch.link(segment)))
                    && view.contains(patch.at.pos(index))
                {
                    cells.push((patch.at.pos(index), colour));
                }
            }
        }
        cells
    }
}
