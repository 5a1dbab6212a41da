//! What a file's name says about it: `world.wld.xz` is a Terraria world, compressed.

use std::{
    fs,
    path::{Path, PathBuf},
};

use strum::VariantArray;

use super::{content::Content, world_folder::LEVEL};

/// A kind of file that holds a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Format {
    /// Tickloom's own.
    Ron,
    /// A Terraria world.
    World,
    /// A TEdit schematic.
    TEdit,
    /// A Minecraft Bedrock structure.
    Structure,
    /// A Sponge schematic, from Minecraft Java.
    Sponge,
    /// A Litematica schematic, from Minecraft Java.
    Litematic,
    /// A structure from Minecraft Java's structure blocks.
    JavaStructure,
    /// An MCEdit schematic, from Minecraft Java before 1.13.
    McEdit,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The format that a file's name stands for, whatever its case and compression.
    pub fn of(path: &Path) -> Option<Self> {
        let name = Name::of(path);
        Self::ALL
            .iter()
            .copied()
            .find(|format| name.is(format.extension()))
    }

    /// What its files' names end in, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::World => "wld",
            Self::TEdit => "TEditSch",
            Self::Structure => "mcstructure",
            Self::Sponge => "schem",
            Self::Litematic => "litematic",
            Self::JavaStructure => "nbt",
            Self::McEdit => "schematic",
        }
    }
}

/// A file's name in parts: `world`, `wld` and `.gz.bak`.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Name {
    pub stem: String,
    pub extension: String,
    /// The endings that say how the file is packed or that it is a backup, in lower case.
    pub wrapping: String,
}

impl Name {
    pub fn of(path: &Path) -> Self {
        let whole = path.file_name().unwrap_or_default().to_string_lossy();
        let mut rest = &*whole;
        let mut wrapping = String::new();
        loop {
            let (stem, extension) = rest.rsplit_once('.').unwrap_or((rest, ""));
            let extension = extension.to_ascii_lowercase();
            let numbers_backup = wrapping == ".bak" && matches!(&*extension, "1" | "2");
            if !matches!(&*extension, "gz" | "xz" | "bak") && !numbers_backup {
                return Self {
                    stem: stem.to_owned(),
                    extension,
                    wrapping,
                };
            }
            wrapping = format!(".{extension}{wrapping}");
            rest = stem;
        }
    }

    pub fn is(&self, extension: &str) -> bool {
        self.extension.eq_ignore_ascii_case(extension)
    }

    /// The kind of archive that it names, if any.
    pub fn archive(&self) -> Option<Content> {
        match &*self.extension {
            "tar" | "tgz" | "txz" => Some(Content::Tar),
            "zip" | "mcpack" | "mcaddon" | "mcworld" | "mctemplate" => Some(Content::Zip),
            _ => None,
        }
    }

    /// Whether it is `NAME.machine.ron`, which describes a build and is none.
    pub fn is_machine_file(&self) -> bool {
        self.is("ron") && self.stem.to_ascii_lowercase().ends_with(".machine")
    }

    pub fn is_backup(&self) -> bool {
        self.wrapping.ends_with(".bak")
    }

    /// The file of this name in a folder, however its endings are capitalised.
    pub fn find_in(&self, folder: &Path) -> Option<PathBuf> {
        let plain = self.path_in(folder);
        if plain.exists() {
            return Some(plain);
        }
        let entries = fs::read_dir(folder).ok()?.flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| Self::of(path) == *self)
            .min()
    }

    pub fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.{}{}", self.stem, self.extension, self.wrapping))
    }
}

/// Whether a file's name says that it holds a build, by itself or in an archive.
pub fn names_build(path: &Path) -> bool {
    let name = Name::of(path);
    name.archive().is_some()
        || path.ends_with(LEVEL)
        || (Format::of(path).is_some() && !name.is_machine_file())
}

/// The folder that a file is in.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
