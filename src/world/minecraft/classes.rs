//! The classes that follow from a block's name: what it is made of, what a piston does to it, how
//! much sky light it takes, and what it drops.

use serde::{Deserialize, Serialize};

use super::{
    Block, Joint, Material, Mobility, Part,
    names::{self, first_fit},
};
use crate::world::{StateValue, States};

/// The shapes of the blocks that have no behaviour of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Substance {
    /// A full opaque cube, or a double slab.
    Solid,
    /// Soul sand or mud: solid, but what lands on it sinks into its cell.
    Sunken,
    /// A pumpkin, a melon or a barrier: solid, but no wall or fence joins it.
    Gourd,
    /// Glass, ice or a sea lantern.
    Glass,
    /// Glowstone: dust climbs it but does not come down.
    Glowstone,
    /// A top slab or upturned stairs, which treat dust as glowstone does.
    Ledge,
    /// Slime.
    Slime,
    /// Honey.
    Honey,
    /// A spawner, which cuts a dust step but does not conduct.
    Cage,
    /// Leaves, stairs or anything else of about full height that cannot hold dust.
    Partial,
    /// A bottom slab, a bed or anything else that reaches about half way up.
    Low,
    /// A carpet or a lily pad.
    Flat,
    /// A wooden fence.
    Fence,
    /// A fence of nether brick.
    NetherFence,
    /// A pane of glass, or bars.
    Pane,
    /// A flower, a sign or anything else with no body.
    Open,
    /// Water, fire, short grass or anything else that placing a block replaces.
    Yielding,
}

