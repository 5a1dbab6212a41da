//! How items stack, and what potions are called.

use super::{UnknownItem, item_named};
use crate::world::ItemStack;

/// The most that any item stacks to.
pub const FULL_STACK: u8 = 64;

/// The potions, in the order of Bedrock's numbers.
#[rustfmt::skip]
pub(crate) const POTIONS: [&str; 47] = [
    "water", "mundane", "long_mundane", "thick", "awkward", "night_vision", "long_night_vision",
    "invisibility", "long_invisibility", "leaping", "long_leaping", "strong_leaping",
    "fire_resistance", "long_fire_resistance", "swiftness", "long_swiftness", "strong_swiftness",
    "slowness", "long_slowness", "water_breathing", "long_water_breathing", "healing",
    "strong_healing", "harming", "strong_harming", "poison", "long_poison", "strong_poison",
    "regeneration", "long_regeneration", "strong_regeneration", "strength", "long_strength",
    "strong_strength", "weakness", "long_weakness", "wither", "turtle_master", "long_turtle_master",
    "strong_turtle_master", "slow_falling", "long_slow_falling", "strong_slowness", "wind_charged",
    "weaving", "oozing", "infested",
];

/// The items that hold a potion. Each brews into the next.
pub(super) const BOTTLES: [&str; 3] = ["potion", "splash_potion", "lingering_potion"];

/// How many of an item fit in a slot.
pub fn stack_limit(name: &str) -> u8 {
    let last_word = &name[name
        .bytes()
        .rposition(|byte| byte == b'_')
        .map_or(0, |at| at + 1)..];
    match (name, last_word) {
        ("bucket" | "egg" | "blue_egg" | "brown_egg" | "honey_bottle" | "written_book", _)
        | (_, "pearl" | "snowball" | "sign" | "banner") => 16,
        ("enchanted_book" | "writable_book" | "flint_and_steel" | "fishing_rod", _)
        | ("totem_of_undying" | "goat_horn" | "knowledge_book" | "debug_stick", _)
        | (_, "spear" | "harness" | "pattern")
        | (_, "sword" | "pickaxe" | "axe" | "shovel" | "hoe" | "mace" | "trident" | "shears")
        | (_, "helmet" | "chestplate" | "leggings" | "boots" | "elytra" | "shield" | "armor")
        | (_, "bow" | "crossbow" | "brush" | "spyglass" | "saddle" | "bundle" | "bucket")
        | (_, "potion" | "stew" | "soup" | "bed" | "box" | "boat" | "raft" | "minecart") => 1,
        _ if name.starts_with("music_disc") || name.ends_with("on_a_stick") => 1,
        _ => FULL_STACK,
    }
}

impl ItemStack {
    /// Some plain items with one of Bedrock's names, in slot 0.
    pub fn new(name: &str, count: u8) -> Self {
        Self {
            name: name.to_owned(),
            count,
            ..Self::default()
        }
    }

    /// One of the item that someone typed. A potion's kind comes first in its name.
    ///
    /// ```
    /// use tickloom::world::ItemStack;
    ///
    /// let potion = ItemStack::typed("Strong Healing Splash Potion")?;
    /// assert_eq!((&*potion.name, potion.variant), ("splash_potion", 22));
    /// assert_eq!(potion.label(), "strong_healing_splash_potion");
    /// # Ok::<(), tickloom::world::minecraft::UnknownItem>(())
    /// ```
    pub fn typed(text: &str) -> Result<Self, UnknownItem> {
        let text = text.trim().to_lowercase().replace(' ', "_");
        let potion = BOTTLES.into_iter().find_map(|bottle| {
            let kind = text.strip_suffix(bottle)?.strip_suffix('_')?;
            let variant = POTIONS.iter().position(|&known| known == kind)? as u16;
            Some(Self {
                variant,
                ..Self::new(bottle, 1)
            })
        });
        potion.map_or_else(|| Ok(Self::new(&item_named(&text)?, 1)), Ok)
    }

    /// Its name as [`Self::typed`] takes it.
    pub fn label(&self) -> String {
        match self.potion() {
            Some(kind) if self.variant > 0 => format!("{kind}_{}", self.name),
            _ => self.name.clone(),
        }
    }

    /// What is in it, if it is a potion.
    pub(super) fn potion(&self) -> Option<&'static str> {
        let kind = POTIONS.get(usize::from(self.variant)).copied();
        kind.filter(|_| BOTTLES.contains(&&*self.name))
    }

    /// Whether the two can share a slot.
    #[inline]
    pub fn stacks_with(&self, other: &Self) -> bool {
        (&self.name, self.variant, self.wear) == (&other.name, other.variant, other.wear)
            && self.native == other.native
            && self.contents == other.contents
    }

    /// How many more of an item its slot takes.
    #[inline]
    pub fn room_for(&self, item: &Self) -> u8 {
        match self.stacks_with(item) {
            true => stack_limit(&self.name).saturating_sub(self.count),
            false => 0,
        }
    }
}
