//! What a profile says: totals, and ranked rows that each point to a place.

use std::{cmp::Reverse, collections::BTreeMap, ops::AddAssign};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{
    wiring,
    world::{ChunkPos, Colour, Label, Pos},
};

/// The work done at some place. A wire group's pulses are put down to one of its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// Pulses on wire groups.
    pub pulses: u64,
    /// Checks of gates.
    pub checks: u64,
    /// Firings of gates.
    pub firings: u64,
    /// Changes of strength in redstone components.
    pub changes: u64,
    /// The cells that the unmodded game would flood for those pulses.
    pub flooded: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.pulses += other.pulses;
        self.checks += other.checks;
        self.firings += other.firings;
        self.changes += other.changes;
        self.flooded = self.flooded.saturating_add(other.flooded);
    }
}

/// What to rank or colour by.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Metric {
    /// Pulses, checks, firings and changes together: roughly what Tickloom spends its time on.
    #[default]
    Work,
    /// See [`Counts::pulses`].
    Pulses,
    /// See [`Counts::checks`].
    Checks,
    /// See [`Counts::firings`].
    Firings,
    /// See [`Counts::changes`].
    Changes,
    /// See [`Counts::flooded`]: roughly what the game spends its time on.
    Flooded,
}

impl Metric {
    /// Its value at a place.
    pub fn of(self, counts: Counts) -> u64 {
        match self {
            Self::Work => counts.pulses + counts.checks + counts.firings + counts.changes,
            Self::Pulses => counts.pulses,
            Self::Checks => counts.checks,
            Self::Firings => counts.firings,
            Self::Changes => counts.changes,
            Self::Flooded => counts.flooded,
        }
    }
}

/// The work of a tile, a chunk or a named region.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Row {
    /// The tile, or the lowest corner.
    pub at: Pos,
    /// A region's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The work.
    #[serde(flatten)]
    pub counts: Counts,
}

/// The work of a wire group. Its checks are those that its pulses cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct GroupRow {
    /// One of its cells.
    pub at: Pos,
    /// Its colour.
    pub colour: Colour,
    /// How many cells it has.
    pub cells: u32,
    /// A tile that keeps it from being lazy, because each pulse must visit it.
    pub eager_tile: Option<Pos>,
    /// The work.
    #[serde(flatten)]
    pub counts: Counts,
}

/// The time spent in one stage of the tick, or in trips sent between ticks.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StageTime {
    /// The stage's name.
    pub stage: String,
    /// The time.
    pub seconds: f64,
}

/// Where a run spent its time. Every list of rows is ranked, by [`Metric::Work`] at first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Profile {
    /// Game ticks run.
    pub ticks: u64,
    /// The time that running took.
    pub seconds: f64,
    /// That time by stage, in the order of the tick.
    pub stages: Vec<StageTime>,
    /// Trips from outside the gates.
    pub cascades: u64,
    /// Pulses on wire groups.
    pub group_pulses: u64,
    /// Checks of gates.
    pub gate_checks: u64,
    /// Firings of gates.
    pub gate_firings: u64,
    /// Puffs of smoke.
    pub smoke: u64,
    /// The cells that the unmodded game would have flooded.
    pub tiles_flooded: u64,
    /// Changes of strength in redstone components.
    pub redstone_changes: u64,
    /// How many cascades had each number of rounds.
    pub rounds: BTreeMap<usize, u64>,
    /// The most rounds in a cascade, which is the longest chain of gates.
    pub longest_chain: usize,
    /// Where that cascade started.
    pub longest_chain_source: Option<Pos>,
    /// The wire groups that pulsed.
    pub groups: Vec<GroupRow>,
    /// The gates that were checked.
    pub gates: Vec<Row>,
    /// The redstone components that changed.
    pub components: Vec<Row>,
    /// The chunks of 32 by 32 cells in which anything happened.
    pub chunks: Vec<Row>,
    /// The build's named regions.
    pub regions: Vec<Row>,
}

