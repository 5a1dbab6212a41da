//! Java's block entities, from the parts, their contents and what is kept of Bedrock's records.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    BlockState, compound,
    items::{Items, json_text},
};
use crate::{
    formats::{
        error::{Cause, Result},
        limits,
        minecraft::{
            entity::{self, qualified},
            java::{Fields, INKS, PATTERNS, SHARED, entity_id, translated},
        },
        nbt::{Compound, Kind, Tag},
    },
    world::{
        Block, Build, Dir, MovingBlock, Pos, Region, StateValue, TileData, in_slot,
        minecraft::{self, Dye, Part},
    },
};

/// Bedrock's entries that repeat what a block's states say, or that only it has a use for.
#[rustfmt::skip]
const IMPLIED: [&str; 18] = [
    "id", "isMovable", "Findable", "color", "Base", "facing", "PlantBlock", "Rotation", "SkullType", "Text", "Text1",
    "Text2", "Text3", "Text4", "TextOwner", "Version", "Type", "BlockEntityVersion",
];

pub struct BlockEntity {
    pub id: &'static str,
    pub data: Compound,
}

impl BlockEntity {
    pub fn tag(&self) -> Compound {
        self.data.clone().text("id", &qualified(self.id))
    }
}

/// Every block entity, by its place in a box. Moving blocks come last, in the order of their turns.
/// `lost` gets the names of the data that Java has no place for.
pub fn all(
    build: &Build,
    area: Region,
    format: &str,
    lost: &mut BTreeSet<String>,
) -> Result<Vec<(Pos, BlockEntity)>> {
    let Build { grid, redstone, .. } = build;
    let id_of = |block: Block| entity_id(&block.minecraft()?.java_spelling()?.0);
    let cooldowns =
        FxHashMap::from_iter(redstone.cooldowns.iter().map(|wait| (wait.at, wait.ticks)));
    let (mut items, mut ids, mut all) = (Items::new(lost), FxHashMap::default(), Vec::new());
    for (pos, cell) in grid.find(|cell| id_of(cell.block).is_some()) {
        let id = *ids.entry(cell.block).or_insert_with(|| id_of(cell.block));
        let Some((id, block)) = id.filter(|&id| id != "piston").zip(cell.block.minecraft()) else {
            continue;
        };
        let contents = grid
            .data(pos)
            .map(|data| translated(block, data))
            .unwrap_or_default();
        let mut data =
            entity(id, block, &contents, &mut items).map_err(|item| Cause::CannotHold {
                format: format.to_owned(),
                what: format!("the item `{}`", item.escape_debug()),
                place: pos.to_string(),
            })?;
        if let Part::Hopper(_) = block.part {
            data = data.int(
                "TransferCooldown",
                cooldowns.get(&pos).map_or(0, |&it| i32::from(it) + 1),
            );
        }
        all.push((pos - area.min, BlockEntity { id, data }));
        limits::RECORDS.check(all.len())?;
    }
    for moving in &redstone.moving {
        if let Some(cell) = grid
            .block(moving.at)
            .minecraft()
            .filter(|it| matches!(it.part, Part::Moving(_)))
        {
            all.push((moving.at - area.min, carrier(moving, cell)));
        }
    }
    Ok(all)
}

fn carrier(moving: &MovingBlock, cell: minecraft::Block) -> BlockEntity {
    let facing = cell.java_state("facing").and_then(StateValue::word);
    let facing = facing
        .and_then(|word| word.parse().ok())
        .unwrap_or(Dir::North);
    let is_head = matches!(moving.block.part(), Some(Part::PistonHead(_)));
    let data = compound()
        .compound("blockState", &BlockState::of(moving.block).tag())
        .int("facing", facing as i32)
        .float("progress", f32::from(moving.turns.min(2)) / 2.0)
        .byte("extending", moving.toward == facing)
        .byte("source", is_head || moving.piston == moving.at);
    BlockEntity { id: "piston", data }
}

