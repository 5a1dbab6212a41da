//! The few value encodings of .NET's binary files, and a stream that can look ahead.

use std::io::{self, Read};

use byteorder::{LE, ReadBytesExt};

use crate::{
    formats::{
        error::{Cause, Result},
        limits,
    },
    world::Pos,
};

pub trait ReadValues: Read + Sized {
    fn short(&mut self) -> Result<i16> {
        Ok(self.read_i16::<LE>()?)
    }

    fn int(&mut self) -> Result<i32> {
        Ok(self.read_i32::<LE>()?)
    }

    fn pos(&mut self) -> Result<Pos> {
        Ok(Pos::flat(self.int()?, self.int()?))
    }

    /// Memory grows with the bytes that are there, not with the count that is claimed.
    fn exactly(&mut self, count: usize) -> Result<Vec<u8>> {
        limits::IN_MEMORY.check(count)?;
        let bytes = limits::IN_MEMORY.read_all(self.take(count as u64))?;
        (bytes.len() == count).then_some(bytes).ok_or(Cause::CutOff)
    }

    /// UTF-8 after its length, which is stored seven bits to a byte.
    fn string(&mut self) -> Result<String> {
        let mut length = 0;
        for shift in (0..28).step_by(7) {
            let byte = self.read_u8()?;
            length |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(String::from_utf8_lossy(&self.exactly(length)?).into_owned());
            }
        }
        Err(Cause::damaged("a text has an impossible length"))
    }

    fn bits(&mut self) -> Result<Vec<bool>> {
        let count = usize::from(self.read_u16::<LE>()?);
        let bytes = self.exactly(count.div_ceil(8))?;
        Ok((0..count)
            .map(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1)
            .collect())
    }
}

impl<R: Read> ReadValues for R {}

pub trait WriteValues {
    fn short(&mut self, value: i16);
    fn int(&mut self, value: i32);
    fn pos(&mut self, pos: Pos);
    fn string(&mut self, text: &str);
    fn bits(&mut self, bits: &[bool]);
}

impl WriteValues for Vec<u8> {
    fn short(&mut self, value: i16) {
        self.extend(value.to_le_bytes());
    }

    fn int(&mut self, value: i32) {
        self.extend(value.to_le_bytes());
    }

    fn pos(&mut self, pos: Pos) {
        self.int(pos.x);
        self.int(pos.z);
    }

    fn string(&mut self, text: &str) {
        let mut length = text.len();
        while length >= 0x80 {
            self.push(length as u8 | 0x80);
            length >>= 7;
        }
        self.push(length as u8);
        self.extend(text.as_bytes());
    }

    fn bits(&mut self, bits: &[bool]) {
        self.short(bits.len() as i16);
        let byte = |eight: &[bool]| {
            eight
                .iter()
                .rfold(0, |high, &bit| high << 1 | u8::from(bit))
        };
        self.extend(bits.chunks(8).map(byte));
    }
}

/// A stream whose next bytes can be seen as one slice, so that a hot loop needs no refills.
pub struct Lookahead<R> {
    reader: R,
    buffer: Vec<u8>,
    /// The part of the buffer that is read but not consumed.
    start: usize,
    end: usize,
    position: u64,
}

impl<R: Read> Lookahead<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            position: 0,
        }
    }

    /// How many bytes have been consumed.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The next `count` bytes. Those past the end of the stream are zeros.
    pub fn peek(&mut self, count: usize) -> Result<&[u8]> {
        if self.end - self.start < count {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            self.buffer.resize(self.buffer.len().max(4 * count), 0);
            while self.end < count {
                match self.reader.read(&mut self.buffer[self.end..])? {
                    0 => {
                        self.buffer[self.end..count].fill(0);
                        break;
                    }
                    read => self.end += read,
                }
            }
        }
        Ok(&self.buffer[self.start..][..count])
    }

    /// Moves past bytes that were peeked at.
    pub fn consume(&mut self, count: usize) -> Result<()> {
        if count > self.end - self.start {
            return Err(Cause::CutOff);
        }
        self.start += count;
        self.position += count as u64;
        Ok(())
    }
}

impl<R: Read> Read for Lookahead<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut count = (&self.buffer[self.start..self.end]).read(out)?;
        self.start += count;
        if count == 0 {
            count = self.reader.read(out)?;
        }
        self.position += count as u64;
        Ok(count)
    }
}
