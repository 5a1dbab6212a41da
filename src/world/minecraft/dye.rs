//! The sixteen colours of beds, banners and signs.

use crate::world::StateValue;

/// A dye, in the order of the game's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::FromRepr)]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum Dye {
    White,
    Orange,
    Magenta,
    LightBlue,
    Yellow,
    Lime,
    Pink,
    Gray,
    LightGray,
    Cyan,
    Purple,
    Blue,
    Brown,
    Green,
    Red,
    Black,
}

impl Dye {
    /// The dye that a state names.
    pub fn of_state(state: &StateValue) -> Option<Self> {
        state.word()?.parse().ok()
    }

    /// Its usual number.
    pub fn number(self) -> u8 {
        self as u8
    }

    /// Its number on Bedrock's banners, which count from black.
    pub fn banner_number(self) -> u8 {
        Self::Black.number() - self.number()
    }
}
