//! The searchable list of everything that can be placed.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};
use itertools::Itertools;

use super::{
    Dialog, Gui, Pass,
    catalogue::{self, Entry, SECTIONS},
    gui::{entered, field},
    showing,
};
use crate::{
    sandbox::{Control, Tool, Toolbox},
    world::Block,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        palette
            .run_if(showing(Control::Palette))
            .in_set(Pass::Windows),
    );
}

fn palette(
    mut gui: Gui,
    mut dialog: ResMut<Dialog>,
    mut toolbox: ResMut<Toolbox>,
    mut query: Local<String>,
) {
    let mut chosen = None;
    let open = gui.dialog("Tiles", 790.0, |gui, ui| {
        field(ui, &mut query, "Search, or type any block's name");
        let height = (ui.ctx().screen_rect().height() - 200.0).min(760.0);
        let list = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height);
        list.show(ui, |ui| {
            if query.trim().is_empty() {
                for (title, entries) in SECTIONS.iter() {
                    chosen = chosen.or(section(
                        gui,
                        ui,
                        title,
                        entries.iter().map(|entry| entry.tool),
                        None,
                    ));
                }
            } else {
                let found = search(&query);
                let best = found.first().copied();
                let title = best.map_or("Nothing matches".to_owned(), |tool| {
                    format!("Enter takes: {}", catalogue::name(tool))
                });
                chosen = section(gui, ui, &title, found.into_iter(), best)
                    .or(best.filter(|_| entered(ui)));
            }
        });
    });
    if let Some(tool) = chosen {
        toolbox.take(tool);
    }
    if !open || chosen.is_some() {
        dialog.0 = None;
        query.clear();
    }
}

/// Shows some tools, and returns the one clicked.
fn section(
    gui: &Gui,
    ui: &mut Ui,
    title: &str,
    tools: impl Iterator<Item = Tool>,
    best: Option<Tool>,
) -> Option<Tool> {
    ui.add_space(4.0);
    ui.weak(title);
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        for tool in tools {
            if gui
                .slot(ui, tool, best == Some(tool))
                .on_hover_ui(|ui| catalogue::tooltip(ui, tool))
                .clicked()
            {
                clicked = Some(tool);
            }
        }
    });
    clicked
}

/// The tools that have every word of a query, best first. Failing those, the block that it spells.
fn search(query: &str) -> Vec<Tool> {
    let query = query.trim().to_lowercase().replace('_', " ");
    let rank = |entry: &Entry| {
        let name = entry.name.to_lowercase();
        let has_all = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        let tests = [
            name == query,
            has_all(&name),
            has_all(&format!("{name} {}", entry.blurb.to_lowercase())),
        ];
        tests.iter().position(|&passes| passes)
    };
    let entries = SECTIONS.iter().flat_map(|(_, entries)| entries);
    let found = entries
        .filter_map(|entry| Some((rank(entry)?, entry.tool)))
        .sorted_by_key(|&(rank, _)| rank);
    let mut tools = found.map(|(_, tool)| tool).collect_vec();
    if tools.is_empty() {
        let spelled = query.split_whitespace().join("_").parse::<Block>().ok();
        tools.extend(spelled.filter(|&block| block != Block::Air).map(Tool::from));
    }
    tools
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_name_comes_first_and_any_block_can_be_typed() {
        let best = |query| catalogue::name(search(query)[0]);
        assert_eq!(best(" PISTON "), "Piston");
        assert_eq!(best("xor"), "XOR gate");
        assert_eq!(best("purple wool"), "Purple wool");
    }
}
