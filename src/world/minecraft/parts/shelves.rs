//! Chiseled bookshelves and shelves, which comparators read by their slots.

use super::prelude::*;

const BOOKS: &str = "book enchanted_book writable_book written_book";

/// A chiseled bookshelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bookshelf {
    pub facing: Dir,
    /// One bit for each slot that has a book.
    pub books: u8,
    /// The slot that was last filled or emptied, from 1, or else 0.
    pub last_slot: Level,
}

/// A shelf of any wood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shelf {
    pub facing: Dir,
    pub powered: bool,
}

/// One bit for each filled slot.
fn filled(items: &[ItemStack]) -> u8 {
    let slots = (0..u8::BITS as u8).filter(|&slot| in_slot(items, slot).is_some());
    slots.fold(0, |bits, slot| bits | 1 << slot)
}

impl Family for Bookshelf {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "chiseled_bookshelf",
        "Chiseled bookshelf",
        "Holds six books. A comparator reads the slot that was last used.",
    )];
    const IN_ENTITY: &[&str] = &["last_slot"];
    const ENTITY: Option<EntityLayout> =
        Some(("ChiseledBookshelf", &["Items", "LastInteractedSlot"]));
    const SLOTS: Option<u8> = Some(6);
    const ITEM_LAYOUT: ItemLayout = ItemLayout::InOrder;

    fn named(name: &str) -> Option<Self> {
        (name == "chiseled_bookshelf").then_some(Self {
            facing: Dir::South,
            books: 0,
            last_slot: Level::MIN,
        })
    }

    fn name(self) -> &'static str {
        "chiseled_bookshelf"
    }

    fn every() -> Vec<Self> {
        Vec::from_iter((0..64).map(|books| Self {
            facing: Dir::South,
            books,
            last_slot: Level::MIN,
        }))
    }

    fn pose(self) -> Self {
        Self {
            facing: Dir::South,
            books: self.books % 64,
            last_slot: Level::MIN,
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.state("direction", &mut self.facing, Table::numbered(FOUR_WAY));
        codec.number("books_stored", &mut self.books, 63);
    }

    fn read_entity(&mut self, entity: &Entries) {
        self.last_slot = entity("LastInteractedSlot").map_or(self.last_slot, Level::clamped);
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        vec![("LastInteractedSlot", Entry::Int(self.last_slot.into()))]
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn sprite(self) -> Picture {
        let dyes = [RED, NAVY, MOSS, GOLD, VIOLET, TEAL];
        let stored = (0..6)
            .zip(dyes)
            .filter(|&(slot, _)| self.books >> slot & 1 == 1);
        stored.fold(Paint::PLAIN.draw("bookshelf"), |shelf, (slot, dye)| {
            shelf.with_at(
                Paint::dyed(dye).draw("book"),
                2 + slot % 3 * 4,
                2 + slot / 3 * 7,
            )
        })
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn reading(self, _: &[ItemStack]) -> Option<Strength> {
        Some(Strength::clamped(self.last_slot.into()))
    }

    fn slot_for(self, offer: Offer) -> Option<u8> {
        offer
            .first_empty(0..self.slots()?)
            .filter(|_| fits(BOOKS, &offer.item.name))
    }

    fn restocked(self, items: &[ItemStack], cx: &mut impl Context) {
        let books = filled(items);
        if let Some(slot) = (books ^ self.books).checked_ilog2() {
            let last_slot = Level::clamped(slot as i32 + 1);
            cx.show(Self {
                books,
                last_slot,
                ..self
            });
        }
    }
}

impl Family for Shelf {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[(
        "oak_shelf",
        "Shelf",
        "Holds three stacks. A comparator reads 1, 2 and 4 for them.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("Shelf", &["Items"]));
    const SLOTS: Option<u8> = Some(3);
    const ITEM_LAYOUT: ItemLayout = ItemLayout::InOrder;

    fn named(name: &str) -> Option<Self> {
        name.ends_with("_shelf").then_some(Self {
            facing: Dir::North,
            powered: false,
        })
    }

    fn name(self) -> &'static str {
        "oak_shelf"
    }

    fn every() -> Vec<Self> {
        every!(facing, powered)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.cardinal(&mut self.facing);
        codec.flag("powered_bit", &mut self.powered);
    }

    fn material(self) -> Material {
        Material::PARTIAL
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.powered))
    }

    fn sprite(self) -> Picture {
        Paint::PLAIN
            .lit(self.powered)
            .draw("shelf")
            .facing(self.facing)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn reading(self, items: &[ItemStack]) -> Option<Strength> {
        Some(Strength::clamped(filled(items).into()))
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        let powered = cx.power().is_on();
        cx.show(Self { powered, ..self });
    }
}
