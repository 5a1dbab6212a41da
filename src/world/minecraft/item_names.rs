//! Which items exist, and what Bedrock calls those of Java.

use std::{collections::BTreeSet, sync::LazyLock};

use itertools::iproduct;

use super::{Block, Dye, Stored, fits, names, states};
use crate::world::{ItemStack, States, text};

/// The items that are not called as their blocks are, as `(another name, Bedrock's)`.
const RENAMED: [(&str, &str); 18] = [
    ("cactus_green", "green_dye"),
    ("dandelion_yellow", "yellow_dye"),
    ("dust", "redstone"),
    ("glow_item_frame", "glow_frame"),
    ("item_frame", "frame"),
    ("map", "empty_map"),
    ("pottery_shard_archer", "archer_pottery_sherd"),
    ("pottery_shard_arms_up", "arms_up_pottery_sherd"),
    ("pottery_shard_prize", "prize_pottery_sherd"),
    ("pottery_shard_skull", "skull_pottery_sherd"),
    ("redstone_dust", "redstone"),
    ("reeds", "sugar_cane"),
    ("rose_red", "red_dye"),
    ("scute", "turtle_scute"),
    ("sign", "oak_sign"),
    ("tipped_arrow", "arrow"),
    ("tripwire", "string"),
    ("zombified_piglin_spawn_egg", "zombie_pigman_spawn_egg"),
];

/// Java's items that Bedrock has nothing like.
const JAVA_ONLY: [&str; 6] = [
    "debug_stick",
    "furnace_minecart",
    "knowledge_book",
    "spectral_arrow",
    "test_block",
    "test_instance_block",
];

/// Bedrock's items that Java has nothing like.
const BEDROCK_ONLY: &str = "agent_spawn_egg balloon banner_pattern bleach board boat chemistry_table chest_boat
    colored_torch_* compound dye glow_stick hard_* ice_bomb medicine npc_spawn_egg rapid_fertilizer sparkler spawn_egg";

/// The items whose names in Java are not ours, nor those of the blocks with our names, as `(Bedrock's, Java's)`.
const IN_JAVA: [(&str, &str); 7] = [
    ("beetroot", "beetroot"),
    ("empty_map", "map"),
    ("frame", "item_frame"),
    ("glow_frame", "glow_item_frame"),
    ("lodestone_compass", "compass"),
    ("netherbrick", "nether_brick"),
    ("zombie_pigman_spawn_egg", "zombified_piglin_spawn_egg"),
];

/// Bedrock's items that have no block's name.
static ITEMS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let mut items = BTreeSet::new();
    for words in names::paragraphs(include_str!("../../../assets/minecraft_items.txt")) {
        match words.iter().position(|&word| word == ">") {
            Some(at) => {
                let pairs = iproduct!(&words[..at], &words[at + 1..]);
                items.extend(pairs.map(|(first, last)| format!("{first}_{last}")));
            }
            None => items.extend(words.into_iter().map(str::to_owned)),
        }
    }
    items
});

/// An item as Bedrock stores it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredItem {
    /// Its name, without `minecraft:`.
    pub name: String,
    /// The number that tells a bed's or a banner's colour.
    pub variant: Option<u8>,
}

impl StoredItem {
    /// The item with a name from either edition or from an add-on, unless Bedrock has nothing like
    /// it. A name that both editions use means Bedrock's item.
    pub fn of(name: &str) -> Option<Self> {
        let name = names::without_namespace(name);
        let renamed = RENAMED.iter().find(|&&(other, _)| other == name);
        let name = renamed.map_or(name, |&(_, own)| own);
        let (name, variant) = if name.contains(':') || ITEMS.contains(name) {
            (name.to_owned(), None)
        } else {
            let name = Some(names::current_name(name)).filter(|name| names::is_listed(name))?;
            let block = Stored::of(name, States::new())?;
            let dye = block.in_entity.get("color").and_then(Dye::of_state);
            match dye {
                Some(dye) if block.name == "bed" => (block.name, Some(dye.number())),
                Some(dye) => ("banner".to_owned(), Some(dye.banner_number())),
                None => (block.name, None),
            }
        };
        Some(Self { name, variant })
    }
}

impl Dye {
    /// Its name in those of Java's blocks and items.
    pub fn name(self) -> &'static str {
        const NAMES: &str = "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black";
        NAMES
            .split(' ')
            .nth(self.number().into())
            .unwrap_or_default()
    }
}

impl ItemStack {
    /// Java's name for its item, without `minecraft:`, unless Java has nothing like it.
    pub fn java_name(&self) -> Option<String> {
        let Some(item) = StoredItem::of(&self.name) else {
            return JAVA_ONLY.contains(&&*self.name).then(|| self.name.clone());
        };
        let (name, variant) = (&*item.name, item.variant.filter(|_| item.name != self.name));
        let variant = variant.unwrap_or(self.variant as u8);
        let dyed = |number: Option<u8>| Some(format!("{}_{name}", Dye::from_repr(number?)?.name()));
        match name {
            _ if let Some(&(_, java)) = IN_JAVA.iter().find(|it| it.0 == name) => Some(java.into()),
            _ if fits(BEDROCK_ONLY, name) => None,
            "bed" => dyed(Some(variant)),
            "banner" => dyed(Dye::Black.number().checked_sub(variant)),
            "arrow" if variant > 0 => Some("tipped_arrow".into()),
            // The names of Bedrock's old blocks, such as `wool`, are among its items still.
            _ if ITEMS.contains(name)
                && (!names::is_listed(name) || states::JAVA_NAMES.contains(&name)) =>
            {
                Some(item.name)
            }
            _ if name.contains(':') => Some(item.name),
            _ => {
                // An item goes by the name of the block that stands on the floor.
                let (java, _) = Block::from_bedrock(name, States::new()).java_spelling()?;
                Some(java.replace("wall_", ""))
            }
        }
    }
}

/// No item has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no item `{name}`; the nearest is `{nearest}`")]
pub struct UnknownItem {
    /// The name given.
    pub name: String,
    /// The most similar known name.
    pub nearest: String,
}

/// The name under which a container holds the item that someone typed. That is Bedrock's, so that
/// the two editions' names stack, unless only Java's tells the item from others.
///
/// ```
/// use tickloom::world::minecraft::item_named;
///
/// assert_eq!(item_named("minecraft:Slime Block")?, "slime");
/// assert_eq!(item_named("stik").unwrap_err().nearest, "stick");
/// # Ok::<(), tickloom::world::minecraft::UnknownItem>(())
/// ```
pub fn item_named(typed: &str) -> Result<String, UnknownItem> {
    let name = typed.trim().to_lowercase().replace(' ', "_");
    let name = names::without_namespace(&name);
    match StoredItem::of(name) {
        Some(item) if item.variant.is_none() => Ok(item.name),
        None if !JAVA_ONLY.contains(&name) => Err(UnknownItem {
            name: name.escape_debug().to_string(),
            nearest: nearest(name).to_owned(),
        }),
        _ => Ok(name.to_owned()),
    }
}

fn nearest(name: &str) -> &'static str {
    let known = (ITEMS.iter().map(String::as_str))
        .chain(RENAMED.map(|(other, _)| other))
        .chain(JAVA_ONLY)
        .chain(names::of_the_games());
    let nearest = known.min_by_key(|known| text::distance(name, known));
    nearest.unwrap_or_default()
}
