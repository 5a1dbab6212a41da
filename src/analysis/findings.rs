//! Likely mistakes in a build, found without running it.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::{
    redstone::Fault,
    sim::Simulation,
    wiring,
    world::{
        Cell, Dir, Grid, Pos, Region, Roles,
        minecraft::{Gap, Unsimulated},
        terraria::{Behaviour, Lamp, Tile},
    },
};

/// Flaws of one kind are one finding while they lie in touching squares of this many cells.
const NEIGHBOURHOOD: i32 = 128;

/// A kind of likely mistake, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Flaw {
    #[strum(to_string = "not simulated: {0}")]
    Unsimulated(Gap),
    #[strum(to_string = "gate with no lamps")]
    GateWithoutLamps,
    #[strum(to_string = "lamp with no gate")]
    LampWithoutGate,
    #[strum(to_string = "faulty gate with no lamp to count, so it never fires")]
    NothingToCount,
    #[strum(to_string = "signal that fades out one block short")]
    FadesShort,
    #[strum(to_string = "torch that feeds itself, so it burns out")]
    SelfFedTorch,
    #[strum(to_string = "redstone consumer with no source")]
    NoSource,
    #[strum(to_string = "redstone output that reaches nothing")]
    NoReceiver,
    #[strum(to_string = "trigger with no wire")]
    Unwired,
    #[strum(to_string = "output whose wire reaches nothing")]
    NoResponder,
    #[strum(to_string = "wired tile with no source of pulses")]
    NoSender,
}

impl From<Fault> for Flaw {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::NoSource => Self::NoSource,
            Fault::ReachesNothing => Self::NoReceiver,
            Fault::FadesShort => Self::FadesShort,
            Fault::SelfFedTorch => Self::SelfFedTorch,
        }
    }
}

impl Flaw {
    /// A position as the flaw's game writes it.
    pub fn place(self, pos: Pos) -> String {
        match self {
            Self::Unsimulated(_)
            | Self::FadesShort
            | Self::SelfFedTorch
            | Self::NoSource
            | Self::NoReceiver => pos.to_string(),
            _ => format!("{pos:#}"),
        }
    }
}

/// Flaws of one kind that lie close together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What is wrong.
    pub flaw: Flaw,
    /// Where, in order. There is at least one place.
    pub places: Vec<Pos>,
}

impl Finding {
    /// The smallest box around its places.
    pub fn region(&self) -> Region {
        self.places
            .iter()
            .fold(self.places[0].into(), |all: Region, &pos| {
                all.union(pos.into())
            })
    }

    /// Findings as lines of text, each with a place. Many of a kind take only a few lines.
    pub fn summarise(findings: &[Self]) -> Vec<String> {
        const LINES_A_KIND: usize = 8;
        let mut lines = Vec::new();
        for kind in findings.chunk_by(|a, b| a.flaw == b.flaw) {
            if kind
                .iter()
                .map(|finding| finding.places.len())
                .sum::<usize>()
                <= LINES_A_KIND
            {
                lines.extend(kind.iter().flat_map(Self::one_by_one));
                continue;
            }
            let (largest, rest) = kind.split_at(kind.len().min(LINES_A_KIND));
            lines.extend(largest.iter().map(Self::to_string));
            if let [Self { flaw, places }, ..] = rest {
                let count: usize = rest.iter().map(|finding| finding.places.len()).sum();
                lines.push(format!(
                    "{}: {flaw}; {count} like it in {} other neighbourhoods",
                    flaw.place(places[0]),
                    rest.len()
                ));
            }
        }
        lines
    }

    /// A line for each of its places.
    pub fn one_by_one(&self) -> impl Iterator<Item = String> {
        self.places
            .iter()
            .map(|&pos| format!("{}: {}", self.flaw.place(pos), self.flaw))
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Self { flaw, places }, Region { min, max }) = (self, self.region());
        write!(f, "{}: {flaw}", flaw.place(places[0]))?;
        match places.len() {
            1 => Ok(()),
            count => write!(
                f,
                "; {count} like it from {} to {}",
                flaw.place(min),
                flaw.place(max)
            ),
        }
    }
}

