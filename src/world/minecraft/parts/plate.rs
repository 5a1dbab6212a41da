//! Pressure plates.

use super::prelude::*;

/// How high it senses, in sixteenths of a cell.
const SENSED_HEIGHT: u8 = 4;

/// A pressure plate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Plate {
    pub kind: PlateKind,
    pub strength: Strength,
}

/// What a pressure plate responds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlateKind {
    /// Mobs and players.
    Stone,
    /// Anything.
    Wood,
    /// One level for each thing on it.
    Light,
    /// One level for each ten things on it.
    Heavy,
}

finite!(PlateKind => [Self::Stone, Self::Wood, Self::Light, Self::Heavy]);

impl Family for Plate {
    const KIND: Kind = Kind::Switch;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[
        (
            "stone_pressure_plate",
            "Pressure plate",
            "Gives power while stood on. Click it to step on and off.",
        ),
        (
            "light_weighted_pressure_plate",
            "Light weighted plate",
            "Gives one level for each thing on it.",
        ),
        (
            "heavy_weighted_pressure_plate",
            "Heavy weighted plate",
            "Gives one level for each ten things on it.",
        ),
    ];
    const OTHER_NAMES: &[(&str, &str)] = &[("oak_pressure_plate", "wooden_pressure_plate")];
    const IN_NAME: &[&str] = &["kind"];
    const SAVES_TICKS: bool = true;
    const IS_STOOD_ON: bool = true;
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        let kind = match name.strip_suffix("_pressure_plate")? {
            "light_weighted" => PlateKind::Light,
            "heavy_weighted" => PlateKind::Heavy,
            _ if name.contains("stone_") => PlateKind::Stone,
            _ => PlateKind::Wood,
        };
        Some(Self {
            kind,
            strength: Strength::MIN,
        })
    }

    fn name(self) -> &'static str {
        match self.kind {
            PlateKind::Stone => "stone_pressure_plate",
            PlateKind::Wood => "wooden_pressure_plate",
            PlateKind::Light => "light_weighted_pressure_plate",
            PlateKind::Heavy => "heavy_weighted_pressure_plate",
        }
    }

    fn every() -> Vec<Self> {
        every!(kind, strength)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        if self.is_weighted() {
            return codec.signal(&mut self.strength);
        }
        let all_or_nothing = |strength: Strength| Strength::full_if(strength.is_on());
        self.strength = all_or_nothing(self.strength);
        codec.signal(&mut self.strength);
        self.strength = all_or_nothing(self.strength);
    }

    fn java(&mut self, java: &Properties) {
        self.strength = java.strength();
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn support(self) -> Support {
        Support::Floor
    }

    fn strength(self) -> Option<Strength> {
        Some(self.strength)
    }

    fn sprite(self) -> Picture {
        let dye = match self.kind {
            PlateKind::Stone => STONE,
            PlateKind::Wood => WOOD,
            PlateKind::Light => GOLD,
            PlateKind::Heavy => WHITE,
        };
        let pressed = self.strength.is_on();
        let paint = Paint::dyed(shade(dye, if pressed { -0.35 } else { 0.0 })).lit(pressed);
        paint.draw("plate").with(paint.draw("plate_light"))
    }

    fn start(self, cx: &mut impl Context) {
        if self.strength.is_on() {
            cx.schedule(if self.is_weighted() { 10 } else { 20 });
        }
    }

    /// One that is already down notices at its next check.
    fn stand(self, mobs: u16, cx: &mut impl Context) {
        cx.set_load(mobs);
        self.touched(cx);
    }

    fn touched(self, cx: &mut impl Context) {
        if !self.strength.is_on() {
            self.scheduled_tick(cx);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        let things = (self.kind != PlateKind::Stone).then(|| cx.things_below(SENSED_HEIGHT));
        let mobs = cx.load().saturating_add(things.unwrap_or(0));
        let strength = match self.kind {
            PlateKind::Stone | PlateKind::Wood => Strength::full_if(mobs > 0),
            PlateKind::Light => Strength::clamped(mobs.into()),
            PlateKind::Heavy => Strength::clamped(mobs.div_ceil(10).into()),
        };
        let weighed = Self { strength, ..self };
        cx.switch_aloud(weighed);
        weighed.start(cx);
    }
}

impl Plate {
    fn is_weighted(self) -> bool {
        matches!(self.kind, PlateKind::Light | PlateKind::Heavy)
    }
}
