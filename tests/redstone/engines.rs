//! The fast engine, however it is driven, saved and edited, does what the reference engine does.
//!
//! `TICKLOOM_CASES` sets the number of cases, and `TICKLOOM_FIRST_CASE` the seed of the first.

use std::thread;

use tickloom::{
    formats,
    sim::{Action, Simulation},
    world::{
        Block, Build, Cell, Dice, Edition, Engine, Event, Grid, Placed, Pos, Setting, Start,
        minecraft::{Part, Strength, parts::Cart},
    },
};

use crate::circuits::Builder;

/// One circuit on both engines. The reference only ever runs straight through.
struct Case {
    seed: u64,
    builder: Builder,
    reference: Simulation,
    fast: Simulation,
    /// The events that each has had when they were last compared.
    seen: [u64; 2],
}

impl Case {
    fn new(seed: u64, edition: Edition, draw: fn(&mut Builder) -> Grid) -> Self {
        let mut builder = Builder::new(seed);
        let build = Build {
            dice: Dice::from(seed),
            ..draw(&mut builder).into()
        };
        let starts = [
            Start::Checked,
            Start::Checked,
            Start::Saved,
            Start::Quiet,
            Start::Placed,
        ];
        let start = Setting::Start(starts[seed as usize % starts.len()]);
        let origin = Setting::Origin(Pos::new(seed as i32 % 16, 0, 0));
        let build = build.configured(&[Setting::Edition(edition), start, origin]);
        Self {
            seed,
            builder,
            reference: Simulation::new(build.clone(), Engine::Reference),
            fast: Simulation::new(build, Engine::Fast),
            seen: [0; 2],
        }
    }

    fn run(mut self) {
        self.compare();
        for _ in 0..24 {
            match self.builder.dice.u8(..40) {
                0..16 => self.act(),
                16..19 => self.edit(),
                19..21 => self.edit_and_undo(),
                21 => self.restore(),
                22 => self.switch_engines(),
                23 | 24 => self.record(),
                _ => {}
            }
            self.advance();
        }
        self.compare_snapshots();
    }

    /// Flips levers and waits, often for long enough that logic settles, and often not quite.
    fn run_logic(mut self) {
        self.compare();
        let is_lever = |cell: &Cell| matches!(cell.block.part(), Some(Part::Lever(_)));
        let levers = Vec::from_iter(self.fast.grid().find(is_lever).map(|(pos, _)| pos));
        for _ in 0..20 {
            match self.builder.dice.u8(..40) {
                0 | 1 => self.act(),
                2 => self.edit(),
                3 => self.restore(),
                4 => self.advance(),
                _ => {}
            }
            for &lever in levers.iter().filter(|_| self.builder.dice.bool()) {
                self.reference.queue(Action::Use(lever));
                self.fast.queue(Action::Use(lever));
            }
            let ticks = match (self.fast.edition(), self.builder.dice.u8(..4)) {
                (Edition::Java, 0) => self.builder.dice.u64(1..8),
                (Edition::Java, 1 | 2) => self.builder.dice.u64(62..200),
                _ => self.builder.dice.u64(30..70),
            };
            self.reference.run(ticks);
            self.fast.run(ticks);
            self.compare();
        }
        self.compare_snapshots();
    }

    fn act(&mut self) {
        let builder = &mut self.builder;
        for _ in 0..builder.dice.usize(1..5) {
            let pos = builder.pos();
            let action = match builder.dice.u8(..29) {
                0..3 => Action::Place(pos, builder.block()),
                3 | 4 => Action::Break(pos),
                5 | 6 => Action::Stand(pos, builder.dice.u16(..3)),
                7 | 8 => Action::Shoot(pos, Strength::clamped(builder.dice.i32(0..16))),
                9 => Action::SetTime(builder.dice.u16(..24_000)),
                10 | 11 => Action::Drop(pos, builder.item()),
                12 => Action::Open(pos, builder.dice.u16(..3)),
                13 => Action::AddCart(pos, Cart::HopperMinecart),
                14 => Action::RemoveMarkers(pos),
                _ => Action::Use(pos),
            };
            self.reference.queue(action.clone());
            self.fast.queue(action);
        }
        if self.builder.dice.u8(..16) == 0 {
            self.restore();
        }
    }

