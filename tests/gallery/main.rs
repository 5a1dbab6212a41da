//! The examples, the generated builds, and pictures of both.

mod examples;
mod generated;
mod in_game;
mod pictures;
mod sprites;

use std::{path::Path, process::Command};

/// Runs the program in a folder. Returns its standard output, or its standard error if it fails.
fn tickloom(folder: &Path, line: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_tickloom"))
        .args(shlex::split(line).unwrap())
        .current_dir(folder)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}
