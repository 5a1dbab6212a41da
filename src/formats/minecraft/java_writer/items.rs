//! Item stacks as Java has stored them since 1.20.5: a name, a count and components.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{compound, written_name};
use crate::{
    formats::{
        minecraft::{
            entity::{self, qualified},
            java::{ENCHANTMENTS, Fields},
        },
        nbt::{Compound, Tag},
    },
    world::{ItemStack, minecraft::POTIONS},
};

/// A text component that says some text. Java still obeys the `§` codes in it.
pub fn json_text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Translates stacks, and works out each name once. An error is the name of an item that Java lacks.
pub struct Items<'a> {
    /// The names of the data that Java has no place for.
    pub lost: &'a mut BTreeSet<String>,
    names: FxHashMap<(String, u16), Option<String>>,
}

impl<'a> Items<'a> {
    pub fn new(lost: &'a mut BTreeSet<String>) -> Self {
        Self {
            lost,
            names: FxHashMap::default(),
        }
    }

    /// A stack without its slot.
    pub fn stack(&mut self, stack: &ItemStack) -> Result<Compound, String> {
        let name = self.names.entry((stack.name.clone(), stack.variant));
        let name = name.or_insert_with(|| stack.java_name()).clone();
        let name = name.ok_or_else(|| stack.name.clone())?;
        let own = entity::native_tag(&stack.native).and_then(|native| native.get("tag"));
        let mut tag = Fields::of(own);
        let components = display(&mut tag, compound());
        let components = enchanted(&name, &mut tag, components);
        let mut components = book(&name, &mut tag, components);
        let variant = usize::from(stack.variant);
        let potion = match &*name {
            "potion" | "splash_potion" | "lingering_potion" => POTIONS.get(variant),
            "tipped_arrow" => POTIONS.get(variant.wrapping_sub(1)),
            _ => None,
        };
        if let Some(potion) = potion {
            components = components.compound(
                "minecraft:potion_contents",
                &compound().text("potion", &qualified(potion)),
            );
        }
        let numbers = [
            ("minecraft:damage", Some(stack.wear.into())),
            ("minecraft:repair_cost", tag.int(&["RepairCost"])),
            (
                "minecraft:dyed_color",
                tag.int(&["customColor"]).map(|argb| argb & 0xff_ffff),
            ),
            (
                "minecraft:ominous_bottle_amplifier",
                (name == "ominous_bottle").then_some(stack.variant.into()),
            ),
        ];
        for (key, number) in numbers {
            if let Some(number @ 1..) = number {
                components = components.int(key, number);
            }
        }
        if tag.int(&["Unbreakable"]) == Some(1) {
            components = components.compound("minecraft:unbreakable", &compound());
        }
        if !stack.contents.is_empty() {
            let slotted = |it: &ItemStack| {
                Ok(compound()
                    .int("slot", it.slot.into())
                    .compound("item", &self.stack(it)?))
            };
            let inside = stack
                .contents
                .iter()
                .map(slotted)
                .collect::<Result<Vec<_>, String>>()?;
            components = components.compounds("minecraft:container", inside);
        }
        self.lost.extend(tag.rest());
        let item = compound()
            .java_text("id", &written_name(&name))
            .int("count", stack.count.into());
        Ok(item.unless_empty("components", &components))
    }

    /// A lectern's book: the one that it came with, or one of blank pages.
    pub fn book(&mut self, kept: Option<Tag>, pages: u8) -> Result<Compound, String> {
        let blank = entity::blank_book(pages).payload();
        let book = kept
            .or(entity::native_tag(&blank))
            .and_then(|book| entity::read_stack(book, Some(0)));
        self.stack(&book.unwrap_or_else(|| ItemStack::new("writable_book", 1)))
    }
}

fn display(tag: &mut Fields, mut components: Compound) -> Compound {
    let mut display = Fields::of(tag.take(&["display"]));
    if let Some(name) = display.text(&["Name"]) {
        components = components.java_text("minecraft:custom_name", &json_text(&name));
    }
    let lore = Vec::from_iter(
        display
            .list(&["Lore"])
            .filter_map(|line| Some(json_text(&line.text()?))),
    );
    match lore.is_empty() {
        true => components,
        false => components.java_texts("minecraft:lore", &lore),
    }
}

fn enchanted(name: &str, tag: &mut Fields, components: Compound) -> Compound {
    let known = tag.list(&["ench"]).filter_map(|one| {
        Some((
            ENCHANTMENTS.get(one.int_at("id")? as usize)?,
            one.int_at("lvl")?,
        ))
    });
    let levels = known.fold(compound(), |all, (name, level)| {
        all.int(&qualified(name), level)
    });
    let key = match name {
        "enchanted_book" => "minecraft:stored_enchantments",
        _ => "minecraft:enchantments",
    };
    components.unless_empty(key, &compound().unless_empty("levels", &levels))
}

fn book(name: &str, tag: &mut Fields, components: Compound) -> Compound {
    if !matches!(name, "written_book" | "writable_book") {
        return components;
    }
    let (raw, is_signed) = (
        |text: &str| compound().java_text("raw", text),
        name == "written_book",
    );
    let pages = tag.list(&["pages"]).map(|page| {
        let text = page.text_at("text").unwrap_or_default();
        if is_signed {
            raw(&json_text(&text))
        } else {
            raw(&text)
        }
    });
    let mut content = compound().compounds("pages", pages);
    if is_signed {
        content = content
            .compound("title", &raw(&tag.text(&["title"]).unwrap_or_default()))
            .java_text("author", &tag.text(&["author"]).unwrap_or_default())
            .int("generation", tag.int(&["generation"]).unwrap_or(0));
    }
    components.compound(&format!("minecraft:{name}_content"), &content)
}
