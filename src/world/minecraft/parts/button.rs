//! Buttons of stone and of wood.

use super::prelude::*;

/// The checks that an arrow outlasts in a button: it vanishes after a minute.
const ARROW_CHECKS: u16 = 39;

/// A button; a wooden one stays down for longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Button {
    pub support: Dir,
    pub pressed: bool,
    pub wooden: bool,
}

impl Family for Button {
    const KIND: Kind = Kind::Switch;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[
        (
            "stone_button",
            "Stone button",
            "Gives power for one second. Click it.",
        ),
        (
            "wooden_button",
            "Wooden button",
            "Gives power for a second and a half. Click it.",
        ),
    ];
    const OTHER_NAMES: &[(&str, &str)] = &[("oak_button", "wooden_button")];
    const IN_NAME: &[&str] = &["wooden"];
    const IS_BINARY: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        name.ends_with("_button").then(|| Self {
            support: Dir::Down,
            pressed: false,
            wooden: !name.contains("stone_"),
        })
    }

    fn name(self) -> &'static str {
        if self.wooden {
            "wooden_button"
        } else {
            "stone_button"
        }
    }

    fn every() -> Vec<Self> {
        every!(support, pressed, wooden)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.support, Dir::opposite);
        codec.flag("button_pressed_bit", &mut self.pressed);
    }

    fn java(&mut self, java: &Properties) {
        (self.support, self.pressed) = (java.support(), java.flag("powered"));
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn support(self) -> Support {
        Support::Side(self.support)
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.pressed))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(if self.wooden { WOOD } else { SILVER }).lit(self.pressed);
        let button = paint.draw(if self.pressed { "pressed" } else { "button" });
        match self.support.is_horizontal() {
            true => Picture::blank().with_at(button, 0, -6).facing(self.support),
            false => button.hanging_if(self.support == Dir::Up),
        }
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.support)
    }

    fn start(self, cx: &mut impl Context) {
        if self.pressed {
            cx.schedule(if self.wooden { 30 } else { 20 });
        }
    }

    fn is_usable(self) -> bool {
        true
    }

    fn click(self, cx: &mut impl Context) {
        if !cx.power().is_on() {
            let pressed = Self {
                pressed: true,
                ..self
            };
            cx.switch_aloud(pressed);
            pressed.start(cx);
        }
    }

    /// It comes up, unless an arrow still holds it.
    fn scheduled_tick(self, cx: &mut impl Context) {
        match cx.load() {
            0 => cx.switch_aloud(Self {
                pressed: false,
                ..self
            }),
            checks => {
                cx.set_load(checks - 1);
                self.start(cx);
            }
        }
    }

    fn shoot(self, strength: Strength, cx: &mut impl Context) {
        let sticks = self.wooden && strength.is_on();
        cx.set_load(if sticks { ARROW_CHECKS } else { 0 });
        if sticks {
            self.click(cx);
        }
    }
}
