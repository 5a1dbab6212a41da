//! Java Edition's block states, as a family reads them.

use crate::world::minecraft::{HEAD_ROTATION, Strength, WATERLOGGED, parts::Family};
use crate::world::{Dir, StateValue, States};

/// The states of a circuit part.
pub(crate) struct Properties<'a>(pub &'a States);

impl Properties<'_> {
    pub fn is(&self, key: &str, word: &str) -> bool {
        self.0.get(key).and_then(StateValue::word) == Some(word)
    }

    /// The value of a state that is one of some words.
    pub fn parsed<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.0.get(key)?.word()?.parse().ok()
    }

    pub fn number(&self, key: &str) -> Option<i32> {
        self.0.get(key)?.number()
    }

    pub fn flag(&self, key: &str) -> bool {
        self.number(key) == Some(1)
    }

    /// Those that no circuit can see.
    pub fn decorative(&self) -> States {
        let water = self
            .flag(WATERLOGGED)
            .then(|| (WATERLOGGED.to_owned(), true.into()));
        let turn = self.number("rotation").filter(|&turn| turn != 0);
        let turn = turn.map(|turn| (HEAD_ROTATION.to_owned(), turn.into()));
        water.into_iter().chain(turn).collect()
    }

    pub fn facing(&self) -> Option<Dir> {
        self.parsed("facing")
    }

    /// The side that a lever, a button, a torch or a head hangs on.
    pub fn support(&self) -> Dir {
        match self.facing() {
            _ if self.is("face", "ceiling") => Dir::Up,
            Some(facing) if !self.is("face", "floor") => facing.opposite(),
            _ => Dir::Down,
        }
    }

    pub fn strength(&self) -> Strength {
        let by_flag = Strength::full_if(self.flag("powered"));
        self.number("power").map_or(by_flag, Strength::clamped)
    }

    /// Where a repeater, a comparator or an observer outputs. Java names the side that it listens on.
    pub fn output_side(&self) -> Option<Dir> {
        self.facing().map(Dir::opposite)
    }

    /// Turns a block, if it can turn that way.
    pub fn turn<F: Family>(&self, part: &mut F, to: Option<Dir>) {
        if let Some((dir, to)) = part.direction_mut().zip(to.filter(|&to| F::can_turn(to))) {
            *dir = to;
        }
    }
}
