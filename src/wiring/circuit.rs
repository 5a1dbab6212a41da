//! Starts cascades: gathers the resources that wiring needs, and hands each trip to the engine in use.

use bevy_ecs::{prelude::*, system::SystemState};

use super::{
    GroupCache, Recorder,
    reference::{self, Source},
};
use crate::world::{
    Dice, EventLog, Grid, Pos, Region, Tick, Triggerable,
    entities::{self, TileEntities},
    terraria::{Board, Context, Devices, Tile},
};

pub(super) struct Circuit<'a> {
    pub board: Board<'a>,
    pub cache: Option<&'a mut GroupCache>,
    pub recorder: &'a mut Recorder,
}

type Parts = (
    ResMut<'static, Grid>,
    ResMut<'static, Devices>,
    ResMut<'static, Dice>,
    ResMut<'static, EventLog>,
    Res<'static, Tick>,
    Option<ResMut<'static, GroupCache>>,
    ResMut<'static, Recorder>,
);

#[derive(Resource)]
struct Access(SystemState<Parts>);

/// Works on the circuit, then brings the tile entities up to date with what its devices did.
pub(super) fn with_circuit<T>(ecs: &mut World, work: impl FnOnce(&mut Circuit) -> T) -> T {
    if !ecs.contains_resource::<Access>() {
        let access = Access(SystemState::new(ecs));
        ecs.insert_resource(access);
    }
    let result = ecs.resource_scope(|ecs, mut access: Mut<Access>| {
        let (grid, devices, dice, events, now, cache, recorder) = access.0.get_mut(ecs);
        let board = Board {
            grid: grid.into_inner(),
            devices: devices.into_inner(),
            dice: dice.into_inner(),
            events: events.into_inner(),
            now: *now,
        };
        work(&mut Circuit {
            board,
            cache: cache.map(ResMut::into_inner),
            recorder: recorder.into_inner(),
        })
    });
    update_entities(ecs);
    result
}

fn update_entities(ecs: &mut World) {
    let devices = ecs.resource_mut::<Devices>().into_inner();
    let (reshaped, activated) = (
        std::mem::take(&mut devices.reshaped),
        std::mem::take(&mut devices.activated),
    );
    for pos in reshaped {
        entities::respawn(ecs, pos);
    }
    for (pos, count) in activated {
        let entity = ecs.resource::<TileEntities>().get(pos);
        if let Some(mut device) = entity.and_then(|entity| ecs.get_mut::<Triggerable>(entity)) {
            device.activations += count;
        }
    }
}

impl Circuit<'_> {
    pub fn pulse(&mut self, area: Region, count: u64) {
        self.run(
            Source {
                area,
                is_gate: false,
            },
            count,
        );
    }

    fn run(&mut self, source: Source, count: u64) {
        match &mut self.cache {
            Some(cache) => cache.pulse(&mut self.board, self.recorder, source, count),
            None => {
                for _ in 0..count {
                    reference::cascade(&mut self.board, self.recorder, source, |_, _, stored| {
                        stored
                    });
                }
            }
        }
    }

    /// Has the fast engine let go of lamps and gates, so that they may be changed in the grid.
    pub fn drop_netlist(&mut self) {
        if let Some(cache) = &mut self.cache {
            cache.drop_netlist(self.board.grid);
        }
    }

    /// Checks the gate at or under a position, and runs its cascade if it fires.
    pub fn check_gate(&mut self, pos: Pos) {
        self.drop_netlist();
        let cache = self.cache.as_deref();
        let is_lit =
            |grid: &Grid, lamp, stored| cache.map_or(stored, |cache| cache.is_lit(grid, lamp));
        if let Some(gate) = self.board.check_gate(pos, is_lit) {
            self.run(
                Source {
                    area: gate.into(),
                    is_gate: true,
                },
                1,
            );
        }
    }

    /// Visits timers and cooling devices, newest first.
    pub fn walk_countdowns(&mut self) {
        for index in (0..self.board.devices.state.countdowns.len()).rev() {
            if let Some(timer) = self.board.visit_countdown(index) {
                self.pulse(timer.into(), 1);
            }
        }
    }
}

impl<'a> Context<'a> for Circuit<'a> {
    fn board(&mut self) -> &mut Board<'a> {
        &mut self.board
    }

    fn trip(&mut self, source: Region) {
        self.pulse(source, 1);
    }

    fn toggle_lamp(&mut self, at: Pos, lamp: Tile) {
        self.drop_netlist();
        self.board.grid.set_block(at, lamp.toggled());
        self.check_gate(at);
    }
}
