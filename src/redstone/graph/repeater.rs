//! How a repeater delays, stretches and swallows pulses.

use crate::world::{DelayLine, minecraft::Delay};

/// A repeater's setting and memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeater {
    pub delay: Delay,
    pub line: DelayLine,
    pub locked: bool,
}

impl Repeater {
    /// A repeater that has long been in one state.
    pub fn at_rest(delay: Delay, on: bool) -> Self {
        // One with a single cell holds nothing but its output, and leaves its line unused.
        let on = on && delay > Delay::MIN;
        let mut repeater = Self {
            delay,
            line: DelayLine {
                input: on,
                ..DelayLine::default()
            },
            locked: false,
        };
        repeater.hold_all(on);
        repeater
    }

    /// Takes on a saved line, leaving out what a repeater of this delay cannot hold.
    pub fn restore(&mut self, line: DelayLine) {
        if self.delay == Delay::MIN {
            return;
        }
        self.line = DelayLine {
            on: line.on & self.cells(),
            held: line.held & self.cells(),
            ..line
        };
    }

    /// Whether further ticks with the same input would change nothing.
    #[inline]
    pub fn is_settled(self) -> bool {
        self.locked || self.line == Self::at_rest(self.delay, self.line.input).line
    }

    /// The redstone ticks of a steady input after which an unlocked repeater is at rest with it.
    pub fn settling_time(self) -> u32 {
        match self.delay {
            Delay::MIN => 1,
            delay => 3 * u32::from(delay.get()),
        }
    }

    /// Runs one redstone tick, and returns the next output.
    #[inline]
    pub fn step(&mut self, input: bool, output: bool) -> bool {
        if self.delay == Delay::MIN {
            return if self.locked { output } else { input };
        }
        let changed = std::mem::replace(&mut self.line.input, input) != input;
        if self.locked {
            self.hold_all(output);
        } else {
            self.count_run(changed);
            self.advance();
        }
        self.line.on & 1 != 0
    }

    fn count_run(&mut self, changed: bool) {
        let line = &mut self.line;
        (line.run, line.burst) = match line.run {
            _ if !changed => (0, false),
            0 => (1, line.input),
            run => (run.min(Delay::MAX.get() - 1) + 1, line.burst),
        };
    }

    fn advance(&mut self) {
        let (length, cells) = (self.delay.get(), self.cells());
        let line = &mut self.line;
        line.on = line.on >> 1 | u8::from(line.input) << (length - 1);
        line.held >>= 1;
        let front_held = line.held & 1 != 0;
        if line.run >= length && !(line.input && line.run == 2) {
            if !front_held {
                let burst = line.burst;
                line.burst = !burst;
                self.hold_all(burst);
            }
        } else if !front_held {
            let any = line.on | line.held != 0;
            self.hold_all(any);
        } else if line.run == 0 && (line.on == 0 || line.on == cells) {
            // Each would become held on its way to the front. Doing so now lets the repeater rest.
            line.held = cells;
        } else if line.on & 1 == line.on >> 1 & 1 {
            line.held |= 2;
        }
    }

    fn hold_all(&mut self, on: bool) {
        self.line.held = self.cells();
        self.line.on = if on { self.cells() } else { 0 };
    }

    fn cells(self) -> u8 {
        (1 << self.delay.get()) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The queue as the game keeps it, with no packing and no shortcut.
    struct Plain {
        /// `(on, held)`, front first.
        cells: Vec<(bool, bool)>,
        input: bool,
        run: usize,
        burst: bool,
    }

    impl Plain {
        fn step(&mut self, input: bool, locked: bool) -> bool {
            let changed = std::mem::replace(&mut self.input, input) != input;
            let front = self.cells[0];
            if locked {
                self.cells.fill(front);
                return front.0;
            }
            self.run = if changed { self.run + 1 } else { 0 };
            if self.run == 1 {
                self.burst = input;
            }
            self.cells.remove(0);
            self.cells.push((input, false));
            let (on, held) = self.cells[0];
            if self.cells.len() == 1 {
                return on;
            }
            if self.run >= self.cells.len() && !(input && self.run == 2) {
                if !held {
                    self.cells.fill((self.burst, true));
                    self.burst = !self.burst;
                }
            } else if held {
                self.cells[1].1 |= self.cells[1].0 == on;
            } else {
                let empty = self.cells.iter().all(|&cell| cell == (false, false));
                self.cells.fill((!empty, true));
            }
            self.cells[0].0
        }
    }

    #[test]
    fn a_repeater_comes_to_rest_in_its_settling_time_from_any_state() {
        let flags = [false, true];
        let lines = itertools::iproduct!(0..16, 0..16, flags, [0, 1, 2, 3, 4, 255], flags);
        for ((on, held, input, run, burst), length, steady) in
            itertools::iproduct!(lines, 1..=4, flags)
        {
            let delay = Delay::clamped(length);
            let mut repeater = Repeater::at_rest(delay, false);
            repeater.restore(DelayLine {
                on,
                held,
                input,
                run,
                burst,
            });
            let ticks = 0..repeater.settling_time();
            let output = ticks.fold(!steady, |output, _| repeater.step(steady, output));
            assert_eq!(
                (repeater, output),
                (Repeater::at_rest(delay, steady), steady)
            );
        }
    }

    #[test]
    fn a_repeater_that_sleeps_when_settled_matches_the_plain_queue() {
        let mut dice = fastrand::Rng::with_seed(2);
        for length in 1..=4 {
            let mut repeater = Repeater::at_rest(Delay::clamped(length), false);
            let mut plain = Plain {
                cells: vec![(false, true); length as usize],
                input: false,
                run: 0,
                burst: false,
            };
            let (mut input, mut output, mut awake) = (false, false, false);
            for _ in 0..200_000 {
                let (flip, relock) = (dice.bool(), dice.u8(..12) == 0);
                input ^= flip;
                repeater.locked ^= relock;
                if awake || flip || relock {
                    output = repeater.step(input, output);
                    awake = !repeater.is_settled();
                }
                assert_eq!(output, plain.step(input, repeater.locked));
            }
        }
    }
}
