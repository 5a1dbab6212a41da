//! Random builds and random edits.

use std::sync::Arc;

use fastrand::Rng;
use tickloom::{
    gallery::EXAMPLES,
    sim::Simulation,
    workbench::editing::{Brush, Clip, Edit, Turn, trail},
    world::{Block, Build, Colour, Dir, ItemStack, Pos, Region, TileData},
};

use crate::support::Bench;

/// A timer drives a piston across the bridge, and a redstone clock drives a gate across it.
const BRIDGED: &str = "
    row 0 0 timer period=0.25s on=true, air, wire_receiver, sticky_piston, slime, stone
    wire red 0 0 to 2 0
    row 0 2 observer facing=west, observer facing=east, wire_sender, piston, glass
    column 6 3 logic_lamp, logic_gate, terraria:torch
    wire blue 2 2 to 2 3 to 6 3
    wire green 6 4 to 6 5 to 0 5
    row 0 5 wire_receiver, piston, redstone_block";

const BLOCKS: &str = "stone, glass, slime, dust, redstone_torch, redstone_block, lever, repeater,
    sticky_piston, sticky_piston facing=south, piston facing=west, observer, wooden_door, hopper,
    wire_sender, wire_receiver, logic_gate, logic_lamp, junction_box, switch, terraria:lever,
    sand, furnace, cobblestone_wall, sculk_sensor, chest, golden_rail, terraria:door, timer period=0.25s on=true";

pub fn block(rng: &mut Rng) -> Block {
    let name = rng.choice(Vec::from_iter(BLOCKS.split(',')));
    name.unwrap().trim().parse().unwrap()
}

pub fn pos(rng: &mut Rng, Region { min, max }: Region) -> Pos {
    let layer = (rng.u8(..8) == 0).into();
    Pos::new(rng.i32(min.x..=max.x), layer, rng.i32(min.z..=max.z))
}

/// An example, or else the bridged circuit with random blocks and wires strewn over it.
pub fn build(rng: &mut Rng) -> Build {
    if rng.u8(..3) == 0 {
        let names = [
            "flying-machine",
            "piston-door",
            "both-games",
            "hopper-timer",
            "clocks",
        ];
        let name = rng.choice(names).unwrap();
        return EXAMPLES.iter().find(|it| it.name == name).unwrap().build();
    }
    let mut sim = Bench::new(BRIDGED).sim;
    let bounds = sim.grid().bounds().unwrap();
    for _ in 0..rng.u8(..20) {
        let from = pos(rng, bounds);
        let edit = match rng.u8(..4) {
            0 => Edit::Draw(wire(rng), trail(from, pos(rng, bounds))),
            _ => Edit::Draw(Brush::Block(block(rng)), vec![from]),
        };
        sim.edit(edit.plan(&sim).unwrap());
    }
    sim.run(rng.u64(1..20));
    sim.snapshot()
}

fn wire(rng: &mut Rng) -> Brush {
    Brush::Wire(rng.choice(Colour::ALL).unwrap())
}

pub fn edit(rng: &mut Rng, sim: &Simulation, bounds: Region) -> Edit {
    let (a, b) = (pos(rng, bounds), pos(rng, bounds));
    let near = a + Pos::flat(rng.i32(-2..3), rng.i32(-2..3));
    let region = Region::between(a, near);
    let turns = [Turn::Clockwise, Turn::FlipAcross, Turn::FlipDown];
    let stack = ItemStack {
        name: "stone".to_owned(),
        count: 3,
        ..ItemStack::default()
    };
    match rng.u8(..18) {
        0..3 => Edit::Erase(None, trail(a, near)),
        3 => Edit::Erase(Some(wire(rng)), trail(a, b)),
        4 => Edit::Rotate(a),
        5 => Edit::Tilt(a),
        6 => Edit::Fill {
            at: a,
            from: TileData::default(),
            to: TileData {
                items: vec![stack],
                ..TileData::default()
            },
        },
        7 => Edit::Clear(region),
        8 => Edit::Paste(Arc::new(Clip::copy(sim, region).unwrap()), b),
        9 => Edit::Move(region, b - a),
        10 => Edit::Turn(region, rng.choice(turns).unwrap()),
        11 => Edit::Stack(region, rng.choice(Dir::HORIZONTAL).unwrap(), 1),
        12 => Edit::Draw(wire(rng), trail(a, b)),
        13 => Edit::Draw(Brush::Actuator, vec![a]),
        _ => Edit::Draw(Brush::Block(block(rng)), vec![a]),
    }
}
