//! Runs a build under both editions' rules, and says whether it ends the same.
//!
//! The editions' delays differ, so states are compared only as they are once things have come to
//! rest, and only in what a player sees: lamps, doors, pistons, moved blocks and stored items.

mod differences;
mod explain;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

pub use self::differences::{Difference, Rule, conversion_notices, differences};
use super::{Drive, Input, Step};
use crate::{
    progress::{Cancelled, Progress},
    sim::{Action, Simulation},
    world::{
        Block, Build, Click, Edition, Engine, Pos, Roles, Tick,
        minecraft::{Part, parts::Kind},
    },
};

/// The game ticks that a build gets to come to rest.
const REST: u64 = 400;
/// The game ticks for which one that never does is then watched.
const WATCH: u64 = 64;
const EDITIONS: [Edition; 2] = [Edition::Java, Edition::Bedrock];

/// What came of running a build under both editions' rules.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// How many clicks, edits and other inputs were given.
    pub inputs: usize,
    /// Where they first ended differently, if they did.
    pub parting: Option<Parting>,
    /// The places that the editions power differently, whether or not that showed.
    pub differences: Vec<Difference>,
    /// The build as it was left, under Java's rules and under Bedrock's.
    pub builds: [Build; 2],
}

/// Two runs that have ended differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parting {
    /// The ticks that had been run when the last input was given, with that input.
    pub after: Option<(u64, Input)>,
    /// The cells that differ, each as it is in Java and in Bedrock.
    pub cells: Vec<(Pos, [String; 2])>,
    /// The rule that parted them, and where.
    pub cause: Difference,
}

/// What a player sees of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    name: &'static str,
    is_on: Option<bool>,
    items: u32,
    /// Whether it is a piston that has power, and so moves when it is next told to.
    is_ready: bool,
}

/// Which cells count.
#[derive(Clone, Copy)]
struct Focus {
    /// A build with nothing to show its results is judged by all its parts.
    all_parts: bool,
    all_blocks: bool,
}

fn is_output(part: Part) -> bool {
    part.roles().contains(Roles::CONSUMER) && part.kind() != Kind::Hopper
}

impl Focus {
    fn of(build: &Build) -> Self {
        let has = |test: fn(Part) -> bool| {
            build.grid.count(|cell| cell.block.part().is_some_and(test)) > 0
        };
        Self {
            all_parts: !has(is_output),
            all_blocks: has(|part| {
                matches!(
                    part,
                    Part::Piston(_) | Part::Dispenser(_) | Part::Falling(_)
                )
            }),
        }
    }

    fn picture(self, sim: &Simulation) -> Vec<(Pos, Look)> {
        let is_judged = |part: Part| self.all_parts || is_output(part);
        let counts = |part: Part| self.all_blocks || is_judged(part) || part.slots().is_some();
        let cells = sim
            .grid()
            .find(|cell| cell.block.part().is_some_and(counts));
        let looks = cells.filter_map(|(pos, cell)| {
            let block = cell.block.minecraft()?;
            let has_slots = block.part.slots().is_some();
            let items = has_slots.then(|| {
                sim.grid()
                    .items(pos)
                    .iter()
                    .map(|stack| u32::from(stack.count))
                    .sum()
            });
            let look = Look {
                name: block.appearance.name(),
                is_on: (is_judged(block.part) && !has_slots)
                    .then(|| sim.cell(pos).level())
                    .flatten(),
                items: items.unwrap_or(0),
                is_ready: block.part.kind() == Kind::Piston && sim.power(pos).is_on(),
            };
            Some((pos, look))
        });
        looks.collect()
    }

