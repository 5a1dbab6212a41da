//! A Terraria tile as text, such as `terraria:logic_gate kind=xor`.
//!
//! States that have a name are spelled out, and `frame_x` and `frame_y` cover all the rest.

use super::{Flip, Frame, KINDS, Tile, TileId, catalogue::Choice};
use crate::world::{
    Colour, ParseBlockError, StateValue, States,
    text::{self, Spelling},
};

const NAMESPACE: &str = "terraria:";

fn choices(id: TileId) -> &'static [Choice] {
    id.kind().map_or(&[], |kind| kind.states)
}

/// Whether a name is Terraria's.
pub fn claims(name: &str) -> bool {
    name.starts_with(NAMESPACE)
        || (KINDS.iter()).any(|kind| !kind.needs_namespace && kind.name == name)
}

fn id_named(name: &str) -> Result<TileId, ParseBlockError> {
    let bare = name.strip_prefix(NAMESPACE).unwrap_or(name);
    let numbered = || Some(TileId(bare.strip_prefix("tile_")?.parse().ok()?));
    KINDS
        .iter()
        .find(|kind| kind.name == bare)
        .map(|kind| kind.id)
        .or_else(numbered)
        .ok_or_else(|| {
            let nearest = KINDS
                .iter()
                .min_by_key(|kind| text::distance(bare, kind.name));
            ParseBlockError::UnknownName {
                name: name.escape_debug().to_string(),
                nearest: format!("{NAMESPACE}{}", nearest.map_or("", |kind| kind.name)),
            }
        })
}

impl Tile {
    /// Its name, with `terraria:` in front.
    pub fn name(self) -> String {
        match self.id.kind() {
            Some(kind) => format!("{NAMESPACE}{}", kind.name),
            None => format!("{NAMESPACE}tile_{}", self.id.0),
        }
    }

    /// The key of its on-or-off state, unless its name already says.
    fn switch_key(self) -> Option<&'static str> {
        match self.flip()? {
            Flip::X(_) | Flip::Y(_) => self.behaviour().on_key(),
            Flip::Id(_) => None,
        }
    }

    fn named_states(self) -> States {
        let mut states = States::new();
        for choice in choices(self.id) {
            let index = if choice.is_column {
                self.frame.column()
            } else {
                self.frame.row()
            };
            let word = choice.words.get(index as usize);
            states.extend(word.map(|&word| (choice.key.to_owned(), word.into())));
        }
        states.extend(
            self.switch_key()
                .zip(self.is_on())
                .map(|(key, on)| (key.to_owned(), on.into())),
        );
        if (self.id.kind()).is_some_and(|kind| kind.colour_bits.is_some()) {
            let lit = self.lit_colours();
            states.extend(Colour::ALL.map(|colour| (colour.to_string(), lit.has(colour).into())));
        }
        states
    }

    fn with_named_state(self, key: &str, state: &StateValue) -> Result<Self, String> {
        if let Some(choice) = choices(self.id).iter().find(|choice| choice.key == key) {
            let index = choice
                .words
                .iter()
                .position(|&word| state.word() == Some(word));
            let index =
                index.ok_or_else(|| format!("expected one of {}", choice.words.join(", ")))?;
            let Frame { x, y } = Frame::at(index as i16, index as i16);
            let frame = if choice.is_column {
                Frame { x, ..self.frame }
            } else {
                Frame { y, ..self.frame }
            };
            return Ok(self.with_frame(frame));
        }
        let on = state
            .number()
            .filter(|bit| matches!(bit, 0 | 1))
            .ok_or("expected true or false")?
            == 1;
        Ok(match key.parse::<Colour>() {
            Ok(colour) if self.lit_colours().has(colour) != on => self.colour_toggled(colour),
            Ok(_) => self,
            Err(_) => self.switched(on),
        })
    }

    pub(in crate::world) fn from_spelling(spelling: Spelling) -> Result<Self, ParseBlockError> {
        let mut tile = Self::new(id_named(&spelling.name)?);
        let known = tile.named_states();
        let (frames, named): (Vec<_>, Vec<_>) = spelling
            .states
            .iter()
            .partition(|(key, _)| matches!(key.as_str(), "frame_x" | "frame_y"));
        for (key, state) in frames {
            let pixels = state.number().and_then(|number| i16::try_from(number).ok());
            let field = if key == "frame_x" {
                &mut tile.frame.x
            } else {
                &mut tile.frame.y
            };
            *field = pixels.ok_or_else(|| spelling.reject(key, "expected a number of pixels"))?;
        }
        for (key, state) in named {
            if !known.contains_key(key) {
                return Err(spelling.reject_unknown(key, &known));
            }
            tile = tile
                .with_named_state(key, state)
                .map_err(|reason| spelling.reject(key, reason))?;
        }
        Ok(tile)
    }

    /// Its frame, as the states that can stand for any other.
    pub(in crate::world) fn frame_states(self) -> [(String, StateValue); 2] {
        [("frame_x", self.frame.x), ("frame_y", self.frame.y)]
            .map(|(key, pixels)| (key.to_owned(), i32::from(pixels).into()))
    }

    /// Every named state, and the frames too where those do not say it all.
    pub(in crate::world) fn full_spelling(self) -> Spelling {
        let mut spelling = Spelling {
            name: self.name(),
            states: self.named_states(),
        };
        if Self::from_spelling(spelling.clone()) != Ok(self) {
            spelling.states.extend(self.frame_states());
        }
        spelling
    }

    pub(in crate::world) fn short_spelling(self) -> Spelling {
        let mut spelling = self.full_spelling();
        if spelling.states.contains_key("frame_x") {
            spelling.states.retain(|key, _| key.starts_with("frame_"));
        } else {
            let usual = Self::new(self.id).named_states();
            spelling
                .states
                .retain(|key, value| usual.get(key) != Some(value));
        }
        spelling
    }
}
