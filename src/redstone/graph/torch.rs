//! Torches that power their own support: the flicker, the burn-out and taking turns.

use super::{CircuitGraph, NodeId, Rule};
use crate::world::{
    Dir,
    minecraft::{Part, Strength, parts},
};

/// The sides of a block in the order that its torches take turns.
const TURNS: [Dir; 5] = [Dir::North, Dir::West, Dir::South, Dir::East, Dir::Up];

impl CircuitGraph {
    /// Whether a torch that is among its own sources is lit next, and its next burn count.
    pub(super) fn step_looped_torch(&self, torch: NodeId, burn: u8) -> (bool, u8) {
        let (mut own, mut partners, mut outside) = (Strength::MIN, Strength::MIN, Strength::MIN);
        let mut group = [None; TURNS.len()];
        for link in &self[torch].inputs {
            let turn = self.turn_beside(torch, link.node);
            let best = match turn {
                _ if link.node == torch => &mut own,
                Some(_) => &mut partners,
                None => &mut outside,
            };
            *best = self.strength(link.node).less(link.distance).max(*best);
            if let Some(turn) = turn {
                group[turn] = Some(link.node);
            }
        }
        let others = partners.max(outside);
        let self_fed = !others.is_on() || own > others;
        let lit = self.strength(torch).is_on();
        let group = group.iter().flatten();
        if group.clone().count() > 1 {
            let last_lit = group.clone().rfind(|&&id| self.strength(id).is_on());
            let mut after = group.clone().skip_while(|&id| Some(id) != last_lit).skip(1);
            let next = after.next().or(group.clone().next());
            let lights = !outside.is_on() && next == Some(&torch);
            (lights, u8::from(self_fed && lit))
        } else if self_fed {
            let burn = burn.min(Rule::COOLED - 1) + 1;
            (burn < Rule::BURNT_OUT && !lit, burn)
        } else {
            (false, 0)
        }
    }

    /// Whether a looped torch shares its block with another, so that it never burns out.
    pub(in crate::redstone) fn takes_turns(&self, torch: NodeId) -> bool {
        let mut sources = self[torch].inputs.iter().map(|link| link.node);
        sources.any(|source| source != torch && self.turn_beside(torch, source).is_some())
    }

    /// A source's place in the order of turns, if it is a looped torch on the same block.
    fn turn_beside(&self, torch: NodeId, source: NodeId) -> Option<usize> {
        let mount = |id: NodeId| match (self[id].block.part, self.rule(id)) {
            (Part::Torch(parts::Torch { support, .. }), Rule::Torch { looped: true, .. }) => {
                Some((self[id].pos.step(support), support.opposite()))
            }
            _ => None,
        };
        let ((block, _), (other_block, side)) = (mount(torch)?, mount(source)?);
        (TURNS.iter().position(|&turn| turn == side)).filter(|_| block == other_block)
    }
}
