//! Tells the folder of a Minecraft world from any other.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// The file that holds a world's name and settings.
pub const LEVEL: &str = "level.dat";
/// Where the overworld's blocks are: in Java from 26.1, in Java before that, and in Bedrock.
pub const FOLDERS: [&str; 3] = ["dimensions/minecraft/overworld/region", "region", "db"];
/// The place of Bedrock's among them.
pub const DATABASE: usize = 2;

/// Whether a file of this name in one of [`FOLDERS`] is needed to read the blocks.
pub fn holds_blocks(folder: usize, name: &str) -> bool {
    let ends_in = |endings: [&str; 2]| endings.iter().any(|ending| name.ends_with(ending));
    match folder {
        DATABASE => name == "CURRENT" || name.starts_with("MANIFEST-") || ends_in([".ldb", ".log"]),
        _ => ends_in([".mca", ".mcc"]),
    }
}

/// Those files in one of a world's folders, with their names.
pub fn files(world: &Path, folder: usize) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = fs::read_dir(world.join(FOLDERS[folder]))
        .into_iter()
        .flatten()
        .flatten();
    let named = entries.filter_map(|it| Some((it.file_name().into_string().ok()?, it.path())));
    named.filter(move |(name, path)| holds_blocks(folder, name) && path.is_file())
}

/// Whether a folder is a world of either edition.
pub fn is_world(path: &Path) -> bool {
    // Many programs have a folder called `db`.
    let counts = |folder| folder != DATABASE || path.join(LEVEL).is_file();
    path.is_dir()
        && (0..FOLDERS.len()).any(|folder| counts(folder) && files(path, folder).next().is_some())
}

/// The world that a file lies in, or would if it were written, however deep and by whatever links.
pub fn around(path: &Path) -> Option<PathBuf> {
    let real = Path::new(".")
        .join(path)
        .ancestors()
        .find_map(|it| it.canonicalize().ok())?;
    real.ancestors()
        .find(|folder| is_world(folder))
        .map(Path::to_owned)
}
