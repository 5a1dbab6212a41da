//! From a path to a build: picks the reader, looks inside archives, and finds a world's sidecar.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    thread,
};

use super::{
    Format, Loaded, disk,
    error::{Cause, Result},
    limits, minecraft,
    name::{Name, folder_of},
    ron, source,
    terraria::{
        self,
        sidecar::{self, Sidecar},
    },
};
use crate::progress::Progress;

pub fn load(path: &Path, progress: &Progress) -> Result<Loaded> {
    let name = Name::of(path);
    let reader = source::open(path, progress)?;
    if name.is_archive() {
        return load_archive(path, reader, progress);
    }
    match Format::of(path) {
        Some(format) if format != Format::World => read(format, reader, progress),
        Some(_) => load_world(path, reader, progress),
        // A world says what it is, so it opens under any name, such as `world.gz`.
        None => load_world(path, reader, progress).map_err(|cause| match cause {
            Cause::Foreign(_) => unknown_format(),
            cause => cause,
        }),
    }
}

fn unknown_format() -> Cause {
    let known = Format::ALL.iter().map(|format| format.extension());
    Cause::Unsupported(format!(
        "this is not a kind of file that can be opened; those end in .{}",
        itertools::join(known, ", .")
    ))
}

/// Reads a build from its unpacked bytes.
pub fn read(format: Format, reader: impl Read, progress: &Progress) -> Result<Loaded> {
    let whole = |reader| limits::IN_MEMORY.read_all(reader);
    match format {
        Format::Ron => Ok(ron::from_ron(&source::text(reader)?)?.into()),
        Format::World => terraria::world::read(reader),
        Format::TEdit => terraria::schematic::read(reader),
        Format::Structure => minecraft::structure::read(whole(reader)?, progress),
        Format::Sponge => minecraft::sponge::read(&whole(reader)?, progress),
        Format::Litematic => minecraft::litematic::read(&whole(reader)?, progress),
        Format::JavaStructure => minecraft::java_structure::read(&whole(reader)?, progress),
    }
}

fn load_world(path: &Path, reader: impl Read, progress: &Progress) -> Result<Loaded> {
    let (world, sidecar) = with_sidecar_beside(path, progress, || terraria::world::read(reader));
    join(world?, sidecar?)
}

/// A sidecar with the path that errors name.
type Found = Option<(PathBuf, Sidecar)>;

/// Reads the sidecar that lies beside a file, on another core, while doing some work.
fn with_sidecar_beside<T>(
    path: &Path,
    progress: &Progress,
    work: impl FnOnce() -> T,
) -> (T, Result<Found>) {
    thread::scope(|scope| {
        let sidecar = scope.spawn(|| sidecar_beside(path, progress));
        (work(), sidecar.join().expect("reading does not panic"))
    })
}

fn sidecar_beside(world: &Path, progress: &Progress) -> Result<Found> {
    let usual = sidecar_path(world);
    let path = disk::unsettled_sidecar(world, &usual)
        .or_else(|| usual.exists().then_some(usual))
        .or_else(|| uncompressed_sidecar(world));
    let Some(path) = path else { return Ok(None) };
    let bytes = File::open(&path)
        .map_err(Cause::from)
        .and_then(|file| limits::IN_MEMORY.read_all(file))
        .map_err(|cause| cause.in_companion(&path))?;
    if bytes.is_empty() && !Name::of(&path).is(sidecar::EXTENSION) {
        return Ok(None);
    }
    read_sidecar(path, bytes, progress)
}

/// Where a world's sidecar belongs: `a.wld.gz` has `a.twld.gz`.
pub fn sidecar_path(world: &Path) -> PathBuf {
    let mut name = Name::of(world);
    if name.is_archive() && Format::of(name.stem.as_ref()).is_some() {
        name.stem = Name::of(name.stem.as_ref()).stem;
    }
    name.extension = sidecar::EXTENSION.into();
    let folder = folder_of(world);
    name.find_in(folder).unwrap_or_else(|| name.path_in(folder))
}

