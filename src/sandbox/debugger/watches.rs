//! Adding and removing probes and breakpoints.

use std::mem::discriminant;

use anyhow::ensure;
use bevy::prelude::*;
use itertools::Itertools;

use super::{DebuggerPanel, Driver, Picked, Tab, drive};
use crate::{
    analysis::{Breakpoint, Debugger, Hit, Probe, Reading, Signal, level, place},
    sandbox::{
        Control, Frame, Notice, Pace, Selection, View, Worker, WorkerApp,
        files::Opened,
        time::run_ticks,
        words::name_of,
        worker::{Advance, Outbox},
    },
    sim::Simulation,
    workbench::Outcome,
    world::{Pos, Region, minecraft::Part},
};

/// The most cells that are searched for the bits of a bus.
const LARGEST_BUS: u64 = 1 << 20;

pub(super) fn plugin(app: &mut App) {
    app.publish(list).init_resource::<LastHit>().add_systems(
        Update,
        (
            obey.after(super::tabs::obey),
            (forget_hit, show_hit).chain(),
        )
            .in_set(Frame::Act),
    );
    let forget = |outbox: Res<Outbox>| outbox.insert(LastHit(None));
    app.add_worker_systems(
        Advance,
        forget.run_if(resource_changed::<Opened>).before(run_ticks),
    );
}

/// The breakpoints, oldest first, each with what it waits for in words.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Breakpoints(pub Vec<(Breakpoint, String)>);

/// What halted the run, until it goes on or another build is opened.
#[derive(Resource, Default)]
pub struct LastHit(pub Option<Hit>);

fn list(mut driver: Driver) -> Breakpoints {
    let (debugger, sim) = driver.parts();
    Breakpoints(
        debugger
            .breakpoints()
            .map(|point| (point.clone(), point.describe(sim.grid())))
            .collect(),
    )
}

fn show_hit(
    mut outcomes: EventReader<Outcome>,
    mut panel: ResMut<DebuggerPanel>,
    mut view: ResMut<View>,
    mut last: ResMut<LastHit>,
    mut notices: EventWriter<Notice>,
) {
    for hit in outcomes.read().filter_map(|outcome| outcome.hits.first()) {
        notices.write(Notice::Done(format!("Halted: {}", hit.what)));
        if !panel.open {
            panel.show(Tab::Breakpoints);
        }
        if !view.cells(0.0).contains(hit.at) {
            view.go_to(hit.at);
        }
        last.0 = Some(hit.clone());
    }
}

fn forget_hit(pace: Res<Pace>, mut hit: ResMut<LastHit>) {
    hit.0.take_if(|_| !pace.paused);
}

/// Changes the debugger on its thread, and shows any error.
pub(super) fn change(
    worker: &Worker,
    job: impl FnOnce(&mut Debugger, &Simulation) -> anyhow::Result<()> + Send + 'static,
) {
    worker.attempt(|world| {
        drive(world, |driver| {
            let (debugger, sim) = driver.parts();
            job(debugger, sim)
        })
    });
}

/// Adds a breakpoint, or removes it if it is there.
pub(super) fn toggle_breakpoint(worker: &Worker, breakpoint: Breakpoint) {
    change(worker, |debugger, sim| {
        let known = debugger
            .breakpoints()
            .position(|known| *known == breakpoint);
        match known {
            Some(index) => drop(debugger.remove_breakpoint(index)),
            None => debugger.add_breakpoint(sim, breakpoint),
        }
        Ok(())
    });
}

fn obey(mut picks: EventReader<Picked>, selection: Res<Selection>, worker: Res<Worker>) {
    for &Picked(control, pos) in picks.read() {
        match control {
            Control::Breakpoint => toggle_breakpoint(&worker, Breakpoint::Change(pos)),
            Control::Probe => {
                let region = selection.region().filter(|region| region.contains(pos));
                let on_layer = |corner| Pos { y: pos.y, ..corner };
                let region = region.map_or(pos.into(), |all| {
                    Region::between(on_layer(all.min), on_layer(all.max))
                });
                change(&worker, move |debugger, sim| {
                    toggle_probe(debugger, sim, pos, region)
                });
            }
            _ => {}
        }
    }
}

/// Probes the tiles in a region that are like the picked one, with the lowest bit at the bottom right.
fn toggle_probe(
    debugger: &mut Debugger,
    sim: &Simulation,
    picked: Pos,
    region: Region,
) -> anyhow::Result<()> {
    ensure!(
        region.volume() <= LARGEST_BUS,
        "the selection is too large to probe"
    );
    let kind = |pos| {
        let block = sim.grid().block(pos);
        (
            block.part().map(|part| discriminant(&part)),
            block.tile().map(|tile| discriminant(&tile.behaviour())),
        )
    };
    let is_bit = |&pos: &Pos| kind(pos) == kind(picked) && level(&sim.cell(pos)).is_some();
    let bits = region
        .positions()
        .filter(is_bit)
        .sorted()
        .rev()
        .collect_vec();
    ensure!(
        !bits.is_empty(),
        "there is nothing to probe there; choose a tile that turns on and off"
    );
    ensure!(
        bits.len() <= Signal::MAX_BITS,
        "a probe takes up to {} tiles, and the selection has {}",
        Signal::MAX_BITS,
        bits.len()
    );
    if let Some(known) = debugger
        .probes()
        .iter()
        .find(|probe| probe.signal.bits == bits)
    {
        debugger.remove_probe(&known.signal.name.clone());
        return Ok(());
    }
    let (kind, reading) = match (bits.len(), sim.grid().block(bits[0]).part()) {
        (1, Some(Part::Dust(_) | Part::Comparator(_))) => {
            (name_of(sim.grid().block(bits[0])), Reading::Power)
        }
        (1, _) => (name_of(sim.grid().block(bits[0])), Reading::Bits),
        _ => ("bus".to_owned(), Reading::Bits),
    };
    let name = format!("{kind} {}", place(sim.grid(), bits[0]));
    debugger.add_probe(sim, Probe::new(Signal { name, bits }, reading));
    Ok(())
}