    fn random_edit(&mut self) -> Vec<(Pos, Placed)> {
        let builder = &mut self.builder;
        let change = |_| {
            let (pos, copied) = (builder.pos(), builder.pos());
            let block = match builder.dice.u8(..5) {
                0 => Block::Air,
                1 => self.reference.cell(copied).block,
                2 => self.reference.cell(pos).block,
                _ => builder.block(),
            };
            (pos, builder.filled(block))
        };
        (0..3).map(change).collect()
    }

    /// Edits while paused, a few times over, and sometimes saves before the edits have had any effect.
    fn edit(&mut self) {
        let mut undos = Vec::new();
        for _ in 0..self.builder.dice.usize(1..5) {
            let edit = match undos.len() {
                1.. if self.builder.dice.bool() => {
                    undos.swap_remove(self.builder.dice.usize(..undos.len()))
                }
                _ => self.random_edit(),
            };
            self.reference.edit(edit.clone());
            undos.push(self.fast.edit(edit));
            self.compare();
            if self.builder.dice.u8(..3) == 0 {
                self.restore();
            }
        }
    }

    fn edit_and_undo(&mut self) {
        let edit = self.random_edit();
        // Under Java's rules, any edit of a container updates the comparators that read it.
        let is_container = |pos| {
            self.fast
                .cell(pos)
                .block
                .part()
                .is_some_and(|part| part.slots().is_some())
        };
        if self.fast.edition() == Edition::Java && edit.iter().any(|edit| is_container(edit.0)) {
            return;
        }
        let undo = self.fast.edit(edit);
        self.fast = Simulation::new(self.fast.snapshot(), Engine::Fast);
        self.forget_records();
        self.fast.edit(undo);
    }

    fn restore(&mut self) {
        let mut build = self.compare_snapshots();
        // Text is slow, and so only for some.
        if self.builder.dice.u8(..16) == 0 {
            build = formats::from_ron(&formats::to_ron(&build)).unwrap();
        }
        self.fast = Simulation::new(build, Engine::Fast);
        self.forget_records();
        self.compare();
    }

    /// A simulation that is started anew has no recording and no events.
    fn forget_records(&mut self) {
        self.reference.record_redstone(false);
        self.seen[1] = 0;
    }

    /// Switches to the other engine, at any stage of a tick.
    fn switch_engines(&mut self) {
        self.reference.tick();
        for _ in 0..self.builder.dice.usize(..6) {
            self.fast.step_stage();
        }
        self.fast.set_engine(Engine::Reference);
        self.fast.tick();
        self.compare();
        self.fast.set_engine(Engine::Fast);
    }

    fn record(&mut self) {
        let on = self.builder.dice.u8(..4) > 0;
        self.reference.record_redstone(on);
        self.fast.record_redstone(on);
    }

    fn advance(&mut self) {
        let dice = &mut self.builder.dice;
        let (ticks, stride) = match dice.u8(..12) {
            0 => {
                let longest = if dice.u8(..4) == 0 { 450 } else { 90 };
                (1, dice.u64(20..longest))
            }
            1..4 => (1, dice.u64(2..12)),
            _ => (dice.u64(1..4), 1),
        };
        for _ in 0..ticks {
            self.reference.run(stride);
            match stride == 1 && self.builder.dice.u8(..4) == 0 {
                true => self.fast.tick(),
                false => self.fast.run(stride),
            }
            self.compare();
        }
    }

