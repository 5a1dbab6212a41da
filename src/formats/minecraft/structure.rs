//! Reads `.mcstructure`, which Bedrock's structure blocks export.
//!
//! The file is kept with the build. Saving takes from it what no cell holds: entities, water in
//! blocks, structure voids, and the spelling of each block that has not changed.

use itertools::Itertools;

use super::{XYZ, assembly::Assembly, difference, entity, listed_pos, named_pos, palette, sized};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        limits,
        nbt::{Kind, Order, Tag},
    },
    progress::Progress,
    world::{
        Block, CellId, MovingBlock, Pos, Region,
        minecraft::{self, Arm, Part, parts},
    },
};

pub const KEY: &str = "mcstructure";
const EXPECTED: &str = "a Bedrock structure";

/// One of the two lists that give each cell a place in the palette.
#[derive(Clone, Copy)]
pub enum Layer {
    Blocks,
    /// The water that shares a cell with its block.
    Water,
}

/// The parts of a file.
pub struct Structure<'a> {
    pub root: Tag<'a>,
    pub area: Region,
    pub palette: Vec<Tag<'a>>,
    layers: [&'a [[u8; 4]]; 2],
    extras: Option<Tag<'a>>,
}

impl<'a> Structure<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let root = Tag::root(file, Order::Little, EXPECTED)?;
        let body = root.get("structure").ok_or(Cause::Foreign(EXPECTED))?;
        let area = sized(root.get("size").and_then(listed_pos))?;
        limits::STRUCTURE_CELLS.check(area.volume())?;
        let mut stored = body.need("block_indices")?.items().map(|layer| {
            let indices = layer.packed(Kind::Int).unwrap_or_default().as_chunks().0;
            (indices.len() as u64 == area.volume()).then_some(indices)
        });
        let blocks = stored.next().flatten().ok_or_else(|| {
            Cause::damaged(format!("its blocks do not fill its size, {}", area.size()))
        })?;
        let default = body.need("palette")?.get("default");
        let palette = default.and_then(|default| default.get("block_palette"));
        limits::BLOCK_STATES.check(palette.map_or(0, |list| list.items().len()))?;
        Ok(Self {
            root,
            area,
            palette: palette.into_iter().flat_map(Tag::items).collect(),
            layers: [blocks, stored.next().flatten().unwrap_or_default()],
            extras: default.and_then(|default| default.get("block_position_data")),
        })
    }

    /// The place in the palette that one layer gives a cell, unless it is void.
    pub fn entry(&self, layer: Layer, [x, y, z]: [usize; 3]) -> Option<usize> {
        let size = self.area.size();
        let stored =
            self.layers[layer as usize].get((x * size.y as usize + y) * size.z as usize + z)?;
        let entry = usize::try_from(i32::from_le_bytes(*stored)).ok()?;
        (entry < self.palette.len()).then_some(entry)
    }

    fn pos_of(&self, index: i32) -> Pos {
        let size = self.area.size();
        Pos::new(
            index / size.z / size.y,
            index / size.z % size.y,
            index % size.z,
        )
    }

    /// The cells that have a block entity or pending ticks. Only the first mention of each counts.
    pub fn extras(&self) -> impl Iterator<Item = (Pos, Tag<'a>)> {
        let entries = self.extras.into_iter().flat_map(Tag::entries);
        let placed = entries.filter_map(move |(key, extra)| {
            let pos = self.pos_of(key.parse().ok()?);
            self.area.contains(pos).then_some((pos, extra))
        });
        placed.unique_by(|&(pos, _)| pos)
    }

    pub fn assemble(&self, progress: &Progress) -> Result<Loaded> {
        let mut assembly = Assembly::default();
        let blocks = self.palette.iter().map(|&entry| palette::read(entry));
        let blocks = blocks.collect::<Result<Vec<_>>>()?;
        let ids = blocks.iter().map(|&block| assembly.intern(block));
        let ids = ids.collect::<Result<Vec<_>>>()?;
        assembly.lay(self.area, progress, |offset| {
            Ok(self
                .entry(Layer::Blocks, offset)
                .map_or(CellId::EMPTY, |entry| ids[entry]))
        })?;
        for (index, entry) in self.layers[Layer::Water as usize].iter().enumerate() {
            let water = blocks.get(i32::from_le_bytes(*entry) as usize);
            if water
                .and_then(|it| it.minecraft())
                .is_some_and(minecraft::Block::is_wet)
            {
                assembly.flood(self.pos_of(index as i32))?;
            }
        }
        // Moving blocks come last, when their pistons' arms are known.
        let mut moving = Vec::new();
        for (pos, extra) in self.extras() {
            let block = assembly.canvas.grid().block(pos);
            match extra.get("block_entity_data") {
                Some(entity) if block.part() == Some(Part::Moving(parts::Moving)) => {
                    moving.push((pos, entity))
                }
                Some(entity) => assembly.add_entity(pos, block, entity)?,
                None => {}
            }
            if let Some(queue) = extra.get(entity::TICK_QUEUE) {
                add_ticks(&mut assembly, pos, queue)?;
            }
        }
        for (pos, entity) in moving {
            add_moving(&mut assembly, pos, entity)?;
        }
        Ok(assembly.finish(self.area))
    }
}

pub fn read(file: Vec<u8>, progress: &Progress) -> Result<Loaded> {
    let mut loaded = Structure::parse(&file)?.assemble(progress)?;
    loaded.build.native.insert(KEY.into(), file.into());
    Ok(loaded)
}

fn add_ticks(assembly: &mut Assembly, pos: Pos, queue: Tag) -> Result<()> {
    let delays = queue.items().filter_map(|tick| tick.int_at("tick_delay"));
    if let Some(soonest) = delays.min()
        && !assembly.schedule(pos, soonest)?
    {
        assembly.canvas.update_data(pos, |data| {
            let kept = super::compound().tags(entity::kept(&data.native));
            data.native = kept.tags([(entity::TICK_QUEUE, queue)]).payload();
        })?;
    }
    Ok(())
}

/// Sets a carried block in flight, or lands it if its piston was not saved with it.
pub fn add_moving(assembly: &mut Assembly, at: Pos, entity: Tag) -> Result<()> {
    let carried = entity.get("movingBlock").map(palette::read).transpose()?;
    let carried = carried.unwrap_or_default();
    assembly.set_block(at, carried)?;
    if let Some(inner) = entity.get("movingEntity") {
        assembly.add_entity(at, carried, inner)?;
    }
    let stored = named_pos(entity, ["pistonPosX", "pistonPosY", "pistonPosZ"]);
    let Some((piston, own)) = stored.zip(named_pos(entity, XYZ)) else {
        return Ok(());
    };
    let (piston, grid) = (at + difference(piston, own), assembly.canvas.grid());
    let Some(Part::Piston(parts::Piston { facing, arm, .. })) = grid.block(piston).part() else {
        return Ok(());
    };
    let toward = match arm {
        Arm::Extending => facing,
        Arm::Retracting => facing.opposite(),
        Arm::Retracted | Arm::Extended => return Ok(()),
    };
    let block = grid.block(at);
    assembly.redstone.moving.push(MovingBlock {
        turns: 0,
        at,
        block,
        toward,
        piston,
    });
    assembly.set_block(at, Block::from(Part::Moving(parts::Moving)))
}
