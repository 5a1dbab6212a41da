//! One entry of a Bedrock palette: a name, states, and the version whose spelling they are in.

use super::{compound, entity::qualified};
use crate::{
    formats::{
        error::{Cause, Result},
        nbt::{Compound, Kind, Tag},
    },
    world::{
        Block, StateValue, States,
        minecraft::{self, BLOCK_VERSION, Stored},
    },
};

pub fn read(entry: Tag) -> Result<Block> {
    let (name, states) = spelling(entry)?;
    Ok(match minecraft::is_air(&name) {
        true => Block::Air,
        false => minecraft::Block::from_bedrock(&name, states).into(),
    })
}

/// An entry's name and states, just as it has them.
pub fn spelling(entry: Tag) -> Result<(String, States)> {
    let name = entry
        .text_at("name")
        .ok_or_else(|| Cause::damaged("a block in its palette has no name"))?;
    let stored = entry.get("states").into_iter().flat_map(Tag::entries);
    let states = stored.filter_map(|(key, tag)| {
        let value = match (tag.kind(), tag.int()) {
            (Kind::Byte, Some(bit @ (0 | 1))) => StateValue::Flag(bit == 1),
            (_, Some(number)) => StateValue::Number(number),
            _ => StateValue::Word(tag.text()?.into_owned()),
        };
        Some((key.into_owned(), value))
    });
    Ok((name.into_owned(), states.take(super::MOST_STATES).collect()))
}

/// A block as Bedrock stores it. Air stands for one that it lacks, which a save has refused by now.
pub fn stored(block: Block) -> Stored {
    let stored = block.minecraft().and_then(minecraft::Block::stored);
    stored.unwrap_or_else(|| Stored {
        name: "air".to_owned(),
        ..Stored::default()
    })
}

pub fn write(block: &Stored) -> Compound {
    let states = (block.states.iter()).fold(compound(), |states, (key, value)| match value {
        StateValue::Flag(flag) => states.byte(key, *flag),
        StateValue::Number(number) => states.int(key, *number),
        StateValue::Word(word) => states.text(key, word),
    });
    compound()
        .text("name", &qualified(&block.name))
        .compound("states", &states)
        .int("version", BLOCK_VERSION)
}
