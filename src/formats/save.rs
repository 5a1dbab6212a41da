//! From a build to a path: picks the writer, and decides what becomes of the file that was there.

use std::{io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};
use strum::VariantArray;

use super::{
    Format, Saved, archive,
    disk::{self, Lock, Staged},
    error::{Cause, Error, Result},
    load::{sidecar_path, uncompressed_sidecar},
    minecraft::{
        java_writer::{self, Layout},
        structure_writer,
    },
    name::Name,
    pack, ron, source,
    terraria::{schematic, world_writer::WorldWriter},
};
use crate::{progress::Progress, world::Build};

/// What a save does about a file that is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Existing {
    /// It refuses.
    Refuse,
    /// It keeps that file as `NAME.bak`, since the user may not have meant to replace it.
    BackUp,
    /// It keeps a backup only of what no save can give back: a game's file, or a hand-written one.
    #[default]
    Replace,
}

impl Existing {
    /// Refuses a path that is taken, if that is the rule. Ask before long work.
    pub fn check(self, path: &Path) -> Result<(), Error> {
        self.allows(path).map_err(|cause| cause.in_file(path))
    }

    fn allows(self, path: &Path) -> Result<()> {
        match self == Self::Refuse && path.exists() {
            true => Err(Cause::Exists),
            false => Ok(()),
        }
    }
}

/// How to save.
#[derive(Clone, Copy, Debug, Default)]
pub struct SaveOptions {
    /// What to do about a file of the same name.
    pub existing: Existing,
    /// Whether a new Terraria world may be larger than the unmodded game can load.
    pub oversize: bool,
}

/// A kind of file that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
enum Writer {
    Ron,
    World,
    TEdit,
    Structure,
    Pack,
    Sponge,
    Litematic,
    JavaStructure,
}

impl Writer {
    fn extension(self) -> &'static str {
        match self {
            Self::Ron => Format::Ron.extension(),
            Self::World => Format::World.extension(),
            Self::TEdit => Format::TEdit.extension(),
            Self::Structure => Format::Structure.extension(),
            Self::Pack => pack::EXTENSION,
            Self::Sponge => Format::Sponge.extension(),
            Self::Litematic => Format::Litematic.extension(),
            Self::JavaStructure => Format::JavaStructure.extension(),
        }
    }

    fn of(path: &Path) -> Result<Self> {
        disk::spare_worlds(path)?;
        let name = Name::of(path);
        let mut writers = Self::VARIANTS.iter().copied();
        let why = match writers.find(|writer| name.is(writer.extension())) {
            _ if name.is_machine_file() => "this name is for a machine file, not a build".into(),
            _ if archive::split(path).1.is_some() => {
                "nothing can be saved inside another file".into()
            }
            Some(writer) if matches!(&*name.wrapping, "" | ".gz") => return Ok(writer),
            _ => format!(
                "this kind of file cannot be written; end the name in .{}, \
                 with .gz after it to compress",
                itertools::join(
                    Self::VARIANTS.iter().map(|writer| writer.extension()),
                    ", ."
                )
            ),
        };
        Err(Cause::Unsupported(why))
    }
}

/// Whether a build can be saved back to a file of this name. A pack may hold more than that build.
pub fn can_save(path: &Path) -> bool {
    Writer::of(path).is_ok_and(|writer| writer != Writer::Pack)
}

/// A build that is written in full under a temporary name. Dropping it changes nothing.
pub(crate) struct Pending<'a> {
    pub saved: Saved,
    path: &'a Path,
    writer: Writer,
    existing: Existing,
    file: Staged,
    sidecar: Option<Staged>,
}

