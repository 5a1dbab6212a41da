//! The palette and the two layers of a `.mcstructure` that is being written.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{ground, original::Original, palette, structure::Layer};
use crate::{
    formats::{error::Result, nbt::Order},
    progress::Progress,
    world::{
        Block, Grid, Region, States,
        minecraft::{BLOCK_VERSION, Part, Stored, is_misspelled, parts},
    },
};

/// The index of a cell that the structure leaves as it finds it.
const VOID: i32 = -1;

/// A block's place in the palette, and that of the water in its cell.
#[derive(Clone, Copy)]
struct Places {
    block: i32,
    water: i32,
}

/// It begins with the palette of the original, so that the original's indices stay true.
#[derive(Default)]
pub struct Palette {
    pub entries: Vec<Vec<u8>>,
    by_entry: FxHashMap<Vec<u8>, i32>,
    /// The original's entries for blocks that the rules spell. Such a block keeps its spelling
    /// and its version wherever it is moved or copied to.
    spellings: FxHashMap<Block, i32>,
    /// Which of the original's entries still tell the truth about the cells that had them.
    is_sound: Vec<bool>,
    /// The states that were left out, each after its block's name.
    unknown: BTreeSet<String>,
}

impl Palette {
    pub fn new(original: Option<&Original>) -> Result<Self> {
        let mut new = Self::default();
        for &entry in original.iter().flat_map(|original| &original.file.palette) {
            let block = palette::read(entry)?;
            // Tickloom 0.1 wrote Java's blocks and old ones under the newest version.
            let is_wrong = entry.int_at("version") == Some(BLOCK_VERSION)
                && palette::spelling(entry)
                    .is_ok_and(|(name, states)| is_misspelled(&name, &states));
            let place = new.push(if is_wrong {
                palette::write(&palette::stored(block)).payload()
            } else {
                entry.payload_in(Order::Little)
            });
            if !is_wrong && block.part().is_some_and(|part| !part.spells_itself()) {
                new.spellings.entry(block).or_insert(place);
            }
            // A block that landed as it was loaded is no longer what the file called it.
            (new.is_sound).push(!is_wrong && block.part() != Some(Part::Moving(parts::Moving)));
        }
        Ok(new)
    }

    fn push(&mut self, entry: Vec<u8>) -> i32 {
        let place = self.entries.len() as i32;
        self.by_entry.insert(entry.clone(), place);
        self.entries.push(entry);
        place
    }

    fn place_of(&mut self, stored: &Stored) -> i32 {
        let entry = palette::write(stored).payload();
        let known = self.by_entry.get(&entry).copied();
        known.unwrap_or_else(|| self.push(entry))
    }

    fn places(&mut self, block: Block) -> Places {
        if let Some(&block) = self.spellings.get(&block) {
            return Places { block, water: VOID };
        }
        let stored = palette::stored(block);
        let unknown = stored.unknown.iter();
        (self.unknown).extend(unknown.map(|(key, value)| format!("{} {key}={value}", stored.name)));
        let water = stored
            .waterlogged
            .then(|| Stored::of("water", States::new()));
        Places {
            block: self.place_of(&stored),
            water: water.flatten().map_or(VOID, |water| self.place_of(&water)),
        }
    }

    /// The entry for a block that is in no cell, as one in mid-push is.
    pub fn entry(&mut self, block: Block) -> Vec<u8> {
        let place = self.places(block).block;
        self.entries[place as usize].clone()
    }

    /// Each cell's place for the layer of blocks and the layer of water. Under `level` is floor.
    pub fn layers(
        &mut self,
        grid: &Grid,
        area: Region,
        level: i32,
        original: Option<&Original>,
        progress: &Progress,
    ) -> Result<[Vec<i32>; 2]> {
        let mut known = vec![None; grid.palette().len()];
        let mut floor = None;
        let (mut blocks, mut water) = (Vec::new(), Vec::new());
        progress.start(area.size().x as u64);
        for pos in area.positions() {
            if (pos.y, pos.z) == (area.min.y, area.min.z) {
                progress.advance(1)?;
            }
            if pos.y < level {
                blocks.push(*floor.get_or_insert_with(|| self.places(ground::floor()).block));
                water.push(VOID);
                continue;
            }
            let id = grid.id_at(pos);
            let block = grid.resolve(id).block;
            let unchanged = original
                .filter(|original| original.had(pos, block))
                .map(|original| original.entry(Layer::Blocks, pos))
                .filter(|entry| entry.is_none_or(|entry| self.is_sound[entry]));
            let places = match unchanged {
                Some(entry) => Places {
                    block: entry.map_or(VOID, |entry| entry as i32),
                    water: VOID,
                },
                None => *known[id.index()].get_or_insert_with(|| self.places(block)),
            };
            let old_water = original
                .filter(|original| original.had_in_any_state(pos, block))
                .and_then(|original| original.entry(Layer::Water, pos));
            blocks.push(places.block);
            water.push(old_water.map_or(places.water, |entry| entry as i32));
        }
        Ok([blocks, water])
    }

    /// A notice of the states that no block has, which a hand-written or an old `.ron` may hold.
    pub fn notice(&self) -> Option<String> {
        const MOST_NAMED: usize = 5;
        let named = self.unknown.iter().take(MOST_NAMED);
        let named = named.map(|state| format!("`{state}`")).join(", ");
        (!self.unknown.is_empty()).then(|| {
            let count = self.unknown.len();
            format!("States that Bedrock's blocks do not have were left out ({count}): {named}.")
        })
    }
}
