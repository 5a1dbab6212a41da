//! Replaces files so that a full disk or a kill leaves the old ones whole.
//!
//! A new file is written and flushed under a temporary name, then renamed over the old one. A world
//! and its sidecar need two renames, so both first get `.pending` names. Renaming the world is
//! then the one step that decides: a pending sidecar counts exactly when no world is pending.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;
use tempfile::TempPath;

use super::{
    error::{Cause, Result},
    name::folder_of,
    world_folder,
};

const BACKUP: &str = "bak";
/// The names that the first backups move to, and then keep. There are two because the first may be
/// the game's own `.bak`, and the second is then the file as it was before any save from here.
const FIRST_BACKUPS: [&str; 2] = ["1.bak", "2.bak"];
const PENDING: &str = "pending";

/// Refuses a path inside a Minecraft world, which only the game should write to.
pub fn spare_worlds(path: &Path) -> Result<()> {
    world_folder::around(path).map_or(Ok(()), |world| {
        Err(Cause::Unsupported(format!(
            "nothing is written into a Minecraft world, and {} is one; choose a place outside it",
            world.display()
        )))
    })
}

/// A finished file that has not yet taken its place. Dropping it removes it.
pub struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let target = followed(path);
        spare_worlds(&target)?;
        let old = fs::metadata(&target).ok();
        if let Some(old) = &old
            && (old.permissions().readonly() || !old.is_file())
        {
            let problem = if old.is_file() {
                "the file is read-only"
            } else {
                "this is not an ordinary file, so it is not replaced"
            };
            return Err(io::Error::other(problem).into());
        }
        let (file, temporary) = beside(&target, |path| File::create_new(path))?;
        if let Some(old) = old {
            // Some file systems have no permissions, and that is no reason to lose a save.
            let _ = file.set_permissions(old.permissions());
        }
        let mut writer = BufWriter::with_capacity(1 << 16, &file);
        write(&mut writer)?;
        writer.flush()?;
        sync_file(&file)?;
        Ok(Self { temporary, target })
    }

    /// Whether the file that it would replace already holds the same bytes.
    pub fn changes_nothing(&self) -> bool {
        matches!((fs::read(&self.temporary), fs::read(&self.target)), (Ok(new), Ok(old)) if new == old)
    }

    pub fn commit(self) -> Result<()> {
        rename(self.temporary, &self.target)?;
        sync_folder(&self.target);
        Ok(())
    }

    /// Commits, keeping the file that is replaced as `NAME.bak`.
    pub fn commit_with_backup(self) -> Result<()> {
        back_up(&[&self.target])?;
        self.commit()
    }

    /// Commits a world and its sidecar as one. An empty sidecar stands for none.
    pub fn commit_pair(self, sidecar: Self) -> Result<()> {
        let (world_path, sidecar_path) = (&self.target, &sidecar.target);
        finish_pending_save(world_path, sidecar_path)?;
        back_up(&[sidecar_path, world_path])?;
        rename(self.temporary, &pending(world_path))?;
        rename(sidecar.temporary, &pending(sidecar_path))?;
        sync_folder(world_path);
        let committed = fs::rename(pending(world_path), world_path);
        finish_pending_save(world_path, sidecar_path)?;
        sync_folder(world_path);
        Ok(committed?)
    }
}

/// Makes other processes wait before they replace a file, its sidecar or its backups.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    pub fn on(file: &Path) -> Result<Self> {
        let path = followed(file).with_added_extension("tickloom-lock");
        loop {
            let lock = File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(&path)?;
            // Some network shares have no locks, which is no reason to lose a save.
            let is_locked = lock.lock().is_ok();
            let held = Handle::from_file(lock)?;
            // Whoever held it last has removed it, and another may have made it anew.
            if !is_locked || Handle::from_path(&path).is_ok_and(|there| there == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// The sidecar of a world whose save was stopped just short of its end.
pub fn pending_sidecar(world: &Path, sidecar: &Path) -> Option<PathBuf> {
    Some(pending(&followed(sidecar)))
        .filter(|sidecar| sidecar.exists() && !pending(&followed(world)).exists())
}

/// Finishes a save of a pair that was decided, or clears away one that was not.
fn finish_pending_save(world: &Path, sidecar: &Path) -> io::Result<()> {
    if let Some(pending) = pending_sidecar(world, sidecar) {
        if fs::metadata(&pending)?.len() > 0 {
            return fs::rename(pending, sidecar);
        }
        remove(sidecar)?;
    }
    remove(&pending(sidecar))?;
    remove(&pending(world))
}

/// Keeps files that belong together as `NAME.bak`, so that their backups also belong together.
fn back_up(files: &[&Path]) -> io::Result<()> {
    if !files.iter().any(|file| file.exists()) {
        return Ok(());
    }
    let is_free = |ending| !(files.iter()).any(|file| file.with_added_extension(ending).exists());
    let for_good = FIRST_BACKUPS.into_iter().find(|&ending| is_free(ending));
    for file in files {
        let last = file.with_added_extension(BACKUP);
        if let Some(ending) = for_good.filter(|_| last.exists()) {
            fs::rename(last, file.with_added_extension(ending))?;
        }
    }
    files.iter().try_for_each(|file| link_backup(file))
}

fn link_backup(path: &Path) -> io::Result<()> {
    if !path.exists() {
        return remove(&path.with_added_extension(BACKUP));
    }
    // A link needs no time or space, but not every file system has them.
    let ((), backup) = beside(path, |backup| fs::hard_link(path, backup)).or_else(|_| {
        let (mut copy, backup) = beside(path, |backup| File::create_new(backup))?;
        io::copy(&mut File::open(path)?, &mut copy)?;
        sync_file(&copy).map(|()| ((), backup))
    })?;
    rename(backup, &path.with_added_extension(BACKUP))
}

/// Makes a file under an unused name in the same folder, from which a rename is atomic.
fn beside<F>(path: &Path, make: impl FnMut(&Path) -> io::Result<F>) -> io::Result<(F, TempPath)> {
    let made = tempfile::Builder::new()
        .prefix(".tickloom-")
        .suffix(".tmp")
        .make_in(folder_of(path), make)?;
    Ok(made.into_parts())
}

/// The file that a symbolic link leads to, so that saving keeps the link.
fn followed(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn pending(path: &Path) -> PathBuf {
    path.with_added_extension(PENDING)
}

/// Unlike `TempPath::persist`, this can replace a file that is open for reading on Windows. It also
/// removes the temporary name, which a rename leaves if both names are links to one file.
fn rename(temporary: TempPath, target: &Path) -> io::Result<()> {
    fs::rename(&temporary, target)
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// Flushes a file to its disk. Some network shares cannot, which is no reason to lose a save.
fn sync_file(file: &File) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    /// macOS's `ENOTSUP`.
    const NOT_SUPPORTED: i32 = 45;
    match file.sync_all() {
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported) => Ok(()),
        Err(error) if cfg!(target_os = "macos") && error.raw_os_error() == Some(NOT_SUPPORTED) => {
            Ok(())
        }
        result => result,
    }
}

/// Makes renames outlast a power cut, on the systems that let a folder be flushed.
fn sync_folder(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}
