//! Bedrock's block states, read and written from each family's one description.

use std::borrow::Cow;

use super::{
    Appearance, Block, JAVA_PREFIX, Part, Strength, WATERLOGGED, names, rules, states::is_same,
};
use crate::world::{Dir, StateValue, States};

use Dir::{East, North, South, West};

pub(super) const CARDINAL: &str = "minecraft:cardinal_direction";
/// The ordinary meaning of `direction`.
pub(super) const FOUR_WAY: [Dir; 4] = [South, West, North, East];

/// One state's spelling: every value that a field can take, with the value stored for it.
pub(crate) struct Table<T>(pub Vec<(T, StateValue)>);

impl Table<Dir> {
    pub fn numbered(dirs: impl IntoIterator<Item = Dir>) -> Self {
        Self(
            dirs.into_iter()
                .zip((0..).map(StateValue::Number))
                .collect(),
        )
    }

    /// Directions stored as the name of another, such as the opposite one.
    pub fn named(stored: impl Fn(Dir) -> Dir) -> Self {
        Self(
            Dir::ALL
                .map(|dir| (dir, StateValue::Word(stored(dir).to_string())))
                .into(),
        )
    }
}

/// Moves each field either out of or into a set of states.
pub(crate) enum Codec<'a> {
    /// Takes the states that it understands, and leaves the rest.
    Read(&'a mut States),
    Write(&'a mut States),
}

impl Codec<'_> {
    pub fn state<T: Copy + PartialEq>(&mut self, key: &str, field: &mut T, Table(rows): Table<T>) {
        match self {
            Self::Read(states) => {
                let Some(stored) = states.get(key) else {
                    return;
                };
                if let Some((meaning, _)) = rows.iter().find(|(_, value)| is_same(value, stored)) {
                    *field = *meaning;
                    states.remove(key);
                }
            }
            Self::Write(states) => {
                let row = rows.into_iter().find(|(meaning, _)| meaning == field);
                states.extend(row.map(|(_, value)| (key.to_owned(), value)));
            }
        }
    }

    /// A spelling that older versions wrote.
    pub fn former(&mut self, key: &str, field: &mut Dir, table: Table<Dir>) {
        if matches!(self, Self::Read(_)) {
            self.state(key, field, table);
        }
    }

    pub fn flag(&mut self, key: &str, field: &mut bool) {
        self.state(
            key,
            field,
            Table([false, true].map(|flag| (flag, flag.into())).into()),
        );
    }

    /// A number from 0 to `most`.
    pub fn number<T: Copy + PartialEq + TryFrom<i32>>(
        &mut self,
        key: &str,
        field: &mut T,
        most: i32,
    ) {
        let rows = (0..=most).filter_map(|number| Some((number.try_into().ok()?, number.into())));
        self.state(key, field, Table(rows.collect()));
    }

    pub fn signal(&mut self, field: &mut Strength) {
        self.number("redstone_signal", field, 15);
    }

    pub fn cardinal(&mut self, facing: &mut Dir) {
        let sides = Dir::HORIZONTAL.map(|dir| (dir, StateValue::Word(dir.to_string())));
        self.state(CARDINAL, facing, Table(sides.into()));
    }

    /// A state of Java's that means nothing here.
    pub fn ignore(&mut self, key: &str) {
        if let Self::Read(states) = self {
            states.remove(key);
        }
    }

    pub fn six_way(&mut self, field: &mut Dir, meaning: impl Fn(Dir) -> Dir) {
        self.state(
            "facing_direction",
            field,
            Table::numbered(Dir::ALL.map(meaning)),
        );
    }

    /// Repeaters and comparators name their input side.
    pub fn diode(&mut self, facing: &mut Dir) {
        self.former(
            "direction",
            facing,
            Table::numbered(FOUR_WAY.map(Dir::opposite)),
        );
        self.state(CARDINAL, facing, Table::named(Dir::opposite));
    }
}

