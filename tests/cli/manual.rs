//! Runs the commands and scripts that the README and the manual show.
//!
//! Each page has a folder of its own, in which its `tickloom` lines run in order.

use std::{fs, path::Path};

use tickloom::{command::Script, machine::Machine};

use crate::support::{Folder, shared};

const COMPUTERRARIA: &str = "computerraria.tar.gz";
const HEADLESS: [&str; 9] = [
    "run",
    "console",
    "test",
    "profile",
    "check",
    "convert",
    "render",
    "generate",
    "completions",
];

/// Every page's name, with the language and the text of each of its code blocks.
fn pages() -> Vec<(String, Vec<(String, String)>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = docs
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([root.join("README.md")]);
    let page = |path: std::path::PathBuf| {
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let blocks = text
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.split_once('\n'));
        let blocks =
            blocks.map(|(language, code)| (language.to_owned(), code.replace("\\\n", " ")));
        (
            path.file_name().unwrap().to_string_lossy().into_owned(),
            blocks.collect(),
        )
    };
    paths.map(page).collect()
}

/// Runs the lines that use Computerraria, or all the others, and returns how many there were.
fn run_commands(with_computerraria: bool) -> usize {
    let world = shared("worlds/computerraria").join(COMPUTERRARIA);
    let mut count = 0;
    for (page, blocks) in pages() {
        let folder = Folder::new();
        let lines = blocks.iter().flat_map(|(_, code)| code.lines());
        let lines =
            lines.filter_map(|line| line.trim_start_matches("$ ").strip_prefix("tickloom "));
        for line in lines.filter(|line| line.contains("computerraria") == with_computerraria) {
            let words = shlex::split(line).unwrap_or_else(|| panic!("{page}: {line}"));
            let words = words
                .iter()
                .map(String::as_str)
                .take_while(|word| ![">", "|", "&&"].contains(word));
            let is_world =
                |word: &str| word.ends_with(COMPUTERRARIA) || word.ends_with("computerraria.wld");
            let mut args: Vec<_> = words
                .map(|word| {
                    if is_world(word) {
                        world.to_str().unwrap()
                    } else {
                        word
                    }
                })
                .collect();
            // A line that would open the window only has its arguments parsed.
            if !args.first().is_some_and(|first| HEADLESS.contains(first)) {
                args.push("--help");
            }
            let output = folder.run(&args);
            assert_eq!(
                output.status,
                Some(0),
                "{page}: tickloom {line}\n{}",
                output.err
            );
            count += 1;
        }
    }
    count
}

#[test]
fn the_commands_succeed() {
    assert!(run_commands(false) >= 20);
}

#[test]
#[ignore = "needs ../shared"]
fn the_commands_for_computerraria_succeed() {
    assert!(run_commands(true) >= 3);
}

#[test]
fn the_scripts_pass_and_the_machine_file_is_valid() {
    let mut count = 0;
    for (page, blocks) in pages() {
        for (language, code) in blocks {
            match language.as_str() {
                "tick" => count += Script::new(&page, &code).run().unwrap(),
                "ron" if page == "machines.md" => {
                    count += code.parse::<Machine>().unwrap().memories.len()
                }
                _ => {}
            }
        }
    }
    assert!(count >= 4);
}
