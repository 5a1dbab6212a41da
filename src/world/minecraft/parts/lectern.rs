//! The lectern.

use super::prelude::*;

/// Game ticks of power for a turned page.
const PULSE: u64 = 2;

/// A lectern, with a book if it has any pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lectern {
    pub facing: Dir,
    pub powered: bool,
    pub pages: u8,
    /// The double page that lies open, from 0.
    pub page: u8,
    /// Whether Java, which shows one page at a time, shows the second of those.
    pub second: bool,
}

impl Family for Lectern {
    const KIND: Kind = Kind::Switch;
    const PALETTE: &[PaletteEntry] = &[(
        "lectern pages=30",
        "Lectern",
        "Pulses when you click it to turn a page. A comparator reads how far its book is read.",
    )];
    const IN_ENTITY: &[&str] = &["pages", "page", "second"];
    const IN_JAVA: &[&str] = &["second"];
    const ENTITY: Option<EntityLayout> =
        Some(("Lectern", &["hasBook", "page", "secondPage", "totalPages"]));
    const IS_BINARY: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "lectern").then_some(Self {
            facing: Dir::North,
            powered: false,
            pages: 0,
            page: 0,
            second: false,
        })
    }

    fn name(self) -> &'static str {
        "lectern"
    }

    fn every() -> Vec<Self> {
        let poses = iproduct!(Dir::ALL, [false, true], [0, 1]);
        Vec::from_iter(poses.map(|(facing, powered, pages)| Self {
            facing,
            powered,
            pages,
            page: 0,
            second: false,
        }))
    }

    fn pose(self) -> Self {
        Self {
            pages: self.pages.min(1),
            page: 0,
            second: false,
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.cardinal(&mut self.facing);
        codec.flag("powered_bit", &mut self.powered);
    }

    fn read_entity(&mut self, entity: &Entries) {
        let number = |key| entity(key).unwrap_or(0).clamp(0, u8::MAX.into()) as u8;
        if number("hasBook") == 1 {
            (self.pages, self.page) = (number("totalPages").max(1), number("page"));
            self.second = number("secondPage") == 1;
        }
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        let book = [
            ("hasBook", Entry::Byte(1)),
            ("book", Entry::Book(self.pages)),
            ("page", Entry::Int(self.page.into())),
            ("totalPages", Entry::Int(self.pages.into())),
        ];
        if self.pages > 0 {
            book.into()
        } else {
            Vec::new()
        }
    }

    fn material(self) -> Material {
        Material {
            cuts_dust: true,
            ..Material::PARTIAL.lowered(14)
        }
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.powered))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::PLAIN.lit(self.powered);
        paint
            .draw("lectern")
            .with_if(self.pages > 0, paint.draw("open_book"))
            .facing(self.facing)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn aim(self) -> Dir {
        Dir::Down
    }

    fn reading(self, _: &[ItemStack]) -> Option<Strength> {
        Some(Strength::clamped(match i32::from(self.pages) {
            0 => 0,
            1..4 => 15,
            pages => 1 + 14 * i32::from(self.page) / (pages / 2 - 1),
        }))
    }

    fn java_reading(self, _: &[ItemStack]) -> Option<Strength> {
        Some(Strength::clamped(match i32::from(self.pages) {
            0 => 0,
            1 => 15,
            pages => 1 + 14 * self.single_page() / (pages - 1),
        }))
    }

    fn is_usable(self) -> bool {
        self.pages > 0
    }

    /// Turns to the next page, or from the last to the first.
    fn click(self, cx: &mut impl Context) {
        if self.pages > 0 {
            let next = (self.single_page() + 1) % i32::from(self.pages);
            let (page, second) = match cx.edition() {
                Edition::Bedrock => (self.page.saturating_add(1) % self.pages.div_ceil(2), false),
                Edition::Java => ((next / 2) as u8, next % 2 == 1),
            };
            cx.switch(Self {
                page,
                second,
                powered: true,
                ..self
            });
            cx.reading_changed();
            cx.schedule(PULSE);
        }
    }

    fn start(self, cx: &mut impl Context) {
        if self.powered {
            cx.schedule(PULSE);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        cx.switch(Self {
            powered: false,
            ..self
        });
    }
}

impl Lectern {
    /// The page that Java shows, from 0.
    pub fn single_page(self) -> i32 {
        2 * i32::from(self.page) + i32::from(self.second)
    }
}
