//! Each pass over operations, before and after.

use itertools::Itertools;

use super::assert_same_lines;
use crate::wiring::fast::{
    jit::{
        chains::{bypass_copies, fuse_pairs},
        op::{Draft, Effect, Op, Operand, Packer, Shape},
    },
    netlist::Slot,
};

fn slot(text: &str) -> Slot {
    let numbers = text.trim_matches(['w', ']']).split('[');
    let (word, lane): (u32, u32) = numbers
        .map(|it| it.parse().unwrap())
        .collect_tuple()
        .unwrap();
    Slot(word * 64 + lane)
}

/// Reads an operation of one lane.
fn parse(line: &str) -> Draft {
    let (line, fires) = line
        .strip_suffix("; fires")
        .map_or((line, false), |rest| (rest, true));
    let (line, enable) = line
        .split_once(" if ")
        .map_or((line, None), |(a, b)| (a, Some(b)));
    let (target, sign, terms) = line.splitn(3, ' ').collect_tuple().unwrap();
    let target = slot(target);
    let operand = |text| Operand::aligning(slot(text), target);
    let (ones, bits): (Vec<_>, Vec<_>) = terms.split(" ^ ").partition(|&term| term == "1");
    let mut inputs = [Operand::ZERO; 3];
    (inputs.iter_mut().zip(bits)).for_each(|(input, text)| *input = operand(text));
    inputs.sort_unstable();
    let shape = Shape {
        inputs,
        enable: enable.map_or(Operand::ONES, operand),
        target: target.word() as u32,
        effect: match sign {
            "^=" => Effect::Toggle,
            "=" => Effect::Assign,
            _ => panic!("`{sign}` is no effect"),
        },
        fires,
    };
    let invert = if ones.is_empty() { 0 } else { target.mask() };
    let op = Op {
        shape,
        lanes: target.mask(),
        invert,
    };
    Draft {
        op,
        gates: Default::default(),
    }
}

#[track_caller]
fn check(pass: fn(Vec<Draft>) -> Vec<Draft>, before: &str, after: &str) {
    let drafts = before.lines().map(str::trim).map(parse).collect();
    assert_same_lines(&pass(drafts).iter().map(|draft| draft.op).join("\n"), after);
}

#[track_caller]
fn check_unchanged(pass: fn(Vec<Draft>) -> Vec<Draft>, ops: &str) {
    check(pass, ops, ops);
}

fn pack(drafts: Vec<Draft>) -> Vec<Draft> {
    let mut packer = Packer::default();
    drafts.into_iter().for_each(|draft| packer.push(draft));
    packer.finish()
}

fn bypass(mut drafts: Vec<Draft>) -> Vec<Draft> {
    bypass_copies(&mut drafts);
    drafts
}

fn fuse(drafts: Vec<Draft>) -> Vec<Draft> {
    fuse_pairs(drafts, [8, 9])
}

#[test]
fn packing_joins_operations_that_differ_only_in_lane_and_constant() {
    check(
        pack,
        "w3[0] ^= w2[0]
         w3[1] ^= w2[1] ^ 1
         w3[5] ^= w2[5]",
        "w3[0-1,5] ^= w2[0-1,5] ^ 010",
    );
}

#[test]
fn packing_joins_equal_rotations_even_round_the_end_of_a_word() {
    check(
        pack,
        "w3[0] ^= w2[63]
         w3[1] ^= w2[0]
         w3[2] ^= w2[2]",
        "w3[0-1] ^= w2[63,0]
         w3[2] ^= w2[2]",
    );
}

#[test]
fn packing_keeps_the_links_of_a_chain_apart() {
    check_unchanged(
        pack,
        "w2[1] ^= w2[0]
         w2[2] ^= w2[1]",
    );
}

#[test]
fn packing_gathers_what_hangs_off_a_chain_at_its_end() {
    check(
        pack,
        "w2[1] ^= w2[0]
         w3[1] ^= w2[1]
         w2[2] ^= w2[1]
         w3[2] ^= w2[2]",
        "w2[1] ^= w2[0]
         w2[2] ^= w2[1]
         w3[1-2] ^= w2[1-2]",
    );
}

#[test]
fn packing_moves_no_read_past_a_write_of_the_same_bit() {
    check_unchanged(
        pack,
        "w3[0] ^= w2[0]
         w2[0] ^= w4[0]
         w2[1] = w2[0]
         w3[1] ^= w2[1]",
    );
}

#[test]
fn a_condition_that_is_a_plain_copy_reads_the_original() {
    check(
        bypass,
        "w5[0] = w2[3]
         w3[1] ^= w4[1] if w5[0]",
        "w5[0] = w2[3]
         w3[1] ^= w4[1] if w2[3]",
    );
}

#[test]
fn a_copy_that_is_inverted_or_out_of_date_is_not_bypassed() {
    check_unchanged(
        bypass,
        "w5[0] = w2[3] ^ 1
         w3[1] ^= w4[1] if w5[0]",
    );
    check_unchanged(
        bypass,
        "w5[0] = w2[3]
         w2[3] ^= w6[0]
         w3[1] ^= w4[1] if w5[0]",
    );
}

#[test]
fn two_gates_that_toggle_one_bit_become_one_toggle_and_are_still_counted() {
    check(
        fuse,
        "w2[1] ^= w3[0] if w2[0]; fires
         w2[1] ^= w4[0] ^ w5[0] ^ 1 if w2[0]; fires",
        "w8[1] ^= w3[0] if w2[0]; fires
         w9[1] ^= w4[0] ^ w5[0] ^ 1 if w2[0]; fires
         w2[1] ^= w3[0] ^ w4[0] ^ w5[0] ^ 1 if w2[0]",
    );
}

#[test]
fn a_gate_that_reads_its_twins_result_is_not_fused() {
    check_unchanged(
        fuse,
        "w2[1] ^= w3[0] if w2[0]; fires
         w2[1] ^= w2[1] ^ w5[0] if w2[0]; fires",
    );
}
