//! Laying out a flat build.

use crate::world::{
    Block, Build, ChunkPos, Grid, Label, Pos, Region, Wires,
    terraria::{Junction, Tile, TileId},
};

/// A cell on layer 0, across and down.
pub(super) type At = (i32, i32);

pub(super) fn pos((x, z): At) -> Pos {
    Pos::flat(x, z)
}

/// A build in the making.
#[derive(Default)]
pub(super) struct Plan {
    grid: Grid,
    labels: Vec<Label>,
}

impl Plan {
    pub fn put(&mut self, at: At, block: impl Into<Block>) -> Pos {
        self.grid.set_block(pos(at), block);
        pos(at)
    }

    pub fn switch(&mut self, at: At) -> Pos {
        self.put(at, Tile::new(TileId::SWITCH))
    }

    /// A torch that is out, to show a bit.
    pub fn torch(&mut self, at: At) -> Pos {
        self.put(at, Tile::new(TileId::TORCH).switched(false))
    }

    /// A quarter-second timer that is off.
    pub fn timer(&mut self, at: At) -> Pos {
        self.put(at, block("timer period=0.25s"))
    }

    /// Draws rows of characters. Those that are not in the legend leave their cells alone.
    pub fn stamp(&mut self, (left, top): At, rows: &[&str], legend: &[(char, Block)]) {
        for (z, row) in (top..).zip(rows) {
            for (x, sign) in (left..).zip(row.chars()) {
                if let Some(&(_, block)) = legend.iter().find(|&&(known, _)| known == sign) {
                    self.put((x, z), block);
                }
            }
        }
    }

    /// Lays wire along straight legs. It joins wire that it meets at an end or a corner, and
    /// crosses any other through a junction box.
    pub fn wire(&mut self, wires: impl Into<Wires>, path: &[At]) {
        let wires = wires.into();
        for leg in path.windows(2) {
            let ends = [pos(leg[0]), pos(leg[1])];
            for at in Region::between(ends[0], ends[1]).positions() {
                let mut cell = *self.grid.get(at);
                if cell.wires.intersects(wires) && !ends.contains(&at) {
                    cell.block = Tile::from(Junction::Cross).into();
                }
                self.grid.set(at, cell.with_wires(wires));
            }
        }
    }

    /// Fills the rows below a band of whole chunks with copies that share its memory.
    pub fn repeat_downwards(&mut self, top: i32, height: i32, times: i32) {
        let in_band = |at: &ChunkPos| (top..top + height).contains(&at.region().min.z);
        let chunks = self.grid.chunks().filter(|(at, _)| in_band(at));
        let band: Vec<_> = chunks.map(|(at, chunk)| (at, chunk.clone())).collect();
        for (at, chunk) in band {
            for copy in 1..times {
                let corner = at.region().min + Pos::flat(0, copy * height);
                self.grid.set_chunk(ChunkPos::of(corner), &chunk);
            }
        }
    }

    pub fn label(&mut self, at: At, text: &str) {
        self.labels.push(Label {
            text: text.to_owned(),
            at: pos(at),
            to: None,
        });
    }

    /// Names a region, so that a profile can say how much work it does.
    pub fn region(&mut self, from: At, to: At, name: &str) {
        self.labels.push(Label {
            text: name.to_owned(),
            at: pos(from),
            to: Some(pos(to)),
        });
    }

    pub fn finish(mut self, name: &str) -> Build {
        self.grid.compact();
        Build {
            name: name.to_owned(),
            // A schematic starts at its corner, so this keeps positions as the machine file has them.
            extent: self
                .grid
                .bounds()
                .map(|bounds| bounds.union(Pos::default().into())),
            labels: self.labels,
            ..self.grid.into()
        }
    }
}

/// A block by its text form.
pub(super) fn block(text: &str) -> Block {
    text.parse()
        .expect("the generators spell their blocks correctly")
}
