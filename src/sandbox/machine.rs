//! A build with a machine file: its programs, clock, keys, memories and screens.

use std::{ops::Range, path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    Control, Frame, Notice, Pace, Rate, View, Worker, WorkerApp,
    driver::{Driver, Shell, drive},
    pace::{Meter, Pacer},
    worker::{Advance, Outbox, Slice},
};
use crate::{
    analysis::Halt,
    art::{self, palette::Rgba},
    machine::{Machine, Memory},
    progress::Progress,
    sim::Simulation,
    workbench::Request,
};

/// The controls that press a machine's keys, with the keys' names.
pub(super) const KEYS: [(Control, &str); 4] = [
    (Control::MachineLeft, "left"),
    (Control::MachineUp, "up"),
    (Control::MachineDown, "down"),
    (Control::MachineRight, "right"),
];

/// The eye follows single cycles up to this rate.
const FASTEST_SEEN: Rate = Rate::PerSecond(1000);

pub(super) fn plugin(app: &mut App) {
    app.worker_world().init_resource::<Computer>();
    app.share::<Clock>()
        .share::<Watch>()
        .publish(read_out)
        .add_event::<MachineRequest>()
        .add_systems(Update, (obey, serve).in_set(Frame::Act))
        .add_worker_systems(Advance, run_clock);
}

/// How the machine's clock runs.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    /// Whether it runs while the game does.
    pub running: bool,
    /// Its cycles.
    pub rate: Rate,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            running: false,
            rate: Rate::Unlimited,
        }
    }
}

/// The parts of the machine that its panel shows.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Watch {
    /// Which screen, by its place in the machine file.
    pub screen: usize,
    /// Which memory, likewise; by default the main one.
    pub memory: Option<usize>,
    /// Which of its words.
    pub words: Range<usize>,
}

impl Watch {
    pub(super) fn memory_of<'a>(&self, machine: &'a Machine) -> Option<&'a Memory> {
        self.memory
            .map_or(machine.main_memory(), |index| machine.memories.get(index))
    }
}

/// What the machine's panel shows.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Readout {
    /// The machine, if the build has one.
    pub machine: Option<Arc<Machine>>,
    /// The name of the program that was loaded.
    pub program: Option<String>,
    /// The cycles since then, or since a reset.
    pub cycles: u64,
    /// The cycles in the last second.
    pub clock_rate: f64,
    /// The screen being watched: its size, and its pixels row by row.
    pub screen: ([usize; 2], Vec<Rgba>),
    /// The words being watched: the index of the first, and their values.
    pub words: (usize, Vec<u64>),
}

impl Readout {
    /// Whether there is a machine that takes the arrow keys.
    pub fn has_keys(&self) -> bool {
        let machine = self.machine.as_ref();
        machine.is_some_and(|machine| KEYS.iter().any(|(_, name)| machine.key(name).is_some()))
    }
}

/// Something for the machine to do that has no key.
#[derive(Event, Clone, Debug)]
pub(super) enum MachineRequest {
    /// Loads a file or a built-in program, and starts it.
    Load(PathBuf),
    /// Starts the program over.
    Reset,
    /// Presses a key by its name.
    Press(String),
}

/// The machine, on the simulation's thread.
#[derive(Resource, Default)]
pub(super) struct Computer {
    machine: Option<Arc<Machine>>,
    /// Whether it had a program when the clock last ran.
    had_program: bool,
    /// Whether memory held the mark of a finished program when the clock last ran.
    finished: bool,
}

/// Looks for the machine again, after a command or a new world may have changed it.
pub(super) fn refresh(world: &mut World) {
    let machine =
        world.resource_scope(|world, mut shell: Mut<Shell>| shell.machine(world.resource()));
    if world.resource::<Computer>().machine != machine {
        world.resource::<Outbox>().insert(Watch::default());
    }
    world.resource_mut::<Computer>().machine = machine;
}

