//! The frame, tick and clock rates in the corner. This is the only file that uses iyes_perf_ui.

use bevy::{
    diagnostic::{DiagnosticsStore, FrameTimeDiagnosticsPlugin},
    ecs::system::{SystemParamItem, lifetimeless::SRes},
    prelude::*,
};
use iyes_perf_ui::{entry::PerfUiEntry, prelude::*};

use super::{Control, Focus, Frame, Status, View, debugger::Throughput, draw::colour, words::si};
use crate::art::palette;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((FrameTimeDiagnosticsPlugin::new(20), PerfUiPlugin))
        .add_perf_ui_simple_entry::<Frames>()
        .add_perf_ui_simple_entry::<Counter<Status, 0>>()
        .add_perf_ui_simple_entry::<Counter<Status, 1>>()
        .add_perf_ui_simple_entry::<Counter<Throughput, 0>>()
        .add_perf_ui_simple_entry::<Counter<Throughput, 1>>()
        .add_perf_ui_simple_entry::<Counter<Throughput, 2>>()
        .add_perf_ui_simple_entry::<Counter<Throughput, 3>>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (show_or_hide, show_throughput).in_set(Frame::Draw));
}

#[derive(Component)]
struct Frames;

impl PerfUiEntry for Frames {
    type SystemParam = SRes<DiagnosticsStore>;
    type Value = f64;

    fn label(&self) -> &str {
        "frames/s"
    }

    fn sort_key(&self) -> i32 {
        -1
    }

    fn update_value(&self, store: &mut SystemParamItem<Self::SystemParam>) -> Option<f64> {
        Some(
            1000.0
                / store
                    .get(&FrameTimeDiagnosticsPlugin::FRAME_TIME)?
                    .average()?,
        )
    }

    fn format_value(&self, rate: &f64) -> String {
        format!("{rate:.0}")
    }
}

/// A rate from a resource. Each row needs a type of its own, which its place gives it.
#[derive(Component)]
struct Counter<R: Resource, const ROW: i32> {
    label: &'static str,
    read: fn(&R) -> f64,
}

fn counter<R: Resource, const ROW: i32>(
    label: &'static str,
    read: fn(&R) -> f64,
) -> Counter<R, ROW> {
    Counter { label, read }
}

impl<R: Resource, const ROW: i32> PerfUiEntry for Counter<R, ROW> {
    type SystemParam = SRes<R>;
    type Value = f64;

    fn label(&self) -> &str {
        self.label
    }

    fn sort_key(&self) -> i32 {
        ROW
    }

    fn update_value(&self, figures: &mut SystemParamItem<Self::SystemParam>) -> Option<f64> {
        Some((self.read)(figures))
    }

    fn format_value(&self, rate: &f64) -> String {
        si(*rate)
    }
}

fn root() -> PerfUiRoot {
    PerfUiRoot {
        background_color: Color::NONE,
        position: PerfUiPosition::BottomRight,
        margin: 4.0,
        label_color: colour(palette::MUTED),
        default_value_color: colour(palette::TEXT),
        fontsize_label: 11.0,
        fontsize_value: 11.0,
        values_col_width: 44.0,
        ..default()
    }
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        root(),
        Frames,
        counter::<Status, 0>("ticks/s", |status| status.tick_rate),
        counter::<Status, 1>("gates/s", |status| status.firing_rate),
    ));
    commands.spawn((
        PerfUiRoot {
            background_color: colour(palette::PANEL),
            position: PerfUiPosition::TopLeft,
            padding: 4.0,
            ..root()
        },
        counter::<Throughput, 0>("cascades/s", |rates| rates.cascades),
        counter::<Throughput, 1>("pulses/s", |rates| rates.pulses),
        counter::<Throughput, 2>("checks/s", |rates| rates.checks),
        counter::<Throughput, 3>("redstone/s", |rates| rates.changes),
    ));
}

fn visible_if(shown: bool) -> Visibility {
    if shown {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    }
}

/// The profile's counters stand in a corner of the build while the profile is shown.
fn show_throughput(
    rates: Res<Throughput>,
    view: Res<View>,
    focus: Res<Focus>,
    counters: Single<(&mut Visibility, &mut Node), With<Counter<Throughput, 0>>>,
) {
    let (mut visibility, mut node) = counters.into_inner();
    visibility.set_if_neq(visible_if(rates.live && !focus.modal));
    let top = Val::Px(view.area().min.y + 4.0);
    if node.top != top {
        node.top = top;
    }
}

/// Bevy's UI lies over egui's, so the rates make way for dialogs.
fn show_or_hide(
    mut controls: EventReader<Control>,
    focus: Res<Focus>,
    mut turned_off: Local<bool>,
    mut visibility: Single<&mut Visibility, With<Frames>>,
) {
    *turned_off ^= controls.read().any(|&control| control == Control::Rates);
    visibility.set_if_neq(visible_if(!*turned_off && !focus.modal));
}
