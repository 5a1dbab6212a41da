//! The block entities of blocks that are no circuit part, such as beds, banners and heads.

use super::palette;
use crate::{
    formats::nbt::Compound,
    world::{
        Dir, States,
        minecraft::{Dye, HEAD_ROTATION, Stored, ends_in},
    },
};

/// The `id` of the block entity of the blocks whose names end in each word. The first that fits counts.
const IDS: [(&str, &str); 13] = [
    ("banner", "Banner"),
    ("beacon", "Beacon"),
    ("bed", "Bed"),
    ("bee_nest", "Beehive"),
    ("beehive", "Beehive"),
    ("campfire", "Campfire"),
    ("command_block", "CommandBlock"),
    ("flower_pot", "FlowerPot"),
    ("hanging_sign", "HangingSign"),
    ("head", "Skull"),
    ("mob_spawner", "MobSpawner"),
    ("sign", "Sign"),
    ("skull", "Skull"),
];

/// The heads, in the order of `SkullType`.
const HEADS: [&str; 7] = [
    "skeleton_skull",
    "wither_skeleton_skull",
    "zombie_head",
    "player_head",
    "creeper_head",
    "dragon_head",
    "piglin_head",
];

pub fn id_of(name: &str) -> Option<&'static str> {
    let listed = IDS.iter().find(|(ending, _)| ends_in(name, ending));
    listed.map(|&(_, id)| id)
}

/// Adds the states that Bedrock keeps in a block's entity.
pub fn with_states(entity: Compound, block: &Stored) -> Compound {
    block.in_entity.iter().fold(entity, |entity, (key, value)| {
        let (word, dye) = (value.word().unwrap_or_default(), Dye::of_state(value));
        if key == HEAD_ROTATION {
            let kind = HEADS.iter().position(|&head| head == block.name);
            entity
                .float("Rotation", value.number().unwrap_or(0) as f32 * 22.5)
                .byte("SkullType", kind.unwrap_or(0) as u8)
        } else if let Some(dye) = dye.filter(|_| block.name == "bed") {
            entity.byte("color", dye.number())
        } else if let Some(dye) = dye {
            entity.int("Base", dye.banner_number().into())
        } else if let Ok(facing) = word.parse::<Dir>() {
            entity.byte("facing", facing as u8)
        } else if let Some(plant) = Stored::of(word, States::new()) {
            entity.compound("PlantBlock", &palette::write(&plant))
        } else {
            entity
        }
    })
}
