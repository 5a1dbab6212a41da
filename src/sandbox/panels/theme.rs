//! The look of the panels, from the same palette as the art.

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, vec2,
};

use crate::art::palette::{self, Rgba};

/// Text.
pub const TEXT: Color32 = solid(palette::TEXT);
/// Text that matters less.
pub const MUTED: Color32 = solid(palette::MUTED);
/// What is selected or active.
pub const ACCENT: Color32 = solid(palette::ACCENT);
/// Errors, and what is about to be erased.
pub const DANGER: Color32 = solid(palette::DANGER);
/// Success.
pub const GOOD: Color32 = solid(palette::GOOD);
/// Bars and dialogs.
pub const PANEL: Color32 = solid(palette::PANEL);
/// Text fields and slots, which are as dark as empty space.
pub const WELL: Color32 = solid(palette::BACKGROUND);
/// Buttons.
pub const RAISED: Color32 = Color32::from_rgb(0x2e, 0x34, 0x4c);
/// Borders, and a button under the pointer.
pub const EDGE: Color32 = Color32::from_rgb(0x3f, 0x46, 0x64);

const fn solid([red, green, blue, _]: Rgba) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// One of the palette's colours, for egui.
pub fn tone([red, green, blue, alpha]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// The frame of a small thing that floats over the build.
pub fn card() -> Frame {
    Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0_f32, EDGE))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(10, 7))
}

pub(super) fn apply(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Heading, FontId::proportional(19.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]
    .into();
    style.spacing.item_spacing = vec2(8.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.window_margin = Margin::same(12);
    style.spacing.scroll = egui::style::ScrollStyle::solid();
    style.interaction.tooltip_delay = 0.15;
    style.interaction.selectable_labels = false;
    style.animation_time = 0.06;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (WELL, RAISED);
    visuals.window_stroke = Stroke::new(1.0_f32, EDGE);
    visuals.window_corner_radius = CornerRadius::same(8);
    (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
    visuals.selection.bg_fill = RAISED.lerp_to_gamma(ACCENT, 0.25);
    visuals.selection.stroke = Stroke::new(1.0_f32, ACCENT);
    visuals.weak_text_color = Some(MUTED);
    (visuals.warn_fg_color, visuals.error_fg_color) = (ACCENT, DANGER);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = EDGE;
    for (state, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, EDGE),
        (&mut widgets.active, EDGE),
        (&mut widgets.open, EDGE),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        state.fg_stroke.color = TEXT;
        state.corner_radius = CornerRadius::same(4);
        state.expansion = 0.0;
    }
    widgets.active.fg_stroke.color = Color32::WHITE;
    widgets.hovered.bg_stroke.color = MUTED;
}
