//! The blocks that a comparator reads by one state alone: cakes, cauldrons, hives and the like.

use super::prelude::*;

/// A block with a level, which a click steps in place of eating, filling or charging it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gauge {
    pub kind: GaugeKind,
    pub level: Level,
}

/// Which block a [`Gauge`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GaugeKind {
    Cake,
    CandleCake,
    Cauldron,
    Anchor,
    Hive,
    PortalFrame,
    Heart,
}

/// What tells one kind from another.
struct Sort {
    /// The commonest name comes first.
    names: &'static str,
    state: &'static str,
    /// What a comparator reads at each level.
    readings: &'static [u8],
    material: Material,
}

impl GaugeKind {
    #[rustfmt::skip]
    fn sort(self) -> Sort {
        let (cake, fixed) = (Material::FRAGILE.lowered(8), Mobility::Immovable);
        let (names, state, readings, material): (_, _, &[u8], _) = match self {
            Self::Cake => ("cake", "bite_counter", &[14, 12, 10, 8, 6, 4, 2], cake),
            Self::CandleCake => ("candle_cake *_candle_cake", "", &[14], cake),
            Self::Cauldron => ("cauldron", "fill_level", &[0, 1, 1, 2, 2, 3, 3], Material::LEDGE),
            Self::Anchor => ("respawn_anchor", "respawn_anchor_charge", &[0, 3, 7, 11, 15], Material::SOLID.with(fixed)),
            Self::Hive => ("beehive bee_nest", "honey_level", &[0, 1, 2, 3, 4, 5], Material::SOLID),
            Self::PortalFrame => ("end_portal_frame", "end_portal_eye_bit", &[0, 15], Material::PARTIAL.with(fixed)),
            Self::Heart => ("creaking_heart", "", &[0], Material::SOLID.with(fixed)),
        };
        Sort { names, state, readings, material }
    }
}

finite!(GaugeKind => [Self::Cake, Self::CandleCake, Self::Cauldron, Self::Anchor, Self::Hive, Self::PortalFrame, Self::Heart]);

impl Family for Gauge {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[
        (
            "cake",
            "Cake",
            "A comparator reads two for each slice. Click it to take one.",
        ),
        (
            "cauldron",
            "Cauldron",
            "A comparator reads how full it is. Click it to fill it.",
        ),
        (
            "respawn_anchor",
            "Respawn anchor",
            "A comparator reads its charge, which a click or a dispenser's glowstone adds to.",
        ),
        (
            "beehive",
            "Beehive",
            "A comparator reads its honey, which a click adds to and a dispenser bottles.",
        ),
        (
            "end_portal_frame",
            "End portal frame",
            "A comparator reads 15 if it has an eye. Click it.",
        ),
    ];
    const IN_NAME: &[&str] = &["kind"];

    fn named(name: &str) -> Option<Self> {
        let kind = GaugeKind::values()
            .into_iter()
            .find(|kind| fits(kind.sort().names, name))?;
        Some(Self {
            kind,
            level: Level::MIN,
        })
    }

