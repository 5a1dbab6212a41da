//! The widgets that the panels share.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{
        self, Button, Color32, ColorImage, Rect, Response, RichText, Sense, Stroke, StrokeKind,
        TextureHandle, TextureOptions, Ui, pos2, vec2,
    },
};

use super::theme;
use crate::{
    art::{self, Atlas, Overlay, SpriteId, TILE},
    sandbox::{Bindings, Control, Tool},
    workbench::editing::Brush,
};

/// egui's context, with the art loaded into it.
#[derive(Resource)]
pub struct Egui {
    pub(super) ctx: egui::Context,
    pub(super) atlas: TextureHandle,
    /// The glow alone, since it is the one sprite that is smoothed.
    pub(super) glow: TextureHandle,
    /// Whether a dialog has been drawn in this frame and stays open.
    pub(super) modal: AtomicBool,
}

pub(super) fn set_up(mut contexts: EguiContexts, mut commands: Commands) -> Result {
    let ctx = contexts.ctx_mut()?.clone();
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(theme::apply);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    let load = |name, image: &image::RgbaImage, options| {
        let size = [image.width() as usize, image.height() as usize];
        ctx.load_texture(
            name,
            ColorImage::from_rgba_unmultiplied(size, image),
            options,
        )
    };
    let atlas = load("atlas", Atlas::get().image(), TextureOptions::NEAREST);
    let glow = load(
        "glow",
        Atlas::get().sprite(Overlay::Glow.sprite()),
        TextureOptions::LINEAR,
    );
    commands.insert_resource(Egui {
        ctx,
        atlas,
        glow,
        modal: default(),
    });
    Ok(())
}

impl Egui {
    /// Where a sprite is in the atlas, a hair inside so that its neighbours never show.
    pub(super) fn uv(&self, sprite: SpriteId) -> Rect {
        let ((x, y), size) = (Atlas::get().corner(sprite), self.atlas.size_vec2());
        let pixels = Rect::from_min_size(pos2(x as f32, y as f32), egui::Vec2::splat(TILE as f32))
            .shrink(0.02);
        Rect::from_min_max(
            (pixels.min.to_vec2() / size).to_pos2(),
            (pixels.max.to_vec2() / size).to_pos2(),
        )
    }
}

/// What a panel needs: egui, the art, and buttons that send controls.
#[derive(SystemParam)]
pub struct Gui<'w> {
    egui: Res<'w, Egui>,
    /// The key bindings.
    pub bindings: Res<'w, Bindings>,
    controls: EventWriter<'w, Control>,
}

impl Gui<'_> {
    /// egui's context.
    pub fn ctx(&self) -> egui::Context {
        self.egui.ctx.clone()
    }

    /// Sends a control, as its key would.
    pub fn send(&mut self, control: Control) {
        self.controls.write(control);
    }

    /// The name of a control's key.
    pub fn key(&self, control: Control) -> String {
        self.bindings.shortcut(control)
    }

    /// A row of a menu.
    pub fn item(&mut self, ui: &mut Ui, control: Control, enabled: bool) {
        let button = Button::new(control.label()).shortcut_text(self.key(control));
        if ui.add_enabled(enabled, button).clicked() {
            self.send(control);
        }
    }

    /// A button, with the control's label and key as its tooltip.
    pub fn button(&mut self, ui: &mut Ui, control: Control, button: Button) {
        let response = ui.add(button);
        self.bind(response, control);
    }

    /// Makes any widget send a control when it is clicked.
    pub fn bind(&mut self, response: Response, control: Control) {
        let tip = format!(
            "{}  ({})",
            control.label().trim_end_matches('…'),
            self.key(control)
        );
        if response.on_hover_text(tip).clicked() {
            self.send(control);
        }
    }

    /// A sprite, some times its size.
    pub fn sprite(&self, sprite: SpriteId, scale: f32) -> egui::Image<'static> {
        egui::Image::new((self.egui.atlas.id(), egui::Vec2::splat(TILE as f32 * scale)))
            .uv(self.egui.uv(sprite))
    }

    /// A square that shows a tool and can be clicked.
    pub fn slot(&self, ui: &mut Ui, tool: Tool, chosen: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(44.0, 44.0), Sense::CLICK);
        let edge = match (chosen, response.hovered()) {
            (true, _) => Stroke::new(2.0_f32, theme::ACCENT),
            (false, true) => Stroke::new(1.0_f32, theme::TEXT),
            (false, false) => Stroke::new(1.0_f32, theme::EDGE),
        };
        let (painter, inner) = (ui.painter(), rect.shrink(6.0));
        painter.rect(rect, 5.0, theme::WELL, edge, StrokeKind::Inside);
        let sprite = match tool {
            Tool::Brush(Brush::Block(block)) => art::thumbnail(block),
            Tool::Brush(Brush::Wire(colour)) => art::wire_icon(colour),
            Tool::Brush(Brush::Actuator) => Overlay::Actuator.sprite(),
            Tool::Marker(kind) => Overlay::Marker(kind).sprite(),
            Tool::Hand => {
                painter.text(
                    rect.center(),
                    egui::Align2::CENTER_CENTER,
                    "✋",
                    egui::FontId::proportional(24.0),
                    theme::TEXT,
                );
                return response;
            }
            Tool::Select | Tool::Paste => {
                painter.extend(dashed(inner.shrink(4.0), theme::TEXT));
                return response;
            }
        };
        self.sprite(sprite, 2.0).paint_at(ui, inner);
        response
    }

    /// A dialog in the middle of the window. Returns whether it should stay open.
    pub fn dialog(
        &mut self,
        title: &str,
        width: f32,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) -> bool {
        let frame = theme::card().corner_radius(10).inner_margin(16);
        let modal = egui::Modal::new(egui::Id::new(title))
            .frame(frame)
            .backdrop_color(Color32::from_black_alpha(150));
        let shown = modal.show(&self.ctx(), |ui| {
            ui.set_width(width.min(ui.ctx().screen_rect().width() - 64.0));
            egui::Sides::new().show(
                ui,
                |ui| ui.heading(RichText::new(title).strong()),
                |ui| {
                    if ui.add(Button::new("🗙").frame(false)).clicked() {
                        ui.close();
                    }
                },
            );
            ui.add_space(6.0);
            contents(self, ui);
        });
        let stays = !shown.should_close();
        self.egui.modal.fetch_or(stays, Relaxed);
        stays
    }
}

/// The button that a dialog expects to be pressed.
pub fn primary(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(Color32::BLACK)).fill(theme::ACCENT)
}

/// Whether Enter was pressed.
pub fn entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A one-line text field that keeps the keyboard.
pub fn field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let response = ui.add(
        egui::TextEdit::singleline(text)
            .hint_text(hint)
            .desired_width(f32::INFINITY)
            .margin(vec2(8.0, 5.0)),
    );
    if !response.has_focus() {
        response.request_focus();
    }
    response
}

/// A dashed rectangle.
pub fn dashed(rect: Rect, colour: Color32) -> Vec<egui::Shape> {
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ];
    egui::Shape::dashed_line(&corners, Stroke::new(1.5_f32, colour), 5.0, 3.0)
}
