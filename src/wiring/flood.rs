//! A pulse spreading along one colour of wire, cell by cell, as the game does it.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::world::{
    Cell, CellSet, ChunkPos, Colour, Dir, Grid, PixelRule, Pos, Region, WiringState,
    terraria::{Board, Hit, Junction, Release},
};

/// What decides, besides the cells, where a pulse can go and what it can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Routing {
    pixel_rule: PixelRule,
    pub release: Release,
    /// The cells that a pulse may enter.
    pub open: Region,
}

impl Routing {
    pub fn of(state: &WiringState) -> Self {
        Self {
            pixel_rule: state.pixel_rule,
            release: state.release,
            open: state.open_area(),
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
    #[inline]
    pub fn junction(&self, cell: &Cell) -> Option<Junction> {
        cell.block.tile()?.channels(self.pixel_rule)
    }
}

impl Board<'_> {
    pub fn routing(&self) -> Routing {
        Routing::of(&self.devices.state)
    }
}

/// A cell that a pulse has entered.
#[derive(Clone, Copy, Debug)]
struct Front {
    at: Pos,
    /// For a box, the side by which the pulse will leave it.
    exit: Option<Dir>,
    /// Its chunk's place among the visited ones.
    page: usize,
}

/// The cells that a pulse reaches, breadth first. The source's own cells are not among them.
pub struct Flood {
    routing: Routing,
    source: Region,
    colour: Colour,
    queue: VecDeque<Front>,
    visited: IndexMap<ChunkPos, CellSet, FxBuildHasher>,
}

impl Flood {
    pub fn new(grid: &Grid, routing: Routing, source: Region, colour: Colour) -> Self {
        let mut flood = Self {
            routing,
            source,
            colour,
            queue: VecDeque::new(),
            visited: IndexMap::default(),
        };
        for at in source.positions() {
            if routing.carries(at, grid.get(at), colour) {
                // A box that is itself the source acts as if entered from the top.
                let junction = routing.junction(grid.get(at));
                let exit = junction.map(|junction| junction.partner(Dir::North));
                let page = flood.page(at);
                flood.queue.push_back(Front { at, exit, page });
            }
        }
        flood
    }

    /// The next cell hit. Hits may change blocks between calls, but not wires or boxes.
    #[inline(always)]
    pub fn next<'g>(&mut self, grid: &'g Grid) -> Option<(Hit, &'g Cell)> {
        loop {
            let front @ Front { at, exit, .. } = self.queue.pop_front()?;
            let cell_at = grid.around(at);
            // In the game's order, and spelled out so that each direction is a constant.
            self.spread(front, Dir::South, cell_at);
            self.spread(front, Dir::North, cell_at);
            self.spread(front, Dir::East, cell_at);
            self.spread(front, Dir::West, cell_at);
            if !self.source.contains(at) {
                let horizontal = matches!(exit, Some(Dir::East | Dir::West));
                return Some((Hit { at, horizontal }, cell_at(at)));
            }
        }
    }

    /// All the hits, for a caller that changes nothing.
    pub fn hits(mut self, grid: &Grid) -> impl Iterator<Item = Hit> {
        std::iter::from_fn(move || Some(self.next(grid)?.0))
    }

    #[inline(always)]
    fn spread<'g>(&mut self, from: Front, dir: Dir, cell_at: impl Fn(Pos) -> &'g Cell) {
        let at = from.at.step(dir);
        let cell = cell_at(at);
        if !cell.wires.has(self.colour) || from.exit.is_some_and(|exit| exit != dir) {
            return;
        }
        let page = match ChunkPos::of(at) == ChunkPos::of(from.at) {
            true => from.page,
            false => self.page(at),
        };
        let junction = self.routing.junction(cell);
        let exit = junction.map(|junction| junction.partner(dir.opposite()));
        if (exit.is_some() || self.visited[page].insert(at))
            && self.routing.open.contains(at)
            && !self.source.contains(at)
        {
            self.queue.push_back(Front { at, exit, page });
        }
    }

    fn page(&mut self, pos: Pos) -> usize {
        let entry = self.visited.entry(ChunkPos::of(pos));
        let page = entry.index();
        entry.or_default();
        page
    }
}
