//! Rewrites a block from Java's spelling, or from one of Bedrock's older ones, into Bedrock's own.
//!
//! The rules are in `assets/minecraft_from_older.txt` and `assets/minecraft_from_java.txt`. Each is
//! tried once, in order, on what the earlier ones have left:
//!
//! ```text
//! NAMES STATE... > [NAME] STATE...
//! *_slab type=double > *_double_slab
//! ```
//!
//! On the left, `a|b` is a choice, `*` is any part of a name, and a state without `=` may have any
//! value. The rule takes those states away. On the right:
//!
//! | Text | Stands for |
//! |---|---|
//! | `*` | what `*` matched, or the whole name |
//! | `$` | the value of the first state on the left |
//! | `#` | that value's place among its choices, from 0 |
//! | `a\|b` | the choice in that same place |
//! | `key+=2` | the state's value so far, plus 2 |
//!
//! A rule applies only if Bedrock has the name and the values that it gives, so one that begins
//! with `*` reaches just the blocks that have the state on its right. A rule with a new name may
//! also hand a foreign state on to later rules. A state that is already there keeps its value.

use std::sync::LazyLock;

use super::{names, states};
use crate::world::{StateValue, States};

struct Rule {
    names: Vec<&'static str>,
    takes: Vec<Term>,
    new_name: Option<&'static str>,
    gives: Vec<Term>,
}

/// A state as a rule writes it, with its choices still joined by `|`.
struct Term {
    key: &'static str,
    values: Option<&'static str>,
}

/// What the left side of a rule found.
struct Match<'a> {
    stem: &'a str,
    value: String,
    place: usize,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let tables = [
        include_str!("../../../assets/minecraft_from_older.txt"),
        include_str!("../../../assets/minecraft_from_java.txt"),
    ];
    let lines = tables.into_iter().flat_map(names::table_lines);
    lines.map(Rule::parse).collect()
});

impl Term {
    fn parse(text: &'static str) -> Self {
        let (key, values) = text.split_once('=').unzip();
        let key = key.unwrap_or(text);
        Self { key, values }
    }

    /// The value that fits this term, and its place among the choices.
    fn find<'a>(&self, states: &'a States) -> Option<(&'a StateValue, usize)> {
        let value = self.key.split('|').find_map(|key| states.get(key))?;
        let is_value = |choice| states::is_same(&StateValue::infer(choice), value);
        let place = match self.values {
            Some(choices) => choices.split('|').position(is_value)?,
            None => 0,
        };
        Some((value, place))
    }
}

impl Match<'_> {
    fn fill(&self, choices: &str) -> String {
        let chosen = choices.split('|').nth(self.place).unwrap_or(choices);
        chosen
            .replace('#', &self.place.to_string())
            .replace('*', self.stem)
            .replace('$', &self.value)
    }
}

impl Rule {
    fn parse(line: &'static str) -> Self {
        let (left, right) = line.split_once(" >").expect("the rules are tested");
        let (names, takes) = left.split_once(' ').unwrap_or((left, ""));
        let mut gives = right.split_whitespace().peekable();
        Self {
            names: names.split('|').collect(),
            takes: takes.split_whitespace().map(Term::parse).collect(),
            new_name: gives.next_if(|word| !word.contains('=')),
            gives: gives.map(Term::parse).collect(),
        }
    }

    fn apply(&self, name: &str, states: &States) -> Option<(String, States)> {
        let stem = self.names.iter().find_map(|own| names::stem(own, name))?;
        let found = self.takes.iter().map(|term| term.find(states));
        let first = found.collect::<Option<Vec<_>>>()?.first().copied();
        let found = Match {
            stem,
            value: first.map_or(String::new(), |(value, _)| value.to_string()),
            place: first.map_or(0, |(_, place)| place),
        };
        let new_name = self.new_name.map(|choices| found.fill(choices));
        // A block that is newer than the tables still doubles as other slabs do.
        let is_newer = || !self.takes.is_empty() && !names::is_listed(name);
        if (new_name.as_ref()).is_some_and(|new| !names::is_bedrocks(new) && !is_newer()) {
            return None;
        }
        let name = new_name.unwrap_or_else(|| name.to_owned());
        let mut states = states.clone();
        for key in self.takes.iter().flat_map(|term| term.key.split('|')) {
            states.remove(key);
        }
        for term in &self.gives {
            let key = term.key.trim_end_matches('+');
            let mut value = StateValue::infer(&found.fill(term.values?));
            if key != term.key {
                let so_far = states.remove(key).map_or(Some(0), |old| old.number());
                value = so_far?.saturating_add(value.number()?).into();
            }
            match states::of(&name).iter().find(|state| state.key == key) {
                Some(state) => value = state.fit(&value)?,
                None if self.new_name.is_some() || key == super::WATERLOGGED => {}
                None => return None,
            }
            states.entry(key.to_owned()).or_insert(value);
        }
        Some((name, states))
    }
}

/// A block in Bedrock's spelling, as far as the rules know it. What they do not know is left as it is.
pub(super) fn respell(name: &str, states: States) -> (String, States) {
    let spelled = (names::listed_case(name), states);
    RULES.iter().fold(spelled, |(name, states), rule| {
        rule.apply(&name, &states).unwrap_or((name, states))
    })
}
