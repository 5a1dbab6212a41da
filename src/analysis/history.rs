//! Snapshots, and the input between them, from which any recent moment can be rebuilt.
//!
//! History is a tree of segments. Input after a rewind starts a branch, and the old future stays in
//! the tree until the budget drops it, so that an undo or a redo can still return to a point there.

use std::{
    collections::BTreeMap,
    ops::RangeInclusive,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Input, Moment, Step, drive};
use crate::{
    sim::{Checkpoint, Simulation},
    world::{
        Build, Cell, Chunk, ChunkPos, Event, EventLog, Grid, ItemStack, Memory, Placed, Pos,
        TileData,
    },
};

/// The least running time between snapshots, and so about the longest replay in a small world.
const SHORTEST_SEGMENT: Duration = Duration::from_millis(100);
/// A segment also runs this many times as long as its snapshot took.
const RUN_TO_SNAPSHOT: u32 = 20;

/// Rises with each segment of any history, so that no point can be mistaken for a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SegmentId(u64);

/// One exact state in a history: the first inputs of a segment, of which the last may be cut short
/// by the moment. Edits take no time, so several points can share a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    segment: SegmentId,
    inputs: usize,
    moment: Moment,
}

impl Point {
    /// The start of a segment that is yet to be made.
    fn fresh(moment: Moment) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            segment: SegmentId(NEXT.fetch_add(1, Relaxed)),
            inputs: 0,
            moment,
        }
    }

    pub fn moment(self) -> Moment {
        self.moment
    }
}

/// A run of inputs, each with the moments that it took.
#[derive(Default)]
struct Segment {
    /// The point that it goes on from.
    parent: Option<Point>,
    /// The state at its start. Without one, it is reached through its parent.
    snapshot: Option<Arc<Checkpoint>>,
    start: Moment,
    inputs: Vec<(Input, Moment)>,
    /// Estimates. A snapshot counts only the chunks that the one before does not share.
    snapshot_bytes: usize,
    input_bytes: usize,
}

/// The recent past of a simulation. When it outgrows its budget, the oldest part is dropped.
pub struct History {
    segments: BTreeMap<SegmentId, Segment>,
    /// Where the simulation is.
    present: Point,
    /// The end of the branch that it is on. It differs from the present after a rewind.
    latest: Point,
    /// The end of the newest segment, which is the only place where input can be added.
    open_end: Point,
    /// Whether a point that was handed out names the last input, which then must not grow.
    sealed: bool,
    /// Inputs that were carried out at the present, but are not yet recorded.
    amendments: Vec<Input>,
    budget: usize,
    /// The sum over the segments, of which a long run has tens of thousands.
    all_bytes: usize,
    /// The running time left until the next snapshot, and the input recorded since the last.
    until_snapshot: Duration,
    bytes_since_snapshot: usize,
}

impl History {
    /// 256 MiB.
    pub const USUAL_BUDGET: usize = 256 << 20;

    pub(super) fn new(budget: usize, now: Moment) -> Self {
        let start = Point::fresh(now);
        let first = Segment {
            start: now,
            ..Segment::default()
        };
        Self {
            segments: BTreeMap::from([(start.segment, first)]),
            present: start,
            latest: start,
            open_end: start,
            sealed: false,
            amendments: Vec::new(),
            budget,
            all_bytes: 0,
            until_snapshot: Duration::ZERO,
            bytes_since_snapshot: 0,
        }
    }

    /// The most bytes that it keeps beyond its oldest snapshot.
    pub fn budget(&self) -> usize {
        self.budget
    }

    /// About how many it keeps now.
    pub fn bytes(&self) -> usize {
        let oldest = self.segments.values().find(|it| it.snapshot.is_some());
        self.all_bytes - oldest.map_or(0, |segment| segment.snapshot_bytes)
    }

    /// How many snapshots it holds.
    pub fn snapshots(&self) -> usize {
        let segments = self.segments.values();
        segments.filter(|it| it.snapshot.is_some()).count()
    }
}

