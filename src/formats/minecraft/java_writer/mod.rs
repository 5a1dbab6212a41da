//! Writes Java's three kinds of schematic. They hold the same things, each in its own layout.

mod entities;
mod items;
mod layouts;

use std::{collections::BTreeSet, io::Write};

use flate2::{Compression, write::GzEncoder};
use indexmap::IndexSet;
use itertools::Itertools;

use self::entities::BlockEntity;
pub use self::layouts::Layout;
use super::{
    entity::qualified,
    ground,
    java::START,
    losses::{left_out, refuse_foreign},
};
use crate::{
    formats::{
        Saved,
        error::{Cause, Result},
        fit, limits,
        nbt::{Compound, Order},
    },
    progress::Progress,
    world::{Block, Build, Chunk, ChunkPos, Dir, Edition, Pos, Region, Start, StateValue, States},
};

/// 1.21.4. Later games bring its data up to date, and leave the names of their own blocks alone.
const DATA_VERSION: i32 = 4189;

/// An empty compound in Java's byte order.
fn compound() -> Compound {
    Compound::new(Order::Big)
}

/// A block's or an item's name under [`DATA_VERSION`], with its namespace.
fn written_name(name: &str) -> String {
    qualified(if name == "iron_chain" { "chain" } else { name })
}

/// A block as Java's files have it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct BlockState {
    name: String,
    properties: Vec<(String, String)>,
}

impl BlockState {
    /// Air stands for a block that Java lacks, which a save has refused by now.
    fn of(block: Block) -> Self {
        let spelling = block.minecraft().and_then(|block| block.java_spelling());
        let (name, states) = spelling.unwrap_or_else(|| ("air".into(), States::new()));
        let text = |(key, value): (String, StateValue)| {
            (
                key,
                value
                    .word()
                    .map_or_else(|| value.to_string(), str::to_owned),
            )
        };
        Self {
            name: written_name(&name),
            properties: states.into_iter().map(text).collect(),
        }
    }

    fn text(&self) -> String {
        let pairs = self
            .properties
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .join(",");
        match pairs.is_empty() {
            true => self.name.clone(),
            false => format!("{}[{pairs}]", self.name),
        }
    }

    fn tag(&self) -> Compound {
        let named = compound().java_text("Name", &self.name);
        let properties = self
            .properties
            .iter()
            .fold(compound(), |all, (key, value)| all.java_text(key, value));
        named.unless_empty("Properties", &properties)
    }
}

/// A build in Java's terms. Positions count from the lowest corner of its box.
struct Schematic<'a> {
    build: &'a Build,
    area: Region,
    /// Air comes first.
    palette: IndexSet<BlockState>,
    /// Each cell's place in the palette, along x, then z, then y.
    cells: Vec<u16>,
    entities: Vec<(Pos, BlockEntity)>,
}

impl<'a> Schematic<'a> {
    fn new(build: &'a Build, area: Region) -> Result<Self> {
        let size = super::sized(Some(area.size()))?.size();
        limits::SCHEMATIC_SIDE.check(size.x.max(size.z))?;
        limits::SCHEMATIC_CELLS.check(area.volume())?;
        Ok(Self {
            build,
            area,
            palette: IndexSet::from([BlockState::of(Block::Air)]),
            cells: vec![0; area.volume() as usize],
            entities: Vec::new(),
        })
    }

    fn index_of(&self, Pos { x, y, z }: Pos) -> usize {
        let size = self.area.size();
        (y as usize * size.z as usize + z as usize) * size.x as usize + x as usize
    }

    fn place_of(&mut self, block: Block) -> Result<u16> {
        let (place, _) = self.palette.insert_full(BlockState::of(block));
        u16::try_from(place).map_err(|_| Cause::TooLarge(limits::BLOCK_STATES))
    }

    fn lay(&mut self, has_floor: bool, progress: &Progress) -> Result<()> {
        let grid = &self.build.grid;
        if has_floor {
            let (place, layer) = (
                self.place_of(ground::floor())?,
                self.index_of(Dir::Up.offset()),
            );
            self.cells[..layer].fill(place);
        }
        let mut places = vec![None; grid.palette().len()];
        let chunks: Vec<(ChunkPos, _)> = grid.chunks().collect();
        progress.start(chunks.len() as u64);
        for (at, chunk) in chunks {
            progress.advance(1)?;
            for index in (0..Chunk::AREA).filter(|&index| chunk.0[index].index() != 0) {
                let id = chunk.0[index];
                let place = match places[id.index()] {
                    Some(place) => place,
                    None => *places[id.index()].insert(self.place_of(grid.resolve(id).block)?),
                };
                let cell = self.index_of(at.pos(index) - self.area.min);
                self.cells[cell] = place;
            }
        }
        Ok(())
    }
}

pub fn write(
    build: &Build,
    layout: Layout,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<Saved> {
    if build.redstone.edition == Edition::Bedrock {
        let saved = write(
            &build.clone().converted(Edition::Java),
            layout,
            out,
            progress,
        )?;
        return Ok(saved.converted(Edition::Java));
    }
    refuse_foreign(&build.grid, layout.title(), |block| {
        block.java_spelling().is_some()
    })?;
    let (used, has_floor) = (fit::area(build), ground::is_used(build, |_| true));
    let lowest = if has_floor {
        ground::level(build) - 1
    } else {
        used.min.y
    };
    let area = used.union(
        Pos {
            y: lowest,
            ..used.min
        }
        .into(),
    );
    let mut schematic = Schematic::new(build, area)?;
    schematic.lay(has_floor, progress)?;
    let mut lost = BTreeSet::new();
    schematic.entities = entities::all(build, area, layout.title(), &mut lost)?;

    let java = &build.redstone.java;
    let mut root = layout.root(&schematic, progress)?;
    if java.start != Start::Saved {
        root = root.text(START, &java.start.to_string());
    }
    let file = root.file();
    limits::IN_MEMORY.check(file.len())?;
    let mut packed = GzEncoder::new(out, Compression::new(3));
    packed.write_all(&file)?;
    packed.try_finish()?;

    let named = lost
        .iter()
        .take(12)
        .map(|name| name.escape_debug())
        .join(", ");
    let data = format!("some data of its blocks and items ({named})");
    let mut notices = left_out(
        build,
        &[
            (
                !java.ticks.is_empty() && layout != Layout::Litematic,
                "pending ticks (a .litematic does)",
            ),
            (
                !java.events.is_empty(),
                "what pistons and note blocks are about to do",
            ),
            (!lost.is_empty(), &data),
        ],
    );
    notices.extend(has_floor.then(|| ground::ADDED.to_owned()));
    notices.extend(ground::unsupported(build, |_| true));
    Ok(Saved {
        notices,
        offset: Pos::default() - area.min,
        is_converted: false,
    })
}
