//! Block entities: the state and contents that the game keeps beside a block.
//!
//! What a circuit can see goes into the block's [`Part`] and items. All else stays in the tile's
//! native data, as a little-endian compound, and is written back.

use itertools::Itertools;

use super::{XYZ, compound, difference, furnishings, named_pos, sign};
use crate::{
    formats::nbt::{Compound, Kind, Order, Tag},
    world::{
        Dir, ItemStack, Pos, TileData,
        minecraft::{Arm, Block, Part, Pitch, Stored, StoredItem, Strength},
    },
};

/// Where a tile's native data holds ticks that are not simulated.
pub const TICK_QUEUE: &str = "tick_queue_data";
const ARMS: [Arm; 4] = [
    Arm::Retracted,
    Arm::Extending,
    Arm::Extended,
    Arm::Retracting,
];
const DRAGON_SKULL: u8 = 5;

/// The `id` of a part's block entity, and the entries that follow from the simulation.
fn modelled(part: Part) -> Option<(&'static str, &'static [&'static str])> {
    #[rustfmt::skip]
    const PISTON: [&str; 7] = [
        "State", "NewState", "Progress", "LastProgress", "Sticky", "AttachedBlocks", "BreakBlocks",
    ];
    Some(match part {
        Part::Comparator { .. } => ("Comparator", &["OutputSignal"]),
        Part::Piston { .. } => ("PistonArm", &PISTON),
        Part::NoteBlock { .. } => ("Music", &["note"]),
        Part::DragonHead { .. } => ("Skull", &["SkullType", "MouthMoving", "DoingAnimation"]),
        Part::DaylightSensor { .. } => ("DaylightDetector", &[]),
        Part::Hopper { .. } => ("Hopper", &["Items", "TransferCooldown"]),
        Part::Dropper { .. } => ("Dropper", &["Items"]),
        Part::Dispenser { .. } => ("Dispenser", &["Items"]),
        Part::Barrel { .. } => ("Barrel", &["Items"]),
        Part::Chest { .. } => ("Chest", &["Items", "pairx", "pairz"]),
        _ => return None,
    })
}

/// The `id` of the block entity of a block in Bedrock's spelling, if we know of one.
pub fn id_of(block: Block) -> Option<&'static str> {
    let modelled = modelled(block.part).map(|(id, _)| id);
    modelled.or_else(|| furnishings::id_of(block.skin.name()))
}

/// The block in the state that its block entity gives.
pub fn refine(mut block: Block, entity: Tag) -> Block {
    if block.bedrock_name() == "skull" && entity.int_at("SkullType") == Some(DRAGON_SKULL.into()) {
        block = Block::from_bedrock("dragon_head", block.bedrock_states());
    }
    match &mut block.part {
        Part::Comparator { strength, .. } => {
            *strength = entity
                .int_at("OutputSignal")
                .map_or(*strength, Strength::clamped);
        }
        Part::Piston { arm, .. } => {
            let state = entity.int_at("State");
            *arm = *state
                .and_then(|state| ARMS.get(state as usize))
                .unwrap_or(arm);
        }
        Part::NoteBlock { pitch } => *pitch = entity.int_at("note").map_or(*pitch, Pitch::clamped),
        Part::DragonHead { powered, .. } => {
            let says = |key| entity.int_at(key) == Some(1);
            *powered |= says("MouthMoving") || says("DoingAnimation");
        }
        Part::Chest { pair, .. } => *pair = other_half(entity).or(*pair),
        _ => {}
    }
    block
}

fn other_half(chest: Tag) -> Option<Dir> {
    let other = named_pos(chest, ["pairx", "y", "pairz"])?;
    let offset = difference(other, named_pos(chest, XYZ)?);
    Dir::HORIZONTAL
        .into_iter()
        .find(|dir| dir.offset() == offset)
}

/// A block entity's items and text, and the entries that nothing here models.
pub fn contents(block: Block, entity: Tag) -> TileData {
    let part = block.part;
    let modelled = modelled(part).map(|(_, entries)| entries);
    let rest = entity.entries().filter(|(name, value)| match &**name {
        "x" | "y" | "z" => false,
        "id" => modelled.is_none(),
        "isMovable" => {
            modelled.is_none() || value.int() == Some(0) && !matches!(part, Part::Piston { .. })
        }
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
    if let Some((id, _)) = modelled(part) {
        let is_movable = !matches!(part, Part::Piston { arm, .. } if arm != Arm::Retracted);
        entity = identified(with_state(entity, part, at), id).byte("isMovable", is_movable);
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
    match part {
        Part::Comparator { strength, .. } => entity.int("OutputSignal", strength.get().into()),
        Part::Piston { sticky, arm, .. } => {
            let (last, progress) = match arm {
                Arm::Retracted => (0.0, 0.0),
                Arm::Extending => (0.0, 0.5),
                Arm::Extended => (1.0, 1.0),
                Arm::Retracting => (1.0, 0.5),
            };
            let no_blocks: [[u8; 4]; 0] = [];
            entity
                .byte("State", arm as u8)
                .byte("NewState", arm as u8)
                .float("Progress", progress)
                .float("LastProgress", last)
                .byte("Sticky", sticky)
                .list("AttachedBlocks", Kind::Int, no_blocks)
                .list("BreakBlocks", Kind::Int, no_blocks)
        }
        Part::NoteBlock { pitch } => entity.byte("note", pitch.get()),
        Part::DragonHead { powered, .. } => entity
            .byte("SkullType", DRAGON_SKULL)
            .byte("MouthMoving", powered),
        Part::Hopper { .. } => entity.int("TransferCooldown", 0),
        Part::Chest {
            facing,
            pair: Some(side),
        } => entity
            .int("pairx", at.x.wrapping_add(side.offset().x))
            .int("pairz", at.z.wrapping_add(side.offset().z))
            .byte("pairlead", side == facing.clockwise()),
        _ => entity,
    }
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
