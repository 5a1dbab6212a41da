//! Writing NBT.

use std::collections::BTreeMap;

use super::{Kind, Order, Tag};

/// A compound being put together. Its entries are written in the order of their names.
#[derive(Clone, Debug)]
pub struct Compound {
    order: Order,
    entries: BTreeMap<String, (Kind, Vec<u8>)>,
}

impl Compound {
    pub fn new(order: Order) -> Self {
        Self {
            order,
            entries: BTreeMap::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn with(mut self, name: &str, kind: Kind, payload: impl Into<Vec<u8>>) -> Self {
        self.entries.insert(name.to_owned(), (kind, payload.into()));
        self
    }

    pub fn byte(self, name: &str, value: impl Into<u8>) -> Self {
        self.with(name, Kind::Byte, [value.into()])
    }

    pub fn short(self, name: &str, value: i16) -> Self {
        let payload = self.order.arrange(value.to_le_bytes());
        self.with(name, Kind::Short, payload)
    }

    pub fn int(self, name: &str, value: i32) -> Self {
        let payload = self.order.arrange(value.to_le_bytes());
        self.with(name, Kind::Int, payload)
    }

    pub fn long(self, name: &str, value: i64) -> Self {
        let payload = self.order.arrange(value.to_le_bytes());
        self.with(name, Kind::Long, payload)
    }

    pub fn float(self, name: &str, value: f32) -> Self {
        let payload = self.order.arrange(value.to_le_bytes());
        self.with(name, Kind::Float, payload)
    }

    pub fn text(self, name: &str, text: &str) -> Self {
        let payload = self.order.text_payload(text);
        self.with(name, Kind::Text, payload)
    }

    pub fn empty_bytes(self, name: &str) -> Self {
        self.with(name, Kind::Bytes, [0; 4])
    }

    pub fn compound(self, name: &str, compound: &Self) -> Self {
        self.with(name, Kind::Compound, compound.payload())
    }

    pub fn unless_empty(self, name: &str, compound: &Self) -> Self {
        if compound.is_empty() {
            self
        } else {
            self.compound(name, compound)
        }
    }

    /// An array of one of the three kinds, from the payloads of its items.
    pub fn array<P: AsRef<[u8]>>(
        self,
        name: &str,
        kind: Kind,
        items: impl IntoIterator<Item = P>,
    ) -> Self {
        let payload = self.order.list_payload(Kind::End, items).split_off(1);
        self.with(name, kind, payload)
    }

    /// A list, from the payloads of its items.
    pub fn list<P: AsRef<[u8]>>(
        self,
        name: &str,
        item: Kind,
        items: impl IntoIterator<Item = P>,
    ) -> Self {
        let payload = self.order.list_payload(item, items);
        self.with(name, Kind::List, payload)
    }

    pub fn compounds(self, name: &str, items: impl IntoIterator<Item = Self>) -> Self {
        let payloads = items.into_iter().map(|item| item.payload());
        self.list(name, Kind::Compound, payloads)
    }

    pub fn texts(self, name: &str, items: &[String]) -> Self {
        let order = self.order;
        let payloads = items.iter().map(|text| order.text_payload(text));
        self.list(name, Kind::Text, payloads)
    }

    /// Adds entries that were read from a file, in either byte order.
    pub fn tags<'a>(self, tags: impl IntoIterator<Item = (impl AsRef<str>, Tag<'a>)>) -> Self {
        tags.into_iter().fold(self, |compound, (name, tag)| {
            let payload = tag.payload_in(compound.order);
            compound.with(name.as_ref(), tag.kind, payload)
        })
    }

    pub fn payload(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (name, (kind, payload)) in &self.entries {
            bytes.push(*kind as u8);
            bytes.extend(self.order.text_payload(name));
            bytes.extend(payload);
        }
        bytes.push(Kind::End as u8);
        bytes
    }

    /// A whole file, with this as its unnamed root.
    pub fn file(&self) -> Vec<u8> {
        [&[Kind::Compound as u8, 0, 0], &self.payload()[..]].concat()
    }
}

/// Java cannot read a character past U+FFFF in plain UTF-8.
impl Compound {
    pub fn java_text(self, name: &str, text: &str) -> Self {
        self.with(name, Kind::Text, java_payload(text))
    }

    pub fn java_texts(self, name: &str, items: &[String]) -> Self {
        self.list(
            name,
            Kind::Text,
            items.iter().map(|text| java_payload(text)),
        )
    }

    pub fn java_tags<'a>(self, tags: impl IntoIterator<Item = (&'a str, Tag<'a>)>) -> Self {
        tags.into_iter()
            .fold(self, |compound, (name, tag)| match tag.text() {
                Some(text) => compound.java_text(name, &text),
                None => compound.tags([(name, tag)]),
            })
    }
}

/// A text too long for its length field is cut short. Its bytes can double.
fn java_payload(text: &str) -> Vec<u8> {
    let mut bytes = cesu8::to_java_cesu8(text);
    if bytes.len() > u16::MAX.into() {
        bytes = cesu8::to_java_cesu8(&text[..text.floor_char_boundary(usize::from(u16::MAX / 2))]);
    }
    [&(bytes.len() as u16).to_be_bytes(), &*bytes].concat()
}

impl Order {
    /// A text too long for its length field is cut short.
    fn text_payload(self, text: &str) -> Vec<u8> {
        let text = &text[..text.floor_char_boundary(u16::MAX.into())];
        let length = self.arrange((text.len() as u16).to_le_bytes());
        [&length, text.as_bytes()].concat()
    }

    pub fn list_payload<P: AsRef<[u8]>>(
        self,
        item: Kind,
        items: impl IntoIterator<Item = P>,
    ) -> Vec<u8> {
        let (mut bytes, mut count) = (vec![Kind::End as u8, 0, 0, 0, 0], 0_i32);
        for payload in items {
            bytes[0] = item as u8;
            bytes.extend_from_slice(payload.as_ref());
            count += 1;
        }
        bytes[1..5].copy_from_slice(&self.arrange(count.to_le_bytes()));
        bytes
    }
}

impl Tag<'_> {
    /// Its bytes in a given order.
    pub fn payload_in(self, order: Order) -> Vec<u8> {
        match self.kind {
            _ if order == self.order => self.payload.to_vec(),
            Kind::Text => order.text_payload(&self.text().unwrap_or_default()),
            Kind::Compound => Compound::new(order).tags(self.entries()).payload(),
            Kind::List | Kind::Bytes | Kind::Ints | Kind::Longs => {
                let items = self.items().map(|item| item.payload_in(order));
                let mut list = order.list_payload(self.sequence().0, items);
                // An array is a list without the kind of its items.
                list.split_off(usize::from(self.kind != Kind::List))
            }
            _ => self.payload.iter().rev().copied().collect(),
        }
    }
}
