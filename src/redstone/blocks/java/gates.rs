//! Torches, repeaters and comparators, which are called gates here.
//!
//! A gate's rules take its inputs as numbers, so that they serve compiled logic too.

use super::{
    super::{Circuit, Kind, Slot, Traits, containers::Stock},
    Java, Noise, View,
    compiled::Quick,
    schedule::{Entry, Place},
};
use crate::{
    redstone::Port,
    world::{
        Dir, EventKind, NodeId, Pos, Tick,
        minecraft::{Part, Priority, Strength},
    },
};

/// Game ticks for a torch, a comparator or an observer.
pub const DELAY: u8 = 2;
/// Game ticks for which a torch stays burnt out.
const BURNT_OUT: u8 = 160;

/// What a node does with its inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// It is no gate.
    #[default]
    Other,
    Torch,
    Repeater,
    Compare,
    Subtract,
}

/// What is asked about a node in every update.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gate {
    pub rule: Rule,
    pub delay: u8,
    /// Whether it has a tick that has not begun.
    pub is_pending: bool,
    /// Whether a repeater shows that it is locked.
    pub is_locked: bool,
    /// Whether it is compiled dust, whose level follows from its sources when it is asked for.
    pub is_derived: bool,
    pub quick: Quick,
}

impl Gate {
    pub fn of(part: Part) -> Self {
        let (rule, delay) = match part {
            Part::Torch(_) => (Rule::Torch, DELAY),
            Part::Repeater(repeater) => (Rule::Repeater, DELAY * repeater.delay.get()),
            Part::Comparator(comparator) if comparator.subtract => (Rule::Subtract, DELAY),
            Part::Comparator(_) => (Rule::Compare, DELAY),
            _ => (Rule::Other, 0),
        };
        let is_locked = matches!(part, Part::Repeater(repeater) if repeater.locked);
        Self {
            rule,
            delay,
            is_locked,
            ..Self::default()
        }
    }
}

/// What reaches a gate. A repeater's side is its lock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    pub main: Strength,
    pub side: Strength,
}

impl Rule {
    /// What a gate that gives some level should give.
    #[inline]
    pub fn output(self, level: Strength, Inputs { main, side }: Inputs) -> Strength {
        match self {
            // These two alternate unpredictably, so they share one arm.
            Self::Torch | Self::Repeater if !side.is_on() => {
                Strength::full_if(main.is_on() != (self == Self::Torch))
            }
            Self::Compare if main >= side => main,
            Self::Compare | Self::Subtract => main.less(side.get()),
            Self::Torch | Self::Repeater | Self::Other => level,
        }
    }

    /// What it gives after its tick. A repeater comes on even if its input has gone, which stretches a pulse.
    #[inline]
    pub fn output_at_tick(self, level: Strength, inputs: Inputs) -> Strength {
        let comes_on = (self == Self::Repeater) & !level.is_on();
        self.output(
            level,
            Inputs {
                main: inputs.main.max(Strength::full_if(comes_on)),
                ..inputs
            },
        )
    }
}

/// When a torch has lately gone dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Darkenings {
    /// One bit for each game tick before `since`.
    bits: u64,
    since: Tick,
}

impl Darkenings {
    /// Game ticks for which one counts.
    pub const MEMORY: u64 = 60;
    /// This many burn a torch out.
    pub const LIMIT: u32 = 8;

    #[inline]
    fn at(self, now: Tick) -> u64 {
        let age = (now.0 - self.since.0).min(u64::BITS.into()) as u32;
        self.bits.unbounded_shl(age) & ((2 << Self::MEMORY) - 1)
    }

    #[inline]
    pub fn count(self, now: Tick) -> u32 {
        self.at(now).count_ones()
    }

    /// Adds one that was some game ticks ago, if it is wanted.
    #[inline]
    pub fn add_if(&mut self, is_wanted: bool, now: Tick, age: u8) {
        *self = Self {
            bits: self.at(now) | u64::from(is_wanted).unbounded_shl(age.into()),
            since: now,
        };
    }

