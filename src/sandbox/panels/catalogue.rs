//! Everything that the palette offers, with its name and a line on what it does.

use std::sync::LazyLock;

use bevy_egui::egui::Ui;

use crate::{
    sandbox::{Tool, words},
    workbench::editing::Brush,
    world::{
        Block,
        minecraft::Part,
        terraria::{Behaviour, KINDS, Tile},
    },
};

pub(super) struct Entry {
    pub tool: Tool,
    pub name: String,
    pub blurb: String,
}

/// The palette's sections, each with its title.
pub(super) static SECTIONS: LazyLock<Vec<(String, Vec<Entry>)>> = LazyLock::new(|| {
    let listed: Vec<(String, Vec<(String, String, String)>)> =
        ron::from_str(include_str!("../../../assets/palette.ron")).expect("the palette is tested");
    let entry = |(text, name, blurb): (String, _, _)| Entry {
        tool: tool_named(&text).expect("the palette is tested"),
        name,
        blurb,
    };
    let titles = [
        "Redstone",
        "Redstone outputs",
        "Containers and rails",
        "Blocks that change",
    ];
    let redstone = titles.map(|title| {
        let entries = Part::palette().filter(|&(_, section)| section == title);
        let entries =
            entries.map(|((text, name, blurb), _)| (text.into(), name.into(), blurb.into()));
        (title.to_owned(), entries.collect())
    });
    let mut sections: Vec<(_, Vec<_>)> = (redstone.into_iter().chain(listed))
        .map(|(title, entries)| (title, entries.into_iter().map(entry).collect()))
        .collect();

    let is_listed = |block| {
        sections
            .iter()
            .flat_map(|(_, entries)| entries)
            .any(|entry| entry.is_kind_of(block))
    };
    let others = KINDS
        .iter()
        .map(|kind| Tile::new(kind.id))
        .filter(|&tile| !tile.id.is_custom() && !is_listed(tile.into()))
        .map(|tile| Entry {
            tool: Block::from(tile).into(),
            name: title(tile.into()),
            blurb: blurb(tile.behaviour()).to_owned(),
        });
    sections.push(("More Terraria tiles".to_owned(), others.collect()));
    sections
});

fn tool_named(text: &str) -> Option<Tool> {
    Some(match text.split_once(' ') {
        Some(("wire", colour)) => Tool::Brush(Brush::Wire(colour.parse().ok()?)),
        Some(("marker", kind)) => Tool::Marker(kind.parse().ok()?),
        _ if text == "actuator" => Tool::Brush(Brush::Actuator),
        _ => text.parse::<Block>().ok()?.into(),
    })
}

impl Entry {
    fn is_kind_of(&self, block: Block) -> bool {
        match (self.tool, block) {
            (Tool::Brush(Brush::Block(Block::Minecraft(own))), Block::Minecraft(other)) => {
                own.appearance.name() == other.appearance.name()
            }
            (Tool::Brush(Brush::Block(Block::Terraria(own))), Block::Terraria(other)) => {
                own.id == other.id
            }
            _ => false,
        }
    }
}

/// A tool's own entry, or else that of the same block in another state.
fn entry(tool: Tool) -> Option<&'static Entry> {
    let entries = || SECTIONS.iter().flat_map(|(_, entries)| entries);
    entries()
        .find(|entry| entry.tool == tool)
        .or_else(|| match tool {
            Tool::Brush(Brush::Block(block @ Block::Minecraft(_))) => {
                entries().find(|entry| entry.is_kind_of(block))
            }
            _ => None,
        })
}

/// A block's name as words.
pub(super) fn title(block: Block) -> String {
    let mut words = words::name_of(block);
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

pub(super) fn name(tool: Tool) -> String {
    match (entry(tool), tool) {
        (Some(entry), _) => entry.name.clone(),
        (None, Tool::Brush(Brush::Block(block))) => title(block),
        (None, other) => format!("{other:?}"),
    }
}

pub(super) fn tooltip(ui: &mut Ui, tool: Tool) {
    ui.set_max_width(280.0);
    ui.strong(name(tool));
    if let Some(entry) = entry(tool) {
        ui.label(&entry.blurb);
    }
    if let Tool::Brush(Brush::Block(block)) = tool {
        ui.label(
            bevy_egui::egui::RichText::new(block.to_string())
                .monospace()
                .weak(),
        );
    }
}

fn blurb(behaviour: Behaviour) -> &'static str {
    use Behaviour::*;
    match behaviour {
        Switch(_) | Button | Detonator => "Sends a pulse. Click it.",
        Plate | WeightedPlate => {
            "Pulses when a marker is dropped on it, and when the last one leaves."
        }
        Sensor => "Pulses on day, night, a marker above it, or liquid.",
        Light(_) => "A light, which a pulse toggles.",
        Toggle(_) | ActiveStone => "A pulse toggles it.",
        ThreeWay => "A pulse steps it through three states.",
        Door | Trapdoor | TallGate => "A pulse opens or closes it.",
        Teleporter => "A pulse swaps its markers with those of another on the same wire.",
        Inlet | Outlet => "A pulse moves liquid from the inlets on a wire to the outlets.",
        Announcement => "A pulse shows its text. Click it to write that.",
        Cannon | Device | PerCellDevice => "A pulse sets it off, unless it is cooling down.",
        Explosive => "A pulse sets it off, and it is gone.",
        Track => "A pulse changes its points.",
        _ => "It ignores pulses.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::Toolbox;

    #[test]
    fn the_palette_offers_everything_on_the_first_hotbar() {
        for tool in Toolbox::default().slots {
            assert_eq!(entry(tool).map(|entry| entry.tool), Some(tool));
        }
    }
}
