//! What is under the pointer: its role, state and strength, its wire groups and its sources.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};
use itertools::Itertools;

use super::{Canvas, Gui, Pass, catalogue, theme};
use crate::{
    art::{self, SpriteId, palette},
    redstone,
    sandbox::{Frame, Pointer, View, WorkerApp, draw::Detail, driver::Rebuilt, tools::Drag},
    sim::Simulation,
    world::{
        Block, Cell, Placed, Pos, StateValue, Thing,
        minecraft::{Part, Strength},
    },
};

/// The most sources that the card lists; all are marked on the build.
const MOST_SOURCES: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.share::<Hovered>()
        .publish(inspect)
        .publish(trace_wires)
        .add_systems(Update, hover.in_set(Frame::Draw))
        .add_systems(
            EguiPrimaryContextPass,
            (
                highlight.in_set(Pass::Overlays),
                describe.in_set(Pass::Windows),
            ),
        );
}

#[derive(Resource, Clone, Default, PartialEq)]
struct Hovered(Option<Pos>);

#[derive(Resource, Clone, Default, PartialEq)]
pub(super) struct Inspection {
    pub placed: Placed,
    power: Strength,
    locked: bool,
    sources: Vec<Source>,
    loose: Vec<Thing>,
}

/// Something whose power reaches the hovered cell.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    pos: Pos,
    distance: u8,
    /// Its own, before the distance takes from it.
    strength: Strength,
}

/// The wires in sight of the groups that pass through the hovered cell.
#[derive(Resource, Clone, Default, PartialEq)]
struct Groups(Vec<(Pos, SpriteId)>);

fn hover(pointer: Res<Pointer>, drag: Res<Drag>, mut hovered: ResMut<Hovered>) {
    hovered.0 = pointer.cell.filter(|_| !drag.is_active());
}

fn inspect(sim: Res<Simulation>, hovered: Res<Hovered>) -> Inspection {
    let Some(pos) = hovered.0 else {
        return Inspection::default();
    };
    let sources = redstone::sources(sim.ecs(), pos).into_iter();
    Inspection {
        placed: sim.placed(pos),
        power: sim.power(pos),
        locked: redstone::is_locked(sim.ecs(), pos),
        loose: Vec::from_iter(sim.bodies().filter(|it| it.at == pos).map(|it| it.thing)),
        sources: sources
            .map(|(pos, distance)| Source {
                pos,
                distance,
                strength: sim.power(pos),
            })
            .collect(),
    }
}

fn trace_wires(
    mut sim: ResMut<Simulation>,
    hovered: Res<Hovered>,
    view: Res<View>,
    detail: Res<Detail>,
    rebuilt: Res<Rebuilt>,
    mut groups: Local<Groups>,
) -> Groups {
    if hovered.is_changed() || view.is_changed() || rebuilt.is_changed() {
        groups.0.clear();
        if let (Some(pos), Detail::Near) = (hovered.0, *detail) {
            let sim = sim.bypass_change_detection();
            for colour in (sim.grid().get(pos).wires - view.hidden).colours() {
                let cells = sim.wire_group(pos, colour, view.cells(0.0)).into_iter();
                let cells = cells.map(|pos| (pos, colour.into()));
                groups.0.extend(art::bright_wires(sim.grid(), cells));
            }
        }
    }
    groups.clone()
}

fn highlight(canvas: Canvas, groups: Res<Groups>, inspection: Res<Inspection>) {
    canvas.tiles(groups.0.iter().copied());
    for &Source {
        pos,
        distance,
        strength,
    } in &inspection.sources
    {
        let colour = if strength.less(distance).is_on() {
            theme::ACCENT
        } else {
            theme::MUTED
        };
        let text = match pos.y - canvas.view.layer {
            0 => distance.to_string(),
            layers => format!("{distance} {}", if layers > 0 { "⏶" } else { "⏷" }),
        };
        canvas.outline(pos, colour);
        canvas.tag(canvas.rect(pos).right_top(), text, colour);
    }
}

fn describe(gui: Gui, inspection: Res<Inspection>, view: Res<View>, pointer: Res<Pointer>) {
    if inspection.placed.cell.is_empty() && inspection.loose.is_empty() {
        return;
    }
    // The card takes the left corner that the pointer is further from.
    let area = view.area().inflate(-10.0);
    let in_the_way = pointer
        .at
        .is_some_and(|at| at.x < area.min.x + 340.0 && at.y > area.center().y);
    let (pivot, y) = if in_the_way {
        (egui::Align2::LEFT_TOP, area.min.y)
    } else {
        (egui::Align2::LEFT_BOTTOM, area.max.y)
    };
    let card = egui::Area::new("inspector".into())
        .pivot(pivot)
        .fixed_pos([area.min.x, y])
        .interactable(false);
    card.fade_in(false).show(&gui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(250.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 16.0;
            heading(&gui, ui, &inspection);
            facts(ui, &inspection);
        });
    });
}

