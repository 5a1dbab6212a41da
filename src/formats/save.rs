//! From a build to a path: picks the writer, and says what the format leaves out.

use std::{io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};

use super::{
    Format, Saved,
    disk::Staged,
    error::{Cause, Result},
    load::{sidecar_path, uncompressed_sidecar},
    minecraft::structure_writer,
    name::Name,
    ron,
    terraria::{schematic, world_writer::WorldWriter},
};
use crate::{progress::Progress, world::Build};

const WRITABLE: [Format; 4] = [Format::Ron, Format::World, Format::TEdit, Format::Structure];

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

pub fn save(build: &Build, path: &Path, progress: &Progress) -> Result<Saved> {
    let format = format_for(path)?;
    if format == Format::World {
        return save_world(build, path, progress);
    }
    let mut saved = Saved::default();
    let staged = stage(path, |out| {
        match format {
            Format::TEdit => saved = schematic::write(build, out, progress)?,
            Format::Structure => saved = structure_writer::write(build, out, progress)?,
            _ => out.write_all(ron::to_readable_ron(build)?.as_bytes())?,
        }
        Ok(progress.advance(0)?)
    })?;
    match format {
        Format::Ron => staged.commit()?,
        _ => staged.commit_with_backup()?,
    }
    Ok(saved)
}

fn save_world(build: &Build, path: &Path, progress: &Progress) -> Result<Saved> {
    let writer = WorldWriter::new(build, false, progress)?;
    let world = stage(path, |out| writer.write(out, progress))?;
    let mut saved = writer.saved();
    let beside = sidecar_path(path);
    let sidecar = if writer.sidecar.is_needed() {
        stage(&beside, |out| writer.sidecar.write(out, progress))
    } else {
        // Only the sidecar of the very world that is replaced may be moved out of the way.
        let stray = (beside.exists() && !path.exists()).then(|| beside.clone());
        if let Some(stray) = stray.or_else(|| uncompressed_sidecar(path)) {
            return Err(Cause::Unsupported(format!(
                "{} would be taken for this world's sidecar; move it, or choose another name",
                stray.display()
            )));
        }
        if beside.exists() {
            let name = beside.display();
            saved.notices.push(format!(
                "This world has no sidecar, so {name} is now {name}.bak."
            ));
        }
        Staged::write(&beside, |_| Ok(()))
    };
    world.commit_pair(sidecar.map_err(|cause| cause.in_companion(&beside))?)?;
    Ok(saved)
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
