//! Adding, linking and removing nodes.

use bevy_ecs::entity::Entity;
use smallvec::SmallVec;

use super::{CircuitGraph, Gate, History, Link, Node, NodeId, Record, Rule, Signal};
use crate::world::{
    Engine, Pos,
    minecraft::{Appearance, Block, Part, Strength},
};

impl CircuitGraph {
    /// Adds a node that is not yet in the circuit; see [`Self::enter`].
    pub(in crate::redstone) fn add(&mut self, pos: Pos, block: Block, entity: Entity) -> NodeId {
        let node = Node {
            pos,
            block,
            entity,
            inputs: SmallVec::new(),
            outputs: SmallVec::new(),
        };
        if let Some(id) = self.unused.pop() {
            self.nodes[id.index()] = node;
            self.set_record(id, Record::default());
            return id;
        }
        self.nodes.push(node);
        self.signals.push(Signal::default());
        self.gates.push(Gate::default());
        NodeId::new(self.nodes.len() - 1)
    }

    /// Puts a node into the circuit at a position, starting from its block state.
    pub(in crate::redstone) fn enter(&mut self, id: NodeId, pos: Pos) {
        let node = &mut self.nodes[id.index()];
        let gate = &mut self.gates[id.index()];
        node.pos = pos;
        gate.history = History::steady(node.block.part.strength().unwrap_or_default());
        self.signals[id.index()].rule = Rule::of(node.block.part);
        gate.watched = self.engine == Engine::Reference;
        self.mark_stale(id);
    }

    /// Takes a node out of the circuit, with all its links.
    pub(in crate::redstone) fn leave(&mut self, id: NodeId) {
        self.set_outputs(id, &[]);
        self.unfold(id);
        self.unplug(id);
        self.remember_last_change(id);
        while let Some(input) = self.nodes[id.index()].inputs.pop() {
            let outputs = &mut self.nodes[input.node.index()].outputs;
            outputs.retain(|output| output.node != id);
        }
        self.signals[id.index()].rule = Rule::Driven;
        self.gates[id.index()].history = History::steady(Strength::MIN);
    }

    /// Frees the id of a node that has left the circuit.
    pub(in crate::redstone) fn remove(&mut self, id: NodeId) {
        self.nodes[id.index()].entity = Entity::PLACEHOLDER;
        self.unused.push(id);
    }

    /// Replaces a source's links with a sorted list. Receivers whose links stay are not disturbed.
    pub(in crate::redstone) fn set_outputs(&mut self, source: NodeId, outputs: &[Link]) {
        use itertools::EitherOrBoth::{Left, Right};
        if self[source].outputs[..] == *outputs {
            return;
        }
        let old = self[source].outputs.clone();
        for change in itertools::merge_join_by(&old, outputs, |old, new| old.cmp(new)) {
            let (Left(&output) | Right(&output)) = change else {
                continue;
            };
            self.unfold(output.node);
            self.mark_stale(output.node);
            self.pin_cause(output.node);
            let input = Link {
                node: source,
                ..output
            };
            let inputs = &mut self.nodes[output.node.index()].inputs;
            match change {
                Left(_) => inputs.retain(|link| *link != input),
                _ => inputs.push(input),
            }
        }
        if let Rule::Torch { burn, .. } = self.rule(source) {
            let looped = outputs.iter().any(|link| link.node == source);
            self.set_rule(source, Rule::Torch { looped, burn });
        }
        self.nodes[source.index()].outputs = SmallVec::from(outputs);
    }

    pub(in crate::redstone) fn set_entity(&mut self, id: NodeId, entity: Entity) {
        self.nodes[id.index()].entity = entity;
    }

    /// Changes the state that a node's block shows.
    pub(in crate::redstone) fn set_part(&mut self, id: NodeId, part: Part) {
        self.nodes[id.index()].block.part = part;
    }

    pub(in crate::redstone) fn set_appearance(&mut self, id: NodeId, appearance: Appearance) {
        self.nodes[id.index()].block.appearance = appearance;
    }

    pub(in crate::redstone) fn rule(&self, id: NodeId) -> Rule {
        self.signals[id.index()].rule
    }

    /// Whether a node is a consumer that is in the circuit, and neither in mid-push nor gone.
    pub(in crate::redstone) fn is_consuming(&self, id: NodeId) -> bool {
        matches!(self.rule(id), Rule::Consumer { .. })
    }

    /// Changes a node's settings or memory, with effect from the next cache phase.
    pub(in crate::redstone) fn set_rule(&mut self, id: NodeId, rule: Rule) {
        if self.rule(id) != rule {
            self.unfold(id);
            self.signals[id.index()].rule = rule;
            self.mark_stale(id);
        }
    }
}
