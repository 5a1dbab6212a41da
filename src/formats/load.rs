//! From a path to a build: picks the reader, looks inside archives, and finds a world's sidecar.

use std::{
    cell::Cell,
    fs::File,
    io::{Cursor, Read},
    path::{Path, PathBuf},
    thread,
};

use itertools::Either;

use super::{
    Format, Loaded,
    archive::{self, Match, Visitor},
    content::{self, Content},
    disk,
    error::{Cause, Result},
    limits,
    minecraft::{
        self,
        world::{self, Archived, Choice},
    },
    name::{Name, folder_of, names_build},
    ron,
    source::{self, Watched},
    terraria::{
        self,
        sidecar::{self, Sidecar},
    },
    world_folder,
};
use crate::progress::Progress;

/// A build, and the text of its machine file if that was in an archive with it.
pub fn load(path: &Path, progress: &Progress) -> Result<(Loaded, Option<String>)> {
    let (file, wanted) = archive::split(path);
    if file.is_dir() || (file.ends_with(world_folder::LEVEL) && file.is_file()) {
        let files = world::Files::in_folder(if file.is_dir() { file } else { folder_of(file) });
        return Ok((
            world::read(&files, Choice::of(wanted.as_deref())?, progress)?,
            None,
        ));
    }
    let (content, reader) = identify(file, source::open(file, progress)?)?;
    let loaded = match content {
        Some(kind @ (Content::Tar | Content::Zip)) => {
            return load_archive(file, kind, reader, wanted.as_deref(), progress);
        }
        _ if wanted.is_some() => return Err(Cause::Foreign("inside a folder or an archive")),
        Some(Content::Build(Format::World)) => load_world(file, reader, progress)?,
        Some(Content::Build(format)) => read(format, reader, progress)?,
        Some(Content::Nbt) | None => return Err(unknown_format()),
    };
    Ok((loaded, None))
}

/// A file's bytes as they come, or all of them if they had to be read to tell its format.
type Bytes<'a> = Either<Box<dyn Read + 'a>, Cursor<Vec<u8>>>;

/// What a stream holds, and the whole of it. Only if its bytes do not say does its name count, and
/// the reader of that format can then tell what is wrong with it.
fn identify<'a>(name: &Path, reader: impl Read + 'a) -> Result<(Option<Content>, Bytes<'a>)> {
    let (start, reader) = source::peek(reader, content::START)?;
    let by_name = Format::of(name).map(Content::Build);
    let content = match Content::of(&start) {
        Some(Content::Nbt) => {
            let file = limits::IN_MEMORY.read_all(reader)?;
            let content = content::nbt_format(&file).map(Content::Build).or(by_name);
            return Ok((content, Either::Right(Cursor::new(file))));
        }
        None => by_name.or(Name::of(name).archive()),
        content => content,
    };
    Ok((content, Either::Left(Box::new(reader))))
}

fn unknown_format() -> Cause {
    let known = Format::ALL.iter().map(|format| format.extension());
    Cause::Unsupported(format!(
        "this is not a kind of file that can be opened; those are .{}, Minecraft's worlds, and archives of them",
        itertools::join(known, ", .")
    ))
}

/// Reads a build from its unpacked bytes.
fn read(format: Format, reader: Bytes, progress: &Progress) -> Result<Loaded> {
    let whole = |bytes: Bytes| {
        bytes.either(
            |stream| limits::IN_MEMORY.read_all(stream),
            |all| Ok(all.into_inner()),
        )
    };
    match format {
        Format::Ron => Ok(ron::from_ron(&source::text(reader)?)?.into()),
        Format::World => terraria::world::read(reader),
        Format::TEdit => terraria::schematic::read(reader),
        Format::Structure => minecraft::structure::read(whole(reader)?, progress),
        Format::Sponge | Format::McEdit => minecraft::sponge::read(&whole(reader)?, progress),
        Format::Litematic => minecraft::litematic::read(&whole(reader)?, progress),
        Format::JavaStructure => minecraft::java_structure::read(&whole(reader)?, progress),
    }
}

