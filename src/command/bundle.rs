//! A build with the two files that go with it: its machine file and its test script.
//!
//! A game's format may move a build, as to keep it clear of a world's edge. Saving a bundle moves
//! the other two by as much, so that they still fit it.

use std::path::{Path, PathBuf};

use super::{Error, retarget::retarget};
use crate::{
    analysis,
    formats::{self, Format, Loaded, Pending, PendingText, SaveOptions, Saved},
    gallery,
    machine::{self, Machine},
    progress::Progress,
    sim::Simulation,
    world::{Build, Edition, Engine, Pos, Start},
};

const SCRIPT: &str = "tick";

/// Files to be written beside a build: the ending and the text of each.
type Companions = Vec<(&'static str, String)>;

/// A build, how to drive it, and how to test it.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    /// The cells and their state.
    pub build: Build,
    /// Its machine file, unless it has none or a built-in one.
    pub machine: Option<Machine>,
    /// Its test script, and the path by which that script loads it.
    pub script: Option<(String, PathBuf)>,
}

/// What a save wrote.
#[derive(Clone, Debug)]
pub struct Written {
    /// The build's file, and then any others.
    pub files: Vec<PathBuf>,
    /// What the format leaves out or adds.
    pub notices: Vec<String>,
    /// What is added to each of the build's positions in its file.
    pub offset: Pos,
}

impl Bundle {
    /// Reads a file or `gallery:NAME` with its machine file, and returns what its user should know.
    pub fn open(path: &Path, progress: &Progress) -> Result<(Self, Vec<String>), Error> {
        if let Some(example) = gallery::at(path)? {
            return Ok((example.build().into(), Vec::new()));
        }
        // A mistake in this is found without waiting for a long load.
        let beside = Machine::beside(formats::split_at_archive(path).0)?;
        let (Loaded { build, notices }, inside) = formats::load_with_machine_file(path, progress)?;
        let in_file = |error: machine::Error| {
            error.in_file(format!("the machine file in {}", path.display()))
        };
        let inside = inside
            .filter(|_| beside.is_none())
            .map(|text| text.parse().map_err(in_file));
        let machine = beside.or(inside.transpose()?);
        Ok((
            Self {
                machine,
                ..build.into()
            },
            notices,
        ))
    }

    /// Adds the test script that lies beside the build's file, if there is one.
    pub fn with_script_of(self, path: &Path) -> Result<Self, Error> {
        let beside = formats::companion(path, SCRIPT);
        let script = match gallery::at(path)? {
            Some(example) => Some((example.script.to_owned(), example.path())),
            None if beside.is_file() => Some((formats::read_text(&beside)?, path.to_owned())),
            None => None,
        };
        Ok(Self { script, ..self })
    }

    /// Writes the build in the format that the name ends in, and the other files beside it. If one
    /// of them is refused, none is written.
    pub fn save(
        &self,
        path: &Path,
        options: SaveOptions,
        progress: &Progress,
    ) -> Result<Written, Error> {
        save_with(&self.build, path, options, progress, |offset| {
            Ok(self.companions(path, offset))
        })
    }

    /// The files that a moved build needs, but for those that it has.
    fn companions(&self, path: &Path, offset: Pos) -> Companions {
        let old_machine = Machine::beside(path).ok().flatten();
        let machine = (self.machine.as_ref().map(|machine| machine.moved(offset)))
            .filter(|machine| Some(machine) != old_machine.as_ref())
            .map(|machine| (Machine::EXTENSION, machine.to_ron()));
        let old_script = formats::read_text(&formats::companion(path, SCRIPT)).ok();
        let script = (self.script.as_ref())
            .and_then(|(text, source)| retarget(text, source, path, offset))
            .filter(|text| Some(text) != old_script.as_ref())
            .map(|text| (SCRIPT, text));
        machine.into_iter().chain(script).collect()
    }
}

/// Saves a build over its own file, in which it lay at an offset. The files beside that one are the
/// user's to edit, so they are touched only if the build moves.
pub(super) fn save_again(
    build: &Build,
    path: &Path,
    old_offset: Pos,
    options: SaveOptions,
    progress: &Progress,
) -> Result<Written, Error> {
    save_with(build, path, options, progress, |offset| {
        if offset == old_offset {
            return Ok(Vec::new());
        }
        let beside = Bundle {
            machine: Machine::beside(path)?,
            ..Bundle::default()
        };
        Ok(beside
            .with_script_of(path)?
            .companions(path, offset - old_offset))
    })
}

/// The build for one of Java's files, if its parts have yet to take their shapes and their power.
/// The game takes a file as it is.
fn shaped_for_java(build: &Build, path: &Path) -> Option<Build> {
    let is_java = matches!(
        Format::of(path)?,
        Format::Sponge | Format::Litematic | Format::JavaStructure
    );
    let mut shaped = is_java.then(|| build.clone().converted(Edition::Java))?;
    let redstone = &shaped.redstone;
    (redstone.java.start == Start::Checked || redstone.edits.is_some()).then_some(())?;

    let mut sim = Simulation::new(
        Build {
            actions: Vec::new(),
            ..shaped.clone()
        },
        Engine::Fast,
    );
    sim.step_stage();
    let parts = shaped.grid.find(|cell| cell.block.is_circuit());
    let started = parts.map(|(pos, _)| (pos, sim.cell(pos).block));
    for (pos, block) in Vec::from_iter(started.filter(|(_, block)| block.is_circuit())) {
        shaped.grid.set_block(pos, block);
    }
    Some(shaped)
}

fn save_with(
    build: &Build,
    path: &Path,
    options: SaveOptions,
    progress: &Progress,
    companions_at: impl FnOnce(Pos) -> Result<Companions, Error>,
) -> Result<Written, Error> {
    let in_file = |cause: formats::Cause| cause.in_file(path);
    let shaped = shaped_for_java(build, path);
    let mut pending =
        Pending::new(shaped.as_ref().unwrap_or(build), path, options, progress).map_err(in_file)?;
    if shaped.is_some() && build.redstone.edition == Edition::Bedrock {
        pending.saved = pending.saved.converted(Edition::Java);
    }
    let mut companions = Vec::new();
    for (ending, text) in companions_at(pending.saved.offset)? {
        let file = formats::new_companion(path, ending);
        let text = PendingText::new(&text, &file, options.existing);
        companions.push((text.map_err(|cause| cause.in_file(&file))?, file));
    }
    let Saved {
        mut notices,
        offset,
        is_converted,
    } = pending.commit().map_err(in_file)?;
    if is_converted {
        notices.extend(analysis::conversion_notices(build));
    }
    let mut files = vec![path.to_owned()];
    for (text, file) in companions {
        text.commit().map_err(|cause| cause.in_file(&file))?;
        files.push(file);
    }
    Ok(Written {
        files,
        notices,
        offset,
    })
}

impl From<Build> for Bundle {
    fn from(build: Build) -> Self {
        Self {
            build,
            ..Self::default()
        }
    }
}