/// The `a.twld` that `a.wld.gz` takes if it has no `a.twld.gz`.
pub fn uncompressed_sidecar(world: &Path) -> Option<PathBuf> {
    let mut name = Name::of(&sidecar_path(world));
    // Today's sidecar does not belong to yesterday's backup.
    if name.wrapping.is_empty() || name.is_backup() {
        return None;
    }
    name.wrapping.clear();
    name.find_in(folder_of(world))
}

fn read_sidecar(path: PathBuf, bytes: Vec<u8>, progress: &Progress) -> Result<Found> {
    match Sidecar::read(bytes.into(), progress) {
        Ok(sidecar) => Ok(Some((path, sidecar))),
        Err(cause) => Err(cause.in_companion(&path)),
    }
}

fn join(mut world: Loaded, sidecar: Found) -> Result<Loaded> {
    if let Some((path, sidecar)) = sidecar {
        let joined = sidecar.join(&mut world);
        joined.map_err(|cause| cause.in_companion(&path))?;
    }
    Ok(world)
}

/// What an archive holds.
#[derive(Default)]
struct Unpacked {
    build: Option<(PathBuf, Loaded)>,
    sidecars: Vec<(PathBuf, Vec<u8>)>,
    sidecar_bytes: usize,
    other_builds: usize,
}

impl Unpacked {
    fn add(&mut self, path: &Path, entry: &mut dyn Read, progress: &Progress) -> Result<()> {
        let name = Name::of(path);
        // macOS adds a `._` twin of each file, holding its attributes.
        if name.stem.starts_with("._") || name.is_backup() {
            return Ok(());
        }
        if name.is(sidecar::EXTENSION) {
            let bytes = limits::IN_MEMORY.read_all(entry)?;
            self.sidecar_bytes += bytes.len() + path.as_os_str().len();
            limits::IN_MEMORY.check(self.sidecar_bytes)?;
            self.sidecars.push((path.to_owned(), bytes));
        } else if let Some(format) = Format::of(path)
            && !name.stem.to_ascii_lowercase().ends_with(".machine")
        {
            if self.build.is_none() {
                let loaded = read(format, source::unpack(entry, progress)?, progress);
                let loaded = loaded.map_err(|cause| cause.in_companion(path))?;
                self.build = Some((path.to_owned(), loaded));
            } else {
                self.other_builds += 1;
            }
        }
        Ok(())
    }
}

fn load_archive(path: &Path, reader: impl Read, progress: &Progress) -> Result<Loaded> {
    let mut unpacked = Unpacked::default();
    let (result, beside) = with_sidecar_beside(path, progress, || {
        source::each_entry(reader, |path, entry| unpacked.add(path, entry, progress))
    });
    result?;
    let (inner, mut loaded) = unpacked
        .build
        .ok_or_else(|| Cause::Unsupported("the archive holds no world or schematic".into()))?;
    if unpacked.other_builds > 0 {
        loaded.notices.push(format!(
            "The archive holds {} builds; only the first, {inner:?}, was opened.",
            unpacked.other_builds + 1
        ));
    }
    if Format::of(&inner) != Some(Format::World) {
        return Ok(loaded);
    }
    let stem = Name::of(&inner).stem;
    // A namesake in another folder may belong to one of the other builds.
    let is_near = |path: &Path| unpacked.other_builds == 0 || folder_of(path) == folder_of(&inner);
    let mut inside = unpacked.sidecars.into_iter();
    let sidecar = match inside.find(|(path, _)| Name::of(path).stem == stem && is_near(path)) {
        Some((path, bytes)) => read_sidecar(path, bytes, progress)?,
        None => match beside? {
            None => sidecar_beside(&folder_of(path).join(format!("{stem}.wld")), progress)?,
            found => found,
        },
    };
    join(loaded, sidecar)
}
