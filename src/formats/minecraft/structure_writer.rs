//! Writes `.mcstructure`.

use std::{collections::BTreeMap, io::Write};

use rustc_hash::FxHashMap;

use super::{
    entity, listed_pos, palette,
    structure::{self, Layer, Structure},
};
use crate::{
    formats::{
        Saved,
        error::Result,
        fit, limits,
        nbt::{Compound, Kind, Order},
    },
    progress::Progress,
    world::{
        Block, Build, Cell, Grid, MovingBlock, Pos, Region, TileData,
        minecraft::{Arm, Part},
    },
};

/// The index of a cell that the structure leaves as it finds it.
const VOID: i32 = -1;

fn compound() -> Compound {
    Compound::new(Order::Little)
}

fn misfit(cell: &Cell) -> Option<String> {
    let is_bridge = matches!(
        cell.block.part(),
        Some(Part::WireSender { .. } | Part::WireReceiver { .. })
    );
    let around = cell.with_block(Block::Air);
    if is_bridge || cell.block.tile().is_some() {
        Some(fit::describe(cell))
    } else {
        (!around.is_empty()).then(|| fit::describe(&around))
    }
}

fn notices(build: &Build) -> Vec<String> {
    let redstone = &build.redstone;
    let lost = [
        (
            !redstone.memories.is_empty(),
            "signals that blocks do not yet show",
        ),
        (redstone.time_of_day.is_some(), "the time of day"),
    ];
    fit::left_out(build, &lost)
}

/// The file that a build came from, and the cells that it had then.
struct Original<'a> {
    file: Structure<'a>,
    grid: Grid,
}

pub fn write(build: &Build, out: &mut dyn Write, progress: &Progress) -> Result<Saved> {
    fit::refuse(&build.grid, "a Bedrock structure", misfit)?;
    let area = fit::area(build);
    limits::STRUCTURE_CELLS.check(super::sized(Some(area.size()))?.volume())?;
    let original = build.native.get(structure::KEY).map(|file| {
        let file = Structure::parse(file)?;
        let grid = file.assemble(progress)?.build.grid;
        Result::<_>::Ok(Original { file, grid })
    });
    let original = original.transpose()?;
    let old_root = original.as_ref().map(|original| original.file.root);
    // Entities keep their places in the game's world, so the cells must keep theirs too.
    let in_game = old_root
        .and_then(|root| listed_pos(root.get("structure_world_origin")?))
        .map_or(Pos::default(), |origin| {
            super::difference(origin, Pos::default())
        });

    let (palette, layers) = index_blocks(&build.grid, area, original.as_ref(), progress)?;
    limits::BLOCK_STATES.check(palette.len())?;
    let default = compound()
        .list("block_palette", Kind::Compound, palette)
        .compound("block_position_data", &extras(build, area, in_game)?);
    let layers = layers.map(|layer| ints(&layer));
    let entities = old_root.and_then(|root| root.get("structure")?.get("entities"));
    let body = compound()
        .list("block_indices", Kind::List, layers)
        .list("entities", Kind::Compound, [[]; 0])
        .tags(entities.map(|list| ("entities", list)))
        .compound("palette", &compound().compound("default", &default));
    let root = compound()
        .int("format_version", 1)
        .list("size", Kind::Int, triple(area.size()))
        .compound("structure", &body)
        .list(
            "structure_world_origin",
            Kind::Int,
            triple(in_game + area.min),
        );
    let file = root.file();
    limits::IN_MEMORY.check(file.len())?;
    out.write_all(&file)?;
    Ok(Saved {
        notices: notices(build),
        offset: Pos::default() - area.min,
    })
}

fn ints(numbers: &[i32]) -> Vec<u8> {
    Order::Little.list_payload(Kind::Int, numbers.iter().map(|number| number.to_le_bytes()))
}

fn triple(pos: Pos) -> [[u8; 4]; 3] {
    [pos.x, pos.y, pos.z].map(i32::to_le_bytes)
}

/// The palette, and each cell's place in it for the layer of blocks and the layer of water.
fn index_blocks(
    grid: &Grid,
    area: Region,
    original: Option<&Original>,
    progress: &Progress,
) -> Result<(Vec<Vec<u8>>, [Vec<i32>; 2])> {
    let old_palette = original.map_or(&[][..], |original| &original.file.palette);
    let mut palette = Vec::from_iter(
        old_palette
            .iter()
            .map(|entry| entry.payload_in(Order::Little)),
    );
    let mut listed: FxHashMap<_, _> = palette.iter().cloned().zip(0..).collect();
    // A block that landed as it was loaded is no longer what the file called it.
    let is_moving =
        |&entry| palette::read(entry).is_ok_and(|block| block.part() == Some(Part::Moving));
    let was_moving = Vec::from_iter(old_palette.iter().map(is_moving));
    let mut places = vec![None; grid.palette().len()];
    let (mut blocks, mut water) = (Vec::new(), Vec::new());
    progress.start(area.size().x as u64);
    for pos in area.positions() {
        if (pos.y, pos.z) == (area.min.y, area.min.z) {
            progress.advance(1)?;
        }
        let id = grid.id_at(pos);
        let block = grid.resolve(id).block;
        let original = original.filter(|original| original.file.area.contains(pos));
        let old_place = |layer, is_same: fn(Block, Block) -> bool| {
            let original = original.filter(|old| is_same(old.grid.block(pos), block))?;
            let entry = original
                .file
                .entry(layer, [pos.x, pos.y, pos.z].map(|at| at as usize));
            entry.map_or(Some(VOID), |entry| {
                (!was_moving[entry]).then_some(entry as i32)
            })
        };
        let new_place = || {
            *listed
                .entry(palette::write(block).payload())
                .or_insert_with_key(|entry| {
                    palette.push(entry.clone());
                    palette.len() as i32 - 1
                })
        };
        let unchanged = old_place(Layer::Blocks, |old, new| old == new);
        blocks.push(unchanged.unwrap_or_else(|| *places[id.index()].get_or_insert_with(new_place)));
        water.push(old_place(Layer::Water, is_same_in_any_state).unwrap_or(VOID));
    }
    Ok((palette, [blocks, water]))
}

