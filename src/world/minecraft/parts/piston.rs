//! Pistons, their heads, and the cells that their loads move into. `redstone` plans the strokes.

use super::prelude::*;

/// A piston's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piston {
    pub facing: Dir,
    pub sticky: bool,
    pub arm: Arm,
}

/// The head of an extended piston.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PistonHead {
    pub facing: Dir,
    pub sticky: bool,
}

/// The cell that a pushed or pulled block is moving into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Moving;

/// Where a piston's arm is, in the order of Bedrock's `State`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    /// At rest, inside.
    #[default]
    Retracted,
    /// On its way out.
    Extending,
    /// At rest, outside.
    Extended,
    /// On its way in.
    Retracting,
}

finite!(Arm => [Self::Retracted, Self::Extending, Self::Extended, Self::Retracting]);

impl Arm {
    /// Whether it has a head in front of it.
    pub fn is_out(self) -> bool {
        matches!(self, Self::Extending | Self::Extended)
    }

    /// Whether it is in mid-stroke.
    pub fn is_moving(self) -> bool {
        matches!(self, Self::Extending | Self::Retracting)
    }
}

/// Sideways, Bedrock stores the opposite of where a piston pushes.
fn stored_facing(dir: Dir) -> Dir {
    if dir.is_horizontal() {
        dir.opposite()
    } else {
        dir
    }
}

impl Family for Piston {
    const KIND: Kind = Kind::Piston;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[
        (
            "sticky_piston",
            "Sticky piston",
            "Pushes up to 12 blocks when powered, and pulls one back.",
        ),
        ("piston", "Piston", "Pushes up to 12 blocks when powered."),
    ];
    const IN_NAME: &[&str] = &["sticky"];
    const IN_ENTITY: &[&str] = &["arm"];
    const ENTITY: Option<EntityLayout> = Some((
        "PistonArm",
        &[
            "State",
            "NewState",
            "Progress",
            "LastProgress",
            "Sticky",
            "AttachedBlocks",
            "BreakBlocks",
            "isMovable",
        ],
    ));

    fn named(name: &str) -> Option<Self> {
        matches!(name, "piston" | "sticky_piston").then(|| Self {
            facing: Dir::East,
            sticky: name != "piston",
            arm: Arm::Retracted,
        })
    }

    fn name(self) -> &'static str {
        if self.sticky {
            "sticky_piston"
        } else {
            "piston"
        }
    }

    fn every() -> Vec<Self> {
        every!(facing, sticky, arm)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.facing, stored_facing);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        if java.flag("extended") {
            self.arm = Arm::Extended;
        }
    }

    fn material(self) -> Material {
        match self.arm {
            Arm::Retracted => Material::GLASS,
            _ => Material::GLASS.with(Mobility::Immovable),
        }
    }

    fn java_material(self) -> Material {
        Material {
            holds_dust: self.is_sturdy(Dir::Up),
            ..self.material()
        }
    }

    fn is_sturdy(self, face: Dir) -> bool {
        self.arm == Arm::Retracted || face == self.facing.opposite()
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.arm.is_out()))
    }

    /// Sculk hears a stroke in the tick after it starts.
    fn scheduled_tick(self, cx: &mut impl Context) {
        cx.vibrate(Sound::switching(self.arm.is_out()));
    }

    fn sprite(self) -> Picture {
        let (Self { facing, sticky, .. }, paint) = (self, Paint::dyed(GREY));
        let retracted = self.arm == Arm::Retracted;
        let head = |facing| PistonHead { facing, sticky }.sprite();
        match facing {
            Dir::Up if retracted => head(facing),
            Dir::Up => paint.draw("casing").with(paint.draw("piston_socket")),
            Dir::Down => paint
                .draw("casing")
                .with_if(sticky, paint.draw("piston_pad"))
                .with_if(!retracted, paint.draw("charged"))
                .with(Picture::pointer(facing)),
            _ if retracted => head(Dir::North).with(paint.draw("piston")).facing(facing),
            _ => paint
                .draw("piston_rod")
                .with(paint.draw("piston"))
                .facing(facing),
        }
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn needs_power(self) -> bool {
        true
    }

    fn partner_side(self) -> Option<Dir> {
        self.arm.is_out().then_some(self.facing)
    }

    fn is_partner(self, other: Part) -> bool {
        matches!(other, Part::PistonHead(head) if head.facing == self.facing)
    }

    fn read_entity(&mut self, entity: &Entries) {
        let stored = entity("State").and_then(|state| Arm::values().get(state as usize).copied());
        self.arm = stored.unwrap_or(self.arm);
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        let (last, progress) = match self.arm {
            Arm::Retracted => (0.0, 0.0),
            Arm::Extending => (0.0, 0.5),
            Arm::Extended => (1.0, 1.0),
            Arm::Retracting => (1.0, 0.5),
        };
        vec![
            ("State", Entry::Byte(self.arm as u8)),
            ("NewState", Entry::Byte(self.arm as u8)),
            ("Progress", Entry::Float(progress)),
            ("LastProgress", Entry::Float(last)),
            ("Sticky", Entry::Byte(self.sticky.into())),
            ("AttachedBlocks", Entry::EmptyList),
            ("BreakBlocks", Entry::EmptyList),
            (
                "isMovable",
                Entry::Byte((self.arm == Arm::Retracted).into()),
            ),
        ]
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        cx.wake();
    }
}

