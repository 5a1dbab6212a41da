//! Reads the crafting and smelting recipes of a Bedrock behaviour pack.

use std::{io::Read, path::Path};

use itertools::Itertools;
use serde_json::Value;
use walkdir::WalkDir;

use super::{
    archive,
    content::{self, Content},
    error::{Cause, Result},
    limits, source,
};
use crate::{
    progress::Progress,
    world::minecraft::{Recipe, StoredItem},
};

/// The `data` of an ingredient that may be of any variant.
const ANY_VARIANT: i64 = 32_767;

/// The items in each tag that the game's own recipes use.
#[rustfmt::skip]
const TAGS: [(&str, &str); 17] = [
    ("planks", "*_planks"), ("wool", "*_wool"), ("coals", "coal|charcoal"), ("egg", "egg|blue_egg|brown_egg"),
    ("logs", "*_log|*_wood|*crimson_stem|*warped_stem|*_hyphae"), ("logs_that_burn", "*_log|*_wood"),
    ("crimson_stems", "*crimson_stem|*crimson_hyphae"), ("warped_stems", "*warped_stem|*warped_hyphae"),
    ("mangrove_logs", "*mangrove_log|*mangrove_wood"), ("sand", "sand|red_sand"),
    ("wooden_slabs", "oak_slab|spruce_slab|birch_slab|jungle_slab|acacia_slab|dark_oak_slab|mangrove_slab|cherry_slab|pale_oak_slab|bamboo_slab|crimson_slab|warped_slab"),
    ("stone_crafting_materials", "cobblestone|cobbled_deepslate|blackstone"),
    ("stone_tool_materials", "cobblestone|cobbled_deepslate|blackstone"),
    ("stone_bricks", "stone_bricks|mossy_stone_bricks|cracked_stone_bricks|chiseled_stone_bricks"),
    ("soul_fire_base_blocks", "soul_sand|soul_soil"), ("metal_nuggets", "*_nugget"), ("harness", "*_harness"),
];

