//! Reads `.litematic`: any number of regions, each with its own palette and packed blocks.

use super::{XYZ, assembly::Assembly, difference, java::Translator, named_pos, sized};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        limits,
        nbt::{Kind, Order, Tag},
    },
    progress::Progress,
    world::{Pos, Region},
};

const EXPECTED: &str = "a Litematica schematic";
/// Versions before this name their blocks as Minecraft 1.12 did.
const FIRST_VERSION: i32 = 5;

pub fn read(file: &[u8], progress: &Progress) -> Result<Loaded> {
    let root = Tag::root(file, Order::Big, EXPECTED)?;
    let regions = root.get("Regions").ok_or(Cause::Foreign(EXPECTED))?;
    if root
        .int_at("Version")
        .is_some_and(|version| version < FIRST_VERSION)
    {
        let problem =
            "this is from Minecraft 1.12; load it in a later Litematica and save it again";
        return Err(Cause::Unsupported(problem.into()));
    }
    let mut whole: Option<Region> = None;
    for (_, region) in regions.entries() {
        whole = whole
            .into_iter()
            .chain([area_of(region)?])
            .reduce(Region::union);
    }
    let whole = whole.ok_or_else(|| Cause::damaged("it has no regions"))?;
    let extent = sized(Some(whole.size()))?;

    let (mut assembly, mut mobs) = (Assembly::default(), 0);
    let mut java = Translator::new(root.int_at("MinecraftDataVersion"));
    for (_, region) in regions.entries() {
        let area = area_of(region)?;
        let area = Region::sized(area.min - whole.min, area.size());
        lay(region, area, &mut assembly, &java, progress)?;
        add_extras(region, area, &mut assembly, &mut java)?;
        mobs += region.get("Entities").map_or(0, |list| list.items().len());
    }
    Ok(java.finish(assembly, extent, root.get("Metadata"), mobs))
}

/// A region runs from its `Position` for its `Size`, backwards where that is negative.
fn area_of(region: Tag) -> Result<Region> {
    let triple = |name| {
        let stored = named_pos(region.need(name)?, XYZ);
        let stored = stored.ok_or_else(|| Cause::damaged(format!("`{name}` is not a position")))?;
        Result::<_>::Ok(difference(stored, Pos::default()))
    };
    let (corner, size) = (triple("Position")?, triple("Size")?);
    let reach = |side: i32| side - side.signum();
    sized(Some(Pos::new(size.x.abs(), size.y.abs(), size.z.abs())))?;
    let opposite = corner + Pos::new(reach(size.x), reach(size.y), reach(size.z));
    Ok(Region::between(corner, opposite))
}

fn lay(
    region: Tag,
    area: Region,
    assembly: &mut Assembly,
    java: &Translator,
    progress: &Progress,
) -> Result<()> {
    let palette = region.need("BlockStatePalette")?.items();
    limits::BLOCK_STATES.check(palette.len())?;
    let ids = palette.map(|entry| assembly.intern(java.block_of_tag(entry)?));
    let ids = ids.collect::<Result<Vec<_>>>()?;
    let bits = ids.len().next_power_of_two().ilog2().max(2) as usize;
    let words = region.need("BlockStates")?.packed(Kind::Long);
    let words = words.unwrap_or_default().as_chunks().0;
    let size = area.size();
    if (words.len() as u64) < (area.volume() * bits as u64).div_ceil(64) {
        let problem = format!("the blocks of a region do not fill its size, {size}");
        return Err(Cause::Damaged(problem));
    }
    let word = |at: usize| u128::from(words.get(at).map_or(0, |&word| u64::from_be_bytes(word)));
    assembly.lay(area, progress, |[x, y, z]| {
        // A block's bits may run on into the next word.
        let first = ((y * size.z as usize + z) * size.x as usize + x) * bits;
        let pair = word(first / 64) | word(first / 64 + 1) << 64;
        let entry = (pair >> (first % 64)) as usize & ((1 << bits) - 1);
        ids.get(entry)
            .copied()
            .ok_or_else(|| Cause::damaged(format!("block {entry} is not in its palette")))
    })
}

fn add_extras(
    region: Tag,
    area: Region,
    assembly: &mut Assembly,
    java: &mut Translator,
) -> Result<()> {
    let placed = |name| {
        let listed = region.get(name).into_iter().flat_map(Tag::items);
        listed.filter_map(|tag| {
            let pos = area.min + difference(named_pos(tag, XYZ)?, Pos::default());
            area.contains(pos).then_some((pos, tag))
        })
    };
    for (pos, entity) in placed("TileEntities") {
        java.add_entity(assembly, pos, entity)?;
    }
    for (pos, tick) in placed("PendingBlockTicks") {
        assembly.schedule(pos, tick.int_at("Time").unwrap_or(0))?;
    }
    Ok(())
}