    /// How many game ticks ago each was, earliest first.
    pub fn ages(self, now: Tick) -> Vec<u8> {
        (0..=Self::MEMORY as u8)
            .rev()
            .filter(|age| self.at(now) >> age & 1 == 1)
            .collect()
    }
}

impl View<'_> {
    /// A gate's inputs, from the blocks around it.
    pub(super) fn inputs(self, pos: Pos, slot: Slot) -> Inputs {
        let main = self.input(pos, slot, Port::Main);
        match slot.kind {
            Kind::Repeater => Inputs {
                main,
                side: self.input(pos, slot, Port::Lock),
            },
            Kind::Comparator => Inputs {
                main: self.reading(pos, slot).apply(main),
                side: self.input(pos, slot, Port::Side),
            },
            _ => Inputs {
                main,
                side: Strength::MIN,
            },
        }
    }

    /// What a comparator reads behind it.
    pub(super) fn reading(self, pos: Pos, comparator: Slot) -> Reading {
        let read = |at: Pos| {
            let slot = self.blocks.board.get(at);
            let id = slot.node().filter(|_| slot.has(Traits::READABLE))?;
            let part = self.graph[id].block.part;
            let own = match part.has_inventory() {
                true => self.stock_reading(at, id, part),
                false => part.java_reading(&[]),
            };
            part.read_from(comparator.dir, own.unwrap_or_default())
        };
        let back = comparator.dir.opposite();
        let conducts = self.blocks.board.get(pos.step(back)).has(Traits::CONDUCTS);
        match read(pos.step(back)) {
            Some(level) => Reading::Direct(level),
            None => conducts
                .then(|| read(pos.step(back).step(back)))
                .flatten()
                .map_or(Reading::None, Reading::Beyond),
        }
    }

    fn stock_reading(self, pos: Pos, id: NodeId, part: Part) -> Option<Strength> {
        let Stock { mut filled, own } = self.java().stock(id);
        let mut slots = i32::from(part.slots()?);
        if part.half().is_some() {
            let other = self.other_chest(pos, part).map(|(at, _)| at);
            let is_covered = |at: Pos| {
                self.blocks
                    .board
                    .get(at.step(Dir::Up))
                    .has(Traits::CONDUCTS)
            };
            if [pos].into_iter().chain(other).any(is_covered) {
                return None;
            }
            if let Some(other) = other {
                (filled, slots) = (
                    filled + self.java().stock(self.blocks.board.get(other).id()).filled,
                    2 * slots,
                );
            }
        }
        own.or(Some(Stock::fullness(filled, slots)))
    }

    /// Whether a diode's front cell holds another that does not point back at it.
    pub(super) fn faces_diode(self, pos: Pos, diode: Slot) -> bool {
        let front = self.blocks.board.get(pos.step(diode.dir));
        diode.kind != Kind::Torch
            && matches!(front.kind, Kind::Repeater | Kind::Comparator)
            && front.dir != diode.dir.opposite()
    }

    pub(super) fn is_blank(self, slot: Slot) -> bool {
        slot.kind == Kind::Comparator
            && matches!(self.graph[slot.id()].block.part, Part::Comparator(it) if it.blank)
    }

    /// Whether a node that is no gate has a tick that is not yet due.
    pub(in crate::redstone::blocks) fn is_scheduled(self, id: NodeId) -> bool {
        self.java().schedule.has(self.place(id))
    }

    /// The cell of a node, with the name under which it schedules ticks.
    pub(super) fn place(self, id: NodeId) -> Place {
        (self.graph[id].pos, self.graph[id].block.appearance.name())
    }
}

/// What a comparator reads from a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reading {
    #[default]
    None,
    Direct(Strength),
    /// Through a conductor, whose own power wins if it is full.
    Beyond(Strength),
}

impl Reading {
    /// The rear input, given the power there.
    #[inline]
    pub fn apply(self, power: Strength) -> Strength {
        match self {
            Self::Direct(level) => level,
            Self::Beyond(level) if power < Strength::MAX => level,
            Self::Beyond(_) | Self::None => power,
        }
    }
}

