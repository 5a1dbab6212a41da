//! Terraria's tiles, seen from the side. An object is drawn whole, then cut into cells.

use itertools::iproduct;
use strum::VariantArray;

use super::{look::Look, palette::*, picture::Picture, sheet::Paint};
use crate::world::{
    Colour, Dir, Pos, Region, Wires,
    terraria::{Behaviour, GateKind, KINDS, Kind, Lamp, Tile, TileId},
};

/// Tiles that are one picture: their ids, the picture, its dye and its light.
#[rustfmt::skip]
const OBJECTS: &[(&[u16], &str, Rgba, Rgba)] = &[
    (&[21, 467], "big_chest", WOOD, GOLD), (&[441, 468], "big_chest", MAROON, GOLD),
    (&[55], "sign", WOOD, BARK), (&[425], "sign", NAVY, WHITE),
    (&[15], "chair", WOOD, GOLD), (&[497], "chair", WHITE, GOLD),
    (&[136], "switch", STONE, GREEN), (&[132], "big_lever", STONE, EMBER),
    (&[440], "gem_lock", GREY, EMBER), (&[411], "detonator", RED, GOLD),
    (&[442], "pad", TEAL, GOLD), (&[476], "pad", MOSS, GOLD), (&[428], "low_plate", MAGENTA, GOLD),
    (&[424], "junction_box", STONE, GOLD),
    (&[4], "terraria_torch", WOOD, rgb(0xffa030)),
    (&[33], "candle", GOLD, ORANGE), (&[49], "candle", NAVY, SKY), (&[174], "candle", SILVER, ORANGE),
    (&[372], "candle", WHITE, PINK), (&[646], "candle", PLUM, VIOLET), (&[149], "bauble", STONE, GREEN),
    (&[42], "lantern", SLATE, GOLD), (&[93], "lamp_post", WOOD, GOLD), (&[92], "lamp_post", SLATE, GOLD),
    (&[95], "orb", GOLD, EMBER), (&[126], "orb", STONE, WHITE), (&[564], "orb", SLATE, VIOLET),
    (&[35], "orb", MOSS, ORANGE), (&[100], "candelabra", GOLD, ORANGE),
    (&[173], "candelabra", SILVER, ORANGE), (&[34], "chandelier", GOLD, ORANGE),
    (&[215], "campfire", WOOD, ORANGE), (&[405], "fireplace", COPPER, ORANGE),
    (&[255, 262], "gemspark", STONE, VIOLET), (&[256, 263], "gemspark", STONE, GOLD),
    (&[257, 264], "gemspark", STONE, BLUE), (&[258, 265], "gemspark", STONE, GREEN),
    (&[259, 266], "gemspark", STONE, EMBER), (&[260, 267], "gemspark", STONE, WHITE),
    (&[261, 268], "gemspark", STONE, ORANGE),
    (&[130], "brick", STONE, GOLD), (&[131], "outline", STONE, GOLD),
    (&[546], "open_grate", STONE, GOLD), (&[557], "grate", STONE, GOLD),
    (&[139], "machine", WOOD, PINK), (&[565], "machine", SLATE, WHITE), (&[244], "machine", NAVY, SKY),
    (&[452], "machine", MAGENTA, GOLD), (&[455], "machine", PINK, GREEN), (&[335], "machine", RED, GOLD),
    (&[593], "volcano", SLATE, ORANGE), (&[594], "big_volcano", SLATE, ORANGE),
    (&[207], "fountain", STONE, SKY),
    (&[410], "monolith", SLATE, TEAL), (&[480], "monolith", MAROON, EMBER),
    (&[509], "monolith", PLUM, VIOLET), (&[657], "monolith", GREY, SKY), (&[658], "monolith", NAVY, PINK),
    (&[720], "monolith", SLATE, GREEN), (&[721], "monolith", COPPER, ORANGE),
    (&[725], "monolith", COAL, WHITE), (&[733], "machine", MAROON, EMBER),
    (&[219], "machine", GREY, GOLD), (&[642], "machine", MOSS, GREEN), (&[28], "orb", BROWN, COPPER),
    (&[356], "monolith", SAND, GOLD), (&[663], "monolith", SILVER, BLUE),
    (&[105], "statue", STONE, STONE), (&[531], "statue", GREY, ORANGE),
    (&[349], "statue", STONE, BLUE), (&[506], "statue", SAND, GREEN), (&[406], "chimney", COPPER, SILVER),
    (&[10], "big_door", WOOD, GOLD), (&[11], "open_door", WOOD, GOLD),
    (&[387], "hatch", WOOD, GOLD), (&[386], "open_hatch", WOOD, GOLD),
    (&[388], "tall_gate", WOOD, GOLD), (&[389], "open_tall_gate", WOOD, GOLD),
    (&[235], "teleporter", STONE, SKY), (&[142], "pump", NAVY, SKY), (&[143], "pump", COPPER, SKY),
    (&[443], "geyser", GREY, ORANGE), (&[209], "cannon", SLATE, GOLD), (&[212], "cannon", SILVER, GOLD),
    (&[338], "rocket", BLUE, GOLD), (&[216], "rocket", RED, GOLD), (&[314], "track", STONE, GOLD),
    (&[141], "explosives", RED, GOLD), (&[210], "mine", GREY, EMBER),
    (&[TileId::CUSTOM_TRIGGER.0], "pad", TEAL, WHITE), (&[TileId::CUSTOM_TOGGLEABLE.0], "gemspark", TEAL, WHITE),
    (&[TileId::CUSTOM_TRIGGERABLE.0], "outline", TEAL, WHITE),
];

