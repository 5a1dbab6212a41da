//! The wires of one chunk, cut into connected segments.
//!
//! Identical chunks share one pattern, so a memory of millions of gates is analysed a few thousand
//! times only, and a long wire is followed a chunk at a time.

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    ops::Range,
    sync::{Arc, OnceLock},
};

use crate::{
    wiring::{
        flood::Routing,
        rules::{Response, response},
    },
    world::{
        Cell, Chunk, ChunkPos, Colour, Dir, Grid, Region, Wires,
        terraria::{GateState, Junction, Lamp},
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
            response: response(cell),
            logic,
        }
    }

    /// The node by which a pulse enters or leaves the cell at `index` through a side.
    pub fn node(self, index: usize, side: Dir) -> Node {
        let second = self
            .junction
            .is_some_and(|junction| side != Dir::North && junction.partner(side) != Dir::North);
        Node((index + usize::from(second) * Chunk::AREA) as u16)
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

    /// The cell's index in the chunk.
    pub fn cell(self) -> usize {
        usize::from(self.0) % Chunk::AREA
    }

    /// Whether it is the other channel of a box: for a pixel box, the horizontal one.
    pub fn is_second(self) -> bool {
        usize::from(self.0) >= Chunk::AREA
    }
}

/// A segment's number in its pattern. Those that reach the chunk's border come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SegmentId(pub u16);

impl SegmentId {
    const NONE: Self = Self(u16::MAX);

    pub fn index(self) -> usize {
        self.0.into()
    }

    fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

/// A place where a wire can leave the chunk.
#[derive(Clone, Copy, Debug)]
pub struct Port(u8);

impl Port {
    const COUNT: usize = 4 * SIDE;

    /// The port's side, as an index into [`Dir::HORIZONTAL`].
    pub fn side(self) -> usize {
        usize::from(self.0) / SIDE
    }

    /// The port that faces this one in the neighbouring chunk.
    pub fn facing(self) -> Self {
        Self(self.0 ^ (2 * SIDE as u8))
    }

    fn cell(self) -> usize {
        let (along, last) = (usize::from(self.0) % SIDE, SIDE - 1);
        [
            along * SIDE,
            last * SIDE + along,
            along * SIDE + last,
            along,
        ][self.side()]
    }
}

/// A connected run of one colour within a chunk.
#[derive(Clone, Debug)]
pub struct Segment {
    pub colour: Colour,
    /// One of its nodes.
    pub node: Node,
    pub cells: u16,
    /// The gates that pulse it, up to 255.
    pub gates: u8,
    /// The cells at which a pulse has more to do than flip the parity, up to 255.
    pub sinks: u8,
    /// Whether any tile shows its parity.
    pub shows: bool,
    ports: Range<u16>,
}

/// The cells that a pattern depends on: a chunk, and those into which its stacks of lamps reach.
#[derive(Clone, Debug)]
pub struct Surroundings {
    /// The chunks to the north, here and to the south.
    column: [Option<Arc<Chunk>>; 3],
    /// Where the chunk is, if the world's margin cuts through it.
    clipped: Option<(ChunkPos, Region)>,
    /// The cells that a door may swing into.
    doorways: BTreeSet<usize>,
}

impl Surroundings {
    pub fn of(grid: &Grid, at: ChunkPos, routing: Routing, doorways: BTreeSet<usize>) -> Self {
        let Region { min, max } = at.region();
        let inside = routing.open.contains(min) && routing.open.contains(max);
        Self {
            column: [at.step(Dir::North), at, at.step(Dir::South)]
                .map(|at| grid.chunk(at).cloned()),
            clipped: (!inside).then_some((at, routing.open)),
            doorways,
        }
    }

    fn identity(&self) -> impl Eq + Hash {
        (
            self.column
                .each_ref()
                .map(|chunk| chunk.as_ref().map(Arc::as_ptr)),
            self.clipped,
            &self.doorways,
        )
    }