    fn name(self) -> &'static str {
        self.kind.sort().names.split(' ').next().unwrap_or_default()
    }

    fn every() -> Vec<Self> {
        let mut all: Vec<Self> = every!(kind, level);
        all.retain(|it| it.level <= it.most());
        all
    }

    fn pose(self) -> Self {
        Self {
            level: self.level.min(self.most()),
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        let (state, most) = (self.kind.sort().state, self.most());
        match self.kind {
            GaugeKind::CandleCake | GaugeKind::Heart => {}
            GaugeKind::PortalFrame => {
                let levels = vec![(Level::MIN, false.into()), (most, true.into())];
                codec.state(state, &mut self.level, Table(levels));
            }
            _ => codec.number(state, &mut self.level, most.into()),
        }
    }

    fn material(self) -> Material {
        self.kind.sort().material
    }

    fn java_material(self) -> Material {
        match self.kind {
            GaugeKind::Hive => self.material().with(Mobility::Immovable),
            _ => self.material(),
        }
    }

    fn sprite(self) -> Picture {
        let (level, most) = (self.level.get(), self.most().get());
        let filled = |dye, contents| {
            Paint::dyed(dye)
                .draw("tub")
                .with(Picture::filling(contents, level, most))
        };
        match self.kind {
            GaugeKind::Cake | GaugeKind::CandleCake => {
                let cake = Paint::PLAIN
                    .draw("cake")
                    .cut_from_left(1 + 2 * u32::from(level));
                cake.with_if(
                    self.kind == GaugeKind::CandleCake,
                    Paint::PLAIN.draw("toward"),
                )
            }
            GaugeKind::Cauldron => filled(SLATE, BLUE),
            GaugeKind::Anchor => filled(PLUM, MAGENTA),
            GaugeKind::Hive => filled(SAND, GOLD),
            GaugeKind::PortalFrame => filled(TEAL, LIME),
            GaugeKind::Heart => filled(BARK, ORANGE),
        }
    }

    fn reading(self, _: &[ItemStack]) -> Option<Strength> {
        let reading = self.kind.sort().readings[usize::from(self.pose().level.get())];
        Some(Strength::clamped(reading.into()))
    }

    fn adjusted(self) -> Option<Self> {
        let level = if self.is_full() {
            Level::MIN
        } else {
            self.level.stepped()
        };
        (level != self.level).then_some(Self { level, ..self })
    }

    fn click(self, cx: &mut impl Context) {
        self.set(self.adjusted().unwrap_or(self).level, cx);
    }
}

impl Gauge {
    fn most(self) -> Level {
        Level::clamped(self.kind.sort().readings.len() as i32 - 1)
    }

    pub(super) fn is_full(self) -> bool {
        self.level >= self.most()
    }

    pub(super) fn set(self, level: Level, cx: &mut impl Context) {
        match self.kind {
            // Bedrock's observers miss its charge.
            GaugeKind::Anchor if cx.edition() == Edition::Bedrock => {
                cx.remember(Self { level, ..self })
            }
            _ => cx.show(Self { level, ..self }),
        }
        cx.reading_changed();
    }

    /// Adds a charge, and says so, if it is a respawn anchor with room for one.
    pub(super) fn charge(self, cx: &mut impl Context) -> bool {
        let has_room = self.kind == GaugeKind::Anchor && !self.is_full();
        if has_room {
            self.set(self.level.stepped(), cx);
        }
        has_room
    }
}

/// Java's names for a statue's poses.
const POSES: [&str; 4] = ["standing", "sitting", "running", "star"];

/// A copper golem statue of any age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Statue {
    pub pose: Level,
}

impl Family for Statue {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "copper_golem_statue",
        "Copper golem statue",
        "A comparator reads its pose, which a click steps.",
    )];
    const IN_ENTITY: &[&str] = &["pose"];
    const ENTITY: Option<EntityLayout> = Some(("CopperGolemStatue", &["Pose"]));

    fn named(name: &str) -> Option<Self> {
        name.ends_with("copper_golem_statue")
            .then_some(Self { pose: Level::MIN })
    }

    fn name(self) -> &'static str {
        "copper_golem_statue"
    }

    fn every() -> Vec<Self> {
        every!(pose)
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn java(&mut self, java: &Properties) {
        let pose = POSES
            .iter()
            .position(|pose| java.is("copper_golem_pose", pose));
        self.pose = Level::clamped(pose.unwrap_or(0) as i32);
    }

    fn read_entity(&mut self, entity: &Entries) {
        self.pose = entity("Pose").map_or(self.pose, Level::clamped);
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        vec![("Pose", Entry::Int(self.pose.into()))]
    }

    fn material(self) -> Material {
        Material::PARTIAL.with(Mobility::Breaks)
    }

    fn sprite(self) -> Picture {
        let pose = Dir::HORIZONTAL[usize::from(self.pose.get()) % POSES.len()];
        Paint::dyed(COPPER).draw("golem").facing(pose)
    }

    fn reading(self, _: &[ItemStack]) -> Option<Strength> {
        Some(Strength::clamped(
            i32::from(self.pose) % POSES.len() as i32 + 1,
        ))
    }

    fn adjusted(self) -> Option<Self> {
        let pose = Level::clamped((i32::from(self.pose) + 1) % POSES.len() as i32);
        Some(Self { pose })
    }

    fn click(self, cx: &mut impl Context) {
        cx.show(self.adjusted().unwrap_or(self));
        cx.reading_changed();
    }
}
