//! What a file's first bytes say about it. Files are renamed as they are shared, so these decide.

use super::{
    Format,
    nbt::{Kind, Order},
    ron,
    terraria::{schematic, world},
};

/// How many unpacked bytes are enough to tell.
pub const START: usize = 4096;

/// A kind of file, as far as its start tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Build(Format),
    /// One of Minecraft's files. Only the whole of it says which.
    Nbt,
    Tar,
    Zip,
}

impl Content {
    pub fn of(start: &[u8]) -> Option<Self> {
        const COMPOUND: u8 = Kind::Compound as u8;
        const TAR_MAGIC_AT: usize = 257;
        let is_tar = start
            .get(TAR_MAGIC_AT..)
            .is_some_and(|rest| rest.starts_with(b"ustar"));
        Some(match start {
            _ if is_tar => Self::Tar,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            _ if world::is_world(start) => Self::Build(Format::World),
            // The root's name is short, so one byte of its length is zero in either byte order.
            [COMPOUND, 0, ..] | [COMPOUND, _, 0, ..] => Self::Nbt,
            _ if ron::is_document(start) => Self::Build(Format::Ron),
            _ if schematic::is_schematic(start) => Self::Build(Format::TEdit),
            _ => return None,
        })
    }
}

/// The format of an NBT file, known by the entries of its root. It reads no further than it must.
pub fn nbt_format(file: &[u8]) -> Option<Format> {
    [Order::Big, Order::Little].into_iter().find_map(|order| {
        let rest = &mut &*file;
        order
            .entry(rest)
            .ok()?
            .filter(|&(kind, _)| kind == Kind::Compound)?;
        loop {
            let (kind, name) = order.entry(rest).ok()??;
            match (order, &*name) {
                (Order::Little, b"structure") => return Some(Format::Structure),
                (Order::Big, b"Regions") => return Some(Format::Litematic),
                (Order::Big, b"Schematic" | b"Width") => return Some(Format::Sponge),
                (Order::Big, b"palette" | b"palettes") => return Some(Format::JavaStructure),
                _ => order.skip(kind, rest, 0).ok()?,
            }
        }
    })
}
