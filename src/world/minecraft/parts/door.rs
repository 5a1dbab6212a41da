//! Doors, trapdoors and fence gates.

use super::prelude::*;

/// Half a door; `facing` is the way that its placer looked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Door {
    pub facing: Dir,
    pub open: bool,
    pub upper: bool,
    pub right_hinge: bool,
    pub iron: bool,
    pub powered: bool,
}

/// A trapdoor, hinged opposite to `facing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trapdoor {
    pub facing: Dir,
    pub open: bool,
    pub upper: bool,
    pub iron: bool,
    pub powered: bool,
}

/// A fence gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FenceGate {
    pub facing: Dir,
    pub open: bool,
    pub in_wall: bool,
    pub powered: bool,
}

/// Shows a door, a trapdoor or a gate, and says whether it has moved. Sculk hears that.
fn swing(was_open: bool, part: impl Into<Part>, cx: &mut impl Context) -> bool {
    let part = part.into();
    let has_moved = part.is_on() != Some(was_open);
    if has_moved {
        cx.show(part);
        cx.vibrate(Sound::switching(!was_open));
    }
    has_moved
}

/// Shows one whose power has changed under Java's rules, whether or not that moves it.
fn follow(was_open: bool, part: impl Into<Part> + Copy, cx: &mut impl Context) {
    if !swing(was_open, part, cx) {
        cx.show(part);
    }
}

fn wood_or_iron(iron: bool) -> Paint {
    Paint::dyed(if iron { SILVER } else { WOOD })
}