/// The items that packs, the game's own among them, still tell by an old name and a number.
#[rustfmt::skip]
const NUMBERED: [(&str, &str); 5] = [
    ("dye", "ink_sac red_dye green_dye cocoa_beans lapis_lazuli purple_dye cyan_dye light_gray_dye gray_dye pink_dye lime_dye
        yellow_dye light_blue_dye magenta_dye orange_dye bone_meal black_dye brown_dye blue_dye white_dye"),
    ("boat", "oak_boat spruce_boat birch_boat jungle_boat acacia_boat dark_oak_boat mangrove_boat"),
    ("chest_boat", "oak_chest_boat spruce_chest_boat birch_chest_boat jungle_chest_boat acacia_chest_boat dark_oak_chest_boat
        mangrove_chest_boat"),
    ("coal", "coal charcoal"), ("bucket", "bucket milk_bucket"),
];

/// The recipes of a pack.
#[derive(Debug, Default)]
pub struct Pack {
    /// Those of crafters and furnaces, with the lowest `priority` first.
    pub recipes: Vec<Recipe>,
    /// The files with such a recipe that could not be used, such as one with an unknown tag.
    pub skipped: Vec<String>,
}

/// Reads a folder, a zipped pack or one `.json` file.
pub fn read(path: &Path, progress: &Progress) -> Result<Pack> {
    let (mut found, mut skipped) = (Vec::new(), Vec::new());
    let mut visit = |name: String, file: &mut dyn Read| {
        if name.to_ascii_lowercase().ends_with(".json") {
            let text = source::text(file)?;
            match text.contains("minecraft:recipe_").then(|| parse(&text)) {
                Some(Some(recipes)) => found.extend(recipes),
                Some(None) => skipped.push(name),
                None => {}
            }
            limits::RECORDS.check(found.len())?;
        }
        Ok(progress.advance(0)?)
    };
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry.map_err(std::io::Error::from)?;
        let name = entry.path().display().to_string();
        if entry.path().is_file()
            && (entry.depth() == 0 || name.to_ascii_lowercase().ends_with(".json"))
        {
            let (start, mut file) =
                source::peek(source::open(entry.path(), progress)?, content::START)?;
            match Content::of(&start) {
                Some(Content::Zip) => archive::each_in_zip(file, progress, &mut visit)?,
                _ => visit(name, &mut file)?,
            }
        }
    }
    if found.is_empty() && skipped.is_empty() {
        return Err(Cause::Foreign(
            "a behaviour pack with recipes for crafting or smelting",
        ));
    }
    found.sort_by_key(|&(priority, _)| priority);
    let recipes = found.into_iter().map(|(_, recipe)| recipe).collect();
    Ok(Pack { recipes, skipped })
}

/// A file's recipe at each station that is simulated, with its priority.
fn parse(text: &str) -> Option<Vec<(i64, Recipe)>> {
    let file: Value = jsonc_parser::parse_to_serde_value(text, &Default::default()).ok()?;
    let (kind, body) = (file.as_object()?.iter())
        .find_map(|(key, body)| Some((key.strip_prefix("minecraft:recipe_")?, body)))?;
    let stations = listed(&body["tags"]).filter_map(|tag| match (kind, tag.as_str()?) {
        ("shaped" | "shapeless", "crafting_table") => Some(kind),
        ("furnace", station @ ("furnace" | "blast_furnace" | "smoker")) => Some(station),
        _ => None,
    });
    let recipe = |station| {
        let inputs = match kind {
            "shaped" => {
                let cell = |key: char| {
                    if key == ' ' {
                        Some(".".into())
                    } else {
                        ingredient(&body["key"][key.to_string()])
                    }
                };
                let row = |row: &Value| {
                    Some(
                        row.as_str()?
                            .chars()
                            .map(cell)
                            .collect::<Option<Vec<_>>>()?
                            .join(" "),
                    )
                };
                listed(&body["pattern"])
                    .map(row)
                    .collect::<Option<Vec<_>>>()?
                    .join(" / ")
            }
            "shapeless" => {
                let copies =
                    |item| Some(vec![ingredient(item)?; count(item).min(9).into()].join(" "));
                listed(&body["ingredients"])
                    .map(copies)
                    .collect::<Option<Vec<_>>>()?
                    .join(" ")
            }
            _ => ingredient(&body["input"])?,
        };
        let results = listed(
            &body[if kind == "furnace" {
                "output"
            } else {
                "result"
            }],
        );
        let results = results.map(|it| Some(format!("{} {}", count(it), item(it)?)));
        let text = format!(
            "{station}: {inputs} > {}",
            results.collect::<Option<Vec<_>>>()?.iter().join(", ")
        );
        Some((body["priority"].as_i64().unwrap_or(0), text.parse().ok()?))
    };
    stations.map(recipe).collect()
}

/// The entries of a list, or one value that stands for a list of itself.
fn listed(value: &Value) -> impl Iterator<Item = &Value> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
}

fn count(item: &Value) -> u8 {
    item["count"]
        .as_u64()
        .map_or(1, |count| count.min(u8::MAX.into()) as u8)
}

fn ingredient(value: &Value) -> Option<String> {
    let Some(tag) = value["tag"].as_str() else {
        return item(value);
    };
    let known = TAGS
        .iter()
        .find(|(name, _)| tag.strip_prefix("minecraft:") == Some(name));
    known.map(|&(_, items)| items.to_owned())
}

/// An item's name, if it is known.
fn item(value: &Value) -> Option<String> {
    let name = value.as_str().or(value["item"].as_str())?;
    let (name, variant) = match name
        .rsplit_once(':')
        .map(|(name, variant)| (name, variant.parse()))
    {
        Some((name, Ok(variant))) => (name, variant),
        _ => (name, value["data"].as_i64().unwrap_or(0)),
    };
    let old = name.strip_prefix("minecraft:").unwrap_or(name);
    if let Some((_, items)) = NUMBERED.iter().find(|(name, _)| *name == old) {
        let mut items = items.split_whitespace();
        return match variant {
            -1 | ANY_VARIANT => Some(items.join("|")),
            _ => items.nth(variant.try_into().ok()?).map(str::to_owned),
        };
    }
    let is_word = name
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_:.-".contains(c));
    let name = StoredItem::of(name)
        .filter(|_| is_word && matches!(variant, -1 | 0 | ANY_VARIANT))?
        .name;
    Some(name)
}
