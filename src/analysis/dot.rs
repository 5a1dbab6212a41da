//! A build's circuits in Graphviz's DOT language.

use std::io::{self, Write};

use itertools::Itertools;

use super::place;
use crate::{
    redstone::{Edge, Port},
    sim::Simulation,
    wiring::graph::{self, Contact, Flow},
    world::{Pos, Roles},
};

/// Far more than Graphviz can lay out.
const MOST_WIRED_TILES: usize = 1_000_000;

/// Writes every redstone component but dust, which is the weight of the edges, and every wired tile
/// with the wire groups between them. A gate stands for its lamps too.
pub fn write_dot(out: &mut dyn Write, sim: &Simulation) -> io::Result<()> {
    let wired = sim.grid().count(graph::is_contact);
    if wired > MOST_WIRED_TILES {
        return Err(io::Error::other(format!(
            "a graph has at most {MOST_WIRED_TILES} wired tiles, and this build has {wired}"
        )));
    }
    let (redstone, contacts) = (sim.redstone_graph(), graph::contacts(sim.ecs()));
    writeln!(
        out,
        "digraph {} {{\n    rankdir=LR;",
        quoted([sim.name().to_owned()])
    )?;
    let wired = contacts.iter().map(|contact| contact.tile);
    write_tiles(
        out,
        sim,
        redstone.iter().map(|node| node.pos).chain(wired).unique(),
    )?;
    for node in &redstone {
        for Edge {
            from,
            port,
            distance,
        } in &node.inputs
        {
            let (note, style) = match port {
                Port::Main => (String::new(), "solid"),
                _ => (format!(" {port}"), "dashed"),
            };
            let (from, to) = (id(*from), id(node.pos));
            writeln!(
                out,
                "    {from} -> {to} [label=\"{distance}{note}\", style={style}];"
            )?;
        }
    }
    for Contact { group, colour, .. } in contacts.iter().unique_by(|contact| contact.group) {
        writeln!(
            out,
            "    wire{group} [shape=point, width=0.15, color={colour}];"
        )?;
    }
    for Contact {
        tile,
        flow,
        colour,
        group,
    } in contacts
    {
        let tile = id(tile);
        match flow {
            Flow::Out => writeln!(out, "    {tile} -> wire{group} [color={colour}];")?,
            Flow::In => writeln!(out, "    wire{group} -> {tile} [color={colour}];")?,
            Flow::Faulty => writeln!(
                out,
                "    wire{group} -> {tile} [color={colour}, style=dashed];"
            )?,
        }
    }
    writeln!(out, "}}")
}

fn write_tiles(
    out: &mut dyn Write,
    sim: &Simulation,
    tiles: impl Iterator<Item = Pos>,
) -> io::Result<()> {
    let captions = sim.labels().iter().filter(|label| label.to.is_none());
    let captions = captions
        .map(|label| (label.at, label.text.clone()))
        .into_group_map();
    for pos in tiles {
        let block = sim.cell(pos).block;
        let is_gate = block.tile().is_some_and(|tile| tile.gate().is_some());
        let shape = match block.roles() {
            roles if is_gate || roles.contains(Roles::CAPACITOR) => "box",
            roles if roles.intersects(Roles::PRODUCER | Roles::TRIGGER) => "invhouse",
            _ => "ellipse",
        };
        let caption = captions.get(&pos).into_iter().flatten().cloned();
        let label = quoted(caption.chain([block.to_string(), place(sim.grid(), pos)]));
        writeln!(out, "    {} [label={label}, shape={shape}];", id(pos))?;
    }
    Ok(())
}

fn id(pos: Pos) -> String {
    quoted([pos.to_string()])
}

/// Lines of any text as one DOT string.
fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let escape = |line: String| {
        line.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
            .replace(char::is_control, " ")
    };
    format!("\"{}\"", lines.into_iter().map(escape).join("\\n"))
}
