//! Every edit as a value, from which both its preview and its effect are worked out.

use std::sync::Arc;

use bevy_ecs::event::Event;

use super::{
    Changes, Clip, MAX_CELLS, TooLarge, Turn,
    draft::Draft,
    turn::{pointed, rotated, tilted},
};
use crate::{
    sim::Simulation,
    world::{
        Block, Click, Colour, Dir, Pos, Region, TileData, Wires,
        minecraft::{Material, Part, parts},
    },
};

/// Something that can be drawn into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// A block of either game.
    Block(Block),
    /// A wire.
    Wire(Colour),
    /// An actuator.
    Actuator,
}

/// A change that the user asks for.
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Draws along a path.
    Draw(Brush, Vec<Pos>),
    /// Erases along a path. With a wire or an actuator in hand only that goes; otherwise the
    /// block does, or whatever else is in a cell that has none.
    Erase(Option<Brush>, Vec<Pos>),
    /// Gives one block its next orientation.
    Rotate(Pos),
    /// Points one block up or down.
    Tilt(Pos),
    /// Steps one block to its next setting.
    Adjust(Pos),
    /// Chooses which slots of a crafter take no items, one bit for each.
    DisableSlots(Pos, u16),
    /// Changes a container's items or a sign's text. Only what differs between the two is written.
    Fill {
        /// The block.
        at: Pos,
        /// The contents that the user was shown.
        from: TileData,
        /// What they made of those.
        to: TileData,
    },
    /// Empties a region.
    Clear(Region),
    /// Lays a clip down with its lowest corner here.
    Paste(Arc<Clip>, Pos),
    /// Moves a region by an offset.
    Move(Region, Pos),
    /// Rotates or flips a region about its middle.
    Turn(Region, Turn),
    /// Repeats a region this many times on one side of itself.
    Stack(Region, Dir, u32),
}

impl Edit {
    /// The cells that it would change, and to what.
    pub fn plan(&self, sim: &Simulation) -> Result<Changes, TooLarge> {
        let mut draft = Draft::new(sim);
        let mut lift = |region: Region| {
            Clip::copy(sim, region).inspect(|clip| clip.lift(&mut draft, region.min))
        };
        match *self {
            Self::Draw(brush, ref path) => draw(&mut draft, brush, path),
            Self::Erase(brush, ref path) => erase(&mut draft, sim, brush, path),
            Self::Rotate(pos) => reorient(&mut draft, pos, rotated),
            Self::Tilt(pos) => reorient(&mut draft, pos, tilted),
            Self::Adjust(pos) => {
                let block = &mut draft.at(pos).cell.block;
                *block = block.adjusted().unwrap_or(*block);
            }
            Self::DisableSlots(pos, slots) => {
                if let Block::Minecraft(block) = &mut draft.at(pos).cell.block
                    && let Part::Crafter(crafter) = &mut block.part
                {
                    crafter.disabled_slots = slots;
                }
            }
            // The build runs on while the contents are typed, so a piston may have moved their container.
            Self::Fill {
                at,
                ref from,
                ref to,
            } => {
                if draft.block(at).click() == Some(Click::Open) {
                    draft.amend_contents(at, from, to);
                }
            }
            Self::Clear(region) => drop(lift(region)?),
            Self::Paste(ref clip, at) => clip.stamp(&mut draft, at),
            Self::Move(region, by) => lift(region)?.stamp(&mut draft, region.min + by),
            Self::Turn(region, turn) => {
                lift(region)?
                    .turned(turn)
                    .stamp(&mut draft, turn.region(region).min);
            }
            Self::Stack(region, dir, times) => {
                stack(
                    &mut draft,
                    &Clip::copy(sim, region)?,
                    region.min,
                    dir,
                    times,
                )?;
            }
        }
        let mut changes = draft.finish();
        if let Self::Draw(Brush::Block(_), _) = self {
            Block::join_chests(&mut changes, |pos| sim.placed(pos));
        }
        Ok(changes)
    }

