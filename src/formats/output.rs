//! The files that commands write besides builds, and the one rule on what they may replace: only an
//! earlier file of their own kind. A slip in a name then costs nobody a world or a script.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use super::{Cause, Error, Format, content, disk, names_build, source, write_atomically};

/// A kind of file that a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Output {
    /// A circuit for Graphviz.
    #[strum(to_string = "a graph")]
    Graph,
    /// A value change dump.
    #[strum(to_string = "a dump of waveforms")]
    Waveforms,
    /// A memory, as hex bytes.
    #[strum(to_string = "a dump of hex bytes")]
    Hex,
    /// A PNG or a GIF.
    #[strum(to_string = "a picture")]
    Picture,
}

impl Output {
    /// Refuses a path that this may not be written to. Ask before long work.
    pub fn check(self, path: &Path) -> Result<(), Error> {
        disk::spare_worlds(path).map_err(|cause| cause.in_file(path))?;
        let refuse = |why: String| Err(Cause::Unsupported(why).in_file(path));
        if names_build(path) || Format::of(path).is_some() {
            return refuse(format!(
                "this name is for a build or its machine file; choose another for {self}"
            ));
        }
        if !path.is_file() {
            return Ok(());
        }
        let old = File::open(path).map_err(Cause::from);
        let old = old.and_then(|file| source::peek(file, content::START));
        let (start, _) = old.map_err(|cause| cause.in_file(path))?;
        if start.is_empty() || self.starts_with(&start) {
            return Ok(());
        }
        refuse(format!(
            "the file exists, and is not {self} from Tickloom; choose another name, or delete it first"
        ))
    }

    /// Checks the path, and writes the file so that it is never left half done.
    pub fn write(
        self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.check(path)?;
        write_atomically(path, write)
    }

    fn starts_with(self, start: &[u8]) -> bool {
        match self {
            Self::Graph => start.starts_with(b"digraph \""),
            Self::Waveforms => start.starts_with(b"$version Tickloom"),
            Self::Hex => start
                .split(u8::is_ascii_whitespace)
                .all(|word| word.len() <= 2 && word.iter().all(u8::is_ascii_hexdigit)),
            Self::Picture => matches!(
                image::guess_format(start),
                Ok(image::ImageFormat::Png | image::ImageFormat::Gif)
            ),
        }
    }
}
