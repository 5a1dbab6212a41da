//! What the tool in hand shows on the build: the ghost of an edit, and the selection.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, CursorIcon},
};

use super::{Canvas, Gui, Pass, gui::dashed, theme};
use crate::{
    art::{self, Overlay, SpriteId},
    sandbox::{
        Pace, Pointer, Selection, Tool, Toolbox, View, WorkerApp, corner,
        driver::Rebuilt,
        tools::{Drag, Pending},
    },
    sim::{Action, Simulation},
    workbench::editing::{Brush, Edit},
    world::{Engine, Grid, Pos, Region},
};

/// An edit of more cells than this is previewed by its outline alone.
const MOST_GHOSTS: usize = 6000;

pub(super) fn plugin(app: &mut App) {
    app.publish(preview).publish(find_waiting).add_systems(
        EguiPrimaryContextPass,
        (draw_preview, draw_selection, draw_waiting, point)
            .chain()
            .in_set(Pass::Overlays),
    );
}

#[derive(Resource, Clone, Default, PartialEq)]
struct Preview {
    added: Vec<(Pos, SpriteId)>,
    removed: Vec<Pos>,
}

/// The cells of actions that wait for the next tick.
#[derive(Resource, Clone, Default, PartialEq)]
struct Waiting(Vec<Pos>);

fn preview(
    sim: Res<Simulation>,
    pending: Res<Pending>,
    view: Res<View>,
    rebuilt: Res<Rebuilt>,
    mut last: Local<Preview>,
) -> Preview {
    if pending.is_changed() || rebuilt.is_changed() || view.is_changed() {
        let edit = pending
            .0
            .as_ref()
            .filter(|edit| is_small(edit) && edit.clicks(&sim).is_none());
        *last = edit
            .and_then(|edit| ghosts(edit, &sim, view.layer))
            .unwrap_or_default();
    }
    last.clone()
}

fn is_small(edit: &Edit) -> bool {
    let flat = |region: Region| region.volume() / region.size().y as u64;
    match edit {
        Edit::Draw(_, path) | Edit::Erase(_, path) => path.len() <= MOST_GHOSTS,
        Edit::Paste(clip, _) => clip.count() <= MOST_GHOSTS,
        _ => edit
            .destination()
            .is_none_or(|region| flat(region) <= MOST_GHOSTS as u64),
    }
}

fn ghosts(edit: &Edit, sim: &Simulation, layer: i32) -> Option<Preview> {
    let changes = edit.plan(sim).ok()?;
    let shown = || {
        changes
            .iter()
            .filter(|(pos, _)| pos.y == layer)
            .map(|(pos, placed)| (*pos, placed.cell))
    };
    // Dust and wires join up as they would with nothing else around.
    let sketch = Simulation::new(Grid::from_iter(shown()).into(), Engine::Fast);
    let mut preview = Preview::default();
    for (pos, after) in shown() {
        let before = sim.cell(pos);
        let replaced = after.block != before.block;
        let block = art::block_sprite(&sketch, pos, &after).filter(|_| replaced);
        let actuator = (after.actuator && !before.actuator).then(|| Overlay::Actuator.sprite());
        let wires = (after.wires - before.wires)
            .colours()
            .filter_map(|colour| art::wire_sprite(sketch.grid(), pos, colour, true));
        let count = preview.added.len();
        preview.added.extend(
            block
                .into_iter()
                .chain(actuator)
                .chain(wires)
                .map(|sprite| (pos, sprite)),
        );
        if preview.added.len() == count {
            preview.removed.push(pos);
        }
    }
    Some(preview)
}

fn draw_preview(canvas: Canvas, preview: Res<Preview>, pending: Res<Pending>) {
    let Some(edit) = &pending.0 else {
        return;
    };
    canvas.fill(
        preview
            .removed
            .iter()
            .map(|&pos| (pos, theme::DANGER.gamma_multiply(0.35))),
    );
    canvas.sprites(
        preview
            .added
            .iter()
            .map(|&(pos, sprite)| (corner(pos), sprite, Color32::WHITE.gamma_multiply(0.75))),
    );
    if let Some(region) = edit.destination() {
        canvas.outline(region, theme::GOOD);
    }
    if let Edit::Draw(_, path) = edit
        && let [_, .., end] = **path
    {
        canvas.tag(
            canvas.rect(end).center_top() - egui::vec2(0.0, 12.0),
            path.len().to_string(),
            theme::TEXT,
        );
    }
}

fn draw_selection(canvas: Canvas, selection: Res<Selection>) {
    let Some(area) = selection.area else {
        return;
    };
    let painter = canvas.painter();
    // Dashes far out of sight would still be made.
    let rect = canvas.rect(area).intersect(painter.clip_rect().expand(8.0));
    if rect.is_positive() {
        painter.rect_filled(rect, 0.0, theme::ACCENT.gamma_multiply(0.06));
        painter.extend(dashed(rect, theme::ACCENT));
        canvas.tag(
            rect.center_top() - egui::vec2(0.0, 12.0),
            format!("{} × {}", area.size().x, area.size().z),
            theme::ACCENT,
        );
    }
}

fn find_waiting(sim: Res<Simulation>, pace: Res<Pace>) -> Waiting {
    let places = sim.queued().iter().filter_map(|action| match *action {
        Action::Use(pos) | Action::Place(pos, _) | Action::Break(pos) | Action::Set(pos, _) => {
            Some(pos)
        }
        Action::Stand(pos, _)
        | Action::Shoot(pos, _)
        | Action::Emit(pos, _)
        | Action::Open(pos, _)
        | Action::Drop(pos, _)
        | Action::AddCart(pos, _)
        | Action::RemoveMarkers(pos) => Some(pos),
        Action::AddMarker(marker) => Some(marker.at),
        Action::SetTime(_) => None,
    });
    Waiting(
        places
            .take_while(|_| pace.paused)
            .take(MOST_GHOSTS)
            .collect(),
    )
}

fn draw_waiting(canvas: Canvas, waiting: Res<Waiting>) {
    for &pos in waiting.0.iter().filter(|pos| pos.y == canvas.view.layer) {
        canvas.outline(pos, theme::ACCENT);
        canvas.tag(
            canvas.rect(pos).center_bottom() + egui::vec2(0.0, 10.0),
            "next tick".to_owned(),
            theme::ACCENT,
        );
    }
}

fn point(
    gui: Gui,
    canvas: Canvas,
    pointer: Res<Pointer>,
    toolbox: Res<Toolbox>,
    selection: Res<Selection>,
    drag: Res<Drag>,
    inspection: Res<super::inspector::Inspection>,
) {
    let Some(pos) = pointer.cell else {
        return;
    };
    let usable = inspection.placed.cell.block.click().is_some() && !drag.is_active();
    canvas.outline(pos, theme::TEXT.gamma_multiply(0.45));
    gui.ctx().set_cursor_icon(match toolbox.held {
        Tool::Select if selection.area.is_some_and(|area| area.contains(pos)) => CursorIcon::Move,
        Tool::Select => CursorIcon::Crosshair,
        Tool::Hand | Tool::Brush(Brush::Block(_)) if usable => CursorIcon::PointingHand,
        _ => CursorIcon::Default,
    });
}
