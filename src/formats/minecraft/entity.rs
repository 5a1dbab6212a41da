//! Block entities: the state and contents that the game keeps beside a block.
//!
//! What a circuit can see goes into the block's [`Part`] and items. All else stays in the tile's
//! native data, as a little-endian compound, and is written back.

use std::borrow::Cow;

use itertools::Itertools;

use super::{compound, furnishings, sign};
use crate::{
    formats::nbt::{Compound, Kind, Order, Tag},
    world::{
        Counters, ItemStack, Pos, TileData, in_slot,
        minecraft::{
            Block, Part, Stored, StoredItem,
            parts::{DragonHead, Entry, ItemLayout},
        },
    },
};

/// Where a tile's native data holds ticks that are not simulated.
pub const TICK_QUEUE: &str = "tick_queue_data";

/// The slots of a shulker box.
const BOX_SLOTS: u8 = 27;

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
    let number = |tag: Tag| {
        let item =
            (tag.kind() == Kind::Compound).then(|| read_stack(tag, Some(0)).is_some().into());
        tag.int()
            .or(tag.float().map(|it| it.round() as i32))
            .or(item)
    };
    block.part.read_entity(&|key| number(entity.get(key)?));
    block
}

/// Whether an entry of a part's block entity is read into its state, its items or its counters.
pub fn is_modelled(part: Part, key: &str) -> bool {
    part.entity()
        .is_some_and(|(_, entries)| entries.contains(&key))
        || part
            .counter_names()
            .iter()
            .any(|&(_, name)| name == Some(key))
}

/// A block entity's items and text, and the entries that nothing here models.
pub fn contents(block: Block, entity: Tag) -> TileData {
    let part = block.part;
    let modelled = part.entity();
    let rest = entity.entries().filter(|(name, value)| match &**name {
        "x" | "y" | "z" => false,
        "id" => modelled.is_none(),
        "isMovable" if modelled.is_some() && value.int() != Some(0) => false,
        name => !is_modelled(part, name),
    });
    let items = match part.item_layout() {
        ItemLayout::Single(key) => {
            Vec::from_iter(entity.get(key).and_then(|it| read_stack(it, Some(0))))
        }
        ItemLayout::Slotted | ItemLayout::InOrder => read_stacks(entity, part.slots().unwrap_or(0)),
    };
    let mut counters = Counters::default();
    for (counter, (_, key)) in counters.iter_mut().zip(part.counter_names()) {
        *counter = key
            .and_then(|key| entity.int_at(key)?.try_into().ok())
            .unwrap_or(0);
    }
    TileData {
        items,
        counters,
        text: (block.is_sign().then(|| sign::text(entity))).filter(|text| !text.is_empty()),
        native: to_native(&compound().tags(rest)),
    }
}

/// The `Items` of a compound. One with no `Slot` is in that of its place in the list.
fn read_stacks(holder: Tag, slots: u8) -> Vec<ItemStack> {
    let listed = holder.get("Items").into_iter().flat_map(Tag::items);
    let stacks = listed.enumerate().filter_map(|(nth, item)| {
        read_stack(
            item,
            item.int_at("Slot").unwrap_or(nth as i32).try_into().ok(),
        )
    });
    let stacks = stacks
        .filter(|stack| stack.slot < slots)
        .unique_by(|stack| stack.slot);
    stacks.sorted_by_key(|stack| stack.slot).collect()
}