impl Family for Door {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[
        (
            "wooden_door",
            "Door",
            "Opens while powered, or by a click. It is two layers tall.",
        ),
        (
            "iron_door",
            "Iron door",
            "Opens only while powered. It is two layers tall.",
        ),
    ];
    const OTHER_NAMES: &[(&str, &str)] = &[("oak_door", "wooden_door")];
    const IN_NAME: &[&str] = &["iron"];
    const FLICKERS: bool = true;
    const IGNORES_FIRST_POWER: bool = true;
    const IN_JAVA: &[&str] = &["powered"];
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        name.ends_with("_door").then(|| Self {
            facing: Dir::East,
            open: false,
            upper: false,
            right_hinge: false,
            iron: name.starts_with("iron_"),
            powered: false,
        })
    }

    fn name(self) -> &'static str {
        if self.iron {
            "iron_door"
        } else {
            "wooden_door"
        }
    }

    fn every() -> Vec<Self> {
        every!(facing, open, upper, right_hinge, iron; powered)
    }

    fn pose(self) -> Self {
        Self {
            powered: false,
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        let looked = Table::numbered([Dir::East, Dir::South, Dir::West, Dir::North]);
        codec.former("direction", &mut self.facing, looked);
        codec.state(CARDINAL, &mut self.facing, Table::named(Dir::clockwise));
        codec.flag("open_bit", &mut self.open);
        codec.flag("upper_block_bit", &mut self.upper);
        codec.flag("door_hinge_bit", &mut self.right_hinge);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        self.powered = java.flag("powered");
        (self.open, self.upper) = (java.flag("open"), java.is("half", "upper"));
        self.right_hinge = java.is("hinge", "right");
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn support(self) -> Support {
        if self.upper {
            Support::None
        } else {
            Support::Floor
        }
    }

    fn sprite(self) -> Picture {
        let paint = wood_or_iron(self.iron);
        let leaf = match self.open {
            true => paint.draw("door").facing(Dir::West).mirrored_if(true),
            false => paint.draw("door"),
        };
        paint
            .draw("door_swing")
            .with(leaf)
            .mirrored_if(self.right_hinge)
            .facing(self.facing)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn is_on(self) -> Option<bool> {
        Some(self.open)
    }

    fn partner_side(self) -> Option<Dir> {
        Some(if self.upper { Dir::Down } else { Dir::Up })
    }

    fn is_partner(self, other: Part) -> bool {
        matches!(other, Part::Door(other) if other.upper != self.upper)
    }

    fn placed_with(self) -> Option<Part> {
        (!self.upper).then(|| {
            Self {
                upper: true,
                ..self
            }
            .into()
        })
    }

    fn remembering(self, powered: bool) -> Self {
        Self { powered, ..self }
    }

    fn block_update(self, cx: &mut impl Context) {
        let powered = cx.power().is_on() || cx.partner().is_some_and(|(_, power)| power.is_on());
        if powered != self.powered {
            follow(
                self.open,
                Self {
                    powered,
                    open: powered,
                    ..self
                },
                cx,
            );
        }
    }

    fn shape_update(self, side: Dir, near: &impl Surroundings) -> Option<Self> {
        match near.part_at(near.pos().step(side)) {
            _ if Some(side) != self.partner_side() => Some(self),
            Some(Part::Door(other)) if other.upper != self.upper => Some(Self {
                upper: self.upper,
                ..other
            }),
            _ => None,
        }
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        let other_is_on = cx.partner().is_some_and(|(_, power)| power.is_on());
        self.set_open(cx.power().is_on() || other_is_on, cx);
    }

    fn turn(&mut self, to: &dyn Fn(Dir) -> Dir) {
        self.facing = to(self.facing);
        self.right_hinge ^= to(Dir::East) != to(Dir::North).clockwise();
    }

    fn is_usable(self) -> bool {
        !self.iron
    }

    fn click(self, cx: &mut impl Context) {
        if !self.iron {
            self.set_open(!self.open, cx);
        }
    }
}

impl Door {
    fn set_open(self, open: bool, cx: &mut impl Context) {
        swing(self.open, Self { open, ..self }, cx);
        if let Some((Part::Door(other), _)) = cx.partner() {
            cx.show_partner(Self { open, ..other });
        }
    }
}

impl Family for Trapdoor {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "trapdoor",
        "Trapdoor",
        "Opens while powered, or by a click.",
    )];
    const OTHER_NAMES: &[(&str, &str)] = &[("oak_trapdoor", "trapdoor")];
    const IN_NAME: &[&str] = &["iron"];
    const FLICKERS: bool = true;
    const IGNORES_FIRST_POWER: bool = true;
    const IN_JAVA: &[&str] = &["powered"];
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        ends_in(name, "trapdoor").then(|| Self {
            facing: Dir::East,
            open: false,
            upper: false,
            iron: name.starts_with("iron_"),
            powered: false,
        })
    }

    fn name(self) -> &'static str {
        if self.iron {
            "iron_trapdoor"
        } else {
            "trapdoor"
        }
    }

    fn every() -> Vec<Self> {
        every!(facing, open, upper, iron; powered)
    }

    fn pose(self) -> Self {
        Self {
            powered: false,
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        let sides = Table::numbered([Dir::East, Dir::West, Dir::South, Dir::North]);
        codec.state("direction", &mut self.facing, sides);
        codec.flag("open_bit", &mut self.open);
        codec.flag("upside_down_bit", &mut self.upper);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        self.powered = java.flag("powered");
        (self.open, self.upper) = (java.flag("open"), java.is("half", "top"));
    }

    fn material(self) -> Material {
        match (self.open, self.upper) {
            (true, _) => Material::PARTIAL.lowered(0).joined(Joint::Flap),
            (false, true) => Material::PARTIAL,
            (false, false) => Material::PARTIAL.lowered(3),
        }
    }

    fn java_material(self) -> Material {
        Material {
            holds_dust: self.upper && !self.open,
            ..self.material()
        }
    }

    fn sprite(self) -> Picture {
        let paint = wood_or_iron(self.iron);
        match self.open {
            true => paint
                .draw("outline")
                .with(paint.draw("door"))
                .facing(self.facing),
            false => paint.draw("trapdoor"),
        }
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn is_on(self) -> Option<bool> {
        Some(self.open)
    }

    fn needs_power(self) -> bool {
        self.iron
    }

    fn remembering(self, powered: bool) -> Self {
        Self { powered, ..self }
    }

    fn block_update(self, cx: &mut impl Context) {
        let powered = cx.power().is_on();
        if powered != self.powered {
            follow(
                self.open,
                Self {
                    powered,
                    open: powered,
                    ..self
                },
                cx,
            );
        }
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        self.set_open(cx.power().is_on(), cx);
    }

    fn is_usable(self) -> bool {
        !self.iron
    }

    fn click(self, cx: &mut impl Context) {
        if !self.iron {
            self.set_open(!self.open, cx);
        }
    }
}

impl Trapdoor {
    fn set_open(self, open: bool, cx: &mut impl Context) {
        if swing(self.open, Self { open, ..self }, cx) {
            cx.reshaped();
        }
    }
}

impl Family for FenceGate {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "fence_gate",
        "Fence gate",
        "Opens while powered, or by a click.",
    )];
    const OTHER_NAMES: &[(&str, &str)] = &[("oak_fence_gate", "fence_gate")];
    const IGNORES_FIRST_POWER: bool = true;
    const IN_JAVA: &[&str] = &["powered"];
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        ends_in(name, "fence_gate").then_some(Self {
            facing: Dir::East,
            open: false,
            in_wall: false,
            powered: false,
        })
    }

    fn name(self) -> &'static str {
        "fence_gate"
    }

    fn every() -> Vec<Self> {
        every!(facing, open, in_wall; powered)
    }

    fn pose(self) -> Self {
        Self {
            powered: false,
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.former("direction", &mut self.facing, Table::numbered(FOUR_WAY));
        codec.state(CARDINAL, &mut self.facing, Table::named(|dir| dir));
        codec.flag("open_bit", &mut self.open);
        codec.flag("in_wall_bit", &mut self.in_wall);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        self.powered = java.flag("powered");
        (self.open, self.in_wall) = (java.flag("open"), java.flag("in_wall"));
    }

    fn material(self) -> Material {
        let height = if self.open { 0 } else { FULL_HEIGHT };
        Material::PARTIAL.lowered(height).joined(Joint::Gate)
    }

    fn sprite(self) -> Picture {
        let name = if self.open {
            "open_fence_gate"
        } else {
            "fence_gate"
        };
        Paint::dyed(WOOD).draw(name).facing(self.facing)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn is_on(self) -> Option<bool> {
        Some(self.open)
    }

    fn remembering(self, powered: bool) -> Self {
        Self { powered, ..self }
    }

    fn block_update(self, cx: &mut impl Context) {
        let powered = cx.power().is_on();
        if powered != self.powered {
            follow(
                self.open,
                Self {
                    powered,
                    open: powered,
                    ..self
                },
                cx,
            );
        }
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        self.set_open(cx.power().is_on(), cx);
    }

    fn is_usable(self) -> bool {
        true
    }

    fn click(self, cx: &mut impl Context) {
        self.set_open(!self.open, cx);
    }
}

impl FenceGate {
    fn set_open(self, open: bool, cx: &mut impl Context) {
        if swing(self.open, Self { open, ..self }, cx) {
            cx.reshaped();
        }
    }
}
