//! Sculk sensors and shriekers. The engine carries vibrations to them.

use super::prelude::*;

/// Game ticks for which a sensor rests after it was active.
const COOLDOWN: u64 = 10;
/// Game ticks for which a shrieker shrieks.
const SHRIEK: u64 = 90;

/// A sensor of either kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AnySensor<const CALIBRATED: bool> {
    /// A calibrated one takes its input from the opposite side.
    pub facing: Dir,
    pub phase: Phase,
    pub strength: Strength,
    /// That of the vibration that it is active for.
    pub frequency: Strength,
}

/// A sensor that hears within 8 cells.
pub type SculkSensor = AnySensor<false>;
/// A sensor that hears within 16 cells, and only the frequency of its input if it has one.
pub type CalibratedSensor = AnySensor<true>;

/// What a sensor is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Inactive,
    Active,
    Cooldown,
}

finite!(Phase => [Self::Inactive, Self::Active, Self::Cooldown]);

impl<const CALIBRATED: bool> AnySensor<CALIBRATED> {
    const RANGE: u8 = if CALIBRATED { 16 } else { 8 };
    /// Game ticks for which it is active.
    const PULSE: u64 = if CALIBRATED { 10 } else { 30 };
    const AT_REST: Self = Self {
        facing: Dir::North,
        phase: Phase::Inactive,
        strength: Strength::MIN,
        frequency: Strength::MIN,
    };
}

