//! Which rule parted two runs.
//!
//! The stretch in which they parted is run again, a tick at a time, under the build's own rules. The
//! cause is the first thing in it that the other edition would have done differently.

use std::collections::{BTreeMap, BTreeSet};

use super::{Difference, REST, Rule, differences::Links, start};
use crate::{
    analysis::{Drive, Input, Step},
    redstone,
    sim::Simulation,
    world::{
        Build, Cell, Edition, EventKind, Pos, Tick,
        minecraft::{Mobility, Part, parts::Piston},
    },
};

/// The longest pulse after which one of Java's sticky pistons leaves its block behind.
const SHORT_PULSE: u64 = 2;

/// Why some cells differ between two runs, which agreed until the second list of inputs.
pub(super) fn cause(
    build: &Build,
    before: &[Input],
    during: &[Input],
    cells: &[Pos],
    ends: &[Simulation; 2],
) -> Difference {
    let mut sim = start(build, build.redstone.edition);
    before.iter().for_each(|input| _ = sim.apply(input.clone()));
    let mut watch = Watch {
        upstream: upstream(cells, ends),
        links: Links::of(&sim.snapshot()),
        pistons: BTreeMap::new(),
        aside: None,
    };

    let rest = Input::Repeat(vec![Step::Tick(1)], REST);
    for input in during.iter().chain([&rest]) {
        let Input::Repeat(steps, times) = input else {
            sim.apply(input.clone());
            continue;
        };
        let singly = (0..*times).flat_map(|_| steps.iter().flat_map(|step| step.singly()));
        for step in singly.take(2 * REST as usize) {
            if let Some(cause) = watch.look(&mut sim) {
                return cause;
            }
            sim.apply(Input::Repeat(vec![step], 1));
        }
    }
    from_the_ends(cells, ends)
        .or(watch.aside)
        .unwrap_or_else(|| Difference::new(Rule::Timing, first_part(cells, &ends[0]), &ends[0]))
}

fn pistons(sim: &Simulation) -> impl Iterator<Item = (Pos, Piston)> {
    let cells = sim
        .grid()
        .find(|cell| matches!(cell.block.part(), Some(Part::Piston(_))));
    cells.filter_map(|(pos, _)| match sim.cell(pos).block.part()? {
        Part::Piston(piston) => Some((pos, piston)),
        _ => None,
    })
}

/// The receivers that can affect some cells. In a build with pistons, any can.
fn upstream(cells: &[Pos], ends: &[Simulation; 2]) -> Option<BTreeSet<Pos>> {
    let is_seen_through =
        |cell: &Cell| matches!(cell.block.part(), Some(Part::Piston(_) | Part::Observer(_)));
    if ends[0].grid().count(is_seen_through) > 0 {
        return None;
    }
    let (mut found, mut waiting) = (BTreeSet::new(), cells.to_vec());
    while let Some(pos) = waiting.pop() {
        if found.insert(pos) {
            waiting.extend(
                ends.iter()
                    .flat_map(|sim| redstone::sources(sim.ecs(), pos))
                    .map(|(source, _)| source),
            );
        }
    }
    Some(found)
}

struct Watch {
    upstream: Option<BTreeSet<Pos>>,
    links: Links,
    /// Each piston, and the tick since which it has been as it is.
    pistons: BTreeMap<Pos, (Piston, Tick)>,
    /// The first difference that was seen to have no way to the cells.
    aside: Option<Difference>,
}

impl Watch {
    fn look(&mut self, sim: &mut Simulation) -> Option<Difference> {
        let (now, old) = (sim.now(), std::mem::take(&mut self.pistons));
        let since = |pos, piston| {
            old.get(&pos)
                .filter(|(was, _)| *was == piston)
                .map_or(now, |&(_, since)| since)
        };
        self.pistons = pistons(sim)
            .map(|(pos, piston)| (pos, (piston, since(pos, piston))))
            .collect();
        let has_moved = !old.is_empty() && old != self.pistons;
        if has_moved || old.values().any(|&(_, since)| since + SHORT_PULSE >= now) {
            self.links = Links::of(&sim.snapshot());
        }

        for links in &self.links.ports {
            let Some(source) = links.live_source(sim) else {
                continue;
            };
            if self
                .upstream
                .as_ref()
                .is_none_or(|upstream| upstream.contains(&links.at))
            {
                return Some(self.links.explain(links, source));
            }
            self.aside
                .get_or_insert_with(|| self.links.explain(links, source));
        }

        // A piston that retracts is a moving block in Java, and so is not among the new ones.
        let was_short = |(pos, (piston, since)): &(&Pos, &(Piston, Tick))| {
            let has_load = sim
                .grid()
                .block(pos.step(piston.facing).step(piston.facing))
                .part()
                .is_some();
            piston.sticky
                && piston.arm.is_out()
                && has_load
                && !self.pistons.contains_key(pos)
                && *since + SHORT_PULSE >= now
        };
        let (&at, _) = old
            .iter()
            .find(was_short)
            .filter(|_| sim.edition() == Edition::Java)?;
        Some(Difference {
            rule: Rule::ShortPulse,
            at,
            block: "sticky piston".to_owned(),
        })
    }
}

/// A cause that shows in how the two runs ended.
fn from_the_ends(cells: &[Pos], [java, bedrock]: &[Simulation; 2]) -> Option<Difference> {
    let stuck = pistons(java).filter(|&(pos, piston)| {
        cells.contains(&pos) && java.power(pos).is_on() != piston.arm.is_out()
    });
    let stuck = stuck
        .filter(|&(pos, _)| bedrock.cell(pos).level() != java.cell(pos).level())
        .map(|(pos, piston)| {
            let ahead = itertools::iterate(pos, |at| at.step(piston.facing)).skip(1);
            let mut line = ahead.map_while(|at| Some((at, java.grid().block(at).part()?)));
            let is_fixed = |(_, part): &(Pos, Part)| {
                part.java_material().mobility == Mobility::Immovable
                    && part.material().mobility == Mobility::Movable
            };
            match line.find(is_fixed).filter(|_| !piston.arm.is_out()) {
                Some((at, _)) => Difference::new(Rule::BlockEntity, at, java),
                None => Difference::new(Rule::NoUpdate, pos, java),
            }
        });

    let burnt = |sim: &Simulation| {
        BTreeSet::from_iter(
            sim.events()
                .since(0)
                .filter(|event| event.kind == EventKind::BurntOut)
                .map(|event| event.at),
        )
    };
    let burnt = [java, bedrock].map(burnt);
    stuck
        .chain(
            burnt[0]
                .symmetric_difference(&burnt[1])
                .map(|&at| Difference::new(Rule::BurnOut, at, java)),
        )
        .next()
}

/// The first of some cells that holds a part of the circuit, or else the first.
fn first_part(cells: &[Pos], sim: &Simulation) -> Pos {
    cells
        .iter()
        .copied()
        .find(|&pos| sim.grid().block(pos).is_circuit())
        .unwrap_or(cells[0])
}
