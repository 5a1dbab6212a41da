//! What a block's family sees of the running circuit, and can do to it.

use super::{Circuit, Kind, java::Noise, search::output};
use crate::{
    redstone::graph::{Repeater, Rule},
    world::{
        BlockEvent, BlockEventKind, Body, Dir, Edition, EventKind, Grid, NodeId, Pos, Thing, Tick,
        minecraft::{
            Block, FULL_HEIGHT, Gap, Material, Part, Strength,
            parts::{Context, Surroundings},
        },
    },
};

/// One node of a circuit.
pub(in crate::redstone) struct At<'a, 'c> {
    pub(super) circuit: &'a mut Circuit<'c>,
    id: NodeId,
    /// Where Terraria's tiles are, which the board does not know of.
    grid: Option<&'a Grid>,
    /// Whether a player is the cause, which shriekers care about.
    by_player: bool,
}

impl<'c> Circuit<'c> {
    /// A node's part, and the context for a call on it.
    #[inline(always)]
    pub fn at<'a>(&'a mut self, id: NodeId, grid: Option<&'a Grid>) -> (Part, At<'a, 'c>) {
        (
            self.part(id),
            At {
                circuit: self,
                id,
                grid,
                by_player: false,
            },
        )
    }

    /// Makes a player's call on the block at a position, if it has a node.
    pub fn call(&mut self, pos: Pos, grid: &Grid, call: impl FnOnce(Part, &mut At)) {
        if let Some(id) = self.slot(pos).node() {
            if self.blocks.is_java() {
                self.graph.set_part(id, self.view().java_block(id).part);
            }
            let (part, at) = self.at(id, Some(grid));
            call(part, &mut at.caused_by_player(true));
            self.update_neighbours();
        }
    }

    /// A player's click on the block at a position.
    pub fn click(&mut self, pos: Pos, grid: &Grid) {
        match self.slot(pos) {
            dust if dust.kind == Kind::Dust && self.blocks.is_java() => {
                self.click_dust(pos, dust.id())
            }
            _ => self.call(pos, grid, |part, at| part.click(at)),
        }
    }
}

impl At<'_, '_> {
    pub fn caused_by_player(self, by_player: bool) -> Self {
        Self { by_player, ..self }
    }

    #[inline]
    fn is_java(&self) -> bool {
        self.circuit.blocks.is_java()
    }

    #[inline]
    fn power_of(&self, id: NodeId) -> Strength {
        let pos = self.circuit.graph[id].pos;
        match self.is_java() {
            true => self.circuit.view().power(pos, self.circuit.slot(pos)),
            false => self.circuit.graph.strength(id),
        }
    }

    /// Its block in another state, and who hears of that under Java's rules.
    fn with_part(&self, part: Part) -> (Block, Noise) {
        let noise = if part.is_quiet() {
            Noise::Soft
        } else {
            Noise::Loud
        };
        (self.circuit.graph[self.id].block.with_part(part), noise)
    }

    fn partner_node(&self) -> Option<NodeId> {
        let (circuit, part) = (&*self.circuit, self.circuit.part(self.id));
        let other = circuit.slot(self.pos().step(part.partner_side()?)).node()?;
        part.is_partner(circuit.part(other)).then_some(other)
    }
}

impl Surroundings for At<'_, '_> {
    fn pos(&self) -> Pos {
        self.circuit.graph[self.id].pos
    }

    fn block_at(&self, pos: Pos) -> Option<Block> {
        self.circuit.block_at(pos)
    }
}

impl Context for At<'_, '_> {
    #[inline]
    fn edition(&self) -> Edition {
        self.circuit.blocks.board.edition
    }

    fn now(&self) -> Tick {
        self.circuit.now
    }

    fn time_of_day(&self) -> u16 {
        self.circuit.blocks.time_of_day
    }

    #[inline]
    fn power(&self) -> Strength {
        self.power_of(self.id)
    }

    fn material_at(&self, pos: Pos) -> Material {
        self.circuit.material_at(pos, self.grid)
    }

    fn power_from(&self, side: Dir) -> Strength {
        let slot = self.circuit.slot(self.pos().step(side));
        match slot.kind == Kind::Dust || (slot.is_source() && output(slot, side.opposite()).0) {
            true => self.power_of(slot.id()),
            false => Strength::MIN,
        }
    }

    fn sky_light(&self) -> Strength {
        self.circuit.sky_light(self.pos())
    }

    fn things_below(&self, height: u8) -> u16 {
        let limit = Body::CELL / i32::from(FULL_HEIGHT) * i32::from(height);
        let things = self.circuit.blocks.bodies.in_cell(self.pos());
        things
            .filter(|(_, body)| body.height < limit)
            .count()
            .try_into()
            .unwrap_or(u16::MAX)
    }

    fn visit<T>(&mut self, pos: Pos, call: impl FnOnce(Part, &mut Self) -> T) -> Option<T> {
        let other = self.circuit.slot(pos).node()?;
        let own = std::mem::replace(&mut self.id, other);
        let result = call(self.circuit.part(other), self);
        self.id = own;
        Some(result)
    }

    #[inline]
    fn show(&mut self, part: impl Into<Part>) {
        if self.is_java() {
            let (block, noise) = self.with_part(part.into());
            return self.circuit.rewrite(self.id, block, noise);
        }
        self.circuit.show(self.id, part.into());
    }

