//! Bedrock's LevelDB. The library writes to any database that it opens, so it gets a copy in memory.

use std::{
    cell::Cell,
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    rc::Rc,
};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use rusty_leveldb::{Compressor, CompressorList, DB, LdbIterator, Status, StatusCode};

use super::Files;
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
    has_header: bool,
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
        let unpacked = match self.has_header {
            true => limits::CHUNK.read_all(ZlibDecoder::new(&*block)),
            false => limits::CHUNK.read_all(DeflateDecoder::new(&*block)),
        };
        unpacked.map_err(|cause| {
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
        Self::damaged(format!("its database cannot be read ({})", status.err))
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
        for (id, has_header) in [(2, true), (4, false)] {
            compressors.set_with_id(
                id,
                Inflater {
                    has_header,
                    fault: Rc::clone(&fault),
                },
            );
        }
        (options.compressor_list, options.create_if_missing) = (Rc::new(compressors), false);
        let mut size = 0;
        for (name, file) in files.blocks() {
            progress.advance(0)?;
            let bytes = file.read()?;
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
