//! Java's item stacks as Bedrock's. Java had a `tag` until 1.20.5, and has `components` since.

use super::{
    Translator,
    fields::{Fields, bare},
    numbered,
};
use crate::{
    formats::{
        minecraft::{compound, entity::qualified},
        nbt::{Compound, Tag},
    },
    world::minecraft::{Block, POTIONS, StoredItem},
};

/// The enchantments, in the order of Bedrock's numbers.
#[rustfmt::skip]
pub const ENCHANTMENTS: [&str; 42] = [
    "protection", "fire_protection", "feather_falling", "blast_protection", "projectile_protection",
    "thorns", "respiration", "depth_strider", "aqua_affinity", "sharpness", "smite",
    "bane_of_arthropods", "knockback", "fire_aspect", "looting", "efficiency", "silk_touch",
    "unbreaking", "fortune", "power", "punch", "flame", "infinity", "luck_of_the_sea", "lure",
    "frost_walker", "mending", "binding_curse", "vanishing_curse", "impaling", "riptide", "loyalty",
    "channeling", "multishot", "piercing", "quick_charge", "soul_speed", "swift_sneak", "wind_burst",
    "density", "breach", "lunge",
];

/// The names that are another item in Bedrock, as `(Java's, Bedrock's)`.
const FALSE_FRIENDS: [(&str, &str); 1] = [("nether_brick", "netherbrick")];

impl Translator {
    /// A stack without its slot, unless it is empty.
    pub(super) fn stack(&mut self, java: Tag) -> Option<Compound> {
        let id = java.get("id")?;
        let name = id.text().or_else(|| {
            // Until 1.8 an item had a number.
            let (id, data) = (
                id.int()? as u16,
                java.int_at("Damage").unwrap_or(0) as u8 & 15,
            );
            Some(
                numbered::block(id, data)
                    .map_or(format!("unknown:id_{id}"), |it| it.0)
                    .into(),
            )
        })?;
        if java.int_at("Damage") > Some(0) && id.text().is_some() {
            self.left_out.insert("Damage".into());
        }
        let count = java.int_at("Count").or_else(|| java.int_at("count"));
        let count = count.unwrap_or(1).clamp(0, i8::MAX.into()) as u8;
        if count == 0 || bare(&name) == "air" {
            return None;
        }
        let (name, extras) = self.item(bare(&name), java);
        Some(extras.text("Name", &qualified(&name)).byte("Count", count))
    }

