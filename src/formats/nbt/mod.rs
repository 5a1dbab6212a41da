//! NBT, the binary format of Minecraft's files and of tModLoader's sidecar.
//!
//! A [`Tag`] is a view of checked bytes. Reading builds no tree, so a length that a file only
//! claims costs nothing, and what is not understood can be written back exactly. The NBT crates
//! recurse without limit and cannot stream past the sidecar's arrays of hundreds of megabytes.

mod compound;

use std::{
    borrow::Cow,
    io::{BufRead, BufReader, Read},
};

pub use self::compound::Compound;
use super::{
    error::{Cause, Result},
    limits,
};

/// Byte order: Bedrock's is little-endian, and everyone else's big-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Big,
    Little,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Kind {
    End,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    Bytes,
    Text,
    List,
    Compound,
    Ints,
    Longs,
}

impl Kind {
    /// The size of its payload, if that is fixed.
    fn size(self) -> Option<usize> {
        match self {
            Self::End => Some(0),
            Self::Byte => Some(1),
            Self::Short => Some(2),
            Self::Int | Self::Float => Some(4),
            Self::Long | Self::Double => Some(8),
            _ => None,
        }
    }

    fn read(input: &mut impl Read) -> Result<Self> {
        let mut byte = [0];
        input.read_exact(&mut byte)?;
        Self::from_repr(byte[0])
            .ok_or_else(|| Cause::damaged(format!("NBT has no tag of kind {}", byte[0])))
    }
}

/// Reading from a stream.
impl Order {
    fn number<const N: usize>(self, input: &mut impl Read) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        input.read_exact(&mut bytes)?;
        Ok(self.arrange(bytes))
    }

    /// Turns little-endian bytes into this order, or back.
    fn arrange<const N: usize>(self, mut bytes: [u8; N]) -> [u8; N] {
        if self == Self::Big {
            bytes.reverse();
        }
        bytes
    }

    fn text_length(self, input: &mut impl Read) -> Result<usize> {
        Ok(u16::from_le_bytes(self.number(input)?).into())
    }

    /// The kind and number of the items that follow, at the start of a list or an array.
    pub fn sequence(self, kind: Kind, input: &mut impl Read) -> Result<(Kind, usize)> {
        let item = match kind {
            Kind::Bytes => Kind::Byte,
            Kind::Ints => Kind::Int,
            Kind::Longs => Kind::Long,
            Kind::List => Kind::read(input)?,
            _ => return Ok((Kind::End, 0)),
        };
        let count = usize::try_from(i32::from_le_bytes(self.number(input)?))
            .map_err(|_| Cause::damaged("an NBT list has a negative length"))?;
        Ok((item, if item == Kind::End { 0 } else { count }))
    }

    /// The kind and name of a compound's next entry, or nothing at its end.
    pub fn entry(self, input: &mut impl Read) -> Result<Option<(Kind, Vec<u8>)>> {
        let kind = Kind::read(input)?;
        if kind == Kind::End {
            return Ok(None);
        }
        let mut name = vec![0; self.text_length(input)?];
        input.read_exact(&mut name)?;
        Ok(Some((kind, name)))
    }

    /// Passes over one payload, checking its shape.
    pub fn skip(self, kind: Kind, input: &mut impl BufRead, depth: usize) -> Result<()> {
        if let Some(size) = kind.size() {
            return skip_bytes(input, size as u64);
        }
        limits::NESTING.check(depth)?;
        match kind {
            Kind::Text => {
                let length = self.text_length(input)?;
                skip_bytes(input, length as u64)
            }
            Kind::Compound => loop {
                let kind = Kind::read(input)?;
                if kind == Kind::End {
                    return Ok(());
                }
                self.skip(Kind::Text, input, depth)?;
                self.skip(kind, input, depth + 1)?;
            },
            _ => {
                let (item, count) = self.sequence(kind, input)?;
                match item.size() {
                    Some(size) => skip_bytes(input, size as u64 * count as u64),
                    None => {
                        limits::LIST_ITEMS.check(count)?;
                        (0..count).try_for_each(|_| self.skip(item, input, depth + 1))
                    }
                }
            }
        }
    }

    /// Reads one payload into memory.
    pub fn copy(self, kind: Kind, input: &mut impl BufRead) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let recording = Recording(input, &mut bytes);
        // With room for one byte, nothing past the payload is read.
        self.skip(kind, &mut BufReader::with_capacity(1, recording), 0)?;
        Ok(bytes)
    }
}

/// A reader that keeps what passes through it.
struct Recording<'a, R>(R, &'a mut Vec<u8>);

impl<R: Read> Read for Recording<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.extend(&buffer[..count]);
        limits::MOD_TABLE.check(self.1.len())?;
        Ok(count)
    }
}

pub fn skip_bytes(input: &mut impl BufRead, mut count: u64) -> Result<()> {
    while count > 0 {
        let step = count.min(input.fill_buf()?.len() as u64);
        if step == 0 {
            return Err(Cause::CutOff);
        }
        input.consume(step as usize);
        count -= step;
    }
    Ok(())
}

/// One value, whose bytes are known to be well formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag<'a> {
    kind: Kind,
    order: Order,
    payload: &'a [u8],
}

