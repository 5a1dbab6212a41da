//! The blocks that fall: sand and its like, and scaffolding.

use super::prelude::*;
use crate::world::{States, minecraft::WATERLOGGED};

/// The stability at which scaffolding no longer stands.
const UNSTABLE: u8 = 7;

/// A block that falls when there is nothing under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Falling {
    pub kind: FallingKind,
}

/// How a falling block differs from sand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FallingKind {
    Sand,
    /// Water sets it.
    Powder,
    /// It is lost when it lands.
    Suspicious,
    Anvil,
    Egg,
    Snow,
}

/// The commonest name of each comes first.
const NAMES: &[(FallingKind, &str)] = &[
    (FallingKind::Sand, "sand red_sand gravel"),
    (
        FallingKind::Powder,
        "white_concrete_powder *_concrete_powder",
    ),
    (FallingKind::Suspicious, "suspicious_sand suspicious_gravel"),
    (FallingKind::Anvil, "anvil *_anvil"),
    (FallingKind::Egg, "dragon_egg"),
    (FallingKind::Snow, "snow_layer"),
];

impl Family for Falling {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[
        (
            "sand",
            "Sand",
            "A solid block that falls when there is nothing under it.",
        ),
        (
            "gravel",
            "Gravel",
            "A solid block that falls when there is nothing under it.",
        ),
        (
            "white_concrete_powder",
            "Concrete powder",
            "Falls as sand does, and sets beside water.",
        ),
    ];
    const IN_NAME: &[&str] = &["kind"];
    const WATCHES_NEIGHBOURS: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        first_fit(NAMES, name).map(|kind| Self { kind })
    }

    fn name(self) -> &'static str {
        NAMES[self.kind as usize]
            .1
            .split(' ')
            .next()
            .unwrap_or_default()
    }

    fn every() -> Vec<Self> {
        Vec::from_iter(NAMES.iter().map(|&(kind, _)| Self { kind }))
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn material(self) -> Material {
        match self.kind {
            FallingKind::Sand | FallingKind::Powder => Material::SOLID,
            FallingKind::Suspicious => Material::SOLID.with(Mobility::Breaks),
            FallingKind::Anvil => Material::PARTIAL,
            FallingKind::Egg => Material::PARTIAL.with(Mobility::Breaks),
            FallingKind::Snow => Material::AIR,
        }
    }

    fn java_material(self) -> Material {
        match self.kind {
            FallingKind::Anvil => self.material().with(Mobility::Immovable),
            _ => self.material(),
        }
    }

    fn substance(self) -> Option<Substance> {
        Some(match self.kind {
            FallingKind::Sand | FallingKind::Powder | FallingKind::Suspicious => Substance::Solid,
            FallingKind::Anvil | FallingKind::Egg => Substance::Open,
            FallingKind::Snow => Substance::Flat,
        })
    }

    fn sprite(self) -> Picture {
        Picture::blank()
    }

    /// A tick in which it could do nothing is not asked for, so that sand at rest costs nothing.
    fn update(self, cause: Update, cx: &mut impl Context) {
        match cause {
            Update::Leaving => {}
            Update::Placed if self.sets(cx) => set(cx),
            _ if !is_unsupported(cx) && !self.sets(cx) => {}
            Update::Loaded if cx.is_scheduled() => {}
            Update::Side(Dir::Down) if cx.edition() == Edition::Bedrock => cx.schedule_by(1),
            _ => cx.schedule_by(2),
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        if self.sets(cx) {
            set(cx);
        } else if is_unsupported(cx) {
            fall(cx);
        }
    }
}

impl Falling {
    /// Whether it is concrete powder with water beside it or above.
    fn sets(self, cx: &impl Context) -> bool {
        let mut sides = Dir::HORIZONTAL.into_iter().chain([Dir::Up]);
        self.kind == FallingKind::Powder
            && sides.any(|side| cx.block_at(cx.pos().step(side)).is_some_and(Block::is_wet))
    }
}

impl Block {
    /// Whether its cell holds water.
    pub(crate) fn is_wet(self) -> bool {
        ends_in(self.appearance.name(), "water") || self.state(WATERLOGGED) == Some(1)
    }

    /// What water makes of it, if it is concrete powder.
    pub(crate) fn concrete(self) -> Option<Self> {
        let name = self.bedrock_name().strip_suffix("_powder")?;
        Some(Self::from_bedrock(name, States::new()))
    }
}

fn set(cx: &mut impl Context) {
    cx.replace(cx.pos(), cx.block().concrete());
}

fn is_unsupported(cx: &impl Context) -> bool {
    let below = cx.pos().step(Dir::Down);
    cx.material_at(below).yields
        || (cx.material_at(below).height == 0
            && cx
                .block_at(below)
                .is_some_and(|it| it.appearance.name().contains("coral")))
}

fn fall(cx: &mut impl Context) {
    cx.let_go(Thing::Block(cx.block().into()), cx.pos());
    cx.replace(cx.pos(), None);
}

/// Scaffolding, whose stability is its distance from a column that stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scaffolding {
    pub stability: Level,
    /// Whether it has stood, so that it breaks and does not fall.
    pub checked: bool,
}

impl Family for Scaffolding {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "scaffolding",
        "Scaffolding",
        "Reaches six cells out from a column. A change in its support travels a cell a tick, and observers see it.",
    )];
    const WATCHES_NEIGHBOURS: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "scaffolding").then_some(Self {
            stability: Level::MIN,
            checked: false,
        })
    }

    fn name(self) -> &'static str {
        "scaffolding"
    }

    fn every() -> Vec<Self> {
        let mut all: Vec<Self> = every!(stability, checked);
        all.retain(|it| it.stability.get() <= UNSTABLE);
        all
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.number("stability", &mut self.stability, UNSTABLE.into());
        codec.flag("stability_check", &mut self.checked);
    }

    fn material(self) -> Material {
        Material::LEDGE.with(Mobility::Breaks)
    }

    fn sprite(self) -> Picture {
        Paint::dyed(mix(SAND, RED, f32::from(self.stability.get()) / 12.0)).draw("scaffolding")
    }

    fn update(self, cause: Update, cx: &mut impl Context) {
        match cause {
            Update::Placed | Update::Landed => {
                cx.remember(Self {
                    stability: stability(cx),
                    ..self
                });
                cx.schedule(2);
            }
            // One that has just been placed waits for its first tick.
            Update::Side(_) if !cx.is_scheduled() && stability(cx) != self.stability => {
                cx.schedule(1)
            }
            _ => {}
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        match stability(cx) {
            stability if stability == self.stability && stability.get() < UNSTABLE => {
                cx.remember(Self {
                    checked: true,
                    ..self
                })
            }
            stability if stability.get() < UNSTABLE => {
                cx.show(Self {
                    stability,
                    checked: true,
                });
                cx.reshaped();
            }
            _ if !self.checked && is_unsupported(cx) => fall(cx),
            _ => cx.crumble(),
        }
    }
}

fn stability(cx: &impl Context) -> Level {
    let at = |side| match cx.part_at(cx.pos().step(side))? {
        Part::Scaffolding(other) => Some(other.stability.get()),
        _ => None,
    };
    let below = cx.material_at(cx.pos().step(Dir::Down));
    let is_solid = below.holds_dust || below.height == FULL_HEIGHT && below.joint == Joint::None;
    let beside = Dir::HORIZONTAL
        .into_iter()
        .filter_map(at)
        .map(|other| other + 1);
    let least = beside.chain(at(Dir::Down).or(is_solid.then_some(0))).min();
    Level::clamped(least.unwrap_or(UNSTABLE).min(UNSTABLE).into())
}
