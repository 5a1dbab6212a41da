//! Cuts a line into words, and reads them as numbers, positions, blocks and paths.
//!
//! A backslash is an ordinary character, so that Windows paths can be typed as they are.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use super::{
    Error, Verb,
    error::{Result, refuse},
};
use crate::world::{Block, Pos, Region};

/// A word of a line, without its quotes.
#[derive(Clone, Copy, Debug)]
struct Word<'a> {
    text: &'a str,
    /// Where it starts and ends in the line, quotes included.
    span: (usize, usize),
}

/// The words of a line that have not been read yet.
#[derive(Clone, Debug)]
pub(super) struct Args<'a> {
    line: &'a str,
    words: Vec<Word<'a>>,
    next: usize,
    /// The command that they belong to, for its usage line.
    pub verb: Option<&'static Verb>,
    /// What is added to each position.
    pub offset: Pos,
    /// The box that a position must lie in.
    pub space: Region,
}

/// Whole numbers are decimal, `0x` hex or `0b` binary, and may be spaced with `_`.
pub(super) fn parse_number<T: TryFrom<i128>>(text: &str) -> Option<T> {
    let digits = if text.contains('_') {
        Cow::Owned(text.replace('_', ""))
    } else {
        text.into()
    };
    let number = match digits.split_at_checked(2) {
        Some(("0x" | "0X", hex)) => i128::from_str_radix(hex, 16),
        Some(("0b" | "0B", binary)) => i128::from_str_radix(binary, 2),
        _ => digits.parse(),
    };
    number.ok()?.try_into().ok()
}

