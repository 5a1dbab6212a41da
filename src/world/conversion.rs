//! Carrying a build from one edition's rules to the other's.

use super::{
    Block, Build, Chunk, Edition, Grid, JavaState, Pos, RedstoneState, Wait, minecraft::Part,
};

impl Build {
    /// The same build under an edition's rules. Pistons finish their strokes, and what only the old
    /// rules remember is dropped. Under Java's, every part then [checks](super::Start::Checked) its power.
    pub fn converted(mut self, edition: Edition) -> Self {
        if self.redstone.edition == edition {
            return self;
        }
        let (grid, old) = (&mut self.grid, std::mem::take(&mut self.redstone));

        let at_rest = |block: Block| match block.minecraft() {
            Some(own) => own
                .part
                .after_stroke()
                .map_or(Block::Air, |part| own.with_part(part).for_bedrock().into()),
            None => block,
        };
        let wanted = Vec::from_iter(grid.palette().map(|cell| at_rest(cell.block)));
        let stale = rustc_hash::FxHashSet::from_iter(
            grid.palette()
                .zip(&wanted)
                .filter(|(cell, new)| cell.block != **new)
                .map(|(cell, _)| *cell),
        );
        for pos in Vec::from_iter(grid.find(|cell| stale.contains(cell)).map(|(pos, _)| pos)) {
            grid.set_block(pos, wanted[grid.id_at(pos).index()]);
        }
        for moving in &old.moving {
            grid.set_block(moving.at, at_rest(moving.block));
        }

        let keeps_time = |at: Pos| grid.block(at).part().is_some_and(Part::saves_ticks);
        let ticks = old.java.ticks.iter().filter(|tick| keeps_time(tick.at));
        let scheduled = ticks
            .map(|tick| Wait {
                at: tick.at,
                ticks: tick.ticks,
            })
            .collect();
        let lowest = grid.lowest_layer();
        let loaded = old.memories.iter().filter(|memory| memory.load > 0);
        self.redstone = RedstoneState {
            edition,
            floor: old.floor.min(lowest.unwrap_or(0)),
            java: JavaState::default(),
            scheduled,
            moving: Vec::new(),
            memories: loaded
                .map(|old| super::Memory {
                    at: old.at,
                    load: old.load,
                    ..Default::default()
                })
                .collect(),
            edits: None,
            ..old
        };
        self
    }
}

impl Grid {
    /// The lowest layer below 0 that holds anything, if any does.
    pub(crate) fn lowest_layer(&self) -> Option<i32> {
        let layers = self.chunks().map(|(at, chunk)| (at.region().min.y, chunk));
        layers
            .filter(|&(y, chunk)| y < 0 && **chunk != Chunk::EMPTY)
            .map(|(y, _)| y)
            .min()
    }
}
