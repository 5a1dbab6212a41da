//! RON as people type it: options need no `Some`, and field names may be in any letter case.

use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};

use crate::formats::{
    error::{Cause, Result},
    limits,
};

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads any RON text. A mistake is reported with its line and column.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    check_size(text)?;
    options().from_str(text).or_else(|as_typed| {
        options()
            .from_str(&with_lower_case_words(text))
            .map_err(|lowered| {
                // The attempt that got further has the real mistake.
                let reach =
                    |error: &ron::error::SpannedError| (error.span.end.line, error.span.end.col);
                let error = std::cmp::max_by_key(lowered, as_typed, reach);
                let (line, column) = reach(&error);
                Cause::mistake(format!("line {line}, column {column}"), error.code)
            })
    })
}

/// Refuses a text that is too large to read.
pub fn check_size(text: &str) -> Result<()> {
    const MOST_WORK: u64 = 20_000_000_000;
    limits::TEXT.check(text.len())?;
    // The library searches the rest of a string again at each escape, so a huge one would hang it.
    let strings = tokens(text).filter(|token| token.starts_with('"'));
    let work = strings.map(|string| string.matches('\\').count() as u64 * string.len() as u64);
    if text.contains('\\') && work.sum::<u64>() > MOST_WORK {
        let problem = "too large: it has a very long string that is full of escapes";
        return Err(Cause::Unsupported(problem.into()));
    }
    Ok(())
}

/// The tokens of a text that are neither space nor comments.
pub fn significant_tokens(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(|token| !is_comment(token) && !token.trim().is_empty())
}

pub fn has_comments(text: &str) -> bool {
    tokens(text).any(is_comment)
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

/// The text with all in lower case but what is quoted, comments, and RON's own words.
fn with_lower_case_words(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for token in tokens(text) {
        let own = ["Some", "None", "Build"];
        let is_word =
            token.starts_with(|first: char| first.is_ascii_alphabetic()) && !token.contains('"');
        match own.iter().find(|word| word.eq_ignore_ascii_case(token)) {
            Some(word) => out += word,
            None if is_word => out += &token.to_ascii_lowercase(),
            None => out += token,
        }
    }
    out
}

/// Strings, characters, comments, words, and the single characters between them.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match rest.as_bytes() {
            [b'"', ..] => quoted_length(rest, b'"'),
            // A character may be an unescaped quote.
            [b'\'', b'\'', b'\'', ..] => Some(3),
            [b'\'', ..] => quoted_length(rest, b'\''),
            [b'/', b'/', ..] => rest.find('\n'),
            [b'/', b'*', ..] => comment_length(rest),
            [b'r', b'"' | b'#', ..] | [b'b', b'r', b'"' | b'#', ..] => raw_length(rest),
            [b'A'..=b'Z' | b'a'..=b'z', ..] => {
                rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            }
            _ => Some(rest.chars().next()?.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        Some(token)
    })
}

fn quoted_length(text: &str, quote: u8) -> Option<usize> {
    let mut at = 1;
    loop {
        match *text.as_bytes().get(at)? {
            b'\\' => at += 2,
            byte if byte == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// Block comments nest.
fn comment_length(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}

/// The length of a string such as `r#"a "b""#`, or of the `r#` in front of a raw name.
fn raw_length(text: &str) -> Option<usize> {
    let fenced = &text[text.find('r')? + 1..];
    let quoted = fenced.trim_start_matches('#');
    let Some(inside) = quoted.strip_prefix('"') else {
        return Some(text.len() - quoted.len());
    };
    let close = format!("\"{}", &fenced[..fenced.len() - quoted.len()]);
    Some(text.len() - inside.len() + inside.find(&close)? + close.len())
}

/// A value as RON, with a line for each item down to some depth.
pub fn print(value: &impl Serialize, depth: usize) -> String {
    let layout = PrettyConfig::new().depth_limit(depth).new_line("\n");
    options()
        .to_string_pretty(value, layout)
        .expect("a build is plain data")
}
