//! The daylight sensor.

use super::prelude::*;

/// The time from noon at which daylight is gone.
const DUSK: i32 = 7000;
const DAY: i32 = 24_000;

/// A daylight sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DaylightSensor {
    pub inverted: bool,
    pub strength: Strength,
}

impl Family for DaylightSensor {
    const KIND: Kind = Kind::Emitter;
    const PALETTE: &[PaletteEntry] = &[(
        "daylight_detector",
        "Daylight sensor",
        "Gives power by the time of day. Click it to invert it.",
    )];
    const OTHER_NAMES: &[(&str, &str)] = &[("daylight_sensor", "daylight_detector")];
    const STATE_NAMES: Option<[&str; 2]> =
        Some(["daylight_detector", "daylight_detector_inverted"]);
    const ENTITY: Option<EntityLayout> = Some(("DaylightDetector", &[]));
    const SEES_SKY: bool = true;

    fn named(name: &str) -> Option<Self> {
        Some(Self {
            inverted: Self::is_changed(name)?,
            strength: Strength::MIN,
        })
    }

    fn name(self) -> &'static str {
        Self::name_if(self.inverted)
    }

    fn every() -> Vec<Self> {
        every!(inverted, strength)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.signal(&mut self.strength);
    }

    fn java(&mut self, java: &Properties) {
        (self.inverted, self.strength) = (java.flag("inverted"), java.strength());
    }

    fn material(self) -> Material {
        Material::PARTIAL
    }

    fn support(self) -> Support {
        Support::None
    }

    fn strength(self) -> Option<Strength> {
        Some(self.strength)
    }

    fn sprite(self) -> Picture {
        let paint = Paint::PLAIN.shining(if self.inverted { BLUE } else { CREAM });
        paint
            .dimmed(f32::from(self.strength.get() / 3) / 5.0)
            .draw("daylight")
    }

    fn adjusted(self) -> Option<Self> {
        Some(Self {
            inverted: !self.inverted,
            ..self
        })
    }

    fn click(self, cx: &mut impl Context) {
        self.adjusted().unwrap_or(self).entity_tick(cx);
    }

    /// It follows an arch that is full at noon and gone at dusk.
    fn entity_tick(self, cx: &mut impl Context) {
        let after_noon = (i32::from(cx.time_of_day()) - i32::from(NOON)).rem_euclid(DAY);
        let from_noon = after_noon.min(DAY - after_noon).min(DUSK);
        let dark = 15 * from_noon.pow(2) / DUSK.pow(2);
        let strength = Strength::clamped(if self.inverted { dark } else { 15 - dark });
        cx.switch(Self { strength, ..self });
    }
}
