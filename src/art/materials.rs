//! Blocks with no behaviour: a texture and a dye, chosen from the name or the id.

use std::sync::{LazyLock, RwLock};

use itertools::{chain, iproduct};
use rustc_hash::FxHashMap;

use super::{look::Look, palette::*, picture::Picture, sheet::Paint};
use crate::world::{
    StateValue,
    minecraft::{Appearance, Block, Mobility, Substance},
    terraria::{Frame, Tile},
};

/// The name of a picture, and its dye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Surface(&'static str, Rgba);

/// Minecraft's dyes. A longer name comes before the one that it ends in.
#[rustfmt::skip]
const DYES: [(&str, Rgba); 17] = [
    ("light_gray", STONE), ("silver", STONE), ("light_blue", rgb(0x63b4e8)), ("white", rgb(0xd5d9e6)),
    ("gray", SLATE), ("black", COAL), ("brown", BROWN), ("red", rgb(0xb03540)), ("orange", ORANGE),
    ("yellow", rgb(0xe8bd3f)), ("lime", GREEN), ("green", MOSS), ("cyan", TEAL), ("blue", NAVY),
    ("purple", VIOLET), ("magenta", MAGENTA), ("pink", PINK),
];
const DYED_TEXTURES: [&str; 5] = ["smooth", "wool", "glass", "glazed", "slab"];

/// Words in a block's name. The first row with one of them wins.
#[rustfmt::skip]
const WORDS: &[(&[&str], Surface)] = &[
    (&["leaves", "moss", "grass"], Surface("leaves", MOSS)),
    (&["amethyst"], Surface("ore", VIOLET)),
    (&["gravel"], Surface("soil", STONE)),
    (&["ore"], Surface("ore", COPPER)),
    (&["iron"], Surface("metal", SILVER)),
    (&["gold"], Surface("metal", GOLD)),
    (&["diamond"], Surface("metal", SKY)),
    (&["emerald"], Surface("metal", GREEN)),
    (&["lapis"], Surface("metal", NAVY)),
    (&["copper"], Surface("metal", COPPER)),
    (&["netherite", "coal"], Surface("metal", SLATE)),
    (&["tnt", "nether", "netherrack", "crimson"], Surface("brick", MAROON)),
    (&["prismarine", "warped"], Surface("brick", TEAL)),
    (&["quartz", "snow", "diorite", "calcite", "bone"], Surface("smooth", SILVER)),
    (&["sand", "sandstone", "birch", "hay", "sponge", "end"], Surface("soil", SAND)),
    (&["log", "stem", "spruce", "dark"], Surface("planks", BROWN)),
    (&["planks", "wood", "oak", "jungle", "acacia", "table"], Surface("planks", WOOD)),
    (&["dirt", "mud", "podzol", "soul"], Surface("soil", BROWN)),
    (&["deepslate", "blackstone", "basalt"], Surface("rough", SLATE)),
    (&["stonebrick", "bricks", "cobblestone"], Surface("brick", GREY)),
    (&["brick", "terracotta", "clay", "granite"], Surface("brick", COPPER)),
    (&["smooth", "polished"], Surface("smooth", GREY)),
];

/// Terraria's tiles by id.
#[rustfmt::skip]
const TERRAIN: &[(&[u16], Surface)] = &[
    (&[0, 668], Surface("soil", BROWN)),
    (&[1, 179, 180, 181, 182, 183], ROCK),
    (&[2, 60, 192, 384, 477], Surface("leaves", MOSS)),
    (&[3, 52, 61, 62, 73, 74, 80, 110, 113, 115, 184, 382, 519, 529], PLANT),
    (&[5, 72, 124, 213, 323, 596, 616], Surface("trunk", BROWN)),
    (&[6, 7, 166, 167, 211], Surface("ore", COPPER)),
    (&[8, 169, 67], Surface("ore", GOLD)),
    (&[9, 68, 168], Surface("ore", SILVER)),
    (&[22, 66, 37], Surface("ore", VIOLET)),
    (&[58, 64, 204], Surface("ore", EMBER)),
    (&[63, 65, 107], Surface("ore", BLUE)),
    (&[19, 380, 427, 435, 436, 437, 438, 439], Surface("platform", WOOD)),
    (&[23, 25, 112, 163, 398, 400], Surface("rough", PLUM)),
    (&[199, 200, 203, 234, 399, 401], Surface("rough", MAROON)),
    (&[109, 116, 117, 164], Surface("rough", PINK)),
    (&[30, 157, 158, 159, 191, 321, 322], Surface("planks", WOOD)),
    (&[38, 273], Surface("brick", GREY)),
    (&[39, 40, 47, 226], Surface("brick", COPPER)),
    (&[41, 481, 70], Surface("brick", NAVY)),
    (&[43, 482], Surface("brick", TEAL)),
    (&[44, 483, 75, 76], Surface("brick", MAROON)),
    (&[45], Surface("metal", GOLD)),
    (&[46], Surface("metal", SILVER)),
    (&[53, 151, 396, 397, 404, 225], Surface("soil", SAND)),
    (&[54, 51], GLASS),
    (&[56, 57, 123, 368], Surface("rough", SLATE)),
    (&[59], Surface("soil", BARK)),
    (&[147, 189, 196, 224, 367], Surface("smooth", SILVER)),
    (&[161, 162], Surface("rough", rgb(0x7fb2dd))),
];

