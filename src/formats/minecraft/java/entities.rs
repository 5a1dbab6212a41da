//! Java's block entities as Bedrock's. The block decides the kind, since an `id` may be wrong.

use super::{
    Translator,
    fields::{Fields, bare},
    items::in_slots,
};
use crate::{
    formats::{
        minecraft::{compound, entity, sign},
        nbt::{Compound, Tag},
    },
    world::minecraft::{Block, Dye},
};

/// Entries that both editions spell and store alike.
#[rustfmt::skip]
pub const SHARED: [&str; 17] = [
    "OutputSignal", "Command", "auto", "powered", "conditionMet", "SuccessCount",
    "TrackOutput", "LastExecution", "sherds", "Delay", "MinSpawnDelay", "MaxSpawnDelay", "SpawnCount",
    "SpawnRange", "MaxNearbyEntities", "RequiredPlayerRange", "note",
];

/// Entries that say where it is, repeat what its block says, or are read with the running state.
#[rustfmt::skip]
const IMPLIED: [&str; 13] = [
    "x", "y", "z", "Pos", "id", "Id", "keepPacked", "triggered", "UpdateLastExecution",
    "CookTimeTotal", "cooking_total_time", "TransferCooldown", "crafting_ticks_remaining",
];

/// Counts of ticks and of fuel, as `(Bedrock's name, Java's names)`.
const COUNTERS: [(&str, &[&str]); 4] = [
    ("BurnTime", &["BurnTime", "lit_time_remaining"]),
    ("BurnDuration", &["lit_total_time"]),
    ("CookTime", &["CookTime", "cooking_time_spent", "BrewTime"]),
    ("FuelAmount", &["Fuel"]),
];

/// The patterns of banners, as `(Java's name since 1.20.5, the code of both editions before)`.
#[rustfmt::skip]
pub const PATTERNS: [(&str, &str); 43] = [
    ("base", "b"), ("border", "bo"), ("bricks", "bri"), ("circle", "mc"), ("creeper", "cre"),
    ("cross", "cr"), ("curly_border", "cbo"), ("diagonal_left", "ld"), ("diagonal_right", "rud"),
    ("diagonal_up_left", "lud"), ("diagonal_up_right", "rd"), ("flow", "flw"), ("flower", "flo"),
    ("globe", "glb"), ("gradient", "gra"), ("gradient_up", "gru"), ("guster", "gus"),
    ("half_horizontal", "hh"), ("half_horizontal_bottom", "hhb"), ("half_vertical", "vh"),
    ("half_vertical_right", "vhr"), ("mojang", "moj"), ("piglin", "pig"), ("rhombus", "mr"),
    ("skull", "sku"), ("small_stripes", "ss"), ("square_bottom_left", "bl"),
    ("square_bottom_right", "br"), ("square_top_left", "tl"), ("square_top_right", "tr"),
    ("straight_cross", "sc"), ("stripe_bottom", "bs"), ("stripe_center", "cs"),
    ("stripe_downleft", "dls"), ("stripe_downright", "drs"), ("stripe_left", "ls"),
    ("stripe_middle", "ms"), ("stripe_right", "rs"), ("stripe_top", "ts"), ("triangle_bottom", "bt"),
    ("triangle_top", "tt"), ("triangles_bottom", "bts"), ("triangles_top", "tts"),
];

/// The colour of a sign's text in each dye.
#[rustfmt::skip]
pub const INKS: [i32; 16] = [
    0xf0f0f0, 0xf9801d, 0xc74ebd, 0x3ab3da, 0xfed83d, 0x80c71f, 0xf38baa, 0x474f52,
    0x9d9d97, 0x169c9c, 0x8932b8, 0x3c44aa, 0x835432, 0x5e7c16, 0xb02e26, 0x000000,
];

/// A colour as Bedrock stores it, with its alpha.
pub fn opaque(rgb: i32) -> i32 {
    rgb | 0xff << 24
}

impl Translator {
    /// A block's entity, without its position. It is empty if there is nothing to keep.
    pub(super) fn entity(&mut self, block: Block, java: Tag) -> Compound {
        let mut fields = Fields::of([java]);
        fields.take(&IMPLIED);
        let Some(id) = entity::id_of(block) else {
            self.leave_out(fields);
            return compound();
        };
        let shared = SHARED.map(|name| Some((name, fields.take(&[name])?)));
        let mut entity = compound().tags(shared.into_iter().flatten());
        for (name, java_names) in COUNTERS {
            if let Some(count) = fields.int(java_names) {
                entity = entity.short(name, i16::try_from(count).unwrap_or(i16::MAX));
            }
        }
        if let Some(slot) = fields.int(&["last_interacted_slot"]) {
            entity = entity.int("LastInteractedSlot", slot.saturating_add(1));
        }
        if let Some(name) = fields.take(&["CustomName"]) {
            entity = entity.text("CustomName", &self.lines([name]));
        }
        entity = self.with_items(entity, id, &mut fields);
        entity = match id {
            _ if block.is_sign() => self.with_sign(entity, &mut fields),
            "Banner" => entity.compounds("Patterns", self.patterns(&mut fields)),
            "Crafter" => {
                let slots = fields.list(&["disabled_slots"]).filter_map(Tag::int);
                let slots = slots.filter(|slot| (0..9).contains(slot));
                let mask = slots.fold(0, |mask, slot| mask | 1 << slot);
                entity.short("disabled_slots", mask)
            }
            "MobSpawner" => {
                let data = fields.take(&["SpawnData"]);
                let mob = data.and_then(|data| data.get("entity").unwrap_or(data).get("id"));
                entity.tags(mob.map(|mob| ("EntityIdentifier", mob)))
            }
            _ => entity,
        };
        // These are the components of the item that the block was placed from.
        self.leave_out(Fields::of(fields.take(&["components"])));
        self.leave_out(fields);
        if entity.is_empty() {
            return entity;
        }
        entity::identified(entity, id)
    }

