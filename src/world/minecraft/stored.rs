//! A block as Bedrock stores it, whichever spelling it came in.

use itertools::Itertools;

use super::{Block, Part, names, rules, states};
use crate::world::{ParseBlockError, StateValue, States, text::Spelling};

/// The version of Bedrock's spelling that [`Stored`] blocks are in: 1.21.60.33.
pub const BLOCK_VERSION: i32 = i32::from_be_bytes([1, 21, 60, 33]);
/// The state of a block that stands in water. Bedrock keeps the water in a layer of its own.
pub const WATERLOGGED: &str = "waterlogged";
/// How far a head on the floor is turned, in sixteenths of a circle.
pub const HEAD_ROTATION: &str = "head_rotation";

/// A block as Bedrock stores it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stored {
    /// Its name, without `minecraft:`.
    pub name: String,
    /// Every state that the game has for it.
    pub states: States,
    /// The states that the game keeps in its block entity, such as a bed's colour.
    pub in_entity: States,
    /// Whether it stands in water.
    pub waterlogged: bool,
    /// The states that neither edition has for it.
    pub unknown: States,
}

impl Stored {
    /// The block with a name and states from either edition, unless Bedrock has nothing like it.
    /// A name that both editions use means Bedrock's block, and an unlisted one is left as it is.
    pub fn of(name: &str, mut states: States) -> Option<Self> {
        let mut stored = Self::default();
        let is_listed = names::is_listed(name);
        (stored.name, states) = if is_listed {
            rules::respell(name, states)
        } else {
            (name.to_owned(), states)
        };
        if let Some(flag @ (0 | 1)) = states.get(WATERLOGGED).and_then(|flag| flag.number()) {
            stored.waterlogged = flag == 1;
            states.remove(WATERLOGGED);
        }
        if !is_listed {
            return Some(Self { states, ..stored });
        }
        for state in states::of(&stored.name) {
            let given = states.get(state.key).and_then(|value| state.fit(value));
            if given.is_some() {
                states.remove(state.key);
            }
            let key = state.key.to_owned();
            if state.in_entity {
                stored.in_entity.extend(given.map(|value| (key, value)));
            } else {
                let value = given.unwrap_or_else(|| state.usual());
                stored.states.insert(key, value);
            }
        }
        stored.unknown = states;
        names::is_bedrocks(&stored.name).then_some(stored)
    }

    fn all_states(self) -> States {
        let mut states = self.states;
        states.extend(self.in_entity);
        states.extend((self.waterlogged).then(|| (WATERLOGGED.to_owned(), true.into())));
        states
    }
}

impl Block {
    /// How Bedrock stores it, unless Bedrock has nothing like it.
    pub fn stored(self) -> Option<Stored> {
        Stored::of(self.bedrock_name(), self.bedrock_states())
    }

    /// The same block in Bedrock's spelling, or as it is if Bedrock has nothing like it.
    pub fn respelled(self) -> Self {
        let (mut name, mut states) = (self.bedrock_name().to_owned(), self.bedrock_states());
        if self.part.spells_itself() || name.contains(':') {
            return self;
        }
        if !names::is_listed(&name) {
            // It is newer than the tables, and most likely of a family that they know.
            (name, states) = rules::respell(&name, states);
        }
        Stored::of(&name, states).map_or(self, |stored| {
            let respelled = Self::from_bedrock(&stored.name.clone(), stored.all_states());
            match self.part {
                Part::Plain(_) => respelled,
                // It has been read from Bedrock's spelling already, and holds more than that says.
                part => respelled.with_part(part),
            }
        })
    }

    /// Whether a name from Java, or an old one, stands for this block.
    pub(super) fn was_called(self, name: &str) -> bool {
        if self.part.spells_itself() || names::is_bedrocks(name) {
            return false;
        }
        let (name, implied) = rules::respell(name, States::new());
        // A name that tells a colour or a plant must tell the right one.
        let agrees = |state: &states::State| {
            let pair = implied
                .get(state.key)
                .zip(self.appearance.states().get(state.key));
            !state.in_entity || pair.is_none_or(|(implied, own)| implied == own)
        };
        names::resting_name(&name) == self.appearance.name() && states::of(&name).iter().all(agrees)
    }

    /// Refuses a state that neither edition has for the block that a spelling names.
    pub(in crate::world) fn check_states(self, spelling: &Spelling) -> Result<(), ParseBlockError> {
        let is_vouched_for = spelling.states.contains_key(super::spelling::UNLISTED);
        // A value that the part could not take was left with the appearance.
        let mut states = self.bedrock_states();
        states.extend(self.for_bedrock().appearance.states().clone());
        let Some(stored) = Stored::of(self.bedrock_name(), states).filter(|_| !is_vouched_for)
        else {
            return Ok(());
        };
        let Some(key) = stored.unknown.keys().next() else {
            return Ok(());
        };
        let reason = match states::of(&stored.name) {
            [] => format!("Bedrock's `{}` has no states", stored.name),
            known => format!("its states are {}", known.iter().join(", ")),
        };
        Err(spelling.reject(key, reason))
    }
}

/// Whether Bedrock cannot have written a name and states under [`BLOCK_VERSION`].
/// A state that the rules do not know may be a later game's, and so does not count.
pub fn is_misspelled(name: &str, states: &States) -> bool {
    let name = names::without_namespace(name);
    if Part::named(names::current_name(name), states).spells_itself() || !names::is_listed(name) {
        return false;
    }
    let (_, respelled) = rules::respell(name, states.clone());
    // Only Bedrock has states that end in `_bit`, and later versions add some.
    let is_foreign = |(key, value): (&String, &StateValue)| {
        key == WATERLOGGED || (respelled.get(key) != Some(value) && !key.ends_with("_bit"))
    };
    let is_astray = |state: &states::State| states.contains_key(state.key) == state.in_entity;
    !names::is_bedrocks(name)
        || states.iter().any(is_foreign)
        || states::of(name).iter().any(is_astray)
}
