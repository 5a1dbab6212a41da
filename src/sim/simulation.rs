//! The handle that every front end drives.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bevy_ecs::prelude::*;
use bytemuck::TransparentWrapper;

use super::{
    Action, Actions, GameTick, IdleUntil, Stage, edit, hooks,
    schedule::{self, NextStage},
    watch,
};
use crate::{
    redstone::{self, Skip},
    wiring,
    world::{
        Build, Cell, Chunk, ChunkPos, Dice, Edition, Engine, EventLog, Grid, Label, Placed, Pos,
        Region, Tick, entities, minecraft::Strength,
    },
};

/// A build that runs: an ECS world that holds its tiles, and the ways to drive and read them.
///
/// [`Self::new`] makes one with a world of its own, which can be sent to another thread.
/// [`Self::of`] gives the same methods on the world of an app.
#[derive(Resource, TransparentWrapper)]
#[repr(transparent)]
pub struct Simulation {
    pub(super) ecs: World,
}

/// The parts of the build that do not run.
#[derive(Resource)]
struct Backdrop(Build);

/// Counts the loads of every simulation, so that each load has a number of its own.
static LOADS: AtomicU64 = AtomicU64::new(0);

#[derive(Resource)]
struct LoadId(u64);

/// Marks a world that no app updates, so that the ticks must age its change trackers.
#[derive(Resource)]
struct Standalone;

impl Simulation {
    /// Starts a build where it left off, in a world of its own.
    pub fn new(build: Build, engine: Engine) -> Self {
        let mut sim = Self { ecs: World::new() };
        sim.ecs.insert_resource(Standalone);
        sim.set_up(build, engine);
        sim
    }

    /// Adds a simulation of an empty build to a world, as the plugin does.
    pub fn install(world: &mut World) -> &mut Self {
        let sim = Self::of_mut(world);
        sim.set_up(Build::default(), Engine::default());
        sim
    }

    /// The simulation that is installed in a world. Its methods panic if there is none.
    pub fn of(world: &World) -> &Self {
        Self::wrap_ref(world)
    }

    /// The same, to be driven. Do not run ticks from within [`GameTick`].
    pub fn of_mut(world: &mut World) -> &mut Self {
        Self::wrap_mut(world)
    }

    fn set_up(&mut self, build: Build, engine: Engine) {
        self.ecs.insert_resource(engine);
        hooks::install(&mut self.ecs);
        watch::install(&mut self.ecs);
        schedule::install(&mut self.ecs);
        self.load(build);
    }

    /// Replaces the build, and its tiles' entities. All else in the world stays: a host's systems,
    /// observers, resources and custom tiles.
    pub fn load(&mut self, mut build: Build) {
        let (engine, ecs) = (self.engine(), &mut self.ecs);
        // A huge world's caches are freed before the new ones are made.
        wiring::stop(ecs);
        redstone::stop(ecs);
        entities::despawn_all(ecs);
        ecs.remove_resource::<IdleUntil>();
        ecs.insert_resource(std::mem::take(&mut build.grid));
        ecs.insert_resource(build.tick);
        ecs.insert_resource(build.dice.clone());
        ecs.insert_resource(EventLog::default());
        ecs.insert_resource(Actions(std::mem::take(&mut build.actions)));
        ecs.insert_resource(build.redstone.edition);
        ecs.insert_resource(NextStage::first(build.redstone.edition));
        ecs.insert_resource(LoadId(LOADS.fetch_add(1, Relaxed)));
        redstone::start(ecs, std::mem::take(&mut build.redstone), engine);
        wiring::start(ecs, std::mem::take(&mut build.wiring), engine);
        ecs.insert_resource(Backdrop(build));
        hooks::place_custom_tiles(ecs);
        watch::report(ecs);
    }

    /// A number that changes with each load or rewind, after which cached cell ids mean nothing.
    pub fn load_id(&self) -> u64 {
        self.ecs.resource::<LoadId>().0
    }

