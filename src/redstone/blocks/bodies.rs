//! Falling blocks, loose items and primed TNT. Each falls straight down its column.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Circuit, Kind};
use crate::world::{
    Body, Dir, EventKind, Grid, ItemStack, Pos, Region, Sound, Thing, Tick,
    minecraft::{
        self, FULL_HEIGHT, Gap, Part, fits,
        parts::{self, FallingKind},
    },
};

/// What a body's speed gains in a game tick. It then loses a fiftieth of it.
const GRAVITY: i32 = Body::CELL / 25;
/// Game ticks until primed TNT bursts.
const FUSE: u64 = 80;
/// Game ticks until a loose item vanishes.
const LIFETIME: u64 = 6000;
/// The floor of a hopper's bowl, in sixteenths of a cell.
const BOWL: u8 = 10;

/// Numbers the bodies in the order that they appeared.
pub type Serial = u64;

/// Every body. One that is at rest costs nothing until a block beside it changes.
#[derive(Clone, Debug, Default)]
pub struct Bodies {
    /// Each with the tick in which it appeared, which may have wrapped below 0.
    all: BTreeMap<Serial, (Body, u64)>,
    by_cell: FxHashMap<Pos, SmallVec<Serial, 2>>,
    moving: BTreeSet<Serial>,
    next: Serial,
}

impl Bodies {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn add(&mut self, body: Body, now: Tick) {
        if Region::WORLD.contains(body.at) {
            let born = now.0.wrapping_sub(body.age.into());
            self.insert(self.next, body, born);
            self.moving.insert(self.next);
            self.next += 1;
        }
    }

    fn insert(&mut self, serial: Serial, body: Body, born: u64) {
        let listed = self.by_cell.entry(body.at).or_default();
        listed.insert(listed.partition_point(|&other| other < serial), serial);
        self.all.insert(serial, (body, born));
    }

    fn remove(&mut self, serial: Serial) -> Option<(Body, u64)> {
        let (body, born) = self.all.remove(&serial)?;
        let listed = self.by_cell.get_mut(&body.at)?;
        listed.retain(|other| *other != serial);
        if listed.is_empty() {
            self.by_cell.remove(&body.at);
        }
        Some((body, born))
    }

    /// The bodies in a cell, oldest first.
    pub fn in_cell(&self, pos: Pos) -> impl Iterator<Item = (Serial, &Body)> {
        let listed = self.by_cell.get(&pos).into_iter().flatten();
        listed.map(|serial| (*serial, &self.all[serial].0))
    }

    /// Lets what is in a changed cell, or rests on it, move again.
    pub fn disturb(&mut self, pos: Pos) {
        for cell in [pos, pos.step(Dir::Up)] {
            self.moving
                .extend(self.by_cell.get(&cell).into_iter().flatten());
        }
    }

    /// Takes items from a stack.
    pub fn take(&mut self, serial: Serial, count: u8) {
        if let Some((
            Body {
                thing: Thing::Items(stack),
                ..
            },
            _,
        )) = self.all.get_mut(&serial)
        {
            stack.count -= count;
            if stack.count == 0 {
                self.remove(serial);
            }
        }
    }

    /// The game ticks until any of them needs one. The oldest item is the first to vanish.
    #[inline]
    pub fn ticks_until_due(&self, now: Tick) -> u64 {
        match self.all.first_key_value() {
            None => u64::MAX,
            Some(_) if !self.moving.is_empty() => 0,
            Some((_, &(_, born))) => LIFETIME.saturating_sub(now.0.wrapping_sub(born)),
        }
    }

    /// All of them, oldest first.
    pub fn describe(&self, now: Tick) -> impl Iterator<Item = Body> {
        self.all.values().map(move |(body, born)| Body {
            age: now.0.wrapping_sub(*born).min(LIFETIME) as u16,
            ..body.clone()
        })
    }
}

