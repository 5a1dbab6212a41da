//! Read-only questions about wires: which cells a group covers, and what the profiler has counted.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    GroupCache, Recorder,
    cache::{GroupId, Groups},
    flood::Routing,
    gates::{counted_lamps, gate_under},
    state,
};
use crate::world::{
    Colour, Grid, Pos, Region, Wires,
    terraria::{Lamp, Response, Tile, response},
};

/// What wiring did while it was profiled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// The groups that pulsed, by position.
    pub groups: Vec<GroupProfile>,
    /// The gates that were checked or fired, by position.
    pub gates: Vec<GateProfile>,
    /// How many cascades had each number of rounds in which a gate fired.
    pub rounds: BTreeMap<usize, u64>,
    /// The source of the cascade with the most rounds.
    pub longest: Option<Region>,
}

/// One wire group's share of a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupProfile {
    /// One of its cells.
    pub at: Pos,
    /// Its colour.
    pub colour: Colour,
    /// How often it pulsed.
    pub pulses: u64,
    /// The cells that the game floods for each pulse.
    pub cells: u32,
    /// The gate checks that each pulse causes.
    pub checks: u32,
    /// A tile that each pulse must visit, other than a lamp.
    pub eager_tile: Option<Pos>,
}

/// One gate's share of a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GateProfile {
    /// The gate.
    pub at: Pos,
    /// Hits on its faulty lamps or, if it has none, on any of its lamps.
    pub checks: u64,
    /// How often it fired.
    pub firings: u64,
}

/// Works on the groups, which are found afresh if the reference engine is in use.
fn with_groups<T>(ecs: &mut World, work: impl FnOnce(&mut Groups, &Grid) -> T) -> T {
    if !ecs.contains_resource::<GroupCache>() {
        let grid = ecs.resource();
        return work(&mut Groups::new(grid, Routing::of(state(ecs))), grid);
    }
    ecs.resource_scope(|ecs, mut cache: Mut<GroupCache>| {
        work(cache.groups(ecs.resource()), ecs.resource())
    })
}

/// The cells in view of the group, or the two groups in a box, that pass through a cell.
pub fn group_cells(ecs: &mut World, pos: Pos, colour: Colour, view: Region) -> Vec<Pos> {
    with_groups(ecs, |groups, _| {
        let wanted = groups.through(pos, colour).collect_vec();
        groups
            .cells_in(view, |group| wanted.contains(&group))
            .into_iter()
            .map(|(pos, _)| pos)
            .collect()
    })
}

/// The wires in view that trips from some sources pulse, by position.
pub fn cells_of_groups(
    ecs: &mut World,
    sources: impl IntoIterator<Item = Region>,
    view: Region,
) -> Vec<(Pos, Wires)> {
    let mut sources = sources.into_iter().peekable();
    if sources.peek().is_none() {
        return Vec::new();
    }
    with_groups(ecs, |groups, _| {
        let wanted: FxHashSet<_> = sources
            .flat_map(|area| GroupCache::pulsed_by(groups, area))
            .collect();
        let mut cells = BTreeMap::<Pos, Wires>::new();
        for (pos, colour) in groups.cells_in(view, |group| wanted.contains(&group)) {
            *cells.entry(pos).or_default() |= colour.into();
        }
        cells.into_iter().collect()
    })
}

/// For each source, the colours by which its trips reach a cell.
pub fn reaches(
    ecs: &mut World,
    sources: impl IntoIterator<Item = Region>,
    target: Pos,
) -> Vec<Wires> {
    with_groups(ecs, |groups, _| {
        let at_target = Colour::ALL
            .into_iter()
            .flat_map(|colour| groups.through(target, colour))
            .collect_vec();
        let colours = |area| {
            let shared = GroupCache::pulsed_by(groups, area)
                .into_iter()
                .filter(|group| at_target.contains(group));
            shared
                .map(|group| Wires::from(groups.get(group).colour))
                .collect()
        };
        sources.into_iter().map(colours).collect()
    })
}

/// The profile so far, if one is being taken. Pulses are put down to the wires as they now lie.
pub fn profile(ecs: &mut World) -> Option<Profile> {
    collect_firings(ecs);
    let tally = ecs.resource::<Recorder>().tally.clone()?;
    let release = super::state(ecs).release;
    Some(with_groups(ecs, |groups, grid| {
        let firings = tally
            .firings
            .iter()
            .map(|(&gate, &count)| (Region::from(gate), count));
        let mut pulses = FxHashMap::<GroupId, u64>::default();
        for (area, count) in tally.trips.into_iter().chain(firings) {
            for group in GroupCache::pulsed_by(groups, area) {
                *pulses.entry(group).or_default() += count;
            }
        }
        let mut checks: FxHashMap<_, _> = tally.firings.keys().map(|&gate| (gate, 0)).collect();
        let mut profiles = Vec::new();
        for (id, pulses) in pulses {
            let sinks = groups.sinks(id).into_iter().map(|hit| hit.at).collect_vec();
            let gates = sinks
                .iter()
                .filter_map(|&lamp| gate_checked_by(grid, lamp))
                .collect_vec();
            gates
                .iter()
                .for_each(|&gate| *checks.entry(gate).or_default() += pulses);
            let group = groups.get(id);
            profiles.push(GroupProfile {
                at: groups.position(id),
                colour: group.colour,
                pulses,
                cells: group.cells,
                checks: gates.len() as u32,
                eager_tile: sinks
                    .into_iter()
                    .filter(|&pos| response(grid.get(pos), release) > Response::Lazy)
                    .min(),
            });
        }
        profiles.sort_unstable_by_key(|group| (group.at, group.colour));
        let gates = checks
            .into_iter()
            .sorted_unstable()
            .map(|(at, checks)| GateProfile {
                at,
                checks,
                firings: tally.firings.get(&at).copied().unwrap_or(0),
            });
        Profile {
            groups: profiles,
            gates: gates.collect(),
            rounds: tally.rounds,
            longest: tally.longest,
        }
    }))
}

/// The gate that a hit on a lamp could fire.
fn gate_checked_by(grid: &Grid, lamp: Pos) -> Option<Pos> {
    let is_faulty = grid.block(lamp).tile().and_then(Tile::lamp)? == Lamp::Faulty;
    let cell_at = grid.around(lamp);
    let (gate, _) = gate_under(&cell_at, lamp)?;
    (is_faulty || !counted_lamps(&cell_at, gate, |_, _| {})).then_some(gate)
}

/// Starts a new profile, or stops and discards the one being taken.
pub fn set_profiling(ecs: &mut World, on: bool) {
    collect_firings(ecs);
    ecs.resource_mut::<Recorder>().tally = on.then(Default::default);
}

/// Brings the profile up to date with what the fast engine has counted in bulk.
pub(super) fn collect_firings(ecs: &mut World) {
    ecs.try_resource_scope(|ecs, mut cache: Mut<GroupCache>| cache.report(&mut ecs.resource_mut()));
}
