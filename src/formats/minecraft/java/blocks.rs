//! Java Edition's block states, turned into Bedrock's blocks.

use super::{DataVersion, Translator, fields::bare};
use crate::{
    formats::{
        error::{Cause, Result},
        minecraft::MOST_STATES,
        nbt::Tag,
    },
    world::{
        Block, StateValue, States, minecraft,
        minecraft::{
            Part,
            parts::{Dust, Run},
        },
    },
};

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

    /// A block's or an item's name as Java has it today.
    pub(super) fn present<'a>(&self, name: &'a str) -> &'a str {
        let is_early = |version| version < DataVersion::NEW_STONE_SLAB;
        match name {
            "stone_slab" if self.version.is_some_and(is_early) => "smooth_stone_slab",
            _ => name,
        }
    }

    pub fn block(&self, name: &str, states: States) -> Block {
        if minecraft::is_air(name) {
            return Block::Air;
        }
        let has_sides = states.contains_key("north");
        let mut block = minecraft::Block::from_java(self.present(bare(name)), states);
        let is_early = |version| version < DataVersion::DUST_DOT;
        if let Part::Dust(dust) = &mut block.part
            && (!has_sides || self.version.is_some_and(is_early))
        {
            *dust = without_dot(*dust);
        }
        block.into()
    }
}

/// Dust from before there was a dot, or whose shape was never worked out. What joined one side ran
/// on to the opposite one without saying so.
fn without_dot(dust: Dust) -> Dust {
    let runs = dust.runs();
    let is_joined = |side: usize| runs[side % 4] != Run::None;
    let runs_on =
        |side| is_joined(side + 2) && ![0, 1, 3].iter().any(|turn| is_joined(side + turn));
    let runs = std::array::from_fn(|side| if runs_on(side) { Run::Side } else { runs[side] });
    Dust {
        dot: false,
        ..dust.with_runs(runs)
    }
}
