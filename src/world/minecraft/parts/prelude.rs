//! All that a family's file uses.

pub(super) use itertools::iproduct;
pub(super) use serde::{Deserialize, Serialize};

pub(super) use super::{
    Context, EntityLayout, Entries, Entry, Family, Kind, PaletteEntry, Part, Support,
};
pub(super) use crate::world::{
    Dir, EventKind, Pos, Roles, StateValue, Tick,
    minecraft::{
        Delay, HEAD_ROTATION, Material, Mobility, NOON, Pitch, Strength, Substance,
        bedrock::{CARDINAL, Codec, FOUR_WAY, Table},
        ends_in,
        java::Properties,
    },
    sprite::{Paint, Picture, palette::*},
};

/// A state with few enough values to list them all.
pub(super) trait Finite: Sized {
    fn values() -> Vec<Self>;
}

macro_rules! finite {
    ($state:ty => $values:expr) => {
        impl Finite for $state {
            fn values() -> Vec<Self> {
                $values.into_iter().collect()
            }
        }
    };
}

/// Every value of `Self`, given the names of all its fields.
macro_rules! every {
    ($($field:ident),+) => {
        iproduct!($({ let $field = Finite::values(); $field }),+)
            .map(|($($field,)+)| Self { $($field),+ })
            .collect()
    };
}

pub(super) use {every, finite};

finite!(bool => [false, true]);
finite!(Dir => Dir::ALL);
finite!(Option<Dir> => Dir::ALL.map(Some).into_iter().chain([None]));
finite!(Strength => (0..=15).map(Strength::clamped));
finite!(Delay => (1..=4).map(Delay::clamped));
finite!(Pitch => (0..=24).map(Pitch::clamped));