impl<const CALIBRATED: bool> Family for AnySensor<CALIBRATED>
where
    Self: Into<Part>,
{
    const KIND: Kind = if CALIBRATED {
        Kind::Sensor
    } else {
        Kind::Switch
    };
    const PALETTE: &[PaletteEntry] = match CALIBRATED {
        false => &[(
            "sculk_sensor",
            "Sculk sensor",
            "Gives power when it hears something within 8 cells. Wool blocks the way.",
        )],
        true => &[(
            "calibrated_sculk_sensor",
            "Calibrated sculk sensor",
            "Hears within 16 cells. Power at its crystal side chooses one frequency.",
        )],
    };
    const IN_ENTITY: &[&str] = &["strength", "frequency"];
    const ENTITY: Option<EntityLayout> = Some((
        if CALIBRATED {
            "CalibratedSculkSensor"
        } else {
            "SculkSensor"
        },
        &[],
    ));
    const HEARING: Option<u8> = Some(Self::RANGE);
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == Self::AT_REST.name()).then_some(Self::AT_REST)
    }

    fn name(self) -> &'static str {
        if CALIBRATED {
            "calibrated_sculk_sensor"
        } else {
            "sculk_sensor"
        }
    }

    fn every() -> Vec<Self> {
        let facings = if CALIBRATED {
            &Dir::HORIZONTAL[..]
        } else {
            &[Dir::North]
        };
        let poses = iproduct!(facings, Phase::values());
        Vec::from_iter(poses.map(|(&facing, phase)| Self {
            facing,
            phase,
            ..Self::AT_REST
        }))
    }

    fn pose(self) -> Self {
        Self {
            facing: self.facing,
            phase: self.phase,
            ..Self::AT_REST
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        if CALIBRATED {
            codec.cardinal(&mut self.facing);
        }
        let phases = Phase::values()
            .into_iter()
            .zip((0..).map(StateValue::Number));
        codec.state(
            "sculk_sensor_phase",
            &mut self.phase,
            Table(phases.collect()),
        );
    }

    fn java(&mut self, java: &Properties) {
        self.strength = java.strength();
    }

    fn material(self) -> Material {
        Material::PARTIAL.with(Mobility::Immovable).lowered(8)
    }

    fn strength(self) -> Option<Strength> {
        Some(self.strength)
    }

    fn is_on(self) -> Option<bool> {
        Some(self.phase == Phase::Active)
    }

    fn sprite(self) -> Picture {
        let brightness = [0.25, 1.0, 0.0][self.phase as usize];
        let paint = Paint::dyed(shade(if CALIBRATED { VIOLET } else { TEAL }, -0.55))
            .shining(SKY)
            .dimmed(brightness);
        paint.draw("sculk").with_if(
            CALIBRATED,
            paint.draw("sculk_crystal").facing(self.facing.opposite()),
        )
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        (self.phase == Phase::Active).then_some((SKY, 80))
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        CALIBRATED.then_some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn aim(self) -> Dir {
        if CALIBRATED {
            self.facing.opposite()
        } else {
            Dir::Down
        }
    }

    fn reading(self, _: &[ItemStack]) -> Option<Strength> {
        Some(self.frequency)
    }

    fn listens_for(self, vibration: Vibration, cx: &impl Context) -> bool {
        let wanted = CALIBRATED
            .then(|| cx.power_from(self.aim()))
            .filter(|input| input.is_on());
        self.phase == Phase::Inactive
            && vibration.frequency.is_on()
            && wanted.is_none_or(|it| it == vibration.frequency)
    }

    fn hear(
        self,
        Vibration {
            frequency,
            distance,
            ..
        }: Vibration,
        cx: &mut impl Context,
    ) {
        let lost = 15 * i32::from(distance) / i32::from(Self::RANGE);
        let strength = Strength::clamped((15 - lost).max(1));
        Self {
            phase: Phase::Active,
            strength,
            frequency,
            ..self
        }
        .enter(cx);
        // Its own click has no frequency, and only shriekers hear it.
        cx.vibrate_at(cx.pos(), Strength::MIN);
        for pos in cx.pos().neighbours() {
            if cx
                .block_at(pos)
                .is_some_and(|it| it.bedrock_name() == "amethyst_block")
            {
                cx.vibrate_at(pos, frequency);
            }
        }
    }

    fn stand(self, mobs: u16, cx: &mut impl Context) {
        if mobs > 0 {
            cx.vibrate(Sound::Step);
        }
    }

    fn start(self, cx: &mut impl Context) {
        match self.phase {
            Phase::Inactive => {}
            Phase::Active => cx.schedule(Self::PULSE),
            Phase::Cooldown => cx.schedule(COOLDOWN),
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        let phase = if self.phase == Phase::Active {
            Phase::Cooldown
        } else {
            Phase::Inactive
        };
        Self {
            facing: self.facing,
            phase,
            ..Self::AT_REST
        }
        .enter(cx);
    }
}

impl<const CALIBRATED: bool> AnySensor<CALIBRATED>
where
    Self: Into<Part>,
{
    fn enter(self, cx: &mut impl Context) {
        cx.switch(self);
        cx.reading_changed();
        self.start(cx);
    }
}

/// A sculk shrieker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shrieker {
    pub active: bool,
}

impl Family for Shrieker {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "sculk_shrieker",
        "Sculk shrieker",
        "Shrieks when a player sets off a sensor within 8 cells. It gives no power.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("SculkShrieker", &[]));
    const HEARING: Option<u8> = Some(8);
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "sculk_shrieker").then_some(Self { active: false })
    }

    fn name(self) -> &'static str {
        "sculk_shrieker"
    }

    fn every() -> Vec<Self> {
        every!(active)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.flag("active", &mut self.active);
    }

    fn material(self) -> Material {
        Material::PARTIAL.with(Mobility::Immovable).lowered(8)
    }

    fn is_on(self) -> Option<bool> {
        Some(self.active)
    }

    fn sprite(self) -> Picture {
        Paint::dyed(shade(TEAL, -0.55))
            .shining(SKY)
            .lit(self.active)
            .draw("shrieker")
    }

    fn listens_for(self, vibration: Vibration, _: &impl Context) -> bool {
        !self.active && vibration.by_player && !vibration.frequency.is_on()
    }

    /// Observers miss the start of a shriek.
    fn hear(self, _: Vibration, cx: &mut impl Context) {
        cx.remember(Self { active: true });
        cx.schedule(SHRIEK);
    }

    fn start(self, cx: &mut impl Context) {
        if self.active {
            cx.schedule(SHRIEK);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        cx.show(Self { active: false });
    }
}