    fn compare(&mut self) {
        let (seed, tick) = (self.seed, self.reference.now());
        for &pos in &self.builder.cells {
            let look = |sim: &Simulation| {
                let activity = sim.redstone_activity(pos).map(|it| (it.changes, it.last));
                (sim.cell(pos).block, sim.power(pos), activity)
            };
            let (fast, reference) = (look(&self.fast), look(&self.reference));
            assert_eq!(fast, reference, "case {seed}, before tick {tick}, at {pos}");
        }
        let news = |sim: &Simulation, seen: &mut u64| -> Vec<Event> {
            let before = std::mem::replace(seen, sim.events().total());
            sim.events().since(before).copied().collect()
        };
        let reference = news(&self.reference, &mut self.seen[0]);
        let fast = news(&self.fast, &mut self.seen[1]);
        assert_eq!(fast, reference, "case {seed}, before tick {tick}");
    }

    fn compare_snapshots(&mut self) -> Build {
        let (fast, reference) = (self.fast.snapshot(), self.reference.snapshot());
        assert_eq!(fast.redstone, reference.redstone, "case {}", self.seed);
        assert!(fast == reference, "case {}: the builds differ", self.seed);
        fast
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

#[test]
fn random_circuits_run_alike_on_both_engines() {
    run_cases(Edition::Bedrock);
}

#[test]
fn random_circuits_run_alike_on_both_of_javas_engines() {
    run_cases(Edition::Java);
}

/// Cases that have gone wrong: a comparator that feeds its own side, a lock that updates a stale block,
/// a trapdoor under an item, an activator rail under a minecart, an edit that was undone, and a moving
/// block with no load.
#[test]
fn rare_circuits_run_alike_on_both_of_javas_engines() {
    for seed in [3558, 6937, 7253, 6353, 8594, 8720, 10_897, 29_776] {
        run_case(seed, Edition::Java);
    }
}

fn run_case(seed: u64, edition: Edition) {
    // Java's fast engine compiles only plain logic, so more of its cases have that.
    match (seed % 7, edition) {
        (0, _) | (1, Edition::Java) => Case::new(seed, edition, Builder::logic).run_logic(),
        (2, Edition::Java) => Case::new(seed, edition, Builder::logic).run(),
        (3, Edition::Java) => Case::new(seed, edition, Builder::stacked_logic).run_logic(),
        _ => Case::new(seed, edition, Builder::circuit).run(),
    }
}

fn run_cases(edition: Edition) {
    let first = setting("TICKLOOM_FIRST_CASE", 0);
    let seeds = first..first + setting("TICKLOOM_CASES", 1000);
    let threads = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for offset in 0..threads {
            let seeds = seeds.clone().skip(offset).step_by(threads);
            scope.spawn(move || seeds.for_each(|seed| run_case(seed, edition)));
        }
    });
}

#[test]
fn an_observer_that_lands_in_front_of_another_schedules_alike_on_both_engines() {
    let [fast, reference] = [Engine::Fast, Engine::Reference].map(|engine| {
        let build = formats::from_ron(
            r#"(version: 1, legend: {'R': "redstone_block", 'P': "piston", 'O': "observer"},
                layers: {0: ["RPO"]})"#,
        );
        let mut sim = Simulation::new(build.unwrap(), engine);
        while sim.cell(Pos::flat(3, 0)).block == Block::Air {
            sim.tick();
        }
        // Placed in mid-push, it sees only the landing.
        let watcher = Cell::from("observer".parse::<Block>().unwrap());
        sim.edit([(Pos::flat(4, 0), watcher.into())]);
        sim.run(2);
        sim.snapshot().redstone.scheduled
    });
    assert_eq!(reference.len(), 2);
    assert_eq!(fast, reference);
}

#[test]
fn a_comparator_follows_a_bookshelf_that_was_saved_with_books_which_it_did_not_show() {
    let text = r#"(version: 1, cells: {(0, 0, 0): "chiseled_bookshelf", (1, 0, 0): "comparator"},
        contents: {(0, 0, 0): (items: [(slot: 3, name: "book", count: 1)])})"#;
    for engine in [Engine::Fast, Engine::Reference] {
        let mut sim = Simulation::new(formats::from_ron(text).unwrap(), engine);
        sim.run(4);
        assert_eq!(sim.power(Pos::flat(1, 0)).get(), 4, "{engine:?}");
    }
}
