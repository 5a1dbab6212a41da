//! How each block treats power, dust and pistons.

use serde::{Deserialize, Serialize};

use crate::world::{Block, StateValue, States};

/// The kinds of block that have no behaviour of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Substance {
    /// A full opaque cube, or a double slab.
    Solid,
    /// Glass, or a sea lantern.
    Glass,
    /// Glowstone, a top slab or upturned stairs: dust climbs it but does not come down.
    Ledge,
    /// Slime.
    Slime,
    /// Honey.
    Honey,
    /// Glazed terracotta, which is pushed but never pulled.
    Glazed,
    /// Obsidian and the like, which no piston moves.
    Immovable,
    /// A bottom slab, a fence or anything else that cannot hold dust.
    Partial,
    /// A heavy core: partial, and pushed but never pulled.
    HeavyCore,
    /// A plant, a cake or anything else that a push destroys.
    Fragile,
}

/// What a piston does to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mobility {
    /// It is pushed and pulled.
    Movable,
    /// It is pushed, but never pulled or dragged.
    PushOnly,
    /// A push breaks it and a pull ignores it.
    Breaks,
    /// It stops the piston.
    Immovable,
}

/// A block's physical properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    /// Whether it passes power on.
    pub conducts: bool,
    /// Whether it stops dust from stepping past its edge.
    pub cuts_dust: bool,
    /// Whether dust and other small parts can stand on it.
    pub holds_dust: bool,
    /// Whether dust on top of it passes power down a step.
    pub steps_down: bool,
    /// What a piston does to it.
    pub mobility: Mobility,
}

impl Material {
    pub(super) const PARTIAL: Self = Self {
        conducts: false,
        cuts_dust: false,
        holds_dust: false,
        steps_down: false,
        mobility: Mobility::Movable,
    };
    pub(super) const LEDGE: Self = Self {
        holds_dust: true,
        ..Self::PARTIAL
    };
    pub(super) const GLASS: Self = Self {
        steps_down: true,
        ..Self::LEDGE
    };
    const STICKY: Self = Self {
        cuts_dust: true,
        ..Self::GLASS
    };
    pub(super) const SOLID: Self = Self {
        conducts: true,
        ..Self::STICKY
    };
    pub(super) const FRAGILE: Self = Self::PARTIAL.with(Mobility::Breaks);

    pub(super) const fn with(self, mobility: Mobility) -> Self {
        Self { mobility, ..self }
    }

    /// The material of any block. Terraria's tiles neither conduct nor move.
    pub fn of(block: Block) -> Self {
        match block {
            Block::Air => Self::FRAGILE,
            Block::Minecraft(block) => block.part.material(),
            Block::Terraria(tile) if tile.is_solid() => Self::GLASS.with(Mobility::Immovable),
            Block::Terraria(_) => Self::PARTIAL.with(Mobility::Immovable),
        }
    }
}

/// The last words of the names in each class; any other block is a full cube.
#[rustfmt::skip]
const CLASSES: [(Substance, &[&str]); 7] = [
    (Substance::Glass, &["glass", "sea_lantern", "sealantern", "ice", "beacon", "tnt", "copper_grate"]),
    (Substance::Ledge, &["glowstone", "cauldron", "composter", "scaffolding"]),
    (Substance::Glazed, &["glazed_terracotta"]),
    (Substance::HeavyCore, &["heavy_core"]),
    (Substance::Immovable, &[
        "obsidian", "bedrock", "barrier", "reinforced_deepslate", "command_block", "structure_block",
        "respawn_anchor", "lodestone", "spawner", "end_portal_frame", "ender_chest", "enchanting_table",
        "invisiblebedrock",
    ]),
    (Substance::Partial, &[
        "fence", "wall", "pane", "bars", "leaves", "leaves2", "carpet", "rail", "chain", "rod", "anvil",
        "farmland", "path", "brewing_stand", "lectern", "grindstone", "stonecutter_block", "conduit",
        "sensor", "campfire", "structure_void", "light_block", "light", "leaves_flowered",
    ]),
    (Substance::Fragile, &[
        "cake", "torch", "sign", "banner", "head", "skull", "bed", "ladder", "lantern", "candle", "vine",
        "sapling", "flower", "pot", "tulip", "dandelion", "poppy", "tallgrass", "short_grass", "tall_grass",
        "fern", "bush", "wheat", "mushroom", "cactus", "water", "lava", "fire", "web", "cobweb",
        "snow_layer", "frame", "tripwire", "trip_wire", "tripwire_hook", "deadbush", "allium",
        "blue_orchid", "azure_bluet", "oxeye_daisy", "cornflower", "lily_of_the_valley", "double_plant",
        "sunflower", "lilac", "peony",
    ]),
];

impl Substance {
    /// The substance of a block with this name and these states, in either edition's spelling.
    pub fn of(name: &str, states: &States) -> Self {
        let says = |key: &str, value: StateValue| states.get(key) == Some(&value);
        let upper = says("top_slot_bit", true.into())
            || says("upside_down_bit", true.into())
            || ["minecraft:vertical_half", "type", "half"]
                .iter()
                .any(|key| says(key, "top".into()));
        // Some of Bedrock's old names had capitals.
        let name = &*name.to_ascii_lowercase();
        match name {
            // Java's blocks of these names, told from Bedrock's by their states.
            "snow" if states.contains_key("layers") => Self::Fragile,
            "stonecutter" if states.contains_key("facing") => Self::Partial,
            _ if name.starts_with("potted_") => Self::Fragile,
            _ if name.starts_with("light_block_") => Self::Partial,
            "slime" => Self::Slime,
            "honey_block" => Self::Honey,
            "packed_ice" | "blue_ice" | "jack_o_lantern" => Self::Solid,
            _ if name.contains("double_") && name.contains("slab") => Self::Solid,
            _ if says("type", "double".into()) => Self::Solid,
            _ if name.contains("slab") || name.ends_with("stairs") => {
                if upper {
                    Self::Ledge
                } else {
                    Self::Partial
                }
            }
            _ => CLASSES
                .iter()
                .find(|(_, endings)| {
                    endings
                        .iter()
                        .any(|ending| super::names::ends_in(name, ending))
                })
                .map_or(Self::Solid, |&(substance, _)| substance),
        }
    }

    pub(super) fn material(self) -> Material {
        match self {
            Self::Solid => Material::SOLID,
            Self::Glass => Material::GLASS,
            Self::Ledge => Material::LEDGE,
            Self::Slime | Self::Honey => Material::STICKY,
            Self::Glazed => Material::SOLID.with(Mobility::PushOnly),
            Self::Immovable => Material::SOLID.with(Mobility::Immovable),
            Self::Partial => Material::PARTIAL,
            Self::HeavyCore => Material::PARTIAL.with(Mobility::PushOnly),
            Self::Fragile => Material::FRAGILE,
        }
    }
}