impl<'a> Tag<'a> {
    /// The compound at the root of a file. `expected` says what the file should be.
    pub fn root(file: &'a [u8], order: Order, expected: &'static str) -> Result<Self> {
        let read = |order: Order, mut file| match order.entry(&mut file) {
            Ok(Some((Kind::Compound, _))) => Self::take(Kind::Compound, order, &mut file),
            _ => Err(Cause::Foreign(expected)),
        };
        // The other edition's files would otherwise seem cut off. A file that is cut off can parse
        // in the wrong order by luck, but only by taking the tags after a name as part of it.
        let has_plain_names =
            |root: Self| (root.entries()).all(|(name, _)| !name.contains(char::is_control));
        let is_sound = || {
            [Order::Big, Order::Little]
                .iter()
                .any(|&order| read(order, file).is_ok_and(has_plain_names))
        };
        read(order, file).map_err(|cause| {
            if is_sound() {
                Cause::Foreign(expected)
            } else {
                cause
            }
        })
    }

    /// Takes one payload off the front of some bytes.
    pub fn take(kind: Kind, order: Order, input: &mut &'a [u8]) -> Result<Self> {
        let start = *input;
        order.skip(kind, input, 0)?;
        Ok(Self {
            kind,
            order,
            payload: &start[..start.len() - input.len()],
        })
    }

    pub fn kind(self) -> Kind {
        self.kind
    }

    /// Its bytes as they are in the file, by which equal tags can be told.
    pub fn bytes(self) -> &'a [u8] {
        self.payload
    }

    /// A compound's entries. Any other tag has none.
    pub fn entries(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        (self.named()).map_while(|(name, tag)| Some((name.text()?, tag)))
    }

    /// The same, with the names not yet decoded.
    fn named(self) -> impl Iterator<Item = (Self, Self)> {
        let mut rest = (self.kind == Kind::Compound).then_some(self.payload);
        std::iter::from_fn(move || {
            let rest = rest.as_mut()?;
            let kind = Kind::read(rest).ok().filter(|&kind| kind != Kind::End)?;
            let name = Self::take(Kind::Text, self.order, rest).ok()?;
            Some((name, Self::take(kind, self.order, rest).ok()?))
        })
    }

    /// The items of a list or an array. Any other tag has none.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> {
        let (kind, count, mut rest) = self.sequence();
        (0..count)
            .map(move |_| Self::take(kind, self.order, &mut rest).expect("checked as a whole"))
    }

    /// The bytes of a list or an array whose items are all of one kind.
    pub fn packed(self, item: Kind) -> Option<&'a [u8]> {
        let (kind, _, bytes) = self.sequence();
        (kind == item).then_some(bytes)
    }

    fn sequence(self) -> (Kind, usize, &'a [u8]) {
        let mut rest = self.payload;
        let sequence = self.order.sequence(self.kind, &mut rest);
        let (kind, count) = sequence.expect("checked as a whole");
        (kind, count, rest)
    }

    /// The entry with a name in ASCII, which every encoding spells alike.
    pub fn get(self, name: &str) -> Option<Self> {
        self.named()
            .find_map(|(key, tag)| key.spells(name).then_some(tag))
    }

    /// Several such entries in one pass, since each search must read through all that comes before.
    pub fn pick<const N: usize>(self, names: [&str; N]) -> [Option<Self>; N] {
        let mut found = [None; N];
        for (key, tag) in self.named() {
            if let Some(nth) = names.iter().position(|name| key.spells(name)) {
                found[nth].get_or_insert(tag);
            }
        }
        found
    }

    fn spells(self, name: &str) -> bool {
        self.payload.get(2..) == Some(name.as_bytes())
    }

    /// An entry that the format requires.
    pub fn need(self, name: &str) -> Result<Self> {
        self.get(name)
            .ok_or_else(|| Cause::damaged(format!("`{name}` is missing")))
    }

    /// The value of a whole number of any width, if it fits.
    pub fn int(self) -> Option<i32> {
        let (order, input) = (self.order, &mut &*self.payload);
        match self.kind {
            Kind::Byte => Some(i8::from_le_bytes(order.number(input).ok()?).into()),
            Kind::Short => Some(i16::from_le_bytes(order.number(input).ok()?).into()),
            Kind::Int => Some(i32::from_le_bytes(order.number(input).ok()?)),
            Kind::Long => self.long()?.try_into().ok(),
            _ => None,
        }
    }

    pub fn long(self) -> Option<i64> {
        match self.kind {
            Kind::Long => Some(i64::from_le_bytes(
                self.order.number(&mut &*self.payload).ok()?,
            )),
            _ => self.int().map(i64::from),
        }
    }

    pub fn float(self) -> Option<f32> {
        let bytes = (self.kind == Kind::Float).then(|| self.order.number(&mut &*self.payload).ok());
        Some(f32::from_le_bytes(bytes??))
    }

    pub fn text(self) -> Option<Cow<'a, str>> {
        let bytes = self.payload.get(2..).filter(|_| self.kind == Kind::Text)?;
        // Java writes a character past U+FFFF as two surrogates. Plain UTF-8 is read as it is.
        Some(cesu8::from_java_cesu8(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes)))
    }

    pub fn int_at(self, name: &str) -> Option<i32> {
        self.get(name)?.int()
    }

    pub fn text_at(self, name: &str) -> Option<Cow<'a, str>> {
        self.get(name)?.text()
    }
}
