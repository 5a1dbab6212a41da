//! Java's data in a build that Tickloom 0.1 saved, which kept it untranslated.

use std::borrow::Cow;

use super::Translator;
use crate::{
    formats::{minecraft::entity, nbt::Tag},
    world::{TileData, minecraft::Block},
};

fn is_json(text: Option<Cow<str>>) -> bool {
    text.is_some_and(|text| text.starts_with("{\""))
}

fn has_any(tag: Tag, names: &[&str]) -> bool {
    names.iter().any(|name| tag.get(name).is_some())
}

fn is_java_entity(entity: Tag) -> bool {
    has_any(entity, &["Id", "components", "front_text", "Lock"])
        || entity.text_at("id").is_some_and(|id| id.contains(':'))
        || is_json(entity.text_at("CustomName"))
}

fn is_java_item(item: Tag) -> bool {
    let is_java_tag = |tag: Tag| {
        let names = [
            "Enchantments",
            "StoredEnchantments",
            "Potion",
            "BlockEntityTag",
        ];
        has_any(tag, &names) || is_json(tag.get("display").and_then(|it| it.text_at("Name")))
    };
    item.get("components").is_some() || item.get("tag").is_some_and(is_java_tag)
}

/// A block's contents, with whatever in them is Java's turned into Bedrock's.
pub fn translated(block: Block, data: &TileData) -> TileData {
    let (mut data, mut translator) = (data.clone(), Translator::default());
    if let Some(java) = entity::native_tag(&data.native).filter(|&it| is_java_entity(it))
        && let block = block.respelled()
        && entity::id_of(block).is_some()
    {
        data.native = entity::to_native(&translator.entity(block, java));
    }
    for stack in &mut data.items {
        if let Some(java) = entity::native_tag(&stack.native).filter(|&it| is_java_item(it)) {
            let (name, extras) = translator.item(&stack.name, java);
            (stack.name, stack.native) = (name, extras.payload());
            *stack = entity::reread(stack);
        }
    }
    data
}
