//! Minecraft's redstone, under either edition's rules.
//!
//! `graph` holds Bedrock's strengths and runs the phases of its redstone tick, and `blocks/java` sends
//! Java's updates in its place. `blocks` finds its links,
//! and makes blocks show, move and break. `tiles` ties both to the grid and the tile entities, and
//! `stages` runs them in the order of a game tick.

mod blocks;
mod graph;
mod inspect;
mod stages;
mod tiles;

use bevy_ecs::prelude::*;

pub use self::{
    blocks::Fault,
    graph::{Activity, CircuitGraph, Port},
    inspect::{Edge, GraphNode, sources},
};
use self::{
    blocks::{At, Blocks, Kind},
    tiles::{with_edits, with_redstone},
};
pub(crate) use self::{
    inspect::*,
    stages::{Skip, fast_forward, system},
    tiles::save,
};
use crate::world::{
    Body, Engine, Grid, ItemStack, Placed, Pos, RedstoneState, Region, Sound, Thing, entities,
    minecraft::{
        Part, Recipes, Strength,
        parts::{Cart, Context},
    },
};

/// Spawns the tile entities, builds the circuit graph from them, and resumes from a saved state.
pub(crate) fn start(ecs: &mut World, mut state: RedstoneState, engine: Engine) {
    // Edits that were waiting are taken back, and then made again on the running circuit.
    let mut edits = Vec::new();
    if let Some(pending) = state.edits.take() {
        let mut grid = ecs.resource_mut::<Grid>();
        for (region, before) in pending.regions() {
            for pos in region.positions() {
                edits.push((pos, before, grid.block(pos)));
                grid.set_block(pos, before);
            }
        }
        state = pending.before;
    }
    entities::populate(ecs);
    tiles::start(ecs, &state, engine);
    for (pos, before, after) in edits.into_iter().rev() {
        ecs.resource_mut::<Grid>().set_block(pos, after);
        ecs.resource_mut::<Blocks>()
            .edited
            .entry(pos)
            .or_insert(before);
        if before != after {
            entities::respawn(ecs, pos);
        }
    }
}

/// Frees the circuit.
pub(crate) fn stop(ecs: &mut World) {
    ecs.remove_resource::<CircuitGraph>();
    ecs.remove_resource::<Blocks>();
}

/// Switches engines in mid-run.
pub(crate) fn set_engine(ecs: &mut World, engine: Engine) {
    ecs.resource_mut::<CircuitGraph>().set_engine(engine);
    with_redstone(ecs, |circuit, _| circuit.dissolve_all());
}

/// Starts a new recording of changes, or stops and discards the one being made.
pub(crate) fn set_recording(ecs: &mut World, on: bool) {
    match ecs.resource::<Blocks>().is_java() {
        true => ecs.resource_mut::<Blocks>().java.set_recording(on),
        false => ecs.resource_mut::<CircuitGraph>().set_recording(on),
    }
}

/// The box in which there can be blocks.
pub(crate) fn space(ecs: &World) -> Region {
    ecs.resource::<Blocks>().space()
}

/// The wire senders whose input changed since the last call, in a fixed order.
pub(crate) fn take_sender_changes(ecs: &mut World) -> Vec<Pos> {
    std::mem::take(&mut ecs.resource_mut::<Blocks>().senders)
}

/// Takes note that an edit has replaced `before` in the grid and respawned its entity. Nothing
/// follows until the next stage runs, so that undoing the edit before then loses nothing.
pub(crate) fn block_changed(ecs: &mut World, pos: Pos, before: &Placed) {
    let (grid, board) = (ecs.resource::<Grid>(), &ecs.resource::<Blocks>().board);
    let is_redstone = |pos| grid.block(pos).part().is_some() || board.get(pos).kind != Kind::Empty;
    let concerns_redstone = before.cell.block.part().is_some()
        || is_redstone(pos)
        || (pos.neighbours().into_iter())
            .any(|beside| Region::WORLD.contains(beside) && is_redstone(beside));
    let blocks = ecs.resource_mut::<Blocks>().into_inner();
    if concerns_redstone {
        blocks.edited.entry(pos).or_insert(before.cell.block);
    } else {
        // A Terraria tile may have been in the way of a push.
        blocks.wake_stalled();
        blocks.bodies.disturb(pos);
    }
}