/// Recording.
impl History {
    pub(super) fn record(&mut self, input: Input, length: Moment, took: Duration) {
        if self.present != self.open_end {
            self.open(Some(self.present), self.present.moment);
        }
        self.until_snapshot = self.until_snapshot.saturating_sub(took);
        let segment = self.segments.entry(self.present.segment).or_default();
        let (sealed, mut bytes) = (std::mem::take(&mut self.sealed), 0);
        match (segment.inputs.last_mut(), &input) {
            (Some((Input::Repeat(last, total), moments)), Input::Repeat(steps, times))
                if last == steps && !sealed =>
            {
                (*total, *moments) = (total.saturating_add(*times), *moments + length);
            }
            _ => {
                bytes = input_bytes(&input);
                segment.inputs.push((input, length));
            }
        }
        segment.input_bytes += bytes;
        self.present.inputs = segment.inputs.len();
        self.present.moment += length;
        (self.latest, self.open_end) = (self.present, self.present);
        if bytes > 0 {
            self.all_bytes += bytes;
            self.bytes_since_snapshot += bytes;
            self.trim();
        }
    }

    pub(super) fn amend(&mut self, input: Input) {
        self.amendments.push(input);
    }

    pub(super) fn forget_future(&mut self) {
        self.latest = self.present;
        for input in std::mem::take(&mut self.amendments) {
            self.record(input, 0, Duration::ZERO);
        }
    }

    /// Snapshots are taken as time passes, so that an edit never waits for one unless the budget
    /// needs it: what the present is rebuilt from cannot be dropped until there is a newer one.
    pub(super) fn wants_snapshot(&self, time_passed: bool) -> bool {
        time_passed && self.until_snapshot.is_zero() || self.bytes_since_snapshot > self.budget / 2
    }

    pub(super) fn take_snapshot(&mut self, sim: &mut Simulation) {
        let started = Instant::now();
        if let Some(snapshot) = sim.checkpoint() {
            self.start_from(
                sim,
                Some(snapshot.into()),
                self.present.moment,
                Some(self.present),
            );
            self.until_snapshot = SHORTEST_SEGMENT.max(started.elapsed() * RUN_TO_SNAPSHOT);
        }
    }

    /// Makes the present the start of a new segment.
    pub(super) fn start_from(
        &mut self,
        sim: &Simulation,
        snapshot: Option<Arc<Checkpoint>>,
        moment: Moment,
        parent: Option<Point>,
    ) {
        let earlier = self.base_of(self.present).map(|(_, base)| &base.build.grid);
        let events = sim.events().total().min(EventLog::CAPACITY as u64) as usize;
        let bytes = snapshot.as_ref().map_or(0, |snapshot| {
            build_bytes(&snapshot.build, earlier) + events * size_of::<Event>()
        });
        let segment = self.open(parent, moment);
        (segment.snapshot, segment.snapshot_bytes) = (snapshot, bytes);
        self.all_bytes += bytes;
        self.bytes_since_snapshot = 0;
        self.amendments.clear();
        self.trim();
    }

    fn open(&mut self, parent: Option<Point>, start: Moment) -> &mut Segment {
        self.present = Point::fresh(start);
        (self.latest, self.open_end) = (self.present, self.present);
        self.segments
            .entry(self.present.segment)
            .or_insert(Segment {
                parent,
                start,
                ..Segment::default()
            })
    }

    fn trim(&mut self) {
        while self.bytes() > self.budget {
            let needed = self.base_of(self.present);
            let needed = needed.map_or(self.present.segment, |(id, _)| id);
            let Some(oldest) = self.segments.first_entry().filter(|it| *it.key() < needed) else {
                return;
            };
            let oldest = oldest.remove();
            self.all_bytes -= oldest.snapshot_bytes + oldest.input_bytes;
        }
    }
}

/// Finding the way back.
impl History {
    pub(super) fn point(&mut self) -> Option<Point> {
        self.sealed = true;
        self.amendments.is_empty().then_some(self.present)
    }

    pub(super) fn holds(&self, point: Point) -> bool {
        self.base_of(point).is_some()
    }

    pub(super) fn reach(&self) -> Option<RangeInclusive<Moment>> {
        let line = self.line_to(self.latest);
        let (_, oldest) = line.filter(|(_, it)| it.snapshot.is_some()).last()?;
        Some(oldest.start..=self.latest.moment)
    }

    /// The point on the present branch that has all the input before the tick or trip that follows
    /// a moment.
    pub(super) fn point_at(&self, moment: Moment) -> Option<Point> {
        let (end, segment) = (self.line_to(self.latest)).find(|(_, it)| it.start <= moment)?;
        let mut reached = segment.start;
        let inputs = segment.inputs[..end.inputs].iter();
        let inputs = inputs.take_while_inclusive(|(_, length)| {
            reached += length;
            reached <= moment
        });
        Some(Point {
            inputs: inputs.count(),
            moment,
            ..end
        })
    }

