//! All that a family's file uses.

pub(super) use itertools::iproduct;
pub(super) use serde::{Deserialize, Serialize};

pub(super) use super::{
    Context, Counter, EntityLayout, Entries, Entry, Family, ItemContext, ItemLayout, Kind, Offer,
    PaletteEntry, Part, Support, Surroundings, Update,
};
pub(super) use crate::world::{
    Dir, Edition, EventKind, ItemStack, Pos, Roles, Sound, StateValue, Thing, Tick, Vibration,
    in_slot,
    minecraft::{
        Block, Delay, FULL_HEIGHT, Gap, HEAD_ROTATION, Instrument, Joint, Level, Material,
        Mobility, Pitch, Strength, Substance,
        bedrock::{CARDINAL, Codec, FOUR_WAY, Table},
        ends_in,
        java::Properties,
        names::{first_fit, fits},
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

/// Every value of `Self`, given the names of its fields. Those after a `;` keep their defaults.
macro_rules! every {
    ($($field:ident),+ $(; $($fixed:ident),+)?) => {
        iproduct!($({ let $field = Finite::values(); $field }),+)
            .map(|($($field,)+)| Self { $($field,)+ $($($fixed: Default::default()),+)? })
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
finite!(Level => (0..=8).map(Level::clamped));
