//! Finds a world's circuits: the groups of redstone parts that lie near each other.
//!
//! Space is cut into cubes of four cells a side. Cubes with parts that touch, even at a corner, are
//! of one circuit, so parts within four cells of each other are never parted.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Section;
use crate::{
    formats::{error::Result, limits, nbt::Tag},
    world::{Block, Dir, Pos, Region, minecraft::fits},
};

/// The cells around a part that can matter to it: its supports, the blocks that conduct to it,
/// the container that a comparator reads through a block, and what a slime block meets.
const MARGIN: Pos = Pos::new(2, 2, 2);
/// A piston's longest load, and the cell that this goes to.
const PISTON_REACH: usize = 13;

/// What a block is to a circuit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It makes its group a circuit.
    Core,
    Piston,
    /// It belongs to any circuit near it. By itself it is more likely to be furniture.
    Member,
}

/// Each role's names, in both editions.
#[rustfmt::skip]
const ROLES: [(Role, &str); 3] = [
    (Role::Piston, "piston sticky_piston"),
    (Role::Core, "redstone_wire *redstone_*torch *repeater *comparator observer hopper"),
    (Role::Member, "*redstone_lamp redstone_block lever *_button *_pressure_plate daylight_detector* target dropper
        dispenser crafter note_block noteblock *_rail tripwire* trip_wire slime slime_block honey_block
        moving_piston moving_block movingBlock *copper_bulb calibrated_sculk_sensor"),
];

/// The parts in one cube.
#[derive(Clone, Copy)]
struct Cube {
    bounds: Region,
    parts: usize,
    has_core: bool,
}

/// Where the parts of a world are.
#[derive(Default)]
pub struct Survey {
    cubes: FxHashMap<Pos, Cube>,
    roles: FxHashMap<Vec<u8>, Option<Role>>,
}

/// Parts that lie together.
pub struct Circuit {
    pub parts: usize,
    /// Boxes that together hold the parts, and the blocks that those need.
    pub boxes: Vec<Region>,
    pub bounds: Region,
}

impl Survey {
    /// Notes a section's parts. `key` is the entry that names a block in its palette.
    pub fn add(
        &mut self,
        section: &Section,
        key: &str,
        read: impl Fn(Tag) -> Result<Block>,
    ) -> Result<()> {
        let roles = Vec::from_iter(
            section
                .palette
                .iter()
                .map(|entry| self.role(entry.get(key)?)),
        );
        if roles.iter().all(Option::is_none) {
            return Ok(());
        }
        let mut pushes: Vec<Option<Dir>> = vec![None; roles.len()];
        for index in 0..Section::CELLS {
            let entry = (section.entry)(index);
            let Some(&Some(role)) = roles.get(entry) else {
                continue;
            };
            let mut pos = section.pos(index);
            self.mark(Cube {
                bounds: pos.into(),
                parts: 1,
                has_core: role != Role::Member,
            });
            if role == Role::Piston && pushes[entry].is_none() {
                pushes[entry] = read(section.palette[entry])?
                    .part()
                    .and_then(|it| it.direction());
            }
            for toward in pushes[entry]
                .into_iter()
                .flat_map(|dir| [dir; PISTON_REACH])
            {
                pos = pos.step(toward);
                self.mark(Cube {
                    bounds: pos.into(),
                    parts: 0,
                    has_core: false,
                });
            }
        }
        limits::CIRCUIT_CUBES.check(self.cubes.len())?;
        limits::BLOCK_STATES.check(self.roles.len())
    }

    fn role(&mut self, name: Tag) -> Option<Role> {
        if let Some(&known) = self.roles.get(name.bytes()) {
            return known;
        }
        let text = name.text()?;
        let row = ROLES
            .iter()
            .find(|(_, names)| fits(names, text.trim_start_matches("minecraft:")));
        *self
            .roles
            .entry(name.bytes().to_vec())
            .or_insert(row.map(|&(role, _)| role))
    }

    fn mark(&mut self, new: Cube) {
        let Pos { x, y, z } = new.bounds.min;
        let cube = self.cubes.entry(Pos::new(x >> 2, y >> 2, z >> 2));
        cube.and_modify(|cube| *cube = cube.with(new))
            .or_insert(new);
    }

    /// Adds the survey of another part of the world.
    pub fn merge(&mut self, other: Self) {
        other.cubes.into_values().for_each(|cube| self.mark(cube));
    }

    /// The circuits, largest first.
    pub fn circuits(mut self) -> Vec<Circuit> {
        let around = Region::between(Pos::new(-1, -1, -1), Pos::new(1, 1, 1));
        let padded = |area: Region| Region::between(area.min - MARGIN, area.max + MARGIN);
        let mut circuits = Vec::new();
        for start in Vec::from_iter(self.cubes.keys().copied()) {
            let (mut group, mut open) = (Vec::new(), vec![start]);
            while let Some(at) = open.pop() {
                if let Some(cube) = self.cubes.remove(&at) {
                    group.push(cube);
                    let near = around.positions().map(|offset| at + offset);
                    open.extend(near.filter(|near| self.cubes.contains_key(near)));
                }
            }
            let whole = group.iter().copied().reduce(Cube::with);
            circuits.extend(
                whole
                    .filter(|it| it.has_core && it.parts > 1)
                    .map(|whole| Circuit {
                        parts: whole.parts,
                        boxes: group.iter().map(|cube| padded(cube.bounds)).collect(),
                        bounds: padded(whole.bounds),
                    }),
            );
        }
        circuits.sort_by_key(|it| (Reverse(it.parts), it.bounds.min, it.bounds.max));
        circuits
    }
}

impl Cube {
    fn with(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            parts: self.parts + other.parts,
            has_core: self.has_core || other.has_core,
        }
    }
}