    /// Makes a point the present, and returns the snapshot and the input that lead there.
    pub(super) fn go_to(&mut self, point: Point) -> Option<(Arc<Checkpoint>, Vec<Input>)> {
        let snapshot = self.base_of(point)?.1.clone();
        let line = (self.line_to(point)).take_while_inclusive(|(_, it)| it.snapshot.is_none());
        let line = line.collect_vec().into_iter().rev();
        let inputs = line.flat_map(|(end, it)| it.inputs_up_to(end)).collect();
        self.present = point;
        self.amendments.clear();
        Some((snapshot, inputs))
    }

    /// The segments that lead to a point, latest first, each with the point at which it is left.
    fn line_to(&self, point: Point) -> impl Iterator<Item = (Point, &Segment)> {
        let find = |point: Point| Some((point, self.segments.get(&point.segment)?));
        std::iter::successors(find(point), move |(_, segment)| find(segment.parent?))
    }

    /// The snapshot that a point is rebuilt from.
    fn base_of(&self, point: Point) -> Option<(SegmentId, &Arc<Checkpoint>)> {
        (self.line_to(point)).find_map(|(at, it)| Some((at.segment, it.snapshot.as_ref()?)))
    }
}

impl Segment {
    fn inputs_up_to(&self, end: Point) -> Vec<Input> {
        let mut left = end.moment - self.start;
        let mut inputs = Vec::new();
        for (input, length) in &self.inputs[..end.inputs] {
            if *length > left {
                if let Input::Repeat(steps, _) = input {
                    let each = drive::length(steps, 1);
                    inputs.push(Input::Repeat(steps.clone(), left / each));
                    inputs.push(Input::Repeat(first_steps(steps, left % each), 1));
                }
                break;
            }
            left -= length;
            inputs.push(input.clone());
        }
        inputs
    }
}

/// The start of one repetition, up to the tick or trip that would exceed some moments.
fn first_steps(steps: &[Step], mut left: Moment) -> Vec<Step> {
    let mut first = Vec::new();
    for &step in steps {
        let Some(rest) = left.checked_sub(step.moments()) else {
            first.extend(matches!(step, Step::Tick(_)).then_some(Step::Tick(left as u32)));
            break;
        };
        first.push(step);
        left = rest;
    }
    first
}

fn data_bytes(data: &TileData) -> usize {
    size_of::<(Pos, TileData)>()
        + data.items.len() * size_of::<ItemStack>()
        + data.text.as_ref().map_or(0, String::len)
        + data.native.len()
}

fn input_bytes(input: &Input) -> usize {
    let placed = |(_, placed): &(Pos, Placed)| {
        size_of::<(Pos, Placed)>() + placed.data.as_deref().map_or(0, data_bytes)
    };
    size_of::<(Input, Moment)>()
        + match input {
            Input::Repeat(steps, _) => size_of_val(&steps[..]),
            Input::Edit(changes) => changes.iter().map(placed).sum(),
            Input::Lamps(lamps) => size_of_val(&lamps[..]),
            _ => 0,
        }
}

fn build_bytes(Build { grid, redstone, .. }: &Build, earlier: Option<&Grid>) -> usize {
    // A hash table is up to half empty.
    const CHUNK_ENTRY: usize = 2 * size_of::<(ChunkPos, Arc<Chunk>)>();
    let mut known: FxHashSet<_> = earlier
        .into_iter()
        .flat_map(Grid::chunks)
        .map(|(_, chunk)| Arc::as_ptr(chunk))
        .collect();
    let chunk = |(_, chunk): (ChunkPos, &Arc<Chunk>)| {
        CHUNK_ENTRY + usize::from(known.insert(Arc::as_ptr(chunk))) * size_of::<Chunk>()
    };
    size_of::<(Segment, Checkpoint)>()
        + grid.chunks().map(chunk).sum::<usize>()
        + grid.palette().len() * 2 * size_of::<Cell>()
        + grid
            .all_data()
            .map(|(_, data)| data_bytes(data))
            .sum::<usize>()
        + (redstone.memories.len() + redstone.scheduled.len() + redstone.moving.len())
            * size_of::<Memory>()
}
