//! State flowing out of the engines, on request.
//!
//! Signals are packed in the engines, where millions can change without anyone being told. Marking
//! a tile's entity brings its state out into components, which `Changed` and observers then see.

use bevy_ecs::{prelude::*, query::QueryFilter};

use super::{Simulation, edit};
use crate::{
    redstone,
    world::{Block, Pos, entities::TileEntities, minecraft::Strength},
};

/// Keeps a tile's [`Block`] and [`TileState`] up to date after every tick, pulse and edit.
///
/// While any tile is watched, [`Simulation::run`] skips only the ticks in which nothing happens.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Watched;

/// Brings a tile's [`Block`] and [`TileState`] up to date at each [`Simulation::sample`] only, which
/// costs the ticks between nothing. The window samples what is in view.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Sampled;

/// What a [`Watched`] or [`Sampled`] tile is doing. It is added when the tile is first read.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileState {
    /// Its strength in the circuit graph, which its block shows a tick later.
    pub power: Strength,
    /// Whether it is lit, powered, pressed, open, extended or actuated.
    pub on: bool,
    /// Whether it is a repeater that is locked.
    pub locked: bool,
}

/// Triggered on a tile's entity when its [`TileState`] changes.
#[derive(Event, Clone, Copy, Debug)]
pub struct TileChanged {
    /// The state before.
    pub was: TileState,
    /// The state now.
    pub now: TileState,
}

/// How many tiles are watched, so that a simulation with none pays for no query.
#[derive(Resource, Default)]
struct WatchedCount(usize);

pub(super) fn install(ecs: &mut World) {
    ecs.init_resource::<WatchedCount>();
    ecs.register_component_hooks::<Watched>()
        .on_add(|mut ecs, _| ecs.resource_mut::<WatchedCount>().0 += 1)
        .on_remove(|mut ecs, _| ecs.resource_mut::<WatchedCount>().0 -= 1);
}

pub(super) fn is_watching(ecs: &World) -> bool {
    ecs.resource::<WatchedCount>().0 > 0
}

pub(super) fn report(ecs: &mut World) {
    if is_watching(ecs) {
        refresh::<With<Watched>>(ecs);
    }
}

pub(super) fn report_new(ecs: &mut World) {
    if is_watching(ecs) {
        refresh::<(With<Watched>, Without<TileState>)>(ecs);
    }
}

impl Simulation {
    /// Brings the [`Sampled`] tiles up to date.
    pub fn sample(&mut self) {
        refresh::<With<Sampled>>(&mut self.ecs);
    }
}

fn refresh<Which: QueryFilter + 'static>(ecs: &mut World) {
    let news = ecs.run_system_cached(find_news::<Which>);
    for (entity, block, now) in news.expect("the system only reads") {
        // An observer of an earlier tile may have removed this one.
        let Ok(mut tile) = ecs.get_entity_mut(entity) else {
            continue;
        };
        tile.get_mut::<Block>().map(|mut old| old.set_if_neq(block));
        match tile
            .get_mut::<TileState>()
            .map(|mut old| old.replace_if_neq(now))
        {
            Some(Some(was)) => ecs.trigger_targets(TileChanged { was, now }, entity),
            Some(None) => {}
            None => _ = tile.insert(now),
        }
    }
    ecs.flush();
}

fn find_news<Which: QueryFilter>(
    ecs: &World,
    tiles: Query<(Entity, &Pos, &Block, Option<&TileState>), Which>,
    index: Res<TileEntities>,
) -> Vec<(Entity, Block, TileState)> {
    let read = |(entity, &pos, &old_block, old_state): (_, _, _, Option<&TileState>)| {
        let cell = edit::true_cell(ecs, pos);
        let is_redstone = cell.block.part().is_some();
        let state = TileState {
            power: if is_redstone {
                redstone::power(ecs, pos)
            } else {
                Strength::MIN
            },
            on: cell.level() == Some(true),
            locked: is_redstone && redstone::is_locked(ecs, pos),
        };
        let is_news = cell.block != old_block || old_state != Some(&state);
        // A tile in mid-push is in no cell, and keeps its state until it lands.
        (is_news && index.get(pos) == Some(entity)).then_some((entity, cell.block, state))
    };
    tiles.iter().filter_map(read).collect()
}
