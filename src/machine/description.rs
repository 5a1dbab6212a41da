//! The machine file itself, and finding the one that fits a world.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};

use super::{Error, Memory, Program, Screen, refuse};
use crate::{
    analysis::{Signal, Step},
    formats,
    sim::Simulation,
    world::{BlockPattern, Pos, Region},
};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/machines");

/// What a build needs to be driven as a computer. Every field may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Machine {
    /// Its title.
    pub name: String,
    /// Blocks by which a built-in machine file recognises its world.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub landmarks: Vec<(Pos, String)>,
    /// One clock cycle.
    pub clock: Vec<Step>,
    /// A tile that is on between instructions. A reset first clocks until it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready: Option<Pos>,
    /// Makes it ready again when it has hung. A reset does this if clocking does not help.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recover: Vec<Step>,
    /// Empties the buses, so that memory lamps show their true values.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub settle: Vec<Step>,
    /// After settling, restarts the program.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reset: Vec<Step>,
    /// Its memories. A raw program goes into the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub memories: Vec<Memory>,
    /// Its displays.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub screens: Vec<Screen>,
    /// Its keys. Those named `up`, `down`, `left` and `right` follow the window's arrow keys.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<Key>,
    /// Its named inputs and outputs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub signals: Vec<Signal>,
    /// How a program says that it has finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finish: Option<Finish>,
    /// A built-in program that clears what a reset does not, such as the screens. It is run before
    /// one program replaces another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wipe: Option<String>,
}

/// An input that can be pressed by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    /// What it is called.
    pub name: String,
    /// What pressing it does.
    pub press: Vec<Step>,
}

/// The word that a finished program leaves in memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    /// The memory's name.
    pub memory: String,
    /// Which of its words.
    pub word: usize,
    /// The value.
    pub equals: u64,
}

impl Machine {
    pub(crate) const EXTENSION: &str = "machine.ron";
    /// The most game ticks in one list of steps, which is never stopped half way.
    pub const MAX_TICKS: u64 = 100_000;

    /// The built-in machine whose landmarks all stand in this world.
    pub fn detect(sim: &Simulation) -> Option<Self> {
        let stands = |(pos, block): &(Pos, String)| {
            block
                .parse()
                .and_then(|block: BlockPattern| block.matches(sim.grid().get(*pos)))
                == Ok(true)
        };
        Self::built_in().find(|machine| machine.landmarks.iter().all(stands))
    }

