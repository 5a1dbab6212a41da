//! Turns keys and buttons into [`Control`] events, and finds the cell under the pointer.

mod bindings;
mod control;
mod pointer;
mod replay;

use bevy::{
    app::RunFixedMainLoopSystem::{AfterFixedMainLoop, BeforeFixedMainLoop},
    input::{
        keyboard::KeyboardInput,
        mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    },
    prelude::*,
};
pub use bindings::{Binding, Bindings, KeyOrButton};
pub use control::Control;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};
pub use pointer::{Focus, Pointer};

use super::{Folders, Frame, Notice, View, Worker, files::OPENING};

pub(super) fn plugin(app: &mut App) {
    let path = app.world().resource::<Folders>().bindings();
    let bindings = Bindings::load(&path).unwrap_or_else(|error| {
        app.world_mut().send_event(Notice::error(&error));
        Bindings::default()
    });
    app.add_plugins((InputManagerPlugin::<Control>::default(), replay::plugin))
        .init_resource::<ActionState<Control>>()
        .init_resource::<Pointer>()
        .init_resource::<Focus>()
        .insert_resource(bindings.input_map())
        .insert_resource(bindings)
        .add_event::<Control>()
        // Each update compares every pair of controls, which would be much of a frame's work.
        .configure_sets(
            PreUpdate,
            InputManagerSystem::Update.run_if(buttons_changed),
        )
        .configure_sets(
            RunFixedMainLoop,
            (BeforeFixedMainLoop, AfterFixedMainLoop).run_if(|| false),
        )
        .add_systems(
            Update,
            (locate_pointer, send_controls).chain().in_set(Frame::Input),
        );
}

/// A run condition: whether a control was asked for since the system last looked.
pub fn on(control: Control) -> impl FnMut(EventReader<Control>) -> bool + Clone {
    move |mut controls| controls.read().filter(|&&asked| asked == control).count() > 0
}

fn buttons_changed(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    scroll: Res<AccumulatedMouseScroll>,
) -> bool {
    keys.is_changed() || buttons.is_changed() || scroll.delta != Vec2::ZERO
}

fn locate_pointer(
    mut pointer: ResMut<Pointer>,
    view: Res<View>,
    focus: Res<Focus>,
    worker: Res<Worker>,
    scroll: Res<AccumulatedMouseScroll>,
) {
    const PIXELS_A_NOTCH: f32 = 60.0;
    pointer.notches = match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y.abs(),
        MouseScrollUnit::Pixel => scroll.delta.y.abs() / PIXELS_A_NOTCH,
    };
    let free = !focus.pointing && !worker.is_busy_with(OPENING);
    let on_build = pointer.at.filter(|&at| free && view.area().contains(at));
    pointer.cell = on_build.map(|at| view.cell_at(at));
}

/// Sends a control when its own key goes down: not when letting go of Ctrl leaves Z held.
fn send_controls(
    actions: Res<ActionState<Control>>,
    bindings: Res<Bindings>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut keys: EventReader<KeyboardInput>,
    pointer: Res<Pointer>,
    focus: Res<Focus>,
    mut controls: EventWriter<Control>,
) {
    let struck = keys.read().filter(|key| key.state.is_pressed()).last();
    for control in actions.get_pressed() {
        let fires = |binding: &Binding| match binding.input {
            KeyOrButton::Key(code) => struck.is_some_and(|key| {
                let typed = focus.typing && (key.text.is_some() || !control.works_while_typing());
                key.key_code == code && !typed && (!key.repeat || control.repeats())
            }),
            KeyOrButton::Mouse(button) => pointer.cell.is_some() && buttons.just_pressed(button),
            KeyOrButton::Wheel(_) => pointer.cell.is_some() && pointer.notches > 0.0,
        };
        if bindings.of(control).iter().any(fires) {
            controls.write(control);
        }
    }
}
