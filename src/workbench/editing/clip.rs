//! A piece of a build, lifted out to be pasted, moved or turned.

use std::collections::BTreeMap;

use super::{
    MAX_CELLS, TooLarge, Turn,
    draft::{Draft, block_in},
    turn::centred_in,
};
use crate::{
    redstone,
    sim::Simulation,
    world::{Block, Cell, CellId, ChunkPos, Grid, Placed, Pos, Region},
};

/// The filled cells of a box, counted from its lowest corner. An object that the box cuts through
/// is taken whole, so a few cells may lie outside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    size: Pos,
    cells: BTreeMap<Pos, Placed>,
}

impl Clip {
    /// Copies a region of a running build.
    pub fn copy(sim: &Simulation, region: Region) -> Result<Self, TooLarge> {
        let mut cells = BTreeMap::new();
        for pos in filled(sim.grid(), region)? {
            for pos in Block::object_at(pos, |pos| block_in(sim, pos)) {
                let mut placed = at_rest(sim, pos);
                if !region.contains(pos) {
                    placed.cell = placed.cell.block.into();
                }
                cells.insert(pos - region.min, placed);
            }
        }
        Ok(Self {
            size: region.size(),
            cells,
        })
    }

    /// Everything in a grid, unless it is empty.
    pub fn of_grid(grid: &Grid) -> Result<Option<Self>, TooLarge> {
        let Some(bounds) = grid.bounds() else {
            return Ok(None);
        };
        let cells = filled(grid, bounds)?.into_iter();
        let cells = cells
            .map(|pos| (pos - bounds.min, grid.placed(pos)))
            .collect();
        Ok(Some(Self {
            size: bounds.size(),
            cells,
        }))
    }

    /// The cells along each side of its box.
    pub fn size(&self) -> Pos {
        self.size
    }

    /// How many cells are filled.
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// The lowest of its layers that holds anything.
    pub fn lowest_layer(&self) -> i32 {
        self.cells.keys().map(|pos| pos.y).min().unwrap_or_default()
    }

    /// The clip rotated or flipped.
    pub fn turned(&self, turn: Turn) -> Self {
        let mut cells = BTreeMap::<Pos, Placed>::new();
        for (&pos, Placed { cell, .. }) in &self.cells {
            let rest = Cell {
                actuated: false,
                ..cell.with_block(Block::Air)
            };
            if !rest.is_empty() {
                cells.insert(turn.pos(pos, self.size), rest.into());
            }
        }
        for (&pos, Placed { cell, data }) in &self.cells {
            if cell.block != Block::Air {
                let to = cells
                    .entry(self.turned_place(pos, cell.block, turn))
                    .or_default();
                (to.cell.block, to.cell.actuated) = (turn.block(cell.block), cell.actuated);
                to.data.clone_from(data);
            }
        }
        Self {
            size: turn.size(self.size),
            cells,
        }
    }

    /// A Terraria object stays upright and in one piece, around the point where its middle lands.
    fn turned_place(&self, pos: Pos, block: Block, turn: Turn) -> Pos {
        let area = block.tile().map_or(pos.into(), |tile| tile.area(pos));
        let landed = Region::between(turn.pos(area.min, self.size), turn.pos(area.max, self.size));
        centred_in(landed, area.size()).min + (pos - area.min)
    }

    /// Removes from a build what was copied from the region whose lowest corner is `from`.
    pub(super) fn lift(&self, draft: &mut Draft, from: Pos) {
        let region = Region::sized(from, self.size);
        for pos in self.cells.keys().map(|&offset| from + offset) {
            if region.contains(pos) {
                *draft.at(pos) = Placed::default();
            } else {
                draft.set_block(pos, Block::Air);
            }
        }
    }

    /// Lays the clip over a build. Its blocks replace those there, and its wires join them.
    pub(super) fn stamp(&self, draft: &mut Draft, at: Pos) {
        for (&offset, placed) in &self.cells {
            if placed.cell.block != Block::Air {
                draft.remove_object(at + offset);
            }
        }
        for (&offset, Placed { cell, data }) in &self.cells {
            let under = draft.at(at + offset);
            if cell.block != Block::Air {
                (under.cell.block, under.cell.actuated) = (cell.block, cell.actuated);
                under.data.clone_from(data);
            }
            under.cell.wires |= cell.wires;
            under.cell.actuator |= cell.actuator;
            under.cell.liquid = cell.liquid.or(under.cell.liquid);
            if cell.scenery != Default::default() {
                under.cell.scenery = cell.scenery;
            }
        }
    }
}

/// The filled cells of a region, in time that does not grow with the empty space in it.
fn filled(grid: &Grid, region: Region) -> Result<Vec<Pos>, TooLarge> {
    const FEW_CHUNKS: usize = 20_000;
    let chunks: Vec<_> = if ChunkPos::covering(region).nth(FEW_CHUNKS).is_none() {
        ChunkPos::covering(region)
            .filter_map(|at| Some((at, grid.chunk(at)?)))
            .collect()
    } else {
        let span = Region::between(ChunkPos::of(region.min).0, ChunkPos::of(region.max).0);
        grid.chunks()
            .filter(|(at, _)| span.contains(at.0))
            .collect()
    };
    let cells: Vec<Pos> = chunks
        .into_iter()
        .flat_map(|(at, chunk)| {
            let cells = chunk.0.iter().enumerate();
            cells
                .filter(|&(_, &id)| id != CellId::EMPTY)
                .map(move |(index, _)| at.pos(index))
        })
        .filter(|&pos| region.contains(pos))
        .take(MAX_CELLS + 1)
        .collect();
    if cells.len() > MAX_CELLS {
        Err(TooLarge)
    } else {
        Ok(cells)
    }
}

/// What is at a position once any piston stroke there is over, since a copy cannot continue one.
fn at_rest(sim: &Simulation, pos: Pos) -> Placed {
    let mut placed = sim.placed(pos);
    if let Some(block) = placed.cell.block.minecraft() {
        placed.cell.block = match block.part.after_stroke() {
            Some(part) => block.with_part(part).into(),
            None => redstone::motion(sim.ecs(), pos).map_or(Block::Air, |motion| motion.block),
        };
    }
    placed
}
