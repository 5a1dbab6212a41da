//! The cost of generated builds by size. A memory's access time follows its address bits.
//!
//! The engine prepares a gate when a pulse first reaches it, so first and later cycles differ.

use std::time::{Duration, Instant};

use itertools::Itertools;
use tickloom::{
    generate::{self, Generated, Ram},
    machine::Machine,
    sim::Simulation,
    world::Engine,
};

/// How many words of each memory are used, spread over all of it.
const WORDS_USED: usize = 256;
const PASSES: usize = 40;

fn main() {
    println!("RAM: median time to read and write one of {WORDS_USED} words spread over it");
    println!("     size  address bits      make     start     first     later   firings");
    for address_bits in (8..=18).step_by(2) {
        let mut run = Run::start(|| Ram::new(address_bits, 32).unwrap().generate());
        let [address, write, input, _] = &run.machine.signals.clone()[..] else {
            unreachable!()
        };
        let mut dice = fastrand::Rng::with_seed(1);
        let words = dice.choose_multiple(0..1_u64 << address_bits, WORDS_USED);
        run.sim.pulse(write.bits[0], 1);
        let mut shown = 0;
        for &word in words.iter().cycle().take(PASSES * WORDS_USED) {
            let address_flips = std::mem::replace(&mut shown, word) ^ word;
            for (signal, flips) in [(address, address_flips), (input, dice.u64(..))] {
                let flipped = signal
                    .bits
                    .iter()
                    .enumerate()
                    .filter(|(bit, _)| flips >> bit & 1 == 1);
                flipped.for_each(|(_, &switch)| run.sim.pulse(switch, 1));
            }
            run.cycle();
        }
        println!(
            "{:>5} KiB {address_bits:>13} {}",
            1 << (address_bits - 8),
            run.figures(WORDS_USED)
        );
    }

    println!("\nLife: median time of a generation");
    println!("                  cells      make     start     first     later   firings");
    for side in [16, 48, 144] {
        let mut run = Run::start(|| generate::life(side, side, 1).unwrap());
        (0..PASSES).for_each(|_| run.cycle());
        println!("{:>23} {}", side * side, run.figures(1));
    }
}

struct Run {
    machine: Machine,
    sim: Simulation,
    making: Duration,
    starting: Duration,
    cycles: Vec<Duration>,
}

impl Run {
    fn start(make: impl FnOnce() -> Generated) -> Self {
        let began = Instant::now();
        let Generated { build, machine, .. } = make();
        let making = began.elapsed();
        let sim = Simulation::new(build, Engine::Fast);
        Self {
            machine,
            sim,
            making,
            starting: began.elapsed() - making,
            cycles: Vec::new(),
        }
    }

    fn cycle(&mut self) {
        let began = Instant::now();
        self.machine.clock(&mut self.sim, 1);
        self.cycles.push(began.elapsed());
    }

    fn figures(&self, first_cycles: usize) -> String {
        let median = |times: &[Duration]| *times.iter().sorted().nth(times.len() / 2).unwrap();
        let (first, later) = self.cycles.split_at(first_cycles);
        let times = [self.making, self.starting, median(first), median(later)];
        let firings = self.sim.gate_firings() as f64 / self.cycles.len() as f64;
        format!("{:>9.2?} {firings:>9.1}", times.iter().format(" "))
    }
}
