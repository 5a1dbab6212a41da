//! From a build to a path: picks the writer, and says what the format leaves out.

use std::{io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};

use super::{
    Format,
    disk::Staged,
    error::{Cause, Result},
    name::Name,
    ron,
};
use crate::{progress::Progress, world::Build};

const WRITABLE: [Format; 1] = [Format::Ron];

/// Whether a file of this name is of a kind that can be written.
pub fn can_save(path: &Path) -> bool {
    format_for(path).is_ok()
}

fn format_for(path: &Path) -> Result<Format> {
    let format = Format::of(path).filter(|format| WRITABLE.contains(format));
    let is_plain_or_gzip = matches!(&*Name::of(path).wrapping, "" | ".gz");
    format.filter(|_| is_plain_or_gzip).ok_or_else(|| {
        let endings = itertools::join(WRITABLE.map(Format::extension), ", .");
        Cause::Unsupported(format!(
            "this kind of file cannot be written; end the name in .{endings}, \
             with .gz after it to compress"
        ))
    })
}

pub fn save(build: &Build, path: &Path, progress: &Progress) -> Result<Vec<String>> {
    format_for(path)?;
    let text = ron::to_ron(build);
    progress.advance(0)?;
    stage(path, |out| Ok(out.write_all(text.as_bytes())?))?.commit()?;
    Ok(Vec::new())
}

/// Writes a file beside its place, compressed if its name says so.
fn stage(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Staged> {
    Staged::write(path, |out| {
        if Name::of(path).wrapping.is_empty() {
            return write(out);
        }
        let mut packed = GzEncoder::new(out, Compression::new(3));
        write(&mut packed)?;
        Ok(packed.try_finish()?)
    })
}
