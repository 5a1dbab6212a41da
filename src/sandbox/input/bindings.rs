//! Which keys and buttons ask for which [`Control`], read from RON.

use std::{collections::BTreeMap, fmt, path::Path, str::FromStr};

use anyhow::Context;
use bevy::{
    prelude::*,
    reflect::{DynamicEnum, Typed},
};
use leafwing_input_manager::prelude::*;
use serde::Deserialize;

use super::Control;
use crate::formats;

const DEFAULTS: &str = include_str!("../../../assets/bindings.ron");

const MODIFIERS: [(&str, ModifierKey); 4] = [
    ("Ctrl", ModifierKey::Control),
    ("Shift", ModifierKey::Shift),
    ("Alt", ModifierKey::Alt),
    ("Cmd", ModifierKey::Super),
];

/// The inputs whose names are not those of [`KeyCode`].
const NAMED: [(&str, KeyOrButton); 18] = [
    ("Click", KeyOrButton::Mouse(MouseButton::Left)),
    ("Right-click", KeyOrButton::Mouse(MouseButton::Right)),
    ("Middle-click", KeyOrButton::Mouse(MouseButton::Middle)),
    ("Back-click", KeyOrButton::Mouse(MouseButton::Back)),
    ("Forward-click", KeyOrButton::Mouse(MouseButton::Forward)),
    ("Wheel up", KeyOrButton::Wheel(MouseScrollDirection::UP)),
    ("Wheel down", KeyOrButton::Wheel(MouseScrollDirection::DOWN)),
    (".", KeyOrButton::Key(KeyCode::Period)),
    (",", KeyOrButton::Key(KeyCode::Comma)),
    ("[", KeyOrButton::Key(KeyCode::BracketLeft)),
    ("]", KeyOrButton::Key(KeyCode::BracketRight)),
    ("=", KeyOrButton::Key(KeyCode::Equal)),
    ("-", KeyOrButton::Key(KeyCode::Minus)),
    ("`", KeyOrButton::Key(KeyCode::Backquote)),
    ("/", KeyOrButton::Key(KeyCode::Slash)),
    (";", KeyOrButton::Key(KeyCode::Semicolon)),
    ("'", KeyOrButton::Key(KeyCode::Quote)),
    ("\\", KeyOrButton::Key(KeyCode::Backslash)),
];

/// What a name leaves out of a [`KeyCode`]: `A` is `KeyA`, and `Up` is `ArrowUp`.
const KEY_PREFIXES: [&str; 4] = ["Key", "Digit", "Arrow", ""];

/// The bindings of every control.
#[derive(Resource, Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Control, Vec<Binding>>);

impl Default for Bindings {
    fn default() -> Self {
        ron::from_str(DEFAULTS).expect("the built-in bindings are tested")
    }
}

impl Bindings {
    /// The built-in bindings, changed by the user's file if there is one.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let mut bindings = Self::default();
        if path.exists() {
            let own: Self = formats::parse_ron(&formats::read_text(path)?)
                .with_context(|| format!("cannot use the bindings in {}", path.display()))?;
            // A key that the user gives to one control no longer does its usual job.
            for usual in bindings.0.values_mut() {
                usual.retain(|binding| !own.0.values().flatten().any(|taken| taken == binding));
            }
            bindings.0.extend(own.0);
        }
        Ok(bindings)
    }

    /// The bindings of a control.
    pub fn of(&self, control: Control) -> &[Binding] {
        self.0.get(&control).map_or(&[], Vec::as_slice)
    }

    /// The name of a control's first binding, or nothing.
    pub fn shortcut(&self, control: Control) -> String {
        self.of(control)
            .first()
            .map(Binding::to_string)
            .unwrap_or_default()
    }

    pub(super) fn input_map(&self) -> InputMap<Control> {
        let mut map = InputMap::default();
        for (&control, bindings) in &self.0 {
            for binding in bindings {
                map.insert_boxed(control, binding.buttonlike(ModifierKey::Control));
                if cfg!(target_os = "macos") {
                    map.insert_boxed(control, binding.buttonlike(ModifierKey::Super));
                }
            }
        }
        map
    }
}