fn is_same_in_any_state(old: Block, new: Block) -> bool {
    match (old, new) {
        (Block::Minecraft(old), Block::Minecraft(new)) => old.skin == new.skin,
        _ => old == new,
    }
}

/// `block_position_data`: the block entities and pending ticks, by cell index.
fn extras(build: &Build, area: Region, in_game: Pos) -> Result<Compound> {
    let entities = entities(build, in_game);
    let mut extras: BTreeMap<Pos, Compound> = entities
        .into_iter()
        .map(|(pos, entity)| (pos, compound().compound("block_entity_data", &entity)))
        .collect();
    let mut add = |pos, entry: &dyn Fn(Compound) -> Compound| {
        let extra = extras.remove(&pos).unwrap_or_else(compound);
        extras.insert(pos, entry(extra));
    };
    for (pos, data) in build.grid.all_data() {
        if let Some(queue) = entity::kept(&data.native).find(|(name, _)| name == entity::TICK_QUEUE)
        {
            add(pos, &|extra| extra.tags([queue.clone()]));
        }
    }
    for wait in &build.redstone.scheduled {
        let tick = compound().int("tick_delay", wait.ticks.into()).payload();
        add(wait.at, &|extra| {
            extra.list(entity::TICK_QUEUE, Kind::Compound, [&tick])
        });
    }
    limits::RECORDS.check(extras.len())?;
    let size = area.size();
    let inside = extras.iter().filter(|&(&pos, _)| area.contains(pos));
    Ok(inside.fold(compound(), |all, (&pos, extra)| {
        let offset = pos - area.min;
        let index = (offset.x * size.y + offset.y) * size.z + offset.z;
        all.compound(&index.to_string(), extra)
    }))
}

fn entities(build: &Build, in_game: Pos) -> FxHashMap<Pos, Compound> {
    let Build { grid, redstone, .. } = build;
    let nothing = TileData::default();
    let entity_of = |pos: Pos, block: Block| {
        entity::write(
            block.part()?,
            grid.data(pos).unwrap_or(&nothing),
            in_game + pos,
        )
    };
    let always = |part| entity::write(part, &nothing, in_game).is_some();
    let positions = grid
        .find(|cell| cell.block.part().is_some_and(always))
        .map(|(pos, _)| pos)
        .chain(grid.all_data().map(|(pos, _)| pos));
    let mut entities: FxHashMap<_, _> = positions
        .filter_map(|pos| Some((pos, entity_of(pos, grid.block(pos))?)))
        .collect();

    let mut loads = BTreeMap::<Pos, Vec<_>>::new();
    for moving in &redstone.moving {
        let load = loads.entry(moving.piston).or_default();
        load.extend(triple(in_game + moving.at - moving.toward.offset()));
        let carrier = carrier(moving, grid, in_game, entity_of(moving.at, moving.block));
        entities.insert(moving.at, carrier);
    }
    let mut amend = |pos, change: &dyn Fn(Compound) -> Compound| {
        let changed = entities.remove(&pos).map(change);
        entities.extend(changed.map(|entity| (pos, entity)));
    };
    for (piston, load) in loads {
        amend(piston, &|arm| arm.list("AttachedBlocks", Kind::Int, &load));
    }
    for wait in &redstone.cooldowns {
        amend(wait.at, &|hopper| {
            hopper.int("TransferCooldown", wait.ticks.into())
        });
    }
    entities
}

/// The block entity of a block in mid-push, around that of the block itself.
fn carrier(moving: &MovingBlock, grid: &Grid, in_game: Pos, inner: Option<Compound>) -> Compound {
    let piston = in_game + moving.piston;
    let expanding = matches!(
        grid.block(moving.piston).part(),
        Some(Part::Piston {
            arm: Arm::Extending,
            ..
        })
    );
    let carrier = entity::located(compound(), in_game + moving.at)
        .text("id", "MovingBlock")
        .byte("isMovable", true)
        .byte("expanding", expanding)
        .compound("movingBlock", &palette::write(moving.block))
        .compound("movingBlockExtra", &palette::write(Block::Air))
        .int("pistonPosX", piston.x)
        .int("pistonPosY", piston.y)
        .int("pistonPosZ", piston.z);
    match inner {
        Some(inner) => carrier.compound("movingEntity", &inner),
        None => carrier,
    }
}
