//! A chunk's shape: for each cell, only its wires, its crossings and whether a pulse has work there.
//!
//! Chunks with the same shape share one pattern.

use std::collections::BTreeSet;

use crate::{
    wiring::flood::Routing,
    world::{
        Cell, Chunk, ChunkPos, Colour, Dir, Grid, Wires,
        terraria::{GateState, Junction, Lamp, Response, response},
    },
};

const SIDE: usize = Chunk::SIDE;
/// How far above and below itself a lamp looks to learn whether it can skip its gate's check.
pub const STACK_REACH: usize = SIDE;

/// What the group cache needs to know of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub wires: Wires,
    pub junction: Option<Junction>,
    pub response: Response,
    pub logic: Logic,
}

/// A cell's part in a gate's stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    None,
    Lamp,
    FaultyLamp,
    Gate,
    FaultyGate,
}

impl Traits {
    pub fn of(cell: &Cell, routing: Routing) -> Self {
        let tile = cell.block.tile();
        let logic = match (
            tile.and_then(|tile| tile.lamp()),
            tile.and_then(|tile| tile.gate()),
        ) {
            (Some(Lamp::Faulty), _) => Logic::FaultyLamp,
            (Some(_), _) => Logic::Lamp,
            (_, Some(gate)) if gate.state == GateState::Faulty => Logic::FaultyGate,
            (_, Some(_)) => Logic::Gate,
            _ => Logic::None,
        };
        Self {
            wires: cell.wires,
            junction: routing.junction(cell),
            response: response(cell, routing.release),
            logic,
        }
    }

    /// The cell's part in a shape, unless it is a sink.
    pub fn spot(self) -> Spot {
        let is_second = |side: Dir| {
            self.junction
                .is_some_and(|junction| side != Dir::North && junction.partner(side) != Dir::North)
        };
        let second_sides = (0..4).fold(0, |bits, side| {
            bits | u16::from(is_second(Dir::HORIZONTAL[side])) << side
        });
        let flag = |condition: bool, bit: u16| if condition { bit } else { 0 };
        Spot(
            u16::from(self.wires.bits())
                | second_sides << 4
                | flag(
                    matches!(self.logic, Logic::Gate | Logic::FaultyGate),
                    Spot::GATE,
                )
                | flag(
                    self.response == Response::Lazy && self.logic != Logic::FaultyLamp,
                    Spot::SHOWS,
                ),
        )
    }
}

/// One cell of a shape: its wires, the sides of its second channel, and three flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot(u16);

impl Spot {
    const GATE: u16 = 1 << 8;
    const SHOWS: u16 = 1 << 9;
    const SINK: u16 = 1 << 10;

    pub fn wires(self) -> Wires {
        Wires::from_bits_truncate(self.0 as u8)
    }

    pub fn has(self, colour: Colour) -> bool {
        self.wires().has(colour)
    }

    pub fn is_box(self) -> bool {
        self.0 & 0xF0 != 0
    }

    pub fn is_gate(self) -> bool {
        self.0 & Self::GATE != 0
    }

    /// Whether its tile shows the parity of its wires.
    pub fn shows(self) -> bool {
        self.0 & Self::SHOWS != 0
    }

    /// Whether a pulse has more to do here than flip the parity.
    pub fn is_sink(self) -> bool {
        self.0 & Self::SINK != 0
    }

    /// The node by which a pulse crosses a side, an index into [`Dir::HORIZONTAL`], of cell `index`.
    pub fn node(self, index: usize, side: usize) -> Node {
        Node::first(index + usize::from(self.0 >> (4 + side) & 1) * Chunk::AREA)
    }
}

/// A cell of a chunk, or one of the two channels of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node(u16);

impl Node {
    /// A plain cell, or the channel of a box that includes its top.
    pub fn first(index: usize) -> Self {
        Self(index as u16)
    }

    /// Both nodes that a cell can have.
    pub fn both(index: usize) -> [Self; 2] {
        [index, index + Chunk::AREA].map(Self::first)
    }

    /// Its place among both channels of all cells.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The cell's index in the chunk.
    pub fn cell(self) -> usize {
        usize::from(self.0) % Chunk::AREA
    }

    /// Whether it is the other channel of a box: for a pixel box, the horizontal one.
    pub fn is_second(self) -> bool {
        usize::from(self.0) >= Chunk::AREA
    }
}

/// The spots of a chunk. A cell with no wire is blank, so that more chunks are alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(pub Box<[Spot; Chunk::AREA]>);

/// The chunks that a shape depends on: its own, and those into which its stacks of lamps reach.
pub fn column(grid: &Grid, at: ChunkPos) -> [&Chunk; 3] {
    [at.step(Dir::North), at, at.step(Dir::South)]
        .map(|at| grid.chunk(at).map_or(&Chunk::EMPTY, |chunk| chunk))
}

impl Shape {
    /// `palette` describes each of the grid's cell ids, and a door may swing into `doorways`.
    pub fn of(
        grid: &Grid,
        at: ChunkPos,
        palette: &[(Traits, Spot)],
        routing: Routing,
        doorways: Option<&BTreeSet<usize>>,
    ) -> Self {
        let (column, is_clipped) = (column(grid, at), routing.clips(at.region()));
        Self(Box::new(std::array::from_fn(|index| {
            let (cell, spot) = palette[column[1].0[index].index()];
            if cell.wires.is_empty() || is_clipped && !routing.open.contains(at.pos(index)) {
                return Spot::default();
            }
            let is_sink = cell.response > Response::Lazy
                || cell.logic == Logic::FaultyLamp
                || cell.logic == Logic::Lamp && !is_quiet(column, palette, index)
                || doorways.is_some_and(|cells| cells.contains(&index));
            Spot(spot.0 | if is_sink { Spot::SINK } else { 0 })
        })))
    }
}

/// Whether hitting an ordinary lamp cannot change its gate, which is faulty and shows it.
fn is_quiet(column: [&Chunk; 3], palette: &[(Traits, Spot)], index: usize) -> bool {
    let (x, row) = (index / SIDE, SIDE + index % SIDE);
    let logic = |row: usize| {
        palette[column[row / SIDE].0[x * SIDE + row % SIDE].index()]
            .0
            .logic
    };
    let end = |logic: &Logic| *logic != Logic::Lamp;
    (row - STACK_REACH..row).rev().map(logic).find(end) == Some(Logic::FaultyLamp)
        && (row..=row + STACK_REACH).map(logic).find(end) == Some(Logic::FaultyGate)
}
