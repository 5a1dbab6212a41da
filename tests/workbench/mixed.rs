//! Edits, clicks, ticks, undo, redo, rewind, checkpoints and Reset in random order lose no block
//! and break none.
//!
//! The oracle is a model that keeps whole copies of the states that it has seen. Undo, redo and
//! checkpoints must return to such a state exactly. Where edits are carried to another moment, the
//! result may differ from that moment's state only where those edits reach.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use fastrand::Rng;
use tickloom::{
    analysis::{Input, Moment, Step},
    sim::{Action, Simulation},
    workbench::{
        Request, Warning,
        editing::{Brush, Edit},
    },
    world::{Block, Dir, Engine, Pos, Region, Tick, minecraft::Material},
};

use crate::{Cells, Client, cells, random};

/// How many there are of each block that no run renames.
type Census = BTreeMap<String, i32>;

fn census(sim: &mut Simulation) -> Census {
    let state = sim.snapshot().redstone;
    let moving = state
        .edits
        .map_or(state.moving, |edits| edits.before.moving);
    let mut census = Census::new();
    for pos in cells(sim).into_keys() {
        let mut block = sim.cell(pos).block;
        if block.part().is_some_and(|it| it.after_stroke().is_none()) {
            block = moving.iter().find(|it| it.at == pos).unwrap().block;
        }
        let name = block.name();
        if block.part().is_some() && !name.ends_with("head") || name.contains("logic") {
            *census.entry(name).or_default() += 1;
        }
    }
    census
}

fn growth(from: &Census, to: &Census) -> Census {
    let count = |census: &Census, name| census.get(name).copied().unwrap_or(0);
    let names = from.keys().chain(to.keys());
    let counts = names.map(|name| (name.clone(), count(to, name) - count(from, name)));
    counts.filter(|&(_, count)| count != 0).collect()
}

/// An edit as the model knows it.
#[derive(Clone)]
struct Made {
    since: Moment,
    reach: Rc<BTreeSet<Pos>>,
    /// A full block that it placed by itself.
    placed: Option<(Pos, Block)>,
}

/// A branch of the timeline: its edits, and the last state at each of its moments.
#[derive(Clone, Default)]
struct Branch {
    edits: Vec<Made>,
    past: BTreeMap<Moment, Rc<Cells>>,
}

impl Branch {
    fn end_at(&mut self, now: Moment, state: Cells) {
        self.past.split_off(&now);
        self.past.insert(now, state.into());
        for edit in &mut self.edits {
            edit.since = edit.since.min(now);
        }
    }
}

/// A state to come back to. What it does next shows that no hidden state is lost either.
#[derive(Clone)]
struct Memo {
    state: (Tick, Cells, Cells),
    branch: Branch,
    /// How often the history had been dropped.
    drops: u32,
}

struct Model {
    client: Client,
    origin: Cells,
    branch: Branch,
    /// Each with the blocks that going there adds, if it is one edit away and that was made at once.
    undo: Vec<(Memo, Option<Census>)>,
    redo: Vec<(Memo, Option<Census>)>,
    checkpoints: BTreeMap<String, Memo>,
    drops: u32,
    /// How often each kind of check has been made.
    tally: BTreeMap<&'static str, u32>,
}

impl Model {
    fn now(&mut self) -> Moment {
        self.client.workbench.debugger().now()
    }

    fn note_state(&mut self) {
        let now = self.now();
        self.branch.end_at(now, cells(&self.client.sim));
    }

    fn memo(&mut self) -> Memo {
        let (now, mut branch) = (self.now(), self.branch.clone());
        let sim = &mut self.client.sim;
        branch.end_at(now, cells(sim));
        let mut copy = Simulation::new(sim.snapshot(), Engine::Reference);
        copy.run(8);
        Memo {
            state: (sim.now(), cells(sim), cells(&copy)),
            branch,
            drops: self.drops,
        }
    }

    fn count(&mut self, check: &'static str) {
        *self.tally.entry(check).or_default() += 1;
    }

