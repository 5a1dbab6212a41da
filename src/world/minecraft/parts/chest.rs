//! Chests and barrels.

use super::prelude::*;

/// A chest, with the side of its other half if it is a double one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chest {
    pub facing: Dir,
    pub pair: Option<Dir>,
}

/// A barrel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Barrel {
    pub facing: Dir,
}

impl Family for Chest {
    const KIND: Kind = Kind::Container;
    const PALETTE: &[PaletteEntry] = &[(
        "chest",
        "Chest",
        "Holds items, which a comparator measures. Click it to fill it.",
    )];
    const IN_ENTITY: &[&str] = &["pair"];
    const ENTITY: Option<EntityLayout> = Some(("Chest", &["Items", "pairx", "pairz"]));
    const SLOTS: Option<u8> = Some(27);

    fn named(name: &str) -> Option<Self> {
        matches!(name, "chest" | "trapped_chest").then_some(Self {
            facing: Dir::South,
            pair: None,
        })
    }

    fn name(self) -> &'static str {
        "chest"
    }

    fn every() -> Vec<Self> {
        every!(facing, pair)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.former(
            "facing_direction",
            &mut self.facing,
            Table::numbered(Dir::ALL),
        );
        codec.state(CARDINAL, &mut self.facing, Table::named(|dir| dir));
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        let left = java.is("type", "left").then(|| self.facing.clockwise());
        self.pair = left.or(java
            .is("type", "right")
            .then(|| self.facing.clockwise().opposite()));
    }

    fn material(self) -> Material {
        Material::PARTIAL
    }

    fn support(self) -> Support {
        Support::None
    }

    fn strength(self) -> Option<Strength> {
        None
    }

    fn sprite(self) -> Picture {
        let chest = Paint::PLAIN.draw("chest");
        let half = |side| u32::from(side != self.facing.clockwise());
        match self.pair {
            Some(side) => chest.fitted((2, 1)).cell(half(side), 0).facing(self.facing),
            None => chest.facing(self.facing),
        }
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn read_entity(&mut self, entity: &Entries) {
        let along = |pair, own| entity(pair)?.checked_sub(entity(own)?);
        let offset = along("pairx", "x")
            .zip(along("pairz", "z"))
            .map(|(x, z)| Pos::flat(x, z));
        let side = Dir::HORIZONTAL
            .into_iter()
            .find(|dir| Some(dir.offset()) == offset);
        self.pair = side.or(self.pair);
    }

    fn write_entity(self, at: Pos) -> Vec<(&'static str, Entry)> {
        self.pair.map_or_else(Vec::new, |side| {
            vec![
                ("pairx", Entry::Int(at.x.wrapping_add(side.offset().x))),
                ("pairz", Entry::Int(at.z.wrapping_add(side.offset().z))),
                (
                    "pairlead",
                    Entry::Byte((side == self.facing.clockwise()).into()),
                ),
            ]
        })
    }
}

impl Family for Barrel {
    const KIND: Kind = Kind::Container;
    const PALETTE: &[PaletteEntry] = &[(
        "barrel",
        "Barrel",
        "Holds items, and conducts power. Click it to fill it.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("Barrel", &["Items"]));
    const SLOTS: Option<u8> = Some(27);

    fn named(name: &str) -> Option<Self> {
        (name == "barrel").then_some(Self { facing: Dir::Up })
    }

    fn name(self) -> &'static str {
        "barrel"
    }

    fn every() -> Vec<Self> {
        every!(facing)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.facing, |dir| dir);
        codec.flag("open_bit", &mut false);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn support(self) -> Support {
        Support::None
    }

    fn strength(self) -> Option<Strength> {
        None
    }

    fn sprite(self) -> Picture {
        Paint::PLAIN
            .draw("barrel")
            .with(Picture::pointer(self.facing))
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }
}
