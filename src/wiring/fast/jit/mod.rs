//! A just-in-time compiler for cascades that repeat. `docs/wiring.md` has a worked example.
//!
//! A clocked build sends much the same pulses through its control gates again and again, while its data
//! moves along buses. So each path through the control gates is compiled into a block when it is first
//! taken, and the gates of a bus become one operation on a word.
//!
//! | File | Its part in compiling a block |
//! |---|---|
//! | `classify` | Tells control gates from data gates |
//! | `compile` | Follows the rounds, and gives a one-bit operation for each data gate |
//! | `layout` | Chooses the word and lane of each bit |
//! | `lower`, `op` | Pack the one-bit operations into word operations |
//! | `chains` | Shortens chains of operations that depend on each other |
//! | `forks` | Decides when to compile, and how long a block may be |
//! | `program`, `interpreter` | Run the blocks |
//! | `listing` | Prints them |
//!
//! Blocks only toggle bits, and devices are hit afterwards. A cascade that turns out to need more (a
//! random draw, the order of its trips, or a gate that fires twice) is undone and run round by round,
//! so compiling never changes a result.

mod chains;
mod classify;
mod compile;
mod context;
mod counts;
mod forks;
mod interpreter;
mod key;
mod layout;
mod listing;
mod lower;
mod op;
mod program;
mod table;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::{
    deliver::deliver,
    extract::Extractor,
    netlist::Netlist,
    order::{FloodOrders, SourceNets},
};
use crate::{
    wiring::{cache::Groups, recorder::Recorder},
    world::{Pos, Region, terraria::Board},
};
use classify::Classifier;
use context::CompileContext;
use counts::Counts;
use forks::Forks;
use layout::Layout;
pub use listing::Listing;
use program::{DeviceTrip, Log, Next, Program, Pulse, Stop};

/// A threshold, which unit tests lower so that small circuits cross it.
const fn tuned(usual: u32, in_tests: u32) -> u32 {
    if cfg!(test) { in_tests } else { usual }
}

/// Cascades run round by round before anything is compiled, to learn which buses there are.
const WARM_UP: u64 = tuned(64, 1) as u64;
/// Compiling a gate takes about as long as firing it this often round by round.
const COMPILE_COST: i64 = 8;
/// How far, in firings, compiling may run ahead of what it has saved.
const CREDIT: i64 = 4_000_000;
/// The most table entries, operations or gates that the program holds before it starts afresh.
const MAX_SIZE: usize = tuned(1 << 22, 200) as usize;

#[derive(Debug)]
struct Compiled {
    program: Program,
    forks: Forks,
    layout: Layout,
    classifier: Classifier,
    starts: FxHashMap<Region, Next>,
    counts: Counts,
}

#[derive(Debug)]
pub struct Jit {
    compiled: Option<Box<Compiled>>,
    log: Log,
    firings: FxHashMap<Pos, u64>,
    /// Cascades to leave to the round-by-round path before trying again.
    backoff: u64,
    /// The length of the last backoff.
    last_backoff: u64,
    /// Firings saved less the cost of compiling and of giving up, capped at [`CREDIT`].
    balance: i64,
}

impl Default for Jit {
    fn default() -> Self {
        Self {
            compiled: None,
            log: Log::default(),
            firings: FxHashMap::default(),
            backoff: WARM_UP,
            last_backoff: WARM_UP,
            balance: CREDIT,
        }
    }
}

impl Jit {
    /// Runs up to `count` whole cascades, and returns how many. The next needs the round-by-round path.
    pub fn run(
        &mut self,
        source: &SourceNets,
        count: u64,
        runtime: &mut Runtime,
        recorder: &mut Recorder,
    ) -> u64 {
        let netlist = &mut *runtime.netlist;
        if std::mem::take(&mut netlist.gate_changed_kind) {
            self.forget(netlist);
        }
        if recorder.follows_rounds() {
            return 0;
        } else if self.backoff > 0 {
            self.backoff -= 1;
            return 0;
        }
        let extractor = &mut Extractor::new(runtime.groups, runtime.board);
        let compiled = self
            .compiled
            .get_or_insert_with(|| Box::new(Compiled::new(netlist, extractor)));
        let start = compiled.start(source, netlist, extractor);
        let (mut done, mut firings, effort) = (0, 0, compiled.forks.effort);
        let affordable = effort + (self.balance / COMPILE_COST) as u64;
        while done < count && compiled.forks.effort <= affordable {
            if !compiled.cascade(source, start, runtime, &mut self.log) {
                self.balance -= 64 + self.log.firings as i64 / 4;
                break;
            }
            runtime.deliver(source, &compiled.program, &self.log);
            if let Some(tally) = &mut recorder.tally {
                tally.count_cascade(
                    source.area,
                    compiled.counts.add(&compiled.program, &self.log),
                );
            }
            firings += self.log.firings;
            done += 1;
        }
        recorder.count_replayed(source.area, done, firings);
        self.balance += firings as i64 - (compiled.forks.effort - effort) as i64 * COMPILE_COST;
        self.balance = self.balance.min(CREDIT);
        if compiled.program.size() > MAX_SIZE {
            self.forget(runtime.netlist);
        }
        if self.balance < 0 {
            self.last_backoff = self.last_backoff.saturating_mul(4);
            (self.backoff, self.balance) = (self.last_backoff, CREDIT / 64);
        }
        done
    }

