//! The numbers that blocks and items had before 1.13, from `assets/minecraft_java_numbers.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::world::{StateValue, States};

const TABLE: &str = include_str!("../../../../assets/minecraft_java_numbers.txt");

/// What each id stands for, and each `$NAME`.
static ENTRIES: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
    let lines = TABLE.lines().filter(|line| !line.starts_with('#'));
    let mut entries = FxHashMap::default();
    for (key, rest) in lines.filter_map(|line| line.split_once(' ')) {
        match key.parse::<u16>() {
            Ok(first) => entries.extend(
                rest.split("; ")
                    .zip(first..)
                    .map(|(it, id)| (id.to_string(), it)),
            ),
            Err(_) => _ = entries.insert(key.to_owned(), rest),
        }
    }
    entries
});

/// The name and states of the block or the item with an id and some data, as they are today.
pub fn block(id: u16, data: u8) -> Option<(String, States)> {
    let mut text = (*ENTRIES.get(&id.to_string())?).to_owned();
    while let Some(start) = text.find('$') {
        let end = text[start..]
            .find([' ', '}'])
            .map_or(text.len(), |end| start + end);
        text.replace_range(start..end, ENTRIES.get(&text[start..end])?);
    }
    while let Some((start, end)) = text.find('{').zip(text.find('}')) {
        let inside = &text[start + 1..end];
        let (mask, choices) = inside.split_once(':').unwrap_or((inside, ""));
        let mask: u8 = mask.parse().ok()?;
        let nth = (data & mask) >> mask.trailing_zeros();
        let chosen = match choices {
            "" => nth.to_string(),
            _ => (choices.split('|').nth(nth.into()))
                .or(choices.split('|').next())?
                .to_owned(),
        };
        text.replace_range(start..=end, &chosen);
    }
    let mut words = text.split(' ');
    let name = words.next()?.to_owned();
    let states = words.filter_map(|word| word.split_once('='));
    Some((
        name,
        states
            .map(|(key, value)| (key.to_owned(), StateValue::infer(value)))
            .collect(),
    ))
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use crate::world::{Block, ItemStack};

    #[test]
    fn every_number_stands_for_something_that_java_has() {
        for (id, data) in iproduct!((0..253).chain([255]), (0..16).chain([16, 40])) {
            let (name, states) = super::block(id, data).unwrap_or_else(|| panic!("{id}"));
            let states = states
                .iter()
                .map(|(key, value)| format!("{key}={value}"))
                .join(",");
            let text = format!("{name}[{states}]");
            assert_eq!(text.parse::<Block>().err(), None, "{id}:{data}");
        }
        for id in (256..451).chain(452..454).chain(2256..2268) {
            ItemStack::typed(&super::block(id, 0).unwrap().0).unwrap();
        }
    }
}
