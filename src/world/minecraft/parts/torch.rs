//! The redstone torch. The graph runs its inversion and its burning out.

use super::prelude::*;

/// A redstone torch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Torch {
    pub support: Dir,
    pub lit: bool,
}

impl Family for Torch {
    const KIND: Kind = Kind::Torch;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "redstone_torch",
        "Redstone torch",
        "Gives power unless the block that it hangs on is powered.",
    )];
    const OTHER_NAMES: &[(&str, &str)] = &[("redstone_wall_torch", "redstone_torch")];
    const STATE_NAMES: &[[&str; 2]] = &[["redstone_torch", "unlit_redstone_torch"]];
    const IS_BINARY: bool = true;

    fn named(name: &str) -> Option<Self> {
        Some(Self {
            support: Dir::Down,
            lit: !Self::is_changed(name)?,
        })
    }

    fn name(self) -> &'static str {
        Self::name_if(!self.lit)
    }

    fn every() -> Vec<Self> {
        every!(support, lit)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        let Table(mut rows) = Table::named(|dir| dir);
        rows.splice(
            ..2,
            [(Dir::Down, "top".into()), (Dir::Down, "unknown".into())],
        );
        codec.state("torch_facing_direction", &mut self.support, Table(rows));
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, Some(java.support()));
        self.lit = java.number("lit") != Some(0);
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn support(self) -> Support {
        Support::Side(self.support)
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.lit))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::PLAIN.lit(self.lit);
        let stick = match self.support.is_horizontal() {
            true => paint.draw("wall_torch").with(paint.draw("torch_head")),
            false => paint.draw("torch"),
        };
        paint.draw("rays").with(stick.facing(self.support))
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.support)
    }

    fn can_turn(dir: Dir) -> bool {
        dir != Dir::Up
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.lit.then_some((EMBER, 110))
    }

    fn show_strength(&mut self, strength: Strength) {
        self.lit = strength.is_on();
    }

    fn respond(self, was: Strength, cx: &mut impl Context) {
        cx.notify_if_switched(was);
    }
}