const PLATES: [Rgba; 8] = [RED, GREEN, STONE, BROWN, BLUE, GOLD, COPPER, ORANGE];
const TRAPS: [Rgba; 6] = [SILVER, COPPER, EMBER, GOLD, SKY, VIOLET];
/// In the order of their periods: 1, 3, 5, 0.5 and 0.25 seconds.
const TIMERS: [Rgba; 5] = [GREEN, BLUE, VIOLET, ORANGE, RED];
#[rustfmt::skip]
const SENSORS: [(&str, Rgba); 7] = [
    ("sun", GOLD), ("moon", SKY), ("person", GREEN),
    ("drop", BLUE), ("drop", EMBER), ("drop", GOLD), ("drop", WHITE),
];

/// A catalogued tile, reduced to what its picture depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    id: TileId,
    /// A gate's kind, a timer's period, a plate's colour and the like.
    style: u8,
    /// Mostly 1 for on. A set of colours for the tiles that show four.
    state: u8,
}

/// How many styles and states of a tile are drawn.
fn variety(kind: &Kind) -> (usize, usize) {
    match kind.behaviour {
        Behaviour::Gate => (GateKind::VARIANTS.len(), Lamp::VARIANTS.len()),
        Behaviour::Lamp | Behaviour::ThreeWay => (1, 3),
        Behaviour::WireBulb | Behaviour::ColourPixelBox => (1, 16),
        Behaviour::Timer => (TIMERS.len(), 2),
        Behaviour::Sensor => (SENSORS.len(), 2),
        Behaviour::Plate => (PLATES.len(), 1),
        Behaviour::Door => (2, 1),
        _ if kind.id == TileId::TRAP => (TRAPS.len(), 2),
        // Their other state is another entry, with a picture of its own.
        Behaviour::ActiveStone | Behaviour::TallGate => (1, 1),
        _ => (1, 1 + usize::from(Tile::new(kind.id).is_on().is_some())),
    }
}

