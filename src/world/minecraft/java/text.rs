//! Java's own text for a block: `name[key=value,...]`.

use std::fmt;

use itertools::Itertools;

use crate::world::{
    self, ParseBlockError, StateValue, States,
    minecraft::{Block, names, states},
    text::{Spelling, distance},
};

/// A name and some states of Java's, not yet known to mean anything.
pub(in crate::world) struct JavaText(pub Spelling);

impl JavaText {
    /// Reads a text, unless it has no bracket outside quotes and so is in our own form.
    pub fn parse(text: &str) -> Option<Result<Self, ParseBlockError>> {
        let (name, rest) = text
            .split_once('[')
            .filter(|(name, _)| !name.contains('"'))?;
        let word = |text: &str| text.trim().to_ascii_lowercase();
        let state = |pair: &str| {
            let (key, value) = pair.split_once('=')?;
            Some((word(key), StateValue::infer(&word(value))))
        };
        let states = rest.trim_end().strip_suffix(']').and_then(|pairs| {
            let pairs = pairs.split(',').filter(|pair| !pair.trim().is_empty());
            pairs.map(state).collect::<Option<States>>()
        });
        let name = names::without_namespace(&word(name)).to_owned();
        let parsed = states.map(|states| Self(Spelling { name, states }));
        Some(parsed.ok_or_else(|| ParseBlockError::JavaSyntax(text.escape_debug().to_string())))
    }

    /// The block, if Java has the name and every state. Those left out are the usual ones.
    pub fn block(&self) -> Result<world::Block, ParseBlockError> {
        let Self(spelling @ Spelling { name, states }) = self;
        if !states::JAVA_NAMES.contains(&name.as_str()) {
            // One of our names or Bedrock's is best answered with Java's for the same block.
            let ours = names::is_listed(name).then(|| Block::from_bedrock(name, States::new()));
            let nearest = ours
                .and_then(|ours| Some(ours.java_spelling()?.0))
                .or_else(|| {
                    let nearest = states::JAVA_NAMES
                        .iter()
                        .min_by_key(|own| distance(name, own));
                    nearest.map(|&nearest| nearest.to_owned())
                });
            return Err(ParseBlockError::UnknownJavaName {
                name: name.escape_debug().to_string(),
                nearest: nearest.unwrap_or_default(),
            });
        }
        let known = states::of_java(name);
        let fitted = states.iter().map(|(key, value)| {
            let state = known.iter().find(|state| state.key == key);
            match (state.and_then(|state| state.fit(value)), known) {
                (Some(value), _) => Ok((key.clone(), value)),
                (None, []) => Err(spelling.reject(key, "it has no states in Java")),
                (None, known) => {
                    let reason = format!("its states in Java are {}", known.iter().join(", "));
                    Err(spelling.reject(key, reason))
                }
            }
        });
        let states = fitted.try_collect()?;
        Ok(match names::is_air(name) {
            true => world::Block::Air,
            false => Block::from_java(name, states).into(),
        })
    }
}

impl fmt::Display for JavaText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.0.states.iter();
        let states = states.format_with(",", |(key, value), f| f(&format_args!("{key}={value}")));
        write!(f, "{}[{states}]", self.0.name)
    }
}

#[cfg(test)]
mod tests {
    use crate::world::{Block, BlockPattern, Cell};

    #[test]
    fn brackets_mean_javas_names_and_states() {
        for (java, ours) in [
            (
                "repeater[facing=west,delay=2]",
                "repeater facing=east delay=2",
            ),
            (
                " Minecraft:Lever[ face=wall , facing=north ] ",
                "lever support=south",
            ),
            ("repeater[]", "repeater facing=south"),
            ("cave_air[]", "air"),
        ] {
            assert_eq!(Block::typed(java), Block::typed(ours));
        }
        for (text, error) in [
            ("dust[power=1]", "the nearest is `redstone_wire`"),
            ("repaeter[]", "the nearest is `repeater`"),
            (
                "repeater[lit=true]",
                "delay (1 to 4), facing (north|south|west|east)",
            ),
            ("repeater[delay=5]", "cannot take `delay=5`"),
            ("stone[a=b]", "no states in Java"),
            ("repeater[delay", "such as `repeater[facing=east]`"),
        ] {
            let found = Block::typed(text).unwrap_err().to_string();
            assert!(found.contains(error), "{found}");
            assert!(text.parse::<BlockPattern>().is_err());
        }
    }

    #[test]
    fn a_pattern_asks_only_for_the_states_that_it_gives() {
        let cell = Cell::from(Block::typed("repeater facing=east lit=true").unwrap());
        for (text, fits) in [
            ("repeater[facing=west]", true),
            ("repeater[facing=east]", false),
            ("[powered=true]", true),
            ("comparator[]", false),
        ] {
            let pattern: BlockPattern = text.parse().unwrap();
            assert_eq!(pattern.matches(&cell), Ok(fits), "{text}");
            assert_eq!(pattern.to_string().parse(), Ok(pattern));
        }
    }
}
