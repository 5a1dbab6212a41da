//! How single values are spelled in a document.

use std::{collections::BTreeMap, fmt, io::Write, marker::PhantomData, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor, value::MapAccessDeserializer},
};

use crate::{
    formats::{
        error::{Cause, Result},
        limits,
    },
    world::{Cell, Colour, Liquid, Scenery, Wires, is_default},
};

/// A cell: a block's text, or a struct if the cell holds more than a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellText(pub Cell);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CellFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wires: Vec<Colour>,
    #[serde(skip_serializing_if = "is_default")]
    actuator: bool,
    #[serde(skip_serializing_if = "is_default")]
    actuated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    liquid: Option<Liquid>,
    #[serde(skip_serializing_if = "is_default")]
    scenery: Scenery,
}

impl Serialize for CellText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(cell) = *self;
        if cell == cell.block.into() {
            return serializer.collect_str(&cell.block);
        }
        let fields = CellFields {
            block: (!is_default(&cell.block)).then(|| cell.block.to_string()),
            wires: cell.wires.colours().collect(),
            actuator: cell.actuator,
            actuated: cell.actuated,
            liquid: cell.liquid,
            scenery: cell.scenery,
        };
        fields.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CellText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CellVisitor).map(Self)
    }
}

struct CellVisitor;

impl<'de> Visitor<'de> for CellVisitor {
    type Value = Cell;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            r#"a block such as "lever", or a cell such as (block: "stone", actuator: true)"#,
        )
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Cell, E> {
        let block: crate::world::Block = text.parse().map_err(E::custom)?;
        Ok(block.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Cell, A::Error> {
        let fields = CellFields::deserialize(MapAccessDeserializer::new(map))?;
        Ok(Cell {
            wires: fields.wires.into_iter().map(Wires::from).collect(),
            actuator: fields.actuator,
            actuated: fields.actuated,
            liquid: fields.liquid,
            scenery: fields.scenery,
            ..self.visit_str(fields.block.as_deref().unwrap_or("air"))?
        })
    }
}

/// A map in which a key given twice is a mistake, where serde would let the last one win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entries<K, V>(pub BTreeMap<K, V>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Serialize, V: Serialize> Serialize for Entries<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, K, V> Deserialize<'de> for Entries<K, V>
where
    K: Deserialize<'de> + Ord + fmt::Display,
    V: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K, V> Visitor<'de> for EntriesVisitor<K, V>
where
    K: Deserialize<'de> + Ord + fmt::Display,
    V: Deserialize<'de>,
{
    type Value = Entries<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = BTreeMap::new();
        while let Some(key) = map.next_key::<K>()? {
            if entries.contains_key(&key) {
                return Err(Error::custom(format!("`{key}` is given twice")));
            }
            entries.insert(key, map.next_value()?);
        }
        Ok(Entries(entries))
    }
}

/// Bytes, compressed with zlib and spelled in base 64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Blob(String);

impl Blob {
    pub fn pack(bytes: &[u8]) -> Self {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
        let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
        Self(STANDARD.encode(packed.expect("writing to memory")))
    }

    pub fn stream(&self) -> Result<impl std::io::Read + use<>> {
        let packed = STANDARD
            .decode(&self.0)
            .map_err(|_| Cause::damaged("its packed data is not base 64"))?;
        Ok(ZlibDecoder::new(std::io::Cursor::new(packed)))
    }

    pub fn unpack_all(blobs: BTreeMap<String, Self>) -> Result<BTreeMap<String, Arc<[u8]>>> {
        let mut total = 0;
        let unpack = |(key, blob): (String, Self)| {
            let bytes = limits::IN_MEMORY.read_all(blob.stream()?)?;
            total += bytes.len();
            limits::IN_MEMORY.check(total)?;
            Ok((key, bytes.into()))
        };
        blobs.into_iter().map(unpack).collect()
    }
}
