//! The layouts of `.schem`, `.litematic` and `.nbt`.

use std::time::SystemTime;

use rustc_hash::FxHashSet;

use super::{BlockState, DATA_VERSION, Schematic, compound};
use crate::{
    formats::{
        error::Result,
        limits,
        minecraft::{
            entity::{located, qualified},
            packed::pack,
        },
        nbt::{Compound, Kind},
    },
    progress::Progress,
    world::{Pos, Region, States, minecraft::Block},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Version 3, which WorldEdit reads from 7.3 on.
    Sponge,
    Litematic,
    Structure,
}

impl Layout {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Sponge => "a Sponge schematic",
            Self::Litematic => "a Litematica schematic",
            Self::Structure => "a Java structure",
        }
    }

    pub(super) fn root(self, schematic: &Schematic, progress: &Progress) -> Result<Compound> {
        Ok(match self {
            Self::Sponge => sponge(schematic),
            Self::Litematic => litematic(schematic),
            Self::Structure => structure(schematic, progress)?,
        })
    }
}

fn triple(pos: Pos) -> [[u8; 4]; 3] {
    [pos.x, pos.y, pos.z].map(i32::to_be_bytes)
}

fn sponge(schematic: &Schematic) -> Compound {
    let palette = schematic.palette.iter().zip(0..);
    let palette = palette.fold(compound(), |all, (block, place)| {
        all.int(&block.text(), place)
    });
    let mut data = Vec::with_capacity(schematic.cells.len());
    for mut place in schematic.cells.iter().copied() {
        while place >= 0x80 {
            data.push([place as u8 | 0x80]);
            place >>= 7;
        }
        data.push([place as u8]);
    }
    let entities = schematic.entities.iter().map(|(pos, entity)| {
        let id = qualified(entity.id);
        let data = entity.data.clone().text("id", &id);
        compound()
            .array("Pos", Kind::Ints, triple(*pos))
            .text("Id", &id)
            .compound("Data", &data)
    });
    let blocks = compound()
        .compound("Palette", &palette)
        .array("Data", Kind::Bytes, data)
        .compounds("BlockEntities", entities);
    let size = schematic.area.size();
    let body = compound()
        .int("Version", 3)
        .int("DataVersion", DATA_VERSION)
        .compound(
            "Metadata",
            &compound().java_text("Name", &schematic.build.name),
        )
        .short("Width", size.x as i16)
        .short("Height", size.y as i16)
        .short("Length", size.z as i16)
        .array("Offset", Kind::Ints, triple(Pos::default()))
        .compound("Blocks", &blocks);
    compound().compound("Schematic", &body)
}

fn litematic(schematic: &Schematic) -> Compound {
    let Schematic {
        build,
        area,
        palette,
        cells,
        entities,
    } = schematic;
    let bits = palette.len().next_power_of_two().ilog2().max(2) as usize;
    let entities = entities
        .iter()
        .map(|(pos, entity)| located(entity.tag(), *pos));
    let ticks = build
        .redstone
        .java
        .ticks
        .iter()
        .filter(|tick| area.contains(tick.at));
    let ticks = ticks.zip(0..).map(|(tick, order)| {
        // Java's name may tell more than ours, as it does of a torch on a wall.
        let there = build
            .grid
            .block(tick.at)
            .minecraft()
            .filter(|it| it.appearance.name() == tick.name);
        let block = there.unwrap_or_else(|| Block::from_bedrock(&tick.name, States::new()));
        located(compound(), tick.at - area.min)
            .java_text("Block", &BlockState::of(block.into()).name)
            .int("Time", i32::from(tick.ticks) + 1)
            .int("Priority", tick.priority.into())
            .long("SubTick", order)
    });
    let size = located(compound(), area.size());
    let region = compound()
        .compound("Position", &located(compound(), Pos::default()))
        .compound("Size", &size)
        .compounds("BlockStatePalette", palette.iter().map(BlockState::tag))
        .array(
            "BlockStates",
            Kind::Longs,
            pack(cells, bits).into_iter().map(u64::to_be_bytes),
        )
        .compounds("TileEntities", entities)
        .compounds("PendingBlockTicks", ticks)
        .compounds("PendingFluidTicks", [])
        .compounds("Entities", []);
    let now = SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |since| since.as_millis() as i64);
    let metadata = compound()
        .java_text("Name", &build.name)
        .text("Author", "")
        .text("Description", "")
        .compound("EnclosingSize", &size)
        .int("RegionCount", 1)
        .int("TotalVolume", cells.len() as i32)
        .int(
            "TotalBlocks",
            cells.iter().filter(|&&place| place != 0).count() as i32,
        )
        .long("TimeCreated", now)
        .long("TimeModified", now);
    compound()
        .int("Version", 7)
        .int("SubVersion", 1)
        .int("MinecraftDataVersion", DATA_VERSION)
        .compound("Metadata", &metadata)
        .compound("Regions", &compound().compound("Main", &region))
}

fn structure(schematic: &Schematic, progress: &Progress) -> Result<Compound> {
    /// The longest side that a structure block saves.
    const SAVED_SIDE: i32 = 48;
    let Schematic {
        cells, entities, ..
    } = schematic;
    let size = schematic.area.size();
    // Listed air clears the ground when the structure is placed, but takes as much room as a block.
    let lists_air = size.x.max(size.y).max(size.z) <= SAVED_SIDE;
    limits::LIST_ITEMS.check(cells.iter().filter(|&&place| place != 0).count())?;
    let listed = |pos| {
        let state = cells[schematic.index_of(pos)];
        compound()
            .list("pos", Kind::Int, triple(pos))
            .int("state", state.into())
    };
    let with_entity = FxHashSet::from_iter(entities.iter().map(|&(pos, _)| pos));
    let mut blocks = Vec::new();
    for y in 0..size.y {
        progress.advance(0)?;
        let layer = Region::sized(Pos::new(0, y, 0), Pos { y: 1, ..size }).positions();
        let filled = layer.filter(|&pos| lists_air || cells[schematic.index_of(pos)] != 0);
        blocks.extend(
            filled
                .filter(|pos| !with_entity.contains(pos))
                .map(|pos| listed(pos).payload()),
        );
    }
    blocks.extend(
        entities
            .iter()
            .map(|(pos, entity)| listed(*pos).compound("nbt", &entity.tag()).payload()),
    );
    Ok(compound()
        .int("DataVersion", DATA_VERSION)
        .list("size", Kind::Int, triple(size))
        .compounds("palette", schematic.palette.iter().map(BlockState::tag))
        .list("blocks", Kind::Compound, blocks)
        .compounds("entities", []))
}
