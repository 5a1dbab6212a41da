//! Turns what Java Edition's files hold into Bedrock's blocks, block entities and items.

mod blocks;
mod entities;
mod fields;
mod items;
mod leftovers;
mod text;

use std::collections::BTreeSet;

use itertools::Itertools;

pub use self::leftovers::translated;
use super::{assembly::Assembly, entity};
use crate::{
    formats::{Loaded, error::Result, nbt::Tag},
    world::{Edition, Pos, Region, Start, minecraft::Part},
};

/// The number by which Java tells the versions of its data apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct DataVersion(i32);

impl DataVersion {
    /// 18w43a, the first snapshot of 1.14, gave `stone_slab` to a new block.
    const NEW_STONE_SLAB: Self = Self(1901);
    /// 25w02a, the first snapshot of 1.21.5, stored text as NBT in place of JSON.
    const NBT_TEXT: Self = Self(4298);
}

/// Translates the contents of one file.
#[derive(Default)]
pub struct Translator {
    version: Option<DataVersion>,
    /// The names of the data that had no place in Bedrock's records.
    left_out: BTreeSet<String>,
}

impl Translator {
    /// For a file that states this `DataVersion`.
    pub fn new(version: Option<i32>) -> Self {
        Self {
            version: version.map(DataVersion),
            ..Self::default()
        }
    }

    /// Gives a block its block entity. One in mid-push lands, as Java's pistons keep another time.
    pub fn add_entity(&mut self, assembly: &mut Assembly, pos: Pos, java: Tag) -> Result<()> {
        let whole = assembly.canvas.grid().block(pos);
        let Some(block) = whole.minecraft() else {
            return Ok(());
        };
        match block.part {
            Part::Moving(_) if let Some(carried) = java.get("blockState") => {
                assembly.set_block(pos, self.block_of_tag(carried)?)
            }
            // A client is never told a comparator's output, and saves 0 even for a lit one.
            Part::Comparator(_) if java.int_at("OutputSignal") == Some(0) => Ok(()),
            _ => {
                let bedrock = self.entity(block, java).payload();
                entity::native_tag(&bedrock)
                    .map_or(Ok(()), |bedrock| assembly.add_entity(pos, whole, bedrock))
            }
        }
    }

    pub fn finish(
        self,
        assembly: Assembly,
        extent: Region,
        metadata: Option<Tag>,
        mobs: usize,
    ) -> Loaded {
        const MOST_NAMED: usize = 12;
        let mut loaded = assembly.finish(extent);
        let name = metadata.and_then(|metadata| metadata.text_at("Name"));
        loaded.build.name = name.unwrap_or_default().into_owned();
        loaded.build.redstone.edition = Edition::Java;
        loaded.build.redstone.java.start = Start::Saved;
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
