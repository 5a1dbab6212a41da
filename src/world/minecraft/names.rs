//! Which name means which part.

use std::{collections::BTreeSet, sync::LazyLock};

use super::{Arm, Delay, Part, Pitch, PlateKind, Strength, Substance};
use crate::world::{Dir, States, terraria::KINDS, text};

/// Everyday names for parts whose game names are awkward, as `(ours, the game's)`.
const SHORT_NAMES: [(&str, &str); 7] = [
    ("dust", "redstone_wire"),
    ("repeater", "unpowered_repeater"),
    ("comparator", "unpowered_comparator"),
    ("lamp", "redstone_lamp"),
    ("note_block", "noteblock"),
    ("piston_head", "piston_arm_collision"),
    ("sticky_piston_head", "sticky_piston_arm_collision"),
];

/// Names from older versions and from Java Edition, as `(theirs, today's)`.
const OTHER_NAMES: [(&str, &str); 14] = [
    ("pistonarmcollision", "piston_arm_collision"),
    ("stickypistonarmcollision", "sticky_piston_arm_collision"),
    ("movingblock", "moving_block"),
    ("moving_piston", "moving_block"),
    ("redstone_wall_torch", "redstone_torch"),
    ("dragon_wall_head", "dragon_head"),
    ("slime_block", "slime"),
    ("redstone_dust", "redstone_wire"),
    ("daylight_sensor", "daylight_detector"),
    ("oak_button", "wooden_button"),
    ("oak_pressure_plate", "wooden_pressure_plate"),
    ("oak_door", "wooden_door"),
    ("oak_trapdoor", "trapdoor"),
    ("oak_fence_gate", "fence_gate"),
];

/// Blocks whose name changes with their state, as `(at rest, otherwise)`.
const STATE_NAMES: [(&str, &str); 5] = [
    ("redstone_torch", "unlit_redstone_torch"),
    ("unpowered_repeater", "powered_repeater"),
    ("unpowered_comparator", "powered_comparator"),
    ("redstone_lamp", "lit_redstone_lamp"),
    ("daylight_detector", "daylight_detector_inverted"),
];

/// The names that Bedrock has, and the others that either edition has or had. Both are sorted.
static GAME_NAMES: LazyLock<Vec<Vec<&str>>> =
    LazyLock::new(|| paragraphs(include_str!("../../../assets/minecraft_blocks.txt")));

/// Every name that either edition has given a block, and ours.
pub(super) static LISTED: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    let aliases = SHORT_NAMES
        .iter()
        .chain(&OTHER_NAMES)
        .map(|&(alias, _)| alias);
    of_the_games()
        .chain(aliases)
        .chain(["wire_sender", "wire_receiver"])
        .collect()
});

/// The lines of a table in `assets`, without comments and blank ones.
pub(super) fn table_lines(table: &str) -> impl Iterator<Item = &str> {
    let lines = table.lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The words of each paragraph of a table in `assets`.
pub(super) fn paragraphs(table: &str) -> Vec<Vec<&str>> {
    let lines = Vec::from_iter(table.lines().filter(|line| !line.starts_with('#')));
    let words = lines
        .split(|line| line.is_empty())
        .map(|paragraph| Vec::from_iter(paragraph.iter().flat_map(|line| line.split_whitespace())));
    words.collect()
}

/// Every name that either edition has given a block.
pub(super) fn of_the_games() -> impl Iterator<Item = &'static str> {
    GAME_NAMES.iter().flatten().copied()
}

/// Whether Bedrock has a block of this name today.
pub(super) fn is_bedrocks(name: &str) -> bool {
    GAME_NAMES[0].binary_search(&name).is_ok()
}

/// The part of a name that the first `*` of a pattern stands for, or all of it if there is no `*`.
/// A pattern may also end in a second `*`.
pub(super) fn stem<'a>(pattern: &str, name: &'a str) -> Option<&'a str> {
    let Some((start, end)) = pattern.split_once('*') else {
        return (pattern == name).then_some(name);
    };
    let rest = name.strip_prefix(start)?;
    match end.strip_suffix('*') {
        Some(middle) => Some(rest.split_once(middle)?.0),
        None => rest.strip_suffix(end),
    }
}

/// Whether a block of this name is known to exist.
pub(super) fn is_listed(name: &str) -> bool {
    LISTED.contains(&*listed_case(name))
}

/// A name as the tables have it. Before 1.18.30, some of Bedrock's had capitals, as `seaLantern`.
pub(super) fn listed_case(name: &str) -> String {
    let name = without_namespace(name);
    let lower = name.to_ascii_lowercase();
    if LISTED.contains(&*lower) {
        lower
    } else {
        name.to_owned()
    }
}

