//! The heads that move while they are powered.

use super::prelude::*;

/// A dragon head, whose jaw moves while it is powered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DragonHead {
    pub support: Dir,
    pub powered: bool,
}

impl DragonHead {
    /// The `SkullType` by which older versions told it from other heads.
    pub(crate) const SKULL_TYPE: u8 = 5;
}

impl Family for DragonHead {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] =
        &[("dragon_head", "Dragon head", "Moves its jaw while powered.")];
    const OTHER_NAMES: &[(&str, &str)] = &[("dragon_wall_head", "dragon_head")];
    const IN_ENTITY: &[&str] = &["powered"];
    const DECORATIVE: &[&str] = &[HEAD_ROTATION];
    const ENTITY: Option<EntityLayout> =
        Some(("Skull", &["SkullType", "MouthMoving", "DoingAnimation"]));
    const FLICKERS: bool = true;
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "dragon_head").then_some(Self {
            support: Dir::Down,
            powered: false,
        })
    }

    fn name(self) -> &'static str {
        "dragon_head"
    }

    fn every() -> Vec<Self> {
        every!(support, powered)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.support, Dir::opposite);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, Some(java.support()));
        self.powered = java.flag("powered");
    }

    fn material(self) -> Material {
        Material::FRAGILE.lowered(8)
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.powered))
    }

    fn sprite(self) -> Picture {
        let [jaw, head] = ["jaw", "dragon"].map(|name| Paint::PLAIN.draw(name));
        head.with_if(self.powered, jaw)
            .facing(self.support.opposite())
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.support)
    }

    fn can_turn(dir: Dir) -> bool {
        dir != Dir::Up
    }

    fn read_entity(&mut self, entity: &Entries) {
        self.powered |= entity("MouthMoving") == Some(1) || entity("DoingAnimation") == Some(1);
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        vec![
            ("SkullType", Entry::Byte(Self::SKULL_TYPE)),
            ("MouthMoving", Entry::Byte(self.powered.into())),
        ]
    }

    /// The jaw is no block state, but observers are told of it.
    fn respond(self, _: Strength, cx: &mut impl Context) {
        cx.show(Self {
            powered: cx.power().is_on(),
            ..self
        });
    }
}

/// A piglin head, whose ears flap while it is powered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PiglinHead {
    pub flapping: bool,
}

impl Family for PiglinHead {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[(
        "piglin_head",
        "Piglin head",
        "Flaps its ears while powered.",
    )];
    const IN_ENTITY: &[&str] = &["flapping"];
    const FLICKERS: bool = true;
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "piglin_head").then_some(Self { flapping: false })
    }

    fn name(self) -> &'static str {
        "piglin_head"
    }

    fn every() -> Vec<Self> {
        every!(flapping)
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn java(&mut self, java: &Properties) {
        self.flapping = java.flag("powered");
    }

    fn material(self) -> Material {
        Material::FRAGILE.lowered(8)
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.flapping))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(PINK);
        let ears = if self.flapping { "ears_up" } else { "ears" };
        paint.draw(ears).with(paint.draw("piglin"))
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        let flapping = cx.power().is_on();
        cx.show(Self { flapping });
    }
}
