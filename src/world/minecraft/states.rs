//! The states that each of an edition's blocks has, from the tables in `assets`.

use std::{fmt, ops::RangeInclusive, sync::LazyLock};

use itertools::Itertools;

use super::names;
use crate::world::{StateValue, States};

/// One state of a block, with the values that it can take.
pub(super) struct State {
    pub key: &'static str,
    /// Whether the game keeps it in the block's entity.
    pub in_entity: bool,
    values: Vec<Values>,
}

enum Values {
    One(StateValue),
    Range(RangeInclusive<i32>),
}

struct Line {
    names: Vec<&'static str>,
    states: Vec<State>,
}

const JAVA_TEXT: &str = include_str!("../../../assets/minecraft_java_states.txt");

static BEDROCK: LazyLock<Vec<Line>> =
    LazyLock::new(|| parse(include_str!("../../../assets/minecraft_states.txt")));
static JAVA: LazyLock<Vec<Line>> = LazyLock::new(|| parse(JAVA_TEXT));

/// The names that Java has today, sorted.
pub(super) static JAVA_NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let lacked = JAVA_TEXT.lines().filter_map(|line| line.strip_prefix('!'));
    let (patterns, whole): (Vec<_>, Vec<_>) =
        (lacked.flat_map(str::split_whitespace)).partition(|name| name.contains('*'));
    let fits = |name| patterns.iter().any(|own| names::stem(own, name).is_some());
    let had = names::of_the_games().filter(|name| !whole.contains(name) && !fits(name));
    had.sorted().collect()
});

fn parse(table: &'static str) -> Vec<Line> {
    let lines = names::table_lines(table).filter(|line| !line.starts_with('!'));
    let (lists, blocks): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('$'));
    let list = |name: &str| {
        let mut named = lists.iter().filter_map(|line| line.split_once(' '));
        named.find_map(|(own, values)| (own == name).then_some(values))
    };
    let state = |text: &'static str| {
        let (key, values) = text.split_once('=').unwrap_or((text, "false|true"));
        let values = list(values).unwrap_or(values).split('|');
        State {
            key: key.trim_start_matches('?'),
            in_entity: key.starts_with('?'),
            values: values.map(Values::parse).collect(),
        }
    };
    let line = |line: &'static str| {
        let (names, states) = line.split_once(" > ").expect("the table is tested");
        Line {
            names: names.split(' ').collect(),
            states: states.split(' ').map(state).collect(),
        }
    };
    blocks.into_iter().map(line).collect()
}

impl Values {
    fn parse(text: &str) -> Self {
        let range = text.split_once("..");
        range
            .and_then(|(low, high)| Some(Self::Range(low.parse().ok()?..=high.parse().ok()?)))
            .unwrap_or_else(|| Self::One(StateValue::infer(text)))
    }
}

/// Whether two values mean the same, as `1` and `true` do.
pub(super) fn is_same(a: &StateValue, b: &StateValue) -> bool {
    a == b || (a.number().is_some() && a.number() == b.number())
}

impl State {
    /// The value that a newly placed block has.
    pub fn usual(&self) -> StateValue {
        match &self.values[0] {
            Values::One(value) => value.clone(),
            Values::Range(range) => StateValue::Number(*range.start()),
        }
    }

    /// Every value that it can take, the usual one first.
    pub fn every(&self) -> Vec<StateValue> {
        let each = self.values.iter().flat_map(|values| match values {
            Values::One(value) => vec![value.clone()],
            Values::Range(range) => range.clone().map(StateValue::Number).collect(),
        });
        each.unique().collect()
    }

    /// A value in the type that the game stores, if the state can take it.
    pub fn fit(&self, value: &StateValue) -> Option<StateValue> {
        self.values.iter().find_map(|values| match values {
            Values::One(own) => is_same(own, value).then(|| own.clone()),
            Values::Range(range) => {
                let number = value.number().filter(|number| range.contains(number));
                number.map(StateValue::Number)
            }
        })
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A range holds the usual value that comes before it.
        let values = match self.values.last() {
            Some(Values::Range(range)) => format!("{} to {}", range.start(), range.end()),
            _ => {
                let single = self.values.iter().filter_map(|values| match values {
                    Values::One(value) => Some(value),
                    Values::Range(_) => None,
                });
                itertools::join(single, "|")
            }
        };
        write!(f, "{} ({values})", self.key)
    }
}

/// The states of the block with this Bedrock name.
pub(super) fn of(name: &str) -> &'static [State] {
    find(&BEDROCK, name)
}

/// The states of the block with this Java name.
pub(super) fn of_java(name: &str) -> &'static [State] {
    find(&JAVA, name)
}

fn find(table: &'static [Line], name: &str) -> &'static [State] {
    let fits = |pattern: &&str| names::stem(pattern, name).is_some();
    let line = table.iter().find(|line| line.names.iter().any(fits));
    line.map_or(&[], |line| &line.states)
}

/// Whether Bedrock has a block of this name with exactly these states, of these types, under
/// [`BLOCK_VERSION`](super::BLOCK_VERSION).
pub fn is_bedrock_block(name: &str, states: &States) -> bool {
    let name = names::without_namespace(name);
    let own = || of(name).iter().filter(|state| !state.in_entity);
    let is_given = |state: &State| {
        let value = states.get(state.key);
        value.is_some_and(|value| state.fit(value).as_ref() == Some(value))
    };
    names::is_bedrocks(name) && own().count() == states.len() && own().all(is_given)
}
