//! Java's rules, against recordings of the game and real machines.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use tickloom::{
    command::Session,
    progress::Progress,
    sim::{Action, Simulation},
    world::{Block, Engine, Pos},
};

fn shared() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/worlds/java")
}

/// Every block as Java spells it, and every filled slot.
fn picture(sim: &Simulation) -> BTreeMap<(Pos, Option<u8>), String> {
    let mut all = BTreeMap::new();
    for (pos, _) in sim.grid().cells() {
        all.insert((pos, None), sim.cell(pos).block.java_text());
        let items = sim.grid().items(pos).iter();
        all.extend(items.map(|stack| {
            (
                (pos, Some(stack.slot)),
                format!("{} {}", stack.name, stack.count),
            )
        }));
    }
    all
}

/// Replays one recording by the commands that a user would give, and checks every cell after every tick.
fn replay(trace: &Path, engine: Engine) -> Result<(), String> {
    let (mut session, progress) = (Session::default(), Progress::default());
    let mut sim = session
        .open(&trace.with_extension("nbt"), engine, &progress)
        .unwrap();
    let text = fs::read_to_string(trace).unwrap();
    let (lines, headers): (Vec<_>, Vec<_>) = text
        .lines()
        .partition(|line| line.starts_with(char::is_numeric));
    for header in headers {
        session.execute(&mut sim, header, &progress).unwrap();
    }

    let by_tick = lines
        .iter()
        .map(|line| Vec::from_iter(line.split(' ')))
        .into_group_map_by(|words| words[0].parse::<u64>().unwrap());
    let mut wanted = picture(&sim);
    for tick in 0..by_tick.keys().max().map_or(0, |last| last + 1) {
        for words in by_tick.get(&tick).into_iter().flatten() {
            let pos = Pos::from(
                words[2..5]
                    .iter()
                    .map(|word| word.parse().unwrap())
                    .collect_tuple::<(_, _, _)>()
                    .unwrap(),
            );
            let (key, value) = match words[1] {
                "block" => (
                    (pos, None),
                    words[5].replace(['[', ','], " ").replace(']', ""),
                ),
                "item" => ((pos, words[5].parse().ok()), words[6..].join(" ")),
                _ => {
                    session
                        .execute(&mut sim, &words[1..].join(" "), &progress)
                        .unwrap();
                    continue;
                }
            };
            match value.split(' ').next() {
                Some("air") => wanted.remove(&key),
                _ => wanted.insert(key, value),
            };
        }
        sim.run(1);

        let found = picture(&sim);
        let keys = found.keys().chain(wanted.keys()).unique();
        let wrong = keys.filter(|key| found.get(key) != wanted.get(key)).take(4);
        let wrong = wrong
            .map(|key| format!("{}: {:?}, not {:?}", key.0, found.get(key), wanted.get(key)))
            .join("\n");
        if !wrong.is_empty() {
            return Err(format!(
                "{} on the {engine} engine, after tick {tick}:\n{wrong}",
                trace.display()
            ));
        }
    }
    Ok(())
}

/// `TICKLOOM_RECORDINGS` names another folder of them.
#[test]
#[ignore = "needs ../shared"]
fn every_recording_of_java_is_matched_in_every_cell_and_tick() {
    let folder = std::env::var_os("TICKLOOM_RECORDINGS").map_or_else(shared, PathBuf::from);
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    let traces = Vec::from_iter(
        files
            .filter(|path| path.extension() == Some("trace".as_ref()))
            .sorted(),
    );
    let replay_both = |trace: &PathBuf| {
        replay(trace, Engine::Reference)
            .and_then(|()| replay(trace, Engine::Fast))
            .err()
    };
    let failures = traces.iter().filter_map(replay_both).join("\n");
    assert!(failures.is_empty(), "{failures}");
    assert_eq!(traces.len(), 36);
}

/// A machine with levers for inputs and lamps for outputs, on both engines at once.
struct Machine([Simulation; 2]);

/// Where each bit of a number is.
type Bus = fn(i32) -> Pos;

impl Machine {
    fn open(name: &str) -> Self {
        let open =
            |engine| Session::default().open(&shared().join(name), engine, &Progress::default());
        Self([Engine::Fast, Engine::Reference].map(|engine| open(engine).unwrap()))
    }

    fn read(&self, bits: i32, bus: Bus) -> u32 {
        let is_on = |sim: &Simulation, bit| u32::from(sim.cell(bus(bit)).level() == Some(true));
        let [fast, reference] = self
            .0
            .each_ref()
            .map(|sim| (0..bits).map(|bit| is_on(sim, bit) << bit).sum());
        assert_eq!(fast, reference);
        fast
    }

