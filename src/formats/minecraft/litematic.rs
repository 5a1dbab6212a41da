//! Reads `.litematic`: any number of regions, each with its own palette and packed blocks.

use itertools::Itertools;

use super::{
    XYZ,
    assembly::Assembly,
    difference,
    java::{START, Translator, started},
    named_pos,
    packed::Packed,
    sized,
};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        limits,
        nbt::{Order, Tag},
    },
    progress::Progress,
    world::{Pos, Region},
};

const EXPECTED: &str = "a Litematica schematic";
/// Versions before this name their blocks as Minecraft 1.12 did.
const FIRST_VERSION: i32 = 5;

/// One region's box, and the entries that fill it.
struct Piece<'a> {
    area: Region,
    palette: Tag<'a>,
    blocks: Tag<'a>,
    block_entities: Option<Tag<'a>>,
    ticks: Option<Tag<'a>>,
    mobs: usize,
}

pub fn read(file: &[u8], progress: &Progress) -> Result<Loaded> {
    let root = Tag::root(file, Order::Big, EXPECTED)?;
    let [regions, version, data_version, metadata, start] = root.pick([
        "Regions",
        "Version",
        "MinecraftDataVersion",
        "Metadata",
        START,
    ]);
    let regions = regions.ok_or(Cause::Foreign(EXPECTED))?;
    if version
        .and_then(Tag::int)
        .is_some_and(|version| version < FIRST_VERSION)
    {
        let problem =
            "this is from Minecraft 1.12; load it in a later Litematica and save it again";
        return Err(Cause::Unsupported(problem.into()));
    }
    let pieces = regions.entries().map(|(_, region)| Piece::of(region));
    let pieces = pieces.collect::<Result<Vec<_>>>()?;
    let whole = pieces.iter().map(|piece| piece.area).reduce(Region::union);
    let whole = whole.ok_or_else(|| Cause::damaged("it has no regions"))?;
    let extent = sized(Some(whole.size()))?;

    let mut assembly = Assembly::default();
    let mut java = Translator::new(data_version.and_then(Tag::int));
    for piece in &pieces {
        let area = Region::sized(piece.area.min - whole.min, piece.area.size());
        lay(piece, area, &mut assembly, &java, progress)?;
        add_extras(piece, area, &mut assembly, &mut java)?;
    }
    let mobs = pieces.iter().map(|piece| piece.mobs).sum();
    Ok(started(
        java.finish(assembly, extent, metadata, mobs),
        start,
    ))
}

impl<'a> Piece<'a> {
    /// A region runs from its `Position` for its `Size`, backwards where that is negative.
    fn of(region: Tag<'a>) -> Result<Self> {
        #[rustfmt::skip]
        const NAMES: [&str; 7] =
            ["Position", "Size", "BlockStatePalette", "BlockStates", "TileEntities", "PendingBlockTicks", "Entities"];
        let found @ [.., block_entities, ticks, mobs] = region.pick(NAMES);
        let need = |nth: usize| found[nth].map_or_else(|| region.need(NAMES[nth]), Ok);
        let triple = |nth| {
            let stored = named_pos(need(nth)?, XYZ);
            let stored = stored
                .ok_or_else(|| Cause::damaged(format!("`{}` is not a position", NAMES[nth])))?;
            Result::<_>::Ok(difference(stored, Pos::default()))
        };
        let (corner, size) = (triple(0)?, triple(1)?);
        let reach = |side: i32| side - side.signum();
        sized(Some(Pos::new(size.x.abs(), size.y.abs(), size.z.abs())))?;
        let opposite = corner + Pos::new(reach(size.x), reach(size.y), reach(size.z));
        Ok(Self {
            area: Region::between(corner, opposite),
            palette: need(2)?,
            blocks: need(3)?,
            block_entities,
            ticks,
            mobs: mobs.map_or(0, |list| list.items().len()),
        })
    }
}

fn lay(
    piece: &Piece,
    area: Region,
    assembly: &mut Assembly,
    java: &Translator,
    progress: &Progress,
) -> Result<()> {
    let palette = piece.palette.items();
    limits::BLOCK_STATES.check(palette.len())?;
    let ids = palette.map(|entry| assembly.intern(java.block_of_tag(entry)?));
    let ids = ids.collect::<Result<Vec<_>>>()?;
    let bits = ids.len().next_power_of_two().ilog2().max(2) as usize;
    let entries = Packed::running_on(piece.blocks, bits);
    let size = area.size();
    if !entries.holds(area.volume()) {
        let problem = format!("the blocks of a region do not fill its size, {size}");
        return Err(Cause::Damaged(problem));
    }
    assembly.lay(area, progress, |[x, y, z]| {
        let entry = entries.get((y * size.z as usize + z) * size.x as usize + x);
        ids.get(entry)
            .copied()
            .ok_or_else(|| Cause::damaged(format!("block {entry} is not in its palette")))
    })
}

fn add_extras<'a>(
    piece: &Piece<'a>,
    area: Region,
    assembly: &mut Assembly,
    java: &mut Translator,
) -> Result<()> {
    let placed = |list: Option<Tag<'a>>| {
        let listed = list.into_iter().flat_map(Tag::items);
        listed.filter_map(|tag| {
            let pos = area.min + difference(named_pos(tag, XYZ)?, Pos::default());
            area.contains(pos).then_some((pos, tag))
        })
    };
    for (pos, entity) in placed(piece.block_entities) {
        java.add_entity(assembly, pos, entity)?;
    }
    let order = |(_, tick): &(Pos, Tag)| tick.get("SubTick").and_then(Tag::long);
    for (pos, tick) in placed(piece.ticks).sorted_by_cached_key(order) {
        java.add_tick(assembly, pos, tick.pick(["Block", "Time", "Priority"]))?;
    }
    Ok(())
}
