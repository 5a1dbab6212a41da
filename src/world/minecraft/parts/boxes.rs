//! The containers that only hold items: barrels, shulker boxes and decorated pots.

use super::prelude::*;

/// A barrel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Barrel {
    pub facing: Dir,
    pub open: bool,
}

/// A shulker box of any colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ShulkerBox;

/// A decorated pot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pot;

impl Family for Barrel {
    const KIND: Kind = Kind::Passive;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "barrel",
        "Barrel",
        "Holds items, and conducts power. Click it to fill it.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("Barrel", &["Items"]));
    const SLOTS: Option<u8> = Some(27);

    fn named(name: &str) -> Option<Self> {
        (name == "barrel").then_some(Self {
            facing: Dir::Up,
            open: false,
        })
    }

    fn name(self) -> &'static str {
        "barrel"
    }

    fn every() -> Vec<Self> {
        every!(facing, open)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.facing, |dir| dir);
        codec.flag("open_bit", &mut self.open);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        self.open = java.flag("open");
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn sprite(self) -> Picture {
        Paint::PLAIN
            .draw("barrel")
            .with_if(self.open, Paint::PLAIN.draw("open_lid"))
            .with(Picture::pointer(self.facing))
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn is_on(self) -> Option<bool> {
        Some(self.open)
    }

    fn open(self, players: u16, cx: &mut impl Context) {
        let open = players > 0;
        if open != self.open {
            cx.show(Self { open, ..self });
            cx.vibrate(Sound::switching(open));
        }
    }
}

impl Family for ShulkerBox {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "undyed_shulker_box",
        "Shulker box",
        "Keeps its items when a piston breaks it. A dispenser places it.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("ShulkerBox", &["Items"]));
    const SLOTS: Option<u8> = Some(27);

    fn named(name: &str) -> Option<Self> {
        name.ends_with("_shulker_box").then_some(Self)
    }

    fn name(self) -> &'static str {
        "undyed_shulker_box"
    }

    fn every() -> Vec<Self> {
        vec![Self]
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn material(self) -> Material {
        Material {
            holds_dust: false,
            ..Material::SOLID.with(Mobility::Breaks).joined(Joint::None)
        }
    }

    fn java_material(self) -> Material {
        Material::SOLID.with(Mobility::Breaks)
    }

    fn sprite(self) -> Picture {
        Paint::dyed(VIOLET).draw("shulker")
    }

    fn slot_for(self, offer: Offer) -> Option<u8> {
        let is_box = offer.item.name.ends_with("shulker_box");
        offer.first_fit(0..self.slots()?).filter(|_| !is_box)
    }
}

impl Family for Pot {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "decorated_pot",
        "Decorated pot",
        "Holds one stack. Click it to fill it.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("DecoratedPot", &["item"]));
    const SLOTS: Option<u8> = Some(1);
    const ITEM_LAYOUT: ItemLayout = ItemLayout::Single("item");

    fn named(name: &str) -> Option<Self> {
        (name == "decorated_pot").then_some(Self)
    }

    fn name(self) -> &'static str {
        "decorated_pot"
    }

    fn every() -> Vec<Self> {
        vec![Self]
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn material(self) -> Material {
        Material::PARTIAL.with(Mobility::Breaks)
    }

    fn sprite(self) -> Picture {
        Paint::dyed(COPPER).draw("pot")
    }
}
