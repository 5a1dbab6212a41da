//! Reading and writing builds: Tickloom's own RON, and both games' files.
//!
//! ```
//! use tickloom::{formats, world::Pos};
//!
//! let build = formats::from_ron(r#"(version: 1, layers: {0: ["L--O"]})"#)?;
//! assert_eq!(build.grid.block(Pos::flat(3, 0)).to_string(), "lamp");
//! assert_eq!(formats::from_ron(&formats::to_ron(&build))?, build);
//! # Ok::<(), formats::Cause>(())
//! ```

mod archive;
mod canvas;
mod companion;
mod content;
mod disk;
mod error;
mod fit;
mod limits;
mod load;
mod minecraft;
mod name;
mod nbt;
mod output;
mod pack;
mod recipes;
mod ron;
pub use recipes::Pack as RecipePack;
mod save;
mod source;
mod terraria;
mod world_folder;
mod xz;

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

pub(crate) use self::{
    archive::split as split_at_archive,
    companion::{companion, new_companion},
    name::folder_of,
    save::{Pending, PendingText},
};
pub use self::{
    error::{Cause, Error},
    limits::Limit,
    name::{Format, names_build},
    output::Output,
    pack::load_command,
    ron::{from_ron, parse_ron, to_ron},
    save::{Existing, SaveOptions, can_save},
};
use crate::{
    progress::Progress,
    world::{Build, Edition, Pos, minecraft::Unsimulated},
};

/// A build fresh from its file.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The build.
    pub build: Build,
    /// What its user should know, such as the parts that are not simulated.
    pub notices: Vec<String>,
}

impl From<Build> for Loaded {
    fn from(build: Build) -> Self {
        Self {
            build,
            notices: Vec::new(),
        }
    }
}

/// What became of a build in its file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Saved {
    /// What the format leaves out or adds.
    pub notices: Vec<String>,
    /// What is added to each of the build's positions when the file is loaded.
    pub offset: Pos,
    /// Whether the file is for the other edition.
    pub is_converted: bool,
}

impl Saved {
    /// Says first that the build was converted to its file's edition.
    pub fn converted(mut self, edition: Edition) -> Self {
        let notice = format!(
            "It was converted to {edition} Edition, whose rules may give other results. \
             `tickloom compare` tries both."
        );
        self.notices.insert(0, notice);
        self.is_converted = true;
        self
    }
}

/// Reads a build, whatever its file is called, compressed or in an archive or not. A path that goes
/// on inside an archive, such as `pack.zip/door`, chooses one of its builds. One that goes on inside a
/// Minecraft world chooses a circuit or a box: `world/2`, or `world.zip/0,60,0..31,80,31`.
pub fn load(path: &Path, progress: &Progress) -> Result<Loaded, Error> {
    Ok(load_with_machine_file(path, progress)?.0)
}

/// The same, with the text of a machine file that is in the archive with it.
pub(crate) fn load_with_machine_file(
    path: &Path,
    progress: &Progress,
) -> Result<(Loaded, Option<String>), Error> {
    let (mut loaded, machine) = load::load(path, progress).map_err(|cause| cause.in_file(path))?;
    let unsimulated = Unsimulated::all_in(&loaded.build.grid);
    loaded.notices.extend(Unsimulated::summarise(unsimulated));
    Ok((loaded, machine))
}

/// Reads the recipes of a behaviour pack: a folder, a `.mcpack` or one `.json` file.
pub fn load_recipes(path: &Path, progress: &Progress) -> Result<RecipePack, Error> {
    recipes::read(path, progress).map_err(|cause| cause.in_file(path))
}

/// Writes a build in the format that the name ends in, and returns notices of what that leaves out.
///
/// The old file stays whole unless the save succeeds. A game's file or a hand-written one is then
/// kept as `NAME.bak`. [`Bundle`](crate::command::Bundle) also takes a machine file along.
pub fn save(build: &Build, path: &Path, progress: &Progress) -> Result<Vec<String>, Error> {
    let saved =
        Pending::new(build, path, SaveOptions::default(), progress).and_then(Pending::commit);
    Ok(saved.map_err(|cause| cause.in_file(path))?.notices)
}

/// Reads a text file in UTF-8, or in any encoding that a byte-order mark declares.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let text = File::open(path).map_err(Cause::from).and_then(source::text);
    text.map_err(|cause| cause.in_file(path))
}

/// Writes a file so that, whatever happens, it holds either all the old bytes or all the new.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let is_stream = path
        .metadata()
        .is_ok_and(|old| !old.is_file() && !old.is_dir());
    let written = if is_stream {
        // A pipe or a terminal has no old bytes, and must not be replaced by a file.
        let stream = File::options().write(true).open(path);
        stream
            .and_then(|mut stream| write(&mut stream))
            .map_err(Cause::from)
    } else {
        disk::Staged::write(path, |out| Ok(write(out)?)).and_then(disk::Staged::commit)
    };
    written.map_err(|cause| cause.in_file(path))
}
