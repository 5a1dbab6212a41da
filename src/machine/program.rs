//! Programs: raw images, ELF files, hex text, and those that are built in.

use std::{fs::File, io::Read, path::Path};

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use object::{
    Endianness, elf,
    read::elf::{ElfFile32, ProgramHeader},
};

use super::{Error, hex, refuse};
use crate::formats;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/programs");

/// Bytes to be put in a machine's memories.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    /// An image of the start of the first memory.
    Image(Vec<u8>),
    /// Pieces, each with its address.
    Segments(Vec<(u32, Vec<u8>)>),
}

impl Program {
    /// The largest program file.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// Reads a file or, if there is none and the path is a bare name, a built-in program.
    ///
    /// ELF, Intel HEX and Verilog files are known by their contents. So are plain hex bytes, unless
    /// the name ends in `.bin`. Anything else is a raw image.
    pub fn open(path: &Path) -> Result<Self, Error> {
        match Self::built_in(&path.to_string_lossy()) {
            _ if path.is_file() => Self::read(path).map_err(|error| error.in_file(path)),
            Some(program) => Ok(program),
            None => refuse(format!(
                "there is no file `{}`; the built-in programs are {}",
                path.display(),
                Self::built_in_names().join(", ")
            )),
        }
    }

    /// One of the programs that ship for Computerraria.
    pub fn built_in(name: &str) -> Option<Self> {
        let file = BUILT_IN.get_file(format!("{}.bin", name.to_lowercase()))?;
        Some(Self::Image(file.contents().to_vec()))
    }

    /// The names of those programs.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN
            .files()
            .filter_map(|file| file.path().to_str()?.strip_suffix(".bin"))
            .sorted()
    }

    fn read(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let mut bytes = Vec::new();
        File::open(path)?
            .take(Self::MAX_BYTES + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > Self::MAX_BYTES {
            return refuse(format!(
                "a program may have at most {} bytes",
                Self::MAX_BYTES
            ));
        }
        if extension == "elf" || bytes.starts_with(&elf::ELFMAG) {
            return Self::from_elf(&bytes);
        }
        if extension == "gz" || extension == "xz" || formats::names_build(path) {
            return refuse("this is an archive or a build, not a program");
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let program = match hex::parse_addressed(&text) {
            Some(segments) => Self::Segments(segments?),
            None if extension == "txt" || extension == "hex" => Self::Image(hex::parse(&text)?),
            None if extension == "bin" => Self::Image(bytes),
            None => Self::Image(hex::parse(&text).unwrap_or(bytes)),
        };
        match &program {
            Self::Image(bytes) if bytes.is_empty() => refuse("the program is empty"),
            Self::Segments(segments) if segments.is_empty() => refuse("the program is empty"),
            _ => Ok(program),
        }
    }

    /// The loadable segments of a 32-bit ELF file, at their physical addresses.
    pub fn from_elf(bytes: &[u8]) -> Result<Self, Error> {
        let invalid = |why: &dyn ToString| {
            Error::Invalid(format!("not a 32-bit ELF program: {}", why.to_string()))
        };
        let file = ElfFile32::<Endianness>::parse(bytes).map_err(|error| invalid(&error))?;
        let endian = file.endian();
        let mut segments = Vec::new();
        let mut left = bytes.len();
        for header in file.elf_program_headers() {
            if header.p_type(endian) == elf::PT_LOAD && header.p_filesz(endian) > 0 {
                let data = header
                    .data(endian, bytes)
                    .map_err(|()| invalid(&"it is cut off"))?;
                left = left
                    .checked_sub(data.len())
                    .ok_or_else(|| invalid(&"its segments overlap"))?;
                segments.push((header.p_paddr(endian), data.to_vec()));
            }
        }
        if segments.is_empty() {
            return Err(invalid(&"it has nothing to load"));
        }
        Ok(Self::Segments(segments))
    }
}
