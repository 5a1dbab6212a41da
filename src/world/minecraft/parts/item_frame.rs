//! Item frames, which are blocks in Bedrock.

use super::prelude::*;

/// The degrees of one turn of its item.
const STEP: i32 = 45;
const TURNS: i32 = 8;

/// An item frame, glowing or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ItemFrame {
    pub support: Dir,
    pub filled: bool,
    /// How often its item has been turned.
    pub rotation: Level,
}

impl Family for ItemFrame {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "frame",
        "Item frame",
        "A comparator behind its wall reads how far its item is turned. Click it to fill it, then to turn that.",
    )];
    const IN_ENTITY: &[&str] = &["filled", "rotation"];
    const SLOTS: Option<u8> = Some(1);
    const ITEM_LAYOUT: ItemLayout = ItemLayout::Single("Item");
    const ENTITY: Option<EntityLayout> = Some(("ItemFrame", &["Item", "ItemRotation"]));
    const IS_CONTAINER: bool = false;

    fn named(name: &str) -> Option<Self> {
        matches!(name, "frame" | "glow_frame").then_some(Self {
            support: Dir::South,
            filled: false,
            rotation: Level::MIN,
        })
    }

    fn name(self) -> &'static str {
        "frame"
    }

    fn every() -> Vec<Self> {
        every!(support, filled, rotation)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.support, Dir::opposite);
        codec.former("support", &mut self.support, Table::named(|dir| dir));
    }

    fn read_entity(&mut self, entity: &Entries) {
        self.filled |= entity("Item") == Some(1);
        // Older versions counted turns.
        let turns =
            entity("ItemRotation").map(|it| if it < TURNS { it } else { it / STEP % TURNS });
        self.rotation = turns.map_or(self.rotation, Level::clamped);
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        vec![(
            "ItemRotation",
            Entry::Float((i32::from(self.rotation) * STEP) as f32),
        )]
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn support(self) -> Support {
        Support::Side(self.support)
    }

    fn sprite(self) -> Picture {
        let turns = usize::from(self.rotation.get());
        let needle = Paint::PLAIN.draw(["needle", "slanted_needle"][turns % 2]);
        let needle = needle.facing([Dir::North, Dir::East, Dir::South, Dir::West][turns / 2 % 4]);
        let hook = Paint::PLAIN.draw("frame_hook").facing(self.support);
        let frame = Paint::PLAIN
            .draw("frame")
            .with_if(self.support.is_horizontal(), hook);
        frame
            .with_if(self.filled, needle)
            .hanging_if(self.support == Dir::Up)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.support)
    }

    fn reading(self, items: &[ItemStack]) -> Option<Strength> {
        let level = in_slot(items, 0).map(|_| i32::from(self.rotation) % TURNS + 1);
        Some(Strength::clamped(level.unwrap_or(0)))
    }

    /// Only through the block that it hangs on.
    fn read_from(self, side: Dir, reading: Strength) -> Option<Strength> {
        Some(if side == self.support {
            reading
        } else {
            Strength::MIN
        })
    }

    fn adjusted(self) -> Option<Self> {
        let rotation = Level::clamped((i32::from(self.rotation) + 1) % TURNS);
        self.filled.then_some(Self { rotation, ..self })
    }

    fn click(self, cx: &mut impl Context) {
        cx.show(self.adjusted().unwrap_or(self));
        cx.reading_changed();
    }

    fn restocked(self, items: &[ItemStack], cx: &mut impl Context) {
        let filled = in_slot(items, 0).is_some();
        cx.show(Self { filled, ..self });
    }
}