/// Loads a program, starts the clock and turns the view to the screen.
pub(super) fn load(world: &mut World, path: PathBuf, progress: &Progress) -> anyhow::Result<()> {
    drive(world, |driver| {
        driver.submit_with(Request::LoadProgram(path), progress)
    })?;
    let mut computer = world.resource_mut::<Computer>();
    computer.finished = false;
    let screen = computer.machine.as_ref().and_then(|it| it.screens.first());
    let screen = screen.map(|screen| screen.region());
    world.resource::<Outbox>().send(move |window| {
        window.resource_mut::<Clock>().running = true;
        window.resource_mut::<Pace>().paused = false;
        if let Some(screen) = screen {
            let mut view = window.resource_mut::<View>();
            view.set_layer(screen.min.y);
            view.fit(screen);
        }
    });
    Ok(())
}

fn obey(
    mut controls: EventReader<Control>,
    readout: Res<Readout>,
    mut clock: ResMut<Clock>,
    worker: Res<Worker>,
    mut requests: EventWriter<MachineRequest>,
) {
    for control in controls.read().filter(|_| readout.machine.is_some()) {
        if let Some((_, name)) = KEYS.iter().find(|(key, _)| key == control) {
            requests.write(MachineRequest::Press((*name).to_owned()));
        } else if *control == Control::StepClock {
            clock.running = false;
            worker.submit(Request::Clock(1));
        }
    }
}

fn serve(mut requests: EventReader<MachineRequest>, mut worker: ResMut<Worker>) {
    for request in requests.read().cloned() {
        match request {
            MachineRequest::Load(path) => {
                worker.run_task("Loading the program", |world, progress| {
                    load(world, path, progress)
                });
            }
            MachineRequest::Reset => worker.submit(Request::ResetMachine),
            MachineRequest::Press(name) => worker.submit(Request::PressKey(name)),
        }
    }
}

fn run_clock(
    mut driver: Driver,
    mut computer: ResMut<Computer>,
    mut clock: ResMut<Clock>,
    mut slice: ResMut<Slice>,
    outbox: Res<Outbox>,
    mut pacer: Local<Pacer>,
) {
    let stop = |clock: &mut Clock| {
        clock.running = false;
        outbox.amend(|clock: &mut Clock| clock.running = false);
    };
    // A Reset or an undo may have gone back to before the program was loaded.
    let has_program = driver.workbench().running().program.is_some();
    if std::mem::replace(&mut computer.had_program, has_program) && !has_program {
        stop(&mut clock);
    }
    let machine = computer.machine.clone();
    let Some(machine) = machine.filter(|_| clock.running && !driver.pace.paused) else {
        return;
    };
    let mut failure = None;
    pacer.run(clock.rate, &mut slice, |cycles| {
        (driver.submit(Request::Clock(cycles))).unwrap_or_else(|error| {
            failure = Some(error);
            Some(Halt { after: 0 })
        })
    });
    // A fast clock stops between instructions, so that the panel never shows half of one.
    if clock.rate > FASTEST_SEEN && !driver.pace.paused && failure.is_none() {
        failure = driver.submit(Request::FinishInstruction).err();
    }
    let finished = machine.has_finished(&driver.sim);
    let ending = if !std::mem::replace(&mut computer.finished, finished) && finished {
        Some(Notice::Done("The program has finished".to_owned()))
    } else {
        failure.map(|error| Notice::error(&error.into()))
    };
    if let Some(notice) = ending {
        stop(&mut clock);
        outbox.event(notice);
    }
}

fn read_out(
    sim: Res<Simulation>,
    computer: Res<Computer>,
    mut shell: ResMut<Shell>,
    watch: Res<Watch>,
    mut meter: Local<Meter>,
) -> Readout {
    let Some(machine) = &computer.machine else {
        return Readout::default();
    };
    let screen = machine.screens.get(watch.screen).map(|screen| {
        let pixels = screen
            .positions()
            .map(|pos| art::map_colour(&sim.cell(pos).block.into()));
        (
            [screen.width.into(), screen.height.into()],
            pixels.collect(),
        )
    });
    let words = watch
        .memory_of(machine)
        .map(|memory| memory.words(&sim, watch.words.clone()));
    let running = shell.workbench().running();
    Readout {
        machine: Some(machine.clone()),
        program: running.program.clone(),
        cycles: running.cycles,
        clock_rate: meter.read(running.cycles),
        screen: screen.unwrap_or_default(),
        words: (watch.words.start, words.unwrap_or_default()),
    }
}
