//! The bell.

use super::prelude::*;

/// A bell. Each ring flips `toggled`, which is how observers notice it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bell {
    pub facing: Dir,
    pub attachment: Attachment,
    pub toggled: bool,
    pub powered: bool,
}

/// What a bell hangs from. The other names are Java's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attachment {
    #[serde(alias = "floor")]
    Standing,
    #[serde(alias = "ceiling")]
    Hanging,
    #[serde(alias = "single_wall")]
    Side,
    #[serde(alias = "double_wall")]
    Multiple,
}

/// Each with its name in Bedrock and in Java.
const ATTACHMENTS: [(Attachment, &str, &str); 4] = [
    (Attachment::Standing, "standing", "floor"),
    (Attachment::Hanging, "hanging", "ceiling"),
    (Attachment::Side, "side", "single_wall"),
    (Attachment::Multiple, "multiple", "double_wall"),
];

finite!(Attachment => ATTACHMENTS.map(|(attachment, ..)| attachment));

impl Family for Bell {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "bell",
        "Bell",
        "Rings when power comes on, or when you click it.",
    )];
    const IN_ENTITY: &[&str] = &["powered"];
    const ENTITY: Option<EntityLayout> = Some(("Bell", &[]));

    fn named(name: &str) -> Option<Self> {
        (name == "bell").then_some(Self {
            facing: Dir::North,
            attachment: Attachment::Standing,
            toggled: false,
            powered: false,
        })
    }

    fn name(self) -> &'static str {
        "bell"
    }

    fn every() -> Vec<Self> {
        every!(facing, attachment, toggled, powered)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        let directions = Table::numbered([Dir::North, Dir::East, Dir::South, Dir::West]);
        codec.state("direction", &mut self.facing, directions);
        let names = ATTACHMENTS.map(|(attachment, name, _)| (attachment, name.into()));
        codec.state("attachment", &mut self.attachment, Table(names.into()));
        codec.flag("toggle_bit", &mut self.toggled);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        let named = (ATTACHMENTS.into_iter()).find(|(.., name)| java.is("attachment", name));
        self.attachment = named.map_or(self.attachment, |(attachment, ..)| attachment);
        self.powered = java.flag("powered");
    }

    fn material(self) -> Material {
        Material::PARTIAL
    }

    fn java_material(self) -> Material {
        self.material().with(Mobility::Breaks)
    }

    /// No state of Bedrock's says that it is powered, so one that is loaded under power rings.
    fn strength(self) -> Option<Strength> {
        None
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(GOLD).shining(CREAM).lit(self.powered);
        let swing = if self.toggled { 1 } else { -1 };
        let bell = Picture::blank().with_at(paint.draw("bell"), 0, swing);
        bell.with(paint.draw("bell_beam")).facing(self.facing)
    }

    fn is_on(self) -> Option<bool> {
        Some(self.powered)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn start(self, cx: &mut impl Context) {
        cx.wake();
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        cx.wake();
    }

    fn block_update(self, cx: &mut impl Context) {
        if self.powered != cx.power().is_on() {
            cx.show(Self {
                powered: !self.powered,
                ..self
            });
            if !self.powered {
                cx.record(EventKind::Note);
            }
        }
    }

    fn entity_tick(self, cx: &mut impl Context) {
        let powered = if cx.edition() == Edition::Java {
            self.powered
        } else {
            cx.power().is_on()
        };
        match (self.powered, powered) {
            (false, true) => Self { powered, ..self }.click(cx),
            (true, false) => cx.remember(Self { powered, ..self }),
            _ => {}
        }
    }

    fn is_usable(self) -> bool {
        true
    }

    fn click(self, cx: &mut impl Context) {
        cx.show(Self {
            toggled: self.toggled ^ (cx.edition() == Edition::Bedrock),
            ..self
        });
        cx.record(EventKind::Note);
    }

    fn shoot(self, strength: Strength, cx: &mut impl Context) {
        if strength.is_on() {
            self.click(cx);
        }
    }
}
