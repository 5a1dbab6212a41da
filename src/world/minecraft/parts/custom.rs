//! The blocks that stand in the cells of a host's own tiles, one for each of redstone's roles.

use super::prelude::*;

/// A host's producer, which gives what [`Action::Emit`](crate::world::Action::Emit) last said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CustomProducer {
    pub strength: Strength,
}

/// A host's capacitor. It passes on the strength at its rear a redstone tick later, until
/// [`Action::Emit`](crate::world::Action::Emit) gives it an `output`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CustomCapacitor {
    pub facing: Dir,
    pub output: Option<Strength>,
    pub strength: Strength,
}

/// A host's consumer, which shows the strength that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CustomConsumer {
    pub strength: Strength,
}

impl Family for CustomProducer {
    const KIND: Kind = Kind::Emitter;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[];

    fn named(name: &str) -> Option<Self> {
        (name == "custom_producer").then_some(Self {
            strength: Strength::MIN,
        })
    }

    fn name(self) -> &'static str {
        "custom_producer"
    }

    fn every() -> Vec<Self> {
        every!(strength)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.signal(&mut self.strength);
    }

    fn material(self) -> Material {
        Material::GLASS.with(Mobility::Immovable)
    }

    fn strength(self) -> Option<Strength> {
        Some(self.strength)
    }

    fn sprite(self) -> Picture {
        draw(self.strength).with(Picture::pointer(Dir::Up))
    }

    fn emit(self, strength: Strength, cx: &mut impl Context) {
        cx.switch(Self { strength });
    }
}

impl Family for CustomCapacitor {
    const KIND: Kind = Kind::Relay;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[];
    const IN_ENTITY: &[&str] = &["output"];

    fn named(name: &str) -> Option<Self> {
        (name == "custom_capacitor").then_some(Self {
            facing: Dir::East,
            output: None,
            strength: Strength::MIN,
        })
    }

    fn name(self) -> &'static str {
        "custom_capacitor"
    }

    fn every() -> Vec<Self> {
        let output = None;
        let ways = iproduct!(Dir::values(), Strength::values());
        ways.map(|(facing, strength)| Self {
            facing,
            output,
            strength,
        })
        .collect()
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.facing, |dir| dir);
        codec.signal(&mut self.strength);
    }

    fn material(self) -> Material {
        Material::GLASS.with(Mobility::Immovable)
    }

    fn strength(self) -> Option<Strength> {
        Some(self.strength)
    }

    fn sprite(self) -> Picture {
        draw(self.strength).with(Picture::pointer(self.facing))
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn pose(self) -> Self {
        Self {
            output: None,
            ..self
        }
    }

    fn show_strength(&mut self, strength: Strength) {
        self.strength = strength;
    }

    fn respond(self, was: Strength, cx: &mut impl Context) {
        cx.notify_if_switched(was);
    }

    fn emit(self, strength: Strength, cx: &mut impl Context) {
        cx.remember(Self {
            output: Some(strength),
            ..self
        });
        cx.retune();
    }
}

impl Family for CustomConsumer {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[];

    fn named(name: &str) -> Option<Self> {
        (name == "custom_consumer").then_some(Self {
            strength: Strength::MIN,
        })
    }

    fn name(self) -> &'static str {
        "custom_consumer"
    }

    fn every() -> Vec<Self> {
        every!(strength)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.signal(&mut self.strength);
    }

    fn material(self) -> Material {
        Material::GLASS.with(Mobility::Immovable)
    }

    fn strength(self) -> Option<Strength> {
        Some(self.strength)
    }

    fn sprite(self) -> Picture {
        draw(self.strength).with(Picture::pointer(Dir::Down))
    }

    fn needs_power(self) -> bool {
        true
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        cx.show(Self {
            strength: cx.power(),
        });
    }
}

fn draw(strength: Strength) -> Picture {
    let paint = Paint::dyed(TEAL);
    paint
        .draw("casing")
        .with_if(strength.is_on(), paint.draw("charged"))
}