impl Profile {
    pub(super) fn from_counts(
        wiring: wiring::Profile,
        changes: Vec<(Pos, u64)>,
        labels: &[Label],
    ) -> Self {
        let row = |at, counts| Row {
            at,
            name: None,
            counts,
        };
        let groups = wiring.groups.iter().map(|group| GroupRow {
            at: group.at,
            colour: group.colour,
            cells: group.cells,
            eager_tile: group.eager_tile,
            counts: Counts {
                pulses: group.pulses,
                checks: group.pulses * u64::from(group.checks),
                flooded: group.pulses.saturating_mul(group.cells.into()),
                ..Counts::default()
            },
        });
        let gates = wiring.gates.iter().map(|gate| {
            row(
                gate.at,
                Counts {
                    checks: gate.checks,
                    firings: gate.firings,
                    ..Counts::default()
                },
            )
        });
        let components = changes.into_iter().map(|(at, changes)| {
            row(
                at,
                Counts {
                    changes,
                    ..Counts::default()
                },
            )
        });
        let mut profile = Self {
            cascades: wiring.rounds.values().sum(),
            longest_chain: wiring.rounds.keys().copied().max().unwrap_or(0),
            longest_chain_source: wiring.longest.map(|source| source.min),
            groups: groups.collect(),
            gates: gates.collect(),
            components: components.collect(),
            rounds: wiring.rounds,
            ..Self::default()
        };
        profile.add_up(labels);
        profile.rank(Metric::Work);
        profile
    }

    fn add_up(&mut self, labels: &[Label]) {
        let mut total = Counts::default();
        let mut chunks = FxHashMap::<ChunkPos, Counts>::default();
        let regions = labels.iter().filter(|label| label.to.is_some());
        let mut regions = regions
            .map(|label| (label.region(), &label.text, Counts::default()))
            .collect_vec();
        for (at, counts) in self.spots() {
            total += counts;
            *chunks.entry(ChunkPos::of(at)).or_default() += counts;
            let around = regions
                .iter_mut()
                .filter(|(region, ..)| region.contains(at));
            around.for_each(|(.., sum)| *sum += counts);
        }
        (self.group_pulses, self.gate_checks) = (total.pulses, total.checks);
        (self.tiles_flooded, self.redstone_changes) = (total.flooded, total.changes);
        self.chunks = chunks
            .into_iter()
            .map(|(chunk, counts)| Row {
                at: chunk.pos(0),
                name: None,
                counts,
            })
            .collect();
        self.regions = regions
            .into_iter()
            .map(|(region, name, counts)| Row {
                at: region.min,
                name: Some(name.clone()),
                counts,
            })
            .collect();
    }

    /// The work at each tile, with every unit of it counted once.
    pub fn spots(&self) -> impl Iterator<Item = (Pos, Counts)> {
        let groups = self.groups.iter().map(|group| {
            (
                group.at,
                Counts {
                    checks: 0,
                    ..group.counts
                },
            )
        });
        groups.chain(
            self.gates
                .iter()
                .chain(&self.components)
                .map(|row| (row.at, row.counts)),
        )
    }

    /// Sorts every list of rows, highest first.
    pub fn rank(&mut self, metric: Metric) {
        let key = |counts, at| (Reverse((metric.of(counts), Metric::Work.of(counts))), at);
        self.groups.sort_by_key(|group| key(group.counts, group.at));
        for rows in [
            &mut self.gates,
            &mut self.components,
            &mut self.chunks,
            &mut self.regions,
        ] {
            rows.sort_by_key(|row| key(row.counts, row.at));
        }
    }

    /// Keeps only the first rows of each list.
    pub fn truncate(&mut self, rows: usize) {
        self.groups.truncate(rows);
        for list in [
            &mut self.gates,
            &mut self.components,
            &mut self.chunks,
            &mut self.regions,
        ] {
            list.truncate(rows);
        }
    }

    /// The groups that cannot be lazy, each with the tile that prevents it.
    pub fn eager_groups(&self) -> impl Iterator<Item = (&GroupRow, Pos)> {
        self.groups
            .iter()
            .filter_map(|group| Some((group, group.eager_tile?)))
    }

    /// The mean number of rounds in a cascade.
    pub fn mean_rounds(&self) -> f64 {
        let rounds: f64 = self
            .rounds
            .iter()
            .map(|(&rounds, &count)| rounds as f64 * count as f64)
            .sum();
        rounds / self.cascades.max(1) as f64
    }
}
