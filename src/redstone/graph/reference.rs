//! The reference engine: every node reads every one of its links in every redstone tick.

use super::{CircuitGraph, Inputs, Job, Moment, NodeId, Port};
use crate::world::minecraft::Strength;

impl CircuitGraph {
    pub(super) fn evaluate_all(&mut self, job: Job) {
        for id in self.ids() {
            self.evaluate(job, id, self.inputs(id));
        }
    }

    /// The strength that reaches a port of a node now.
    pub(in crate::redstone) fn input(&self, id: NodeId, port: Port) -> Strength {
        self.inputs(id).at(port)
    }

    fn inputs(&self, id: NodeId) -> Inputs {
        let smooths = self.rule(id).smooths();
        self.strongest(id, |source| match self.rule(source).is_half_pulse() {
            true if smooths => Strength::MAX,
            _ => self.strength(source),
        })
    }

    /// What reached dust or a capacitor at an earlier moment.
    pub(super) fn inputs_at(&self, id: NodeId, moment: Moment) -> Inputs {
        self.strongest(id, |source| self.strength_at(source, moment))
    }

    fn strongest(&self, id: NodeId, strength: impl Fn(NodeId) -> Strength) -> Inputs {
        let links = self[id].inputs.iter();
        links.fold(Inputs::default(), |inputs, link| {
            inputs.with(link.port, strength(link.node).less(link.distance))
        })
    }
}
