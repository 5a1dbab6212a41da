//! The bars, dialogs and overlays, drawn with egui.
//!
//! A panel is a system in `EguiPrimaryContextPass` and in one [`Pass`]. It draws widgets through
//! [`Gui`], or on the build through [`Canvas`].

mod canvas;
mod captions;
mod catalogue;
mod console;
mod contents;
mod cursor;
mod dialogs;
mod editions;
mod gallery;
mod gui;
mod help;
mod hotbar;
mod inspector;
mod layout;
mod machine;
mod menu;
mod minimap;
mod palette;
mod questions;
pub mod theme;
mod toasts;

use bevy::{
    asset::AssetEvents,
    core_pipeline::core_2d::graph::Core2d,
    prelude::*,
    render::{RenderApp, render_graph::RenderGraphApp},
    ui::graph::NodeUi,
};
use bevy_egui::{
    EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui, render::graph::NodeEgui,
};
pub use canvas::Canvas;
use gui::Egui;
pub use gui::Gui;
use layout::{Dialog, showing};
pub use layout::{Pass, measure_area};

use super::{Control, Focus, Frame, Pointer, Question};

pub(super) fn plugin(app: &mut App) {
    use Pass::*;
    app.add_plugins(EguiPlugin::default())
        .init_resource::<Dialog>()
        // Otherwise a texture that egui replaces is missing for one frame.
        .configure_sets(
            PostUpdate,
            EguiPostUpdateSet::PostProcessOutput.before(AssetEvents),
        )
        .configure_sets(
            EguiPrimaryContextPass,
            (Bars, Sides, Effects, Captions, Overlays, Windows).chain(),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                gui::set_up.run_if(run_once).before(Bars),
                measure_area.after(Sides).before(Effects),
                find_typing.after(Windows),
            ),
        )
        .add_systems(
            Update,
            find_pointing
                .after(Frame::Receive)
                .before(Frame::Input)
                .run_if(resource_exists::<Egui>),
        )
        .add_systems(Update, open_dialogs.in_set(Frame::Act))
        .add_plugins((
            menu::plugin,
            hotbar::plugin,
            machine::plugin,
            console::plugin,
        ))
        .add_plugins((
            captions::plugin,
            inspector::plugin,
            cursor::plugin,
            minimap::plugin,
        ))
        .add_plugins((
            palette::plugin,
            help::plugin,
            gallery::plugin,
            dialogs::plugin,
            editions::plugin,
            contents::plugin,
            questions::plugin,
            toasts::plugin,
        ));
    // The rates, which Bevy's own UI draws, lie on the bottom bar.
    app.sub_app_mut(RenderApp)
        .add_render_graph_edge(Core2d, NodeEgui::EguiPass, NodeUi::UiPass);
}

fn open_dialogs(mut controls: EventReader<Control>, mut dialog: ResMut<Dialog>) {
    use Control::*;
    for &control in controls.read() {
        if matches!(control, Palette | Help | Gallery | GoTo | Stack) {
            dialog.0 = (dialog.0 != Some(control)).then_some(control);
        }
    }
}

fn find_typing(mut egui: ResMut<Egui>, question: Res<Question>, mut focus: ResMut<Focus>) {
    let modal = std::mem::take(egui.modal.get_mut()) || !matches!(*question, Question::None);
    if focus.modal && !modal {
        // egui would notice only a frame later that the dialog's field has gone.
        egui.ctx.memory_mut(egui::Memory::stop_text_input);
    }
    focus.modal = modal;
    focus.typing = modal || egui::Popup::is_any_open(&egui.ctx) || egui.ctx.wants_keyboard_input();
}

fn find_pointing(egui: Res<Egui>, pointer: Res<Pointer>, mut focus: ResMut<Focus>) {
    let ctx = &egui.ctx;
    let layer = pointer
        .at
        .and_then(|at| ctx.layer_id_at(egui::pos2(at.x, at.y)));
    let covered = layer.is_some_and(|layer| layer.order != egui::Order::Background);
    focus.pointing =
        focus.modal || covered || egui::Popup::is_any_open(ctx) || ctx.is_using_pointer();
}
