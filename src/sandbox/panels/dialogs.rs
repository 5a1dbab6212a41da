//! Small dialogs: going to a cell, and stacking.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Dialog, Gui, Pass,
    gui::{entered, field, primary},
    showing,
};
use crate::{
    sandbox::{Control, Selection, View},
    workbench::editing::Edit,
    world::{Dir, Pos, Region},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            go_to.run_if(showing(Control::GoTo)),
            stack.run_if(showing(Control::Stack)),
        )
            .in_set(Pass::Windows),
    );
}

fn go_to(
    mut gui: Gui,
    mut dialog: ResMut<Dialog>,
    mut view: ResMut<View>,
    mut text: Local<String>,
) {
    let open = gui.dialog("Go to", 320.0, |_, ui| {
        field(ui, &mut text, "X Y, or X Y Z");
        match read_place(&text) {
            Ok(pos) => {
                if ui.add(primary(&format!("Go to {pos}"))).clicked() || entered(ui) {
                    view.go_to(pos);
                    ui.close();
                }
            }
            Err(why) => _ = ui.weak(why),
        }
    });
    if !open {
        dialog.0 = None;
        text.clear();
    }
}

/// A position as people type or paste it, with or without brackets and commas.
fn read_place(text: &str) -> Result<Pos, &'static str> {
    let numbers = text
        .split(|c: char| c.is_whitespace() || "(),".contains(c))
        .filter(|word| !word.is_empty());
    let pos = match numbers
        .map(str::parse)
        .collect::<Result<Vec<i32>, _>>()
        .as_deref()
    {
        Ok(&[x, z]) => Pos::flat(x, z),
        Ok(&[x, y, z]) => Pos::new(x, y, z),
        _ => return Err("Two numbers for Terraria, or three for Minecraft"),
    };
    Region::WORLD
        .contains(pos)
        .then_some(pos)
        .ok_or("That is outside the world")
}

fn stack(
    mut gui: Gui,
    mut dialog: ResMut<Dialog>,
    mut selection: ResMut<Selection>,
    mut edits: EventWriter<Edit>,
    mut choice: Local<Option<(Dir, u32)>>,
) {
    let (dir, times) = choice.get_or_insert((Dir::East, 1));
    let open = gui.dialog("Stack the selection", 360.0, |_, ui| {
        let Some(region) = selection.region() else {
            ui.label("Select something first.");
            return;
        };
        let ways = [
            (Dir::West, "Left"),
            (Dir::East, "Right"),
            (Dir::North, "Up"),
            (Dir::South, "Down"),
            (Dir::Up, "Layers above"),
        ];
        if !selection.one_layer && !dir.is_horizontal() {
            *dir = Dir::East;
        }
        ui.horizontal(|ui| {
            for (way, name) in ways
                .into_iter()
                .filter(|(way, _)| selection.one_layer || way.is_horizontal())
            {
                ui.selectable_value(dir, way, name);
            }
        });
        ui.add(
            egui::Slider::new(times, 1..=1024)
                .logarithmic(true)
                .text("more copies"),
        );
        if ui.add(primary("Stack")).clicked() || entered(ui) {
            let edit = Edit::Stack(region, *dir, *times);
            selection.follow(&edit);
            edits.write(edit);
            ui.close();
        }
    });
    if !open {
        dialog.0 = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_read_as_messages_print_it() {
        assert_eq!(read_place("(3194, 153)"), Ok(Pos::flat(3194, 153)));
        assert_eq!(read_place(" -4\t2 7"), Ok(Pos::new(-4, 2, 7)));
        assert!(read_place("1 -9999 1").is_err() && read_place("1").is_err());
    }
}
