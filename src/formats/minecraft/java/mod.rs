//! Turns what Java Edition's files hold into Bedrock's blocks, block entities and items.

mod block_entities;
mod blocks;
mod entities;
mod fields;
mod items;
mod leftovers;
pub mod numbered;
mod text;

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use self::{
    block_entities::entity_id,
    entities::{INKS, PATTERNS, SHARED},
    fields::Fields,
    items::ENCHANTMENTS,
    leftovers::translated,
};
use super::assembly::Assembly;
use crate::{
    formats::{Loaded, nbt::Tag},
    world::{Edition, Region, Start, TileData, minecraft::Block},
};

/// Our own entry in the root of a schematic whose parts had yet to check their shapes and power.
pub const START: &str = "TickloomStart";

/// A build that starts as that entry says, if its file has it.
pub fn started(mut loaded: Loaded, start: Option<Tag>) -> Loaded {
    let java = &mut loaded.build.redstone.java;
    java.start = start
        .and_then(|start| start.text()?.parse().ok())
        .unwrap_or(java.start);
    loaded
}

/// The number by which Java tells the versions of its data apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct DataVersion(i32);

impl DataVersion {
    /// 17w47a, the first snapshot of 1.13, gave blocks names and states in place of numbers.
    const NAMED_BLOCKS: Self = Self(1444);
    /// 18w43a, the first snapshot of 1.14, gave `stone_slab` to a new block.
    const NEW_STONE_SLAB: Self = Self(1901);
    /// 20w17a, a snapshot of 1.16, gave dust its dot.
    const DUST_DOT: Self = Self(2529);
    /// 25w02a, the first snapshot of 1.21.5, stored text as NBT in place of JSON.
    const NBT_TEXT: Self = Self(4298);
}

/// Translates the contents of one file.
#[derive(Default)]
pub struct Translator {
    version: Option<DataVersion>,
    /// The names of the data that had no place in Bedrock's records.
    left_out: BTreeSet<String>,
    /// What each block becomes with a block entity, given without its position. Most repeat.
    entities: FxHashMap<(Block, Vec<u8>), (Block, TileData)>,
    /// The name at rest for each name that a tick was asked for under.
    tick_names: FxHashMap<String, &'static str>,
}

impl Translator {
    /// For a file that states this `DataVersion`.
    pub fn new(version: Option<i32>) -> Self {
        let mut new = Self::default();
        new.set_version(version);
        new
    }

    /// Goes on with data of another version, as each chunk of a world has its own.
    pub fn set_version(&mut self, version: Option<i32>) {
        // Some programs state 1.12's version for whatever they write.
        let version = (version.map(DataVersion)).filter(|&it| it >= DataVersion::NAMED_BLOCKS);
        if version != self.version {
            self.entities.clear();
        }
        self.version = version;
    }

    pub fn finish(
        self,
        mut assembly: Assembly,
        extent: Region,
        metadata: Option<Tag>,
        mobs: usize,
    ) -> Loaded {
        const MOST_NAMED: usize = 12;
        assembly.redstone.edition = Edition::Java;
        assembly.redstone.java.start = Start::Saved;
        let mut loaded = assembly.finish(extent);
        let name = metadata.and_then(|metadata| metadata.text_at("Name"));
        loaded.build.name = name.unwrap_or_default().into_owned();
        if mobs > 0 {
            let notice =
                format!("Its entities, such as mobs and minecarts, were left out ({mobs}).");
            loaded.notices.push(notice);
        }
        if !self.left_out.is_empty() {
            let names = self.left_out.iter().map(|name| name.escape_debug());
            let more = (self.left_out.len() > MOST_NAMED).then_some(" and more");
            loaded.notices.push(format!(
                "This data of its blocks and items is Java's own, and was left out: {}{}.",
                names.take(MOST_NAMED).join(", "),
                more.unwrap_or_default()
            ));
        }
        loaded
    }
}
