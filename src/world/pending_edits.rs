//! Edits that redstone has not yet taken in.
//!
//! All the edits between two ticks count as one: a block that is removed and put back keeps its
//! state, and a new observer does not see the blocks that arrive with it. A save keeps the edits so
//! far as they are, so that those after the load can still join them.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Block, Dir, Pos, RedstoneState, Region};

/// What some edits replaced.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PendingEdits {
    /// Each block that was replaced, with the first and last cell of each row of it.
    replaced: Vec<(Block, Vec<(Pos, Pos)>)>,
    /// What redstone remembered until then.
    pub before: RedstoneState,
}

impl PendingEdits {
    /// From the edited cells, each with the block that it had.
    pub fn new(cells: impl IntoIterator<Item = (Pos, Block)>, before: RedstoneState) -> Self {
        let mut replaced = IndexMap::<Block, Vec<(Pos, Pos)>>::new();
        for (pos, block) in cells
            .into_iter()
            .sorted_unstable_by_key(|(pos, _)| (pos.y, pos.z, pos.x))
        {
            let rows = replaced.entry(block).or_default();
            match rows
                .last_mut()
                .filter(|(_, last)| last.step(Dir::East) == pos)
            {
                Some((_, last)) => *last = pos,
                None => rows.push((pos, pos)),
            }
        }
        Self {
            replaced: replaced.into_iter().collect(),
            before,
        }
    }

    /// The edited cells, and the block that was in each.
    pub fn regions(&self) -> impl Iterator<Item = (Region, Block)> {
        self.replaced.iter().flat_map(|(block, rows)| {
            (rows.iter()).map(|&(first, last)| (Region::between(first, last), *block))
        })
    }
}