/// The name, from either game, that a mistyped one most resembles.
pub(super) fn nearest(name: &str) -> String {
    let bare = name.rsplit(':').next().unwrap_or_default();
    let tiles = KINDS.iter().map(|kind| ("terraria:", kind.name));
    let all = LISTED.iter().map(|&listed| ("", listed)).chain(tiles);
    let (namespace, nearest) = all
        .min_by_key(|(_, known)| text::distance(bare, known))
        .unwrap_or_default();
    format!("{namespace}{nearest}")
}

/// Whether the name is that of empty space.
pub fn is_air(name: &str) -> bool {
    matches!(without_namespace(name), "air" | "cave_air" | "void_air")
}

/// Whether the game would give this block a part in a circuit that it does not get here.
pub fn is_unsimulated_circuit_part(name: &str) -> bool {
    #[rustfmt::skip]
    const ENDINGS: [&str; 15] = [
        "rail", "tnt", "tripwire", "trip_wire", "tripwire_hook", "command_block", "sculk_sensor",
        "lectern", "lightning_rod", "crafter", "jukebox", "bell", "trapped_chest", "composter", "cauldron",
    ];
    ENDINGS.iter().any(|ending| ends_in(name, ending))
}

/// Whether the name's last words are `ending`.
pub fn ends_in(name: &str, ending: &str) -> bool {
    name.strip_suffix(ending)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('_'))
}

pub(super) fn without_namespace(name: &str) -> &str {
    name.trim_start_matches("minecraft:")
}

/// Today's Bedrock name for any accepted name.
pub(super) fn current_name(name: &str) -> &str {
    let name = without_namespace(name);
    let mut renames = SHORT_NAMES.iter().chain(&OTHER_NAMES);
    renames
        .find(|(other, _)| other.eq_ignore_ascii_case(name))
        .map_or(name, |&(_, current)| current)
}

/// The name to show for a block's name at rest.
pub(super) fn short_name(name: &str) -> &str {
    SHORT_NAMES
        .iter()
        .find(|&&(_, game)| game == name)
        .map_or(name, |&(short, _)| short)
}

/// The name that the block has at rest.
pub(super) fn resting_name(name: &str) -> &str {
    STATE_NAMES
        .iter()
        .find(|&&(_, other)| other == name)
        .map_or(name, |&(resting, _)| resting)
}

/// The game's name for a block in its present state.
pub(super) fn name_in_state(resting: &str, part: Part) -> &str {
    let changed = match part {
        Part::Torch { lit, .. } => !lit,
        Part::Repeater { lit, .. } | Part::Lamp { lit } => lit,
        Part::Comparator { strength, .. } => strength.is_on(),
        Part::DaylightSensor { inverted, .. } => inverted,
        _ => false,
    };
    let other = STATE_NAMES
        .iter()
        .find(|&&(name, _)| changed && name == resting);
    other.map_or(resting, |&(_, other)| other)
}

