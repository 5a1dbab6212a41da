//! Moves the view as the user asks.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RequestRedraw},
};
use leafwing_input_manager::prelude::ActionState;

use super::{
    Control, Focus, Frame, Pointer, Readout, Status, View, Worker, WorkerApp,
    input::on,
    view::{FARTHEST, NEAREST, extent},
    worker::Outbox,
};
use crate::world::Colour;

/// How quickly the zoom closes in on its goal, and how fast keys pan, each a second.
const ZOOM_RATE: f64 = 22.0;
const PAN_PIXELS: f32 = 900.0;

pub(super) fn plugin(app: &mut App) {
    app.share::<View>().init_resource::<Glide>().add_systems(
        Update,
        (
            follow_window,
            obey,
            pan_by_keys,
            glide,
            fit_all.run_if(on(Control::FitAll)),
        )
            .chain()
            .in_set(Frame::Camera),
    );
}

/// A zoom in progress: its goal, and the place in the window that stays still.
#[derive(Resource, Default)]
struct Glide(Option<(f64, Vec2)>);

fn follow_window(window: Single<&Window, With<PrimaryWindow>>, mut view: ResMut<View>) {
    if view.window() != window.size() {
        view.set_window(window.size());
    }
}

fn obey(
    mut controls: EventReader<Control>,
    mut view: ResMut<View>,
    mut glide: ResMut<Glide>,
    pointer: Res<Pointer>,
    status: Res<Status>,
) {
    for &control in controls.read() {
        let layer = view.layer;
        match control {
            Control::ZoomIn | Control::ZoomOut => {
                let sign = if control == Control::ZoomIn {
                    1.0
                } else {
                    -1.0
                };
                let notches = if pointer.notches > 0.0 {
                    pointer.notches
                } else {
                    1.0
                };
                let from = glide.0.map_or(view.zoom(), |(goal, _)| goal);
                let anchor = pointer.cell.and(pointer.at).unwrap_or(view.area().center());
                glide.0 = Some((stepped_zoom(from, sign * f64::from(notches)), anchor));
            }
            Control::LayerUp => view.set_layer(layer + 1),
            Control::LayerDown => view.set_layer((layer - 1).max(status.lowest_layer)),
            _ => {
                if let Some(&(_, colour)) =
                    WIRE_TOGGLES.iter().find(|(toggle, _)| *toggle == control)
                {
                    view.hidden.toggle(colour.into());
                }
            }
        }
    }
}

/// The control that hides and shows each colour of wire.
pub(super) const WIRE_TOGGLES: [(Control, Colour); 4] = [
    (Control::ShowRed, Colour::Red),
    (Control::ShowBlue, Colour::Blue),
    (Control::ShowGreen, Colour::Green),
    (Control::ShowYellow, Colour::Yellow),
];

/// Whole notches land on 16, 24, 32, 48 and so on, where the art's pixels are even.
fn stepped_zoom(from: f64, notches: f64) -> f64 {
    let rung = from.log2() * 2.0 + notches;
    let zoom = if notches.fract() == 0.0 {
        let rung = rung.round();
        (rung / 2.0).floor().exp2() * (1.0 + rung.rem_euclid(2.0) / 2.0)
    } else {
        (rung / 2.0).exp2()
    };
    zoom.clamp(FARTHEST, NEAREST)
}

fn glide(
    mut glide: ResMut<Glide>,
    mut view: ResMut<View>,
    time: Res<Time>,
    mut redraw: EventWriter<RequestRedraw>,
) {
    let Some((goal, anchor)) = glide.0 else {
        return;
    };
    let left = (view.zoom() / goal).ln() * (-ZOOM_RATE * frame_seconds(&time)).exp();
    if left.abs() < 0.005 {
        view.zoom_about(goal, anchor);
        glide.0 = None;
    } else {
        view.zoom_about(goal * left.exp(), anchor);
    }
    redraw.write(RequestRedraw);
}

/// The frame's length, leaving out most of the time that an idle window slept.
fn frame_seconds(time: &Time) -> f64 {
    time.delta_secs_f64().min(0.06)
}

fn pan_by_keys(
    actions: Res<ActionState<Control>>,
    focus: Res<Focus>,
    machine: Res<Readout>,
    time: Res<Time>,
    mut view: ResMut<View>,
    mut redraw: EventWriter<RequestRedraw>,
) {
    let ways = [
        (Control::PanUp, Control::MachineUp, Vec2::Y),
        (Control::PanLeft, Control::MachineLeft, Vec2::X),
        (Control::PanDown, Control::MachineDown, Vec2::NEG_Y),
        (Control::PanRight, Control::MachineRight, Vec2::NEG_X),
    ];
    let held = ways.iter().filter(|(pan, key, _)| {
        actions.pressed(pan) && !(machine.has_keys() && actions.pressed(key))
    });
    let way: Vec2 = held.map(|&(_, _, way)| way).sum();
    if way != Vec2::ZERO && !focus.typing {
        view.drag(way * PAN_PIXELS * frame_seconds(&time) as f32);
        redraw.write(RequestRedraw);
    }
}

fn fit_all(worker: Res<Worker>) {
    worker.run(|world| {
        let region = extent(world.resource());
        world
            .resource::<Outbox>()
            .send(move |window| window.resource_mut::<View>().fit(region));
    });
}
