//! The cost of generated builds by size. A memory's access time follows its address bits.

use std::time::{Duration, Instant};

use tickloom::{
    generate::{self, Generated, Ram},
    sim::Simulation,
    world::Engine,
};

const LONG_ENOUGH: Duration = Duration::from_millis(500);

fn main() {
    println!("RAM: a read and a write at a random address");
    println!("     size  address bits      make     start    access  firings an access");
    for address_bits in (8..=18).step_by(2) {
        let mut run = Run::start(|| Ram::new(address_bits, 32).unwrap().generate());
        let [address, write, input, _] = &run.generated.machine.signals.clone()[..] else {
            unreachable!()
        };
        let mut dice = fastrand::Rng::with_seed(1);
        run.sim.pulse(write.bits[0], 1);
        let figures = run.time(|sim| {
            for &switch in address
                .bits
                .iter()
                .chain(&input.bits)
                .filter(|_| dice.bool())
            {
                sim.pulse(switch, 1);
            }
        });
        println!(
            "{:>5} KiB {address_bits:>13} {figures}",
            1 << (address_bits - 8)
        );
    }

    println!("\nLife: one of the first 50 generations");
    println!("                  cells      make     start     cycle    firings a cycle");
    for side in [16, 48, 144] {
        let mut run = Run::start(|| generate::life(side, side, 1).unwrap());
        run.most_cycles = 50;
        println!("{:>23} {}", side * side, run.time(|_| {}));
    }
}

struct Run {
    generated: Generated,
    sim: Simulation,
    making: Duration,
    starting: Duration,
    most_cycles: u32,
}

impl Run {
    fn start(make: impl FnOnce() -> Generated) -> Self {
        let began = Instant::now();
        let generated = make();
        let making = began.elapsed();
        let sim = Simulation::new(generated.build.clone(), Engine::Fast);
        Self {
            generated,
            sim,
            making,
            starting: began.elapsed() - making,
            most_cycles: u32::MAX,
        }
    }

    /// Times the clock alone, with the inputs set before each cycle.
    fn time(&mut self, mut set_inputs: impl FnMut(&mut Simulation)) -> String {
        let (mut spent, mut cycles) = (Duration::ZERO, 0);
        while spent < LONG_ENOUGH && cycles < self.most_cycles {
            set_inputs(&mut self.sim);
            let began = Instant::now();
            self.generated.machine.clock(&mut self.sim, 1);
            spent += began.elapsed();
            cycles += 1;
        }
        let firings = self.sim.gate_firings() as f64 / f64::from(cycles);
        format!(
            "{:>9.1?} {:>9.1?} {:>9.2?} {firings:>18.1}",
            self.making,
            self.starting,
            spent / cycles
        )
    }
}
