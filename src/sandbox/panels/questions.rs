//! Asks which file, whether to save first, and whether to restore an autosave.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog};

use super::{
    Gui, Pass,
    gui::{entered, primary},
};
use crate::{
    formats,
    sandbox::{Document, FileRequest, Question, Source, Worker, debugger, machine::MachineRequest},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (confirm, choose_build, choose_file)
            .chain()
            .in_set(Pass::Windows),
    );
}

fn confirm(
    mut gui: Gui,
    mut question: ResMut<Question>,
    document: Res<Document>,
    mut files: EventWriter<FileRequest>,
) {
    let (title, text, answers) = match question.clone() {
        Question::SaveFirst(next) => (
            "Save your changes?",
            format!("{} has edits that are not saved.", document.title),
            [
                ("Save", Some(FileRequest::Save(None, Some(next.clone())))),
                ("Discard", Some(FileRequest::Confirmed(next))),
                ("Cancel", None),
            ],
        ),
        Question::Recover(found) => (
            "Restore unsaved work?",
            format!(
                "Tickloom stopped before {} was saved. An autosave has your edits.",
                found.ticket.title
            ),
            [
                (
                    "Restore",
                    Some(FileRequest::Open(Source::Autosave(found.clone()))),
                ),
                ("Delete it", Some(FileRequest::Forget(found))),
                ("Not now", None),
            ],
        ),
        _ => return,
    };
    let open = gui.dialog(title, 400.0, |_, ui| {
        ui.label(text);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let by_default = entered(ui) && ui.memory(|memory| memory.focused().is_none());
            for (nth, (answer, request)) in answers.into_iter().enumerate() {
                let button = if nth == 0 {
                    primary(answer)
                } else {
                    egui::Button::new(answer)
                };
                if ui.add(button).clicked() || (nth == 0 && by_default) {
                    files.write_batch(request);
                    ui.close();
                }
            }
        });
    });
    if !open {
        *question = Question::None;
    }
}

fn choose_build(mut gui: Gui, mut question: ResMut<Question>, mut files: EventWriter<FileRequest>) {
    let Question::WhichBuild(choices) = &*question else {
        return;
    };
    let open = gui.dialog("Which build?", 520.0, |_, ui| {
        ui.label(format!("This archive holds {} builds.", choices.len()));
        ui.add_space(6.0);
        let row = ui.spacing().interact_size.y;
        let list = egui::ScrollArea::vertical()
            .min_scrolled_height(360.0)
            .max_height(360.0);
        let chosen =
            list.auto_shrink([false, true])
                .show_rows(ui, row, choices.len(), |ui, shown| {
                    let mut chosen = None;
                    for (name, request) in &choices[shown] {
                        let button = egui::Button::new(name).truncate().right_text("");
                        let width = egui::vec2(ui.available_width(), row);
                        if ui.add(button.min_size(width)).clicked() {
                            chosen = Some(request.clone());
                        }
                    }
                    chosen
                });
        if let Some(request) = chosen.inner {
            files.write(request);
            ui.close();
        }
    });
    if !open {
        *question = Question::None;
    }
}

fn choose_file(
    gui: Gui,
    mut question: ResMut<Question>,
    document: Res<Document>,
    mut browser: Local<Option<FileDialog>>,
    mut files: EventWriter<FileRequest>,
    mut machine: EventWriter<MachineRequest>,
    worker: Res<Worker>,
) {
    if question.is_changed() {
        *browser = browser_for(&question, &document);
    }
    let Some(dialog) = &mut *browser else {
        return;
    };
    // Left to itself, the dialog spends the first Escape on leaving the name field.
    let escaped = gui
        .ctx()
        .input(|input| input.key_pressed(egui::Key::Escape));
    match (dialog.update(&gui.ctx()).state(), question.clone()) {
        (DialogState::Open, _) if !escaped => return,
        (DialogState::Picked(path), Question::SavePath(then)) if path.extension().is_none() => {
            // The dialog asked about replacing the name as typed, not this one.
            let whole = path.with_extension("ron");
            if whole.exists() {
                dialog.config_mut().default_file_name = whole
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                return dialog.save_file();
            }
            files.write(FileRequest::Save(Some(whole), then));
        }
        (DialogState::Picked(path), Question::SavePath(then)) => {
            _ = files.write(FileRequest::Save(Some(path), then))
        }
        (DialogState::Picked(path), Question::OpenPath) => {
            _ = files.write(FileRequest::Open(Source::File(path)))
        }
        (DialogState::Picked(path), Question::PastePath) => {
            _ = files.write(FileRequest::Paste(path))
        }
        (DialogState::Picked(path), Question::VcdPath) => debugger::export_vcd(&worker, path),
        (DialogState::Picked(path), _) => _ = machine.write(MachineRequest::Load(path)),
        _ => {}
    }
    *browser = None;
    *question = Question::None;
}

fn browser_for(question: &Question, document: &Document) -> Option<FileDialog> {
    let mut dialog = FileDialog::new()
        .default_size([760.0, 440.0])
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
    if let Some(folder) = document.path.as_deref().and_then(Path::parent) {
        dialog = dialog.initial_directory(folder.to_owned());
    }
    let builds = |dialog: FileDialog| {
        dialog
            .add_file_filter("Builds", Arc::new(formats::names_build))
            .default_file_filter("Builds")
    };
    let mut dialog = match question {
        Question::OpenPath => builds(dialog).title("Open a build"),
        Question::PastePath => builds(dialog).title("Paste a build"),
        Question::ProgramPath => dialog.title("Load a program (.bin, .elf or hex text)"),
        Question::SavePath(_) => dialog
            .title("Save as (.ron, .mcpack, .mcstructure, .schem, .litematic, .nbt, .wld or .TEditSch)")
            .default_file_name(&suggested_name(document)),
        Question::VcdPath => dialog
            .title("Export the waveforms")
            .default_file_name("waves.vcd"),
        _ => return None,
    };
    match question {
        Question::SavePath(_) | Question::VcdPath => dialog.save_file(),
        _ => dialog.pick_file(),
    }
    Some(dialog)
}

fn suggested_name(document: &Document) -> String {
    match &document.path {
        Some(path) if formats::can_save(path) => document.title.clone(),
        Some(_) => PathBuf::from(&document.title)
            .with_extension("ron")
            .display()
            .to_string(),
        None => {
            document
                .title
                .to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "-")
                + ".ron"
        }
    }
}
