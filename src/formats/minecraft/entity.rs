//! Block entities: the state and contents that the game keeps beside a block.
//!
//! What a circuit can see goes into the block's [`Part`] and items. All else stays in the tile's
//! native data, as a little-endian compound, and is written back.

use itertools::Itertools;

use super::{compound, furnishings, sign};
use crate::{
    formats::nbt::{Compound, Kind, Order, Tag},
    world::{
        ItemStack, Pos, TileData,
        minecraft::{
            Block, Part, Stored, StoredItem,
            parts::{DragonHead, Entry},
        },
    },
};

/// Where a tile's native data holds ticks that are not simulated.
pub const TICK_QUEUE: &str = "tick_queue_data";

/// The `id` of the block entity of a block in Bedrock's spelling, if we know of one.
pub fn id_of(block: Block) -> Option<&'static str> {
    let modelled = block.part.entity().map(|(id, _)| id);
    modelled.or_else(|| furnishings::id_of(block.appearance.name()))
}

/// The block in the state that its block entity gives.
pub fn refine(mut block: Block, entity: Tag) -> Block {
    if block.bedrock_name() == "skull"
        && entity.int_at("SkullType") == Some(DragonHead::SKULL_TYPE.into())
    {
        block = Block::from_bedrock("dragon_head", block.bedrock_states());
    }
    block.part.read_entity(&|key| entity.int_at(key));
    block
}

/// A block entity's items and text, and the entries that nothing here models.
pub fn contents(block: Block, entity: Tag) -> TileData {
    let part = block.part;
    let modelled = part.entity().map(|(_, entries)| entries);
    let rest = entity.entries().filter(|(name, value)| match &**name {
        "x" | "y" | "z" => false,
        "id" => modelled.is_none(),
        "isMovable" if modelled.is_some() && value.int() != Some(0) => false,
        name => !modelled.is_some_and(|entries| entries.contains(&name)),
    });
    let slots = part.slots().unwrap_or(0);
    let listed = entity.get("Items").into_iter().flat_map(Tag::items);
    let items = listed
        .filter_map(read_stack)
        .filter(|stack| stack.slot < slots)
        .unique_by(|stack| stack.slot);
    TileData {
        items: items.sorted_by_key(|stack| stack.slot).collect(),
        text: (block.is_sign().then(|| sign::text(entity))).filter(|text| !text.is_empty()),
        native: to_native(&compound().tags(rest)),
    }
}

fn read_stack(item: Tag) -> Option<ItemStack> {
    let name = item.text_at("Name")?;
    let count = item.int_at("Count").unwrap_or(1).clamp(0, u8::MAX.into()) as u8;
    let rest = item.entries().filter(|(key, value)| match &**key {
        "Name" | "Count" | "Slot" => false,
        // Left in, these defaults would keep the item from stacking with a newly placed one.
        "Damage" | "WasPickedUp" => value.int() != Some(0),
        _ => true,
    });
    (count > 0 && !name.is_empty()).then_some(ItemStack {
        slot: item.int_at("Slot")?.try_into().ok()?,
        name: name.trim_start_matches("minecraft:").to_owned(),
        count,
        native: to_native(&compound().tags(rest)),
    })
}

pub fn to_native(compound: &Compound) -> Vec<u8> {
    if compound.is_empty() {
        Vec::new()
    } else {
        compound.payload()
    }
}

/// Some native data as a compound, unless there is none.
pub fn native_tag(mut native: &[u8]) -> Option<Tag<'_>> {
    Tag::take(Kind::Compound, Order::Little, &mut native).ok()
}

/// The entries in some native data.
pub fn kept(native: &[u8]) -> impl Iterator<Item = (std::borrow::Cow<'_, str>, Tag<'_>)> {
    native_tag(native).into_iter().flat_map(Tag::entries)
}

/// Visits the name of every item at any depth, without `minecraft:`.
pub fn each_item(tag: Tag, visit: &mut dyn FnMut(&str)) {
    let name = tag.get("Count").and_then(|_| tag.text_at("Name"));
    if let Some(name) = name.filter(|name| !name.is_empty()) {
        visit(name.trim_start_matches("minecraft:"));
    }
    let listed = tag.packed(Kind::Compound).map(|_| tag.items());
    for inner in (tag.entries().map(|(_, inner)| inner)).chain(listed.into_iter().flatten()) {
        each_item(inner, visit);
    }
}

/// Gives a stack the name and the variant that Bedrock has for it.
pub fn rename(stack: &mut ItemStack, item: StoredItem) {
    stack.name = item.name;
    if let Some(variant) = item.variant {
        let rest = compound().tags(kept(&stack.native));
        stack.native = rest.short("Damage", variant.into()).payload();
    }
}

/// A name with the game's namespace, unless it has another.
pub fn qualified(name: &str) -> String {
    if name.contains(':') {
        name.to_owned()
    } else {
        format!("minecraft:{name}")
    }
}

/// The entries that every block entity has.
pub fn located(entity: Compound, at: Pos) -> Compound {
    entity.int("x", at.x).int("y", at.y).int("z", at.z)
}

/// A block entity with its `id`, which pistons may move.
pub fn identified(entity: Compound, id: &str) -> Compound {
    entity.text("id", id).byte("isMovable", true)
}

/// The block entity of a block that lies at a position in the game's world, if it has one.
pub fn write(block: Block, stored: &Stored, data: &TileData, at: Pos) -> Option<Compound> {
    let (part, old) = (block.part, native_tag(&data.native));
    let text = data.text.as_ref().filter(|_| block.is_sign());
    let mut entity = furnishings::with_states(compound(), stored);
    if let Some((id, _)) = part.entity() {
        entity = with_state(identified(entity, id), part, at);
    } else if let Some(id) = furnishings::id_of(&stored.name)
        && (text.is_some() || !entity.is_empty())
        && old.is_none_or(|old| old.get("id").is_none())
    {
        entity = identified(entity, id);
    }
    if part.slots().is_some() {
        entity = entity.list("Items", Kind::Compound, data.items.iter().map(write_stack));
    }
    entity = entity.tags(kept(&data.native).filter(|(name, _)| name != TICK_QUEUE));
    if let Some(text) = text {
        entity = sign::with_text(entity, old, text);
    }
    (!entity.is_empty()).then(|| located(entity, at))
}

fn with_state(entity: Compound, part: Part, at: Pos) -> Compound {
    (part.write_entity(at).into_iter()).fold(entity, |entity, (name, value)| match value {
        Entry::Byte(byte) => entity.byte(name, byte),
        Entry::Int(number) => entity.int(name, number),
        Entry::Float(number) => entity.float(name, number),
        Entry::EmptyList => entity.list(name, Kind::Int, [[]; 0]),
    })
}

fn write_stack(stack: &ItemStack) -> Vec<u8> {
    compound()
        .text("Name", &qualified(&stack.name))
        .byte("Count", stack.count)
        .byte("Slot", stack.slot)
        .short("Damage", 0)
        .byte("WasPickedUp", false)
        .tags(kept(&stack.native))
        .payload()
}
