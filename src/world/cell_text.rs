//! How blocks and cells are saved: as a block's text, or as a struct if a cell holds more than that.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::{Block, Cell, Colour, Liquid, Scenery, Wires, is_default};

impl Serialize for Block {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Block {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(Error::custom)
    }
}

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

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cell = *self;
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

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CellVisitor)
    }
}

/// The block that a saved text stands for.
///
/// Version 0.1 took some machines for off while they ran, and so saved a stopped one as `on=true`.
/// No later save has that text, since those machines are now on unless it says otherwise.
fn as_saved(text: &str, block: Block) -> Block {
    match block.tile() {
        Some(tile) if tile.id.starts_running() && text == tile.name() + " on=true" => {
            tile.toggled().into()
        }
        _ => block,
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
        Ok(as_saved(text, text.parse().map_err(E::custom)?).into())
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
