//! Reads `.nbt`, which Java's structure blocks save: a palette, and a list of blocks by position.

use indexmap::IndexMap;

use super::{
    assembly::Assembly,
    java::{START, Translator, entity_id, started},
    listed_pos, sized,
};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        limits,
        nbt::{Order, Tag},
    },
    progress::Progress,
};

const EXPECTED: &str = "a Java structure";

pub fn read(file: &[u8], progress: &Progress) -> Result<Loaded> {
    let root = Tag::root(file, Order::Big, EXPECTED)?;
    // The game picks one of several palettes at random, as for a shipwreck's woods.
    let palette = root
        .get("palette")
        .or_else(|| root.get("palettes")?.items().next());
    let (palette, blocks) = palette
        .zip(root.get("blocks"))
        .ok_or(Cause::Foreign(EXPECTED))?;
    let area = sized(root.get("size").and_then(listed_pos))?;

    let mut assembly = Assembly::default();
    let mut java = Translator::new(root.int_at("DataVersion"));
    limits::BLOCK_STATES.check(palette.items().len())?;
    let palette = palette.items().map(|entry| {
        let has_entity = entry
            .text_at("Name")
            .and_then(|name| entity_id(&name))
            .is_some();
        Ok((java.block_of_tag(entry)?, has_entity))
    });
    let palette = palette.collect::<Result<Vec<_>>>()?;
    // A cell may be listed twice. The last mention counts, with its own block entity or none.
    let mut entities = IndexMap::new();
    for listed in blocks.items() {
        progress.advance(0)?;
        let pos = listed.get("pos").and_then(listed_pos);
        let pos = pos.filter(|&pos| area.contains(pos)).ok_or_else(|| {
            Cause::damaged(format!("a block lies outside its size, {}", area.size()))
        })?;
        let entry = listed.need("state")?.int().unwrap_or(-1);
        let &(block, has_entity) = palette
            .get(entry as usize)
            .ok_or_else(|| Cause::damaged(format!("block {entry} is not in its palette")))?;
        assembly.set_block(pos, block)?;
        match listed.get("nbt") {
            None if !has_entity => entities.swap_remove(&pos),
            entity => entities.insert(pos, entity),
        };
    }
    for (pos, entity) in entities {
        match entity {
            Some(entity) => java.add_entity(&mut assembly, pos, entity)?,
            None => assembly.redstone.java.bare.push(pos),
        }
    }
    assembly.redstone.java.bare.sort();
    let mobs = root.get("entities").map_or(0, |list| list.items().len());
    Ok(started(
        java.finish(assembly, area, None, mobs),
        root.get(START),
    ))
}
