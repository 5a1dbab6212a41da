//! The workbench and its timeline, with no window.

mod commands;
mod mixed;
mod random;
#[allow(dead_code, reason = "shared with the command line's tests")]
#[path = "../cli/support.rs"]
mod support;
mod undo;

use tickloom::{
    analysis::{History, Input, Step},
    progress::Progress,
    sim::Simulation,
    workbench::{
        LaterEdits, Outcome, Request, Workbench,
        editing::{Brush, Edit},
    },
    world::{Build, Engine, Placed, Pos},
};

/// Every filled cell.
type Cells = std::collections::BTreeMap<Pos, Placed>;

/// A workbench as the window sets it up, with its simulation.
struct Client {
    workbench: Workbench,
    sim: Simulation,
}

impl Client {
    fn new(build: Build, engine: Engine) -> Self {
        let mut client = Self {
            workbench: Workbench::default(),
            sim: Simulation::new(build, engine),
        };
        client.workbench.set_later_edits(LaterEdits::Kept);
        client.restart_history();
        client
    }

    /// A build that some commands make.
    fn of(commands: &str) -> Self {
        let build = support::Bench::new(commands).sim.snapshot();
        Self::new(build, Engine::Fast)
    }

    /// Drops every snapshot so far, as the budget would in a long run.
    fn restart_history(&mut self) {
        self.submit(Request::KeepHistory(Some(History::USUAL_BUDGET)));
    }

    #[track_caller]
    fn submit(&mut self, request: impl Into<Request>) -> Outcome {
        (self.workbench)
            .submit(&mut self.sim, request.into(), &Progress::default())
            .unwrap()
    }

    fn edit(&mut self, edit: Edit) {
        self.submit(Request::Edit(edit));
    }

    fn put(&mut self, block: &str, at: Pos) {
        self.edit(Edit::Draw(Brush::Block(block.parse().unwrap()), vec![at]));
    }

    fn run(&mut self, ticks: u64) {
        self.submit(Input::Repeat(vec![Step::Tick(1)], ticks));
    }

    /// The names of the blocks in the first cells of a row.
    fn row(&self, length: i32) -> Vec<String> {
        Vec::from_iter((0..length).map(|x| self.sim.cell(Pos::flat(x, 0)).block.name()))
    }
}

fn cells(sim: &Simulation) -> Cells {
    let filled = sim.grid().cells().map(|(pos, _)| pos);
    let with_data = sim.grid().all_data().map(|(pos, _)| pos);
    (filled.chain(with_data).map(|pos| (pos, sim.placed(pos)))).collect()
}
