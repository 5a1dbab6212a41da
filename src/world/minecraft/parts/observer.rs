//! The observer.

use super::prelude::*;

/// An observer, which watches the side opposite to `facing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Observer {
    pub facing: Dir,
    pub lit: bool,
}

impl Family for Observer {
    const KIND: Kind = Kind::Observer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "observer",
        "Observer",
        "Sends a short pulse when the block that it watches changes.",
    )];
    const IS_BINARY: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "observer").then_some(Self {
            facing: Dir::East,
            lit: false,
        })
    }

    fn name(self) -> &'static str {
        "observer"
    }

    fn every() -> Vec<Self> {
        every!(facing, lit)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        let watched = Table::numbered(Dir::ALL.map(Dir::opposite));
        codec.former("facing_direction", &mut self.facing, watched);
        codec.state(
            "minecraft:facing_direction",
            &mut self.facing,
            Table::named(Dir::opposite),
        );
        codec.flag("powered_bit", &mut self.lit);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.output_side());
        self.lit = java.flag("powered");
    }

    fn material(self) -> Material {
        Material::GLASS
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.lit))
    }

    fn sprite(self) -> Picture {
        let top = match self.facing {
            Dir::Up => "outlet",
            Dir::Down => "observer_face",
            _ => "observer",
        };
        let paint = Paint::dyed(SLATE).lit(self.lit);
        paint
            .draw("casing")
            .with(paint.draw(top).facing(self.facing))
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.lit.then_some((EMBER, 60))
    }

    #[inline]
    fn start(self, cx: &mut impl Context) {
        if self.lit {
            cx.schedule(Self::delay(cx.now()));
        }
    }

    #[inline]
    fn scheduled_tick(self, cx: &mut impl Context) {
        self.light(!self.lit, cx);
    }
}

impl Observer {
    /// Two game ticks, or three so as to fall on a redstone tick.
    pub(crate) fn delay(now: Tick) -> u64 {
        2 + now.0 % 2
    }

    /// Lights it until the next redstone tick, or darkens it.
    #[inline]
    pub(crate) fn light(self, lit: bool, cx: &mut impl Context) {
        let lit = Self { lit, ..self };
        cx.show(lit);
        cx.retune();
        lit.start(cx);
    }
}
