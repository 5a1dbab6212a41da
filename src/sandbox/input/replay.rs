//! Spreads a burst of input over several frames.
//!
//! Buttons are sampled once a frame, so a tap that begins and ends within one would be lost, and a
//! click would land wherever the pointer had got to by the end of it. That happens with touchpads,
//! and all the time when frames are slow. So input waits in a queue, and a frame takes from it
//! only as much as it can tell apart.

use std::collections::VecDeque;

use bevy::{
    ecs::system::SystemParam,
    input::{
        InputSystem,
        keyboard::KeyboardInput,
        mouse::{MouseButtonInput, MouseWheel},
    },
    prelude::*,
    window::{RequestRedraw, WindowEvent},
};

use super::{Focus, Pointer};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, replay.before(InputSystem));
}

/// The event streams that Bevy's input and the panels read.
#[derive(SystemParam)]
struct Streams<'w> {
    keys: ResMut<'w, Events<KeyboardInput>>,
    buttons: ResMut<'w, Events<MouseButtonInput>>,
    wheel: ResMut<'w, Events<MouseWheel>>,
    moves: ResMut<'w, Events<CursorMoved>>,
}

fn replay(
    mut arrivals: EventReader<WindowEvent>,
    mut queue: Local<VecDeque<WindowEvent>>,
    mut streams: Streams,
    mut pointer: ResMut<Pointer>,
    focus: Res<Focus>,
    mut redraw: EventWriter<RequestRedraw>,
) {
    queue.extend(arrivals.read().cloned());
    streams.keys.clear();
    streams.buttons.clear();
    streams.wheel.clear();
    streams.moves.clear();
    while let Some(event) = queue.pop_front() {
        let ends_frame = ends_frame(&event, queue.front(), &focus);
        match event {
            WindowEvent::KeyboardInput(key) => _ = streams.keys.send(key),
            WindowEvent::MouseButtonInput(button) => _ = streams.buttons.send(button),
            WindowEvent::MouseWheel(wheel) => _ = streams.wheel.send(wheel),
            WindowEvent::CursorMoved(moved) => {
                pointer.at = Some(moved.position);
                streams.moves.send(moved);
            }
            WindowEvent::CursorLeft(_) => pointer.at = None,
            _ => {}
        }
        if ends_frame {
            redraw.write(RequestRedraw);
            break;
        }
    }
}

fn ends_frame(event: &WindowEvent, next: Option<&WindowEvent>, focus: &Focus) -> bool {
    match event {
        WindowEvent::MouseButtonInput(_) => true,
        // A text field reads characters in order, however many come at once.
        WindowEvent::KeyboardInput(key) if focus.typing => {
            key.state.is_pressed()
                && key
                    .text
                    .as_ref()
                    .is_none_or(|text| text.starts_with(char::is_control))
        }
        WindowEvent::KeyboardInput(key) if key.state.is_pressed() => !key.repeat,
        WindowEvent::KeyboardInput(_) => !matches!(next, Some(WindowEvent::CursorMoved(_)) | None),
        _ => false,
    }
}
