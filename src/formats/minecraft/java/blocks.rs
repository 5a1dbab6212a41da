//! Java Edition's block states, turned into Bedrock's blocks.

use super::{DataVersion, Translator, fields::bare};
use crate::{
    formats::{
        error::{Cause, Result},
        minecraft::MOST_STATES,
        nbt::Tag,
    },
    world::{
        Block, StateValue, States,
        minecraft::{self, Properties, WATERLOGGED},
    },
};

/// The names that are another block in Bedrock, as `(Java's, Bedrock's)`.
const FALSE_FRIENDS: [(&str, &str); 4] = [
    ("grass", "short_grass"),
    ("snow", "snow_layer"),
    ("stone_stairs", "normal_stone_stairs"),
    ("stonecutter", "stonecutter_block"),
];

/// The blocks that Java puts in water without saying so.
#[rustfmt::skip]
const UNDER_WATER: [&str; 5] = ["bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"];

impl Translator {
    /// A block from text such as `minecraft:repeater[delay=2,facing=east]`.
    pub fn block_of_text(&self, text: &str) -> Block {
        let (name, states) = text.split_once('[').unwrap_or((text, ""));
        let pairs = states.trim_end_matches(']').split(',');
        let states = pairs
            .filter_map(|pair| pair.split_once('='))
            .map(|(key, text)| (key.trim().to_owned(), StateValue::infer(text.trim())));
        self.block(name, states.take(MOST_STATES).collect())
    }

    /// A block from a compound of `Name` and `Properties`.
    pub fn block_of_tag(&self, tag: Tag) -> Result<Block> {
        let name = tag
            .text_at("Name")
            .ok_or_else(|| Cause::damaged("a block in its palette has no name"))?;
        let properties = tag.get("Properties").into_iter().flat_map(Tag::entries);
        let states = properties
            .filter_map(|(key, tag)| Some((key.into_owned(), StateValue::infer(&tag.text()?))));
        Ok(self.block(&name, states.take(MOST_STATES).collect()))
    }

    /// A name for a block or its item that cannot be taken for another of Bedrock's.
    pub(super) fn unambiguous<'a>(&self, name: &'a str) -> &'a str {
        let is_early = |version| version < DataVersion::NEW_STONE_SLAB;
        if name == "stone_slab" && self.version.is_some_and(is_early) {
            return "smooth_stone_slab";
        }
        let listed = FALSE_FRIENDS.iter().find(|&&(own, _)| own == name);
        listed.map_or(name, |&(_, name)| name)
    }

    fn block(&self, name: &str, mut states: States) -> Block {
        if minecraft::is_air(name) {
            return Block::Air;
        }
        let name = match bare(name) {
            "piston_head" if Properties(&states).is("type", "sticky") => "sticky_piston_head",
            name => self.unambiguous(name),
        };
        if UNDER_WATER.contains(&name) {
            states.insert(WATERLOGGED.into(), true.into());
        }
        let part = minecraft::Block::from_bedrock(name, States::new()).part;
        if !part.spells_itself() {
            // The editions share this state's name, but Bedrock counts from 0.
            if let Some(StateValue::Number(candles)) = states.get_mut("candles") {
                *candles = candles.saturating_sub(1);
            }
            let mut block = minecraft::Block::from_bedrock(name, states.clone()).respelled();
            block.part.java(&Properties(&states));
            return block.into();
        }
        let properties = Properties(&states);
        let mut block = minecraft::Block::from_bedrock(name, properties.decorative());
        block.part.java(&properties);
        block.into()
    }
}