    /// The machine files that ship with the program.
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.files().map(|file| {
            let text = String::from_utf8_lossy(file.contents());
            text.parse().expect("built-in machine files are valid")
        })
    }

    /// The machine file beside a world, if there is one.
    pub fn beside(world: &Path) -> Result<Option<Self>, Error> {
        let path = Self::path_beside(world);
        path.is_file().then(|| Self::open(&path)).transpose()
    }

    /// Where a world's machine file is looked for: `NAME.wld.machine.ron` for `NAME.wld` if there is
    /// one, and otherwise `NAME.machine.ron`.
    pub fn path_beside(world: &Path) -> PathBuf {
        formats::companion(world, Self::EXTENSION)
    }

    /// Reads a machine file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        formats::read_text(path)?
            .parse()
            .map_err(|error: Error| error.in_file(path))
    }

    /// The text of its machine file.
    pub fn to_ron(&self) -> String {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let text = options.to_string_pretty(self, PrettyConfig::new().depth_limit(2));
        text.expect("a machine is plain data") + "\n"
    }

    /// A memory, by its name in any letter case.
    pub fn memory(&self, name: &str) -> Option<&Memory> {
        self.memories
            .iter()
            .find(|memory| memory.name.eq_ignore_ascii_case(name))
    }

    /// The memory where results are looked for: that of the finish condition, or else the last.
    pub fn main_memory(&self) -> Option<&Memory> {
        self.finish
            .as_ref()
            .map_or(self.memories.last(), |finish| self.memory(&finish.memory))
    }

    /// A key, by its name in any letter case.
    pub fn key(&self, name: &str) -> Option<&Key> {
        self.keys
            .iter()
            .find(|key| key.name.eq_ignore_ascii_case(name))
    }

    fn sequences(&self) -> impl Iterator<Item = &Vec<Step>> {
        let keys = self.keys.iter().map(|key| &key.press);
        [&self.clock, &self.recover, &self.settle, &self.reset]
            .into_iter()
            .chain(keys)
    }

    fn positions(&self) -> impl Iterator<Item = Pos> {
        let places = self.sequences().flatten().filter_map(|step| match *step {
            Step::Trip(pos) | Step::Use(pos) => Some(pos),
            Step::Tick(_) => None,
        });
        places
            .chain(self.ready)
            .chain(self.screens.iter().map(|screen| screen.at))
            .chain(
                self.signals
                    .iter()
                    .flat_map(|signal| signal.bits.iter().copied()),
            )
    }

    fn check(&self) -> Result<(), Error> {
        if let Some(pos) = self.positions().find(|&pos| !Region::WORLD.contains(pos)) {
            return refuse(format!("{pos} is outside the world"));
        }
        self.check_steps()?;
        self.check_sizes()?;
        self.check_names()
    }

    fn check_steps(&self) -> Result<(), Error> {
        let ticks = |steps: &Vec<Step>| steps.iter().map(|step| step.ticks()).sum::<u64>();
        if self.sequences().any(|steps| ticks(steps) > Self::MAX_TICKS) {
            return refuse(format!(
                "a list of steps may take at most {} ticks",
                Self::MAX_TICKS
            ));
        }
        if ticks(&self.clock) == 0 && self.clock.iter().any(|step| matches!(step, Step::Use(_))) {
            return refuse("a `clock` with `use` needs a `tick`, in which the click happens");
        }
        Ok(())
    }

    fn check_sizes(&self) -> Result<(), Error> {
        for memory in &self.memories {
            memory.layout.check()?;
            let bits = memory.layout.y.cells;
            if bits > u64::BITS || memory.bus.is_some_and(|bus| bus.y.cells != bits) {
                return refuse(format!(
                    "`{}` needs words of at most 64 bits, and a bus of as many",
                    memory.name
                ));
            }
        }
        for screen in &self.screens {
            let sides = 1..=Screen::MAX_SIDE;
            if !sides.contains(&screen.width) || !sides.contains(&screen.height) {
                return refuse(format!(
                    "`{}` needs 1 to {} pixels each way",
                    screen.name,
                    Screen::MAX_SIDE
                ));
            }
        }
        if let Some(screen) =
            (self.screens.iter()).find(|screen| !screen.colours.iter().all_unique())
        {
            return refuse(format!(
                "`{}` needs each of the four `colours` once",
                screen.name
            ));
        }
        for Signal { name, bits } in &self.signals {
            if !(1..=Signal::MAX_BITS).contains(&bits.len()) {
                return refuse(format!("`{name}` needs 1 to {} bits", Signal::MAX_BITS));
            }
        }
        Ok(())
    }

    fn check_names(&self) -> Result<(), Error> {
        if let Some(name) = &self.wipe
            && Program::built_in(name).is_none()
        {
            return refuse(format!(
                "`wipe` names `{name}`, which is not a built-in program"
            ));
        }
        if let Some(Finish { memory, word, .. }) = &self.finish
            && *word
                >= self
                    .memory(memory)
                    .map_or(0, |memory| memory.layout.words())
        {
            return refuse(format!(
                "`finish` names word {word} of `{memory}`, which does not exist"
            ));
        }
        Ok(())
    }
}

impl FromStr for Machine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let machine: Self =
            formats::parse_ron(text).map_err(|cause| Error::Invalid(cause.to_string()))?;
        machine.check().map(|()| machine)
    }
}
