//! From a block to Java's name and states, by searching for those that would be read as it.
//!
//! Only the few names that could give the block are tried, and each of them only once.

use std::{
    cmp::Reverse,
    sync::{LazyLock, Mutex},
};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::JAVA_PREFIX;
use crate::world::{
    Dir, StateValue, States,
    minecraft::{Appearance, Block, Part, names, parts::Run, rules, states},
};

/// One of Java's names, and which of the combinations of its states.
#[derive(Clone, Copy)]
struct JavaBlock {
    name: &'static str,
    nth: usize,
}

/// Java's names, by the [`kin`] of the blocks that they are read as.
static NAMES: LazyLock<FxHashMap<String, Vec<&str>>> = LazyLock::new(|| {
    let mut by_kin = FxHashMap::<_, Vec<_>>::default();
    for &java in states::JAVA_NAMES.iter() {
        let name = names::current_name(Block::unambiguous(java));
        let kin = match names::is_bedrocks(name) {
            true => kin(name),
            false => kin(&rules::respell(name, States::new()).0),
        };
        by_kin.entry(kin).or_default().push(java);
    }
    by_kin
});

/// A Bedrock name without the words that stand for states in Java.
fn kin(name: &str) -> String {
    const STATES: &str = "double lit flowing sticky head body with berries";
    let is_state = |word: &str| STATES.split(' ').contains(word) || word.parse::<u8>().is_ok();
    let words = names::resting_name(name).split('_');
    words.filter(|word| !is_state(word)).join("_")
}

impl JavaBlock {
    fn every(name: &'static str) -> impl Iterator<Item = Self> {
        let counts = states::of_java(name)
            .iter()
            .map(|state| state.every().len());
        (0..counts.product()).map(move |nth| Self { name, nth })
    }

    fn states(self) -> States {
        let mut rest = self.nth;
        let state = |state: &states::State| {
            let mut values = state.every();
            let place = rest % values.len();
            rest /= values.len();
            (state.key.to_owned(), values.swap_remove(place))
        };
        states::of_java(self.name).iter().map(state).collect()
    }
}

/// What has been searched so far.
#[derive(Default)]
struct Cache {
    /// All that each name is read as, beginning with its usual states.
    readings: FxHashMap<&'static str, Vec<(Block, JavaBlock)>>,
    answers: FxHashMap<Block, Option<JavaBlock>>,
}

impl Cache {
    fn search(&mut self, block: Block) -> Option<JavaBlock> {
        let own = block.appearance.states().iter();
        let own = own.filter(|(key, _)| key.starts_with(JAVA_PREFIX));
        let block = own.fold(block.respelled(), |block, (key, value)| {
            block.with_state(key, value.clone())
        });
        // A block that is newer than the tables, or from a mod, may be of a family that they know.
        let is_listed = names::is_listed(block.bedrock_name());
        let own =
            [Appearance::named(&block.appearance.name().replace("double_slab", "slab")).name()];
        let names = match is_listed {
            true => &NAMES.get(&kin(block.appearance.name()))?[..],
            false => &own,
        };
        for &name in names {
            let read = |java: JavaBlock| (Block::from_java(name, java.states()), java);
            (self.readings.entry(name))
                .or_insert_with(|| JavaBlock::every(name).map(read).collect());
        }
        let all = names.iter().flat_map(|name| &self.readings[name]);
        let all = all.filter(|(read, _)| read.appearance.name() == block.appearance.name());
        if let Some((_, java)) = all.clone().find(|(read, _)| *read == block) {
            return Some(*java);
        }
        if !is_listed && matches!(block.part, Part::Plain(_)) {
            return None;
        }
        // It holds something that Java's states do not show. What Bedrock's show counts most.
        let (stored, fields) = (block.bedrock_states(), block.all_states());
        let differences = |a: &States, b: &States| {
            let keys = a.keys().chain(b.keys());
            keys.filter(|&key| a.get(key) != b.get(key)).count()
        };
        let nearest = all.max_set_by_key(|(read, _)| {
            let has_name = read.bedrock_name() == block.bedrock_name();
            let differences = differences(&read.bedrock_states(), &stored);
            (
                has_name,
                Reverse(differences),
                read.part.is_on() == block.part.is_on(),
            )
        });
        let nearest =
            (nearest.into_iter()).min_by_key(|(read, _)| differences(&read.all_states(), &fields));
        nearest.map(|&(_, java)| java)
    }
}

