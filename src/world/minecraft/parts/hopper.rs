//! The hopper. `redstone` moves its items.

use super::prelude::*;

/// A hopper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hopper {
    pub facing: Dir,
    pub locked: bool,
}

impl Family for Hopper {
    const KIND: Kind = Kind::Hopper;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "hopper",
        "Hopper",
        "Moves items along unless it is powered. Click it to fill it.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("Hopper", &["Items", "TransferCooldown"]));
    const SLOTS: Option<u8> = Some(5);
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "hopper").then_some(Self {
            facing: Dir::Down,
            locked: false,
        })
    }

    fn name(self) -> &'static str {
        "hopper"
    }

    fn every() -> Vec<Self> {
        every!(facing, locked)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.facing, |dir| dir);
        codec.flag("toggle_bit", &mut self.locked);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        self.locked = java.number("enabled") == Some(0);
    }

    fn material(self) -> Material {
        Material::LEDGE
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.locked))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::PLAIN
            .shining(if self.locked { EMBER } else { STONE })
            .lit(self.locked);
        let spout = match self.facing.is_horizontal() {
            true => Picture::pointer(self.facing),
            false => paint.draw("spout"),
        };
        paint.draw("hopper").with(spout)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir != Dir::Up
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        vec![("TransferCooldown", Entry::Int(0))]
    }

    fn start(self, cx: &mut impl Context) {
        cx.wake();
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        cx.wake();
        cx.show(Self {
            locked: cx.power().is_on(),
            ..self
        });
    }

    /// Its cooldown is over.
    fn scheduled_tick(self, cx: &mut impl Context) {
        cx.wake();
    }
}
