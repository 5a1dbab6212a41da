//! Carries out a player's actions, in the input stage of the next tick.

use bevy_ecs::prelude::*;

use super::edit;
use crate::{
    redstone, wiring,
    world::{
        Action, Block, Cell, Grid, Placed, Pos, Sound,
        minecraft::{Part, parts::Cart},
    },
};

/// The times of day at which Terraria's night sensors are on.
const NIGHT: std::ops::Range<u16> = 13_000..23_000;

/// Actions that wait for the next input stage.
#[derive(Resource, Debug, Default)]
pub struct Actions(pub(super) Vec<Action>);

impl Actions {
    /// Queues an action.
    pub fn push(&mut self, action: Action) {
        self.0.push(action);
    }
}

pub(super) fn carry_out_queued(ecs: &mut World) {
    carry_out_some(ecs, |_| true);
}

/// Java's players act between ticks, and its mobs and arrows within them.
pub(super) fn carry_out_players(ecs: &mut World) {
    carry_out_some(ecs, |action| !is_by_entity(action));
}

pub(super) fn carry_out_mobs(ecs: &mut World) {
    carry_out_some(ecs, is_by_entity);
}

fn is_by_entity(action: &Action) -> bool {
    matches!(action, Action::Stand(..) | Action::Shoot(..))
}

fn carry_out_some(ecs: &mut World, is_due: impl Fn(&Action) -> bool) {
    let queued = &mut ecs.resource_mut::<Actions>().into_inner().0;
    let mut actions = Vec::from_iter(queued.extract_if(.., |action| is_due(action))).into_iter();
    while !actions.as_slice().is_empty() {
        // A run of clicks on redstone, such as a bank of levers, is quicker handed over whole.
        let grid = ecs.resource::<Grid>();
        let clicks = Vec::from_iter(actions.as_slice().iter().map_while(|action| match action {
            &Action::Use(pos) => grid.block(pos).part().and(Some(pos)),
            _ => None,
        }));
        redstone::use_blocks(ecs, &clicks);
        if let Some(action) = actions.nth(clicks.len()) {
            carry_out(ecs, action);
        }
    }
}

fn carry_out(ecs: &mut World, action: Action) {
    match action {
        Action::Use(pos) => match ecs.resource::<Grid>().block(pos) {
            Block::Terraria(_) => wiring::use_tile(ecs, pos),
            _ => redstone::use_block(ecs, pos),
        },
        Action::Place(pos, block) => {
            replace_blocks(ecs, block.footprint(pos));
            redstone::handle(ecs, pos, Sound::Placing);
        }
        Action::Break(pos) => {
            redstone::handle(ecs, pos, Sound::Breaking);
            let grid = ecs.resource::<Grid>();
            // Redstone takes the other half of its own blocks away, as it does after any change.
            let cells = match grid.block(pos) {
                Block::Terraria(_) => Block::object_at(pos, |pos| grid.block(pos)),
                _ => vec![pos],
            };
            replace_blocks(
                ecs,
                Vec::from_iter(cells.into_iter().map(|pos| (pos, Block::Air))),
            );
        }
        Action::Set(pos, placed) => drop(edit::apply(ecs, [(pos, placed)])),
        Action::Stand(pos, count) => redstone::stand(ecs, pos, count),
        Action::Open(pos, players) => redstone::open(ecs, pos, players),
        Action::Drop(pos, items) => redstone::drop_items(ecs, pos, items),
        Action::AddCart(pos, cart) => set_cart(ecs, pos, Some(cart)),
        Action::Shoot(pos, strength) => redstone::shoot(ecs, pos, strength),
        Action::Emit(pos, strength) => redstone::emit(ecs, pos, strength),
        Action::SetTime(time) => {
            redstone::set_time_of_day(ecs, time);
            wiring::set_night(ecs, NIGHT.contains(&time));
        }
        Action::AddMarker(marker) => wiring::add_marker(ecs, marker),
        Action::RemoveMarkers(pos) => {
            wiring::remove_markers(ecs, pos);
            set_cart(ecs, pos, None);
        }
    }
    redstone::finish_edits(ecs);
    wiring::follow_up_edits(ecs);
}

/// Puts a minecart on a rail, or takes one off. One that goes takes its items along.
fn set_cart(ecs: &mut World, pos: Pos, cart: Option<Cart>) {
    let cell = edit::true_cell(ecs, pos);
    if (cell.block.part()).is_some_and(|rail| rail.track().is_some() && Part::cart(rail) != cart) {
        edit::apply(ecs, [(pos, cell.into())]);
        redstone::set_cart(ecs, pos, cart);
    }
}

fn replace_blocks(ecs: &mut World, blocks: Vec<(Pos, Block)>) {
    let placed = |(pos, block)| {
        (
            pos,
            Cell {
                block,
                actuated: false,
                ..edit::true_cell(ecs, pos)
            }
            .into(),
        )
    };
    let mut changes: Vec<(Pos, Placed)> = blocks.into_iter().map(placed).collect();
    Block::join_chests(&mut changes, |pos| edit::true_placed(ecs, pos));
    edit::apply(ecs, changes);
}
