//! Which character stands for which cell.

use std::{collections::BTreeMap, sync::LazyLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::syntax;
use crate::world::{Block, Cell};

pub const BLANK: char = '.';

/// What characters mean unless a document says otherwise. Old files depend on it: only add to it.
const BUILT_IN: [(char, &str); 29] = [
    (BLANK, "air"),
    (' ', "air"),
    ('#', "stone"),
    ('G', "glass"),
    ('%', "slime"),
    ('-', "dust"),
    ('L', "lever"),
    ('B', "stone_button"),
    ('R', "redstone_block"),
    ('T', "redstone_torch"),
    ('O', "lamp"),
    ('>', "repeater facing=east"),
    ('<', "repeater facing=west"),
    ('^', "repeater facing=north"),
    ('v', "repeater facing=south"),
    ('C', "comparator"),
    ('V', "observer"),
    ('P', "piston"),
    ('S', "sticky_piston"),
    ('s', "switch"),
    ('t', "terraria:torch"),
    ('o', "logic_lamp"),
    ('*', "logic_lamp state=on"),
    ('?', "logic_lamp state=faulty"),
    ('&', "logic_gate kind=and"),
    ('|', "logic_gate kind=or"),
    ('x', "logic_gate kind=xor"),
    ('+', "junction_box"),
    ('p', "pixel_box"),
];

pub fn built_in() -> &'static BTreeMap<char, Cell> {
    static LEGEND: LazyLock<BTreeMap<char, Cell>> = LazyLock::new(|| {
        let cell = |text: &str| text.parse::<Block>().expect("a known block").into();
        BUILT_IN.map(|(symbol, text)| (symbol, cell(text))).into()
    });
    &LEGEND
}

/// Characters for cells that are not empty. If they run out, the rarest cells go without.
pub fn choose(cells: impl Iterator<Item = Cell>) -> FxHashMap<Cell, char> {
    let by_need = cells
        .counts()
        .into_iter()
        .map(|(cell, count)| (syntax::print(&cell, 0), cell, count))
        .sorted_by(|a, b| b.2.cmp(&a.2).then_with(|| a.0.cmp(&b.0)));
    let mut free: Vec<char> = ('!'..='~')
        .filter(|symbol| !"\"'\\.".contains(*symbol))
        // Those with a built-in meaning are given another only as a last resort.
        .sorted_by_key(|symbol| (built_in().contains_key(symbol), !symbol.is_alphanumeric()))
        .collect();
    let usual = |cell: &Cell| built_in().iter().find(|&(_, known)| known == cell);
    // In the order of their text, so that a small edit leaves most characters as they were.
    let served = by_need
        .take(free.len())
        .sorted_by_key(|(text, cell, _)| (usual(cell).is_none(), text.clone()));

    let mut legend = FxHashMap::default();
    for (_, cell, _) in served {
        let name = cell.block.to_string();
        let letters = name.trim_start_matches("terraria:").chars().take(1);
        let initials = letters
            .flat_map(|letter| [letter, letter.to_ascii_uppercase()])
            .filter(|letter| !built_in().contains_key(letter));
        let mut wishes = usual(&cell)
            .map(|(&symbol, _)| symbol)
            .into_iter()
            .chain(initials);
        let at = wishes.find_map(|wish| free.iter().position(|&symbol| symbol == wish));
        legend.insert(cell, free.remove(at.unwrap_or(0)));
    }
    legend
}