impl Block {
    /// Java's name for it, without `minecraft:`, and every state, unless Java has nothing like it.
    /// A block that neither edition is known to have keeps its name and states.
    pub fn java_spelling(mut self) -> Option<(String, States)> {
        static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        if let Part::Dust(dust) = &mut self.part {
            // Dust that has yet to take its shape powers all four sides.
            let is_unshaped = !dust.dot && dust.runs() == [Run::None; 4];
            *dust = dust.with_runs(if is_unshaped {
                [Run::Side; 4]
            } else {
                dust.runs()
            });
        }
        let java = {
            let mut cache = CACHE.lock().expect("searching does not panic");
            let known = cache.answers.get(&self).copied();
            known.unwrap_or_else(|| {
                let found = cache.search(self);
                cache.answers.insert(self, found);
                found
            })
        };
        let Some(java) = java else {
            let name = self.bedrock_name();
            return (!names::is_listed(name)).then(|| (name.to_owned(), self.bedrock_states()));
        };
        let mut states = java.states();
        states.extend(from_entity(self.part).map(|(key, value)| (key.to_owned(), value)));
        Some((java.name.to_owned(), states))
    }
}

/// The state of Java's that follows from what Bedrock keeps in a block entity.
fn from_entity(part: Part) -> Option<(&'static str, StateValue)> {
    let half = |facing: Dir, pair| match pair {
        None => "single",
        Some(side) if side == facing.clockwise() => "left",
        Some(_) => "right",
    };
    Some(match part {
        Part::Chest(chest) => ("type", half(chest.facing, chest.pair).into()),
        Part::TrappedChest(chest) => ("type", half(chest.facing, chest.pair).into()),
        Part::Lectern(lectern) => ("has_book", (lectern.pages > 0).into()),
        Part::Jukebox(jukebox) => ("has_record", jukebox.filled.into()),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{self, text::Spelling};

    #[test]
    fn every_state_of_javas_is_written_as_it_was_read() {
        let names = states::JAVA_NAMES
            .iter()
            .filter(|name| !names::is_air(name));
        let all = Vec::from_iter(names.flat_map(|name| JavaBlock::every(name)));
        let changed = all.iter().filter_map(|java| {
            let read = (java.name.to_owned(), java.states());
            let block = Block::from_java(java.name, java.states());
            let text = world::Block::from(block).to_string();
            assert_eq!(text.parse(), Ok(world::Block::from(block)));
            (block.java_spelling() != Some(read)).then_some(java.name)
        });
        // These follow from what the block holds.
        assert_eq!(changed.dedup().collect_vec(), ["jukebox", "lectern"]);
        assert!(all.len() > 30_000, "only {}", all.len());
    }

    #[test]
    fn an_unlisted_block_keeps_its_name_and_states() {
        for text in [
            "teak_log axis=x",
            "teak_slab type=double waterlogged=false",
            "teak_stairs facing=west half=top shape=inner_left waterlogged=false",
            "teak_button face=floor facing=south powered=true",
            "mod:teak_door facing=west half=upper hinge=right open=true powered=true",
            "mod:river_bed depth=3",
        ] {
            let Spelling { name, states } = text.parse().unwrap();
            let block = world::Block::from(Block::from_java(&name, states));
            assert_eq!(block.java_text(), text);
        }
    }

    #[test]
    fn a_block_from_elsewhere_gets_the_nearest_of_javas() {
        for (ours, java) in [
            (
                "comparator strength=7",
                "comparator facing=west mode=compare powered=true",
            ),
            (
                "dust strength=3",
                "redstone_wire east=side north=side power=3 south=side west=side",
            ),
            ("piston arm=extending", "piston extended=true facing=east"),
            ("piston arm=retracting", "piston extended=false facing=east"),
            (
                "piston_head",
                "piston_head facing=east short=false type=normal",
            ),
            (
                "lever on=true",
                "lever face=floor facing=north powered=true",
            ),
            (
                "chest facing=north pair=east viewers=2",
                "chest facing=north type=left waterlogged=false",
            ),
            ("wool color=red", "red_wool"),
            ("oak_double_slab", "oak_slab type=double waterlogged=false"),
            ("mod:gear unlisted=true teeth=5", "mod:gear teeth=5"),
            ("allow", "allow"),
        ] {
            assert_eq!(ours.parse::<world::Block>().unwrap().java_text(), java);
        }
    }
}
