//! Reads `.schem`, the Sponge format of WorldEdit, in versions 1 to 3.
//!
//! An old `.schematic` begins alike and is often given the same name, so it is told apart here.

use super::{
    assembly::Assembly,
    java::{START, Translator, started},
    listed_pos, mcedit, sized,
};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        limits,
        nbt::{Kind, Order, Tag},
    },
    progress::Progress,
    world::{CellId, Pos, Region},
};

const EXPECTED: &str = "a Sponge schematic";

pub fn read(file: &[u8], progress: &Progress) -> Result<Loaded> {
    let root = Tag::root(file, Order::Big, EXPECTED)?;
    let start = root.get(START);
    let root = root.get("Schematic").unwrap_or(root);
    // Version 3 gathers the blocks into a compound, and renames their data. A schematic of
    // entities or biomes alone has no such compound.
    let (blocks, data_key) = match root.int_at("Version") {
        Some(1 | 2) => (Some(root), "BlockData"),
        Some(3) => (root.get("Blocks"), "Data"),
        Some(version) if root.get("Width").is_some() => {
            let problem = format!("this is Sponge version {version}; up to 3 can be read");
            return Err(Cause::Unsupported(problem));
        }
        None if root.get("Materials").or(root.get("Data")).is_some() => {
            return mcedit::read(root, area(root)?, progress);
        }
        _ => return Err(Cause::Foreign(EXPECTED)),
    };
    let area = area(root)?;

    let mut assembly = Assembly::default();
    let mut java = Translator::new(root.int_at("DataVersion"));
    if let Some(blocks) = blocks {
        lay(blocks, data_key, area, &mut assembly, &mut java, progress)?;
    }
    let mobs = root.get("Entities").map_or(0, |list| list.items().len());
    Ok(started(
        java.finish(assembly, area, root.get("Metadata"), mobs),
        start,
    ))
}

fn area(root: Tag) -> Result<Region> {
    let side = |name| root.int_at(name).map(|short| i32::from(short as u16));
    let size = || Some(Pos::new(side("Width")?, side("Height")?, side("Length")?));
    sized(size())
}

fn lay(
    blocks: Tag,
    data_key: &str,
    area: Region,
    assembly: &mut Assembly,
    java: &mut Translator,
    progress: &Progress,
) -> Result<()> {
    let ids = read_palette(blocks.need("Palette")?, assembly, java)?;
    let entries = read_numbers(
        blocks
            .need(data_key)?
            .packed(Kind::Byte)
            .unwrap_or_default(),
    )?;
    let size = area.size();
    if entries.len() as u64 != area.volume() {
        let problem = format!("its blocks do not fill its size, {size}");
        return Err(Cause::Damaged(problem));
    }
    assembly.lay(area, progress, |[x, y, z]| {
        let entry = entries[(y * size.z as usize + z) * size.x as usize + x];
        ids[usize::from(entry)]
            .ok_or_else(|| Cause::damaged(format!("block {entry} is not in its palette")))
    })?;

    let entities = blocks.get("BlockEntities").or(blocks.get("TileEntities"));
    for entity in entities.into_iter().flat_map(Tag::items) {
        let pos = entity.get("Pos").and_then(listed_pos);
        if let Some(pos) = pos.filter(|&pos| area.contains(pos)) {
            let data = entity.get("Data").filter(|_| data_key == "Data");
            java.add_entity(assembly, pos, data.unwrap_or(entity))?;
        }
    }
    Ok(())
}

/// The cell for every possible number.
fn read_palette(
    palette: Tag,
    assembly: &mut Assembly,
    java: &Translator,
) -> Result<Vec<Option<CellId>>> {
    let mut ids = vec![None; 1 << u16::BITS];
    for (count, (text, number)) in palette.entries().enumerate() {
        limits::BLOCK_STATES.check(count)?;
        let id = number
            .int()
            .and_then(|number| ids.get_mut(number as usize))
            .ok_or_else(|| Cause::damaged(format!("{text:?} has no usable number")))?;
        *id = Some(assembly.intern(java.block_of_text(&text))?);
    }
    Ok(ids)
}

/// Numbers stored seven bits to a byte.
fn read_numbers(bytes: &[u8]) -> Result<Vec<u16>> {
    if bytes.is_ascii() {
        return Ok(bytes.iter().map(|&byte| u16::from(byte)).collect());
    }
    let number = |groups: &[u8]| {
        let mut high_first = groups.iter().rev();
        high_first.try_fold(0_u16, |high, group| {
            Some(high.checked_mul(0x80)? | u16::from(group & 0x7f))
        })
    };
    let numbers = bytes.split_inclusive(|&byte| byte < 0x80).map(number);
    numbers
        .collect::<Option<_>>()
        .ok_or_else(|| Cause::damaged("a block's number is past the end of any palette"))
}