    /// The cell that it clicks instead of editing. As in both games, a lever is flipped, not
    /// replaced, by a click with a block in hand.
    pub fn clicks(&self, sim: &Simulation) -> Option<Pos> {
        match self {
            Self::Draw(Brush::Block(_), path) => match **path {
                [pos] if sim.grid().block(pos).click().is_some() => Some(pos),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether it means the same at any moment of a run, because it names a place or brings its own
    /// blocks. Others, such as erasing, are aimed at what stood there at the time.
    pub(in crate::workbench) fn is_timeless(&self) -> bool {
        !matches!(self, Self::Draw(..) | Self::Erase(..) | Self::Clear(_))
    }

    /// The box that a pasted, moved, turned or stacked region fills afterwards.
    pub fn destination(&self) -> Option<Region> {
        match *self {
            Self::Paste(ref clip, at) => Some(Region::sized(at, clip.size())),
            Self::Move(region, by) => Some(Region::sized(region.min + by, region.size())),
            Self::Turn(region, turn) => Some(turn.region(region)),
            Self::Stack(region, dir, times) => {
                let last = region.min + stride(region.size(), dir, times);
                Some(region.union(Region::sized(last, region.size())))
            }
            _ => None,
        }
    }
}

fn draw(draft: &mut Draft, brush: Brush, path: &[Pos]) {
    match brush {
        Brush::Wire(colour) => {
            path.iter()
                .for_each(|&pos| draft.at(pos).cell.wires |= colour.into());
        }
        Brush::Actuator => path
            .iter()
            .for_each(|&pos| draft.at(pos).cell.actuator = true),
        Brush::Block(block) => {
            let heading = match *path {
                [first, second, ..] => Dir::ALL.into_iter().find(|&dir| first.step(dir) == second),
                _ => None,
            };
            let block = match (block.part(), heading) {
                (Some(Part::Repeater(_) | Part::Comparator(_)), Some(dir)) => pointed(block, dir),
                (Some(rail), Some(dir))
                    if rail.track().is_some_and(|track| track.lies_across(dir)) =>
                {
                    rotated(block)
                }
                _ => block,
            };
            let (width, height) = block.tile().map_or((1, 1), |tile| tile.size());
            let across = matches!(heading, Some(Dir::East | Dir::West));
            for &pos in path
                .iter()
                .step_by(if across { width } else { height } as usize)
            {
                place(draft, pos, block);
            }
        }
    }
}

fn place(draft: &mut Draft, pos: Pos, block: Block) {
    let cells = supported(draft, pos, block).footprint(pos);
    for &(pos, _) in &cells {
        draft.remove_object(pos);
    }
    for (pos, block) in cells {
        draft.set_block(pos, block);
    }
}

/// Makes sure that a block will not drop. A torch beside a conductor hangs on it, since that is
/// what gives it an input; other parts take any wall if theirs is missing, or get a floor laid.
fn supported(draft: &mut Draft, pos: Pos, block: Block) -> Block {
    let (Some(side), Some(part)) = (block.part().and_then(Part::support_side), block.part()) else {
        return block;
    };
    let wall = |test: &dyn Fn(Pos) -> bool| {
        let walls = [Dir::West, Dir::North, Dir::East, Dir::South];
        let found = walls.into_iter().find(|&dir| test(pos.step(dir)));
        found
            .filter(|_| part.can_turn(Dir::Down))
            .map(|dir| pointed(block, dir))
    };
    let floor = pos.step(Dir::Down);
    if matches!(
        part,
        Part::Torch(parts::Torch {
            support: Dir::Down,
            ..
        })
    ) && !(floor.y >= 0 && draft.holds(floor))
        && let Some(hung) = wall(&|pos| Material::of(draft.block(pos)).conducts)
    {
        return hung;
    }
    if draft.holds(pos.step(side)) {
        return block;
    }
    if let Some(hung) = wall(&|pos| draft.holds(pos)) {
        return hung;
    }
    if floor.y >= 0 && draft.block(floor) == Block::Air {
        draft.set_block(floor, Part::from(parts::Plain::STONE).into());
    }
    if side == Dir::Down {
        block
    } else {
        pointed(block, Dir::Down)
    }
}

fn erase(draft: &mut Draft, sim: &Simulation, brush: Option<Brush>, path: &[Pos]) {
    for &pos in path {
        match brush {
            Some(Brush::Wire(colour)) => draft.at(pos).cell.wires -= Wires::from(colour),
            Some(Brush::Actuator) => draft.at(pos).cell.actuator = false,
            _ if sim.grid().block(pos) == Block::Air => *draft.at(pos) = Default::default(),
            _ => draft.remove_object(pos),
        }
    }
}

/// Turns a block where it stands, skipping the sides that would leave it with no support.
fn reorient(draft: &mut Draft, pos: Pos, next: fn(Block) -> Block) {
    let cells = Block::object_at(pos, |pos| draft.block(pos));
    if cells.len() > 1 && !matches!(draft.block(pos).part(), Some(Part::Door(_))) {
        return;
    }
    for pos in cells {
        let turns = itertools::iterate(draft.at(pos).cell.block, |&block| next(block));
        let mut turns = turns.skip(1).take(Dir::ALL.len());
        let stands = |&block: &Block| {
            (block.part().and_then(Part::support_side))
                .is_none_or(|side| draft.holds(pos.step(side)))
        };
        if let Some(block) = turns.find(stands) {
            draft.at(pos).cell.block = block;
        }
    }
}

fn stack(draft: &mut Draft, clip: &Clip, at: Pos, dir: Dir, times: u32) -> Result<(), TooLarge> {
    if clip.count().saturating_mul(times as usize) > MAX_CELLS {
        return Err(TooLarge);
    }
    for nth in 1..=times {
        clip.stamp(draft, at + stride(clip.size(), dir, nth));
    }
    Ok(())
}

/// How far the `nth` copy of a box lies from it, stopping just outside the world.
fn stride(size: Pos, dir: Dir, nth: u32) -> Pos {
    let limit = i64::from(Region::WORLD.size().x);
    let along = |size: i32, sign: i32| (i64::from(size) * i64::from(nth)).min(limit) as i32 * sign;
    let step = dir.offset();
    Pos::new(
        along(size.x, step.x),
        along(size.y, step.y),
        along(size.z, step.z),
    )
}