impl Java {
    /// The priority of the tick of a gate whose output is wrong.
    #[inline(always)]
    pub(super) fn priority(&self, id: NodeId, faces_diode: bool) -> Priority {
        const BY_KIND: [[[Priority; 2]; 2]; 2] = [
            [[Priority::NORMAL; 2], [Priority::HIGH; 2]],
            [[Priority::HIGH, Priority::HIGHER], [Priority::HIGHEST; 2]],
        ];
        let is_repeater = self.gates[id.index()].rule == Rule::Repeater;
        BY_KIND[usize::from(is_repeater)][usize::from(faces_diode)]
            [usize::from(self.levels[id.index()].is_on())]
    }

    /// Schedules a gate's tick, unless it has one.
    #[inline(always)]
    pub(super) fn add_gate_tick(&mut self, id: NodeId, delay: u8, priority: Priority) {
        if !std::mem::replace(&mut self.gates[id.index()].is_pending, true) {
            self.blame(id);
            self.schedule.add(Entry::of_gate(id), delay, priority);
        }
    }

    /// Whether a block update would make a gate schedule a tick.
    #[inline(always)]
    pub(super) fn is_behind(&self, id: NodeId, inputs: Inputs) -> bool {
        let (gate, level) = (&self.gates[id.index()], self.levels[id.index()]);
        !gate.is_pending && gate.rule.output(level, inputs) != level
    }
}

