//! How items stack.

/// The most that any item stacks to.
pub const FULL_STACK: u8 = 64;

/// How many of an item fit in a slot.
pub fn stack_limit(name: &str) -> u8 {
    let last_word = name.rsplit('_').next().unwrap_or(name);
    match (name, last_word) {
        ("bucket" | "egg" | "blue_egg" | "brown_egg" | "honey_bottle" | "written_book", _)
        | (_, "pearl" | "snowball" | "sign" | "banner")
        | ("armor_stand", _) => 16,
        ("enchanted_book" | "writable_book" | "flint_and_steel" | "fishing_rod", _)
        | ("totem_of_undying" | "goat_horn", _)
        | (_, "spear" | "harness" | "pattern")
        | (_, "sword" | "pickaxe" | "axe" | "shovel" | "hoe" | "mace" | "trident" | "shears")
        | (_, "helmet" | "chestplate" | "leggings" | "boots" | "elytra" | "shield" | "armor")
        | (_, "bow" | "crossbow" | "brush" | "spyglass" | "saddle" | "bundle" | "bucket")
        | (_, "potion" | "stew" | "soup" | "cake" | "bed" | "box" | "boat" | "raft" | "minecart") => {
            1
        }
        _ if name.starts_with("music_disc") || name.ends_with("on_a_stick") => 1,
        _ => FULL_STACK,
    }
}
