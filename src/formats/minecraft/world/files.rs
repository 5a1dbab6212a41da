//! The files that hold a world's overworld, in a folder or from an archive.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use crate::{
    formats::{
        error::{Cause, Result},
        limits,
        nbt::{Order, Tag},
        source,
        world_folder::{self, DATABASE, FOLDERS, LEVEL, holds_blocks},
    },
    progress::Progress,
};

pub enum File {
    OnDisk(PathBuf),
    Unpacked(Vec<u8>),
}

impl File {
    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Unpacked(bytes) => Ok(bytes.into()),
            Self::OnDisk(path) => {
                let file = fs::File::open(path).map_err(Cause::from);
                let bytes = file.and_then(|file| limits::IN_MEMORY.read_all(file));
                Ok(bytes.map_err(|cause| cause.in_companion(path))?.into())
            }
        }
    }
}

/// Where a file belongs in a world: in one of [`FOLDERS`] under a name, or else as its [`LEVEL`].
pub struct Place(Option<(usize, String)>);

#[derive(Default)]
pub struct Files {
    level: Option<File>,
    folders: [BTreeMap<String, File>; FOLDERS.len()],
}

impl Files {
    pub fn in_folder(world: &Path) -> Self {
        let level = Some(world.join(LEVEL)).filter(|path| path.is_file());
        let folders = std::array::from_fn(|nth| {
            world_folder::files(world, nth)
                .map(|(name, path)| (name, File::OnDisk(path)))
                .collect()
        });
        Self {
            level: level.map(File::OnDisk),
            folders,
        }
    }

    /// The folder of the world that a file in an archive would be part of, and its place there.
    pub fn place_of(path: &str) -> Option<(&Path, Place)> {
        let (name, folder) = (
            Path::new(path).file_name()?.to_str()?,
            Path::new(path).parent()?,
        );
        if name == LEVEL {
            return Some((folder, Place(None)));
        }
        let usual = (0..FOLDERS.len()).find(|&nth| folder.ends_with(FOLDERS[nth]));
        // Some downloads hold nothing but the regions.
        let nth = usual.unwrap_or(0);
        let depth = usual.map_or(0, |nth| FOLDERS[nth].split('/').count());
        let world = folder.ancestors().nth(depth)?;
        let is_other = ["DIM-1", "DIM1", "entities", "poi"]
            .iter()
            .any(|it| world.ends_with(it))
            || world.iter().any(|part| part == "dimensions");
        (holds_blocks(nth, name) && !is_other).then(|| (world, Place(Some((nth, name.to_owned())))))
    }

    pub fn add(&mut self, Place(place): Place, bytes: Vec<u8>) {
        match place {
            Some((nth, name)) => _ = self.folders[nth].insert(name, File::Unpacked(bytes)),
            None => self.level = Some(File::Unpacked(bytes)),
        }
    }

    /// The files that hold the blocks, by name.
    pub(super) fn blocks(&self) -> &BTreeMap<String, File> {
        let filled = self.folders.iter().find(|files| !files.is_empty());
        filled.unwrap_or(&self.folders[0])
    }

    pub fn is_world(&self) -> bool {
        self.folders[..DATABASE]
            .iter()
            .any(|files| !files.is_empty())
            || self.is_bedrocks()
    }

    pub(super) fn is_bedrocks(&self) -> bool {
        self.level.is_some() && self.blocks().contains_key("CURRENT")
    }

    /// The world's name and its time of day. The circuits do without them if they cannot be read.
    pub(super) fn settings(&self) -> (Option<String>, Option<u16>) {
        /// Bedrock's file begins with its version and its length.
        const HEADER: usize = 8;
        const DAY: i64 = 24_000;
        let read = || {
            let (file, progress) = (self.level.as_ref()?.read().ok()?, Progress::default());
            let file = limits::CHUNK
                .read_all(source::unpack(&*file, &progress).ok()?)
                .ok()?;
            let (settings, time) = match self.is_bedrocks() {
                true => (
                    Tag::root(file.get(HEADER..)?, Order::Little, LEVEL).ok()?,
                    "Time",
                ),
                false => (
                    Tag::root(&file, Order::Big, LEVEL).ok()?.get("Data")?,
                    "DayTime",
                ),
            };
            let time = settings.get(time).and_then(Tag::long);
            Some((
                settings.text_at("LevelName").map(String::from),
                time.map(|it| it.rem_euclid(DAY) as u16),
            ))
        };
        read().unwrap_or_default()
    }
}
