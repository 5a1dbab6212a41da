//! A pulse spreading along one colour of wire, cell by cell, as the game does it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::world::{
    Cell, Chunk, ChunkPos, Colour, Dir, Grid, PixelRule, Pos, Region, WiringState,
    terraria::{Junction, TileId},
};

/// The order in which a cell passes a pulse to its neighbours.
const SPREAD: [Dir; 4] = [Dir::South, Dir::North, Dir::East, Dir::West];

/// What decides, besides the cells, where a pulse can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Routing {
    pixel_rule: PixelRule,
    /// The cells that a pulse may enter.
    pub open: Region,
}

impl Routing {
    pub fn of(state: &WiringState) -> Self {
        let margin = Pos::flat(2, 2);
        let open = state.edges.map_or(Region::WORLD, |edges| Region {
            min: edges.min + margin,
            max: Pos {
                y: Region::WORLD.max.y,
                ..edges.max - margin
            },
        });
        Self {
            pixel_rule: state.pixel_rule,
            open,
        }
    }

    /// Whether the world's margin cuts through a region.
    pub fn clips(&self, region: Region) -> bool {
        !(self.open.contains(region.min) && self.open.contains(region.max))
    }

    pub fn carries(&self, pos: Pos, cell: &Cell, colour: Colour) -> bool {
        cell.wires.has(colour) && self.open.contains(pos)
    }

    /// How a cell keeps two channels apart, unless it joins all four sides.
    pub fn junction(&self, cell: &Cell) -> Option<Junction> {
        let tile = cell.block.tile()?;
        match tile.id {
            TileId::PIXEL_BOX if self.pixel_rule == PixelRule::WireHead => None,
            TileId::PIXEL_BOX | TileId::COLOUR_PIXEL_BOX => Some(Junction::Cross),
            _ => tile.junction(),
        }
    }
}

/// A pulse arriving at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hit {
    pub at: Pos,
    /// Whether it crosses a box from left to right or back. Always false for other cells.
    pub horizontal: bool,
}

/// The cells that a pulse reaches, breadth first. The source's own cells are not among them.
pub struct Flood {
    routing: Routing,
    source: Region,
    colour: Colour,
    /// Cells to visit. A box comes with the side by which the pulse will leave it.
    queue: VecDeque<(Pos, Option<Dir>)>,
    visited: FxHashMap<ChunkPos, [u32; Chunk::SIDE]>,
}

impl Flood {
    pub fn new(grid: &Grid, routing: Routing, source: Region, colour: Colour) -> Self {
        let starts = source
            .positions()
            .filter(|&pos| routing.carries(pos, grid.get(pos), colour));
        // A box that is itself the source acts as if entered from the top.
        let exit = |pos| {
            routing
                .junction(grid.get(pos))
                .map(|junction| junction.partner(Dir::North))
        };
        let queue = starts.map(|pos| (pos, exit(pos))).collect();
        Self {
            routing,
            source,
            colour,
            queue,
            visited: FxHashMap::default(),
        }
    }

    /// The next cell hit. Hits may change blocks between calls, but not wires or boxes.
    pub fn next(&mut self, grid: &Grid) -> Option<Hit> {
        loop {
            let (at, exit) = self.queue.pop_front()?;
            let cell_at = grid.around(at);
            for dir in exit.as_ref().map_or(&SPREAD[..], std::slice::from_ref) {
                let pos = at.step(*dir);
                self.enter(pos, cell_at(pos), *dir);
            }
            if !self.source.contains(at) {
                return Some(Hit {
                    at,
                    horizontal: matches!(exit, Some(Dir::East | Dir::West)),
                });
            }
        }
    }

    /// All the hits, for a caller that changes nothing.
    pub fn hits(mut self, grid: &Grid) -> impl Iterator<Item = Hit> {
        std::iter::from_fn(move || self.next(grid))
    }

    #[inline]
    fn enter(&mut self, pos: Pos, cell: &Cell, dir: Dir) {
        if !self.routing.carries(pos, cell, self.colour) || self.source.contains(pos) {
            return;
        }
        match self.routing.junction(cell) {
            Some(junction) => self
                .queue
                .push_back((pos, Some(junction.partner(dir.opposite())))),
            None if self.first_visit(pos) => self.queue.push_back((pos, None)),
            None => {}
        }
    }

    fn first_visit(&mut self, pos: Pos) -> bool {
        let index = Chunk::index_of(pos);
        let column = &mut self.visited.entry(ChunkPos::of(pos)).or_default()[index / Chunk::SIDE];
        let before = *column;
        *column |= 1 << (index % Chunk::SIDE);
        *column != before
    }
}