    /// The cells that differ for good. Both runs are left at rest if any do.
    fn parted(self, sims: &mut [Simulation; 2]) -> Vec<(Pos, [Option<Look>; 2])> {
        if self.picture(&sims[0]) == self.picture(&sims[1]) {
            return Vec::new();
        }
        let mut rested = sims
            .each_mut()
            .map(|sim| Simulation::new(sim.snapshot(), Engine::Fast));
        rested.iter_mut().for_each(|sim| sim.run(REST));
        let mut suspects = self.differing(&rested);

        // A clock shows the same states in both, though at other times.
        let mut seen = BTreeMap::<Pos, [BTreeSet<Option<Look>>; 2]>::new();
        for _ in (0..WATCH).take_while(|_| !suspects.is_empty()) {
            for (side, sim) in rested.iter_mut().enumerate() {
                sim.run(1);
                let picture = BTreeMap::from_iter(self.picture(sim));
                for (pos, _) in &suspects {
                    seen.entry(*pos).or_default()[side].insert(picture.get(pos).copied());
                }
            }
        }
        suspects.retain(|(pos, _)| seen[pos][0] != seen[pos][1]);
        if !suspects.is_empty() {
            *sims = rested;
        }
        suspects
    }

    fn differing(self, sims: &[Simulation; 2]) -> Vec<(Pos, [Option<Look>; 2])> {
        let mut both = BTreeMap::<Pos, [Option<Look>; 2]>::new();
        for (side, sim) in sims.iter().enumerate() {
            self.picture(sim)
                .into_iter()
                .for_each(|(pos, look)| both.entry(pos).or_default()[side] = Some(look));
        }
        both.into_iter()
            .filter(|(_, [java, bedrock])| java != bedrock)
            .collect()
    }
}

/// A cell in a player's words, as far as it differs from another.
fn describe(look: Option<Look>, other: Option<Look>) -> String {
    let Some(look) = look else {
        return "air".to_owned();
    };
    let name = words(look.name);
    match (other.filter(|other| other.name == look.name), look.is_on) {
        (None, _) => name,
        (Some(other), _) if other.items != look.items => {
            format!("{name} with {} items", look.items)
        }
        (Some(other), Some(is_on)) if other.is_on != look.is_on => {
            format!("{name}, {}", if is_on { "on" } else { "off" })
        }
        _ => format!(
            "{name}, {}",
            if look.is_ready {
                "powered"
            } else {
                "unpowered"
            }
        ),
    }
}

/// One of Bedrock's names as a player says it.
fn words(name: &str) -> String {
    let plain = name
        .parse::<Block>()
        .map_or_else(|_| name.escape_debug().to_string(), Block::name);
    plain.replace('_', " ")
}

/// Inputs for a build that has no script: its levers and buttons are clicked one at a time, in a
/// shuffled order that is always the same, with time to come to rest between.
pub fn trial_inputs(build: &Build) -> Vec<Input> {
    const MOST_CLICKS: usize = 240;
    const CLICKS_EACH: usize = 8;
    let is_control =
        |block: Block| block.click() == Some(Click::Use) && block.roles().contains(Roles::PRODUCER);
    let mut controls = Vec::from_iter(
        build
            .grid
            .find(|cell| is_control(cell.block))
            .map(|(pos, _)| pos),
    );
    let (mut dice, mut clicks) = (fastrand::Rng::with_seed(0), Vec::new());
    for round in 0..CLICKS_EACH {
        // Each is clicked in the first round, and in about half of the others.
        dice.shuffle(&mut controls);
        clicks.extend(
            controls
                .iter()
                .copied()
                .filter(|_| round < 1 || dice.bool()),
        );
    }

    let rest = Input::Repeat(vec![Step::Tick(1)], REST);
    let clicks = clicks
        .into_iter()
        .take(MOST_CLICKS)
        .flat_map(|pos| [Input::Act(Action::Use(pos)), rest.clone()]);
    [rest.clone()].into_iter().chain(clicks).collect()
}

fn takes_time(input: &Input) -> bool {
    matches!(input, Input::Repeat(..) | Input::Stage)
}

