//! Walls, whose shape follows their neighbours. Observers see that, so a column of them is a wire.

use super::prelude::*;

/// A wall of any stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wall {
    pub post: bool,
    pub north: Reach,
    pub east: Reach,
    pub south: Reach,
    pub west: Reach,
}

/// How a wall reaches out to one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    None,
    Short,
    Tall,
}

const REACHES: [(Reach, &str); 3] = [
    (Reach::None, "none"),
    (Reach::Short, "short"),
    (Reach::Tall, "tall"),
];
const SIDES: [Dir; 4] = [Dir::North, Dir::East, Dir::South, Dir::West];

finite!(Reach => REACHES.map(|(reach, _)| reach));

impl Wall {
    fn new(post: bool, [north, east, south, west]: [Reach; 4]) -> Self {
        Self {
            post,
            north,
            east,
            south,
            west,
        }
    }

    /// In the order of [`SIDES`].
    fn arms(self) -> [Reach; 4] {
        [self.north, self.east, self.south, self.west]
    }

    /// The shape that its neighbours give it.
    fn shaped(cx: &impl Surroundings) -> Self {
        let above = cx.part_at(cx.pos().step(Dir::Up));
        let covers = |nth: usize| match above {
            Some(Part::Wall(wall)) => wall.arms()[nth] != Reach::None,
            Some(part) => {
                matches!(part, Part::Plate(_) | Part::Dust(_))
                    || part.material().height > 0
                        && matches!(
                            part.material().joint,
                            Joint::None | Joint::Face | Joint::Flap
                        )
            }
            None => false,
        };
        let arms = std::array::from_fn(|nth| {
            let other = cx.part_at(cx.pos().step(SIDES[nth]));
            let meets =
                |other: Part| Joint::Wall.meets(SIDES[nth], other.material().joint, other.aim());
            match other.is_some_and(meets) {
                false => Reach::None,
                true if covers(nth) => Reach::Tall,
                true => Reach::Short,
            }
        });
        let run = match arms {
            [a, Reach::None, b, Reach::None] | [Reach::None, a, Reach::None, b] if a == b => a,
            _ => Reach::None,
        };
        let post = match above {
            _ if run == Reach::None => true,
            Some(Part::Wall(wall)) => wall.post,
            _ => run == Reach::Short && above.is_some_and(|it| !it.material().yields),
        };
        Self::new(post, arms)
    }
}

impl Family for Wall {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "cobblestone_wall",
        "Wall",
        "Joins its neighbours. A change of shape runs down a column of walls, and observers see it.",
    )];
    const WATCHES_NEIGHBOURS: bool = true;
    const SAVES_TICKS: bool = true;
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        name.ends_with("_wall")
            .then_some(Self::new(false, [Reach::None; 4]))
    }

    fn name(self) -> &'static str {
        "cobblestone_wall"
    }

    fn every() -> Vec<Self> {
        every!(post, north, east, south, west)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.flag("wall_post_bit", &mut self.post);
        let arms = [
            &mut self.north,
            &mut self.east,
            &mut self.south,
            &mut self.west,
        ];
        for (side, arm) in SIDES.into_iter().zip(arms) {
            let names = REACHES.map(|(reach, name)| (reach, name.into()));
            codec.state(
                &format!("wall_connection_type_{side}"),
                arm,
                Table(names.into()),
            );
        }
    }

    fn material(self) -> Material {
        Material::PARTIAL.joined(Joint::Wall)
    }

    fn sprite(self) -> Picture {
        let joined = SIDES
            .into_iter()
            .zip(self.arms())
            .filter(|&(_, arm)| arm != Reach::None);
        let has_post = self.post || joined.clone().count() == 0;
        let arms = joined.fold(Picture::blank(), |wall, (side, arm)| {
            wall.with(
                Paint::dyed(if arm == Reach::Tall { STONE } else { GREY })
                    .draw("wall_arm")
                    .facing(side),
            )
        });
        arms.with_if(has_post, Paint::dyed(STONE).draw("wall_post"))
    }

    fn turn(&mut self, to: &dyn Fn(Dir) -> Dir) {
        let from = |side| {
            SIDES
                .into_iter()
                .position(|old| to(old) == side)
                .unwrap_or_default()
        };
        *self = Self::new(self.post, SIDES.map(|side| self.arms()[from(side)]));
    }

    fn update(self, cause: Update, cx: &mut impl Context) {
        match cause {
            Update::Placed | Update::Landed => self.scheduled_tick(cx),
            Update::Side(_) if cx.edition() == Edition::Bedrock && Self::shaped(cx) != self => {
                cx.schedule_by(1)
            }
            _ => {}
        }
    }

    fn shape_update(self, side: Dir, near: &impl Surroundings) -> Option<Self> {
        Some(if side == Dir::Down {
            self
        } else {
            Self::shaped(near)
        })
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        let shaped = Self::shaped(cx);
        if shaped != self {
            cx.show(shaped);
            cx.reshaped();
        }
    }
}