impl Circuit<'_> {
    pub(super) fn update_gate(&mut self, pos: Pos, slot: Slot) {
        self.note_update(pos, slot);
        let (id, view) = (slot.id(), self.view());
        if !view.java().gates[id.index()].is_pending
            && (view.java().is_behind(id, view.inputs(pos, slot)) || view.is_blank(slot))
        {
            let priority = view.java().priority(id, view.faces_diode(pos, slot));
            self.schedule_gate(id, view.java().gates[id.index()].delay, priority);
        }
    }

    pub(super) fn schedule_gate(&mut self, id: NodeId, delay: u8, priority: Priority) {
        let java = &mut self.blocks.java;
        if java.ticks_at(self.graph[id].pos) {
            java.add_gate_tick(id, delay, priority);
        } else if !std::mem::replace(&mut java.gates[id.index()].is_pending, true) {
            java.schedule.freeze(Entry::of_gate(id), delay, priority);
        }
    }

    /// Schedules a tick for a node that is no gate, unless it has one.
    pub(in crate::redstone::blocks) fn schedule_java(&mut self, id: NodeId, delay: u64) {
        if !self.view().is_scheduled(id) {
            self.blame(id);
            self.schedule_place(
                self.view().place(id),
                delay.try_into().unwrap_or(u8::MAX),
                Priority::NORMAL,
            );
        }
    }

    /// The same for any block.
    pub(super) fn schedule_place(&mut self, place: Place, delay: u8, priority: Priority) {
        let java = &mut self.blocks.java;
        match java.schedule.entry_for(place) {
            Some(entry) if java.ticks_at(place.0) => java.schedule.add(entry, delay, priority),
            Some(entry) => java.schedule.freeze(entry, delay, priority),
            None => {}
        }
    }

    /// A gate's scheduled tick.
    #[inline]
    pub(super) fn tick_gate(&mut self, id: NodeId) {
        let java = &mut self.blocks.java;
        java.gates[id.index()].is_pending = false;
        let (gate, level) = (java.gates[id.index()], java.levels[id.index()]);
        let inputs = match java.wirings[id.index()].is_wired() {
            true => java.tapped(id),
            false => self
                .view()
                .inputs(self.graph[id].pos, self.slot(self.graph[id].pos)),
        };

        let output = gate.rule.output_at_tick(level, inputs);
        match gate.rule {
            Rule::Torch if output != level => self.flip_torch(id, level.is_on()),
            // In this mode a comparator updates its front whatever it finds.
            rule if output != level || rule == Rule::Compare => self.switch_gate(id, output),
            _ => {}
        }
        if gate.rule == Rule::Repeater
            && output > level
            && !inputs.main.is_on()
            && self.is_placed(id)
        {
            self.schedule_gate(id, gate.delay, Priority::HIGHER);
        }
    }

    #[inline]
    fn flip_torch(&mut self, id: NodeId, is_lit: bool) {
        let (now, darkenings) = (self.now, &mut self.blocks.java.darkenings[id.index()]);
        darkenings.add_if(is_lit, now, 0);
        let is_burnt_out = darkenings.count(now) >= Darkenings::LIMIT;
        if is_lit || !is_burnt_out {
            self.switch_gate(id, Strength::full_if(!is_lit));
        }
        if is_burnt_out {
            self.burn_out(id, is_lit);
        }
    }

    #[cold]
    fn burn_out(&mut self, id: NodeId, was_lit: bool) {
        let pos = self.graph[id].pos;
        if !was_lit {
            // It now waits for any update at all, which compiled logic does not send.
            self.disturb(pos);
        } else if self.is_placed(id) {
            self.record(pos, EventKind::BurntOut);
            self.schedule_gate(id, BURNT_OUT, Priority::NORMAL);
        }
    }

    /// Sets what a gate gives, and tells all that must hear of it.
    #[inline]
    fn switch_gate(&mut self, id: NodeId, level: Strength) {
        self.drive(id, level, |circuit| circuit.write_gate(id, level));
    }

    fn write_gate(&mut self, id: NodeId, level: Strength) {
        let (pos, mut block) = (self.graph[id].pos, self.view().java_block(id));
        let was_lit = block.part.is_on();
        block.part.show_strength(level);
        let Part::Comparator(comparator) = &mut block.part else {
            let is_torch = matches!(block.part, Part::Torch(_));
            return self.rewrite(id, block, if is_torch { Noise::Loud } else { Noise::Soft });
        };

        let facing = comparator.facing;
        comparator.blank = false;
        // A change of strength alone is no change of state.
        match block.part.is_on() == was_lit {
            true => self.store(id, block),
            false => self.rewrite(id, block, Noise::Soft),
        }
        self.update_front(pos, facing);
    }

    /// A capacitor's settings have changed.
    pub(in crate::redstone::blocks) fn retune_java(&mut self, id: NodeId) {
        let (pos, gate) = (self.graph[id].pos, self.blocks.java.gates[id.index()]);
        let slot = self.slot(pos);
        if slot.kind == Kind::Comparator {
            let level = self.view().level(id);
            let output = gate.rule.output(level, self.view().inputs(pos, slot));
            if output != level || gate.rule == Rule::Compare {
                self.write_gate(id, output);
            }
        } else if slot.kind == Kind::Relay {
            self.update_block(pos);
        }
    }

    /// A gate that is placed takes on what its cell remembers of one that was broken there.
    pub(super) fn adopt_cell(&mut self, pos: Pos, id: NodeId) {
        let (place, java) = (self.view().place(id), &mut self.blocks.java);
        java.gates[id.index()].is_pending = java.schedule.adopt(place, id);
        if java.gates[id.index()].rule == Rule::Torch {
            java.darkenings[id.index()] = java.cooling.remove(&pos).unwrap_or_default();
        }
    }

    /// A gate that is broken leaves its tick and its darkenings with its cell.
    pub(super) fn leave_cell(&mut self, id: NodeId) {
        let (place, now, java) = (self.view().place(id), self.now, &mut self.blocks.java);
        if std::mem::take(&mut java.gates[id.index()].is_pending) {
            java.schedule.orphan(id, place);
        }
        let darkenings = std::mem::take(&mut java.darkenings[id.index()]);
        if darkenings.count(now) > 0 {
            java.cooling.retain(|_, old| old.count(now) > 0);
            java.cooling.insert(place.0, darkenings);
        }
    }
}
