//! Checks one of LevelDB's tables. The library that reads them allocates whatever they claim, and
//! passes over a damaged block in silence.

use std::borrow::Cow;

use flate2::bufread::{DeflateDecoder, ZlibDecoder};

use crate::formats::{
    error::{Cause, Result},
    limits,
};

/// The compressions that Mojang added.
pub const ZLIB: u8 = 2;
pub const DEFLATE: u8 = 4;

pub fn unpack(block: &[u8], compression: u8) -> Result<Cow<'_, [u8]>> {
    Ok(match compression {
        0 => block.into(),
        ZLIB => limits::CHUNK.read_all(ZlibDecoder::new(block))?.into(),
        DEFLATE => limits::CHUNK.read_all(DeflateDecoder::new(block))?.into(),
        _ => return Err(Cause::damaged("its compression is unknown")),
    })
}

/// Takes a number that is stored seven bits to a byte.
fn number(input: &mut &[u8]) -> Option<usize> {
    let length = input.iter().take(5).position(|&byte| byte < 0x80)? + 1;
    let groups = input.split_off(..length)?.iter().rev();
    Some(groups.fold(0, |high, group| high << 7 | usize::from(group & 0x7f)))
}

/// Takes a block's offset and size, and gives its bytes and compression if its checksum is right.
fn block<'a>(table: &'a [u8], handle: &mut &[u8]) -> Option<(&'a [u8], u8)> {
    const MASK: u32 = 0xa282_ead8;
    let (offset, size) = (number(handle)?, number(handle)?);
    let (summed, rest) = table
        .get(offset..)?
        .split_at_checked(size.checked_add(1)?)?;
    let sum = crc32c::crc32c(summed).rotate_right(15).wrapping_add(MASK);
    let (&compression, bytes) = summed.split_last()?;
    (rest.starts_with(&sum.to_le_bytes()) && matches!(compression, 0 | ZLIB | DEFLATE))
        .then_some((bytes, compression))
}

/// Whether every block that the table's two indexes name is whole.
pub fn is_sound(table: &[u8]) -> bool {
    const MAGIC: u64 = 0xdb47_7524_8b80_fb57;
    let check = || {
        let mut footer = table
            .last_chunk::<48>()?
            .strip_suffix(&MAGIC.to_le_bytes())?;
        for _ in 0..2 {
            let (bytes, compression) = block(table, &mut footer)?;
            let index = unpack(bytes, compression).ok()?;
            let (rest, restarts) = index.split_last_chunk()?;
            let restarts = (u32::from_le_bytes(*restarts) as usize).checked_mul(4)?;
            let (mut entries, mut total) = (&rest[..rest.len().checked_sub(restarts)?], 0);
            while !entries.is_empty() {
                let [_, key, value] = [(); 3].map(|()| number(&mut entries));
                entries.split_off(..key?)?;
                total += block(table, &mut entries.split_off(..value?)?)?.0.len();
                // Blocks do not overlap.
                table.get(total)?;
            }
        }
        Some(())
    };
    check().is_some()
}
