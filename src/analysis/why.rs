//! Following a tile's last change back to the input that caused it.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{cascade::senders, place};
use crate::{
    redstone,
    sim::Simulation,
    wiring::Cascade,
    world::{
        Block, Dir, Grid, Pos, Region, Tick, Wires,
        minecraft::{Part, Strength},
        terraria::{Lamp, Tile},
    },
};

/// One link in a chain of causes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The tile.
    pub at: Pos,
    /// The tick in which it happened, or before which a trip was sent.
    pub tick: Tick,
    /// What happened.
    pub what: Happening,
}

/// What happened to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// Pulses reached it on these wires.
    Pulsed(Wires),
    /// It is a gate, and fired in this round.
    Fired(usize),
    /// It is a gate, and smoked in this round.
    Smoked(usize),
    /// It sent the trip that began a cascade.
    Sent,
    /// Its redstone strength changed to this.
    Became(Strength),
    /// It changed by this tick, but its record has been overwritten since, or it keeps none.
    Changed,
}

impl Cause {
    /// The link, in words.
    pub fn describe(&self, grid: &Grid) -> String {
        let what = match self.what {
            Happening::Pulsed(wires) => format!("was pulsed on {}", wires.colours().join(" and ")),
            Happening::Fired(round) => format!("fired in round {round}"),
            Happening::Smoked(round) => format!("smoked in round {round}"),
            Happening::Sent => "sent a trip".to_owned(),
            Happening::Became(strength) => format!("went to strength {strength}"),
            Happening::Changed => "had changed".to_owned(),
        };
        let name = match grid.block(self.at) {
            Block::Air => "wire".to_owned(),
            block => block.name(),
        };
        format!("{name} at {} {what}", place(grid, self.at))
    }
}

/// The last thing that happened to a tile, then its cause, and so on. It crosses the bridge between
/// the games, and is empty if nothing has happened there since tracing began.
pub fn why(sim: &mut Simulation, pos: Pos) -> Vec<Cause> {
    let mut chain = Vec::new();
    let mut seen = FxHashSet::default();
    let mut next = Some(pos);
    while let Some(pos) = next.filter(|&pos| seen.insert(pos)) {
        next = match sim.grid().block(pos).part() {
            None | Some(Part::WireReceiver(_)) => follow_wires(sim, pos, &mut chain),
            Some(_) => follow_redstone(sim, pos, &mut chain),
        };
    }
    chain
}

/// Adds one link, and returns the tile behind it.
fn follow_redstone(sim: &Simulation, at: Pos, chain: &mut Vec<Cause>) -> Option<Pos> {
    let last_change = |pos| {
        sim.redstone_activity(pos)
            .and_then(|activity| Some((activity.last?, activity.cause)))
    };
    let change = if let Some(Part::Dust(_)) = sim.grid().block(at).part() {
        let sources = redstone::sources(sim.ecs(), at).into_iter().rev();
        sources
            .filter_map(|(source, _)| Some((last_change(source)?.0, Some(source))))
            .max_by_key(|&(tick, _)| tick)
    } else {
        last_change(at)
    };
    let effect = chain.last().map(|effect| effect.tick);
    match change.filter(|&(tick, _)| effect.is_none_or(|effect| tick <= effect)) {
        Some((tick, cause)) => {
            chain.push(Cause {
                at,
                tick,
                what: Happening::Became(sim.power(at)),
            });
            cause
        }
        None => {
            chain.extend(effect.map(|tick| Cause {
                at,
                tick,
                what: Happening::Changed,
            }));
            None
        }
    }
}

/// Adds the links of one cascade, and returns its source if redstone drives that.
fn follow_wires(sim: &mut Simulation, at: Pos, chain: &mut Vec<Cause>) -> Option<Pos> {
    let by = chain.last().map_or(sim.now(), |effect| effect.tick);
    let (cascade, mut round, what, mut sender) = last_pulse(sim, at, by)?;
    let mut link = |at, what| {
        chain.push(Cause {
            at,
            tick: cascade.tick,
            what,
        })
    };
    link(at, what);
    // A tile that is itself the sender has had its link.
    let mut is_linked = !matches!(what, Happening::Pulsed(_));
    while round > 0 {
        if !std::mem::take(&mut is_linked) {
            link(sender.min, Happening::Fired(round));
        }
        round -= 1;
        let inputs = inputs_of(sim.grid(), sender.min);
        sender = first_reaching(sim, senders(&cascade, round), &inputs)?;
    }
    if !is_linked {
        link(sender.min, Happening::Sent);
    }
    sim.grid().block(sender.min).part().map(|_| sender.min)
}

/// The latest cascade to touch a tile: the round, what happened to the tile, and what sent that.
fn last_pulse(
    sim: &mut Simulation,
    at: Pos,
    by: Tick,
) -> Option<(Cascade, usize, Happening, Region)> {
    let distinct: FxHashSet<Region> = sim
        .cascades()
        .flat_map(|cascade| (0..=cascade.rounds.len()).flat_map(|round| senders(cascade, round)))
        .collect();
    let mut reaching = FxHashMap::<Region, Wires>::default();
    let tile = sim.grid().block(at).tile();
    if tile.and_then(Tile::gate).is_none() {
        for cell in tile.map_or(at.into(), |tile| tile.area(at)).positions() {
            let wires = sim.wires_reaching(distinct.iter().copied(), cell);
            for (&sender, wires) in distinct
                .iter()
                .zip(wires)
                .filter(|(_, wires)| !wires.is_empty())
            {
                *reaching.entry(sender).or_default() |= wires;
            }
        }
    }
    let in_round = |cascade: &Cascade, round: usize| {
        if round > 0 && cascade.rounds[round - 1].smoked.contains(&at) {
            return Some((Happening::Smoked(round), at.into()));
        }
        senders(cascade, round)
            .into_iter()
            .find_map(|sender| match round {
                0 if sender.contains(at) => Some((Happening::Sent, sender)),
                _ if sender.contains(at) => Some((Happening::Fired(round), sender)),
                _ => Some((Happening::Pulsed(*reaching.get(&sender)?), sender)),
            })
    };
    sim.cascades()
        .rev()
        .filter(|cascade| cascade.tick <= by)
        .find_map(|cascade| {
            let (round, (what, sender)) = (0..=cascade.rounds.len())
                .rev()
                .find_map(|round| Some((round, in_round(cascade, round)?)))?;
            Some((cascade.clone(), round, what, sender))
        })
}

/// The lamps that can make a gate fire: its faulty ones, or all if it has none.
fn inputs_of(grid: &Grid, gate: Pos) -> Vec<Pos> {
    let stack = itertools::iterate(gate, |pos| pos.step(Dir::North)).skip(1);
    let lamps = stack
        .map_while(|pos| Some((pos, grid.block(pos).tile()?.lamp()?)))
        .collect_vec();
    let faulty = lamps.iter().any(|&(_, lamp)| lamp == Lamp::Faulty);
    lamps
        .into_iter()
        .filter(|&(_, lamp)| !faulty || lamp == Lamp::Faulty)
        .map(|(pos, _)| pos)
        .collect()
}

fn first_reaching(sim: &mut Simulation, senders: Vec<Region>, targets: &[Pos]) -> Option<Region> {
    targets.iter().find_map(|&target| {
        let wires = sim.wires_reaching(senders.iter().copied(), target);
        Some(senders[wires.iter().position(|wires| !wires.is_empty())?])
    })
}
