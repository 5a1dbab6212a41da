//! The built-in examples. Each is a build in `assets/gallery` with a script that tests it.
//!
//! Wherever a world's path is asked for, `gallery:NAME` stands for one of them.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::{
    formats::{self, Cause, Loaded},
    progress::Progress,
    world::Build,
};

const PREFIX: &str = "gallery:";

/// One example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// What follows `gallery:`.
    pub name: &'static str,
    /// Its title.
    pub title: &'static str,
    /// What it shows, in a line.
    pub blurb: &'static str,
    /// The build, as RON.
    pub ron: &'static str,
    /// Its test script.
    pub script: &'static str,
}

macro_rules! examples {
    ($($name:literal, $title:literal, $blurb:literal;)*) => {
        &[$(Example {
            name: $name,
            title: $title,
            blurb: $blurb,
            ron: include_str!(concat!("../assets/gallery/", $name, ".ron")),
            script: include_str!(concat!("../assets/gallery/", $name, ".tick")),
        }),*]
    };
}

/// Every example: the first screen, then redstone, then wiring, each from the simplest.
pub const EXAMPLES: &[Example] = examples! {
    "welcome", "Welcome", "A little of everything, already running.";
    "piston-door", "Piston door", "A lever, a torch and two sticky pistons.";
    "signal-strength", "Signal strength", "How dust fades, and what comparators do with it.";
    "crossing", "Layers", "One line of dust climbs over another.";
    "clocks", "Clocks", "Three redstone clocks and Terraria's five timers.";
    "repeater-lock", "Repeater lock", "One bit of memory in two repeaters.";
    "zero-delay", "The zero-delay repeater", "A lamp behind a repeater lights as soon as one behind dust.";
    "torch-burnout", "Torch burn-out", "A torch that feeds itself, and who sees its half pulses.";
    "hopper-timer", "Hopper timer", "A slow clock that counts items.";
    "item-sorter", "Item sorter", "Three hopper filters that are safe from overflow.";
    "smelter", "Smelter", "Hoppers feed two furnaces, and lamps show which burn.";
    "autocrafter", "Autocrafter", "Crafters that fire when full: nuggets to ingots to blocks.";
    "sand-door", "Sand door", "Stacked pistons raise sand from the floor and drop it.";
    "sculk-line", "Sculk line", "Sensors and amethyst carry one frequency 30 cells.";
    "flying-machine", "Flying machine", "Slime, pistons and observers that move themselves.";
    "logic-gates", "The six gates", "Two switches into every kind of gate.";
    "junction-boxes", "Junction boxes", "How boxes and colours split wire into groups.";
    "smoke", "Smoke", "What happens to a gate that is asked to fire twice.";
    "devices", "Terraria devices", "Teleporters, a door, actuators, pumps and a trap.";
    "pixel-screen", "Pixel screen", "Four switches draw a face on pixel boxes.";
    "seven-segment", "Seven-segment counter", "A ring of faulty gates counts seconds on a digit.";
    "binary-tree-ram", "Binary-tree RAM", "Eight words of faulty gates, found through a tree.";
    "both-games", "Both games", "Redstone into a logic gate, and back out to a piston.";
};

impl Example {
    /// What stands for it wherever a path is asked for.
    pub fn path(&self) -> PathBuf {
        format!("{PREFIX}{}", self.name).into()
    }

    /// Its build, ready to run.
    pub fn build(&self) -> Build {
        formats::from_ron(self.ron).expect("the built-in examples are valid")
    }
}

/// The first screen.
pub fn welcome() -> &'static Example {
    &EXAMPLES[0]
}

/// An example by its name, in any letter case and with `-` or `_`.
fn find(name: &str) -> Option<&'static Example> {
    let name = name.trim().replace('_', "-");
    EXAMPLES
        .iter()
        .find(|example| example.name.eq_ignore_ascii_case(&name))
}

/// The example that a path of the form `gallery:NAME` stands for. Any other path gives `None`.
pub fn at(path: &Path) -> Result<Option<&'static Example>, formats::Error> {
    let parts = path
        .to_str()
        .and_then(|path| path.split_at_checked(PREFIX.len()));
    let Some((_, name)) = parts.filter(|(start, _)| start.eq_ignore_ascii_case(PREFIX)) else {
        return Ok(None);
    };
    find(name).map(Some).ok_or_else(|| {
        let names = EXAMPLES.iter().map(|example| example.name).join(", ");
        let cause = Cause::Unsupported(format!("there is no such example; there are {names}"));
        formats::Error {
            path: path.to_owned(),
            cause,
        }
    })
}

/// Reads a file as [`formats::load`] does, or the example that `gallery:NAME` stands for.
pub fn load(path: &Path, progress: &Progress) -> Result<Loaded, formats::Error> {
    match at(path)? {
        Some(example) => Ok(Loaded {
            build: example.build(),
            notices: Vec::new(),
        }),
        None => formats::load(path, progress),
    }
}