    fn with_items(&mut self, mut entity: Compound, id: &str, fields: &mut Fields) -> Compound {
        if let Some(list) = fields.take(&["Items"]) {
            let stacks = self.stacks(list.items());
            entity = match id {
                "Campfire" => stacks.into_iter().fold(entity, |entity, (slot, stack)| {
                    entity.compound(&format!("Item{}", u16::from(slot) + 1), &stack)
                }),
                "ChiseledBookshelf" => entity.compounds("Items", in_order(&stacks, 6)),
                "Shelf" => entity.compounds("Items", in_order(&stacks, 3)),
                // Bedrock has the ingredient before the three bottles, and Java after them.
                "BrewingStand" => {
                    let moved = |slot| if slot < 4 { (slot + 1) % 4 } else { slot };
                    let stacks = stacks.into_iter().map(|(slot, stack)| (moved(slot), stack));
                    entity.compounds("Items", in_slots(stacks))
                }
                _ => entity.compounds("Items", in_slots(stacks)),
            };
        }
        for name in ["RecordItem", "item"] {
            if let Some(stack) = fields.take(&[name]).and_then(|java| self.stack(java)) {
                entity = entity.compound(name, &stack);
            }
        }
        if let Some(book) = fields.take(&["Book"]).and_then(|java| self.stack(java)) {
            let payload = book.payload();
            let pages = entity::native_tag(&payload).and_then(|book| book.get("tag")?.get("pages"));
            let page = fields.int(&["Page"]).unwrap_or(0);
            entity = entity
                .compound("book", &book)
                .byte("hasBook", true)
                // Bedrock shows two pages at once, and counts those spreads.
                .int("page", page / 2)
                .byte("secondPage", page % 2 == 1)
                .int(
                    "totalPages",
                    pages.map_or(0, |list| list.items().len() as i32),
                );
        }
        entity
    }

    /// Before 1.20 a sign had one side, whose entries lay in the block entity itself.
    fn with_sign(&self, entity: Compound, fields: &mut Fields) -> Compound {
        let mut front = fields.take(&["front_text"]).map(|side| Fields::of([side]));
        let front = self.side(front.as_mut().unwrap_or(fields));
        let back = self.side(&mut Fields::of(fields.take(&["back_text"])));
        let waxed = fields.int(&["is_waxed"]) == Some(1);
        sign::with_sides(entity, &front, &back, waxed)
    }

    fn side(&self, fields: &mut Fields) -> Compound {
        let numbered = ["Text1", "Text2", "Text3", "Text4"].map(|name| fields.take(&[name]));
        let lines = fields.list(&["messages"]);
        let text = self.lines(lines.chain(numbered.into_iter().flatten()));
        let dye = fields.text(&["color", "Color"]);
        let dye = dye.and_then(|name| name.parse().ok()).unwrap_or(Dye::Black);
        let glows = fields.int(&["has_glowing_text", "GlowingText"]) == Some(1);
        sign::side(&text, opaque(INKS[usize::from(dye.number())]), glows)
    }

    /// The patterns of a banner, be it a block or an item.
    pub(super) fn patterns(&self, fields: &mut Fields) -> Vec<Compound> {
        let layers = fields.list(&["patterns", "banner_patterns", "Patterns"]);
        let known = layers.filter_map(|layer| {
            let mut layer = Fields::of([layer]);
            let name = layer.text(&["pattern", "Pattern"])?;
            let is_it = |&&(long, code): &&(&str, &str)| long == bare(&name) || code == name;
            let (_, code) = PATTERNS.iter().find(is_it)?;
            let colour = layer.take(&["color", "Color"])?;
            let dye = match colour.text() {
                Some(name) => name.parse().ok()?,
                None => Dye::from_repr(u8::try_from(colour.int()?).ok()?)?,
            };
            let pattern = compound().text("Pattern", code);
            Some(pattern.int("Color", dye.banner_number().into()))
        });
        known.collect()
    }
}

/// Stacks whose place in the list is their slot.
fn in_order(stacks: &[(u8, Compound)], slots: u8) -> Vec<Compound> {
    let empty = compound()
        .text("Name", "")
        .byte("Count", 0)
        .short("Damage", 0);
    let in_slot = |slot| stacks.iter().find(|(own, _)| *own == slot);
    Vec::from_iter((0..slots).map(|slot| in_slot(slot).map_or(&empty, |(_, stack)| stack).clone()))
}