fn heading(gui: &Gui, ui: &mut Ui, inspection: &Inspection) {
    let block = inspection.placed.cell.block;
    if block == Block::Air {
        return;
    }
    ui.horizontal(|ui| {
        ui.add(gui.sprite(art::icon(block), 2.0));
        ui.vertical(|ui| {
            ui.strong(catalogue::title(block));
            let roles = block
                .roles()
                .iter_names()
                .map(|(name, _)| name.to_lowercase())
                .join(", ");
            ui.label(
                RichText::new(if roles.is_empty() {
                    "no role of its own"
                } else {
                    &roles
                })
                .small()
                .weak(),
            );
        });
    });
    ui.add_space(3.0);
}

fn fact(ui: &mut Ui, name: &str, value: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let used = ui.weak(name).rect.width();
        ui.add_space(58.0 - used);
        value(ui);
    });
}

fn in_words(key: &str, value: &StateValue) -> String {
    let words = match (key, value) {
        ("on", StateValue::Flag(false)) => "off".to_owned(),
        (_, StateValue::Flag(true)) => key.to_owned(),
        (_, StateValue::Flag(false)) => format!("not {key}"),
        ("state" | "kind", _) => value.to_string(),
        _ => format!("{key} {value}"),
    };
    words.replace('_', " ")
}

fn states(cell: &Cell, locked: bool) -> String {
    let states = cell.block.states().into_iter();
    let states = states.filter(|(key, _)| !key.starts_with("frame_"));
    let flags = [
        locked.then_some("locked"),
        cell.actuator.then_some("has an actuator"),
        cell.actuated.then_some("actuated"),
    ];
    states
        .map(|(key, value)| in_words(&key, &value))
        .chain(flags.into_iter().flatten().map(str::to_owned))
        .join(", ")
}

fn list_sources(sources: &[Source]) -> String {
    let (listed, rest) = sources.split_at(sources.len().min(MOST_SOURCES));
    listed
        .iter()
        .map(
            |Source {
                 distance, strength, ..
             }| format!("strength {strength}, distance {distance}"),
        )
        .chain((!rest.is_empty()).then(|| format!("and {} more", rest.len())))
        .join("\n")
}

fn facts(ui: &mut Ui, inspection: &Inspection) {
    let Inspection {
        placed: Placed { cell, data },
        power,
        locked,
        sources,
        loose,
    } = inspection;
    let mut row = |name: &str, text: String| {
        if !text.is_empty() {
            fact(ui, name, |ui| _ = ui.add(egui::Label::new(text).wrap()));
        }
    };
    row("State", states(cell, *locked));
    if cell.block.part().is_some() && (cell.block.is_circuit() || power.is_on()) {
        row("Strength", format!("{power} of {}", Strength::MAX));
    }
    row("Sources", list_sources(sources));
    if let Some(data) = data {
        row(
            "Holds",
            data.items
                .iter()
                .take(9)
                .map(|stack| format!("{} {}", stack.count, stack.label()))
                .join(", "),
        );
        let counters = cell
            .block
            .part()
            .into_iter()
            .flat_map(Part::counters)
            .zip(data.counters);
        let running = counters.filter(|&(_, count)| count > 0);
        row(
            "Work",
            running
                .map(|(meaning, count)| format!("{count} {meaning}"))
                .join("\n"),
        );
        row(
            "Text",
            data.text
                .iter()
                .flat_map(|text| text.chars().take(200))
                .collect(),
        );
    }
    row("Loose", loose.iter().take(9).join(", "));
    let items = data.as_ref().map_or(&[][..], |data| &data.items);
    if let Some(gap) = cell.block.minecraft().and_then(|block| block.gap(items)) {
        row("Limit", format!("Not simulated: {gap}"));
    }
    if let Some(liquid) = cell.liquid {
        row(
            "Liquid",
            format!("{}, {} of 255", liquid.kind, liquid.amount),
        );
    }
    if cell.scenery.wall != 0 {
        row("Wall", cell.scenery.wall.to_string());
    }
    if !cell.wires.is_empty() {
        fact(ui, "Wires", |ui| {
            for colour in cell.wires.colours() {
                ui.colored_label(
                    theme::tone(palette::mix(palette::wire(colour), palette::TEXT, 0.3)),
                    colour.to_string(),
                );
            }
        });
    }
}
