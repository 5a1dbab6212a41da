//! The frame, tick and clock rates in the corner. This is the only file that uses iyes_perf_ui.

use bevy::{
    diagnostic::{DiagnosticsStore, FrameTimeDiagnosticsPlugin},
    ecs::system::{SystemParamItem, lifetimeless::SRes},
    prelude::*,
};
use iyes_perf_ui::{entry::PerfUiEntry, prelude::*};

use super::{Control, Frame, Status, draw::colour, input::on, panels::si};
use crate::art::palette;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((FrameTimeDiagnosticsPlugin::new(20), PerfUiPlugin))
        .add_perf_ui_simple_entry::<Frames>()
        .add_perf_ui_simple_entry::<Counter<0>>()
        .add_perf_ui_simple_entry::<Counter<1>>()
        .add_systems(Startup, spawn)
        .add_systems(
            Update,
            toggle.run_if(on(Control::Rates)).in_set(Frame::Draw),
        );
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

/// A rate from the [`Status`]. Each row needs a type of its own, which its place gives it.
#[derive(Component)]
struct Counter<const ROW: i32> {
    label: &'static str,
    read: fn(&Status) -> f64,
}

impl<const ROW: i32> PerfUiEntry for Counter<ROW> {
    type SystemParam = SRes<Status>;
    type Value = f64;

    fn label(&self) -> &str {
        self.label
    }

    fn sort_key(&self) -> i32 {
        ROW
    }

    fn update_value(&self, status: &mut SystemParamItem<Self::SystemParam>) -> Option<f64> {
        Some((self.read)(status))
    }

    fn format_value(&self, rate: &f64) -> String {
        si(*rate)
    }
}

fn spawn(mut commands: Commands) {
    commands.spawn((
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
        },
        Frames,
        Counter::<0> {
            label: "ticks/s",
            read: |status| status.tick_rate,
        },
        Counter::<1> {
            label: "gates/s",
            read: |status| status.firing_rate,
        },
    ));
}

fn toggle(mut visibility: Single<&mut Visibility, With<PerfUiRoot>>) {
    visibility.toggle_inherited_hidden();
}
