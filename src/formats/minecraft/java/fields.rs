//! The entries of a record that have yet to be translated.

use std::borrow::Cow;

use super::Translator;
use crate::formats::nbt::{Kind, Tag};

/// Entries with their names, which may start with `minecraft:`.
pub struct Fields<'a>(Vec<(Cow<'a, str>, Tag<'a>)>);

impl<'a> Fields<'a> {
    /// The entries of some compounds together.
    pub fn of(compounds: impl IntoIterator<Item = Tag<'a>>) -> Self {
        Self(compounds.into_iter().flat_map(Tag::entries).collect())
    }

    /// Takes the entry that Java's versions have known under any of these names.
    pub fn take(&mut self, names: &[&str]) -> Option<Tag<'a>> {
        let taken = names.iter().filter_map(|&name| {
            let named = self.0.extract_if(.., |(key, _)| bare(key) == name);
            Some(named.last()?.1)
        });
        taken.reduce(|first, _| first)
    }

    pub fn int(&mut self, names: &[&str]) -> Option<i32> {
        self.take(names)?.int()
    }

    pub fn text(&mut self, names: &[&str]) -> Option<Cow<'a, str>> {
        self.take(names)?.text()
    }

    /// Takes a list's items. A list that is not there has none.
    pub fn list(&mut self, names: &[&str]) -> impl Iterator<Item = Tag<'a>> + use<'a> {
        self.take(names).into_iter().flat_map(Tag::items)
    }

    /// The names of the entries that nothing took, unless they say nothing.
    pub fn rest(self) -> impl Iterator<Item = String> {
        let says_something = |tag: &Tag| match tag.kind() {
            Kind::Compound => tag.entries().next().is_some(),
            Kind::Text => tag.text().is_some_and(|text| !text.is_empty()),
            Kind::List | Kind::Bytes | Kind::Ints | Kind::Longs => tag.items().len() > 0,
            _ => !matches!(tag.int(), Some(-1 | 0)),
        };
        let rest = self
            .0
            .into_iter()
            .filter(move |(_, tag)| says_something(tag));
        rest.map(|(name, _)| bare(&name).to_owned())
    }
}

/// A name without the game's namespace.
pub fn bare(name: &str) -> &str {
    name.strip_prefix("minecraft:").unwrap_or(name)
}

impl Translator {
    /// Notes the entries that nothing took.
    pub(super) fn leave_out(&mut self, fields: Fields) {
        self.left_out.extend(fields.rest());
    }
}