impl Pose {
    /// The pose of a tile, unless it is mere terrain.
    pub fn of(tile: Tile) -> Option<Self> {
        let kind = tile.id.kind().filter(|kind| !is_terrain(kind))?;
        let (column, row) = (tile.frame.column(), tile.frame.row());
        let on = i16::from(tile.is_on() == Some(true));
        let (style, state) = match kind.behaviour {
            Behaviour::Gate | Behaviour::Lamp => (row, column),
            Behaviour::WireBulb | Behaviour::ColourPixelBox => {
                (0, tile.lit_colours().bits().into())
            }
            Behaviour::Timer => (column, on),
            Behaviour::ThreeWay => (0, row / 3),
            Behaviour::Door => (column / 2 % 2, 0),
            _ if tile.id == TileId::TRAP => (row, column % 2),
            _ => (row, on),
        };
        let (styles, states) = variety(kind);
        Some(Self {
            id: tile.id,
            style: style.clamp(0, styles as i16 - 1) as u8,
            state: state.clamp(0, states as i16 - 1) as u8,
        })
    }

    fn object(self) -> Option<(&'static str, Paint)> {
        let &(_, name, dye, light) = OBJECTS.iter().find(|row| row.0.contains(&self.id.0))?;
        let brightness = match (self.behaviour(), self.state) {
            (Behaviour::Teleporter | Behaviour::Announcement, _) | (_, 1) => 1.0,
            (_, 0) => 0.0,
            // The last of three states.
            _ => 0.5,
        };
        Some((name, Paint::dyed(dye).shining(light).dimmed(brightness)))
    }

    fn behaviour(self) -> Behaviour {
        Tile::new(self.id).behaviour()
    }

    /// The light that each of its cells gives.
    pub fn glow(self) -> Option<Rgba> {
        let (width, height) = Tile::new(self.id).size();
        let (colour, intensity) = match self.behaviour() {
            _ if self.state == 0 => return None,
            Behaviour::Lamp if self.state == Lamp::On as u8 => (GOLD, 45),
            Behaviour::PixelBox => (CREAM, 30),
            Behaviour::Light(_) => (self.object()?.1.light, 30 + 100 / (width * height) as u8),
            _ if is_display(Tile::new(self.id)) => (self.object()?.1.light, 60),
            _ => return None,
        };
        Some(faded(colour, intensity))
    }

    fn draw(self) -> Picture {
        let (style, on) = (usize::from(self.style), self.state > 0);
        let colours = Wires::from_bits_truncate(self.state);
        match (self.behaviour(), self.object()) {
            (Behaviour::Gate, _) => gate(GateKind::VARIANTS[style], self.logic_state()),
            (Behaviour::Lamp, _) => logic_lamp(self.logic_state()),
            (Behaviour::WireBulb, _) => wire_bulb(colours),
            (Behaviour::ColourPixelBox, _) => screen_pixel(pixel(colours)),
            (Behaviour::PixelBox, _) => screen_pixel(if on { CREAM } else { COAL }),
            (Behaviour::Timer, _) => Paint::dyed(TIMERS[style])
                .shining(CREAM)
                .lit(on)
                .draw("timer"),
            (Behaviour::Plate, _) => Paint::dyed(PLATES[style]).draw("low_plate"),
            (Behaviour::Sensor, _) => {
                let (sign, light) = SENSORS[style];
                let paint = Paint::PLAIN
                    .shining(light)
                    .dimmed(if on { 1.0 } else { 0.25 });
                paint.draw("sensor").with(paint.draw(sign))
            }
            (Behaviour::Inlet | Behaviour::Outlet, Some((name, paint))) => {
                let inlet = self.behaviour() == Behaviour::Inlet;
                let flow =
                    paint
                        .draw("pump_arrow")
                        .facing(if inlet { Dir::South } else { Dir::North });
                paint.draw(name).with(flow)
            }
            (_, Some(("open_door", paint))) => open_door(paint).mirrored_if(style == 1),
            (_, Some((name @ "big_lever", paint))) => paint.draw(name).mirrored_if(on),
            (_, Some((name, paint))) => paint.draw_state(name),
            (_, None) => match self.id {
                TileId::TRAP => Paint::dyed(TRAPS[style]).draw("trap").mirrored_if(on),
                TileId(id @ (421 | 422)) => conveyor(id == 422),
                // Every test that draws anything builds the whole atlas, and so would fail here.
                TileId(id) => unreachable!("tile {id} needs a row in `OBJECTS`"),
            },
        }
    }

