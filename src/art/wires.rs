//! The four wires. Each keeps to its own lane and has its own pattern.

use itertools::iproduct;

use super::{
    SpriteId,
    look::Look,
    palette::{self, CLEAR, OUTLINE, Rgba, WHITE, faded, mix, shade},
    parts::side_sets,
    picture::Picture,
    tiles,
};
use crate::world::{
    Block, Colour, Dir, Grid, Pos, Wires,
    terraria::{Behaviour, Junction},
};

/// The diameter of the disc in which a tile hides the wires behind it.
const COVER_WIDTH: i32 = 13;

/// One colour's wire within one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Strand {
    colour: Colour,
    /// The sides that it leaves by, clockwise from north.
    sides: [bool; 4],
    route: Route,
    flash: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Route {
    /// Over the cell, with all its sides joined.
    Open,
    /// Behind a tile that must stay readable, so that only its ends show.
    Behind,
    /// Barely seen, over a pixel of a display.
    Faint,
    /// In pairs of sides.
    Through(Junction),
}

/// The sprite of one colour's wire in a cell, if it has one. It is bright while it `flash`es.
pub fn wire_sprite(grid: &Grid, pos: Pos, colour: Colour, flash: bool) -> Option<SpriteId> {
    let cell = grid.get(pos);
    if !cell.wires.has(colour) {
        return None;
    }
    let sides = Dir::HORIZONTAL.map(|side| grid.get(pos.step(side)).wires.has(colour));
    let route = route(cell.block);
    Some(
        Look::Wire(Strand {
            colour,
            sides,
            route,
            flash,
        })
        .sprite(),
    )
}

/// The flashing sprites of some of the wires in some cells.
pub fn bright_wires(
    grid: &Grid,
    cells: impl IntoIterator<Item = (Pos, Wires)>,
) -> impl Iterator<Item = (Pos, SpriteId)> {
    cells.into_iter().flat_map(move |(pos, wires)| {
        let colours = wires.colours();
        colours.filter_map(move |colour| Some((pos, wire_sprite(grid, pos, colour, true)?)))
    })
}

/// A crossing of wire, for a palette.
pub fn wire_icon(colour: Colour) -> SpriteId {
    let (sides, route, flash) = ([true; 4], Route::Open, false);
    Look::Wire(Strand {
        colour,
        sides,
        route,
        flash,
    })
    .sprite()
}

fn route(block: Block) -> Route {
    let Some(tile) = block.tile() else {
        return if block.roles().is_empty() {
            Route::Open
        } else {
            Route::Behind
        };
    };
    match tile.behaviour() {
        _ if let Some(junction) = tile.junction() => Route::Through(junction),
        _ if tiles::is_display(tile) => Route::Faint,
        _ if tile.size() != (1, 1) => Route::Open,
        Behaviour::Inert | Behaviour::Plate | Behaviour::WeightedPlate | Behaviour::Track => {
            Route::Open
        }
        _ => Route::Behind,
    }
}

impl Strand {
    /// The first of the two rows, and of the two columns, that it runs along.
    fn lane(self) -> i32 {
        2 + 3 * self.colour as i32
    }

    fn leaves_by(self, side: Dir) -> bool {
        Dir::HORIZONTAL
            .into_iter()
            .zip(self.sides)
            .any(|way| way == (side, true))
    }

    /// Whether the pixel is wire.
    fn covers(self, x: i32, y: i32) -> bool {
        // The wire is drawn with a brush two pixels square, around the point where its lanes cross.
        let brushed = |dx: i32, dy: i32| self.path(x - self.lane() - dx, y - self.lane() - dy);
        let at_edge = (2 * x - 15).pow(2) + (2 * y - 15).pow(2) > COVER_WIDTH.pow(2);
        let hidden = self.route == Route::Behind && self.sides != [false; 4] && !at_edge;
        !hidden && iproduct!(0..2, 0..2).any(|(dx, dy)| brushed(dx, dy))
    }

    fn path(self, x: i32, y: i32) -> bool {
        Dir::HORIZONTAL.into_iter().any(|side| {
            let towards = |side: Dir| x * side.offset().x + y * side.offset().z;
            let (along, across) = (towards(side), towards(side.clockwise()));
            match self.route {
                Route::Open | Route::Behind | Route::Faint => {
                    across == 0 && (along == 0 || along > 0 && self.leaves_by(side))
                }
                _ if !self.leaves_by(side) => false,
                // The upright channel passes under the level one.
                Route::Through(Junction::Cross) => {
                    across == 0 && along >= 3 * side.offset().z.abs()
                }
                Route::Through(junction) => {
                    let onward = towards(junction.partner(side));
                    across == 0 && along >= 3 || along > 0 && onward > 0 && along + onward == 3
                }
            }
        })
    }

    /// Red is solid, blue is dashed, green is chequered and yellow is striped.
    fn pattern(self, x: i32, y: i32) -> Rgba {
        let colour = palette::wire(self.colour);
        let by = match self.colour {
            Colour::Blue if (x / 4 + y / 4) % 2 == 0 => 0.5,
            Colour::Blue => -0.15,
            Colour::Green if (x + y) % 2 == 0 => -0.45,
            Colour::Yellow if (x + y) % 4 == 0 => -0.7,
            _ => 0.0,
        };
        if self.flash {
            mix(colour, WHITE, 0.75)
        } else {
            shade(colour, by)
        }
    }

    fn draw(self) -> Picture {
        Picture::tile(|x, y| {
            let (x, y) = (x as i32, y as i32);
            let beside = |dx, dy| self.covers(x + dx, y + dy);
            if self.route == Route::Faint {
                faded(
                    palette::wire(self.colour),
                    if self.covers(x, y) { 20 } else { 0 },
                )
            } else if self.covers(x, y) {
                self.pattern(x, y)
            } else if self.flash
                && [(0, 1), (1, 0), (0, -1), (-1, 0)]
                    .iter()
                    .any(|&(dx, dy)| beside(dx, dy))
            {
                faded(palette::wire(self.colour), 190)
            } else if beside(0, -1) || beside(-1, 0) {
                faded(OUTLINE, 150)
            } else {
                CLEAR
            }
        })
    }
}

pub(super) fn sprites() -> impl Iterator<Item = (Look, Picture)> {
    let routes = [Junction::Cross, Junction::TopLeft, Junction::TopRight].map(Route::Through);
    let routes = [Route::Open, Route::Behind, Route::Faint]
        .into_iter()
        .chain(routes);
    iproduct!([false, true], routes, Colour::ALL, side_sets()).map(
        |(flash, route, colour, sides)| {
            let strand = Strand {
                colour,
                sides,
                route,
                flash,
            };
            (Look::Wire(strand), strand.draw())
        },
    )
}
