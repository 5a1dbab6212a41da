//! One entry of a Bedrock palette: a name, states, and the version whose spelling they are in.

use super::entity::qualified;
use crate::{
    formats::{
        error::{Cause, Result},
        nbt::{Compound, Kind, Order, Tag},
    },
    world::{Block, StateValue, States, minecraft},
};

const CURRENT: i32 = i32::from_be_bytes([1, 21, 60, 33]);
/// A version from when a building block's variant was a state. The game upgrades from there.
const BEFORE_FLATTENING: i32 = i32::from_be_bytes([1, 16, 210, 3]);

pub fn read(entry: Tag) -> Result<Block> {
    let name = entry
        .text_at("name")
        .ok_or_else(|| Cause::damaged("a block in its palette has no name"))?;
    if minecraft::is_air(&name) {
        return Ok(Block::Air);
    }
    let stored = entry.get("states").into_iter().flat_map(Tag::entries);
    let states = stored.filter_map(|(key, tag)| {
        let value = match (tag.kind(), tag.int()) {
            (Kind::Byte, Some(bit @ (0 | 1))) => StateValue::Flag(bit == 1),
            (_, Some(number)) => StateValue::Number(number),
            _ => StateValue::Word(tag.text()?.into_owned()),
        };
        Some((key.into_owned(), value))
    });
    let states: States = states.take(super::MOST_STATES).collect();
    Ok(minecraft::Block::from_bedrock(&name, states).into())
}

pub fn write(block: Block) -> Compound {
    let (name, states) = match block {
        Block::Minecraft(block) => (block.bedrock_name(), block.bedrock_states()),
        _ => ("air", States::new()),
    };
    let is_variant =
        |key: &String| matches!(&**key, "color" | "top_slot_bit") || key.ends_with("_type");
    let is_old = states.keys().any(is_variant);
    let empty = Compound::new(Order::Little);
    let stored = states
        .iter()
        .fold(empty.clone(), |stored, (key, value)| match value {
            StateValue::Flag(flag) => stored.byte(key, *flag),
            StateValue::Number(number) => stored.int(key, *number),
            StateValue::Word(word) => stored.text(key, word),
        });
    empty
        .text("name", &qualified(name))
        .compound("states", &stored)
        .int("version", if is_old { BEFORE_FLATTENING } else { CURRENT })
}
