//! Ways to run the program and the language.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;
use tickloom::{
    command::Session,
    progress::Progress,
    sim::Simulation,
    world::{Build, Engine},
};

/// A lever, two dust and a lamp, and a switch that toggles a logic lamp on an AND gate.
pub const CIRCUITS: &str = "
    row 0 0 0 lever, 2*dust, lamp
    set 10 10 switch
    column 12 10 logic_lamp, logic_gate, terraria:torch
    wire red 10 10 to 12 10
    wire blue 12 11 to 12 12";

pub fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(path)
}

/// A session with its world.
pub struct Bench {
    pub session: Session,
    pub sim: Simulation,
}

impl Bench {
    pub fn new(commands: &str) -> Self {
        let mut bench = Self {
            session: Session::default(),
            sim: Simulation::new(Build::default(), Engine::Fast),
        };
        bench.run(commands);
        bench
    }

    /// The replies to some lines, which must all succeed.
    #[track_caller]
    pub fn run(&mut self, lines: &str) -> Vec<String> {
        let mut replies = Vec::new();
        for line in lines.lines() {
            match self
                .session
                .execute(&mut self.sim, line, &Progress::default())
            {
                Ok(more) => replies.extend(more),
                Err(error) => panic!("`{}`: {error}", line.trim()),
            }
        }
        replies
    }

    /// The message of a line that must fail.
    #[track_caller]
    pub fn error(&mut self, line: &str) -> String {
        self.session
            .execute(&mut self.sim, line, &Progress::default())
            .expect_err(line)
            .to_string()
    }
}

/// What a run of the program left.
#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A scratch folder to run the program in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with `world.ron`, built by some commands.
    pub fn with_world(commands: &str) -> Self {
        let folder = Self::new();
        Bench::new(commands).run(&format!("save {}", folder.path("world.ron").display()));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tickloom"));
        // The console's history stays out of the tester's home.
        command
            .args(args)
            .current_dir(&self.0)
            .env("HOME", self.0.path())
            .env_remove("XDG_DATA_HOME");
        command
    }

    /// Starts the program with pipes for all three streams.
    pub fn spawn(&self, args: &[&str]) -> Child {
        self.command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    pub fn run(&self, args: &[&str]) -> Output {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: &str) -> Output {
        let mut child = self.spawn(args);
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}