impl Block {
    /// The block with this Bedrock name and these states, in old or new spellings.
    ///
    /// A part that spells itself ignores states that it does not have; any other keeps them all. What
    /// the game stores in a block entity, such as a piston's arm, is left at its default.
    pub fn from_bedrock(name: &str, mut states: States) -> Self {
        states.remove(super::spelling::UNLISTED);
        let mut block = Self::take_bedrock(name, &mut states);
        let fallback = Part::named(block.appearance.name(), &states).direction();
        let part = block.part;
        if let (Some(dir), Some(fallback)) = (block.part.direction_mut(), fallback)
            && !part.can_turn(*dir)
        {
            *dir = fallback;
        }
        block
    }

    /// As [`Self::from_bedrock`], leaving in `states` those that it did not understand.
    pub(super) fn take_bedrock(name: &str, states: &mut States) -> Self {
        let name = names::current_name(name);
        // The game stores these as bytes, and people type them as 0 or 1.
        for (_, value) in states.iter_mut().filter(|(key, _)| key.ends_with("_bit")) {
            if let StateValue::Number(bit @ (0 | 1)) = *value {
                *value = StateValue::Flag(bit == 1);
            }
        }
        let mut part = Part::named(name, states);
        let mut name = Cow::from(name);
        part.bedrock(&mut Codec::Read(states));
        let is_family = |part| !matches!(part, Part::Plain(_));
        if !part.spells_itself() && (is_family(part) || names::is_listed(&name)) {
            // A plain block keeps the spelling that it came in.
            let (present, mut rest) = rules::respell(&name, states.clone());
            let named = Part::named(&present, &rest);
            if is_family(named) && !named.spells_itself() {
                part = if present == name {
                    part
                } else {
                    part.renamed(named)
                };
                part.bedrock(&mut Codec::Read(&mut rest));
                (name, *states) = (present.into(), rest);
            }
        }
        let is_kept = |key: &String, _: &mut StateValue| match part.spells_itself() {
            true => {
                key == WATERLOGGED
                    || key.starts_with(JAVA_PREFIX)
                    || part.decorative_states().contains(&key.as_str())
            }
            false => !part.fields_in_entity().contains(&key.as_str()),
        };
        let kept = states.extract_if(.., is_kept).collect();
        Self {
            part,
            appearance: Appearance::new(names::resting_name(&name), kept),
        }
    }

    /// The same block with one of the states changed that its part does not hold.
    pub(crate) fn with_state(self, key: &str, value: impl Into<StateValue>) -> Self {
        let mut states = self.appearance.states().clone();
        states.insert(key.to_owned(), value.into());
        Self {
            appearance: Appearance::new(self.appearance.name(), states),
            ..self
        }
    }

    /// One of the states that its part does not hold, as a number.
    pub(crate) fn state(self, key: &str) -> Option<i32> {
        self.appearance.states().get(key)?.number()
    }

    /// Bedrock's name for it today, although a plain block keeps the one that it came with.
    pub(crate) fn present_name(self) -> Cow<'static, str> {
        match self.bedrock_name() {
            name if names::is_bedrocks(name) || !names::is_listed(name) => name.into(),
            name => rules::respell(name, self.appearance.states().clone())
                .0
                .into(),
        }
    }

    /// Its Bedrock name in its present state, without `minecraft:`.
    pub fn bedrock_name(self) -> &'static str {
        names::name_in_state(self.appearance.name(), self.part)
    }

    /// Its Bedrock states, as version 1.21.60 spells them.
    pub fn bedrock_states(mut self) -> States {
        let mut states = self.appearance.states().clone();
        states.retain(|key, _| !key.starts_with(JAVA_PREFIX));
        self.part.bedrock(&mut Codec::Write(&mut states));
        states
    }
}

impl Part {
    /// The part that a new name gives, with the states that were read under the old one.
    fn renamed(mut self, mut named: Self) -> Self {
        let mut states = States::new();
        self.bedrock(&mut Codec::Write(&mut states));
        named.bedrock(&mut Codec::Read(&mut states));
        named
    }
}
