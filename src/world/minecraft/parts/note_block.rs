//! The note block.

use super::prelude::*;

/// A note block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NoteBlock {
    pub pitch: Pitch,
    pub powered: bool,
    pub instrument: Instrument,
}

impl Family for NoteBlock {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "note_block",
        "Note block",
        "Plays when power comes on. Click it to tune it.",
    )];
    const SHORT_NAMES: &[(&str, &str)] = &[("note_block", "noteblock")];
    const IGNORES_FIRST_POWER: bool = true;
    const IN_ENTITY: &[&str] = &["pitch"];
    const IN_JAVA: &[&str] = &["powered", "instrument"];
    const ENTITY: Option<EntityLayout> = Some(("Music", &["note"]));

    fn named(name: &str) -> Option<Self> {
        (name == "noteblock").then(Self::default)
    }

    fn name(self) -> &'static str {
        "noteblock"
    }

    fn every() -> Vec<Self> {
        every!(pitch; powered, instrument)
    }

    fn pose(self) -> Self {
        Self {
            pitch: self.pitch,
            ..Self::default()
        }
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn java(&mut self, java: &Properties) {
        self.pitch = Pitch::clamped(java.number("note").unwrap_or(0));
        self.powered = java.flag("powered");
        self.instrument = java.parsed("instrument").unwrap_or_default();
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn java_material(self) -> Material {
        self.material()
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

    fn remembering(self, powered: bool) -> Self {
        Self { powered, ..self }
    }

    fn block_update(self, cx: &mut impl Context) {
        if self.powered != cx.power().is_on() {
            if !self.powered {
                play(cx);
            }
            cx.show(self.remembering(!self.powered));
        }
    }

    fn shape_update(self, side: Dir, near: &impl Surroundings) -> Option<Self> {
        let of = |side| near.block_at(near.pos().step(side)).map(Instrument::of);
        let instrument = match side.is_horizontal() {
            true => self.instrument,
            false => (of(Dir::Up).filter(|it| it.is_voice()))
                .or_else(|| of(Dir::Down).filter(|it| !it.is_voice()))
                .unwrap_or_default(),
        };
        Some(Self { instrument, ..self })
    }

    fn block_event(self, cx: &mut impl Context) {
        sound(cx);
    }

    fn adjusted(self) -> Option<Self> {
        Some(Self {
            pitch: self.pitch.stepped(),
            ..self
        })
    }

    fn click(self, cx: &mut impl Context) {
        let tuned = self.adjusted().unwrap_or(self);
        match cx.edition() {
            Edition::Bedrock => cx.remember(tuned),
            Edition::Java => cx.show(tuned),
        }
        play(cx);
    }
}

fn play(cx: &mut impl Context) {
    let above = cx.pos().step(Dir::Up);
    let is_mobs_head =
        |name: &str| (name.ends_with("_head") || name.ends_with("_skull")) && name != "player_head";
    let is_heard = match cx.block_at(above) {
        Some(block) => {
            block.part.material().mobility == Mobility::Breaks
                && is_mobs_head(&block.present_name())
        }
        None => cx.material_at(above).yields,
    };
    match cx.edition() {
        _ if !is_heard => {}
        Edition::Bedrock => sound(cx),
        Edition::Java => cx.request_event(),
    }
}

fn sound(cx: &mut impl Context) {
    cx.record(EventKind::Note);
    cx.vibrate(Sound::On);
}
