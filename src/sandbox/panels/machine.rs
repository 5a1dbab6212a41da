//! The machine's panel: program, clock, screens, keys and memory.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Button, ColorImage, RichText, TextureHandle, TextureOptions, Ui},
};
use itertools::Itertools;

use super::{Gui, Pass, gui::primary, menu::rate_slider, theme};
use crate::{
    art::palette::Rgba,
    machine::{Machine, Memory, Program},
    sandbox::{
        Clock, Control, Pace, Rate, Readout, View,
        machine::{KEYS, MachineRequest, Watch},
        words::{grouped, si},
    },
};

const WIDTH: f32 = 352.0;
/// The hex digits of memory in a row.
const ROW_DIGITS: usize = 32;

const RATES: [Rate; 8] = {
    use Rate::*;
    [
        PerSecond(1),
        PerSecond(10),
        PerSecond(100),
        PerSecond(1000),
        PerSecond(10_000),
        PerSecond(100_000),
        PerSecond(1_000_000),
        Unlimited,
    ]
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, panel.in_set(Pass::Sides));
}

#[derive(bevy::ecs::system::SystemParam)]
struct Panel<'w, 's> {
    gui: Gui<'w>,
    readout: Res<'w, Readout>,
    clock: ResMut<'w, Clock>,
    pace: ResMut<'w, Pace>,
    watch: ResMut<'w, Watch>,
    view: ResMut<'w, View>,
    requests: EventWriter<'w, MachineRequest>,
    /// The screen's texture, with the pixels that are in it.
    picture: Local<'s, Option<(TextureHandle, Vec<Rgba>)>>,
    address: Local<'s, String>,
}

fn panel(mut panel: Panel) {
    let Some(machine) = panel.readout.machine.clone() else {
        return;
    };
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(10);
    let side = egui::SidePanel::right("machine")
        .frame(frame)
        .resizable(false)
        .exact_width(WIDTH + 20.0);
    side.show(&panel.gui.ctx(), |ui| {
        panel.program(ui, &machine);
        if !machine.clock.is_empty() {
            panel.clock(ui);
        }
        if !machine.screens.is_empty() {
            ui.separator();
            panel.screen(ui, &machine);
        }
        panel.keys(ui, &machine);
        if let Some(memory) = panel.watch.memory_of(&machine) {
            ui.separator();
            panel.memory(ui, &machine, memory);
        }
    });
}

impl Panel<'_, '_> {
    fn program(&mut self, ui: &mut Ui, machine: &Machine) {
        let title = RichText::new(&machine.name).heading().strong();
        let menu = |ui: &mut Ui| {
            if machine.memories.is_empty() {
                return;
            }
            let name = self.readout.program.as_deref().unwrap_or("Program");
            ui.menu_button(format!("{name} ⏷"), |ui| {
                self.gui.item(ui, Control::LoadProgram, true);
                if Machine::built_in().any(|built_in| built_in == *machine) {
                    ui.separator();
                    for name in Program::built_in_names().filter(|name| ui.button(*name).clicked())
                    {
                        self.requests.write(MachineRequest::Load(name.into()));
                    }
                }
            });
        };
        egui::Sides::new()
            .shrink_left()
            .truncate()
            .show(ui, |ui| ui.label(title), menu);
    }

    fn clock(&mut self, ui: &mut Ui) {
        let running = self.clock.running && !self.pace.paused;
        ui.horizontal(|ui| {
            let button = if running {
                Button::new("⏸ Stop")
            } else {
                primary("⏵ Clock")
            };
            if ui.add(button.min_size(egui::vec2(74.0, 0.0))).clicked() {
                self.clock.running = !running;
                self.pace.paused &= running;
            }
            self.gui.button(ui, Control::StepClock, Button::new("Step"));
            if ui
                .button("Reset")
                .on_hover_text("Start the program over")
                .clicked()
            {
                self.requests.write(MachineRequest::Reset);
            }
            ui.spacing_mut().slider_width = 84.0;
            rate_slider(ui, &mut self.clock.rate, &RATES).on_hover_text("The clock's rate");
            ui.label(match self.clock.rate {
                Rate::PerSecond(rate) => format!("{}Hz", si(rate.into()).replace(".0", "")),
                Rate::Unlimited => "Max".to_owned(),
            });
        });
        let rate = if running {
            format!(" at {}Hz", si(self.readout.clock_rate))
        } else {
            String::new()
        };
        ui.weak(format!("{} cycles{rate}", grouped(self.readout.cycles)));
    }