    fn logic_state(self) -> Lamp {
        Lamp::VARIANTS[usize::from(self.state)]
    }
}

/// Whether it is a plain square of light, of which displays are made.
pub(super) fn is_display(tile: Tile) -> bool {
    const GEMSPARKS: std::ops::RangeInclusive<u16> = 255..=268;
    GEMSPARKS.contains(&tile.id.0)
        || matches!(tile.id, TileId::PIXEL_BOX | TileId::COLOUR_PIXEL_BOX)
}

fn is_terrain(kind: &Kind) -> bool {
    kind.behaviour == Behaviour::Inert && kind.height == 1
}

fn logic_dye(state: Lamp) -> Rgba {
    match state {
        Lamp::Off => SLATE,
        Lamp::On => GOLD,
        Lamp::Faulty => VIOLET,
    }
}

fn logic_lamp(state: Lamp) -> Picture {
    let paint = Paint::dyed(logic_dye(state));
    let lamp = paint.draw("logic_lamp").with(paint.draw("shine"));
    lamp.with_if(state == Lamp::Faulty, paint.draw("faulty"))
}

/// A gate shows its name, under a bar if it is negated.
fn gate(kind: GateKind, state: Lamp) -> Picture {
    let (name, negated) = match kind {
        GateKind::And => ("and", false),
        GateKind::Or => ("or", false),
        GateKind::Xor => ("xor", false),
        GateKind::Nand => ("and", true),
        GateKind::Nor => ("or", true),
        GateKind::Xnor => ("xor", true),
    };
    let letters = if state == Lamp::On { BARK } else { WHITE };
    let paint = Paint::dyed(logic_dye(state)).shining(letters).lit(true);
    let gate = paint.draw("logic_gate").with(paint.draw(name));
    gate.with_if(negated, paint.draw("inverted"))
}

fn screen_pixel(colour: Rgba) -> Picture {
    Paint::dyed(colour).draw("pixel_box")
}

fn wire_bulb(lit: Wires) -> Picture {
    let corners = Colour::ALL.into_iter().zip(Dir::HORIZONTAL);
    corners.fold(Paint::PLAIN.draw("wire_bulb"), |bulb, (colour, corner)| {
        let quarter = Paint::PLAIN
            .shining(wire(colour))
            .lit(lit.has(colour))
            .draw("bulb_quarter");
        bulb.with(quarter.facing(corner))
    })
}

/// The leaf, seen flat, with the empty doorway at its hinge.
fn open_door(paint: Paint) -> Picture {
    let doorway = paint.draw("open_tall_gate").fitted((1, 3));
    let leaf = paint.draw("open_door").fitted((2, 3));
    let narrowed = Picture::from_fn(22, 48, |x, y| leaf.0[(x * 32 / 22, y)].0);
    Picture::blank()
        .fitted((2, 3))
        .with(doorway)
        .with_at(narrowed, 9, 0)
}

fn conveyor(leftwards: bool) -> Picture {
    let paint = Paint::PLAIN.shining(GOLD).lit(true);
    paint
        .draw("conveyor")
        .with(paint.draw("chevron"))
        .mirrored_if(leftwards)
}

pub(super) fn sprites() -> impl Iterator<Item = (Look, Picture)> {
    let poses = KINDS
        .iter()
        .filter(|kind| !is_terrain(kind))
        .flat_map(|kind| {
            let (styles, states) = variety(kind);
            iproduct!(0..styles as u8, 0..states as u8).map(|(style, state)| Pose {
                id: kind.id,
                style,
                state,
            })
        });
    poses.flat_map(|pose| {
        let (width, height) = Tile::new(pose.id).size();
        let whole = pose.draw().fitted((width, height));
        let small = (Look::WholeObject(pose), whole.shrunk());
        let cells = Region::sized(Pos::default(), Pos::new(width, 1, height)).positions();
        cells
            .map(move |at| (Look::Tile(pose, at), whole.cell(at.x as u32, at.z as u32)))
            .chain([small])
    })
}
