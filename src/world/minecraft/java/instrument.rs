//! What a note block sounds like. Java shows that in its state, where observers see it.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::world::minecraft::{Appearance, Block, names::first_fit};

/// A note block's sound.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum Instrument {
    #[default]
    Harp,
    Basedrum,
    Snare,
    Hat,
    Bass,
    Flute,
    Bell,
    Guitar,
    Chime,
    Xylophone,
    IronXylophone,
    CowBell,
    Didgeridoo,
    Bit,
    Banjo,
    Pling,
    Trumpet,
    TrumpetExposed,
    TrumpetWeathered,
    TrumpetOxidized,
    Zombie,
    Skeleton,
    Creeper,
    Dragon,
    WitherSkeleton,
    Piglin,
    CustomHead,
}

/// By Bedrock's names. The first row that fits counts, and any other block gives the harp.
#[rustfmt::skip]
const INSTRUMENTS: &[(Instrument, &str)] = {
    use Instrument::*;
    &[
        (Zombie, "zombie_head"), (Skeleton, "skeleton_skull"), (Creeper, "creeper_head"), (Dragon, "dragon_head"),
        (WitherSkeleton, "wither_skeleton_skull"), (Piglin, "piglin_head"), (CustomHead, "player_head"),
        (Flute, "clay"), (Bell, "gold_block"), (Guitar, "*_wool"), (Chime, "packed_ice"), (Xylophone, "bone_block"),
        (IronXylophone, "iron_block"), (CowBell, "soul_sand"), (Didgeridoo, "pumpkin"), (Bit, "emerald_block"),
        (Banjo, "hay_block"), (Pling, "glowstone"),
        (Snare, "sand red_sand gravel suspicious_* *_concrete_powder heavy_core"),
        (Hat, "*glass *glass_pane sea_lantern beacon conduit"),
        (Harp, "*_button *redstone_wire *redstone_torch redstone_block redstone_lamp lodestone grindstone *weighted* iron_*door *_leaves* *_sapling *_fungus crimson_roots warped_roots *wart* *_propagule bamboo *copper_bulb *copper_grate *copper_*door *copper_ba* *copper_chain *copper_lantern *copper_torch *_statue melon_stem pumpkin_stem"),
        (Basedrum, "*copper_ore raw_* *copper_chest"),
        (TrumpetExposed, "*exposed_*copper*"), (TrumpetWeathered, "*weathered_*copper*"),
        (TrumpetOxidized, "*oxidized_*copper*"), (Trumpet, "*copper*"),
        (Basedrum, "*stone* *concrete *terracotta hardened_clay *obsidian observer dropper dispenser *furnace smoker *_ore *brick* *quartz* *deepslate* *granite* *diorite* *andesite* *tuff* *basalt *prismarine* *purpur* *nylium *coral* netherrack calcite magma bedrock coal_block *_spawner vault respawn_anchor ender_chest enchanting_table end_portal_frame petrified_oak_slab"),
        (Bass, "*oak_* *spruce_* *birch_* *jungle_* *acacia_* *mangrove_* *cherry_* *bamboo_* *crimson_* *warped_* wooden_* trapdoor fence_gate *_sign *_banner *chest barrel noteblock jukebox *bookshelf *_table loom lectern composter daylight_detector* beehive bee_nest *campfire *mushroom_block mushroom_stem"),
    ]
};

impl Instrument {
    /// What a block makes a note block sound like.
    pub(crate) fn of(block: Block) -> Self {
        // Pistons change what is under a note block in every tick, and names are slow to match.
        thread_local!(static KNOWN: RefCell<FxHashMap<Appearance, Instrument>> = RefCell::default());
        let by_name = || first_fit(INSTRUMENTS, &block.present_name()).unwrap_or_default();
        KNOWN.with_borrow_mut(|known| *known.entry(block.appearance).or_insert_with(by_name))
    }

    /// Whether it is a mob's voice, which a head gives to the note block under it.
    pub(crate) fn is_voice(self) -> bool {
        self >= Self::Zombie
    }
}
