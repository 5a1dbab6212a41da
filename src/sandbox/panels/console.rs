//! The console's panel, with history and completion.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        self, Key, Modifiers, RichText, TextStyle, Ui,
        text::{CCursor, CCursorRange},
    },
};
use itertools::Itertools;

use super::{Gui, Pass, theme};
use crate::{
    command,
    sandbox::{CommandLine, Control, Transcript, Voice},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        panel.after(Pass::Bars).before(Pass::Sides),
    );
}

#[derive(Default)]
struct Prompt {
    open: bool,
    line: String,
    history: Vec<String>,
    /// How many lines back the history is being looked at.
    back: usize,
}

fn panel(
    mut params: ParamSet<(Gui, EventReader<Control>)>,
    transcript: Res<Transcript>,
    mut prompt: Local<Prompt>,
    mut lines: EventWriter<CommandLine>,
) {
    let toggled = params
        .p1()
        .read()
        .filter(|&&control| control == Control::Console)
        .count()
        % 2
        == 1;
    prompt.open ^= toggled;
    if !prompt.open {
        return;
    }
    let frame = egui::Frame::new().fill(theme::WELL).inner_margin(8);
    let panel = egui::TopBottomPanel::bottom("console")
        .frame(frame)
        .resizable(true)
        .default_height(190.0)
        .min_height(90.0);
    panel.show(&params.p0().ctx(), |ui| {
        let input = egui::TopBottomPanel::bottom("prompt")
            .frame(egui::Frame::NONE)
            .show_separator_line(false);
        input.show_inside(ui, |ui| {
            lines
                .write_batch(prompt.show(ui, toggled).map(CommandLine))
                .count()
        });
        scrollback(ui, &transcript);
    });
}

fn scrollback(ui: &mut Ui, transcript: &Transcript) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let row = ui.text_style_height(&TextStyle::Monospace);
    egui::ScrollArea::both()
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show_rows(ui, row, transcript.len(), |ui, rows| {
            for (voice, line) in transcript.range(rows) {
                let (mark, colour) = match voice {
                    Voice::User => ("> ", theme::ACCENT),
                    Voice::Reply => ("", theme::TEXT),
                    Voice::Error => ("", theme::DANGER),
                };
                ui.add(
                    egui::Label::new(
                        RichText::new(format!("{mark}{line}"))
                            .monospace()
                            .color(colour),
                    )
                    .extend()
                    .selectable(true),
                );
            }
        });
}

impl Prompt {
    /// Shows the line being typed, and returns it when it is entered.
    fn show(&mut self, ui: &mut Ui, take_focus: bool) -> Option<String> {
        let id = egui::Id::new("console line");
        let rewritten = ui.memory(|memory| memory.has_focus(id)) && self.take_keys(ui);
        let usages = self
            .completions()
            .take(4)
            .map(command::Verb::usage)
            .join("    ");
        ui.add(egui::Label::new(RichText::new(usages).monospace().weak()).truncate());
        let field = egui::TextEdit::singleline(&mut self.line)
            .id(id)
            .font(TextStyle::Monospace)
            .lock_focus(true);
        let field = field.hint_text("Type a command, or `help`. Tab completes, and Escape closes.");
        let mut output = field
            .desired_width(f32::INFINITY)
            .margin(egui::vec2(6.0, 4.0))
            .show(ui);
        if rewritten {
            output
                .state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(
                    self.line.chars().count(),
                ))));
            output.state.store(ui.ctx(), id);
        }
        let left_by =
            |key| output.response.lost_focus() && ui.input(|input| input.key_pressed(key));
        let entered = left_by(Key::Enter);
        if left_by(Key::Escape) || self.line == "`" {
            self.open = false;
            self.line.clear();
        } else if entered || take_focus {
            output.response.request_focus();
        }
        let line = entered
            .then(|| std::mem::take(&mut self.line))
            .filter(|line| !line.trim().is_empty())?;
        self.history.push(line.clone());
        self.back = 0;
        Some(line)
    }

    /// Lets Up, Down and Tab rewrite the line, and returns whether they did.
    fn take_keys(&mut self, ui: &Ui) -> bool {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if pressed(Key::Tab) {
            let name = self
                .completions()
                .map(command::Verb::name)
                .find(|name| name.len() >= self.line.len());
            self.line = name.map_or(self.line.clone(), |name| name + " ");
            return true;
        }
        self.back = match (pressed(Key::ArrowUp), pressed(Key::ArrowDown)) {
            (true, _) => (self.back + 1).min(self.history.len()),
            (_, true) => self.back.saturating_sub(1),
            _ => return false,
        };
        self.line = self
            .history
            .get(self.history.len() - self.back)
            .cloned()
            .unwrap_or_default();
        true
    }

    /// The commands that the line could be, or already is.
    fn completions(&self) -> impl Iterator<Item = &'static command::Verb> + use<> {
        let typed = self.line.trim_start().to_lowercase();
        command::verbs().filter(move |verb| {
            let name = verb.name() + " ";
            !typed.is_empty() && (name.starts_with(&typed) || typed.starts_with(&name))
        })
    }
}
