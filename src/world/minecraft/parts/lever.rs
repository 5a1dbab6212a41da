//! The lever.

use super::prelude::*;

/// A lever. On a floor or ceiling, its handle swings north to south unless `east_west`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lever {
    pub support: Dir,
    pub on: bool,
    pub east_west: bool,
}

impl Family for Lever {
    const KIND: Kind = Kind::Switch;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[("lever", "Lever", "Gives power while it is on. Click it.")];
    const IS_BINARY: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "lever").then_some(Self {
            support: Dir::Down,
            on: false,
            east_west: false,
        })
    }

    fn name(self) -> &'static str {
        "lever"
    }

    fn every() -> Vec<Self> {
        every!(support, on, east_west)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        let mut both = (
            self.support,
            self.east_west && !self.support.is_horizontal(),
        );
        let walls =
            Dir::HORIZONTAL.map(|dir| ((dir, false), StateValue::Word(dir.opposite().to_string())));
        let others = [
            ((Dir::Down, false), "up_north_south".into()),
            ((Dir::Down, true), "up_east_west".into()),
            ((Dir::Up, false), "down_north_south".into()),
            ((Dir::Up, true), "down_east_west".into()),
        ];
        codec.state(
            "lever_direction",
            &mut both,
            Table([walls, others].concat()),
        );
        (self.support, self.east_west) = both;
        codec.flag("open_bit", &mut self.on);
    }

    fn java(&mut self, java: &Properties) {
        (self.support, self.on) = (java.support(), java.flag("powered"));
        self.east_west =
            !self.support.is_horizontal() && matches!(java.facing(), Some(Dir::East | Dir::West));
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn support(self) -> Support {
        Support::Side(self.support)
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.on))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::PLAIN.dimmed(if self.on { 1.0 } else { 0.15 });
        if self.support.is_horizontal() {
            return paint
                .draw("wall_lever")
                .mirrored_if(self.on)
                .facing(self.support);
        }
        let lever = paint
            .draw("lever")
            .with(paint.draw("lever_handle"))
            .mirrored_if(self.on);
        let swing = if self.east_west {
            Dir::East
        } else {
            Dir::North
        };
        lever.facing(swing).hanging_if(self.support == Dir::Up)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.support)
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.on.then_some((EMBER, 60))
    }

    fn turn(&mut self, to: &dyn Fn(Dir) -> Dir) {
        self.support = to(self.support);
        let swaps_axes = matches!(to(Dir::North), Dir::East | Dir::West);
        self.east_west ^= swaps_axes && !self.support.is_horizontal();
    }

    fn is_usable(self) -> bool {
        true
    }

    fn click(self, cx: &mut impl Context) {
        cx.switch_aloud(Self {
            on: !self.on,
            ..self
        });
    }
}
