//! The two blocks that join redstone to wiring. Neither game has them.

use super::prelude::*;

/// The bridge from redstone: pulses its wires when its input changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WireSender {
    pub powered: bool,
}

/// The bridge to redstone: a pulse toggles it, and it gives full power while on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WireReceiver {
    pub on: bool,
}

impl Family for WireSender {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[];
    const WIRING_ROLES: Roles = Roles::TRIGGER;

    fn named(name: &str) -> Option<Self> {
        (name == "wire_sender").then_some(Self { powered: false })
    }

    fn name(self) -> &'static str {
        "wire_sender"
    }

    fn every() -> Vec<Self> {
        every!(powered)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.flag("powered", &mut self.powered);
    }

    fn material(self) -> Material {
        Material::GLASS.with(Mobility::Immovable)
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.powered))
    }

    fn sprite(self) -> Picture {
        draw("sender", self.powered)
    }

    fn needs_power(self) -> bool {
        true
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        let powered = cx.power().is_on();
        if powered != self.powered {
            cx.pulse_wires();
            cx.show(Self { powered });
        }
    }
}

impl Family for WireReceiver {
    const KIND: Kind = Kind::Emitter;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[];
    const WIRING_ROLES: Roles = Roles::TRIGGERABLE;
    const IS_BINARY: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "wire_receiver").then_some(Self { on: false })
    }

    fn name(self) -> &'static str {
        "wire_receiver"
    }

    fn every() -> Vec<Self> {
        every!(on)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.flag("on", &mut self.on);
    }

    fn material(self) -> Material {
        Material::GLASS.with(Mobility::Immovable)
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.on))
    }

    fn sprite(self) -> Picture {
        draw("receiver", self.on)
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.on.then_some((EMBER, 60))
    }

    fn is_usable(self) -> bool {
        true
    }

    /// A pulse reaches it as a click.
    fn click(self, cx: &mut impl Context) {
        cx.switch(Self { on: !self.on });
    }
}

fn draw(name: &str, on: bool) -> Picture {
    let paint = Paint::dyed(PLUM)
        .shining(if on { CREAM } else { WHITE })
        .lit(on);
    paint.draw("casing").with(paint.draw(name))
}