    fn remember(&mut self, part: impl Into<Part>) {
        match self.is_java() {
            true => self
                .circuit
                .rewrite(self.id, self.with_part(part.into()).0, Noise::Silent),
            false => self.circuit.graph.set_part(self.id, part.into()),
        }
    }

    fn notify(&mut self) {
        self.circuit.announce(self.id);
    }

    fn emit(&mut self, strength: Strength) {
        if self.is_java() {
            self.circuit.produce(self.id, strength, None);
        } else if self.power() != strength {
            self.circuit.graph.drive(self.id, strength);
        }
    }

    #[inline]
    fn switch(&mut self, part: impl Into<Part>) {
        let part = part.into();
        if self.is_java() {
            return self
                .circuit
                .produce(self.id, part.java_output(), Some(self.with_part(part)));
        }
        self.show(part);
        self.emit(part.strength().unwrap_or_default());
    }

    fn update_around(&mut self, pos: Pos) {
        self.circuit.update_around(pos);
    }

    #[inline]
    fn retune(&mut self) {
        if self.is_java() {
            return self.circuit.retune_java(self.id);
        }
        let (id, part) = (self.id, self.circuit.part(self.id));
        let graph = &mut *self.circuit.graph;
        let rule = match (Rule::of(part), graph.rule(id)) {
            (Rule::Observer { lit }, _) => return graph.set_lit(id, lit),
            (Rule::Repeater(new), Rule::Repeater(old)) => Rule::Repeater(Repeater {
                locked: old.locked,
                ..Repeater::at_rest(new.delay, graph.strength(id).is_on())
            }),
            (
                Rule::Comparator {
                    subtract,
                    reading: new,
                },
                Rule::Comparator { reading, .. },
            ) => Rule::Comparator {
                subtract,
                reading: new.or(reading),
            },
            _ => return,
        };
        graph.set_rule(id, rule);
    }

    fn reading_changed(&mut self) {
        // Only between ticks does the grid surely have its latest items.
        if let Some(grid) = self.grid.filter(|_| self.is_java() && self.by_player) {
            self.circuit.take_stock(self.id, grid);
        }
        self.circuit.contents_changed(self.pos());
    }

    fn reshaped(&mut self) {
        let pos = self.pos();
        match self.is_java() {
            true => self.circuit.blocks.bodies.disturb(pos),
            false => self.circuit.reshaped(self.id),
        }
    }

    fn replace(&mut self, pos: Pos, block: Option<Block>) {
        self.circuit.replace(pos, block);
    }

    fn let_go(&mut self, thing: Thing, pos: Pos) {
        self.circuit
            .blocks
            .bodies
            .add(Body::new(thing, pos), self.circuit.now);
    }

    fn crumble(&mut self) {
        self.circuit
            .drop_block(self.block(), self.pos(), Vec::new());
        self.replace(self.pos(), None);
    }

    fn report(&mut self, gap: Gap) {
        self.circuit
            .report(gap, self.circuit.graph[self.id].block, self.pos());
    }

    #[inline]
    fn is_heard(&self) -> bool {
        !self.circuit.blocks.vibrations.listeners.is_empty()
    }

    fn vibrate_at(&mut self, pos: Pos, frequency: Strength) {
        self.circuit.vibrate(pos, frequency, self.by_player);
    }

    fn record(&mut self, event: EventKind) {
        self.circuit.record(self.pos(), event);
    }

    fn partner(&self) -> Option<(Part, Strength)> {
        let other = self.partner_node()?;
        Some((self.circuit.part(other), self.power_of(other)))
    }

    fn show_partner(&mut self, part: impl Into<Part>) {
        if let Some(other) = self.partner_node() {
            let pos = self.circuit.graph[other].pos;
            self.visit(pos, |_, at| at.show(part));
        }
    }

    fn schedule(&mut self, delay: u64) {
        match self.is_java() {
            true => self.circuit.schedule_java(self.id, delay),
            false => self.circuit.schedule(self.id, delay),
        }
    }

    fn cancel(&mut self) {
        self.circuit.blocks.timers.cancel(self.id);
    }

    fn due_in(&self) -> Option<u64> {
        match self.is_java() {
            // It cannot be brought forward, and so may as well be now.
            true => self.circuit.view().is_scheduled(self.id).then_some(0),
            false => self.circuit.blocks.timers.due_in(self.id, self.circuit.now),
        }
    }

    fn wake(&mut self) {
        self.circuit.blocks.awake.push(self.id);
    }

    fn request_event(&mut self) {
        let event = BlockEvent {
            at: self.pos(),
            kind: BlockEventKind::Play,
            sticky: false,
        };
        self.circuit.queue_event(event);
    }

    fn request_work(&mut self) {
        self.circuit.blocks.working.push(self.id);
    }

    fn wake_cart(&mut self) {
        self.circuit.wake_collector(self.circuit.slot(self.pos()));
    }

    fn request_firing(&mut self) {
        self.circuit.blocks.firing.push(self.id);
    }

    fn pulse_wires(&mut self) {
        let pos = self.pos();
        self.circuit.blocks.senders.push(pos);
    }

    fn load(&self) -> u16 {
        self.circuit.load(self.id)
    }

    fn set_load(&mut self, load: u16) {
        self.circuit.set_load(self.id, load);
    }
}
