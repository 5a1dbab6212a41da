//! Snapshots, and the input between them, from which any recent moment can be rebuilt.

use std::{
    collections::VecDeque,
    ops::RangeInclusive,
    sync::Arc,
    time::{Duration, Instant},
};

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
const SHORTEST_STRETCH: Duration = Duration::from_millis(100);
/// A stretch also runs this many times as long as its snapshot took.
const RUN_TO_SNAPSHOT: u32 = 10;

/// A snapshot and the input that followed it, each with the moments that it took.
struct Stretch {
    start: Moment,
    end: Moment,
    checkpoint: Checkpoint,
    inputs: Vec<(Input, Moment)>,
    /// Estimates. A snapshot counts only the chunks that the one before does not share.
    checkpoint_bytes: usize,
    input_bytes: usize,
}

/// The recent past of a simulation. When it outgrows its budget, the oldest part is dropped.
pub struct History {
    stretches: VecDeque<Stretch>,
    budget: usize,
    /// The sum over the stretches, of which a long run has tens of thousands.
    all_bytes: usize,
    /// The running time left until the next snapshot.
    patience: Duration,
}

impl History {
    /// 256 MiB.
    pub const USUAL_BUDGET: usize = 256 << 20;

    pub(super) fn new(budget: usize) -> Self {
        Self {
            stretches: VecDeque::new(),
            budget,
            all_bytes: 0,
            patience: Duration::ZERO,
        }
    }

    /// The most bytes that it keeps beyond its oldest snapshot.
    pub fn budget(&self) -> usize {
        self.budget
    }

    /// About how many it keeps now.
    pub fn bytes(&self) -> usize {
        let oldest = self.stretches.front();
        self.all_bytes - oldest.map_or(0, |stretch| stretch.checkpoint_bytes)
    }

    /// How many snapshots it holds.
    pub fn snapshots(&self) -> usize {
        self.stretches.len()
    }

    pub(super) fn reach(&self) -> Option<RangeInclusive<Moment>> {
        Some(self.stretches.front()?.start..=self.stretches.back()?.end)
    }

    pub(super) fn record(&mut self, input: Input, length: Moment, took: Duration) {
        let Some(stretch) = self.stretches.back_mut() else {
            return;
        };
        self.patience = self.patience.saturating_sub(took);
        stretch.end += length;
        match (stretch.inputs.last_mut(), &input) {
            (Some((Input::Repeat(last, total), moments)), Input::Repeat(steps, times))
                if last == steps =>
            {
                (*total, *moments) = (total.saturating_add(*times), *moments + length);
            }
            _ => {
                let bytes = input_bytes(&input);
                stretch.input_bytes += bytes;
                self.all_bytes += bytes;
                stretch.inputs.push((input, length));
                self.trim();
            }
        }
    }

    /// A lone stretch cannot be dropped until there is another.
    pub(super) fn wants_checkpoint(&self) -> bool {
        self.patience.is_zero()
            || self
                .stretches
                .back()
                .is_none_or(|last| last.input_bytes > self.budget / 2)
    }

    pub(super) fn checkpoint(&mut self, sim: &mut Simulation, now: Moment) {
        let started = Instant::now();
        let Some(checkpoint) = sim.checkpoint() else {
            return;
        };
        let earlier = self
            .stretches
            .back()
            .map(|stretch| &stretch.checkpoint.build.grid);
        let checkpoint_bytes = build_bytes(&checkpoint.build, earlier)
            + sim.events().total().min(EventLog::CAPACITY as u64) as usize * size_of::<Event>();
        self.all_bytes += checkpoint_bytes;
        self.stretches.push_back(Stretch {
            start: now,
            end: now,
            checkpoint,
            inputs: Vec::new(),
            checkpoint_bytes,
            input_bytes: 0,
        });
        self.trim();
        self.patience = SHORTEST_STRETCH.max(started.elapsed() * RUN_TO_SNAPSHOT);
    }

    fn trim(&mut self) {
        while self.stretches.len() > 1
            && self.bytes() > self.budget
            && let Some(oldest) = self.stretches.pop_front()
        {
            self.all_bytes -= oldest.bytes();
        }
    }

    /// Where to start, and what to replay, to get to a moment.
    pub(super) fn route(&self, moment: Moment) -> Option<(&Checkpoint, Vec<Input>)> {
        let stretch = self
            .stretches
            .iter()
            .rfind(|stretch| stretch.start <= moment)?;
        let inputs = stretch
            .inputs_up_to(moment)
            .into_iter()
            .map(|(input, _)| input);
        Some((&stretch.checkpoint, inputs.collect()))
    }

    /// Drops whatever comes after a moment.
    pub(super) fn cut(&mut self, moment: Moment) {
        while let Some(later) = self.stretches.pop_back_if(|stretch| stretch.start > moment) {
            self.all_bytes -= later.bytes();
        }
        if let Some(stretch) = self
            .stretches
            .back_mut()
            .filter(|stretch| stretch.end > moment)
        {
            self.all_bytes -= stretch.input_bytes;
            stretch.inputs = stretch.inputs_up_to(moment);
            stretch.input_bytes = stretch
                .inputs
                .iter()
                .map(|(input, _)| input_bytes(input))
                .sum();
            self.all_bytes += stretch.input_bytes;
            stretch.end = moment;
        }
    }
}

impl Stretch {
    fn bytes(&self) -> usize {
        self.checkpoint_bytes + self.input_bytes
    }

    /// All the input before the tick or trip that follows a moment.
    fn inputs_up_to(&self, moment: Moment) -> Vec<(Input, Moment)> {
        let mut left = moment - self.start;
        let mut inputs = Vec::new();
        for (input, length) in &self.inputs {
            if *length > left {
                if let Input::Repeat(steps, _) = input {
                    let each = drive::length(steps, 1);
                    inputs.push((
                        Input::Repeat(steps.clone(), left / each),
                        left - left % each,
                    ));
                    inputs.push((
                        Input::Repeat(first_steps(steps, left % each), 1),
                        left % each,
                    ));
                }
                break;
            }
            left -= length;
            inputs.push((input.clone(), *length));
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
    size_of::<Stretch>()
        + grid.chunks().map(chunk).sum::<usize>()
        + grid.palette().len() * 2 * size_of::<Cell>()
        + grid
            .all_data()
            .map(|(_, data)| data_bytes(data))
            .sum::<usize>()
        + (redstone.memories.len() + redstone.scheduled.len() + redstone.moving.len())
            * size_of::<Memory>()
}