    /// Takes the firings, by gate, that were counted while a profile was being taken.
    pub fn take_firings(&mut self, netlist: &Netlist) -> FxHashMap<Pos, u64> {
        if let Some(compiled) = &mut self.compiled {
            std::mem::take(&mut compiled.counts).report(
                &compiled.program,
                netlist,
                &mut self.firings,
            );
        }
        std::mem::take(&mut self.firings)
    }

    /// Drops every block, because something that they took for granted has changed.
    pub fn forget(&mut self, netlist: &Netlist) {
        if self.compiled.is_some() {
            self.reset(netlist);
        }
    }

    /// Starts afresh but for the counted firings, and returns what there was.
    pub fn reset(&mut self, netlist: &Netlist) -> Self {
        let firings = self.take_firings(netlist);
        std::mem::replace(
            self,
            Self {
                firings,
                ..Self::default()
            },
        )
    }
}

/// What compiled code needs in order to run.
pub struct Runtime<'a, 'b> {
    pub board: &'a mut Board<'b>,
    pub netlist: &'a mut Netlist,
    pub groups: &'a mut Groups,
    pub floods: &'a mut FloodOrders,
}

impl Runtime<'_, '_> {
    /// Hits the devices that a finished cascade reached.
    fn deliver(&mut self, source: &SourceNets, program: &Program, log: &Log) {
        let Self {
            board,
            netlist,
            floods,
            ..
        } = self;
        if source
            .nets
            .iter()
            .any(|&(_, net)| netlist[net].devices.is_some())
        {
            deliver(
                board,
                netlist,
                floods,
                source.area,
                source.nets.iter().copied(),
            );
            board.end_round();
        }
        if !log.has_devices {
            return;
        }
        for block in log
            .blocks
            .iter()
            .map(|block| &program.blocks[block.index()])
        {
            for &DeviceTrip { gate, ends_round } in
                &program.device_trips[block.device_trips.range()]
            {
                deliver(
                    board,
                    netlist,
                    floods,
                    netlist[gate].pos.into(),
                    netlist[gate].outputs.by_colour(),
                );
                if ends_round {
                    board.end_round();
                }
            }
        }
    }
}

impl Compiled {
    fn new(netlist: &mut Netlist, extractor: &mut Extractor) -> Self {
        let (mut layout, mut classifier) = (Layout::new(netlist), Classifier::default());
        layout.align_known_buses(&mut classifier, netlist, extractor);
        Self {
            program: Program::default(),
            forks: Forks::default(),
            layout,
            classifier,
            starts: FxHashMap::default(),
            counts: Counts::default(),
        }
    }

    fn start(
        &mut self,
        source: &SourceNets,
        netlist: &mut Netlist,
        extractor: &mut Extractor,
    ) -> Next {
        *self.starts.entry(source.area).or_insert_with(|| {
            let mut pulses = Vec::new();
            for &(_, net) in &source.nets {
                netlist.resolve(net, extractor);
                pulses.extend(
                    (!netlist.checks(net).is_empty()).then_some(Pulse { net, only_if: None }),
                );
            }
            pulses.sort_unstable();
            let mut cx = CompileContext {
                netlist,
                extractor,
                layout: &mut self.layout,
                classifier: &mut self.classifier,
            };
            self.forks.after(pulses, &mut self.program, &mut cx)
        })
    }

    /// Runs one cascade to its end, or leaves everything as it was and returns false.
    fn cascade(
        &mut self,
        source: &SourceNets,
        start: Next,
        runtime: &mut Runtime,
        log: &mut Log,
    ) -> bool {
        let (netlist, extractor) = (
            &mut *runtime.netlist,
            &mut Extractor::new(runtime.groups, runtime.board),
        );
        let flip_source =
            |netlist: &mut Netlist| source.nets.iter().for_each(|&(_, net)| netlist.flip(net));
        log.begin();
        flip_source(netlist);
        let mut stop = match start {
            Next::Fork(fork) => self.program.run(fork, &mut netlist.words, log),
            Next::End => Stop::End,
            Next::GiveUp => Stop::GiveUp,
        };
        while let Stop::Miss(fork) | Stop::Hot(fork, _) = stop {
            let mut cx = CompileContext {
                netlist,
                extractor,
                layout: &mut self.layout,
                classifier: &mut self.classifier,
            };
            match stop {
                Stop::Hot(_, block) => self.forks.lengthen(fork, block, &mut self.program, &mut cx),
                _ => self.forks.add_entry(fork, &mut self.program, &mut cx),
            }
            stop = self.program.run(fork, &mut netlist.words, log);
        }
        if stop == Stop::GiveUp {
            self.program.undo(&mut netlist.words, log);
            flip_source(netlist);
        }
        netlist.words[self.layout.mark_words()].fill(0);
        stop == Stop::End
    }
}
