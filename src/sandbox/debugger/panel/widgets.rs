//! What the debugger's pages are built from.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Button, Color32, Rect, Response, Sense, Ui};

use crate::{
    sandbox::{
        Control, Pace, View, Worker,
        panels::{Gui, theme},
    },
    world::Region,
};

pub const ROW_HEIGHT: f32 = 19.0;

/// What every tab needs.
#[derive(SystemParam)]
pub struct PageContext<'w> {
    pub gui: Gui<'w>,
    pub view: ResMut<'w, View>,
    pub pace: ResMut<'w, Pace>,
    pub worker: Res<'w, Worker>,
}

impl PageContext<'_> {
    /// Brings some cells into sight.
    pub fn go_to(&mut self, region: Region) {
        if region.volume() == 1 {
            self.view.go_to(region.min);
        } else {
            self.view.set_layer(region.min.y);
            self.view.fit(region);
        }
    }

    /// A button that asks for a tile, with the key that does the same to the tile under the pointer.
    pub fn picker(&mut self, ui: &mut Ui, control: Control, text: &str) {
        let button = Button::new(text).shortcut_text(self.gui.key(control));
        self.gui.button(ui, control, button);
    }
}

/// Splits a page into a column of some width and the rest.
pub fn columns(ui: &mut Ui, width: f32) -> (Ui, Ui) {
    let all = ui.available_rect_before_wrap();
    let (left, right) = all.split_left_right_at_x(all.left() + width.min(all.width() * 0.4));
    ui.painter()
        .vline(left.right(), all.y_range(), (1.0, theme::EDGE));
    let mut child =
        |name, rect: Rect| ui.new_child(egui::UiBuilder::new().max_rect(rect).id_salt(name));
    (
        child("left", left.with_max_x(left.right() - 10.0)),
        child("right", right.with_min_x(right.left() + 10.0)),
    )
}

/// A scrolling list of rows that can be clicked. Only those in sight are drawn.
pub fn list(ui: &mut Ui, count: usize, mut row: impl FnMut(&Ui, usize, Response)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            for index in rows {
                let (rect, response) = ui.allocate_exact_size(
                    egui::vec2(ui.available_width(), ROW_HEIGHT),
                    Sense::CLICK,
                );
                if response.hovered() {
                    ui.painter().rect_filled(rect, 3.0, theme::RAISED);
                }
                row(
                    ui,
                    index,
                    response.on_hover_cursor(egui::CursorIcon::PointingHand),
                );
            }
        });
}

/// Writes at one end of a row, cut off at the other.
pub fn write(ui: &Ui, rect: Rect, align: egui::Align, text: impl ToString, colour: Color32) {
    let anchor = egui::Align2([align, egui::Align::Center]);
    let at = anchor.pos_in_rect(&rect.shrink2(egui::vec2(4.0, 0.0)));
    ui.painter_at(rect)
        .text(at, anchor, text, egui::FontId::proportional(13.0), colour);
}
