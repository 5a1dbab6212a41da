//! The list of commands: finding the one that a line means, and describing them.

use itertools::Itertools;

use super::{Error, args::Args, context::Context, error::Result, verbs::TOPICS};

pub(super) type Handler = fn(&mut Context, &mut Args) -> Result;

/// One command.
#[derive(Debug)]
pub struct Verb {
    /// Its words, with `/` between the spellings of a later one: `accel sync/s`.
    spellings: &'static str,
    arguments: &'static str,
    /// What it does.
    pub summary: &'static str,
    pub(super) handler: Handler,
}

pub(super) const fn verb(
    spellings: &'static str,
    arguments: &'static str,
    summary: &'static str,
    handler: Handler,
) -> Verb {
    Verb {
        spellings,
        arguments,
        summary,
        handler,
    }
}

impl Verb {
    /// Its name, in its usual spelling.
    pub fn name(&self) -> String {
        self.spellings
            .split(' ')
            .filter_map(|word| word.split('/').next())
            .join(" ")
    }

    /// Its name and its arguments.
    pub fn usage(&self) -> String {
        format!("{} {}", self.name(), self.arguments)
            .trim_end()
            .to_owned()
    }

    /// How many words its name takes, if the line starts with it.
    fn length_in(&self, args: &Args) -> Option<usize> {
        let mut typed = args.left();
        self.spellings.split(' ').try_fold(0, |length, word| {
            let typed = typed.next()?;
            word.split('/')
                .any(|spelling| spelling.eq_ignore_ascii_case(typed))
                .then_some(length + 1)
        })
    }
}

/// Every command, topic by topic.
pub fn verbs() -> impl Iterator<Item = &'static Verb> {
    TOPICS.iter().flat_map(|(_, verbs)| *verbs)
}

/// Takes the longest command name from the start of a line.
pub(super) fn take_verb(args: &mut Args) -> Result<&'static Verb> {
    // Scripts run to millions of lines, so most names are ruled out by their first letter.
    let initial = args
        .left()
        .next()
        .and_then(|word| word.chars().next())
        .unwrap_or_default();
    let (length, verb) = verbs()
        .filter(|verb| verb.spellings.starts_with(initial.to_ascii_lowercase()))
        .filter_map(|verb| Some((verb.length_in(args)?, verb)))
        .max_by_key(|&(length, _)| length)
        .ok_or_else(|| unknown(args))?;
    args.skip(length);
    args.verb = Some(verb);
    Ok(verb)
}

fn unknown(args: &Args) -> Error {
    const LONGEST_QUOTE: usize = 40;
    const CLOSE_ENOUGH: f64 = 0.45;
    let typed = |words| {
        args.left()
            .take(words)
            .join(" ")
            .chars()
            .take(LONGEST_QUOTE)
            .collect::<String>()
    };
    let family = format!("{} ", typed(1).to_lowercase());
    let members = verbs()
        .map(Verb::name)
        .filter(|name| name.starts_with(&family))
        .collect_vec();
    if !members.is_empty() {
        let hint = format!("there are `{}`", members.join("`, `"));
        return Error::Unknown {
            words: typed(2),
            hint,
        };
    }
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(name, &typed(name.split(' ').count()).to_lowercase())
    };
    let nearest = verbs()
        .map(Verb::name)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match nearest.filter(|name| likeness(name) > CLOSE_ENOUGH) {
        Some(name) => format!("did you mean `{name}`?"),
        None => "`help` lists them".to_owned(),
    };
    Error::Unknown {
        words: typed(1),
        hint,
    }
}