    fn screen(&mut self, ui: &mut Ui, machine: &Machine) {
        if machine.screens.len() > 1 {
            ui.horizontal(|ui| {
                for (index, screen) in machine.screens.iter().enumerate() {
                    ui.selectable_value(&mut self.watch.screen, index, &screen.name);
                }
            });
        }
        let (size, pixels) = &self.readout.screen;
        if pixels.is_empty() {
            return;
        }
        self.picture.take_if(|(_, shown)| shown != pixels);
        let (texture, _) = self.picture.get_or_insert_with(|| {
            let image = ColorImage::from_rgba_unmultiplied(*size, pixels.as_flattened());
            (
                ui.ctx()
                    .load_texture("screen", image, TextureOptions::NEAREST),
                pixels.clone(),
            )
        });
        let scale =
            (egui::vec2(WIDTH, ui.available_height() * 0.5) / texture.size_vec2()).min_elem();
        let size = texture.size_vec2() * if scale < 1.0 { scale } else { scale.floor() };
        let image = egui::Image::new((texture.id(), size)).sense(egui::Sense::CLICK);
        let response = ui.vertical_centered(|ui| ui.add(image)).inner;
        ui.painter().rect_stroke(
            response.rect,
            0.0,
            (1.0, theme::EDGE),
            egui::StrokeKind::Outside,
        );
        if response
            .on_hover_text("Click to see it in the world")
            .clicked()
            && let Some(screen) = machine.screens.get(self.watch.screen)
        {
            self.view.fit(screen.region());
        }
    }

    fn keys(&mut self, ui: &mut Ui, machine: &Machine) {
        ui.horizontal_wrapped(|ui| {
            for key in &machine.keys {
                match KEYS
                    .iter()
                    .find(|(_, name)| key.name.eq_ignore_ascii_case(name))
                {
                    Some(&(control, _)) => self.gui.button(ui, control, Button::new(&key.name)),
                    None if ui.button(&key.name).clicked() => {
                        _ = self.requests.write(MachineRequest::Press(key.name.clone()))
                    }
                    None => {}
                }
            }
            if self.readout.has_keys() {
                ui.weak("or the arrow keys");
            }
        });
    }

    fn memory(&mut self, ui: &mut Ui, machine: &Machine, memory: &Memory) {
        let mut wanted = None;
        ui.horizontal(|ui| {
            for (index, other) in machine.memories.iter().enumerate() {
                if ui.selectable_label(other == memory, &other.name).clicked() {
                    self.watch.memory = Some(index);
                }
            }
            let field =
                egui::TextEdit::singleline(&mut *self.address).hint_text("Go to a hex address");
            if ui.add(field).changed() {
                wanted = u64::from_str_radix(
                    self.address.trim().to_lowercase().trim_start_matches("0x"),
                    16,
                )
                .ok();
            }
        });
        let digits = 2 * memory.layout.word_bytes();
        let across = (ROW_DIGITS / digits).clamp(1, 8);
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut list = egui::ScrollArea::vertical()
            .id_salt(&memory.name)
            .auto_shrink(false);
        if let Some(offset) = wanted.and_then(|address| address.checked_sub(memory.address_of(0))) {
            let row = offset / (across * memory.layout.word_bytes()) as u64;
            list = list.vertical_scroll_offset(row as f32 * (height + 2.0));
        }
        list.show_rows(
            ui,
            height,
            memory.layout.words().div_ceil(across),
            |ui, rows| {
                self.watch.words = rows.start * across..rows.end * across;
                for first in self.watch.words.clone().step_by(across) {
                    let (start, values) = &self.readout.words;
                    let words = (first..first + across)
                        .filter_map(|word| values.get(word.checked_sub(*start)?));
                    ui.label(hex_row(
                        ui,
                        memory.address_of(first),
                        &words.copied().collect_vec(),
                        digits,
                    ));
                }
            },
        );
    }
}

fn hex_row(ui: &Ui, address: u64, words: &[u64], digits: usize) -> egui::text::LayoutJob {
    let format =
        |colour| egui::TextFormat::simple(egui::TextStyle::Monospace.resolve(ui.style()), colour);
    let mut row = egui::text::LayoutJob::single_section(
        format!("{address:06x}"),
        format(theme::ACCENT.gamma_multiply(0.7)),
    );
    for &word in words {
        row.append(
            &format!("{word:0digits$x}"),
            8.0,
            format(if word == 0 { theme::MUTED } else { theme::TEXT }),
        );
    }
    row
}
