//! Reads xz through a library that trusts its input, and so must be watched.

use std::io::{self, BufRead, BufReader, Read};

use byteorder::ReadBytesExt;
use lzma_rust2::XzReader;

use super::limits;

/// Any number of xz streams, read as one. The library would recurse for each that is empty.
pub struct Streams<R: Read>(Option<XzReader<Guard<R>>>);

impl<R: Read> Streams<R> {
    pub fn new(reader: R) -> Self {
        let input = BufReader::new(reader);
        Self(Some(XzReader::new(Guard { input, last: 0 }, false)))
    }
}

impl<R: Read> Read for Streams<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The library takes an empty buffer for the end of a block.
        while let Some(stream) = self.0.as_mut().filter(|_| !buffer.is_empty()) {
            let count = stream.read(buffer)?;
            if count > 0 {
                return Ok(count);
            }
            let has_more = stream.inner_mut().skip_padding()?;
            let finished = self.0.take().filter(|_| has_more);
            self.0 = finished.map(|stream| XzReader::new(stream.into_inner(), false));
        }
        Ok(0)
    }
}

/// The packed bytes. The library allocates whatever dictionary a block's header asks for, so each
/// header is checked as it passes: the library reads its first byte, then the rest at once.
struct Guard<R> {
    input: BufReader<R>,
    last: u8,
}

impl<R: Read> Guard<R> {
    /// Passes the zeros that may follow a stream, and says whether anything comes after them.
    fn skip_padding(&mut self) -> io::Result<bool> {
        while self.input.fill_buf()?.first() == Some(&0) {
            self.input.consume(1);
        }
        Ok(!self.input.buffer().is_empty())
    }
}

impl<R: Read> Read for Guard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The library also takes a short read of a block's padding for damage.
        self.input.read_exact(buffer)?;
        if let Some(fields) = block_header(self.last, buffer) {
            limits::XZ_DICTIONARY.check(dictionary_size(fields).unwrap_or(0))?;
        }
        self.last = buffer.last().copied().unwrap_or(self.last);
        Ok(buffer.len())
    }
}

/// The fields of a block's header, if these bytes have the length and the checksum of one.
fn block_header(first: u8, rest: &[u8]) -> Option<&[u8]> {
    let (fields, checksum) = rest.split_last_chunk()?;
    if 1 + fields.len() != 4 * usize::from(first) {
        return None;
    }
    let mut crc = flate2::Crc::new();
    crc.update(&[first]);
    crc.update(fields);
    (crc.sum() == u32::from_le_bytes(*checksum)).then_some(fields)
}

/// The memory that a block's filters ask for together.
fn dictionary_size(mut fields: &[u8]) -> Option<u64> {
    const LZMA2: u64 = 0x21;
    let flags = fields.read_u8().ok()?;
    let (optional_sizes, filters) = ((flags >> 6).count_ones(), (flags & 3) + 1);
    for _ in 0..optional_sizes {
        take_number(&mut fields)?;
    }
    let mut total = 0;
    for _ in 0..filters {
        let (id, length) = (take_number(&mut fields)?, take_number(&mut fields)?);
        if let (LZMA2, &[code @ ..=40]) = (id, fields.split_off(..length as usize)?) {
            total += (2 + u64::from(code % 2)) << (code / 2 + 11);
        }
    }
    Some(total)
}

/// A number stored seven bits to a byte.
fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().position(|&byte| byte < 0x80)?;
    let groups = bytes.split_off(..=last)?.iter();
    Some(groups.rfold(0, |high, group| high << 7 | u64::from(group & 0x7f)))
}
