//! Chests of wood and of copper, and trapped ones.

use super::prelude::*;

/// A chest, with the side of its other half if it is a double one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AnyChest<const TRAPPED: bool> {
    pub facing: Dir,
    pub pair: Option<Dir>,
    /// Whether it holds the first 27 slots of a pair.
    pub leads: bool,
    /// The players who have it open.
    pub viewers: Strength,
}

/// A chest of wood or of copper.
pub type Chest = AnyChest<false>;
/// A chest that gives one level of power for each player who has it open.
pub type TrappedChest = AnyChest<true>;

impl<const TRAPPED: bool> Family for AnyChest<TRAPPED>
where
    Self: Into<Part>,
{
    const KIND: Kind = if TRAPPED { Kind::Switch } else { Kind::Passive };
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = match TRAPPED {
        false => &[(
            "chest",
            "Chest",
            "Holds items, which a comparator measures. Two side by side join. Click it to fill it.",
        )],
        true => &[(
            "trapped_chest",
            "Trapped chest",
            "A chest that gives power while it is open. Click it.",
        )],
    };
    const IN_ENTITY: &[&str] = &["pair", "leads", "viewers"];
    const ENTITY: Option<EntityLayout> = Some(("Chest", &["Items", "pairx", "pairz", "pairlead"]));
    const SLOTS: Option<u8> = Some(27);
    const WATCHES_NEIGHBOURS: bool = true;

    fn named(name: &str) -> Option<Self> {
        let names = if TRAPPED {
            "trapped_chest"
        } else {
            "chest *copper_chest"
        };
        fits(names, name).then_some(Self::SINGLE)
    }

    fn name(self) -> &'static str {
        if TRAPPED { "trapped_chest" } else { "chest" }
    }

    fn every() -> Vec<Self> {
        let poses = iproduct!(
            Dir::ALL,
            Option::<Dir>::values(),
            [0, 1].map(Strength::clamped)
        );
        Vec::from_iter(poses.map(|(facing, pair, viewers)| Self {
            facing,
            pair,
            viewers,
            ..Self::SINGLE
        }))
    }

    fn pose(self) -> Self {
        let viewers = self.viewers.min(Strength::clamped(1));
        Self {
            leads: false,
            viewers,
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.former(
            "facing_direction",
            &mut self.facing,
            Table::numbered(Dir::ALL),
        );
        codec.state(CARDINAL, &mut self.facing, Table::named(|dir| dir));
        codec.ignore("type");
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        self.leads = java.is("type", "right");
        let left = java.is("type", "left").then(|| self.facing.clockwise());
        self.pair = left.or(self.leads.then(|| self.facing.clockwise().opposite()));
    }

    fn material(self) -> Material {
        Material::PARTIAL.lowered(14)
    }

    fn strength(self) -> Option<Strength> {
        TRAPPED.then_some(self.viewers)
    }

    fn is_on(self) -> Option<bool> {
        Some(self.viewers.is_on())
    }

    fn sprite(self) -> Picture {
        let paint = Paint::PLAIN.lit(self.viewers.is_on());
        let half = |side| u32::from(side != self.facing.clockwise());
        let chest = match self.pair {
            Some(side) => paint.draw("chest").fitted((2, 1)).cell(half(side), 0),
            None => paint.draw("chest"),
        };
        chest
            .with_if(TRAPPED, paint.draw("trap_latch"))
            .facing(self.facing)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn aim(self) -> Dir {
        Dir::Down
    }

    fn turn(&mut self, to: &dyn Fn(Dir) -> Dir) {
        (self.facing, self.pair) = (to(self.facing), self.pair.map(to));
    }

    fn read_entity(&mut self, entity: &Entries) {
        let along = |pair, own| entity(pair)?.checked_sub(entity(own)?);
        let offset = along("pairx", "x")
            .zip(along("pairz", "z"))
            .map(|(x, z)| Pos::flat(x, z));
        let side = Dir::HORIZONTAL
            .into_iter()
            .find(|dir| Some(dir.offset()) == offset);
        self.pair = side.or(self.pair);
        self.leads = self.pair.is_some() && entity("pairlead").map_or(self.leads, |lead| lead == 1);
    }

    fn write_entity(self, at: Pos) -> Vec<(&'static str, Entry)> {
        self.pair.map_or_else(Vec::new, |side| {
            vec![
                ("pairx", Entry::Int(at.x.wrapping_add(side.offset().x))),
                ("pairz", Entry::Int(at.z.wrapping_add(side.offset().z))),
                ("pairlead", Entry::Byte(self.leads.into())),
            ]
        })
    }

    fn update(self, cause: Update, cx: &mut impl Context) {
        let is_parted = match (cause, self.pair) {
            (Update::Landed, _) => true,
            (Update::Side(side), Some(pair)) => side == pair && self.other_half(cx).is_none(),
            _ => false,
        };
        if is_parted {
            cx.remember(Self {
                pair: None,
                leads: false,
                ..self
            });
        }
    }

    fn open(self, players: u16, cx: &mut impl Context) {
        let viewers = Strength::clamped(players.into());
        if viewers.is_on() != self.viewers.is_on() {
            cx.vibrate(Sound::switching(viewers.is_on()));
        }
        for pos in [cx.pos()].into_iter().chain(self.other_half(cx)) {
            cx.visit(pos, |mut part, cx| {
                if let Part::Chest(AnyChest { viewers: own, .. })
                | Part::TrappedChest(AnyChest { viewers: own, .. }) = &mut part
                {
                    *own = viewers;
                }
                cx.remember(part);
                cx.emit(part.strength().unwrap_or_default());
            });
        }
    }
}

impl<const TRAPPED: bool> AnyChest<TRAPPED> {
    const SINGLE: Self = Self {
        facing: Dir::South,
        pair: None,
        leads: false,
        viewers: Strength::MIN,
    };

    fn other_half(self, cx: &impl Context) -> Option<Pos> {
        let (side, pos) = (self.pair?, cx.pos().step(self.pair?));
        (cx.part_at(pos)?.half()?.pair == Some(side.opposite())).then_some(pos)
    }
}

/// How a chest is paired.
#[derive(Clone, Copy)]
pub(crate) struct Half {
    pub pair: Option<Dir>,
    pub leads: bool,
}

impl Part {
    /// How it is paired, if it is a chest.
    #[inline]
    pub(crate) fn half(self) -> Option<Half> {
        match self {
            Self::Chest(AnyChest { pair, leads, .. })
            | Self::TrappedChest(AnyChest { pair, leads, .. }) => Some(Half {
                pair: pair.filter(|side| side.is_horizontal()),
                leads,
            }),
            _ => None,
        }
    }

    pub(crate) fn paired(mut self, side: Dir, is_first: bool) -> Self {
        if let Self::Chest(AnyChest { pair, leads, .. })
        | Self::TrappedChest(AnyChest { pair, leads, .. }) = &mut self
        {
            (*pair, *leads) = (Some(side), is_first);
        }
        self
    }
}

impl Block {
    /// This new chest and one that stood on a side of it, as a pair, if they make one.
    pub(crate) fn joined_to(self, first: Self, side: Dir) -> Option<(Self, Self)> {
        let family = |chest: Self| {
            let name = chest.appearance.name();
            let is_single = chest.part.half()?.pair.is_none();
            is_single.then(|| {
                (
                    if name.ends_with("copper_chest") {
                        "copper"
                    } else {
                        name
                    },
                    chest.part.direction(),
                )
            })
        };
        let facing = self.part.direction()?;
        let is_beside = side != facing && side != facing.opposite();
        (is_beside && family(self)? == family(first)?).then(|| {
            (
                self.with_part(self.part.paired(side, false)),
                first.with_part(first.part.paired(side.opposite(), true)),
            )
        })
    }
}
