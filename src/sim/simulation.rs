//! The handle that every front end drives.

use bevy_ecs::prelude::*;

use super::{
    Action, GameTick, Stage,
    action::Queued,
    edit,
    stage::{self, OnlyStage},
};
use crate::{
    redstone, wiring,
    world::{
        Build, Cell, Chunk, ChunkPos, Dice, Engine, EventLog, Grid, Label, Placed, Pos, Tick,
        minecraft::Strength,
    },
};

/// A build that runs. It owns the ECS world of its tiles, and can be sent to another thread.
#[derive(Resource)]
pub struct Simulation {
    pub(super) ecs: World,
    /// The parts of the build that do not run.
    backdrop: Build,
    engine: Engine,
    next_stage: Stage,
}

impl Simulation {
    /// Starts a build where it left off.
    pub fn new(mut build: Build, engine: Engine) -> Self {
        let mut ecs = World::new();
        ecs.insert_resource(std::mem::take(&mut build.grid));
        ecs.insert_resource(build.tick);
        ecs.insert_resource(build.dice.clone());
        ecs.init_resource::<EventLog>();
        ecs.insert_resource(Queued(std::mem::take(&mut build.actions)));
        ecs.init_resource::<OnlyStage>();
        ecs.add_schedule(stage::schedule());
        redstone::start(&mut ecs, std::mem::take(&mut build.redstone), engine);
        wiring::start(&mut ecs, std::mem::take(&mut build.wiring), engine);
        Self {
            ecs,
            backdrop: build,
            engine,
            next_stage: Stage::ScheduledTicks,
        }
    }

    /// The build as it stands, to be saved or started again. A tick in progress is finished first.
    pub fn snapshot(&mut self) -> Build {
        self.finish_tick();
        self.sync();
        let redstone = redstone::save(&mut self.ecs);
        Build {
            grid: self.grid().clone(),
            tick: self.now(),
            actions: self.queued().to_vec(),
            dice: self.ecs.resource::<Dice>().clone(),
            redstone,
            wiring: wiring::state(&self.ecs).clone(),
            ..self.backdrop.clone()
        }
    }

    /// The engine in use.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Switches engines in mid-run.
    pub fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
        redstone::set_engine(&mut self.ecs, engine);
        wiring::set_engine(&mut self.ecs, engine);
    }

    /// The ECS world, for queries over tile entities.
    pub fn ecs(&self) -> &World {
        &self.ecs
    }

    /// The ECS world, for adding systems to [`GameTick`]. Change cells with [`Self::edit`] only.
    pub fn ecs_mut(&mut self) -> &mut World {
        &mut self.ecs
    }
}

/// Time.
impl Simulation {
    /// The next tick to run, which is also the number run so far.
    pub fn now(&self) -> Tick {
        *self.ecs.resource()
    }

    /// Runs some game ticks as fast as possible. While only redstone has work, its stages are
    /// called directly and idle ticks are skipped, so systems added to [`GameTick`] miss those.
    pub fn run(&mut self, ticks: u64) {
        let end = self.now() + ticks;
        while self.now() < end {
            if self.next_stage == Stage::ScheduledTicks
                && self.ecs.resource::<Queued>().0.is_empty()
            {
                let from = self.now();
                let quiet = wiring::quiet_ticks(&self.ecs).min(end.0 - from.0);
                redstone::fast_forward(&mut self.ecs, quiet);
                wiring::catch_up(&mut self.ecs, from);
            }
            if self.now() < end {
                self.tick();
            }
        }
    }

    /// Runs one game tick through the whole [`GameTick`] schedule, or the rest of one in progress.
    pub fn tick(&mut self) {
        if self.next_stage == Stage::ScheduledTicks {
            self.ecs.run_schedule(GameTick);
            self.end_tick();
        } else {
            self.finish_tick();
        }
    }

    /// The stage that runs next.
    pub fn next_stage(&self) -> Stage {
        self.next_stage
    }

