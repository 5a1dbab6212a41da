//! The jukebox.

use super::prelude::*;

/// Game ticks between its checks for the end of a song.
const SECOND: u64 = 20;

/// Each disc with what a comparator reads, and its length in seconds.
#[rustfmt::skip]
const DISCS: [(&str, i32, u16); 22] = [
    ("13", 1, 178), ("cat", 2, 185), ("blocks", 3, 345), ("chirp", 4, 185), ("far", 5, 174), ("mall", 6, 197),
    ("mellohi", 7, 96), ("stal", 8, 150), ("bounce", 8, 234), ("strad", 9, 188), ("lava_chicken", 9, 134),
    ("ward", 10, 251), ("tears", 10, 175), ("11", 11, 71), ("creator_music_box", 11, 73), ("wait", 12, 238),
    ("creator", 12, 176), ("pigstep", 13, 149), ("precipice", 13, 299), ("otherside", 14, 195), ("relic", 14, 218),
    ("5", 15, 178),
];

/// A jukebox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Jukebox {
    pub filled: bool,
    pub playing: bool,
}

/// The reading and the length of the disc among some items.
fn song(items: &[ItemStack]) -> Option<(i32, u16)> {
    let name = in_slot(items, 0)?.name.strip_prefix("music_disc_")?;
    DISCS
        .iter()
        .find(|disc| disc.0 == name)
        .map(|&(_, reading, length)| (reading, length))
}

impl Family for Jukebox {
    const KIND: Kind = Kind::Emitter;
    const PALETTE: &[PaletteEntry] = &[(
        "jukebox",
        "Jukebox",
        "Gives power while it plays. A comparator reads which disc is in it.",
    )];
    const IN_ENTITY: &[&str] = &["filled", "playing"];
    const ENTITY: Option<EntityLayout> = Some(("Jukebox", &["RecordItem"]));
    const SLOTS: Option<u8> = Some(1);
    const ITEM_LAYOUT: ItemLayout = ItemLayout::Single("RecordItem");
    const IS_BINARY: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "jukebox").then_some(Self {
            filled: false,
            playing: false,
        })
    }

    fn name(self) -> &'static str {
        "jukebox"
    }

    fn every() -> Vec<Self> {
        every!(filled, playing)
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn read_entity(&mut self, entity: &Entries) {
        self.filled |= entity("RecordItem") == Some(1);
    }

    fn material(self) -> Material {
        Material::GLASS.with(Mobility::Immovable)
    }

    fn java_material(self) -> Material {
        Material::SOLID.with(Mobility::Immovable)
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.playing))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(BROWN).shining(LIME).lit(self.playing);
        paint
            .draw("casing")
            .with(paint.draw(if self.filled { "disc" } else { "disc_slot" }))
    }

    fn reading(self, items: &[ItemStack]) -> Option<Strength> {
        Some(Strength::clamped(
            song(items).map_or(0, |(reading, _)| reading),
        ))
    }

    fn slot_for(self, offer: Offer) -> Option<u8> {
        offer
            .first_empty([0])
            .filter(|_| offer.item.name.starts_with("music_disc_"))
    }

    fn releases(self, _: &ItemStack) -> bool {
        !self.playing
    }

    fn start(self, cx: &mut impl Context) {
        if self.playing {
            cx.schedule(SECOND);
        }
    }

    fn restocked(self, items: &[ItemStack], cx: &mut impl Context) {
        let filled = song(items).is_some();
        if filled != self.filled {
            Self { filled, ..self }.play(song(items).map_or(0, |(_, length)| length), cx);
        }
    }

    /// Its load is the seconds that are left to play.
    fn scheduled_tick(self, cx: &mut impl Context) {
        self.play(cx.load().saturating_sub(1), cx);
    }
}

impl Jukebox {
    fn play(self, seconds: u16, cx: &mut impl Context) {
        let playing = seconds > 0;
        cx.set_load(seconds);
        cx.remember(Self { playing, ..self });
        cx.emit(Strength::full_if(playing));
        match playing {
            true => cx.schedule(SECOND),
            // A hopper may now take the disc.
            false => cx.reading_changed(),
        }
    }
}
