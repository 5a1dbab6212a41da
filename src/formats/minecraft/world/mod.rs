//! Opens a Minecraft world: finds its circuits, and cuts some of them, or a box, out of its terrain.
//!
//! A world is read twice. The survey looks only at the sections whose palettes name a redstone part.
//! Then the chunks that are wanted are read again, and laid at their true coordinates.

mod archived;
mod bedrock;
mod circuits;
mod database;
mod files;
mod java;
mod region;
mod selection;
mod table;

use std::collections::BTreeMap;

use itertools::Itertools;

pub use self::{archived::Archived, files::Files};
use self::{
    circuits::{Circuit, Survey},
    selection::Selection,
};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        nbt::Tag,
    },
    progress::Progress,
    world::{Pos, Region, minecraft::Part},
};

const HOW_TO_CHOOSE: &str = "add a slash and a circuit's number to the world's path, \
                             or a box as in `/0,60,0..31,80,31`";

/// How many circuits a notice lists, and how many an error does.
const IN_NOTICE: usize = 8;
const IN_ERROR: usize = 40;

/// What to take from a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// Every circuit.
    #[default]
    All,
    /// One circuit, counting from 1 for the largest.
    Circuit(usize),
    /// All the blocks in a box.
    Box(Region),
}

impl Choice {
    /// What the end of a path chooses, if it is a number or a box.
    pub fn parse(text: &str) -> Option<Self> {
        let corner = |text: &str| {
            let (x, y, z) = text
                .split(',')
                .map(|it| it.trim().parse().ok())
                .collect_tuple()?;
            Some(super::difference(Pos::new(x?, y?, z?), Pos::default()))
        };
        match text.split_once("..") {
            Some((from, to)) => Some(Self::Box(Region::between(corner(from)?, corner(to)?))),
            None => text.parse().ok().map(Self::Circuit),
        }
    }

    /// The same, for a path that can mean nothing else.
    pub fn of(wanted: Option<&str>) -> Result<Self> {
        let unknown = || {
            Cause::Unsupported(format!(
                "the world has no such file; to open a part of it, {HOW_TO_CHOOSE}"
            ))
        };
        wanted.map_or(Ok(Self::All), |text| Self::parse(text).ok_or_else(unknown))
    }
}

/// A cube of 16 cells a side, as both editions store their worlds.
struct Section<'a> {
    min: Pos,
    palette: Vec<Tag<'a>>,
    /// Each cell's place in the palette, by `256 y + 16 z + x`.
    entry: Box<dyn Fn(usize) -> usize + 'a>,
}

impl Section<'_> {
    const CELLS: usize = 4096;

    fn pos(&self, index: usize) -> Pos {
        let index = index as i32;
        self.min + Pos::new(index & 15, index >> 8, index >> 4 & 15)
    }
}

/// The chunks that could not be read, by their lowest corners, and why not.
#[derive(Default)]
struct Skipped(BTreeMap<Pos, String>);

impl Skipped {
    /// Goes on after a fault in one chunk, as the game does.
    fn note<T>(&mut self, at: Pos, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(cause @ (Cause::Cancelled | Cause::TooLarge(_))) => Err(cause),
            Err(cause) => {
                self.0.insert(at, cause.to_string());
                Ok(None)
            }
        }
    }

    fn notice(&self) -> Option<String> {
        let (Pos { x, z, .. }, why) = self.0.first_key_value()?;
        let count = self.0.len();
        Some(format!(
            "Some of its chunks were left out ({count}). At x {x}, z {z}, {why}."
        ))
    }
}

fn too_old() -> Cause {
    let problem =
        "the blocks are from before 1.13; optimise the world in a later game, or visit them there";
    Cause::Unsupported(problem.into())
}

/// One edition's way of storing a world.
trait Terrain {
    fn survey(&mut self, skipped: &mut Skipped) -> Result<Survey>;
    fn cut(&mut self, selection: &Selection, skipped: &mut Skipped) -> Result<Loaded>;
}