    fn cells(&self, palette: &[Traits]) -> Vec<Traits> {
        let chunk = self.column[1].as_deref().unwrap_or(&Chunk::EMPTY);
        let mut cells: Vec<_> = chunk.0.iter().map(|id| palette[id.index()]).collect();
        if let Some((at, open)) = self.clipped {
            let closed = cells
                .iter_mut()
                .enumerate()
                .filter(|(index, _)| !open.contains(at.pos(*index)));
            closed.for_each(|(_, cell)| cell.wires = Wires::empty());
        }
        cells
    }

    /// Whether hitting an ordinary lamp cannot change its gate, which is faulty and shows it.
    fn is_quiet(&self, palette: &[Traits], index: usize) -> bool {
        let (column, row) = (index / SIDE, SIDE + index % SIDE);
        let logic = |row: usize| {
            let chunk = self.column[row / SIDE].as_deref();
            chunk.map_or(Logic::None, |chunk| {
                palette[chunk.0[column * SIDE + row % SIDE].index()].logic
            })
        };
        let end = |logic: &Logic| *logic != Logic::Lamp;
        (row - STACK_REACH..row).rev().map(logic).find(end) == Some(Logic::FaultyLamp)
            && (row..=row + STACK_REACH).map(logic).find(end) == Some(Logic::FaultyGate)
    }
}

impl PartialEq for Surroundings {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Surroundings {}

impl Hash for Surroundings {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// How the wires of a chunk connect.
#[derive(Debug)]
pub struct Pattern {
    pub segments: Box<[Segment]>,
    /// How many segments reach the border.
    pub bordering: usize,
    ports: Box<[Port]>,
    at_port: [[SegmentId; 4]; Port::COUNT],
    surroundings: Surroundings,
    /// Most chunks of a huge world never need this, and it is the larger part.
    detail: OnceLock<Detail>,
}

/// A pattern cell by cell.
#[derive(Debug)]
pub struct Detail {
    /// The segment of each node and colour.
    labels: Vec<[SegmentId; 4]>,
    /// The nodes at which a pulse has work to do, segment by segment.
    sinks: Vec<Node>,
    /// Where each segment's sinks start, and where the last one's end.
    sink_starts: Vec<u16>,
}

impl Detail {
    pub fn segment(&self, node: Node, colour: Colour) -> Option<SegmentId> {
        self.labels.get(usize::from(node.0))?[colour as usize].some()
    }

    pub fn sinks(&self, segment: SegmentId) -> &[Node] {
        let start = |index: usize| usize::from(self.sink_starts[index]);
        &self.sinks[start(segment.index())..start(segment.index() + 1)]
    }
}

impl Pattern {
    /// `palette` has the traits of each of the grid's cell ids.
    pub fn new(surroundings: Surroundings, palette: &[Traits]) -> Self {
        let tracer = Tracer::run(&surroundings, palette);
        let at_port = std::array::from_fn(|port| {
            tracer.detail.labels[usize::from(tracer.node_at(Port(port as u8)).0)]
        });
        let Tracer {
            segments,
            bordering,
            ports,
            ..
        } = tracer;
        Self {
            segments: segments.into(),
            bordering,
            ports: ports.into(),
            at_port,
            surroundings,
            detail: OnceLock::new(),
        }
    }

    pub fn detail(&self, palette: &[Traits]) -> &Detail {
        self.detail
            .get_or_init(|| Tracer::run(&self.surroundings, palette).detail)
    }

    pub fn ports(&self, segment: SegmentId) -> &[Port] {
        let Range { start, end } = self.segments[segment.index()].ports;
        &self.ports[start.into()..end.into()]
    }