pub fn read_stack(item: Tag, slot: Option<u8>) -> Option<ItemStack> {
    let name = item.text_at("Name")?;
    let count = item.int_at("Count").unwrap_or(1).clamp(0, u8::MAX.into()) as u8;
    let number = |holder: Option<Tag>| holder?.int_at("Damage")?.try_into().ok();
    let (tag, variant) = (item.get("tag"), number(Some(item)));
    let (wear, is_box) = (number(tag), name.ends_with("shulker_box"));
    let is_kept = |(key, value): &(Cow<str>, Tag)| match &**key {
        "Name" | "Count" | "Slot" | "tag" => false,
        "Damage" => variant.is_none(),
        // Left in, this default would keep the item from stacking with a newly placed one.
        "WasPickedUp" => value.int() != Some(0),
        _ => true,
    };
    let is_read = |key: &str| (key == "Damage" && wear.is_some()) || (key == "Items" && is_box);
    let inner = compound().tags(
        tag.into_iter()
            .flat_map(Tag::entries)
            .filter(|(key, _)| !is_read(key)),
    );
    let mut rest = compound().tags(item.entries().filter(is_kept));
    if !inner.is_empty() {
        rest = rest.compound("tag", &inner);
    }
    (count > 0 && !name.is_empty()).then_some(ItemStack {
        slot: slot?,
        name: name.trim_start_matches("minecraft:").to_owned(),
        count,
        variant: variant.unwrap_or(0),
        wear: wear.unwrap_or(0),
        contents: tag
            .filter(|_| is_box)
            .map_or_else(Vec::new, |tag| read_stacks(tag, BOX_SLOTS)),
        native: to_native(&rest),
    })
}

/// A stack with all that can be read out of its native data. One that makes no sense stays as it is.
pub fn reread(stack: &ItemStack) -> ItemStack {
    let written = write_stack(stack).payload();
    let read = native_tag(&stack.native)
        .and(native_tag(&written))
        .and_then(|it| read_stack(it, Some(stack.slot)));
    read.filter(|read| read.count == stack.count)
        .unwrap_or_else(|| stack.clone())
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
pub fn kept(native: &[u8]) -> impl Iterator<Item = (Cow<'_, str>, Tag<'_>)> {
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
    stack.variant = item.variant.map_or(stack.variant, u16::from);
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
    // A minecart's items are no part of its rail.
    if let Some(slots) = part.slots().filter(|_| part.entity().is_some()) {
        entity = with_items(entity, part.item_layout(), slots, &data.items);
    }
    for (&(_, key), counter) in part.counter_names().iter().zip(data.counters) {
        if let Some(key) = key {
            entity = entity.short(key, counter.try_into().unwrap_or(i16::MAX));
        }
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
        Entry::Short(number) => entity.short(name, number),
        Entry::Book(pages) => entity.compound(name, &blank_book(pages)),
        Entry::Int(number) => entity.int(name, number),
        Entry::Float(number) => entity.float(name, number),
        Entry::EmptyList => entity.list(name, Kind::Int, [[]; 0]),
    })
}

pub fn blank_book(pages: u8) -> Compound {
    let blank = (0..pages).map(|_| compound().text("photoname", "").text("text", ""));
    let tag = compound().compounds("pages", blank);
    write_stack(&ItemStack::new("writable_book", 1)).compound("tag", &tag)
}

fn with_items(entity: Compound, layout: ItemLayout, slots: u8, items: &[ItemStack]) -> Compound {
    let nothing = ItemStack::default();
    match (layout, in_slot(items, 0)) {
        (ItemLayout::Slotted, _) => entity.compounds(
            "Items",
            items.iter().map(|it| write_stack(it).byte("Slot", it.slot)),
        ),
        (ItemLayout::InOrder, _) => entity.compounds(
            "Items",
            (0..slots).map(|slot| write_stack(in_slot(items, slot).unwrap_or(&nothing))),
        ),
        (ItemLayout::Single(key), Some(stack)) => entity.compound(key, &write_stack(stack)),
        (ItemLayout::Single(_), None) => entity,
    }
}

/// A stack without its slot.
fn write_stack(stack: &ItemStack) -> Compound {
    let own = native_tag(&stack.native).and_then(|native| native.get("tag"));
    let mut tag = compound().tags(own.into_iter().flat_map(Tag::entries));
    if stack.wear > 0 {
        tag = tag.int("Damage", stack.wear.into());
    }
    if !stack.contents.is_empty() {
        tag = with_items(tag, ItemLayout::Slotted, BOX_SLOTS, &stack.contents);
    }
    let name = if stack.name.is_empty() {
        String::new()
    } else {
        qualified(&stack.name)
    };
    let item = compound()
        .text("Name", &name)
        .byte("Count", stack.count)
        .short("Damage", stack.variant as i16)
        .byte("WasPickedUp", false)
        .tags(kept(&stack.native));
    if tag.is_empty() {
        item
    } else {
        item.compound("tag", &tag)
    }
}
