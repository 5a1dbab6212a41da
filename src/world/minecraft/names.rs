//! Which name means which part.

use std::{collections::BTreeSet, sync::LazyLock};

use itertools::Itertools;

use super::Part;
use crate::world::{terraria::KINDS, text};

/// Our short names, and those from older versions and from Java, as `(another, today's)`.
static ALIASES: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| Part::short_names().chain(Part::other_names()).collect());

/// The names that Bedrock has, and the others that either edition has or had. Both are sorted.
static GAME_NAMES: LazyLock<Vec<Vec<&str>>> =
    LazyLock::new(|| paragraphs(include_str!("../../../assets/minecraft_blocks.txt")));

/// Every name that either edition has given a block, and ours.
pub(super) static LISTED: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    let aliases = ALIASES.iter().map(|&(alias, _)| alias);
    let ours = Part::every().map(Part::name).dedup();
    of_the_games().chain(aliases).chain(ours).collect()
});

/// The lines of a table in `assets`, without comments and blank ones.
pub(super) fn table_lines(table: &str) -> impl Iterator<Item = &str> {
    let lines = table.lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The words of each paragraph of a table in `assets`.
pub(super) fn paragraphs(table: &str) -> Vec<Vec<&str>> {
    let lines = Vec::from_iter(table.lines().filter(|line| !line.starts_with('#')));
    let words = lines
        .split(|line| line.is_empty())
        .map(|paragraph| Vec::from_iter(paragraph.iter().flat_map(|line| line.split_whitespace())));
    words.collect()
}

/// Every name that either edition has given a block.
pub(super) fn of_the_games() -> impl Iterator<Item = &'static str> {
    GAME_NAMES.iter().flatten().copied()
}

/// Whether Bedrock has a block of this name today.
pub(super) fn is_bedrocks(name: &str) -> bool {
    GAME_NAMES[0].binary_search(&name).is_ok()
}

/// The part of a name that the first `*` of a pattern stands for, or all of it if there is no `*`.
/// A pattern may also end in a second `*`.
pub(super) fn stem<'a>(pattern: &str, name: &'a str) -> Option<&'a str> {
    let Some((start, end)) = pattern.split_once('*') else {
        return (pattern == name).then_some(name);
    };
    let rest = name.strip_prefix(start)?;
    match end.strip_suffix('*') {
        Some(middle) => Some(rest.split_once(middle)?.0),
        None => rest.strip_suffix(end),
    }
}

/// Whether a block of this name is known to exist.
pub(super) fn is_listed(name: &str) -> bool {
    LISTED.contains(&*listed_case(name))
}

/// A name as the tables have it. Before 1.18.30, some of Bedrock's had capitals, as `seaLantern`.
pub(super) fn listed_case(name: &str) -> String {
    let name = without_namespace(name);
    let lower = name.to_ascii_lowercase();
    if LISTED.contains(&*lower) {
        lower
    } else {
        name.to_owned()
    }
}

/// The name, from either game, that a mistyped one most resembles.
pub(super) fn nearest(name: &str) -> String {
    let bare = name.rsplit(':').next().unwrap_or_default();
    let tiles = KINDS.iter().map(|kind| ("terraria:", kind.name));
    let all = LISTED.iter().map(|&listed| ("", listed)).chain(tiles);
    let (namespace, nearest) = all
        .min_by_key(|(_, known)| text::distance(bare, known))
        .unwrap_or_default();
    format!("{namespace}{nearest}")
}

/// Whether the name is that of empty space.
pub fn is_air(name: &str) -> bool {
    matches!(without_namespace(name), "air" | "cave_air" | "void_air")
}

/// Whether a name fits any of some patterns, which are parted by white space. `*` is any text.
pub(crate) fn fits(patterns: &str, name: &str) -> bool {
    (patterns.split_ascii_whitespace()).any(|pattern| match pattern.matches('*').count() {
        0 => pattern == name,
        _ => {
            let mut pieces = pattern.split('*');
            let (first, last) = (
                pieces.next().unwrap_or_default(),
                pieces.next_back().unwrap_or_default(),
            );
            let middle = name
                .strip_prefix(first)
                .and_then(|rest| rest.strip_suffix(last));
            middle
                .and_then(|middle| {
                    pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1))
                })
                .is_some()
        }
    })
}

/// The value of the first row whose patterns a name fits.
pub(crate) fn first_fit<T: Copy>(rows: &[(T, &str)], name: &str) -> Option<T> {
    let row = rows.iter().find(|(_, patterns)| fits(patterns, name));
    row.map(|&(value, _)| value)
}

/// Whether the name's last words are `ending`.
pub fn ends_in(name: &str, ending: &str) -> bool {
    name.strip_suffix(ending)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('_'))
}

pub(super) fn without_namespace(name: &str) -> &str {
    name.trim_start_matches("minecraft:")
}

/// Today's Bedrock name for any accepted name.
pub(super) fn current_name(name: &str) -> &str {
    let name = without_namespace(name);
    (ALIASES.iter())
        .find(|(other, _)| other.eq_ignore_ascii_case(name))
        .map_or(name, |&(_, current)| current)
}

/// The name to show for a block's name at rest.
pub(super) fn short_name(name: &str) -> &str {
    let short = Part::short_names().find(|&(_, game)| game == name);
    short.map_or(name, |(short, _)| short)
}

/// The name that the block has at rest.
pub(super) fn resting_name(name: &str) -> &str {
    let both = Part::state_names().find(|&[_, other]| other == name);
    both.map_or(name, |[resting, _]| resting)
}

/// The game's name for a block in its present state.
pub(super) fn name_in_state(resting: &str, part: Part) -> &str {
    Some(part.name())
        .filter(|name| resting_name(name) == resting)
        .unwrap_or(resting)
}
