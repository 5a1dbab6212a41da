//! Where the files that go with a build lie: its machine file and its test script.
//!
//! Those of `door.wld` are `door.machine.ron` and `door.tick`. If a `door.ron` shares the folder, it
//! may lie elsewhere in its world, so each can have its own: `door.wld.machine.ron`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::name::{Name, folder_of, names_build};

/// The file with an ending that belongs to a build.
pub fn companion(build: &Path, ending: &str) -> PathBuf {
    Some(own(build, ending))
        .filter(|own| own.exists())
        .unwrap_or_else(|| shared(build, ending))
}

/// Where to write that file, so that it does not take the place of another build's.
pub fn new_companion(build: &Path, ending: &str) -> PathBuf {
    let name = Name::of(build);
    let is_namesake = |path: &Path| {
        let other = Name::of(path);
        other.stem == name.stem && other != name && !other.is_backup() && names_build(path)
    };
    let mut folder = fs::read_dir(folder_of(build))
        .into_iter()
        .flatten()
        .flatten();
    match folder.any(|entry| is_namesake(&entry.path())) {
        true => own(build, ending),
        false => companion(build, ending),
    }
}

fn own(build: &Path, ending: &str) -> PathBuf {
    build.with_added_extension(ending)
}

fn shared(build: &Path, ending: &str) -> PathBuf {
    let wrappings = Name::of(build).wrapping.matches('.').count();
    let unwrapped = (0..wrappings).fold(build.to_owned(), |path, _| path.with_extension(""));
    unwrapped.with_extension(ending)
}
