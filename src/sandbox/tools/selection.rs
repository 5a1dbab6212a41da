//! The selected cells, and copying and deleting them.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Tool, ToolSet, Toolbox};
use crate::{
    sandbox::{Control, Notice, View, Worker, driver::drive, files::OPENING, worker::Outbox},
    sim::Simulation,
    workbench::{
        Request,
        editing::{Clip, Edit},
    },
    world::{Pos, Region},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>().add_systems(
        Update,
        (follow_tool_and_layer, obey)
            .chain()
            .in_set(ToolSet::Select),
    );
}

/// The selected cells.
#[derive(Resource, Debug, Default)]
pub struct Selection {
    /// The rectangle, on the layer in view.
    pub area: Option<Region>,
    /// Whether it leaves out the layers above and below.
    pub one_layer: bool,
}

impl Selection {
    /// Every cell that is selected.
    pub fn region(&self) -> Option<Region> {
        let area = self.area?;
        let Region { min, max } = Region::WORLD;
        Some(if self.one_layer {
            area
        } else {
            on_layers(area, min.y, max.y)
        })
    }

    /// Selects what an edit has just filled.
    pub fn follow(&mut self, edit: &Edit) {
        self.area = edit.destination();
    }
}

fn on_layers(region: Region, lowest: i32, highest: i32) -> Region {
    Region {
        min: Pos {
            y: lowest,
            ..region.min
        },
        max: Pos {
            y: highest,
            ..region.max
        },
    }
}

fn follow_tool_and_layer(
    mut selection: ResMut<Selection>,
    toolbox: Res<Toolbox>,
    view: Res<View>,
    worker: Res<Worker>,
) {
    let selecting = toolbox.held == Tool::Select && !worker.is_busy_with(OPENING);
    let area = selection.area.filter(|_| selecting);
    selection.area = area.map(|area| on_layers(area, view.layer, view.layer));
}

fn obey(
    mut controls: EventReader<Control>,
    mut selection: ResMut<Selection>,
    view: Res<View>,
    worker: Res<Worker>,
    mut edits: EventWriter<Edit>,
) {
    for &control in controls.read() {
        match (control, selection.region()) {
            (Control::SelectAll, _) => worker.run(select_all),
            (Control::Copy | Control::Cut, Some(region)) => {
                let layer = view.layer - region.min.y;
                worker.attempt(move |world| copy(world, region, layer, control == Control::Cut));
            }
            (Control::Delete, Some(region)) => {
                selection.area = None;
                edits.write(Edit::Clear(region));
            }
            _ => {}
        }
    }
}

fn select_all(world: &mut World) {
    let bounds = world.resource::<Simulation>().grid().bounds();
    world
        .resource::<Outbox>()
        .send(move |window| window.resource_mut::<Selection>().area = bounds);
}

fn copy(world: &mut World, region: Region, layer: i32, cut: bool) -> anyhow::Result<()> {
    let clip = Clip::copy(world.resource(), region)?;
    if cut {
        drive(world, |driver| {
            driver.submit(Request::Edit(Edit::Clear(region)))
        })?;
    }
    let outbox = world.resource::<Outbox>();
    outbox.event(Notice::Done(format!(
        "{} {} cells",
        if cut { "Cut" } else { "Copied" },
        clip.count()
    )));
    outbox.send(move |window| {
        window.resource_mut::<Toolbox>().clipboard = Some((Arc::new(clip), layer))
    });
    Ok(())
}
