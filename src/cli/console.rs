//! `tickloom console`.

use std::path::PathBuf;

use rustyline::{
    Config, Editor, Helper,
    completion::{Completer, FilenameCompleter, Pair, unescape},
    config::Configurer,
    error::ReadlineError,
    highlight::Highlighter,
    hint::Hinter,
    validate::Validator,
};

use super::{Terminal, terminal::complain, world};
use crate::command::{printable, verbs};

/// Reads commands until `exit` or the end of input. One that fails or is cancelled ends nothing.
pub(super) fn run(world: world::Options, terminal: &Terminal) -> anyhow::Result<()> {
    // The editor claims Ctrl+C when it is made, so it comes before the first work, which takes that
    // over. Both modes that are turned off would put escape codes around the replies.
    let config = Config::builder()
        .auto_add_history(true)
        .bracketed_paste(false);
    let mut editor = Editor::with_config(config.build())?;
    editor.enable_synchronized_output(false);
    editor.set_helper(Some(Completion(FilenameCompleter::new())));
    let mut opened = world.open(terminal)?;
    terminal.print(["Server started"])?;
    complain("Type `help` for the commands, and `exit` to leave.");
    // History is a convenience: the console works where it cannot be kept.
    let history = history_path();
    let _ = history.as_ref().map(|path| editor.load_history(path));
    while !opened.session.has_exited() {
        let text = match editor.readline("> ") {
            Ok(text) => text,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error.into()),
        };
        match opened.execute(&text) {
            Ok(replies) => terminal.print(replies)?,
            Err(error) => complain(format_args!("error: {}", printable(error))),
        }
        terminal.resume();
    }
    let _ = history.map(|path| editor.append_history(&path));
    Ok(())
}

fn history_path() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "tickloom")?;
    std::fs::create_dir_all(folders.data_local_dir()).ok()?;
    Some(folders.data_local_dir().join("history.txt"))
}

/// Tab completes a command's name, and after that a path.
struct Completion(FilenameCompleter);

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        context: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line[..cursor].trim_start().to_lowercase();
        let names = verbs()
            .map(|verb| verb.name())
            .filter(|name| name.starts_with(&typed));
        let names: Vec<_> = names
            .map(|name| Pair {
                replacement: format!("{name} "),
                display: name,
            })
            .collect();
        if !names.is_empty() {
            return Ok((0, names));
        }
        let (start, mut paths) = self.0.complete(line, cursor, context)?;
        // Paths come escaped for a Unix shell, but in a command a backslash stands for itself.
        if cfg!(unix) {
            for path in &mut paths {
                path.replacement = unescape(&path.replacement, Some('\\')).into_owned();
            }
        }
        Ok((start, paths))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}
