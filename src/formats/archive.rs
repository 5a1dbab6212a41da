//! Tar and zip archives: walking through their files, and choosing a build among them.
//!
//! An archive reads as a folder, so `pack.zip/door.mcstructure` names one of its builds.

use std::{
    cell::Cell,
    io::{Cursor, Read},
    path::Path,
};

use itertools::Itertools;
use zip::{ZipArchive, result::ZipError};

use super::{
    error::{Cause, Result},
    limits,
    name::Name,
    source::{Watched, drain},
    world_folder,
};
use crate::progress::Progress;

/// Is shown each file of an archive, with its name there.
pub type Visitor<'a> = &'a mut dyn FnMut(String, &mut dyn Read) -> Result<()>;

/// The file or the Minecraft world that a path leads into, and the rest of the path if it goes on.
pub fn split(path: &Path) -> (&Path, Option<String>) {
    let file = path.ancestors().find(|file| file.exists());
    let file = file
        .filter(|file| file.is_file() || world_folder::is_world(file))
        .unwrap_or(path);
    let inside = path.strip_prefix(file).ok().filter(|_| file != path);
    (file, inside.map(|inside| tidy(&inside.to_string_lossy())))
}

/// A name with forward slashes, though some of Windows' tools write the other kind.
fn tidy(name: &str) -> String {
    name.split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."))
        .join("/")
}

/// How well a build's name fits what the user asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    /// Its folders or its ending were left out, or nothing was asked for.
    Partly,
    Exactly,
}

impl Match {
    pub fn of(name: &str, wanted: Option<&str>) -> Option<Self> {
        let Some(wanted) = wanted else {
            return Some(Self::Partly);
        };
        if name == wanted {
            return Some(Self::Exactly);
        }
        let (whole, wanted) = (name.to_lowercase(), wanted.to_lowercase());
        let whole = Path::new(&whole);
        let bare = whole.with_file_name(Name::of(whole).stem);
        (whole.ends_with(&wanted) || bare.ends_with(&wanted)).then_some(Self::Partly)
    }
}

/// Some builds' names, and how to open one of them.
pub fn choices(names: &[String]) -> String {
    const SHOWN: usize = 40;
    let more = (names.len() > SHOWN).then_some("...");
    let shown = names
        .iter()
        .take(SHOWN)
        .map(String::as_str)
        .chain(more)
        .join(", ");
    match names.len() {
        1 => format!("only {shown}"),
        count => format!(
            "{count} builds: {shown}; to choose one, add a slash and its name to the archive's path"
        ),
    }
}

pub fn each_in_tar(archive: impl Read, visit: Visitor) -> Result<()> {
    // The library holds long names in memory, whatever length they claim.
    let header_bytes = Cell::new(Some(0));
    let mut archive = tar::Archive::new(Watched(archive, |count| {
        header_bytes.set(header_bytes.get().map(|total| total + count));
        limits::ARCHIVE_HEADER.check(header_bytes.get().unwrap_or(0))
    }));
    for entry in archive.entries()? {
        let mut entry = entry.map_err(|error| match error.into() {
            Cause::Io(error) if error.raw_os_error().is_none() => {
                Cause::Foreign("a whole tar archive")
            }
            cause => cause,
        })?;
        header_bytes.set(None);
        if entry.header().entry_type().is_file() {
            visit(
                tidy(&String::from_utf8_lossy(&entry.path_bytes())),
                &mut entry,
            )?;
        }
        drain(entry)?;
        header_bytes.set(Some(0));
    }
    header_bytes.set(None);
    drain(archive.into_inner())
}

pub fn each_in_zip(archive: impl Read, progress: &Progress, visit: Visitor) -> Result<()> {
    // Its table of contents is at its end.
    let bytes = limits::IN_MEMORY.read_all(archive)?;
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        if entry.is_file() {
            progress.start(entry.size());
            let name = tidy(&entry.name()?);
            visit(
                name,
                &mut Watched(entry, |count| Ok(progress.advance(count)?)),
            )?;
        }
    }
    Ok(())
}

impl From<ZipError> for Cause {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::InvalidArchive(_) => Self::Foreign("a whole zip archive; it may be cut off"),
            other => Self::Unsupported(format!("{other}; unpack the archive first")),
        }
    }
}
