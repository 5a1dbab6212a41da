//! How single values are spelled in a document.

use std::{collections::BTreeMap, fmt, io::Write, marker::PhantomData, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
};

use crate::formats::{
    error::{Cause, Result},
    limits,
};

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