    fn backdrop(&self) -> &Build {
        &self.ecs.resource::<Backdrop>().0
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
            ..self.backdrop().clone()
        }
    }

    /// Whose redstone rules apply.
    pub fn edition(&self) -> Edition {
        *self.ecs.resource()
    }

    /// The box in which there can be blocks.
    pub fn space(&self) -> Region {
        redstone::space(&self.ecs)
    }

    /// The engine in use.
    pub fn engine(&self) -> Engine {
        *self.ecs.resource()
    }

    /// Switches engines in mid-run.
    pub fn set_engine(&mut self, engine: Engine) {
        self.ecs.insert_resource(engine);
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

    /// Runs some game ticks as fast as possible. While only redstone has work and no host's system
    /// is due, its stages run without the schedule, and idle ticks are skipped.
    pub fn run(&mut self, ticks: u64) {
        let end = self.now() + ticks;
        while self.now() < end {
            if self.is_between_ticks() && self.queued().is_empty() {
                self.fast_forward(end);
            }
            if self.now() < end {
                self.tick();
            }
        }
    }

    fn fast_forward(&mut self, end: Tick) {
        let (from, ecs) = (self.now(), &mut self.ecs);
        let quiet = wiring::quiet_ticks(ecs).min(end.0 - from.0);
        if quiet > 0 {
            let ticks = quiet.min(schedule::ticks_without_outsiders(ecs));
            let skip = if watch::is_watching(ecs) {
                Skip::IdleTicks
            } else {
                Skip::AllTicks
            };
            let next = redstone::fast_forward(ecs, ticks, skip);
            wiring::catch_up(ecs, from);
            if let Some(stage) = next {
                ecs.insert_resource(NextStage {
                    stage,
                    alone: false,
                });
            }
        }
    }

    /// Runs one game tick through the whole [`GameTick`] schedule, or the rest of one in progress.
    pub fn tick(&mut self) {
        if self.is_between_ticks() {
            self.run_schedule();
            self.end_tick();
        } else {
            self.finish_tick();
        }
    }

    /// The stage that runs next.
    pub fn next_stage(&self) -> Stage {
        self.ecs.resource::<NextStage>().stage
    }

    /// Whether no tick is part of the way through its stages.
    pub fn is_between_ticks(&self) -> bool {
        self.next_stage() == Stage::first(self.edition())
    }

    /// Runs one stage, and returns which.
    pub fn step_stage(&mut self) -> Stage {
        let stage = self.next_stage();
        self.ecs.resource_mut::<NextStage>().alone = true;
        self.run_schedule();
        match stage.next_in(self.now(), self.edition()) {
            Some(stage) => self.ecs.insert_resource(NextStage {
                stage,
                alone: false,
            }),
            None => self.end_tick(),
        }
        stage
    }

    fn run_schedule(&mut self) {
        // A tile that has just come to be watched has no state yet to compare with.
        watch::report_new(&mut self.ecs);
        self.ecs.run_schedule(GameTick);
        watch::report(&mut self.ecs);
    }

    fn finish_tick(&mut self) {
        while !self.is_between_ticks() {
            self.step_stage();
        }
    }

    fn end_tick(&mut self) {
        *self.ecs.resource_mut() = NextStage::first(self.edition());
        self.ecs.resource_mut::<Tick>().0 += 1;
        if self.ecs.contains_resource::<Standalone>() {
            self.ecs.clear_trackers();
        }
    }
}

/// Changes.
impl Simulation {
    /// Queues an action for the next input stage.
    pub fn queue(&mut self, action: Action) {
        self.ecs.resource_mut::<Actions>().push(action);
    }

    /// The actions that wait for the next input stage.
    pub fn queued(&self) -> &[Action] {
        &self.ecs.resource::<Actions>().0
    }

    /// Replaces cells at once, and returns the edit that undoes it. The consequences, such as a
    /// torch losing its support or a gate being checked, follow in the next tick.
    pub fn edit(&mut self, changes: impl IntoIterator<Item = (Pos, Placed)>) -> Vec<(Pos, Placed)> {
        let undo = edit::apply(&mut self.ecs, changes);
        watch::report(&mut self.ecs);
        undo
    }

    /// The captions and named regions, to be changed.
    pub fn labels_mut(&mut self) -> &mut Vec<Label> {
        &mut self.ecs.resource_mut::<Backdrop>().into_inner().0.labels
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
        edit::true_placed(&self.ecs, pos)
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
        &self.backdrop().name
    }

    /// The captions and named regions.
    pub fn labels(&self) -> &[Label] {
        &self.backdrop().labels
    }
}