    /// Runs one stage, and returns which.
    pub fn step_stage(&mut self) -> Stage {
        let stage = self.next_stage;
        self.ecs.insert_resource(OnlyStage(Some(stage)));
        self.ecs.run_schedule(GameTick);
        self.ecs.insert_resource(OnlyStage(None));
        match stage.next_in(self.now()) {
            Some(next) => self.next_stage = next,
            None => self.end_tick(),
        }
        stage
    }

    fn finish_tick(&mut self) {
        while self.next_stage != Stage::ScheduledTicks {
            self.step_stage();
        }
    }

    fn end_tick(&mut self) {
        self.next_stage = Stage::ScheduledTicks;
        self.ecs.resource_mut::<Tick>().0 += 1;
        self.ecs.clear_trackers();
    }
}

/// Changes.
impl Simulation {
    /// Queues an action for the next input stage.
    pub fn queue(&mut self, action: Action) {
        self.ecs.resource_mut::<Queued>().0.push(action);
    }

    /// The actions that wait for the next input stage.
    pub fn queued(&self) -> &[Action] {
        &self.ecs.resource::<Queued>().0
    }

    /// Replaces cells at once, and returns the edit that undoes it. The consequences, such as a
    /// torch losing its support or a gate being checked, follow in the next tick.
    pub fn edit(&mut self, changes: impl IntoIterator<Item = (Pos, Placed)>) -> Vec<(Pos, Placed)> {
        let undo = edit::apply(&mut self.ecs, changes);
        if let Some(mut journal) = self.ecs.get_resource_mut::<edit::Journal>() {
            journal.0.extend(undo.iter().rev().cloned());
        }
        undo
    }

    /// Does some work, and also returns the edit that undoes all its calls of [`Self::edit`].
    pub fn journaled<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<(Pos, Placed)>) {
        self.ecs.init_resource::<edit::Journal>();
        let result = work(self);
        let edit::Journal(mut undo) = self.ecs.remove_resource().unwrap_or_default();
        undo.reverse();
        (result, undo)
    }

    /// The captions and named regions, to be changed.
    pub fn labels_mut(&mut self) -> &mut Vec<Label> {
        &mut self.backdrop.labels
    }
}

/// Reading.
impl Simulation {
    /// The cell at a position, in its true visible state.
    pub fn cell(&self, pos: Pos) -> Cell {
        edit::true_cell(&self.ecs, pos)
    }

    /// The cell at a position with its contents.
    pub fn placed(&self, pos: Pos) -> Placed {
        Placed {
            cell: self.cell(pos),
            ..self.grid().placed(pos)
        }
    }

    /// The true cells of a chunk, in [`Chunk`]'s order. Faster than asking for each.
    pub fn chunk_cells(&self, chunk: ChunkPos) -> Vec<Cell> {
        let grid = self.grid();
        let ids = grid.chunk(chunk).map_or(&Chunk::EMPTY, |chunk| chunk);
        let mut cells: Vec<_> = ids.0.iter().map(|&id| *grid.resolve(id)).collect();
        wiring::update_cells(&self.ecs, chunk, &mut cells);
        for (index, cell) in cells
            .iter_mut()
            .enumerate()
            .filter(|(_, cell)| cell.block.part().is_some())
        {
            *cell = redstone::visible(&self.ecs, chunk.pos(index), *cell);
        }
        cells
    }

    /// The strength in the circuit graph, which a block shows only later.
    pub fn power(&self, pos: Pos) -> Strength {
        redstone::power(&self.ecs, pos)
    }

    /// The stored cells. Which block and wires each holds is always right, but a state such as lit
    /// may lag behind [`Self::cell`].
    pub fn grid(&self) -> &Grid {
        self.ecs.resource()
    }

    /// Smoke, notes, darts and the like.
    pub fn events(&self) -> &EventLog {
        self.ecs.resource()
    }

    /// The build's title.
    pub fn name(&self) -> &str {
        &self.backdrop.name
    }

    /// The captions and named regions.
    pub fn labels(&self) -> &[Label] {
        &self.backdrop.labels
    }
}