/// Gives a build the same inputs under both editions' rules, until it ends differently.
pub fn compare(
    build: &Build,
    inputs: &[Input],
    progress: &Progress,
) -> Result<Comparison, Cancelled> {
    let (focus, mut sims) = (
        Focus::of(build),
        EDITIONS.map(|edition| start(build, edition)),
    );
    let mut comparison = Comparison {
        inputs: 0,
        parting: None,
        differences: differences(build),
        builds: Default::default(),
    };
    progress.start(inputs.len() as u64);

    let (mut agreed, mut after) = (0, None);
    for done in 0..=inputs.len() {
        let has_waited = done > 0 && takes_time(&inputs[done - 1]);
        let cells = match inputs.get(done) {
            Some(next) if !has_waited || takes_time(next) => None,
            _ => Some(focus.parted(&mut sims)),
        };
        match cells {
            Some(cells) if !cells.is_empty() => {
                let places = Vec::from_iter(cells.iter().map(|&(pos, _)| pos));
                let cause = explain::cause(
                    build,
                    &inputs[..agreed],
                    &inputs[agreed..done],
                    &places,
                    &sims,
                );
                let cells = cells.into_iter().map(|(pos, [java, bedrock])| {
                    (pos, [describe(java, bedrock), describe(bedrock, java)])
                });
                comparison.parting = Some(Parting {
                    after,
                    cells: cells.collect(),
                    cause,
                });
                break;
            }
            Some(_) => agreed = done,
            None => {}
        }

        let Some(input) = inputs.get(done) else { break };
        if !takes_time(input) {
            comparison.inputs += 1;
            after = Some((sims[0].now().0 - build.tick.0, input.clone()));
        }
        for sim in &mut sims {
            match input {
                Input::Repeat(steps, times) => _ = sim.repeat(steps, *times, progress)?,
                // The editions' ticks have different stages.
                Input::Stage => {}
                _ => _ = sim.apply(input.clone()),
            }
        }
        progress.advance(1)?;
    }
    comparison.builds = sims.each_mut().map(Simulation::snapshot);
    Ok(comparison)
}

fn start(build: &Build, edition: Edition) -> Simulation {
    Simulation::new(build.clone().converted(edition), Engine::Fast)
}

impl Comparison {
    /// The verdict, its reason, and the other places to look at, as sentences.
    pub fn sentences(&self) -> Vec<String> {
        const MOST_CELLS: usize = 3;
        let mut lines = Vec::new();
        let inputs = match self.inputs {
            0 => "with no input".to_owned(),
            1 => "after its one input".to_owned(),
            count => format!("after each of {count} inputs"),
        };
        match &self.parting {
            None => lines.push(format!(
                "It works in both: Java and Bedrock end the same {inputs}."
            )),
            Some(Parting {
                after,
                cells,
                cause,
            }) => {
                let when = match after {
                    None => "before any input".to_owned(),
                    Some((tick, Input::Act(Action::Use(pos)))) => format!(
                        "after input {}, the click on {pos} at tick {}",
                        self.inputs,
                        Tick(*tick)
                    ),
                    Some((tick, _)) => {
                        format!("after input {}, at tick {}", self.inputs, Tick(*tick))
                    }
                };
                lines.push(format!("Java and Bedrock part {when}: {cause}."));
                let shown = cells.iter().take(MOST_CELLS);
                lines.extend(shown.map(|(pos, [java, bedrock])| {
                    format!("  At {pos}, Java ends with {java}; Bedrock with {bedrock}.")
                }));
                lines.extend(
                    (cells.len() > MOST_CELLS)
                        .then(|| format!("  {} more cells differ.", cells.len() - MOST_CELLS)),
                );
            }
        }

        let cause = self.parting.as_ref().map(|parting| &parting.cause);
        let others = self
            .differences
            .iter()
            .filter(|&other| Some(other) != cause)
            .cloned()
            .collect_vec();
        if !others.is_empty() {
            lines.push(match cause {
                Some(_) => "The rules also differ in these places:".to_owned(),
                None => "The rules differ in these places, though that did not show:".to_owned(),
            });
            lines.extend(
                Difference::summarise(&others)
                    .into_iter()
                    .map(|line| format!("  {line}")),
            );
        }
        lines
    }
}