/// The part that a current name stands for, as it is when newly placed.
pub(super) fn part_named(name: &str, states: &States) -> Part {
    let (facing, support, strength) = (Dir::East, Dir::Down, Strength::MIN);
    let resting = resting_name(name);
    let changed = resting != name;
    let (sticky, iron) = (name.starts_with("sticky_"), name.starts_with("iron_"));
    let stone = name.contains("stone_");
    match resting {
        "redstone_wire" => Part::Dust { strength },
        "lever" => Part::Lever {
            support,
            on: false,
            east_west: false,
        },
        "redstone_block" => Part::RedstoneBlock,
        "daylight_detector" => Part::DaylightSensor {
            inverted: changed,
            strength,
        },
        "target" => Part::Target,
        "redstone_torch" => Part::Torch {
            support,
            lit: !changed,
        },
        "unpowered_repeater" => Part::Repeater {
            facing,
            delay: Delay::MIN,
            lit: changed,
        },
        "unpowered_comparator" => Part::Comparator {
            facing,
            subtract: false,
            strength: Strength::full_if(changed),
        },
        "observer" => Part::Observer { facing, lit: false },
        "redstone_lamp" => Part::Lamp { lit: changed },
        "noteblock" => Part::NoteBlock { pitch: Pitch::MIN },
        "dragon_head" => Part::DragonHead {
            support,
            powered: false,
        },
        "dropper" => Part::Dropper {
            facing,
            triggered: false,
        },
        "dispenser" => Part::Dispenser {
            facing,
            triggered: false,
        },
        "hopper" => Part::Hopper {
            facing: Dir::Down,
            locked: false,
        },
        "chest" | "trapped_chest" => Part::Chest {
            facing: Dir::South,
            pair: None,
        },
        "barrel" => Part::Barrel { facing: Dir::Up },
        "piston" | "sticky_piston" => Part::Piston {
            facing,
            sticky,
            arm: Arm::Retracted,
        },
        "piston_arm_collision" | "sticky_piston_arm_collision" => {
            Part::PistonHead { facing, sticky }
        }
        "moving_block" => Part::Moving,
        "wire_sender" => Part::WireSender { powered: false },
        "wire_receiver" => Part::WireReceiver { on: false },
        "light_weighted_pressure_plate" => Part::Plate {
            kind: PlateKind::Light,
            strength,
        },
        "heavy_weighted_pressure_plate" => Part::Plate {
            kind: PlateKind::Heavy,
            strength,
        },
        _ if name.ends_with("_pressure_plate") => Part::Plate {
            kind: if stone {
                PlateKind::Stone
            } else {
                PlateKind::Wood
            },
            strength,
        },
        _ if name.ends_with("_button") => Part::Button {
            support,
            pressed: false,
            wooden: !stone,
        },
        _ if name.ends_with("_door") => Part::Door {
            facing,
            open: false,
            upper: false,
            right_hinge: false,
            iron,
        },
        _ if ends_in(name, "trapdoor") => Part::Trapdoor {
            facing,
            open: false,
            upper: false,
            iron,
        },
        _ if ends_in(name, "fence_gate") => Part::FenceGate {
            facing,
            open: false,
            in_wall: false,
        },
        _ if ends_in(name, "copper_bulb") => Part::Bulb {
            lit: false,
            powered: false,
        },
        _ => Part::Plain {
            substance: Substance::of(name, states),
        },
    }
}

/// The resting name of the commonest block that plays a part.
pub(super) fn usual_name(part: Part) -> &'static str {
    match part {
        Part::Plain { substance } => match substance {
            Substance::Solid => "stone",
            Substance::Glass => "glass",
            Substance::Ledge => "glowstone",
            Substance::Slime => "slime",
            Substance::Honey => "honey_block",
            Substance::Glazed => "white_glazed_terracotta",
            Substance::Immovable => "obsidian",
            Substance::Partial => "oak_fence",
            Substance::HeavyCore => "heavy_core",
            Substance::Fragile => "cake",
        },
        Part::Dust { .. } => "redstone_wire",
        Part::Lever { .. } => "lever",
        Part::Button { wooden: true, .. } => "wooden_button",
        Part::Button { .. } => "stone_button",
        Part::Plate { kind, .. } => match kind {
            PlateKind::Stone => "stone_pressure_plate",
            PlateKind::Wood => "wooden_pressure_plate",
            PlateKind::Light => "light_weighted_pressure_plate",
            PlateKind::Heavy => "heavy_weighted_pressure_plate",
        },
        Part::RedstoneBlock => "redstone_block",
        Part::DaylightSensor { .. } => "daylight_detector",
        Part::Target => "target",
        Part::Torch { .. } => "redstone_torch",
        Part::Repeater { .. } => "unpowered_repeater",
        Part::Comparator { .. } => "unpowered_comparator",
        Part::Observer { .. } => "observer",
        Part::Lamp { .. } => "redstone_lamp",
        Part::Bulb { .. } => "copper_bulb",
        Part::Door { iron: true, .. } => "iron_door",
        Part::Door { .. } => "wooden_door",
        Part::Trapdoor { iron: true, .. } => "iron_trapdoor",
        Part::Trapdoor { .. } => "trapdoor",
        Part::FenceGate { .. } => "fence_gate",
        Part::NoteBlock { .. } => "noteblock",
        Part::DragonHead { .. } => "dragon_head",
        Part::Dropper { .. } => "dropper",
        Part::Dispenser { .. } => "dispenser",
        Part::Hopper { .. } => "hopper",
        Part::Chest { .. } => "chest",
        Part::Barrel { .. } => "barrel",
        Part::Piston { sticky: true, .. } => "sticky_piston",
        Part::Piston { .. } => "piston",
        Part::PistonHead { sticky: true, .. } => "sticky_piston_arm_collision",
        Part::PistonHead { .. } => "piston_arm_collision",
        Part::Moving => "moving_block",
        Part::WireSender { .. } => "wire_sender",
        Part::WireReceiver { .. } => "wire_receiver",
    }
}