/// Lets the edits so far take effect, as they must between one player action and the next.
pub(crate) fn finish_edits(ecs: &mut World) {
    if ecs.resource::<Blocks>().has_edits() {
        with_edits(ecs, |_, _| ());
    }
}

/// A player's click on a Minecraft block. On a wire receiver it stands for a pulse.
pub(crate) fn use_block(ecs: &mut World, pos: Pos) {
    use_blocks(ecs, &[pos]);
}

/// Clicks on several Minecraft blocks, one after another.
pub(crate) fn use_blocks(ecs: &mut World, clicks: &[Pos]) {
    if clicks.is_empty() {
        return;
    }
    if ecs.resource::<CircuitGraph>().is_evaluating() {
        return ecs.resource_mut::<Blocks>().late_clicks.extend(clicks);
    }
    with_edits(ecs, |circuit, grid| {
        for &pos in clicks.iter().filter(|&&pos| Region::WORLD.contains(pos)) {
            circuit.click(pos, grid);
        }
    });
}

/// A player is about to break a block, or has just placed one. Sculk hears that, unless it is wool.
pub(crate) fn handle(ecs: &mut World, pos: Pos, sound: Sound) {
    let Some(block) = ecs.resource::<Grid>().block(pos).minecraft() else {
        return;
    };
    with_edits(ecs, |circuit, grid| {
        if sound == Sound::Breaking {
            circuit.call(pos, grid, |part, at| part.broken(at));
        }
        if !block.is_soft() {
            circuit.vibrate(pos, sound.into(), true);
        }
    });
}

/// Sets how many players have a container open.
pub(crate) fn open(ecs: &mut World, pos: Pos, players: u16) {
    act_at(ecs, pos, |part, at| part.open(players, at));
}

/// Puts a minecart on a rail, or takes it off.
pub(crate) fn set_cart(ecs: &mut World, pos: Pos, cart: Option<Cart>) {
    act_at(ecs, pos, |part, at| _ = part.set_cart(cart, at));
}

/// Lets go of some items in a cell.
pub(crate) fn drop_items(ecs: &mut World, pos: Pos, items: ItemStack) {
    let now = *ecs.resource();
    (ecs.resource_mut::<Blocks>().bodies).add(Body::new(Thing::Items(items), pos), now);
}

/// The recipes that the build has brought.
pub(crate) fn recipes(ecs: &World) -> &Recipes {
    &ecs.resource::<Blocks>().recipes
}

pub(crate) fn set_recipes(ecs: &mut World, recipes: Recipes) {
    with_redstone(ecs, |circuit, _| circuit.set_recipes(recipes));
}

/// Sets how many mobs stand on a plate, a string or a dripleaf.
pub(crate) fn stand(ecs: &mut World, pos: Pos, count: u16) {
    act_at(ecs, pos, |part, at| {
        part.stand(count, at);
        if count > 0 && part.is_stood_on() {
            at.vibrate(Sound::Step);
        }
    });
}

/// An arrow hits a target or a wooden button. Strength 0 pulls it out of a button.
pub(crate) fn shoot(ecs: &mut World, pos: Pos, strength: Strength) {
    act_at(ecs, pos, |part, at| part.shoot(strength, at));
}

/// Sets the output of a custom producer or capacitor.
pub(crate) fn emit(ecs: &mut World, pos: Pos, strength: Strength) {
    act_at(ecs, pos, |part, at| part.emit(strength, at));
}

/// Sets the time of day, from 0 to 23,999; noon is 6,000.
pub(crate) fn set_time_of_day(ecs: &mut World, time: u16) {
    with_edits(ecs, |circuit, _| circuit.set_time_of_day(time));
}

fn act_at(ecs: &mut World, pos: Pos, action: impl FnOnce(Part, &mut At)) {
    if Region::WORLD.contains(pos) {
        with_edits(ecs, |circuit, grid| circuit.call(pos, grid, action));
    }
}
