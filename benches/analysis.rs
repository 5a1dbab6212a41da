//! What the profiler and the debugger cost: each workload bare, through a session with every tool
//! off, and with each tool on.
//!
//! Computerraria joins in if `../shared` has it, or if its path is given after `--`.

use std::{path::PathBuf, time::Instant};

use tickloom::{
    analysis::{Drive, Input},
    command::Session,
    formats,
    generate::{self, Game},
    machine::{Machine, Program},
    progress::Progress,
    sim::Simulation,
    world::{Build, Engine},
};

const TOOLS: [&str; 5] = [
    "",
    "profile on",
    "history on",
    "breakpoint smoke",
    "trace on",
];
const TRIES: usize = 3;

/// The best time for some cycles, straight on the simulation or through a session.
fn time(build: &Build, machine: &Machine, cycles: u64, tool: Option<&str>) -> anyhow::Result<f64> {
    let (mut session, progress) = (Session::default(), Progress::default());
    let mut sim = session.start(build.clone(), Engine::Fast);
    session.set_machine(machine.clone());
    session.execute(&mut sim, tool.unwrap_or_default(), &progress)?;
    let mut best = f64::INFINITY;
    for _ in 0..TRIES {
        let started = Instant::now();
        match tool {
            Some(_) => drop(session.execute(&mut sim, &format!("clock {cycles}"), &progress)?),
            None => drop(sim.apply(Input::Repeat(machine.clock.clone(), cycles))),
        }
        best = best.min(started.elapsed().as_secs_f64());
    }
    Ok(best)
}

fn report(name: &str, build: &Build, machine: &Machine, cycles: u64) -> anyhow::Result<()> {
    let bare = time(build, machine, cycles, None)?;
    println!("{name}: {:.0} cycles a second bare", cycles as f64 / bare);
    for tool in TOOLS {
        let title = if tool.is_empty() { "tools off" } else { tool };
        println!(
            "  {title:<18}{:>6.2}x",
            time(build, machine, cycles, Some(tool))? / bare
        );
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    for (name, generated, cycles) in [
        (
            "Terraria counter",
            generate::counter(Game::Terraria, 32)?,
            1_000_000,
        ),
        ("Life, 32 x 32", generate::life(32, 32, 1)?, 1000),
        (
            "Redstone counter",
            generate::counter(Game::Minecraft, 32)?,
            20_000,
        ),
    ] {
        report(name, &generated.build, &generated.machine, cycles)?;
    }
    let usual = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/worlds/computerraria/computerraria.tar.gz"
    );
    let path = PathBuf::from(
        std::env::args()
            .skip(1)
            .find(|arg| !arg.starts_with('-'))
            .unwrap_or(usual.into()),
    );
    if path.exists() {
        let progress = Progress::default();
        let mut sim = Simulation::new(formats::load(&path, &progress)?.build, Engine::Fast);
        let machine = Machine::detect(&sim).expect("the world is Computerraria");
        machine.load(&mut sim, &Program::open("life".as_ref())?, &progress)?;
        report("Computerraria, life", &sim.snapshot(), &machine, 200_000)?;
    }
    Ok(())
}
