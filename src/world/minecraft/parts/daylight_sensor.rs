//! The daylight sensor.

use std::f32::consts::{PI, TAU};

use super::prelude::*;

const DAY: f32 = 24_000.0;

/// A daylight sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DaylightSensor {
    pub inverted: bool,
    pub strength: Strength,
}

impl Family for DaylightSensor {
    const KIND: Kind = Kind::Emitter;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "daylight_detector",
        "Daylight sensor",
        "Gives power by the time of day. Click it to invert it.",
    )];
    const OTHER_NAMES: &[(&str, &str)] = &[("daylight_sensor", "daylight_detector")];
    const STATE_NAMES: &[[&str; 2]] = &[["daylight_detector", "daylight_detector_inverted"]];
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
        Material::PARTIAL.lowered(6)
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

    fn entity_tick(self, cx: &mut impl Context) {
        let angle = sun_angle(cx.time_of_day());
        let dusk = (11.0 * (0.5 - 2.0 * cos(angle))).clamp(0.0, 11.0) as i32;
        let light = i32::from(cx.sky_light()) - dusk;
        let toward_noon = if angle < PI { 0.0 } else { TAU };
        let slant = cos(angle + (toward_noon - angle) * 0.2);
        let strength = Strength::clamped(match self.inverted {
            true => 15 - light,
            false => (light.max(0) as f32 * slant).round() as i32,
        });
        cx.switch(Self { strength, ..self });
    }
}

/// The sun's angle from noon. It lingers by day, and hurries by night.
fn sun_angle(time: u16) -> f32 {
    let share = (f32::from(time) / DAY - 0.25).rem_euclid(1.0);
    let eased = 1.0 - (cos(share * PI) + 1.0) / 2.0;
    (share + (eased - share) / 3.0) * TAU
}

/// The cosine as the game takes it, from a table of 65,536 sines.
fn cos(angle: f32) -> f32 {
    const STEPS: f32 = 65_536.0;
    let step = (angle * (STEPS / TAU) + STEPS / 4.0) as u32 % STEPS as u32;
    (f64::from(step) / f64::from(STEPS) * std::f64::consts::TAU).sin() as f32
}
