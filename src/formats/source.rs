//! Opens files as streams: decompressed, counted for progress, and never past a limit.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use flate2::bufread::MultiGzDecoder;

use super::{
    error::{Cause, Result},
    limits, xz,
};
use crate::progress::Progress;

pub const GZIP: &[u8] = b"\x1f\x8b";
const XZ: &[u8] = b"\xfd7zXZ\0";

/// A reader that reports the size of each read to something that may stop it.
pub struct Watched<R, F>(pub R, pub F);

impl<R: Read, F: FnMut(u64) -> Result<()>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer).map_err(|error| match error.kind() {
            // The xz reader reports some damage under this kind.
            io::ErrorKind::Other => error.downcast().unwrap_or_else(Cause::damaged).into(),
            _ => error,
        })?;
        self.1(count as u64)?;
        Ok(count)
    }
}

/// A file's unpacked bytes. Progress counts those on disk.
pub fn open<'a>(path: &Path, progress: &'a Progress) -> Result<impl Read + use<'a>> {
    let file = File::open(path)?;
    progress.start(file.metadata()?.len());
    unpack(
        Watched(file, |count| Ok(progress.advance(count)?)),
        progress,
    )
}

/// Removes compression. There can be two layers, since some formats have one of their own.
pub fn unpack<'a, R: Read + 'a>(
    reader: R,
    progress: &'a Progress,
) -> Result<impl Read + use<'a, R>> {
    let once = bounded(decompress(reader)?, progress);
    Ok(bounded(decompress(once)?, progress))
}

fn bounded(reader: impl Read, progress: &Progress) -> impl Read {
    let mut total = 0;
    Watched(reader, move |count| {
        total += count;
        progress.advance(0)?;
        limits::UNPACKED.check(total)
    })
}

/// The bytes inside the outer layer of compression, if there is a second layer under it.
pub fn unwrap_outer(file: &[u8], progress: &Progress) -> Result<Option<Vec<u8>>> {
    let (magic, inner) = peek(bounded(decompress(file)?, progress), XZ.len())?;
    let is_packed = magic.starts_with(GZIP) || magic.starts_with(XZ);
    is_packed
        .then(|| limits::IN_MEMORY.read_all(inner))
        .transpose()
}

/// A stream's first bytes, and the whole of it.
pub fn peek(mut reader: impl Read, count: usize) -> Result<(Vec<u8>, impl Read)> {
    let mut start = Vec::new();
    (&mut reader).take(count as u64).read_to_end(&mut start)?;
    Ok((start.clone(), io::Cursor::new(start).chain(reader)))
}

/// Removes one layer of compression, if there is one.
fn decompress<'a>(reader: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    let (magic, whole) = peek(reader, XZ.len())?;
    Ok(if magic.starts_with(GZIP) {
        Box::new(MultiGzDecoder::new(BufReader::new(whole)))
    } else if magic.starts_with(XZ) {
        Box::new(xz::Streams::new(whole))
    } else {
        Box::new(whole)
    })
}

/// Reads to the end, where a decompressor checks its checksum.
pub fn drain(mut reader: impl Read) -> Result<()> {
    io::copy(&mut reader, &mut io::sink())?;
    Ok(())
}

/// Text in UTF-8, or in any encoding that a byte-order mark declares.
pub fn text(reader: impl Read) -> Result<String> {
    let bytes = limits::TEXT.read_all(reader)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next();
        let line = before.unwrap_or_default().matches('\n').count() + 1;
        return Err(Cause::mistake(
            format!("line {line}"),
            "this is not UTF-8 text; if it is text, save it as UTF-8",
        ));
    }
    Ok(text.into_owned())
}
