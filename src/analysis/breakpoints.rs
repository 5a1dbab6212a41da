//! Things that halt a run.

use super::{Signal, place};
use crate::{
    sim::Simulation,
    world::{Cell, EventKind, Grid, Pos},
};

/// Something to halt on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// Any visible change in a cell.
    Change(Pos),
    /// A signal changes, or changes to a given value.
    Signal(Signal, Option<u64>),
    /// An event, such as smoke or a torch burning out.
    Event(EventKind),
}

/// A breakpoint that was hit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Its index among the debugger's.
    pub index: usize,
    /// Where to look.
    pub at: Pos,
    /// What happened there, in words.
    pub what: String,
}

impl Breakpoint {
    /// What it waits for, in words.
    pub fn describe(&self, grid: &Grid) -> String {
        match self {
            Self::Change(pos) => format!("a change at {}", place(grid, *pos)),
            Self::Signal(signal, None) => format!("a change of {}", signal.name),
            Self::Signal(signal, Some(value)) => format!("{} becoming {value}", signal.name),
            Self::Event(kind) => format!("any {kind} event"),
        }
    }
}

/// A breakpoint with what it last saw.
pub(super) struct Armed {
    pub breakpoint: Breakpoint,
    cell: Cell,
    /// A signal's value, or a count of events.
    number: u64,
}

impl Armed {
    pub fn new(breakpoint: Breakpoint, sim: &Simulation) -> Self {
        let mut armed = Self {
            breakpoint,
            cell: Cell::default(),
            number: 0,
        };
        armed.poll(sim);
        armed
    }

    /// Looks again, and says where and how it is hit, if it is.
    pub fn poll(&mut self, sim: &Simulation) -> Option<(Pos, String)> {
        match &self.breakpoint {
            &Breakpoint::Change(pos) => {
                let before = std::mem::replace(&mut self.cell, sim.cell(pos));
                (before != self.cell).then(|| {
                    (
                        pos,
                        format!("{} became {}", place(sim.grid(), pos), self.cell.block),
                    )
                })
            }
            Breakpoint::Signal(signal, wanted) => {
                let before = std::mem::replace(&mut self.number, signal.read(sim));
                let hit =
                    before != self.number && wanted.is_none_or(|wanted| wanted == self.number);
                let at = *signal.bits.first()?;
                hit.then(|| (at, format!("{} became {}", signal.name, self.number)))
            }
            &Breakpoint::Event(kind) => {
                let before = std::mem::replace(&mut self.number, sim.events().count(kind));
                let latest = || sim.events().since(0).rfind(|event| event.kind == kind);
                let at = (before < self.number)
                    .then(latest)?
                    .map_or_else(Pos::default, |event| event.at);
                Some((at, format!("{kind} at {}", place(sim.grid(), at))))
            }
        }
    }
}
