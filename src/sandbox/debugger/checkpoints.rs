//! The keys that set a checkpoint and return to the last one.

use anyhow::Context;
use bevy::prelude::*;

use super::drive;
use crate::{
    sandbox::{Control, Frame, Notice, Pace, Worker, time::pause, worker::Outbox},
    workbench::Request,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, obey.in_set(Frame::Act));
}

fn obey(mut controls: EventReader<Control>, mut pace: ResMut<Pace>, worker: Res<Worker>) {
    for control in controls.read() {
        match control {
            Control::SetCheckpoint => worker.attempt(set_next),
            Control::RestoreCheckpoint => {
                pause(&mut pace, &worker);
                worker.attempt(restore_last);
            }
            _ => {}
        }
    }
}

/// Sets a checkpoint whose name is the next free number.
fn set_next(world: &mut World) -> anyhow::Result<()> {
    let number = drive(world, |driver| {
        let numbers = (driver.workbench().checkpoints()).filter_map(|(name, _)| name.parse().ok());
        let number = numbers.max().map_or(1, |last: u32| u64::from(last) + 1);
        (driver.submit(Request::SetCheckpoint(number.to_string()))).map(|_| number)
    })?;
    (world.resource::<Outbox>()).event(Notice::Done(format!("Set checkpoint {number}")));
    Ok(())
}

fn restore_last(world: &mut World) -> anyhow::Result<()> {
    drive(world, |driver| {
        let last = driver.workbench().checkpoints().last();
        let name = last
            .context("there is no checkpoint to restore")?
            .0
            .to_owned();
        driver.submit(Request::Restore(name))?;
        Ok(())
    })
}