/// Any other block is a full cube.
#[rustfmt::skip]
const SUBSTANCES: &[(Substance, &str)] = &[
    (Substance::Solid, "packed_ice blue_ice dried_kelp_block *_coral_block *_mushroom_block mushroom_stem muddy_mangrove_roots"),
    (Substance::Sunken, "soul_sand mud"),
    (Substance::Gourd, "*pumpkin melon_block barrier"),
    (Substance::Glass, "*glass sea_lantern ice frosted_ice beacon *copper_grate"),
    (Substance::Glowstone, "glowstone"),
    (Substance::Slime, "slime"),
    (Substance::Honey, "honey_block"),
    (Substance::Cage, "*_spawner vault"),
    (Substance::NetherFence, "nether_brick_fence"),
    (Substance::Fence, "*_fence"),
    (Substance::Pane, "*_pane *_bars"),
    (Substance::Flat, "*_carpet waterlily"),
    (Substance::Low, "*_slab *bed *campfire *_head *_skull *candle *lantern flower_pot enchanting_table stonecutter_block
        heavy_core conduit turtle_egg sea_pickle *_bud amethyst_cluster dried_ghast"),
    (Substance::Partial, "*_stairs *leaves* *chain end_rod farmland grass_path grindstone ender_chest cactus bamboo *azalea
        chorus_* cocoa pointed_dripstone sulfur_spike sniffer_egg mangrove_roots border_block chalkboard camera"),
    (Substance::Yielding, "*water *lava *fire bubble_column short_grass tall_grass *_dry_grass *fern deadbush bush seagrass
        vine glow_lichen leaf_litter nether_sprouts crimson_roots warped_roots hanging_roots light_block* structure_void"),
    (Substance::Open, "*portal end_gateway powder_snow"),
];

/// The official server's classes. Any other block is pushed and pulled.
#[rustfmt::skip]
const MOBILITIES: &[(Mobility, &str)] = &[
    (Mobility::Immovable, "*obsidian *bedrock reinforced_deepslate lodestone potent_sulfur beacon jukebox grindstone
        enchanting_table ender_chest respawn_anchor creaking_heart vault *_spawner *sculk_sensor sculk_shrieker
        sculk_catalyst *portal end_portal_frame end_gateway *command_block structure_* jigsaw barrier border_block allow
        deny chalkboard client_request_placeholder_block moving_block *arm_collision"),
    (Mobility::PushOnly, "*_glazed_terracotta heavy_core"),
    (Mobility::Breaks, "redstone_wire *torch colored_torch_* *_repeater *_comparator lever *_button *_pressure_plate
        trip_wire tripwire_hook *_door *_sign *_banner bed straw_bed *cake *_head *_skull *frame *campfire *_pot *_statue
        ladder scaffolding web *_shulker_box *leaves* *pumpkin melon_block *moss_block budding_amethyst suspicious_*
        cactus* chorus_* dragon_egg wheat carrots potatoes beetroot nether_wart melon_stem pumpkin_stem *_crop reeds
        bamboo kelp *_sapling *_propagule *azalea *bush *_shrub *fern *grass *vine* *dripleaf* *_mushroom *_fungus
        crimson_roots warped_roots hanging_roots nether_sprouts *moss_carpet *_moss glow_lichen leaf_litter waterlily
        *_tulip *dandelion *blossom cornflower sunflower torchflower wildflowers allium azure_bluet blue_orchid lilac
        lily_of_the_valley oxeye_daisy peony pink_petals pitcher_plant poppy wither_rose *_coral *_fan sea_pickle *_bud
        amethyst_cluster pointed_dripstone sulfur_spike sculk_vein resin_clump snow_layer turtle_egg frog_spawn *water
        *lava *fire bubble_column"),
];

/// Where Java's differ, for blocks with no behaviour of their own.
#[rustfmt::skip]
const JAVA_MOBILITIES: &[(Mobility, &str)] = &[
    (Mobility::Immovable, "*_sign *_banner *campfire conduit light_block*"),
    (Mobility::Breaks, "lantern soul_lantern *copper_lantern *candle cocoa"),
    (Mobility::Movable, "heavy_core"),
];

/// The sky light that a block takes. Any other cube takes all, and any other block none.
#[rustfmt::skip]
const FILTERS: &[(u8, &str)] = &[
    (15, "tinted_glass *double_*slab *pumpkin melon_block"),
    (14, "beacon"),
    (3, "ice frosted_ice hopper *anvil cauldron brewing_stand"),
    (2, "*water"),
    (1, "*leaves* *_slab web powder_snow"),
    (0, "*glass *copper_grate slime honey_block *_spawner"),
];

/// The items of the blocks that do not drop themselves. An empty name is nothing.
#[rustfmt::skip]
const DROPS: &[(&str, &str)] = &[
    ("", "*water *lava *fire bubble_column *cake *leaves* *grass *fern *vine* budding_amethyst *_bud suspicious_* frog_spawn
        turtle_egg glow_lichen sculk_vein *_coral *_fan *_stem *_crop snow_layer nether_sprouts *arm_collision"),
    ("redstone", "redstone_wire"), ("redstone_torch", "*redstone_torch"), ("repeater", "*_repeater"),
    ("comparator", "*_comparator"), ("string", "trip_wire web"), ("sugar_cane", "reeds"), ("melon_slice", "melon_block"),
    ("carrot", "carrots"), ("potato", "potatoes"), ("banner", "*_banner"), ("amethyst_shard", "amethyst_cluster"),
    ("bamboo", "bamboo_sapling"), ("oak_sign", "*standing_sign *wall_sign"),
];

impl Mobility {
    /// The class of the block with one of Bedrock's present names.
    pub fn of(name: &str) -> Self {
        first_fit(MOBILITIES, name).unwrap_or(Self::Movable)
    }
}

impl Substance {
    /// The substance of the block with one of Bedrock's present names, and these states.
    pub fn of(name: &str, states: &States) -> Self {
        let says = |key: &str, value: StateValue| states.get(key) == Some(&value);
        let upper =
            says("upside_down_bit", true.into()) || says("minecraft:vertical_half", "top".into());
        let is_slab = name.ends_with("_slab");
        match first_fit(SUBSTANCES, name) {
            _ if is_slab && name.contains("double_") => Self::Solid,
            _ if upper && (is_slab || name.ends_with("_stairs")) => Self::Ledge,
            Some(substance) => substance,
            // What else a push breaks is a plant or a fitting, but for a few cubes.
            None if Mobility::of(name) == Mobility::Breaks
                && !names::fits("*_block budding_amethyst", name) =>
            {
                Self::Open
            }
            None => Self::Solid,
        }
    }

    pub(super) fn material(self) -> Material {
        match self {
            Self::Solid => Material::SOLID,
            Self::Sunken => Material::SOLID.lowered(14),
            Self::Gourd => Material::SOLID.joined(Joint::None),
            Self::Glass => Material::GLASS,
            Self::Glowstone => Material::LEDGE.joined(Joint::Face),
            Self::Ledge => Material::LEDGE,
            Self::Slime | Self::Honey | Self::Cage => Material::STICKY,
            Self::Partial => Material::PARTIAL,
            Self::Low => Material::PARTIAL.lowered(8),
            Self::Flat => Material::PARTIAL.lowered(1),
            Self::Fence => Material::PARTIAL.joined(Joint::Fence),
            Self::NetherFence => Material::PARTIAL.joined(Joint::NetherFence),
            Self::Pane => Material::PARTIAL.joined(Joint::Pane),
            Self::Open => Material::FRAGILE,
            Self::Yielding => Material::AIR,
        }
    }
}

/// Whether a block or an item is wool or a carpet, which make no vibration.
pub(crate) fn is_soft(name: &str) -> bool {
    names::fits("*wool *carpet", name) && !name.contains("moss")
}

impl Block {
    /// How much sky light is lost on entering its cell.
    pub(crate) fn light_filter(self) -> u8 {
        let is_cube = self.part.material().joint == Joint::Face;
        first_fit(FILTERS, &self.present_name()).unwrap_or(if is_cube { 15 } else { 0 })
    }

    /// What Java's pistons do to a plain block.
    pub(crate) fn java_mobility(self) -> Mobility {
        first_fit(JAVA_MOBILITIES, &self.present_name()).unwrap_or(self.part.material().mobility)
    }

    pub(crate) fn is_soft(self) -> bool {
        is_soft(&self.present_name())
    }

    /// Whether it is a plain block that breaks without the one below, or a block that falls.
    pub(crate) fn stands(self) -> bool {
        let name = self.present_name();
        let hangs = names::fits(
            "*wall_* *hanging* *vine* *portal end_gateway ladder web powder_snow *_fan spore_blossom",
            &name,
        );
        let is_on_wall = self
            .appearance
            .states()
            .get("torch_facing_direction")
            .is_some_and(|side| side.word() != Some("top"));
        match self.part {
            Part::Falling(_) | Part::Scaffolding(_) => true,
            _ if hangs || is_on_wall => false,
            part => {
                matches!(part.substance(), Some(Substance::Open | Substance::Flat))
                    || names::fits("cactus bamboo *_grass *fern deadbush", &name)
            }
        }
    }

    /// The item that it leaves when it breaks, if any.
    pub(crate) fn dropped(self) -> Option<String> {
        let name = self.present_name();
        let item = first_fit(DROPS, &name).unwrap_or(&name);
        // A door drops from its lower half alone.
        let is_upper = self.part.partner_side() == Some(crate::world::Dir::Down);
        (!item.is_empty() && !is_upper).then(|| item.to_owned())
    }
}