    fn set(&mut self, bits: i32, bus: Bus, value: u32) {
        let flips = self.read(bits, bus) ^ value;
        (0..bits)
            .filter(|bit| flips >> bit & 1 == 1)
            .for_each(|bit| self.click(bus(bit)));
    }

    fn click(&mut self, pos: Pos) {
        assert_ne!(self.0[0].cell(pos).block, Block::Air);
        self.0
            .iter_mut()
            .for_each(|sim| sim.queue(Action::Use(pos)));
    }

    /// The engines are also compared part of the way, while signals are still racing.
    fn run(&mut self, ticks: u64) {
        for part in [7, ticks - 7] {
            self.0.iter_mut().for_each(|sim| sim.run(part));
            let [fast, reference] = self.0.each_mut().map(Simulation::snapshot);
            assert_eq!(fast.redstone, reference.redstone);
            assert!(fast == reference);
        }
    }

    /// Tries some pairs of bytes, and checks that the fast engine has compiled most of the machine.
    fn try_pairs(
        mut self,
        inputs: [Bus; 2],
        least_compiled: usize,
        check: impl Fn(&Self, u32, u32),
    ) {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..12 {
            let (a, b) = (
                dice.u32(..256),
                (dice.u32(1..256) >> (dice.u32(..2) * 3)) | 1,
            );
            self.set(8, inputs[0], a);
            self.set(8, inputs[1], b);
            self.run(300);
            check(&self, a, b);
        }
        assert!(
            self.0[0].compiled_sources() >= least_compiled,
            "{}",
            self.0[0].compiled_sources()
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_adder_with_glass_steps_adds() {
    let inputs: [Bus; 2] = [
        |bit| Pos::new(0, 2 * bit + 4, 17 - 2 * bit),
        |bit| Pos::new(0, 2 * bit + 4, 19 - 2 * bit),
    ];
    Machine::open("ADD005.schem").try_pairs(inputs, 150, |adder, a, b| {
        let carries =
            [|_| Pos::new(5, 1, 18), |_| Pos::new(10, 18, 7)].map(|bus| adder.read(1, bus));
        assert_eq!(
            adder.read(8, |bit| Pos::new(11, 2 * bit + 1, 15 - 2 * bit)) + 256 * carries[1],
            a + b + carries[0]
        );
    });
}

#[test]
#[ignore = "needs ../shared"]
fn the_divider_of_comparators_divides() {
    let inputs: [Bus; 2] = [
        |bit| Pos::new(89, 2 * bit + 1, 2),
        |bit| Pos::new(89, 2 * bit + 16, 7),
    ];
    Machine::open("DIVIDE009.schem").try_pairs(inputs, 1400, |divider, a, b| {
        assert_eq!(divider.read(8, |bit| Pos::new(0, 2 * bit + 18, 3)), a / b);
        assert_eq!(divider.read(8, |bit| Pos::new(0, 2 * bit, 2)), a % b);
    });
}

#[test]
#[ignore = "needs ../shared"]
fn the_multiplier_multiplies() {
    let inputs: [Bus; 2] = [
        |bit| Pos::new(59, 2 * bit + 6, 23),
        |bit| Pos::new(61, 2 * bit + 6, 23),
    ];
    Machine::open("MULTIPY003.schem").try_pairs(inputs, 1100, |multiplier, a, b| {
        assert_eq!(
            multiplier.read(16, |bit| Pos::new(0, 2 * bit + 1, 12)),
            a * b
        );
    });
}

#[test]
#[ignore = "needs ../shared"]
fn the_register_file_keeps_what_is_written() {
    let mut file = Machine::open("REGISTERFILE001.schem");
    for register in 1..16 {
        file.set(4, |bit| Pos::new(11, 2 * bit + 4, 34), register);
        file.set(8, |bit| Pos::new(9, 2 * bit + 16, 33), 13 * register + 7);
        file.run(60);
        file.click(Pos::new(7, 5, 35));
        file.run(60);
    }
    for register in 1..16 {
        file.set(4, |bit| Pos::new(5, 2 * bit + 4, 34), register);
        file.set(4, |bit| Pos::new(13, 2 * bit + 4, 34), 16 - register);
        file.run(60);
        assert_eq!(
            file.read(8, |bit| Pos::new(1, 2 * bit + 17, 0)),
            13 * register + 7
        );
        assert_eq!(
            file.read(8, |bit| Pos::new(17, 2 * bit + 17, 0)),
            13 * (16 - register) + 7
        );
    }
}