impl<'a> Pending<'a> {
    pub fn new(
        build: &Build,
        path: &'a Path,
        options: SaveOptions,
        progress: &Progress,
    ) -> Result<Self> {
        let writer = Writer::of(path)?;
        options.existing.allows(path)?;
        let (mut saved, mut sidecar) = (Saved::default(), None);
        let file = stage(path, |out| {
            match writer {
                Writer::Ron => out.write_all(ron::to_readable_ron(build)?.as_bytes())?,
                Writer::TEdit => saved = schematic::write(build, out, progress)?,
                Writer::Structure => saved = structure_writer::write(build, out, progress)?,
                Writer::Sponge => saved = java_writer::write(build, Layout::Sponge, out, progress)?,
                Writer::Litematic => {
                    saved = java_writer::write(build, Layout::Litematic, out, progress)?
                }
                Writer::JavaStructure => {
                    saved = java_writer::write(build, Layout::Structure, out, progress)?
                }
                Writer::Pack => {
                    let mut structure = Vec::new();
                    saved = structure_writer::write(build, &mut structure, progress)?;
                    pack::write(&structure, path, out)?;
                }
                Writer::World => {
                    let world = WorldWriter::new(build, options.oversize, progress)?;
                    world.write(out, progress)?;
                    saved = world.saved();
                    sidecar = Some(stage_sidecar(&world, path, &mut saved.notices, progress)?);
                }
            }
            Ok(progress.advance(0)?)
        })?;
        Ok(Self {
            saved,
            path,
            writer,
            existing: options.existing,
            file,
            sidecar,
        })
    }

    pub fn commit(self) -> Result<Saved> {
        let _turn = Lock::on(self.path)?;
        // Another process may have got there first.
        self.existing.allows(self.path)?;
        let is_expendable = || self.existing == Existing::Replace && is_as_written(self.path);
        match self.sidecar {
            Some(sidecar) => {
                let beside = sidecar_path(self.path);
                if self.existing == Existing::Refuse && !sidecar.changes_nothing() {
                    (self.existing.allows(&beside)).map_err(|cause| cause.in_companion(&beside))?;
                }
                self.file.commit_pair(sidecar)?;
            }
            None if self.writer == Writer::Ron
                && (is_expendable() || self.file.changes_nothing()) =>
            {
                self.file.commit()?;
            }
            None => self.file.commit_with_backup()?,
        }
        Ok(self.saved)
    }
}

fn is_as_written(path: &Path) -> bool {
    let progress = Progress::default();
    let text = source::open(path, &progress).and_then(source::text);
    text.is_ok_and(|text| ron::is_as_written(&text))
}

/// The same for a text that goes with a build. It may replace a hand-written one, so it keeps a backup.
pub(crate) struct PendingText(Staged);

impl PendingText {
    pub fn new(text: &str, path: &Path, existing: Existing) -> Result<Self> {
        existing.allows(path)?;
        Staged::write(path, |out| Ok(out.write_all(text.as_bytes())?)).map(Self)
    }

    pub fn commit(self) -> Result<()> {
        self.0.commit_with_backup()
    }
}

/// A world's sidecar, or an empty file if it has none.
fn stage_sidecar(
    writer: &WorldWriter,
    world: &Path,
    notices: &mut Vec<String>,
    progress: &Progress,
) -> Result<Staged> {
    let beside = sidecar_path(world);
    let sidecar = if writer.sidecar.is_needed() {
        stage(&beside, |out| writer.sidecar.write(out, progress))
    } else {
        // Only the sidecar of the very world that is replaced may be moved out of the way.
        let stray = (beside.exists() && !world.exists()).then(|| beside.clone());
        if let Some(stray) = stray.or_else(|| uncompressed_sidecar(world)) {
            return Err(Cause::Unsupported(format!(
                "{} would be taken for this world's sidecar; move it, or choose another name",
                stray.display()
            )));
        }
        if beside.exists() {
            let name = beside.display();
            notices.push(format!(
                "This world has no sidecar, so {name} is now {name}.bak."
            ));
        }
        Staged::write(&beside, |_| Ok(()))
    };
    sidecar.map_err(|cause| cause.in_companion(&beside))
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
