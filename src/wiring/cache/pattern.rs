//! The wires of one chunk, cut into connected segments.
//!
//! Identical chunks share one pattern, so a memory of millions of gates is analysed a few thousand
//! times only, and a long wire is followed a chunk at a time.

use std::{ops::Range, sync::OnceLock};

use super::shape::{Node, Shape, Spot};
use crate::world::{Chunk, Colour};

const SIDE: usize = Chunk::SIDE;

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

    /// The port's side, as an index into `Dir::HORIZONTAL`.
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

/// How the wires of a chunk connect.
#[derive(Debug)]
pub struct Pattern {
    pub segments: Box<[Segment]>,
    /// How many segments reach the border.
    pub bordering: usize,
    ports: Box<[Port]>,
    at_port: [[SegmentId; 4]; Port::COUNT],
    pub shape: Shape,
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
        self.labels.get(node.index())?[colour as usize].some()
    }

    pub fn sinks(&self, segment: SegmentId) -> &[Node] {
        let start = |index: usize| usize::from(self.sink_starts[index]);
        &self.sinks[start(segment.index())..start(segment.index() + 1)]
    }
}

impl Pattern {
    pub fn new(shape: Shape) -> Self {
        let tracer = Tracer::run(&shape);
        let at_port = std::array::from_fn(|port| {
            tracer.detail.labels[tracer.node_at(Port(port as u8)).index()]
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
            shape,
            detail: OnceLock::new(),
        }
    }

    pub fn detail(&self) -> &Detail {
        self.detail.get_or_init(|| Tracer::run(&self.shape).detail)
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
struct Tracer<'a> {
    cells: &'a [Spot; Chunk::AREA],
    segments: Vec<Segment>,
    bordering: usize,
    ports: Vec<Port>,
    detail: Detail,
    stack: Vec<Node>,
}

impl<'a> Tracer<'a> {
    fn run(Shape(cells): &'a Shape) -> Self {
        let channels = 1 + usize::from(cells.iter().any(|cell| cell.is_box()));
        let labels = vec![[SegmentId::NONE; 4]; channels * Chunk::AREA];
        let mut tracer = Self {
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
            let channels = 1 + usize::from(tracer.cells[index].is_box());
            Node::both(index)[..channels]
                .iter()
                .for_each(|&node| tracer.trace_from(node));
        }
        tracer
    }

    fn node_at(&self, port: Port) -> Node {
        self.cells[port.cell()].node(port.cell(), port.side())
    }

    fn trace_from(&mut self, node: Node) {
        for colour in self.cells[node.cell()].wires().colours() {
            if self.claim(node, colour) {
                self.trace_segment(node, colour);
            }
        }
    }

    /// Adds a node to the segment being traced, unless it is in one.
    fn claim(&mut self, node: Node, colour: Colour) -> bool {
        let label = &mut self.detail.labels[node.index()][colour as usize];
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
            shows |= cell.shows();
            gates = gates.saturating_add(cell.is_gate().into());
            if cell.is_sink() {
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
                if cell.node(index, side) != node {
                    continue;
                } else if at_border {
                    self.ports.push(Port((side * SIDE + along) as u8));
                } else if self.cells[next].has(colour) {
                    self.claim(self.cells[next].node(next, side ^ 2), colour);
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