    /// Submits something that may turn out to be an edit, and that reaches at least some cells.
    fn change(&mut self, request: Request, mut reach: BTreeSet<Pos>, placed: Option<(Pos, Block)>) {
        let (before, version) = (self.memo(), self.client.workbench.version());
        let (blocks, queued) = (census(&mut self.client.sim), self.client.sim.queued().len());
        self.client.submit(request);
        if self.client.workbench.version() != version {
            let (old, new) = (&before.state.1, cells(&self.client.sim));
            reach.extend((old.keys().chain(new.keys())).filter(|pos| old.get(pos) != new.get(pos)));
            let since = self.now();
            self.branch.edits.push(Made {
                since,
                placed: placed.filter(|(pos, block)| {
                    new.get(pos).is_some_and(|it| it.cell.block == *block)
                        && old.get(pos) != new.get(pos)
                }),
                reach: reach.into(),
            });
            self.redo.clear();
            let gain = growth(&census(&mut self.client.sim), &blocks);
            let waits = self.client.sim.queued().len() > queued;
            self.undo.push((before, (!waits).then_some(gain)));
        }
        self.note_state();
    }

    fn edit(&mut self, edit: Edit) {
        let around = |Region { min, max }| {
            Region::between(min - Pos::new(2, 1, 2), max + Pos::new(2, 1, 2)).positions()
        };
        let mut reach = BTreeSet::from_iter(edit.destination().into_iter().flat_map(around));
        let mut placed = None;
        match edit {
            Edit::Move(region, _) | Edit::Turn(region, _) => reach.extend(around(region)),
            Edit::Draw(Brush::Block(block), ref path) => {
                reach.insert(path[0]);
                placed = (block.part().is_some() && Material::of(block).holds_dust)
                    .then_some((path[0], block));
            }
            _ => {}
        }
        self.change(Request::Edit(edit), reach, placed);
    }

    fn cross(&mut self, request: Request) {
        let undoing = request == Request::Undo;
        let Some((there, gain)) = (if undoing {
            &mut self.undo
        } else {
            &mut self.redo
        })
        .pop() else {
            let workbench = &self.client.workbench;
            return assert!(!if undoing {
                workbench.can_undo()
            } else {
                workbench.can_redo()
            });
        };
        let (here, blocks) = (self.memo(), census(&mut self.client.sim));
        let warnings = self.client.submit(request).warnings;
        let back = (here, gain.as_ref().map(|gain| growth(gain, &Census::new())));
        (if undoing {
            &mut self.redo
        } else {
            &mut self.undo
        })
        .push(back);
        self.branch = there.branch.clone();
        if warnings.contains(&Warning::OutOfHistory) {
            assert_ne!(there.drops, self.drops, "the history was whole");
            self.check_reset();
        } else if there.drops == self.drops || self.memo().state == there.state {
            self.check_same(&there);
        } else {
            let grown = growth(&blocks, &census(&mut self.client.sim));
            assert!(
                gain.as_ref().is_none_or(|gain| *gain == grown),
                "{grown:?}, not {gain:?}"
            );
            self.count("in place");
            self.branch.past.clear();
        }
        self.note_state();
    }

    fn jump(&mut self, request: Request) {
        let here = self.memo();
        self.client.submit(request.clone());
        self.undo.push((here, None));
        self.redo.clear();
        if let Request::Restore(name) = request {
            let there = self.checkpoints[&name].clone();
            self.check_same(&there);
            self.branch = there.branch;
        } else {
            self.check_reset();
        }
        self.note_state();
    }

    fn rewind(&mut self, rng: &mut Rng) {
        let reach = self.client.workbench.debugger().reach();
        let known = Vec::from_iter(self.branch.past.range(reach).map(|(&moment, _)| moment));
        let moment = rng.choice(known).unwrap();
        self.client.submit(Request::Seek(moment));
        let later = self.branch.edits.iter().filter(|edit| edit.since > moment);
        self.check_carried(&self.branch.past[&moment], &Vec::from_iter(later.cloned()));
        self.count("rewound");
    }

    fn check_same(&mut self, there: &Memo) {
        let ((tick, now, next), (old_tick, then, then_next)) = (self.memo().state, &there.state);
        assert_eq!(tick, *old_tick);
        for (when, found, expected) in [("now", now, then), ("8 ticks on", next, then_next)] {
            for pos in found.keys().chain(expected.keys()) {
                assert_eq!(found.get(pos), expected.get(pos), "at {pos}, {when}");
            }
        }
        self.count("exact");
    }

    fn check_reset(&mut self) {
        assert_eq!(self.now(), 0);
        self.check_carried(&self.origin, &self.branch.edits);
        self.count("reset");
    }