    /// The stacks of a list, each with its slot.
    pub(super) fn stacks<'a>(
        &mut self,
        list: impl Iterator<Item = Tag<'a>>,
    ) -> Vec<(u8, Compound)> {
        let slotted = list.filter_map(|entry| {
            // A shulker box that is itself an item wraps each of its stacks.
            let slot = entry.int_at("Slot").or_else(|| entry.int_at("slot"))?;
            let stack = self.stack(entry.get("item").unwrap_or(entry))?;
            Some((u8::try_from(slot).ok()?, stack))
        });
        slotted.collect()
    }

    /// An item's Bedrock name, and the entries that tell it from others of that name. One that
    /// Bedrock lacks keeps its name, by which a save refuses it.
    pub(super) fn item(&mut self, name: &str, java: Tag) -> (String, Compound) {
        let false_friend = FALSE_FRIENDS.iter().find(|&&(own, _)| own == name);
        let name =
            false_friend.map_or_else(|| Block::unambiguous(self.present(name)), |&(_, name)| name);
        let old = java.get("tag");
        let nested = ["display", "BlockEntityTag"].map(|key| old?.get(key));
        let all = [old, java.get("components")].into_iter().chain(nested);
        let mut fields = Fields::of(all.flatten());
        fields.take(&["display", "BlockEntityTag", "id"]);

        let stored = StoredItem::of(name);
        let variant = (stored.as_ref().and_then(|stored| stored.variant))
            .or_else(|| Some(self.potion(&mut fields)? + u8::from(name == "tipped_arrow")))
            .or_else(|| u8::try_from(fields.int(&["ominous_bottle_amplifier"])?).ok());
        let mut extras = compound()
            .short("Damage", variant.unwrap_or(0).into())
            .byte("WasPickedUp", false);
        let tag = self.tag(&mut fields);
        if !tag.is_empty() {
            extras = extras.compound("tag", &tag);
        }
        self.leave_out(fields);
        (stored.map_or(name.to_owned(), |item| item.name), extras)
    }

    fn potion(&mut self, fields: &mut Fields) -> Option<u8> {
        let contents = fields.take(&["potion_contents", "Potion"])?;
        let name = contents.text().or_else(|| contents.text_at("potion"));
        self.number_in(&POTIONS, &name.unwrap_or("custom potion".into()))
    }

    /// Bedrock's number for a name. One that it lacks is noted as left out.
    fn number_in(&mut self, list: &[&str], name: &str) -> Option<u8> {
        let number = list.iter().position(|&known| known == bare(name));
        if number.is_none() {
            self.left_out.insert(bare(name).to_owned());
        }
        number.map(|number| number as u8)
    }

    /// Bedrock's `tag`.
    fn tag(&mut self, fields: &mut Fields) -> Compound {
        let mut tag = compound();
        let display = self.display(fields);
        if !display.is_empty() {
            tag = tag.compound("display", &display);
        }
        for (key, names) in [
            ("Damage", ["damage", "Damage"]),
            ("RepairCost", ["repair_cost", "RepairCost"]),
        ] {
            if let Some(number) = fields.int(&names).filter(|&number| number != 0) {
                tag = tag.int(key, number);
            }
        }
        let unbreakable = fields.take(&["unbreakable", "Unbreakable"]);
        if unbreakable.is_some_and(|flag| flag.int() != Some(0)) {
            tag = tag.byte("Unbreakable", true);
        }
        let dyed = fields.take(&["dyed_color", "color"]);
        if let Some(rgb) = dyed.and_then(|dyed| dyed.int().or_else(|| dyed.int_at("rgb"))) {
            tag = tag.int("customColor", super::entities::opaque(rgb));
        }
        let inside = self.stacks(fields.list(&["container", "Items"]));
        let lists = [
            ("ench", self.enchantments(fields)),
            ("Items", in_slots(inside)),
            ("Patterns", self.patterns(fields)),
        ];
        for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            tag = tag.compounds(key, list);
        }
        self.book(fields, tag)
    }

    fn display(&self, fields: &mut Fields) -> Compound {
        let mut display = compound();
        if let Some(name) = fields.take(&["custom_name", "item_name", "Name"]) {
            display = display.text("Name", &self.lines([name]));
        }
        let lore = fields.list(&["lore", "Lore"]);
        let lore = Vec::from_iter(lore.map(|line| self.lines([line])));
        if !lore.is_empty() {
            display = display.texts("Lore", &lore);
        }
        display
    }

    fn enchantments(&mut self, fields: &mut Fields) -> Vec<Compound> {
        let mut levels = Vec::new();
        for names in [
            ["enchantments", "Enchantments"],
            ["stored_enchantments", "StoredEnchantments"],
        ] {
            let Some(all) = fields.take(&names) else {
                continue;
            };
            let listed = all
                .items()
                .map(|one| (one.text_at("id"), one.int_at("lvl")));
            let named = all.get("levels").unwrap_or(all).entries();
            levels.extend(listed.chain(named.map(|(name, level)| (Some(name), level.int()))));
        }
        let known = levels.into_iter().filter_map(|(name, level)| {
            let id = self.number_in(&ENCHANTMENTS, &name?)?;
            let level = i16::try_from(level?).ok()?;
            Some(compound().short("id", id.into()).short("lvl", level))
        });
        known.collect()
    }

    /// Adds a book's pages, title and author.
    fn book(&self, fields: &mut Fields, mut tag: Compound) -> Compound {
        let content = fields.take(&["written_book_content", "writable_book_content"]);
        let mut content = content.map(|content| Fields::of([content]));
        let fields = content.as_mut().unwrap_or(fields);
        fields.take(&["resolved", "filtered_title", "filtered_pages"]);
        let unfiltered = |text| Tag::get(text, "raw").unwrap_or(text);
        let title = fields.take(&["title"]).map(unfiltered).and_then(Tag::text);
        let pages = fields.list(&["pages"]).map(unfiltered).map(|page| {
            // Only a signed book's pages are components.
            let text = match title {
                Some(_) => self.lines([page]),
                None => page.text().unwrap_or_default().into_owned(),
            };
            compound().text("photoname", "").text("text", &text)
        });
        let pages = Vec::from_iter(pages);
        if !pages.is_empty() {
            tag = tag.compounds("pages", pages);
        }
        match title {
            Some(title) => tag
                .text("title", &title)
                .text("author", &fields.text(&["author"]).unwrap_or_default())
                .int("generation", fields.int(&["generation"]).unwrap_or(0)),
            None => tag,
        }
    }
}

/// Stacks that each name their slot.
pub fn in_slots(stacks: impl IntoIterator<Item = (u8, Compound)>) -> Vec<Compound> {
    let stacks = stacks.into_iter();
    Vec::from_iter(stacks.map(|(slot, stack)| stack.byte("Slot", slot)))
}
