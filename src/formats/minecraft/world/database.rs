//! Bedrock's LevelDB. The library writes to any database that it opens, so it gets a copy in memory.

use std::{
    cell::Cell,
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    rc::Rc,
};

use rusty_leveldb::{Compressor, CompressorList, DB, LdbIterator, Status, StatusCode};

use super::{Files, table};
use crate::{
    formats::{
        error::{Cause, Result},
        limits,
    },
    progress::Progress,
};

const FOLDER: &str = "db";

/// One of the two compressions that Mojang added.
struct Inflater {
    id: u8,
    /// The library passes over a block that it cannot unpack, and tells nobody.
    fault: Rc<Cell<Option<Cause>>>,
}

impl Compressor for Inflater {
    fn encode(&self, _: Vec<u8>) -> rusty_leveldb::Result<Vec<u8>> {
        Err(Status::new(
            StatusCode::NotSupported,
            "the copy is not compressed",
        ))
    }

    fn decode(&self, block: Vec<u8>) -> rusty_leveldb::Result<Vec<u8>> {
        table::unpack(&block, self.id)
            .map(Vec::from)
            .map_err(|cause| {
                let status = Status::new(StatusCode::CompressionError, &cause.to_string());
                self.fault.set(Some(cause));
                status
            })
    }
}

pub struct Database<'a> {
    copy: DB,
    fault: Rc<Cell<Option<Cause>>>,
    progress: &'a Progress,
}

impl From<Status> for Cause {
    fn from(status: Status) -> Self {
        Self::damaged(format!(
            "a file of its database is missing or not whole ({:?})",
            status.code
        ))
    }
}

/// The library asserts some of what it should check.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Cause::damaged("its database cannot be read")))
}

impl<'a> Database<'a> {
    pub fn open(files: &Files, progress: &'a Progress) -> Result<Self> {
        let (mut options, mut compressors, fault) = (
            rusty_leveldb::in_memory(),
            CompressorList::default(),
            Rc::default(),
        );
        for id in [table::ZLIB, table::DEFLATE] {
            compressors.set_with_id(
                id,
                Inflater {
                    id,
                    fault: Rc::clone(&fault),
                },
            );
        }
        (options.compressor_list, options.create_if_missing) = (Rc::new(compressors), false);
        let mut size = 0;
        for (name, file) in files.blocks() {
            progress.advance(0)?;
            let bytes = file.read()?;
            // A crash can leave half a table that is not in use. The library misses one that is.
            if name.ends_with(".ldb") && !table::is_sound(&bytes) {
                continue;
            }
            size += bytes.len();
            limits::IN_MEMORY.check(size)?;
            options
                .env
                .open_writable_file(&Path::new(FOLDER).join(name))?
                .write_all(&bytes)?;
        }
        let copy = guarded(|| Ok(DB::open(FOLDER, options)?))?;
        Ok(Self {
            copy,
            fault,
            progress,
        })
    }

    /// Visits every key with its value.
    pub fn each(&mut self, mut visit: impl FnMut(&[u8], &[u8]) -> Result<()>) -> Result<()> {
        let mut records = guarded(|| Ok(self.copy.new_iter()?))?;
        while let Some((key, value)) = guarded(|| Ok(records.next()))? {
            self.progress.advance(0)?;
            visit(&key, &value)?;
        }
        self.fault.take().map_or(Ok(()), Err)
    }
}