impl Circuit<'_> {
    /// Moves each body by one game tick.
    pub fn move_bodies(&mut self, grid: &Grid) {
        let (now, bodies) = (self.now.0, &mut self.blocks.bodies);
        let is_old = |(_, (_, born)): &(&Serial, &(Body, u64))| now.wrapping_sub(*born) >= LIFETIME;
        bodies.moving.extend(
            bodies
                .all
                .iter()
                .take_while(is_old)
                .map(|(serial, _)| serial),
        );
        for serial in std::mem::take(&mut bodies.moving) {
            let Some((mut body, born)) = self.blocks.bodies.remove(serial) else {
                continue;
            };
            let age = now.wrapping_sub(born);
            let was_falling = body.speed > 0;
            let has_landed = age > 0 && self.fall(&mut body, grid);
            if has_landed && was_falling {
                self.thud(&body);
            }
            let goes_on = match &mut body.thing {
                _ if age >= LIFETIME => continue,
                Thing::Tnt if age >= FUSE => {
                    self.explode(body.at);
                    continue;
                }
                &mut Thing::Block(block) => match block.minecraft() {
                    Some(block) if !self.set_down(block, body.at, has_landed, grid) => true,
                    _ => continue,
                },
                Thing::Items(stack) if has_landed && (was_falling || age == 1) => {
                    self.merge(stack, body.at);
                    false
                }
                Thing::Items(_) => !has_landed,
                Thing::Tnt => true,
            };
            let at = body.at;
            self.blocks.bodies.insert(serial, body, born);
            self.blocks.bodies.moving.extend(goes_on.then_some(serial));
            self.touch(at, grid);
        }
    }

    /// Lets a body fall for one tick, and says whether it is at rest.
    fn fall(&self, body: &mut Body, grid: &Grid) -> bool {
        let cell = i64::from(Body::CELL);
        // A file may say anything, but nothing falls faster than two cells a tick.
        let speed = body.speed.clamp(-Body::CELL / 5, 2 * Body::CELL) + GRAVITY;
        let from = i64::from(body.at.y) * cell + i64::from(body.height.clamp(0, Body::CELL - 1));
        let to = from - i64::from(speed);
        let top = |y: i32| {
            let pos = Pos { y, ..body.at };
            let is_bowl = self.slot(pos).kind == Kind::Hopper && body.items().is_some();
            let height = if is_bowl {
                BOWL
            } else {
                self.material_at(pos, Some(grid)).height
            };
            let top = i64::from(y) * cell + i64::from(height) * cell / i64::from(FULL_HEIGHT);
            match height {
                0 => None,
                // It is inside a whole block, and stays there.
                FULL_HEIGHT if y == body.at.y => Some(from),
                _ => Some(top).filter(|&top| top >= to),
            }
        };
        let rest = ((to - 1).div_euclid(cell) as i32..=body.at.y)
            .rev()
            .find_map(top);
        let level = rest.unwrap_or(to);
        (body.at.y, body.height) = (level.div_euclid(cell) as i32, level.rem_euclid(cell) as i32);
        body.speed = if rest.is_some() {
            0
        } else {
            speed - speed / 50
        };
        rest.is_some()
    }

    /// Makes the vibration of a landing, unless that is of wool or on it.
    fn thud(&mut self, body: &Body) {
        let at = body.at;
        let is_soft = |pos| self.block_at(pos).is_some_and(minecraft::Block::is_soft);
        if !(self.blocks.vibrations.listeners.is_empty()
            || body
                .items()
                .is_some_and(|stack| minecraft::is_soft(&stack.name))
            || is_soft(at)
            || is_soft(at.step(Dir::Down)))
        {
            self.vibrate(at, Sound::Landing.into(), false);
        }
    }

    fn explode(&mut self, at: Pos) {
        self.record(at, EventKind::Exploded);
        self.report(Gap::Blast, Part::from(parts::Tnt).into(), at);
        self.vibrate(at, Sound::Blast.into(), false);
    }

    /// Turns a falling block into a block or an item if its time has come, and says whether it has.
    fn set_down(
        &mut self,
        block: minecraft::Block,
        at: Pos,
        has_landed: bool,
        grid: &Grid,
    ) -> bool {
        let is_wet = self.block_at(at).is_some_and(minecraft::Block::is_wet);
        let concrete = is_wet.then(|| block.concrete()).flatten();
        let is_free = self.material_at(at, Some(grid)).yields;
        match block.part {
            _ if concrete.is_some() && is_free => self.replace(at, concrete),
            _ if !has_landed || self.slot(at).kind == Kind::Moving => return false,
            Part::Falling(parts::Falling {
                kind: FallingKind::Suspicious,
            }) => {}
            _ if is_free => self.replace(at, Some(block)),
            _ => {
                if self.material_at(at, Some(grid)).height == FULL_HEIGHT {
                    self.report(Gap::Throws, block, at);
                }
                self.drop_block(block, at, Vec::new());
            }
        }
        true
    }

    /// Leaves the item of a broken block in a cell, and what it held.
    pub(super) fn drop_block(
        &mut self,
        block: minecraft::Block,
        at: Pos,
        mut held: Vec<ItemStack>,
    ) {
        let mut own = block.dropped().map(|name| ItemStack::new(&name, 1));
        if let Some(own) = own.as_mut().filter(|own| fits("*shulker_box", &own.name)) {
            own.contents = std::mem::take(&mut held);
        }
        for stack in own.into_iter().chain(held) {
            let thing = Thing::Items(ItemStack { slot: 0, ..stack });
            self.blocks.bodies.add(Body::new(thing, at), self.now);
        }
    }

    /// Adds to a stack that has just landed those that lie there and fit into it.
    fn merge(&mut self, stack: &mut ItemStack, at: Pos) {
        let resting = self
            .blocks
            .bodies
            .in_cell(at)
            .filter(|(_, body)| body.speed == 0);
        let mut merged = Vec::new();
        for (serial, other) in resting.filter_map(|(serial, body)| Some((serial, body.items()?))) {
            if stack.room_for(other) >= other.count {
                stack.count += other.count;
                merged.push(serial);
            }
        }
        merged
            .into_iter()
            .for_each(|serial| _ = self.blocks.bodies.remove(serial));
    }

    /// Tells the plate, the string or the hoppers that may sense a body.
    fn touch(&mut self, at: Pos, grid: &Grid) {
        if let Some(id) = self.slot(at).node() {
            let (part, mut at) = self.at(id, Some(grid));
            part.touched(&mut at);
        }
        for below in 0..=2 {
            self.wake_collector(self.slot(Pos {
                y: at.y - below,
                ..at
            }));
        }
    }
}
