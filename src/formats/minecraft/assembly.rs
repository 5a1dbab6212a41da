//! What every Minecraft reader does: lay the blocks, then give them their block entities.

use itertools::Itertools;

use super::entity;
use crate::{
    formats::{Loaded, canvas::Canvas, error::Result, limits, nbt::Tag},
    progress::Progress,
    world::{
        Block, Build, CellId, Chunk, ChunkPos, Edition, Grid, MovingBlock, Placed, Pos,
        RedstoneState, Region, Wait,
        minecraft::{Part, WATERLOGGED, parts},
    },
};

#[derive(Default)]
pub struct Assembly {
    pub canvas: Canvas,
    pub redstone: RedstoneState,
}

impl Assembly {
    pub fn intern(&mut self, block: Block) -> Result<CellId> {
        let id = self.canvas.intern(block.into())?;
        limits::BLOCK_STATES.check(id.index())?;
        Ok(id)
    }

    /// Lays the blocks of a region, given each by its offset. Air leaves what is there.
    pub fn lay(
        &mut self,
        region: Region,
        progress: &Progress,
        id_at: impl Fn([usize; 3]) -> Result<CellId>,
    ) -> Result<()> {
        for at in ChunkPos::covering(region) {
            progress.advance(0)?;
            let old = self.canvas.grid().chunk(at);
            let mut chunk = old.map_or(Chunk::EMPTY, |old| Chunk::clone(old));
            let Region { min, max } = at.region();
            for z in min.z.max(region.min.z)..max.z.min(region.max.z) + 1 {
                for x in min.x.max(region.min.x)..max.x.min(region.max.x) + 1 {
                    let pos = Pos::new(x, min.y, z);
                    let offset = pos - region.min;
                    let id = id_at([offset.x, offset.y, offset.z].map(|along| along as usize))?;
                    if id != CellId::EMPTY {
                        chunk.0[Chunk::index_of(pos)] = id;
                    }
                }
            }
            self.canvas.set_chunk(at, &chunk)?;
        }
        Ok(())
    }

    /// Sets a block as its block entity describes it, with its contents.
    pub fn add_entity(&mut self, pos: Pos, block: Block, entity: Tag) -> Result<()> {
        let Block::Minecraft(block) = block else {
            return Ok(());
        };
        let block = entity::refine(block, entity);
        self.set_block(pos, block.into())?;
        if let Part::Hopper(_) = block.part {
            // The game counts redstone ticks, and acts in the one in which that reaches 0.
            let cooldown = entity.int_at("TransferCooldown").filter(|&count| count > 1);
            (self.redstone.cooldowns)
                .extend(cooldown.map(|count| wait(pos, (count - 1).saturating_mul(2))));
        }
        self.canvas
            .update_data(pos, |data| *data = entity::contents(block, entity))
    }

    pub fn set_block(&mut self, pos: Pos, block: Block) -> Result<()> {
        self.intern(block)?;
        self.canvas.update(pos, |cell| cell.with_block(block))
    }

    /// Puts a cell's block in water.
    pub fn flood(&mut self, pos: Pos) -> Result<()> {
        let block = self.canvas.grid().block(pos).minecraft();
        block.map_or(Ok(()), |block| {
            self.set_block(pos, block.with_state(WATERLOGGED, true).into())
        })
    }

    /// Schedules a block's tick, and says whether it is a block that has them here.
    pub fn schedule(&mut self, pos: Pos, ticks: i32) -> Result<bool> {
        let takes_ticks = (self.canvas.grid().block(pos).part()).is_some_and(Part::saves_ticks);
        if takes_ticks {
            self.redstone.scheduled.push(wait(pos, ticks));
            limits::RECORDS.check(self.redstone.scheduled.len())?;
        }
        Ok(takes_ticks)
    }

    pub fn finish(mut self, extent: Region) -> Loaded {
        // Files list these in no fixed order.
        self.redstone
            .scheduled
            .sort_by_key(|wait| (wait.ticks, wait.at));
        self.redstone.cooldowns.sort_by_key(|wait| wait.at);
        let mut grid = self.canvas.into_grid();
        if self.redstone.edition == Edition::Bedrock {
            self.redstone.moving.sort_by_key(|moving| moving.at);
            clear_empty_carriers(&mut grid, &self.redstone.moving);
        }
        Loaded {
            notices: Vec::new(),
            build: Build {
                extent: Some(extent),
                redstone: self.redstone,
                ..grid.into()
            },
        }
    }
}

/// A moving block whose load was not saved would never land. Java keeps such a block.
fn clear_empty_carriers(grid: &mut Grid, loads: &[MovingBlock]) {
    let carriers = grid.find(|cell| cell.block.part() == Some(Part::Moving(parts::Moving)));
    let empty = carriers
        .map(|(pos, _)| pos)
        .filter(|pos| loads.binary_search_by_key(pos, |load| load.at).is_err());
    for pos in empty.take(limits::RECORDS.beyond()).collect_vec() {
        grid.place(pos, Placed::default());
    }
}

pub fn wait(at: Pos, ticks: i32) -> Wait {
    let ticks = ticks.clamp(0, u8::MAX.into()) as u8;
    Wait { at, ticks }
}