    fn check_carried(&self, base: &Cells, edits: &[Made]) {
        let found = cells(&self.client.sim);
        let block = |cells: &Cells, pos| cells.get(&pos).map_or(Block::Air, |it| it.cell.block);
        let reached = |edits: &[Made], pos| edits.iter().any(|edit| edit.reach.contains(&pos));
        for &pos in base.keys().chain(found.keys()) {
            let gives_way = |pos: Pos| {
                let unheld = |side| {
                    let beside = pos.step(side);
                    (reached(edits, beside) || base.get(&beside) != found.get(&beside))
                        && block(base, pos).breaks_beside(side, Block::Air)
                };
                reached(edits, pos) || Dir::ALL.into_iter().any(unheld)
            };
            let object = Block::object_at(pos, |pos| block(base, pos));
            assert!(
                found.get(&pos) == base.get(&pos)
                    || !edits.is_empty() && object.into_iter().any(gives_way),
                "{:?} at {pos} became {:?}, out of any edit's reach",
                base.get(&pos),
                found.get(&pos)
            );
        }
        for (nth, edit) in edits.iter().enumerate() {
            if let Some((pos, placed)) = edit.placed.filter(|it| !reached(&edits[nth + 1..], it.0))
            {
                assert_eq!(block(&found, pos).name(), placed.name(), "at {pos}");
            }
        }
    }

    /// No piston lacks its head, no head its piston, and no door its other half.
    fn check_whole(&self) {
        let sim = &self.client.sim;
        for pos in cells(sim).into_keys() {
            let block = sim.cell(pos).block;
            if let Some(side) = block.part().and_then(|part| part.partner_side()) {
                let other = sim.cell(pos.step(side)).block;
                assert!(
                    !block.breaks_beside(side, other),
                    "{block} at {pos} is beside {other}"
                );
            }
        }
    }

    fn take_turn(&mut self, rng: &mut Rng, bounds: Region) {
        let pos = random::pos(rng, bounds);
        match rng.u8(..32) {
            0..8 => self.edit(random::edit(rng, &self.client.sim, bounds)),
            8..11 => {
                let usable = cells(&self.client.sim).into_iter();
                let usable = usable.filter(|(_, placed)| placed.cell.block.click().is_some());
                let pos = rng.choice(Vec::from_iter(usable)).map_or(pos, |it| it.0);
                self.change(Request::Click(pos), [pos].into(), None);
            }
            11 => {
                let reach = Block::object_at(pos, |pos| self.client.sim.cell(pos).block);
                let request = Input::Act(Action::Break(pos)).into();
                self.change(request, reach.into_iter().collect(), None);
            }
            12 => {
                self.note_state();
                self.client.submit(Input::Repeat(vec![Step::Trip(pos)], 1));
                self.note_state();
            }
            13..19 => {
                self.note_state();
                for _ in 0..rng.u8(1..8) {
                    self.client.run(1);
                    self.note_state();
                }
            }
            19..23 => self.cross(Request::Undo),
            23..26 => self.cross(Request::Redo),
            26 | 27 => self.rewind(rng),
            28 => self.jump(Request::Reset),
            29 => {
                let (name, memo) = (rng.u8(..2).to_string(), self.memo());
                self.client.submit(Request::SetCheckpoint(name.clone()));
                self.checkpoints.insert(name, memo);
            }
            30 => {
                if let Some(name) = rng.choice(self.checkpoints.keys()).cloned() {
                    self.jump(Request::Restore(name));
                }
            }
            _ => {
                self.client.restart_history();
                self.drops += 1;
                self.note_state();
            }
        }
        self.check_whole();
    }
}

/// Names the case whose check fails.
struct Case(u64, Engine);

impl Drop for Case {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in case {} on the {:?} engine", self.0, self.1);
        }
    }
}

#[test]
fn no_block_is_lost_or_broken() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (first, cases) = (
        setting("TICKLOOM_FIRST_CASE", 0),
        setting("TICKLOOM_CASES", 80),
    );
    let mut tally = BTreeMap::new();
    for (seed, engine) in
        itertools::iproduct!(first..first + cases, [Engine::Fast, Engine::Reference])
    {
        let (_case, rng) = (Case(seed, engine), &mut Rng::with_seed(seed));
        let client = Client::new(random::build(rng), engine);
        let bounds = client.sim.grid().bounds().unwrap();
        let mut model = Model {
            origin: cells(&client.sim),
            client,
            branch: Branch::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            checkpoints: BTreeMap::new(),
            drops: 0,
            tally,
        };
        model.note_state();
        (0..60).for_each(|_| model.take_turn(rng, bounds));
        tally = model.tally;
    }
    for check in ["exact", "in place", "reset", "rewound"] {
        let made = u64::from(tally.get(check).copied().unwrap_or(0));
        assert!(made >= cases / 20, "{tally:?}");
    }
}
