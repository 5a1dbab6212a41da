//! Shortens chains of dependent operations, such as the carries of a ripple adder.
//!
//! Each link of a chain must wait for the last, so it cannot share a word with the others. These
//! rewrites take all that they can off the chain, where it packs like any bus.

use smallvec::SmallVec;

use super::op::{Draft, Effect, Op, Operand, Shape};

/// How far back an operation looks for the one that enabled it.
const REACH: usize = 16;

/// Has operations that are enabled by a plain copy of some bits read those bits instead.
pub fn bypass_copies(drafts: &mut [Draft]) {
    for index in 0..drafts.len() {
        let (earlier, [draft, ..]) = drafts.split_at_mut(index) else {
            continue;
        };
        let Op {
            shape: Shape { enable, .. },
            lanes,
            ..
        } = draft.op;
        let recent = earlier.iter().rev().take(REACH).map(|draft| &draft.op);
        let Some((age, copy)) = recent
            .clone()
            .enumerate()
            .find(|(_, op)| op.writes(enable, lanes))
        else {
            continue;
        };
        let [Operand::ZERO, Operand::ZERO, original] = copy.shape.inputs else {
            continue;
        };
        let read = lanes.rotate_right(enable.rotation.into());
        let is_plain = copy.shape.effect == Effect::Assign
            && copy.shape.enable == Operand::ONES
            && read & (!copy.lanes | copy.invert) == 0;
        let direct = Operand {
            rotation: (original.rotation + enable.rotation) % 64,
            ..original
        };
        if is_plain && !recent.take(age + 1).any(|op| op.writes(direct, lanes)) {
            draft.op.shape.enable = direct;
        }
    }
}

/// Replaces two gates that toggle the same bits under the same condition with one toggle. They are
/// still checked, to count their firings, but into `sinks`, words that nothing reads.
pub fn fuse_pairs(drafts: Vec<Draft>, sinks: [u32; 2]) -> Vec<Draft> {
    let mut fused = Vec::with_capacity(drafts.len());
    let mut drafts = drafts.into_iter().peekable();
    while let Some(mut first) = drafts.next() {
        let toggle = drafts
            .peek()
            .filter(|_| first.op.shape.enable != Operand::ONES)
            .and_then(|second| joint_toggle(&first.op, &second.op));
        match toggle.and_then(|op| Some((op, drafts.next()?))) {
            Some((op, mut second)) => {
                [first.op.shape.target, second.op.shape.target] = sinks;
                fused.extend([
                    first,
                    second,
                    Draft {
                        op,
                        gates: SmallVec::new(),
                    },
                ]);
            }
            None => fused.push(first),
        }
    }
    fused
}

fn joint_toggle(first: &Op, second: &Op) -> Option<Op> {
    let ([Operand::ZERO, Operand::ZERO, a], [Operand::ZERO, b, c]) =
        (first.shape.inputs, second.shape.inputs)
    else {
        return None;
    };
    let is_twin = Shape {
        inputs: first.shape.inputs,
        ..second.shape
    } == first.shape
        && first.lanes == second.lanes;
    (is_twin && first.shape.effect == Effect::Toggle && !second.reads_result_of(first)).then_some(
        Op {
            shape: Shape {
                inputs: [a, b, c],
                fires: false,
                ..first.shape
            },
            invert: first.invert ^ second.invert,
            ..*first
        },
    )
}
