//! Carrying a build from one edition's rules to the other's.

use super::{
    Block, Build, Chunk, Edition, Grid, JavaState, Pos, RedstoneState, Region, Start, Wait,
    minecraft::Part,
};

impl Build {
    /// The same build under an edition's rules. Pistons finish their strokes, and what only the old
    /// rules remember is dropped. Under Java's, every part then [checks](Start::Checked) its power.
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

/// A choice about the rules that a build runs under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Whose they are.
    Edition(Edition),
    /// See [`JavaState::start`].
    Start(Start),
    /// See [`JavaState::origin`].
    Origin(Pos),
    /// See [`JavaState::bounds`].
    Bounds(Option<Region>),
}

impl Build {
    /// The same build with some settings. The last of each kind counts, whatever their order.
    pub fn configured(self, settings: &[Setting]) -> Self {
        let edition = settings.iter().rev().find_map(|setting| match *setting {
            Setting::Edition(edition) => Some(edition),
            _ => None,
        });
        let edition = edition.unwrap_or(self.redstone.edition);
        let mut build = self.converted(edition);
        let redstone = &mut build.redstone;
        for &setting in settings.iter().filter(|_| edition == Edition::Java) {
            match setting {
                Setting::Edition(_) => continue,
                Setting::Start(start) => redstone.java.start = start,
                Setting::Origin(origin) => redstone.java.origin = origin,
                Setting::Bounds(bounds) => redstone.java.bounds = bounds,
            }
            if let Some(edits) = &mut redstone.edits {
                (edits.before.java.origin, edits.before.java.bounds) =
                    (redstone.java.origin, redstone.java.bounds);
            }
            // Edits that wait are part of what starts.
            if matches!(setting, Setting::Start(_)) {
                redstone.edits = None;
            }
        }
        build
    }
}
