//! The text form that all blocks share: `name key=value ...`.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A block's states, by name.
pub type States = BTreeMap<String, StateValue>;

/// The value of one block state.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StateValue {
    /// On or off.
    Flag(bool),
    /// A whole number.
    Number(i32),
    /// A word, such as a direction.
    Word(String),
}

impl StateValue {
    /// The flag or the number that a text spells, or else the text as a word.
    pub fn infer(text: &str) -> Self {
        let flag = text.parse().map(Self::Flag);
        flag.or_else(|_| text.parse().map(Self::Number))
            .unwrap_or_else(|_| text.into())
    }

    /// The value as a number; a flag is 0 or 1.
    pub fn number(&self) -> Option<i32> {
        match self {
            Self::Flag(flag) => Some(i32::from(*flag)),
            Self::Number(number) => Some(*number),
            Self::Word(_) => None,
        }
    }

    /// The value as a word.
    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Word(word) => Some(word),
            _ => None,
        }
    }
}

impl From<bool> for StateValue {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<i32> for StateValue {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for StateValue {
    fn from(word: &str) -> Self {
        Self::Word(word.to_owned())
    }
}

impl fmt::Display for StateValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => Word(word).fmt(f),
        }
    }
}

/// Why a text is not a block.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseBlockError {
    /// The text is not of the form `name key=value ...`.
    #[error("expected a block such as `repeater facing=east`, found `{0}`")]
    Syntax(String),
    /// No tile has this name.
    #[error("there is no block `{name}`; the nearest is `{nearest}`")]
    UnknownName {
        /// The name given.
        name: String,
        /// The most similar known name.
        nearest: String,
    },
    /// The text has a bracket, and is not of the form `name[key=value,...]`.
    #[error("expected a block of Java's such as `repeater[facing=east]`, found `{0}`")]
    JavaSyntax(String),
    /// Java Edition has no block of this name.
    #[error("brackets mean Java's names, and it has no block `{name}`; the nearest is `{nearest}`")]
    UnknownJavaName {
        /// The name given.
        name: String,
        /// The most similar of Java's.
        nearest: String,
    },
    /// A state does not fit the block.
    #[error("`{name}` cannot take `{state}`: {reason}")]
    State {
        /// The block's name.
        name: String,
        /// The state given.
        state: String,
        /// What is wrong with it.
        reason: String,
    },
}

/// How far a typed name is from a known one. Only its start counts, so a huge one costs no time.
pub(super) fn distance(typed: &str, known: &str) -> usize {
    strsim::osa_distance(&typed[..typed.floor_char_boundary(64)], known)
}

/// A name with states, not yet known to mean anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Spelling {
    pub name: String,
    pub states: States,
}

impl Spelling {
    /// The states that are the fields of a struct, or of an internally tagged variant.
    pub fn fields_of(value: &impl Serialize) -> States {
        let json = serde_json::to_value(value).expect("states are plain data");
        let fields = json.as_object().into_iter().flatten();
        fields
            .filter_map(|(key, value)| Some((key.clone(), StateValue::deserialize(value).ok()?)))
            .collect()
    }

    /// `value` with one field replaced by a state.
    pub fn set_field<T: Serialize + DeserializeOwned>(
        &self,
        value: &T,
        key: &str,
        state: &StateValue,
    ) -> Result<T, ParseBlockError> {
        let mut json = serde_json::to_value(value).expect("states are plain data");
        json[key] = match state {
            StateValue::Number(bit @ (0 | 1)) if json[key].is_boolean() => (*bit == 1).into(),
            _ => serde_json::to_value(state).expect("states are plain data"),
        };
        serde_json::from_value(json).map_err(|error| self.reject(key, error))
    }

    /// The error for one of the states.
    pub fn reject(&self, key: &str, reason: impl ToString) -> ParseBlockError {
        let value = self
            .states
            .get(key)
            .map(|value| format!("={value}"))
            .unwrap_or_default();
        ParseBlockError::State {
            name: self.name.clone(),
            state: format!("{key}{value}"),
            reason: reason.to_string(),
        }
    }

    /// The error for a state that the block does not have.
    pub fn reject_unknown(&self, key: &str, known: &States) -> ParseBlockError {
        if known.is_empty() {
            return self.reject(key, "it has no states");
        }
        self.reject(
            key,
            format!("its states are {}", itertools::join(known.keys(), ", ")),
        )
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Word(&self.name).fmt(f)?;
        self.states
            .iter()
            .try_for_each(|(key, value)| write!(f, " {}={value}", Word(key)))
    }
}

impl FromStr for Spelling {
    type Err = ParseBlockError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |mut rest: &str| {
            let name = take_value(&mut rest)?.word()?.to_owned();
            let mut states = States::new();
            while !rest.is_empty() {
                let key = take_value(&mut rest)?.word()?.to_owned();
                rest = rest.strip_prefix('=')?;
                states.insert(key, take_value(&mut rest)?);
            }
            Some(Self { name, states })
        };
        parse(text).ok_or_else(|| ParseBlockError::Syntax(text.escape_debug().to_string()))
    }
}

/// Takes a quoted string exactly as written, or a bare value in any letter case.
fn take_value(rest: &mut &str) -> Option<StateValue> {
    let text = rest.trim_start();
    let (value, length) = if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter();
        (
            StateValue::Word(strings.next()?.ok()?),
            strings.byte_offset(),
        )
    } else {
        let length = text.find(|c| !is_bare(c)).unwrap_or(text.len());
        (bare_value(&text[..length])?, length)
    };
    *rest = text[length..].trim_start();
    Some(value)
}

fn is_bare(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_:.-/".contains(c)
}

fn bare_value(text: &str) -> Option<StateValue> {
    (!text.is_empty()).then(|| StateValue::infer(&text.to_ascii_lowercase()))
}

/// A word, quoted if it would otherwise be read back as something else.
struct Word<'a>(&'a str);

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.chars().all(is_bare) && bare_value(self.0) == Some(self.0.into()) {
            f.write_str(self.0)
        } else {
            serde_json::Value::from(self.0).fmt(f)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_word_survives_being_written_and_read() {
        for word in ["east", "true", "12", "Mixed Case", "", "a=\"b\"\n", "é"] {
            let states = States::from([(word.to_owned(), word.into())]);
            let spelling = Spelling {
                name: word.to_owned(),
                states,
            };
            assert_eq!(spelling.to_string().parse(), Ok(spelling));
        }
    }

    #[test]
    fn case_and_spacing_do_not_matter() {
        assert_eq!(
            "  Lever\tON = True ".parse::<Spelling>(),
            "lever on=true".parse()
        );
    }
}