fn load_world(path: &Path, reader: impl Read, progress: &Progress) -> Result<Loaded> {
    let (world, sidecar) = with_sidecar_beside(path, progress, || terraria::world::read(reader));
    join(world?, sidecar?, &sidecar_path(path))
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
    let path = disk::pending_sidecar(world, &usual)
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
    if name.archive().is_some() && Format::of(name.stem.as_ref()).is_some() {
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

fn join(mut world: Loaded, sidecar: Found, expected: &Path) -> Result<Loaded> {
    if let Some((path, sidecar)) = sidecar {
        let joined = sidecar.join(&mut world);
        joined.map_err(|cause| cause.in_companion(&path))?;
    } else {
        terraria::lost_sidecar::make_up_for(&mut world, expected);
    }
    Ok(world)
}

/// A walk through an archive, and what it has found so far.
struct Search<'a> {
    wanted: Option<&'a str>,
    progress: &'a Progress,
    /// The bytes unpacked from all its files together.
    unpacked: &'a Cell<u64>,
    /// Every build's name, with how well it fits.
    builds: Vec<(String, Option<Match>)>,
    /// The first of the builds that fit best.
    best: Option<(Match, PathBuf, Format, Result<Loaded>)>,
    /// Sidecars and machine files.
    companions: Vec<(PathBuf, Vec<u8>)>,
    worlds: Archived,
    /// The memory that those lists take.
    kept: usize,
}

impl Search<'_> {
    fn walk(&mut self, kind: Content, archive: &mut dyn Read, within: &[&str]) -> Result<()> {
        limits::ARCHIVE_NESTING.check(within.len())?;
        let progress = self.progress;
        let visit: Visitor = &mut |name, entry| {
            let path = [within, &[&*name]].concat();
            (self.add(&path, entry)).map_err(|cause| cause.in_companion(name.as_ref()))
        };
        match kind {
            Content::Zip => archive::each_in_zip(archive, progress, visit),
            _ => archive::each_in_tar(archive, visit),
        }
    }

    /// Looks at a file, given by its name after those of the archives around it.
    fn add(&mut self, names: &[&str], entry: &mut dyn Read) -> Result<()> {
        let whole = names.join("/");
        let path = Path::new(&whole);
        let name = Name::of(path);
        // macOS adds a `._` twin of each file, holding its attributes.
        if name.stem.starts_with("._") || name.is_backup() {
            return Ok(());
        }
        if let Some(size) = self.worlds.add(&whole, entry)? {
            return self.keep(size);
        }
        if name.is(sidecar::EXTENSION) || name.is_machine_file() {
            let bytes = limits::IN_MEMORY.read_all(entry)?;
            self.keep(bytes.len() + whole.len())?;
            self.companions.push((path.to_owned(), bytes));
            return Ok(());
        }
        let (unpacked, progress) = (self.unpacked, self.progress);
        let identified = source::unpack(entry, progress).and_then(|reader| {
            let counted = Watched(reader, |count| {
                unpacked.update(|total| total + count);
                limits::UNPACKED.check(unpacked.get())
            });
            identify(path, counted)
        });
        match identified {
            Ok((Some(Content::Build(format)), reader)) => self.add_build(whole, format, reader),
            Ok((Some(kind), mut reader)) => self.walk(kind, &mut reader, names),
            // Damage to a file that is no build harms nothing.
            Err(Cause::Damaged(_) | Cause::CutOff) if !names_build(path) => Ok(()),
            other => other.map(drop),
        }
    }

    fn add_build(&mut self, name: String, format: Format, reader: Bytes) -> Result<()> {
        let fit = Match::of(&name, self.wanted);
        if let Some(fit) = fit.filter(|&fit| self.best.as_ref().is_none_or(|best| fit > best.0)) {
            let loaded = read(format, reader, self.progress);
            self.best = Some((fit, name.clone().into(), format, loaded));
        }
        self.keep(name.len())?;
        self.builds.push((name, fit));
        Ok(())
    }

    fn keep(&mut self, bytes: usize) -> Result<()> {
        self.kept += bytes;
        limits::IN_MEMORY.check(self.kept)
    }

    fn names(&self, keep: impl Fn(Option<Match>) -> bool) -> Vec<String> {
        let builds = self.builds.iter().filter(|&&(_, fit)| keep(fit));
        builds.map(|(name, _)| name.clone()).collect()
    }

    /// Takes the first companion of a build that has one of some names.
    fn companion(&mut self, build: &Path, names: &[String]) -> Option<(PathBuf, Vec<u8>)> {
        // A namesake in another folder may belong to one of the other builds.
        let is_near = |path: &Path| self.builds.len() == 1 || folder_of(path) == folder_of(build);
        let index = names.iter().find_map(|wanted| {
            self.companions.iter().position(|(path, _)| {
                let name = Name::of(path);
                format!("{}.{}", name.stem, name.extension) == *wanted && is_near(path)
            })
        })?;
        Some(self.companions.swap_remove(index))
    }
}

fn load_archive(
    path: &Path,
    kind: Content,
    mut reader: impl Read,
    wanted: Option<&str>,
    progress: &Progress,
) -> Result<(Loaded, Option<String>)> {
    let mut search = Search {
        wanted,
        progress,
        unpacked: &Cell::new(0),
        builds: Vec::new(),
        best: None,
        companions: Vec::new(),
        worlds: Archived::default(),
        kept: 0,
    };
    let (walked, beside) =
        with_sidecar_beside(path, progress, || search.walk(kind, &mut reader, &[]));
    walked?;
    if let Some((files, choice)) = search
        .worlds
        .choose(wanted, search.names(|fit| fit.is_some()))?
    {
        return Ok((world::read(files, choice, progress)?, None));
    }
    let Some((best, inner, format, loaded)) = search.best.take() else {
        let all = Vec::from_iter(search.worlds.names().chain(search.names(|_| true)));
        return Err(Cause::Unsupported(match all.is_empty() {
            true => "the archive holds no world or schematic".into(),
            false => format!(
                "no build has this name; the archive holds {}",
                archive::choices(&all)
            ),
        }));
    };
    let rivals = search.names(|fit| fit == Some(best));
    if rivals.len() > 1 && (kind == Content::Zip || wanted.is_some()) {
        return Err(Cause::SeveralBuilds(rivals));
    }
    let mut loaded = loaded.map_err(|cause| cause.in_companion(&inner))?;
    if rivals.len() > 1 {
        let choices = archive::choices(&rivals);
        (loaded.notices).push(format!(
            "Only the first was opened of the archive's {choices}."
        ));
    }

    let Name {
        stem, extension, ..
    } = Name::of(&inner);
    let names = [
        format!("{stem}.{extension}.machine.ron"),
        format!("{stem}.machine.ron"),
    ];
    let machine = search
        .companion(&inner, &names)
        .map(|(path, bytes)| source::text(&bytes[..]).map_err(|cause| cause.in_companion(&path)));
    if format == Format::World {
        let sidecar = match search.companion(&inner, &[format!("{stem}.{}", sidecar::EXTENSION)]) {
            Some((path, bytes)) => read_sidecar(path, bytes, progress)?,
            None => match beside? {
                None => sidecar_beside(&folder_of(path).join(format!("{stem}.wld")), progress)?,
                found => found,
            },
        };
        loaded = join(loaded, sidecar, &sidecar_path(&inner))?;
    }
    Ok((loaded, machine.transpose()?))
}
