//! The crafter.

use super::{dropper::trigger, prelude::*};

const SLOTS: u8 = 9;
/// Game ticks for which it shows that it has crafted.
const CRAFTING_TIME: u16 = 5;

/// A crafter, which gives its results out at `facing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Crafter {
    pub facing: Dir,
    /// Where its grid's face points, if it faces up or down. Otherwise it is north.
    pub top: Dir,
    pub triggered: bool,
    pub crafting: bool,
    /// One bit for each slot that takes no items.
    pub disabled_slots: u16,
}

impl Crafter {
    /// Whether a slot takes no items.
    pub fn is_disabled(self, slot: u8) -> bool {
        self.disabled_slots >> slot & 1 == 1
    }
}

impl Family for Crafter {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[(
        "crafter",
        "Crafter",
        "Crafts once when power comes on. Click it to fill it, and to disable slots.",
    )];
    const IN_ENTITY: &[&str] = &["disabled_slots"];
    const ENTITY: Option<EntityLayout> = Some(("Crafter", &["Items", "disabled_slots"]));
    const SLOTS: Option<u8> = Some(SLOTS);
    const COUNTERS: &[Counter] = &[("ticks of crafting left", None)];
    const FLICKERS: bool = true;
    const SAVES_TICKS: bool = true;
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "crafter").then_some(Self {
            facing: Dir::North,
            top: Dir::North,
            triggered: false,
            crafting: false,
            disabled_slots: 0,
        })
    }

    fn name(self) -> &'static str {
        "crafter"
    }

    fn every() -> Vec<Self> {
        let (top, disabled_slots) = (Dir::North, 0);
        let poses = iproduct!(Dir::ALL, [false, true], [false, true]);
        Vec::from_iter(poses.map(|(facing, triggered, crafting)| Self {
            facing,
            top,
            triggered,
            crafting,
            disabled_slots,
        }))
    }

    fn pose(self) -> Self {
        Self {
            top: Dir::North,
            disabled_slots: 0,
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        let spelled = |(facing, top): (Dir, Dir)| match facing.is_horizontal() {
            true => format!("{facing}_up"),
            false => format!("{facing}_{top}"),
        };
        // North comes first, so that it is what a level one is read with.
        let sides = iproduct!(Dir::ALL, [Dir::North, Dir::East, Dir::South, Dir::West]);
        let mut both = (self.facing, self.top);
        codec.state(
            "orientation",
            &mut both,
            Table(
                sides
                    .map(|it| (it, StateValue::Word(spelled(it))))
                    .collect(),
            ),
        );
        (self.facing, self.top) = both;
        // It has no such state in either edition, but people type it as they do a dropper's.
        codec.former("facing", &mut self.facing, Table::named(|dir| dir));
        codec.flag("triggered_bit", &mut self.triggered);
        codec.flag("crafting", &mut self.crafting);
    }

    fn read_entity(&mut self, entity: &Entries) {
        self.disabled_slots =
            entity("disabled_slots").map_or(self.disabled_slots, |bits| bits as u16 & 0x1ff);
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        vec![("disabled_slots", Entry::Short(self.disabled_slots as i16))]
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.triggered))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(GREY).lit(self.triggered);
        let grid = Paint::dyed(WOOD)
            .shining(GOLD)
            .lit(self.crafting)
            .draw("crafter");
        let grid = paint
            .draw("casing")
            .with(grid)
            .with_if(self.triggered, paint.draw("charged"));
        grid.with(Picture::pointer(self.facing))
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn needs_power(self) -> bool {
        true
    }

    fn reading(self, items: &[ItemStack]) -> Option<Strength> {
        let counts = |&slot: &u8| self.is_disabled(slot) || in_slot(items, slot).is_some();
        Some(Strength::clamped((0..SLOTS).filter(counts).count() as i32))
    }

    /// The emptiest slot that can take it.
    fn slot_for(self, offer: Offer) -> Option<u8> {
        let open =
            (0..SLOTS).filter(|&slot| !self.is_disabled(slot) && offer.first_fit([slot]).is_some());
        open.min_by_key(|&slot| in_slot(offer.held, slot).map_or(0, |stack| stack.count))
    }

    fn start(self, cx: &mut impl Context) {
        if self.crafting {
            cx.request_work();
        }
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        let triggered = trigger(self.triggered, cx);
        cx.show(Self { triggered, ..self });
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        cx.request_firing();
    }

    fn fire(self, cx: &mut impl ItemContext) {
        let filled = |slot| in_slot(cx.items(), slot).filter(|_| !self.is_disabled(slot));
        let grid = std::array::from_fn(|slot| filled(slot as u8).map(|stack| &*stack.name));
        let used = Vec::from_iter((0..SLOTS).filter(|&slot| filled(slot).is_some()));
        let recipes = cx.recipes();
        let Some(results) = recipes.craft(&grid) else {
            if !used.is_empty() {
                cx.block().report(Gap::Recipe);
            }
            return;
        };
        cx.restock(|inventory| used.into_iter().for_each(|slot| _ = inventory.take(slot)));
        for result in results {
            let one = ItemStack {
                count: 1,
                ..result.clone()
            };
            let taken = (0..result.count).take_while(|_| cx.offer(self.facing, &one) == Some(true));
            let count = result.count - taken.count() as u8;
            if count > 0 {
                cx.eject(self.facing, ItemStack { count, ..one });
            }
        }
        cx.set_counters([CRAFTING_TIME, 0, 0]);
        cx.block().remember(Self {
            crafting: true,
            ..self
        });
        cx.block().request_work();
    }

    fn work(self, cx: &mut impl ItemContext) {
        let left = cx.counters()[0].saturating_sub(1);
        cx.set_counters([left, 0, 0]);
        match left {
            0 => cx.block().remember(Self {
                crafting: false,
                ..self
            }),
            _ => cx.block().request_work(),
        }
    }
}
