//! The note block.

use super::prelude::*;

/// A note block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NoteBlock {
    pub pitch: Pitch,
}

impl Family for NoteBlock {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[(
        "note_block",
        "Note block",
        "Plays when power comes on. Click it to tune it.",
    )];
    const SHORT_NAMES: &[(&str, &str)] = &[("note_block", "noteblock")];
    const IN_ENTITY: &[&str] = &["pitch"];
    const ENTITY: Option<EntityLayout> = Some(("Music", &["note"]));

    fn named(name: &str) -> Option<Self> {
        (name == "noteblock").then_some(Self { pitch: Pitch::MIN })
    }

    fn name(self) -> &'static str {
        "noteblock"
    }

    fn every() -> Vec<Self> {
        every!(pitch)
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn java(&mut self, java: &Properties) {
        self.pitch = Pitch::clamped(java.number("note").unwrap_or(0));
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn support(self) -> Support {
        Support::None
    }

    fn strength(self) -> Option<Strength> {
        None
    }

    fn sprite(self) -> Picture {
        let share = f32::from(self.pitch.get()) / f32::from(Pitch::MAX.get());
        let paint = Paint::dyed(BROWN).shining(mix(SKY, PINK, share)).lit(true);
        paint.draw("casing").with(paint.draw("note"))
    }

    fn read_entity(&mut self, entity: &Entries) {
        self.pitch = entity("note").map_or(self.pitch, Pitch::clamped);
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        vec![("note", Entry::Byte(self.pitch.get()))]
    }

    fn respond(self, was: Strength, cx: &mut impl Context) {
        if !was.is_on() {
            play(cx);
        }
    }

    fn adjusted(self) -> Option<Self> {
        Some(Self {
            pitch: self.pitch.stepped(),
        })
    }

    fn click(self, cx: &mut impl Context) {
        cx.show(self.adjusted().unwrap_or(self));
        play(cx);
    }
}

fn play(cx: &mut impl Context) {
    if cx.is_clear(Dir::Up) {
        cx.record(EventKind::Note);
    }
}
