//! The redstone graph in Graphviz's DOT language.

use std::io::{self, Write};

use itertools::Itertools;

use crate::{
    redstone::{Edge, GraphNode, Port},
    sim::Simulation,
    world::{Pos, Roles},
};

/// Writes every component but dust, which is the weight of the edges.
pub fn write_dot(out: &mut dyn Write, sim: &Simulation) -> io::Result<()> {
    let captions = sim.labels().iter().filter(|label| label.to.is_none());
    let captions = captions
        .map(|label| (label.at, label.text.clone()))
        .into_group_map();
    let id = |pos: Pos| quoted([pos.to_string()]);
    writeln!(
        out,
        "digraph {} {{\n    rankdir=LR;",
        quoted([sim.name().to_owned()])
    )?;
    for GraphNode { pos, block, inputs } in sim.redstone_graph() {
        let shape = match block.roles() {
            roles if roles.contains(Roles::PRODUCER) => "invhouse",
            roles if roles.contains(Roles::CAPACITOR) => "box",
            _ => "ellipse",
        };
        let caption = captions.get(&pos).into_iter().flatten().cloned();
        let label = quoted(caption.chain([block.to_string(), pos.to_string()]));
        writeln!(out, "    {} [label={label}, shape={shape}];", id(pos))?;
        for Edge {
            from,
            port,
            distance,
        } in inputs
        {
            let (note, style) = match port {
                Port::Main => (String::new(), "solid"),
                _ => (format!(" {port}"), "dashed"),
            };
            writeln!(
                out,
                "    {} -> {} [label=\"{distance}{note}\", style={style}];",
                id(from),
                id(pos)
            )?;
        }
    }
    writeln!(out, "}}")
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
