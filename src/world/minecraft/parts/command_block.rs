//! Command blocks. They take power, and say that their commands are not run.

use super::prelude::*;

/// A command block of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CommandBlock;

impl Family for CommandBlock {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[];

    fn named(name: &str) -> Option<Self> {
        fits("*command_block structure_block", name).then_some(Self)
    }

    fn name(self) -> &'static str {
        "command_block"
    }

    fn every() -> Vec<Self> {
        vec![Self]
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn material(self) -> Material {
        Material::SOLID.with(Mobility::Immovable)
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(ORANGE);
        paint.draw("casing").with(paint.draw("crafter"))
    }

    fn start(self, cx: &mut impl Context) {
        cx.wake();
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        self.entity_tick(cx);
    }

    fn entity_tick(self, cx: &mut impl Context) {
        if cx.power().is_on() {
            cx.report(Gap::Commands);
        }
    }
}
