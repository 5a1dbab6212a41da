//! Java's text components, as Bedrock's text with `§` codes.

use serde_json::Value;

use super::{DataVersion, Translator};
use crate::formats::nbt::{Kind, Tag};

/// The named colours, in the order of their codes.
#[rustfmt::skip]
const COLOURS: [&str; 16] = [
    "black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray",
    "dark_gray", "blue", "green", "aqua", "red", "light_purple", "yellow", "white",
];
/// Bedrock cannot underline text or strike it through.
const EFFECTS: [(&str, char); 3] = [("obfuscated", 'k'), ("bold", 'l'), ("italic", 'o')];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Style {
    colour: Option<char>,
    effects: [bool; EFFECTS.len()],
}

impl Style {
    /// The style of a component inside one of this style.
    fn within(mut self, component: &Value) -> Self {
        if let Some(colour) = component["color"].as_str() {
            let code = COLOURS.iter().position(|&known| known == colour);
            self.colour = code.and_then(|code| char::from_digit(code as u32, 16));
        }
        for (on, (key, _)) in self.effects.iter_mut().zip(EFFECTS) {
            let given = &component[key];
            let from_byte = given.as_i64().map(|byte| byte != 0);
            *on = given.as_bool().or(from_byte).unwrap_or(*on);
        }
        self
    }
}

/// Text being put together, and the style that its end is in.
#[derive(Default)]
struct Styled(String, Style);

impl Styled {
    fn push(&mut self, text: &str, style: Style) {
        let Self(all, current) = self;
        if !text.is_empty() && style != *current {
            let reset = (*current != Style::default()).then_some('r');
            let effects = EFFECTS.iter().zip(style.effects).filter(|&(_, on)| on);
            let effects = effects.map(|(&(_, code), _)| code);
            for code in reset.into_iter().chain(style.colour).chain(effects) {
                all.extend(['§', code]);
            }
            *current = style;
        }
        all.push_str(text);
    }

    fn add(&mut self, component: &Value, outer: Style) {
        match component {
            Value::Null => {}
            Value::String(text) => self.push(text, outer),
            Value::Bool(_) | Value::Number(_) => self.push(&component.to_string(), outer),
            // The rest of a list takes the style of its first part.
            Value::Array(parts) => {
                let style = parts.first().map_or(outer, |first| outer.within(first));
                parts.iter().for_each(|part| self.add(part, style));
            }
            Value::Object(entries) => {
                let style = outer.within(component);
                // A list of mixed kinds wraps its strings under an empty name.
                let keys = ["text", "", "fallback", "translate", "keybind"];
                let own = keys.iter().find_map(|&key| entries.get(key));
                let extra = component["extra"].as_array().into_iter().flatten();
                for part in own.into_iter().chain(extra) {
                    self.add(part, style);
                }
            }
        }
    }
}

fn as_json(tag: Tag) -> Value {
    match tag.kind() {
        Kind::Text => Value::from(tag.text()),
        Kind::List => Value::from_iter(tag.items().map(as_json)),
        Kind::Compound => Value::from_iter(tag.entries().map(|(key, tag)| (key, as_json(tag)))),
        _ => Value::from(tag.int()),
    }
}

impl Translator {
    /// The text of some components, each on a line of its own. Empty lines at the end are dropped.
    pub(super) fn lines<'a>(&self, lines: impl IntoIterator<Item = Tag<'a>>) -> String {
        let may_be_json = self.version < Some(DataVersion::NBT_TEXT);
        let mut styled = Styled::default();
        for line in lines {
            let json = line.text().filter(|_| may_be_json);
            let parsed = json.and_then(|json| serde_json::from_str(&json).ok());
            styled.add(&parsed.unwrap_or_else(|| as_json(line)), Style::default());
            styled.0.push('\n');
        }
        styled.0.trim_end_matches('\n').to_owned()
    }
}