/// One block's entity, or else the name of an item in it that Java lacks.
fn entity(
    id: &str,
    block: minecraft::Block,
    contents: &TileData,
    items: &mut Items,
) -> Result<Compound, String> {
    let mut kept = Fields::of(entity::native_tag(&contents.native));
    kept.take(&IMPLIED);
    let shared = SHARED.map(|name| Some((name, kept.take(&[name])?)));
    let mut data = compound().java_tags(shared.into_iter().flatten());
    if let Some(name) = kept.text(&["CustomName"]).filter(|name| !name.is_empty()) {
        data = data.java_text("CustomName", &json_text(&name));
    }
    let [first, second, third] =
        [0, 1, 2].map(|nth| i16::try_from(contents.counters[nth]).unwrap_or(i16::MAX));
    data = match block.part {
        Part::Comparator(it) => data.int(
            "OutputSignal",
            if it.blank { 0 } else { it.strength.into() },
        ),
        Part::Furnace(_) => data
            .short("lit_time_remaining", first)
            .short("cooking_time_spent", second)
            .short("lit_total_time", third)
            .short(
                "cooking_total_time",
                if id == "furnace" { 200 } else { 100 },
            ),
        Part::BrewingStand(_) => data.short("BrewTime", first).byte("Fuel", second as u8),
        Part::Bookshelf(it) => data.int("last_interacted_slot", i32::from(it.last_slot) - 1),
        Part::Crafter(it) => {
            let disabled = (0..9_i32).filter(|slot| it.disabled_slots >> slot & 1 == 1);
            data.array("disabled_slots", Kind::Ints, disabled.map(i32::to_be_bytes))
                .int("crafting_ticks_remaining", first.into())
                .int("triggered", it.triggered.into())
        }
        Part::Lectern(it) if it.pages > 0 => {
            let book = items.book(kept.take(&["book"]), it.pages)?;
            data.compound("Book", &book).int("Page", it.single_page())
        }
        _ if block.is_sign() => with_sign(data, contents.text.as_deref(), &mut kept),
        _ if id == "banner" => data.compounds("patterns", patterns(kept.list(&["Patterns"]))),
        _ => data,
    };
    data = match (block.part, in_slot(&contents.items, 0)) {
        (Part::Jukebox(_), Some(disc)) => data.compound("RecordItem", &items.stack(disc)?),
        (Part::Pot(_), Some(stack)) => data.compound("item", &items.stack(stack)?),
        (Part::Jukebox(_) | Part::Pot(_), None) => data,
        (part, _) if part.slots().is_some() => {
            // Java has a brewing stand's ingredient after the three bottles.
            let moved = |slot| {
                if id == "brewing_stand" && slot < 4 {
                    (slot + 3) % 4
                } else {
                    slot
                }
            };
            let stacks = contents
                .items
                .iter()
                .map(|it| Ok(items.stack(it)?.byte("Slot", moved(it.slot))));
            data.compounds("Items", stacks.collect::<Result<Vec<_>, String>>()?)
        }
        _ => data,
    };
    items.lost.extend(kept.rest());
    Ok(data)
}

fn with_sign(data: Compound, front: Option<&str>, kept: &mut Fields) -> Compound {
    let side = |old: Option<Tag>, text: &str| {
        // Java has exactly four lines, and no line breaks within them.
        let lines = text.splitn(4, '\n').chain([""; 4]).take(4);
        let lines = Vec::from_iter(lines.map(|line| json_text(&line.replace('\n', " "))));
        let ink = old.and_then(|old| old.int_at("SignTextColor"));
        let dye = INKS
            .iter()
            .position(|&own| Some(own) == ink.map(|argb| argb & 0xff_ffff));
        let dye = dye
            .and_then(|nth| Dye::from_repr(nth as u8))
            .unwrap_or(Dye::Black);
        compound()
            .java_texts("messages", &lines)
            .text("color", dye.name())
            .byte(
                "has_glowing_text",
                old.and_then(|old| old.int_at("IgnoreLighting")) == Some(1),
            )
    };
    let back = kept.take(&["BackText"]);
    data.compound(
        "front_text",
        &side(kept.take(&["FrontText"]), front.unwrap_or_default()),
    )
    .compound(
        "back_text",
        &side(
            back,
            &back.and_then(|it| it.text_at("Text")).unwrap_or_default(),
        ),
    )
    .byte("is_waxed", kept.int(&["IsWaxed"]) == Some(1))
}

fn patterns<'a>(layers: impl Iterator<Item = Tag<'a>>) -> impl Iterator<Item = Compound> {
    layers.filter_map(|layer| {
        let code = layer.text_at("Pattern")?;
        let (name, _) = PATTERNS.iter().find(|(_, own)| *own == code)?;
        let number = u8::try_from(layer.int_at("Color")?).ok()?;
        let dye = Dye::from_repr(Dye::Black.number().checked_sub(number)?)?;
        Some(
            compound()
                .text("pattern", &qualified(name))
                .text("color", dye.name()),
        )
    })
}
