//! RON as people type it: options need no `Some`, and field names may be in any letter case.

use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};

use crate::formats::error::{Cause, Result};

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads any RON text. A mistake is reported with its line and column.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    check_escapes(text)?;
    options().from_str(text).or_else(|as_typed| {
        options()
            .from_str(&with_lower_case_words(text))
            .map_err(|lowered| {
                // The attempt that got further has the real mistake.
                let reach =
                    |error: &ron::error::SpannedError| (error.position.line, error.position.col);
                let error = std::cmp::max_by_key(lowered, as_typed, reach);
                let (line, column) = reach(&error);
                Cause::mistake(format!("line {line}, column {column}"), error.code)
            })
    })
}

/// The library searches the rest of a string again at each escape, so a huge one would hang it.
fn check_escapes(text: &str) -> Result<()> {
    const MOST_WORK: u64 = 20_000_000_000;
    let strings = tokens(text).filter(|token| token.starts_with('"'));
    let work = strings.map(|string| string.matches('\\').count() as u64 * string.len() as u64);
    if text.contains('\\') && work.sum::<u64>() > MOST_WORK {
        let problem = "too large: it has a very long string that is full of escapes";
        return Err(Cause::Unsupported(problem.into()));
    }
    Ok(())
}

/// The text with all in lower case but what is quoted, comments, and RON's own words.
fn with_lower_case_words(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for token in tokens(text) {
        let own = ["Some", "None", "Build"];
        let is_word = token.starts_with(|first: char| first.is_ascii_alphabetic());
        match own.iter().find(|word| word.eq_ignore_ascii_case(token)) {
            Some(word) => out += word,
            None if is_word => out += &token.to_ascii_lowercase(),
            None => out += token,
        }
    }
    out
}

/// Quoted strings, comments, words, and the single characters between them.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end_of = |close: &str| rest.find(close).map_or(rest.len(), |at| at + close.len());
        let length = match rest.chars().next()? {
            quote @ ('"' | '\'') => quoted_length(rest, quote),
            '/' if rest.starts_with("//") => end_of("\n"),
            '/' if rest.starts_with("/*") => end_of("*/"),
            'A'..='Z' | 'a'..='z' => {
                let is_outside = |c: char| !c.is_ascii_alphanumeric() && c != '_';
                rest.find(is_outside).unwrap_or(rest.len())
            }
            other => other.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == quote {
            return at + 1;
        } else if character == '\\' {
            characters.next();
        }
    }
    text.len()
}

/// A value as RON, with a line for each item down to some depth.
pub fn print(value: &impl Serialize, depth: usize) -> String {
    let layout = PrettyConfig::new().depth_limit(depth).new_line("\n");
    options()
        .to_string_pretty(value, layout)
        .expect("a build is plain data")
}
