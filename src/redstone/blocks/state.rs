//! Resuming from a [`RedstoneState`], and describing one.
//!
//! A build with no state starts as if it had settled: locks and the strengths of consumers follow
//! from their sources. A state holds only what differs from that.

use super::{
    Circuit, Kind,
    pistons::{Carried, SHELL},
};
use crate::{
    redstone::graph::{Port, Repeater, Rule},
    world::{
        Grid, JavaState, Memory, MovingBlock, NodeId, Pos, Reading, RedstoneState, Region, Tick,
        Wait,
        minecraft::{Block, Mobility, NOON, Part, Strength, parts::Update},
    },
};

impl Circuit<'_> {
    /// Links a circuit whose tiles have all been added, and takes up where a state left off.
    pub fn resume(&mut self, state: &RedstoneState, grid: &Grid) {
        self.blocks.time_of_day = state.time_of_day.unwrap_or(NOON);
        self.blocks.recipes = state.recipes.clone();
        self.blocks.vibrations.resume(&state.vibrations, self.now);
        for body in &state.bodies {
            self.blocks.bodies.add(body.clone(), self.now);
        }
        if !self.blocks.is_java() {
            return self.resume_bedrock(state, grid);
        }

        for memory in &state.memories {
            self.node_at(memory.at)
                .into_iter()
                .for_each(|id| self.set_load(id, memory.load));
        }
        self.resume_java(state, grid);
        for wait in &state.cooldowns {
            if self.slot(wait.at).kind == Kind::Hopper {
                self.schedule(self.slot(wait.at).id(), wait.ticks.into());
            }
        }
    }

    fn resume_bedrock(&mut self, state: &RedstoneState, grid: &Grid) {
        self.blocks.loose = state.loose.clone();
        self.blocks.loose.retain(|&pos| Region::WORLD.contains(pos));
        self.blocks.set_off = Tick(self.now.0.saturating_sub(1) & !1);
        self.relink();
        self.read_containers(grid);
        if !self.now.is_redstone_tick() {
            self.graph.await_response();
        }
        // What receivers start from depends on the strengths of their sources.
        self.recall(&state.memories, true);
        self.graph.ids().for_each(|id| self.start_settled(id));
        self.recall(&state.memories, false);
        for wait in state.scheduled.iter().chain(&state.cooldowns) {
            if let Some(id) = self.node_at(wait.at) {
                self.schedule(id, wait.ticks.into());
            }
        }
        state.moving.iter().for_each(|block| self.reload(block));
        self.look_around(grid);
        self.graph.fold_all();
    }

    /// Lets each block see where it has been loaded.
    fn look_around(&mut self, grid: &Grid) {
        let mut alert = Vec::new();
        for id in self.graph.ids() {
            match self.part(id) {
                Part::Observer(_) | Part::Comparator(_) if self.is_placed(id) => {
                    self.check_senses(id)
                }
                part if part.watches_neighbours() && self.is_placed(id) => {
                    alert.push((self.graph[id].pos, id))
                }
                _ => {}
            }
        }
        alert.sort_unstable();
        for (_, id) in alert {
            let (part, mut at) = self.at(id, Some(grid));
            part.update(Update::Loaded, &mut at);
        }
    }

    fn node_at(&self, pos: Pos) -> Option<NodeId> {
        Region::WORLD.contains(pos).then(|| self.slot(pos).node())?
    }

    fn start_settled(&mut self, id: NodeId) {
        match self.graph.rule(id) {
            Rule::Consumer { flickers, .. } => {
                let strength = self.settled_strength(id);
                self.graph.restore_strength(id, strength, strength);
                let new = false;
                self.graph.set_rule(id, Rule::Consumer { flickers, new });
            }
            Rule::Repeater(repeater) => {
                let locked = self.graph.input(id, Port::Lock).is_on();
                let repeater = Repeater { locked, ..repeater };
                self.graph.set_rule(id, Rule::Repeater(repeater));
            }
            Rule::Observer { .. } => self.watch_around(id),
            Rule::Torch { burn, .. } if burn >= Rule::BURNT_OUT => self.watch_around(id),
            _ => {}
        }
    }

    /// The strength that a node starts from when no memory says otherwise.
    fn settled_strength(&self, id: NodeId) -> Strength {
        let shown = self.graph.block(id).part.strength();
        if !matches!(self.graph.rule(id), Rule::Consumer { .. }) {
            return shown.unwrap_or_default();
        }
        let input = self.graph.input(id, Port::Main);
        let contradicts = shown.filter(|shown| shown.is_on() != input.is_on());
        contradicts.unwrap_or(input)
    }

    /// Applies what memories say about sources, or else all the rest.
    fn recall(&mut self, memories: &[Memory], sources: bool) {
        for memory in memories {
            match self.node_at(memory.at) {
                Some(id) if sources && self.slot(memory.at).is_source() => {
                    self.recall_strength(id, memory);
                    self.recall_rule(id, memory);
                }
                Some(id) if !sources => {
                    if !self.slot(memory.at).is_source() {
                        self.recall_strength(id, memory);
                    }
                    self.recall_rule(id, memory);
                }
                _ => {}
            }
        }
    }

    fn recall_strength(&mut self, id: NodeId, memory: &Memory) {
        let from_block = self.graph.strength(id);
        let now = match (memory.strength, self.part(id)) {
            (Some(strength), Part::Torch(_) | Part::Repeater(_)) => {
                Strength::full_if(strength.is_on())
            }
            (strength, _) => strength.unwrap_or(from_block),
        };
        let shown = match self.graph.rule(id) {
            Rule::Driven => now,
            Rule::Consumer { .. } => memory.was.unwrap_or(now),
            _ => from_block,
        };
        self.graph.restore_strength(id, shown, now);
    }

    fn recall_rule(&mut self, id: NodeId, memory: &Memory) {
        let mut rule = self.graph.rule(id);
        match &mut rule {
            Rule::Torch { burn, .. } => *burn = memory.burn.min(Rule::COOLED),
            Rule::Consumer { new, .. } => *new = memory.new,
            Rule::Repeater(repeater) => {
                *repeater = Repeater {
                    locked: memory.locked.unwrap_or(repeater.locked),
                    ..Repeater::at_rest(repeater.delay, self.graph.strength(id).is_on())
                };
                memory
                    .line
                    .into_iter()
                    .for_each(|line| repeater.restore(line));
            }
            Rule::Comparator { reading, .. } => {
                if let Some(Reading(stale)) = memory.reading {
                    *reading = stale;
                    self.blocks.readers.push(id);
                }
            }
            _ => {}
        }
        self.set_load(id, memory.load);
        self.graph.set_rule(id, rule);
    }

    /// Puts a block back into the moving block that carries it.
    fn reload(&mut self, saved: &MovingBlock) {
        let moving = self.slot(saved.at);
        let movable = |block: &Block| {
            matches!(
                block.part.material().mobility,
                Mobility::Movable | Mobility::PushOnly
            )
        };
        if Region::WORLD.contains(saved.at)
            && moving.kind == Kind::Moving
            && self.blocks.moving[moving.index as usize].slot.kind == Kind::Empty
            && let Some(block) = saved.block.minecraft().filter(movable)
        {
            let slot = self.new_slot(saved.at, block);
            let carried = Carried::new(saved.at, slot, saved.toward, saved.piston, *SHELL);
            // It joins the end of the list, so that blocks land in their saved order.
            let slot = self.moving_slot(carried);
            self.blocks.board.replace(saved.at, slot);
        }
    }

    /// What the circuit remembers beyond its blocks. Its links must be up to date.
    pub fn describe(&self, grid: &Grid) -> RedstoneState {
        let (cooldowns, scheduled) = (self.blocks.timers.iter(self.now))
            .map(|(id, ticks)| Wait {
                at: self.graph[id].pos,
                ticks,
            })
            .partition::<Vec<_>, _>(|wait| self.slot(wait.at).kind == Kind::Hopper);
        let placed = self.graph.ids().filter(|&id| self.is_placed(id));
        let mut memories: Vec<_> = placed.filter_map(|id| self.memory(id, grid)).collect();
        memories.sort_unstable_by_key(|memory| memory.at);
        RedstoneState {
            time_of_day: Some(self.blocks.time_of_day).filter(|&time| time != NOON),
            scheduled,
            cooldowns,
            moving: (self.blocks.moving.iter().enumerate())
                .filter_map(|(nth, carried)| {
                    // Under Java's rules, even one with no load has its turns, and then vanishes.
                    let slot = self.slot(carried.at);
                    let is_live = self.blocks.is_java()
                        && slot.kind == Kind::Moving
                        && slot.index as usize == nth;
                    let load = self.blocks.block(self.graph, carried.slot).map(Into::into);
                    Some(MovingBlock {
                        turns: carried.turns,
                        at: carried.at,
                        block: load.or(is_live.then_some(crate::world::Block::Air))?,
                        toward: carried.toward,
                        piston: carried.piston,
                    })
                })
                .collect(),
            memories,
            loose: self.blocks.loose.clone(),
            bodies: self.blocks.bodies.describe(self.now).collect(),
            vibrations: self.blocks.vibrations.describe(self.now),
            recipes: self.blocks.recipes.clone(),
            edits: None,
            edition: self.blocks.board.edition,
            floor: self.blocks.floor,
            java: if self.blocks.is_java() {
                self.describe_java()
            } else {
                JavaState::default()
            },
        }
    }

    fn memory(&self, id: NodeId, grid: &Grid) -> Option<Memory> {
        let blank = Memory {
            at: self.graph[id].pos,
            ..Memory::default()
        };
        if self.blocks.is_java() {
            return unless(
                Memory {
                    load: self.load(id),
                    ..blank
                },
                blank,
            );
        }
        let strength = self.graph.strength(id);
        let mut memory = Memory {
            strength: unless(strength, self.settled_strength(id)),
            load: self.load(id),
            ..blank
        };
        match self.graph.rule(id) {
            Rule::Torch { burn, .. } => memory.burn = burn,
            Rule::Consumer { new, .. } => {
                memory.was = unless(self.graph.shown_strength(id), strength);
                memory.new = new;
            }
            Rule::Repeater(repeater) => {
                let at_rest = Repeater::at_rest(repeater.delay, strength.is_on());
                memory.line = unless(repeater.line, at_rest.line);
                memory.locked = unless(repeater.locked, self.graph.input(id, Port::Lock).is_on());
            }
            // Before an odd tick it will read again in time.
            Rule::Comparator { reading, .. } if self.now.is_redstone_tick() => {
                let fresh = self.fresh_reading(id, grid);
                memory.reading = fresh.and_then(|fresh| unless(reading, fresh)).map(Reading);
            }
            _ => {}
        }
        unless(memory, blank)
    }
}

/// A value, unless it is the one that goes without saying.
fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}