/// An input with the modifiers that must be held.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Binding {
    /// The modifiers, in a fixed order.
    pub modifiers: Vec<ModifierKey>,
    /// The key or button.
    pub input: KeyOrButton,
}

/// A key, a mouse button or a turn of the wheel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyOrButton {
    /// A key.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// The wheel.
    Wheel(MouseScrollDirection),
}

impl Binding {
    /// The binding as leafwing's input, with `ctrl` standing for Ctrl.
    fn buttonlike(&self, ctrl: ModifierKey) -> Box<dyn Buttonlike> {
        // Only a plain input yields to a chord that holds it; a chord of one would not.
        fn chord(
            held: ButtonlikeChord,
            plain: bool,
            input: impl Buttonlike,
        ) -> Box<dyn Buttonlike> {
            if plain {
                Box::new(input)
            } else {
                Box::new(held.with(input))
            }
        }
        let plain = self.modifiers.is_empty();
        let held = self.modifiers.iter();
        let held = ButtonlikeChord::new(held.map(|&key| {
            if key == ModifierKey::Control {
                ctrl
            } else {
                key
            }
        }));
        match self.input {
            KeyOrButton::Key(key) => chord(held, plain, key),
            KeyOrButton::Mouse(button) => chord(held, plain, button),
            KeyOrButton::Wheel(direction) => chord(held, plain, direction),
        }
    }
}

impl TryFrom<String> for Binding {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut names: Vec<&str> = text.split('+').map(str::trim).collect();
        let input = names.pop().unwrap_or_default().parse()?;
        let modifiers = MODIFIERS.iter().filter(|(known, _)| {
            names
                .extract_if(.., |name| name.eq_ignore_ascii_case(known))
                .count()
                > 0
        });
        let modifiers = modifiers.map(|&(_, key)| key).collect();
        match names.first() {
            Some(name) => Err(format!("`{name}` is not Ctrl, Shift, Alt or Cmd")),
            None => Ok(Self { modifiers, input }),
        }
    }
}

impl FromStr for KeyOrButton {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let key = || {
            let mut keys = KeyCode::type_info().as_enum().ok()?.variant_names().iter();
            let key = keys.find(|key| {
                [key, short_name(key)]
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(name))
            })?;
            KeyCode::from_reflect(&DynamicEnum::new(*key, ())).map(Self::Key)
        };
        let named = NAMED
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name));
        let input = named.map(|&(_, input)| input).or_else(key);
        input.ok_or_else(|| format!("there is no key or button `{name}`"))
    }
}

fn short_name(key: &str) -> &str {
    KEY_PREFIXES
        .iter()
        .find_map(|prefix| key.strip_prefix(prefix))
        .unwrap_or(key)
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, _) in MODIFIERS
            .iter()
            .filter(|(_, key)| self.modifiers.contains(key))
        {
            write!(f, "{name}+")?;
        }
        match (
            NAMED.iter().find(|(_, input)| *input == self.input),
            self.input,
        ) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyOrButton::Key(key)) => f.write_str(short_name(&format!("{key:?}"))),
            (None, input) => write!(f, "{input:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_has_a_label_and_a_binding_that_reads_back() {
        let bindings = Bindings::default();
        for &control in Control::ALL {
            assert_ne!(control.label(), "");
            let first = Binding::try_from(bindings.shortcut(control));
            assert_eq!(first.as_ref(), Ok(&bindings.of(control)[0]));
        }
    }

    #[test]
    fn case_spacing_and_order_do_not_matter() {
        let read = |text: &str| Binding::try_from(text.to_owned()).map(|read| read.to_string());
        assert_eq!(read("shift + CTRL + keyz"), Ok("Ctrl+Shift+Z".to_owned()));
        assert_eq!(
            read("Ctrl+Zed"),
            Err("there is no key or button `Zed`".to_owned())
        );
    }
}