pub fn read(files: &Files, choice: Choice, progress: &Progress) -> Result<Loaded> {
    if !files.is_world() {
        return Err(Cause::Foreign(
            "a Minecraft world, whose folder has `region` or `db` in it",
        ));
    }
    let mut loaded = match files.is_bedrocks() {
        true => take(&mut bedrock::World::open(files, progress)?, choice)?,
        false => take(&mut java::World::new(files, progress), choice)?,
    };
    let (name, time) = files.settings();
    let build = &mut loaded.build;
    build.name = name.unwrap_or_default();
    let sees_sky = build
        .grid
        .palette()
        .any(|cell| cell.block.part().is_some_and(Part::sees_sky));
    build.redstone.time_of_day = time.filter(|_| sees_sky);
    let origin = build.redstone.java.origin;
    if origin != Pos::default() {
        let notice = format!(
            "It lies too far out to keep its coordinates; (0, 0, 0) here is {origin} there."
        );
        loaded.notices.push(notice);
    }
    Ok(loaded)
}

fn take(terrain: &mut impl Terrain, choice: Choice) -> Result<Loaded> {
    let mut skipped = Skipped::default();
    let refuse = |problem: String, skipped: &Skipped| {
        let sentences = [problem].into_iter().chain(skipped.notice());
        Cause::Unsupported(itertools::join(sentences, ". "))
    };
    let circuits = match choice {
        Choice::Box(_) => Vec::new(),
        _ => terrain.survey(&mut skipped)?.circuits(),
    };
    let selection = match choice {
        Choice::Box(area) => Selection::of_box(area),
        _ if circuits.is_empty() => {
            let problem = "the world has no circuits; to open a box of it, end its path as in `/0,60,0..31,80,31`";
            return Err(refuse(problem.into(), &skipped));
        }
        Choice::All => Selection::of_circuits(&circuits),
        Choice::Circuit(number) if let Some(one) = circuits.get(number.wrapping_sub(1)) => {
            Selection::of_circuits(std::slice::from_ref(one))
        }
        Choice::Circuit(number) => {
            let problem = format!(
                "there is no circuit {number}: {}",
                listing(&circuits, IN_ERROR)
            );
            return Err(refuse(problem, &skipped));
        }
    };
    let has_several = choice == Choice::All && circuits.len() > 1;
    let cut = |selection| {
        let mut loaded = terrain.cut(&selection, &mut skipped)?;
        selection.prop_up(&mut loaded.build);
        Ok(loaded)
    };
    let mut loaded = match selection.and_then(cut) {
        Err(cause @ Cause::TooLarge(_)) if has_several => {
            let problem = format!(
                "its circuits together are {cause}. {}",
                listing(&circuits, IN_ERROR)
            );
            return Err(refuse(problem, &skipped));
        }
        loaded => loaded?,
    };
    loaded.build.extent = loaded.build.grid.bounds();
    if loaded.build.extent.is_none() {
        return Err(refuse(
            "the world has no blocks in this box".into(),
            &skipped,
        ));
    }
    if has_several {
        (loaded.notices).insert(
            0,
            format!(
                "All its {} circuits were opened: {}.",
                circuits.len(),
                listing(&circuits, IN_NOTICE)
            ),
        );
    }
    loaded.notices.extend(skipped.notice());
    Ok(loaded)
}

/// The largest circuits, and how to open one.
fn listing(circuits: &[Circuit], shown: usize) -> String {
    let listed = circuits
        .iter()
        .take(shown)
        .zip(1..)
        .map(|(circuit, number)| {
            let corners = [circuit.bounds.min, circuit.bounds.max];
            let [from, to] = corners.map(|Pos { x, y, z }| format!("{x},{y},{z}"));
            format!("/{number} has {} parts in {from}..{to}", circuit.parts)
        });
    let more = (circuits.len() > shown).then(|| format!("and {} more", circuits.len() - shown));
    format!(
        "{}. To choose, {HOW_TO_CHOOSE}",
        listed.chain(more).join("; ")
    )
}