impl<'a> Args<'a> {
    /// Splits a line at white space, up to a `#` that starts a word.
    pub fn new(line: &'a str) -> Result<Self> {
        let line = line.trim_start_matches('\u{feff}');
        let mut words = Vec::new();
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
            let (text, after) = match first {
                '"' | '\'' => match rest[1..].split_once(first) {
                    Some(parts) => parts,
                    None => return refuse(format!("a {first} is opened and never closed")),
                },
                _ => rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len())),
            };
            let span = (line.len() - rest.len(), line.len() - after.len());
            words.push(Word { text, span });
            rest = after.trim_start();
        }
        Ok(Self {
            line,
            words,
            next: 0,
            verb: None,
            offset: Pos::default(),
            space: Region::WORLD,
        })
    }

    /// The words that are left.
    pub fn left(&self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator + Clone {
        self.words[self.next..].iter().map(|word| word.text)
    }

    pub fn is_empty(&self) -> bool {
        self.left().len() == 0
    }

    pub fn skip(&mut self, words: usize) {
        self.next += words;
    }

    /// An error that shows how the command is used.
    pub fn misuse(&self, problem: impl Into<String>) -> Error {
        let problem = problem.into();
        match self.verb {
            Some(verb) => Error::Usage {
                problem,
                usage: verb.usage(),
            },
            None => Error::Refused(problem),
        }
    }

    /// Insists that nothing is left. Commands call it before they change anything.
    pub fn end(&self) -> Result {
        self.left().next().map_or(Ok(()), |extra| {
            Err(self.misuse(format!("unexpected `{extra}`")))
        })
    }

    /// Reads the next word as `what`.
    pub fn parse<T>(&mut self, what: &str, parse: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let word = self
            .left()
            .next()
            .ok_or_else(|| self.misuse(format!("expected {what}")))?;
        self.next += 1;
        parse(word).ok_or_else(|| self.misuse(format!("expected {what}, found `{word}`")))
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str> {
        self.parse(what, Some)
    }

    /// Takes the next word if it is this one.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let found = self
            .left()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        self.next += usize::from(found);
        found
    }

    /// Takes the last two words if the first of them is `keyword`, and returns the second.
    pub fn suffix(&mut self, keyword: &str) -> Option<&'a str> {
        let [.., key, value] = self.words[self.next..] else {
            return None;
        };
        key.text.eq_ignore_ascii_case(keyword).then(|| {
            self.words.truncate(self.words.len() - 2);
            value.text
        })
    }

    /// Takes the last two words if the first of them is `keyword`, and reads the second as ticks.
    pub fn ticks_after(&mut self, keyword: &str) -> Result<Option<u64>> {
        let Some(word) = self.suffix(keyword) else {
            return Ok(None);
        };
        let problem = || format!("expected a number of ticks after `{keyword}`, found `{word}`");
        parse_number(word)
            .map(Some)
            .ok_or_else(|| self.misuse(problem()))
    }

    /// Reads the next word as a variant of an enum.
    pub fn choice<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.parse(what, |word| word.parse().ok())
    }

    /// Reads the next word as `T` only if it is one.
    pub fn maybe<T: FromStr>(&mut self) -> Option<T> {
        let value = self.left().next()?.parse().ok()?;
        self.next += 1;
        Some(value)
    }

    /// Reads something unless the line has ended.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        (!self.is_empty()).then(|| read(self)).transpose()
    }

    pub fn number<T: TryFrom<i128>>(&mut self, what: &str) -> Result<T> {
        self.parse(what, parse_number)
    }

    /// Reads a number that lies between two others.
    pub fn number_in<T: TryFrom<i128> + PartialOrd + Display>(
        &mut self,
        what: &str,
        min: T,
        max: T,
    ) -> Result<T> {
        self.parse(&format!("{what} from {min} to {max}"), |word| {
            parse_number(word).filter(|number| (min..=max).contains(number))
        })
    }

    /// Reads a count that may be left out.
    pub fn count_or(&mut self, default: u64) -> Result<u64> {
        Ok(self
            .optional(|args| args.number("a count"))?
            .unwrap_or(default))
    }

    pub fn flag(&mut self) -> Result<bool> {
        self.parse("1 or 0", |word| match word.to_ascii_lowercase().as_str() {
            "1" | "t" | "true" | "on" => Some(true),
            "0" | "f" | "false" | "off" => Some(false),
            _ => None,
        })
    }

    /// The rest of the line as it was typed, without its comment.
    pub fn rest(&mut self, what: &str) -> Result<&'a str> {
        let [first, ..] = self.words[self.next..] else {
            return Err(self.misuse(format!("expected {what}")));
        };
        self.next = self.words.len();
        Ok(&self.line[first.span.0..self.words[self.next - 1].span.1])
    }

    /// The rest of the line as a text or a path, which may have spaces with or without quotes.
    pub fn text(&mut self, what: &str) -> Result<&'a str> {
        if self.left().len() == 1 {
            self.word(what)
        } else {
            self.rest(what)
        }
    }

    pub fn block(&mut self) -> Result<Block> {
        Ok(Block::typed(self.rest("a block")?)?)
    }

    /// Reads `X Y Z` if there are three numbers, and otherwise `X Y`.
    pub fn pos(&mut self) -> Result<Pos> {
        self.pos_in(self.left().take(3).map_while(coordinate).count())
    }

    /// Reads a position that is followed by one last word, which may be a number too.
    pub fn pos_before_last(&mut self) -> Result<Pos> {
        let words = self.left().len();
        self.pos_in(words.saturating_sub(1))
    }

    /// Reads `X Y Z` or `X Y` as a distance, which may also lead down from layer 0.
    pub fn distance(&mut self) -> Result<Pos> {
        let words = self.left().len();
        self.coordinates(words)
    }

    pub fn coordinates(&mut self, words: usize) -> Result<Pos> {
        // Brackets, as positions are printed, say for themselves where they end.
        let closed = self.left().take(3).position(|word| word.ends_with(')'));
        let has_layer = closed.map_or(words >= 3, |last| last == 2);
        // Far enough outside the world to be refused, and near enough to be added to.
        let within_reach = |word| Some(coordinate(word)?.clamp(-1 << 28, 1 << 28));
        let mut next = || self.parse("a coordinate", within_reach);
        Ok(if has_layer {
            Pos::new(next()?, next()?, next()?)
        } else {
            Pos::flat(next()?, next()?)
        })
    }

    fn pos_in(&mut self, words: usize) -> Result<Pos> {
        let pos = self.coordinates(words)? + self.offset;
        if !self.space.contains(pos) {
            let Region { min, max } = self.space;
            return refuse(format!(
                "{pos} is outside the world, which runs from {min} to {max}"
            ));
        }
        Ok(pos)
    }

    /// Reads `POS`, or `POS to POS`.
    pub fn region(&mut self) -> Result<Region> {
        let corner = self.pos()?;
        let opposite = if self.keyword("to") {
            self.pos()?
        } else {
            corner
        };
        Ok(Region::between(corner, opposite))
    }

    /// Whether a position comes next.
    pub fn at_pos(&self) -> bool {
        self.left().take(2).filter_map(coordinate).count() == 2
    }
}

fn coordinate(word: &str) -> Option<i32> {
    word.trim_start_matches('(')
        .trim_end_matches([',', ')'])
        .parse()
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_spaces_and_hashes_and_backslashes_are_plain() {
        let args = Args::new("\u{feff} save\t\"C:\\a #1.ron\" it's # note\r").unwrap();
        assert!(args.left().eq(["save", "C:\\a #1.ron", "it's"]));
    }

    #[test]
    fn a_position_has_a_layer_only_if_enough_numbers_follow() {
        let args = |line| Args::new(line).unwrap();
        assert_eq!(args("1 2 3").pos().unwrap(), Pos::new(1, 2, 3));
        assert_eq!(args("1 2 3").pos_before_last().unwrap(), Pos::flat(1, 2));
        assert_eq!(
            args("1 2 3 4").pos_before_last().unwrap(),
            Pos::new(1, 2, 3)
        );
        assert_eq!(args("(1, 2) 3").pos().unwrap(), Pos::flat(1, 2));
        assert_eq!(args("1 2 stone").pos().unwrap(), Pos::flat(1, 2));
    }
}
