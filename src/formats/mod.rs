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

mod canvas;
mod disk;
mod error;
mod fit;
mod limits;
mod load;
mod minecraft;
mod name;
mod nbt;
mod ron;
mod save;
mod source;
mod terraria;
mod xz;

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

pub use self::{
    error::{Cause, Error},
    limits::Limit,
    name::Format,
    ron::{from_ron, parse_ron, to_ron},
    save::can_save,
};
use crate::{
    progress::Progress,
    world::{Build, Pos},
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
pub struct Saved {
    /// What the format leaves out or adds.
    pub notices: Vec<String>,
    /// What is added to each of the build's positions when the file is loaded.
    pub offset: Pos,
}

/// Reads a build in the format that its name ends in, compressed or in a tar archive or not.
pub fn load(path: &Path, progress: &Progress) -> Result<Loaded, Error> {
    load::load(path, progress).map_err(|cause| cause.in_file(path))
}

/// Writes a build in the format that the name ends in, and returns notices of what that leaves out.
///
/// The old file stays whole unless the save succeeds. A game's file is then kept as `NAME.bak`.
pub fn save(build: &Build, path: &Path, progress: &Progress) -> Result<Vec<String>, Error> {
    let saved = save::save(build, path, progress).map_err(|cause| cause.in_file(path))?;
    Ok(saved.notices)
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