impl Family for PistonHead {
    const KIND: Kind = Kind::Plain;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[];
    const SHORT_NAMES: &[(&str, &str)] = &[
        ("piston_head", "piston_arm_collision"),
        ("sticky_piston_head", "sticky_piston_arm_collision"),
    ];
    const OTHER_NAMES: &[(&str, &str)] = &[
        ("pistonarmcollision", "piston_arm_collision"),
        ("stickypistonarmcollision", "sticky_piston_arm_collision"),
    ];
    const IN_NAME: &[&str] = &["sticky"];

    fn named(name: &str) -> Option<Self> {
        let sticky = match name {
            "piston_arm_collision" => false,
            "sticky_piston_arm_collision" => true,
            _ => return None,
        };
        Some(Self {
            facing: Dir::East,
            sticky,
        })
    }

    fn name(self) -> &'static str {
        if self.sticky {
            "sticky_piston_arm_collision"
        } else {
            "piston_arm_collision"
        }
    }

    fn every() -> Vec<Self> {
        every!(facing, sticky)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.facing, stored_facing);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
    }

    fn material(self) -> Material {
        Material::PARTIAL.with(Mobility::Immovable)
    }

    fn java_material(self) -> Material {
        Material {
            holds_dust: self.is_sturdy(Dir::Up),
            ..self.material()
        }
    }

    fn is_sturdy(self, face: Dir) -> bool {
        face == self.facing
    }

    fn sprite(self) -> Picture {
        let (Self { facing, sticky }, draw) = (self, |name| Paint::PLAIN.draw(name));
        if facing.is_horizontal() {
            let head = draw("piston_rod").with(draw("piston_head"));
            head.with_if(sticky, draw("slime_cap")).facing(facing)
        } else {
            let face = draw("piston_face").with_if(sticky, draw("piston_pad"));
            face.with_if(facing == Dir::Down, Picture::pointer(facing))
        }
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn partner_side(self) -> Option<Dir> {
        Some(self.facing.opposite())
    }

    fn is_partner(self, other: Part) -> bool {
        matches!(other, Part::Piston(body) if body.partner_side() == Some(self.facing))
    }
}

impl Family for Moving {
    const KIND: Kind = Kind::Moving;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[];
    const OTHER_NAMES: &[(&str, &str)] = &[
        ("movingblock", "moving_block"),
        ("moving_piston", "moving_block"),
    ];

    fn named(name: &str) -> Option<Self> {
        (name == "moving_block").then_some(Self)
    }

    fn name(self) -> &'static str {
        "moving_block"
    }

    fn every() -> Vec<Self> {
        vec![Self]
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn material(self) -> Material {
        Material::PARTIAL.with(Mobility::Immovable)
    }

    fn sprite(self) -> Picture {
        Picture::blank()
    }
}
