//! Cells as people type them: a picture of each layer, single cells, and paths of wire.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};

use super::{legend, values::Entries};
use crate::{
    formats::{
        canvas::Canvas,
        error::{Cause, Result},
        limits,
    },
    world::{Cell, Colour, Dir, Grid, Pos, Region, Wires},
};

/// Pictures that would be wider than this, or mostly blank, give way to a list of cells.
const WIDEST: i32 = 1000;
const MOST_CHARACTERS: u64 = 500_000;

/// A wire's corners, joined by straight legs.
pub type Path = Vec<Corner>;

/// A position, written as Terraria's `(X, Y)` if it is on layer 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Corner(Pos);

impl Serialize for Corner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Pos { x, y: 0, z } => (x, z).serialize(serializer),
            pos => pos.serialize(serializer),
        }
    }
}

#[derive(Default)]
pub struct Drawing {
    /// The position of the first character of picture 0.
    pub origin: Pos,
    pub legend: Entries<char, Cell>,
    pub layers: Entries<i32, Vec<String>>,
    pub cells: Entries<Pos, Cell>,
    /// Doors and other things of several cells, each given by its first.
    pub objects: Entries<Pos, Cell>,
    pub wires: Entries<Colour, Vec<Path>>,
}

/// Reading.
impl Drawing {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<()> {
        for (&layer, rows) in &self.layers.0 {
            self.paint_layer(layer, rows, canvas)?;
        }
        for (&pos, &cell) in &self.cells.0 {
            canvas.update(pos, |_| cell)?;
        }
        for (&at, &cell) in &self.objects.0 {
            for (pos, block) in cell.block.footprint(at) {
                canvas.update(pos, |_| cell.with_block(block))?;
            }
        }
        let mut length = 0;
        for (&colour, paths) in &self.wires.0 {
            for leg in paths.iter().flat_map(legs) {
                let leg =
                    leg.map_err(|problem| Cause::mistake(format!("{colour} wire"), problem))?;
                length += leg.volume();
                limits::WIRE_PATHS.check(length)?;
                leg.positions()
                    .try_for_each(|pos| canvas.update(pos, |cell| cell.with_wires(colour)))?;
            }
        }
        Ok(())
    }

    fn paint_layer(&self, layer: i32, rows: &[String], canvas: &mut Canvas) -> Result<()> {
        let y = self.origin.y.saturating_add(layer);
        for (row, text) in (0..).zip(rows) {
            for (column, symbol) in (0..).zip(text.chars()) {
                let own = self.legend.0.get(&symbol);
                let &cell = own.or(legend::built_in().get(&symbol)).ok_or_else(|| {
                    Cause::mistake(
                        format!("layer {layer}, row {}, character {}", row + 1, column + 1),
                        format!("{symbol:?} is not in the legend"),
                    )
                })?;
                if !cell.is_empty() {
                    let pos = Pos::new(self.origin.x + column, y, self.origin.z + row);
                    canvas.update(pos, |_| cell)?;
                }
            }
        }
        Ok(())
    }
}

/// The straight stretches of a path. A path of one corner is a single cell.
fn legs(path: &Path) -> impl Iterator<Item = Result<Region, String>> {
    let corners = path.first().into_iter().chain(path);
    corners.tuple_windows().map(|(&Corner(from), &Corner(to))| {
        if from.y == to.y && (from.x == to.x || from.z == to.z) {
            Ok(Region::between(from, to))
        } else {
            Err(format!("{from:#} to {to:#} is not along a row or a column"))
        }
    })
}

/// Writing.
impl Drawing {
    pub fn of(grid: &Grid) -> Self {
        let without_wires = |&cell: &Cell| Cell {
            wires: Wires::empty(),
            ..cell
        };
        let cells: BTreeMap<Pos, Cell> = grid
            .find(|cell| !without_wires(cell).is_empty())
            .map(|(pos, cell)| (pos, without_wires(cell)))
            .collect();
        let mut drawing = Self::default();
        drawing.draw(cells);
        for colour in Colour::ALL {
            let wired = grid.find(|cell| cell.wires.has(colour));
            let paths = trace(&wired.map(|(pos, _)| pos).collect());
            drawing
                .wires
                .0
                .extend((!paths.is_empty()).then_some((colour, paths)));
        }
        drawing
    }

    fn draw(&mut self, cells: BTreeMap<Pos, Cell>) {
        let frame = picture_frame(&cells);
        let symbols = legend::choose(cells.values().copied().filter(|_| frame.is_some()));
        let Region { min, max } = frame.unwrap_or(Pos::default().into());
        self.origin = Pos::flat(min.x, min.z);
        let blank_row = vec![legend::BLANK; (max.x - min.x + 1) as usize];
        let mut pictures = BTreeMap::<i32, Vec<Vec<char>>>::new();
        for (pos, cell) in cells {
            let Some(&symbol) = symbols.get(&cell) else {
                self.cells.0.insert(pos, cell);
                continue;
            };
            self.legend.0.insert(symbol, cell);
            let rows = pictures.entry(pos.y).or_default();
            let row = (pos.z - min.z) as usize;
            rows.resize_with(rows.len().max(row + 1), || blank_row.clone());
            rows[row][(pos.x - min.x) as usize] = symbol;
        }
        for (layer, rows) in pictures {
            let rows = rows.iter().map(String::from_iter).collect();
            self.layers.0.insert(layer, rows);
        }
    }
}

/// The box that pictures of these cells would cover, if they are worth drawing.
fn picture_frame(cells: &BTreeMap<Pos, Cell>) -> Option<Region> {
    let mut frame = cells.keys().map(|&pos| pos.into()).reduce(Region::union)?;
    // A build near the origin is drawn from there, so that rows and columns count as positions do.
    for edge in [&mut frame.min.x, &mut frame.min.z] {
        if (0..=8).contains(edge) {
            *edge = 0;
        }
    }
    let size = frame.size();
    let layers = cells.keys().map(|pos| pos.y).unique().count() as u64;
    let characters = size.x as u64 * size.z as u64 * layers;
    let worth = MOST_CHARACTERS.min(2000 + 100 * cells.len() as u64);
    (size.x <= WIDEST && characters <= worth).then_some(frame)
}

/// Paths that cover exactly these cells. Each starts at the first cell left, and takes the longest
/// straight leg over new cells for as long as there is one.
fn trace(wired: &BTreeSet<Pos>) -> Vec<Path> {
    let mut left = wired.clone();
    let mut paths = Vec::new();
    while let Some(mut end) = left.pop_first() {
        let mut path = vec![Corner(end)];
        loop {
            let legs = Dir::HORIZONTAL.map(|dir| {
                std::iter::successors(Some(end.step(dir)), |pos| Some(pos.step(dir)))
                    .take_while(|pos| left.contains(pos))
                    .collect_vec()
            });
            let leg = legs.into_iter().max_by_key(Vec::len).unwrap_or_default();
            let Some(&corner) = leg.last() else { break };
            leg.iter().for_each(|pos| _ = left.remove(pos));
            end = corner;
            path.push(Corner(corner));
        }
        paths.push(path);
    }
    paths
}