/// Every likely mistake, by kind, with the largest finding of each kind first.
pub fn check(sim: &Simulation) -> Vec<Finding> {
    let faults = sim
        .redstone_faults()
        .into_iter()
        .map(|(fault, pos)| (fault.into(), pos));
    let unsimulated =
        Unsimulated::all_in(sim.grid()).chain(sim.events().unsimulated().iter().copied());
    let flaws = stack_flaws(sim.grid())
        .chain(unwired(sim.grid()))
        .chain(loose_wires(sim))
        .chain(faults)
        .chain(unsimulated.map(|it| (Flaw::Unsimulated(it.gap), it.at)));
    let mut findings = Vec::new();
    for (flaw, places) in flaws.into_group_map() {
        findings.extend(
            neighbourhoods(places)
                .into_iter()
                .map(|places| Finding { flaw, places }),
        );
    }
    findings.sort_by_key(|finding| {
        (
            finding.flaw,
            Reverse(finding.places.len()),
            finding.places[0],
        )
    });
    findings
}

fn loose_wires(sim: &Simulation) -> impl Iterator<Item = (Flaw, Pos)> {
    wiring::loose_ends(sim.ecs()).into_iter().filter_map(|end| {
        match sim.grid().block(end.at).tile().map(Tile::behaviour) {
            _ if end.sends => Some((Flaw::NoResponder, end.at)),
            // A screen's row wires also run down its columns, where nothing pulses them.
            Some(Behaviour::PixelBox) => None,
            _ => Some((Flaw::NoSender, end.at)),
        }
    })
}

fn lamp(cell: &Cell) -> Option<Lamp> {
    cell.block.tile()?.lamp()
}

fn is_gate(cell: &Cell) -> bool {
    cell.block.tile().is_some_and(|tile| tile.gate().is_some())
}

fn stack_flaws(grid: &Grid) -> impl Iterator<Item = (Flaw, Pos)> {
    let gates =
        grid.find(is_gate)
            .filter_map(|(pos, _)| match lamp(grid.get(pos.step(Dir::North))) {
                None => Some((Flaw::GateWithoutLamps, pos)),
                Some(Lamp::Faulty) => Some((Flaw::NothingToCount, pos)),
                Some(_) => None,
            });
    let lamps = grid
        .find(|cell| lamp(cell).is_some())
        .filter_map(|(pos, _)| {
            let below = grid.get(pos.step(Dir::South));
            (lamp(below).is_none() && !is_gate(below)).then_some((Flaw::LampWithoutGate, pos))
        });
    gates.chain(lamps)
}

/// Tiles that exist to send pulses, with no wire on any of their cells.
fn unwired(grid: &Grid) -> impl Iterator<Item = (Flaw, Pos)> {
    let is_bare_trigger = |cell: &Cell| {
        let is_furniture = cell
            .block
            .tile()
            .is_some_and(|tile| matches!(tile.behaviour(), Behaviour::Track | Behaviour::Button));
        cell.wires.is_empty() && cell.block.roles().contains(Roles::TRIGGER) && !is_furniture
    };
    grid.find(is_bare_trigger).filter_map(|(pos, cell)| {
        let area = cell.block.tile().map_or(pos.into(), |tile| tile.area(pos));
        (pos == area.min && area.positions().all(|pos| grid.get(pos).wires.is_empty()))
            .then_some((Flaw::Unwired, pos))
    })
}

fn neighbourhoods(places: Vec<Pos>) -> Vec<Vec<Pos>> {
    let mut squares = FxHashMap::<_, Vec<Pos>>::default();
    for pos in places {
        squares
            .entry((
                pos.x.div_euclid(NEIGHBOURHOOD),
                pos.z.div_euclid(NEIGHBOURHOOD),
            ))
            .or_default()
            .push(pos);
    }
    let mut clusters = Vec::new();
    for start in squares.keys().copied().collect_vec() {
        let (mut cluster, mut frontier) = (Vec::new(), vec![start]);
        while let Some((x, z)) = frontier.pop() {
            if let Some(places) = squares.remove(&(x, z)) {
                cluster.extend(places);
                frontier.extend(iproduct!(x - 1..=x + 1, z - 1..=z + 1));
            }
        }
        cluster.sort_unstable();
        cluster.dedup();
        clusters.extend((!cluster.is_empty()).then_some(cluster));
    }
    clusters
}
