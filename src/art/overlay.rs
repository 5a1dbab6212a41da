//! What is drawn over or under the blocks.

use itertools::{chain, iproduct};

use super::{
    SpriteId, TILE,
    look::Look,
    palette::{self, CLEAR, COAL, CREAM, PINK, faded, shade},
    picture::Picture,
    sheet::Paint,
};
use crate::world::{EventKind, Liquid, LiquidKind, MarkerKind};

/// A sprite that is not a block or a wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overlay {
    /// A background wall.
    Wall,
    /// An actuator.
    Actuator,
    /// Liquid, as deep as its amount.
    Liquid(Liquid),
    /// A stand-in for a creature.
    Marker(MarkerKind),
    /// A stack of loose items.
    Items,
    /// TNT whose fuse is burning.
    PrimedTnt,
    /// One frame of a puff of smoke.
    Smoke(u8),
    /// A device acts.
    Spark,
    /// A note block plays.
    Note,
    /// A soft white light, to be tinted and drawn about three cells wide.
    Glow,
    /// There is a block on the layer above.
    Above,
}

/// Liquid is drawn in four depths, each named by its greatest amount.
const DEPTH_STEP: u8 = 63;

impl Overlay {
    /// Frames in a puff of smoke.
    const SMOKE_FRAMES: u8 = 4;

    /// What shows an event, when this share of its time on the screen has gone.
    pub fn of_event(kind: EventKind, age: f32) -> Self {
        match kind {
            EventKind::Smoke | EventKind::BurntOut | EventKind::Exploded => {
                Self::Smoke((age * f32::from(Self::SMOKE_FRAMES)) as u8)
            }
            EventKind::Note => Self::Note,
            _ => Self::Spark,
        }
    }

    /// Its sprite.
    pub fn sprite(self) -> SpriteId {
        let drawn = match self {
            Self::Liquid(Liquid { kind, amount }) => Self::Liquid(Liquid {
                kind,
                amount: amount | DEPTH_STEP,
            }),
            Self::Smoke(frame) => Self::Smoke(frame.min(Self::SMOKE_FRAMES - 1)),
            other => other,
        };
        Look::Overlay(drawn).sprite()
    }

    fn draw(self) -> Picture {
        let draw = |name: &str| {
            Paint::dyed(shade(COAL, -0.3))
                .shining(PINK)
                .lit(true)
                .draw(name)
        };
        match self {
            Self::Wall => draw("wall"),
            Self::Actuator => draw("actuator"),
            Self::Liquid(liquid) => pool(liquid),
            Self::Marker(kind) => draw(&kind.to_string()),
            Self::Smoke(frame) => draw(&format!("smoke_{frame}")),
            Self::Items => draw("loose_items"),
            Self::PrimedTnt => Paint::dyed(CREAM).draw("tnt"),
            Self::Spark => draw("spark"),
            Self::Note => draw("note"),
            Self::Above => draw("above"),
            Self::Glow => Picture::tile(|x, y| {
                let [x, y] = [x, y].map(|at| (at as f32 + 0.5) / (TILE / 2) as f32 - 1.0);
                faded([u8::MAX; 4], (falloff(x.hypot(y)) * 255.0) as u8)
            }),
        }
    }
}

/// How much of a glow is left at this share of its radius.
pub(super) fn falloff(distance: f32) -> f32 {
    (1.0 - distance).max(0.0).powf(1.6)
}

fn pool(Liquid { kind, amount }: Liquid) -> Picture {
    let surface = u32::from(u8::MAX - amount) / TILE;
    let colour = palette::liquid(kind);
    Picture::tile(|x, y| match y.checked_sub(surface) {
        None => CLEAR,
        Some(0) if surface > 0 => faded(shade(colour, 0.5), 220),
        Some(_) if y % 8 == 5 && (x + y) % TILE < 4 => faded(shade(colour, 0.3), 170),
        Some(_) => faded(colour, 150),
    })
}

pub(super) fn sprites() -> impl Iterator<Item = (Look, Picture)> {
    use Overlay::*;
    let kinds = [
        LiquidKind::Water,
        LiquidKind::Lava,
        LiquidKind::Honey,
        LiquidKind::Shimmer,
    ];
    let amounts = (DEPTH_STEP..=u8::MAX).step_by(usize::from(DEPTH_STEP) + 1);
    chain!(
        [Wall, Actuator, Items, PrimedTnt, Spark, Note, Glow, Above],
        [MarkerKind::Player, MarkerKind::Npc].map(Marker),
        (0..Overlay::SMOKE_FRAMES).map(Smoke),
        iproduct!(kinds, amounts)
            .map(|(kind, amount)| Liquid(crate::world::Liquid { kind, amount })),
    )
    .map(|overlay| (Look::Overlay(overlay), overlay.draw()))
}
