//! How the panels share the window.

use bevy::prelude::*;
use bevy_egui::egui;

use super::gui::Egui;
use crate::sandbox::{Control, View};

/// The order in which panels claim the window and are drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    /// The bars along the top and the bottom.
    Bars,
    /// Panels that take a side of what is left.
    Sides,
    /// Light and motion on the build.
    Effects,
    /// The build's labels.
    Captions,
    /// Marks on the build: highlights and previews.
    Overlays,
    /// Whatever floats above it.
    Windows,
}

/// The dialog that is open, named by the control that opens and closes it.
#[derive(Resource, Default, PartialEq, Eq)]
pub struct Dialog(pub Option<Control>);

/// A run condition: whether a control's dialog is open.
pub fn showing(control: Control) -> impl Fn(Res<Dialog>) -> bool {
    move |dialog| dialog.0 == Some(control)
}

/// Tells the view what the bars and side panels have left free.
pub fn measure_area(egui: Res<Egui>, mut view: ResMut<View>) {
    let egui::Rect { min, max } = egui.ctx.available_rect();
    view.set_area(Rect::new(min.x, min.y, max.x, max.y));
}