const ROCK: Surface = Surface("rough", GREY);
const GLASS: Surface = Surface("glass", SKY);
const PLANT: Surface = Surface("plant", GREEN);
const ORNAMENT: Surface = Surface("ornament", STONE);
const SLIME: Surface = Surface("jelly", GREEN);
const HONEY: Surface = Surface("jelly", rgb(0xf0a92b));
const ANCHORED: Surface = Surface("anchored", PLUM);
const GLOWING: Surface = Surface("crystal", SAND);
const FENCE: Surface = Surface("fence", WOOD);

impl Surface {
    /// A Minecraft block's surface. What it does to a circuit shows before what it is made of.
    pub fn named(block: Block, substance: Substance) -> Self {
        let appearance = block.appearance;
        // Searching the tables takes microseconds, and a frame may ask for every cell in view.
        static KNOWN: LazyLock<RwLock<FxHashMap<(Appearance, Substance), Surface>>> =
            LazyLock::new(RwLock::default);
        let key = (appearance, substance);
        let known = KNOWN.read().ok().and_then(|known| known.get(&key).copied());
        known.unwrap_or_else(|| {
            let surface = Self::search(appearance, substance, block.part.material().mobility);
            if let Ok(mut known) = KNOWN.write() {
                known.insert(key, surface);
            }
            surface
        })
    }

    fn search(appearance: Appearance, substance: Substance, mobility: Mobility) -> Self {
        let colour = appearance.states().get("color").and_then(StateValue::word);
        let name = format!("_{}_{}_", colour.unwrap_or_default(), appearance.name());
        let says = |word: &str| name.contains(&format!("_{word}_"));
        let dye = DYES
            .iter()
            .find(|(word, _)| says(word))
            .map(|&(_, dye)| dye);
        let listed = WORDS
            .iter()
            .find(|(words, _)| words.iter().copied().any(says));
        let made_of = listed.map_or(ROCK, |&(_, surface)| surface);
        match substance {
            Substance::Slime => SLIME,
            Substance::Honey => HONEY,
            _ if mobility == Mobility::Immovable => ANCHORED,
            Substance::Glass | Substance::Cage => dye.map_or(GLASS, |dye| Self("glass", dye)),
            Substance::Solid if mobility == Mobility::PushOnly => {
                Self("glazed", dye.unwrap_or(STONE))
            }
            Substance::Glowstone => GLOWING,
            Substance::Fence | Substance::NetherFence | Substance::Pane => FENCE,
            Substance::Yielding if says("water") => Self("glass", NAVY),
            Substance::Yielding if says("lava") || says("fire") => Self("glass", ORANGE),
            Substance::Partial if says("leaves") => made_of,
            Substance::Ledge | Substance::Partial | Substance::Low | Substance::Flat => {
                Self("slab", dye.unwrap_or(made_of.1))
            }
            Substance::Open | Substance::Yielding if made_of.0 == "leaves" => PLANT,
            Substance::Open | Substance::Yielding => ORNAMENT,
            Substance::Solid | Substance::Sunken | Substance::Gourd => match dye {
                Some(dye) => Self(if says("wool") { "wool" } else { "smooth" }, dye),
                None => made_of,
            },
        }
    }

    /// The surface of a Terraria tile that has no picture of its own.
    pub fn of_terrain(tile: Tile) -> Self {
        let listed = TERRAIN.iter().find(|(ids, _)| ids.contains(&tile.id.0));
        let unlisted = if tile.frame == Frame::NONE {
            ROCK
        } else {
            ORNAMENT
        };
        listed.map_or(unlisted, |&(_, surface)| surface)
    }

    pub fn draw(self) -> Picture {
        let Self(texture, dye) = self;
        let paint = Paint::dyed(dye);
        let is_cube = matches!(
            texture,
            "smooth" | "wool" | "rough" | "ore" | "metal" | "glazed"
        );
        paint.draw(texture).with_if(is_cube, paint.draw("bevel"))
    }
}

pub(super) fn sprites() -> impl Iterator<Item = (Look, Picture)> {
    let named = WORDS.iter().map(|&(_, surface)| surface);
    let slabs = named.clone().map(|Surface(_, dye)| Surface("slab", dye));
    chain!(
        [
            ROCK, GLASS, PLANT, ORNAMENT, SLIME, HONEY, ANCHORED, GLOWING, FENCE
        ],
        iproduct!(DYED_TEXTURES, DYES).map(|(texture, (_, dye))| Surface(texture, dye)),
        named,
        slabs,
        TERRAIN.iter().map(|&(_, surface)| surface),
    )
    .map(|surface| (Look::Plain(surface), surface.draw()))
}
