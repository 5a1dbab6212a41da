//! Draws a frame only when there is something new, and no faster than is worth it.

use std::time::{Duration, Instant};

use bevy::{
    ecs::schedule::ExecutorKind,
    prelude::*,
    render::renderer::RenderAdapterInfo,
    window::{RequestRedraw, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WakeUp, WinitSettings},
};
use wgpu_types::DeviceType;

use super::{Status, Worker, worker::Outbox};

/// Frames keep coming for this long after any input, so that the panels can finish their layout.
const AFTER_INPUT: Duration = Duration::from_millis(350);
/// The same at the start, while the renderer takes in its shaders and textures.
const AFTER_START: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    let idle = UpdateMode::reactive_low_power(Duration::from_secs(1));
    app.insert_resource(WinitSettings {
        focused_mode: idle,
        unfocused_mode: idle,
    })
    .insert_resource(Cadence {
        frame_began: Instant::now(),
        lively_until: Instant::now() + AFTER_START,
    })
    .add_systems(Startup, wake_on_mail)
    .add_systems(Last, hold_frame.after(super::worker::ask_for_report));
    // A frame is many tiny systems: handing them to other threads costs more than they do.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    }
}

#[derive(Resource)]
struct Cadence {
    frame_began: Instant,
    lively_until: Instant,
}

fn wake_on_mail(outbox: Res<Outbox>, event_loop: Res<EventLoopProxyWrapper<WakeUp>>) {
    let event_loop = event_loop.clone();
    outbox.wake_with(move || _ = event_loop.send_event(WakeUp));
}

/// A software renderer takes its time from the same cores as the simulation.
fn hold_frame(
    mut cadence: ResMut<Cadence>,
    mut input: EventReader<WindowEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    adapter: Res<RenderAdapterInfo>,
    status: Res<Status>,
    worker: Res<Worker>,
    mut redraw: EventWriter<RequestRedraw>,
) {
    let now = Instant::now();
    // Raw mouse motion is reported even when the pointer is over another window.
    let touched = input
        .read()
        .filter(|event| !matches!(event, WindowEvent::MouseMotion(_)))
        .count();
    if touched > 0 || keys.get_pressed().len() > 0 {
        cadence.lively_until = cadence.lively_until.max(now + AFTER_INPUT);
    }
    let lively = now < cadence.lively_until;
    if lively {
        redraw.write(RequestRedraw);
    }
    let busy = status.flat_out || worker.task().is_some();
    let frames_a_second = match (adapter.device_type == DeviceType::Cpu, lively, busy) {
        (true, false, true) => 8,
        (true, ..) | (false, false, true) => 30,
        (false, ..) => 144,
    };
    let due = cadence.frame_began + Duration::from_secs(1) / frames_a_second;
    std::thread::sleep(due.saturating_duration_since(now));
    cadence.frame_began = due.max(now);
}