    pub fn segment_at(&self, port: Port, colour: Colour) -> Option<SegmentId> {
        self.at_port[usize::from(port.0)][colour as usize].some()
    }
}

/// Follows every wire in a chunk.
struct Tracer {
    cells: Vec<Traits>,
    is_sink: Vec<bool>,
    segments: Vec<Segment>,
    bordering: usize,
    ports: Vec<Port>,
    detail: Detail,
    stack: Vec<Node>,
}

impl Tracer {
    fn run(surroundings: &Surroundings, palette: &[Traits]) -> Self {
        let cells = surroundings.cells(palette);
        let is_sink = cells
            .iter()
            .enumerate()
            .map(|(index, cell)| match cell.logic {
                _ if cell.response > Response::Lazy || surroundings.doorways.contains(&index) => {
                    true
                }
                Logic::Lamp => !surroundings.is_quiet(palette, index),
                logic => logic == Logic::FaultyLamp,
            });
        let channels = 1 + usize::from(cells.iter().any(|cell| cell.junction.is_some()));
        let labels = vec![[SegmentId::NONE; 4]; channels * Chunk::AREA];
        let mut tracer = Self {
            is_sink: is_sink.collect(),
            cells,
            segments: Vec::new(),
            bordering: 0,
            ports: Vec::new(),
            detail: Detail {
                labels,
                sinks: Vec::new(),
                sink_starts: vec![0],
            },
            stack: Vec::new(),
        };
        for port in 0..Port::COUNT {
            tracer.trace_from(tracer.node_at(Port(port as u8)));
        }
        tracer.bordering = tracer.segments.len();
        for index in 0..Chunk::AREA {
            let channels = 1 + usize::from(tracer.cells[index].junction.is_some());
            Node::both(index)[..channels]
                .iter()
                .for_each(|&node| tracer.trace_from(node));
        }
        tracer
    }

    fn node_at(&self, port: Port) -> Node {
        self.cells[port.cell()].node(port.cell(), Dir::HORIZONTAL[port.side()])
    }

    fn trace_from(&mut self, node: Node) {
        for colour in self.cells[node.cell()].wires.colours() {
            if self.claim(node, colour) {
                self.trace_segment(node, colour);
            }
        }
    }

    /// Adds a node to the segment being traced, unless it is in one.
    fn claim(&mut self, node: Node, colour: Colour) -> bool {
        let label = &mut self.detail.labels[usize::from(node.0)][colour as usize];
        let free = *label == SegmentId::NONE;
        if free {
            *label = SegmentId(self.segments.len() as u16);
            self.stack.push(node);
        }
        free
    }

    fn trace_segment(&mut self, first: Node, colour: Colour) {
        let (first_port, first_sink) = (self.ports.len() as u16, self.detail.sinks.len());
        let (mut cells, mut gates, mut shows) = (0, 0u8, false);
        while let Some(node) = self.stack.pop() {
            let (index, cell) = (node.cell(), self.cells[node.cell()]);
            cells += 1;
            shows |= cell.response == Response::Lazy && cell.logic != Logic::FaultyLamp;
            gates =
                gates.saturating_add(matches!(cell.logic, Logic::Gate | Logic::FaultyGate).into());
            if self.is_sink[index] {
                self.detail.sinks.push(node);
            }
            let (column, row, last) = (index / SIDE, index % SIDE, SIDE - 1);
            // For each side: whether the border is there, the place along it, and the next cell.
            let ways = [
                (row == 0, column, index.wrapping_sub(1)),
                (column == last, row, index + SIDE),
                (row == last, column, index + 1),
                (column == 0, row, index.wrapping_sub(SIDE)),
            ];
            for (side, (at_border, along, next)) in ways.into_iter().enumerate() {
                let dir = Dir::HORIZONTAL[side];
                if cell.node(index, dir) != node {
                    continue;
                } else if at_border {
                    self.ports.push(Port((side * SIDE + along) as u8));
                } else if self.cells[next].wires.has(colour) {
                    self.claim(self.cells[next].node(next, dir.opposite()), colour);
                }
            }
        }
        self.detail.sink_starts.push(self.detail.sinks.len() as u16);
        let sinks = u8::try_from(self.detail.sinks.len() - first_sink).unwrap_or(u8::MAX);
        let ports = first_port..self.ports.len() as u16;
        self.segments.push(Segment {
            colour,
            node: first,
            cells,
            gates,
            sinks,
            shows,
            ports,
        });
    }
}
