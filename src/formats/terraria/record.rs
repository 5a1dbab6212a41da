//! One cell as a file stores it: up to four flag bytes, then the fields that they announce.

use super::Layout;
use crate::world::{
    Block, Cell, Liquid, LiquidKind, Scenery, Wires,
    terraria::{Frame, Tile, TileId},
};

// The flag bytes, as one little-endian number.
const BLOCK: u32 = 1 << 1;
const WALL: u32 = 1 << 2;
const LIQUID_SHIFT: u32 = 3;
const LIQUID: u32 = 3 << LIQUID_SHIFT;
const WIDE_BLOCK: u32 = 1 << 5;
pub const SHORT_RUN: u8 = 1 << 6;
pub const LONG_RUN: u8 = 1 << 7;
/// Red, blue and green, in the order of [`Wires`].
const WIRES_SHIFT: u32 = 9;
const SHAPE_SHIFT: u32 = 12;
const ACTUATOR: u32 = 1 << 17;
const ACTUATED: u32 = 1 << 18;
const BLOCK_PAINT: u32 = 1 << 19;
const WALL_PAINT: u32 = 1 << 20;
const YELLOW: u32 = 1 << 21;
const WIDE_WALL: u32 = 1 << 22;
const SHIMMER: u32 = 1 << 23;
const COATINGS_SHIFT: u32 = 24;

/// A record without its run, in the low bytes of a number. The longest has 15.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub bytes: u128,
    pub length: usize,
}

/// The flags at the start of some bytes, and how many bytes they take.
#[inline(always)]
fn flags(bytes: u128) -> (u32, usize) {
    let all = bytes as u32;
    if all & 1 == 0 {
        (all & 0xff, 1)
    } else if all & 1 << 8 == 0 {
        (all & 0xffff, 2)
    } else if all & 1 << 16 == 0 {
        (all & 0xff_ffff, 3)
    } else {
        (all, 4)
    }
}

impl Record {
    /// The record at the start of some bytes, found without decoding it.
    #[inline(always)]
    pub fn at_start(bytes: u128, layout: &Layout) -> Self {
        let (flags, mut length) = flags(bytes);
        let has = |flag| usize::from(flags & flag != 0);
        if flags & BLOCK != 0 {
            let id = (bytes as u64 >> (8 * length)) as u16;
            let id = if flags & WIDE_BLOCK == 0 {
                id & 0xff
            } else {
                id
            };
            length += 1 + has(WIDE_BLOCK) + has(BLOCK_PAINT);
            if layout.is_framed(TileId(id)) {
                length += 4;
            }
        }
        if flags & (WALL | LIQUID | WIDE_WALL) != 0 {
            length += has(WALL) + (has(WALL) & has(WALL_PAINT)) + has(LIQUID) + has(WIDE_WALL);
        }
        const MASKS: [u128; 16] = {
            let mut masks = [0; 16];
            let mut length = 0;
            while length < 16 {
                masks[length] = (1 << (8 * length)) - 1;
                length += 1;
            }
            masks
        };
        Self {
            bytes: bytes & MASKS[length % 16],
            length,
        }
    }

    pub fn decode(self, layout: &Layout) -> Cell {
        let (flags, skipped) = flags(self.bytes);
        let has = |flag| flags & flag != 0;
        let mut fields = self.bytes >> (8 * skipped);
        let mut byte_if = |present: bool| {
            let byte = if present { fields as u8 } else { 0 };
            fields >>= if present { 8 } else { 0 };
            byte
        };

        let id = [byte_if(has(BLOCK)), byte_if(has(BLOCK) && has(WIDE_BLOCK))];
        let id = TileId(u16::from_le_bytes(id));
        let framed = has(BLOCK) && layout.is_framed(id);
        let [x, y] = [(); 2].map(|()| i16::from_le_bytes([byte_if(framed), byte_if(framed)]));
        let frame = if framed { Frame { x, y } } else { Frame::NONE };
        let block_paint = byte_if(has(BLOCK) && has(BLOCK_PAINT));
        let wall = byte_if(has(WALL));
        let wall_paint = byte_if(has(WALL) && has(WALL_PAINT));
        let amount = byte_if(has(LIQUID));
        let wall = u16::from_le_bytes([wall, byte_if(has(WIDE_WALL))]);

        let kind = match (flags & LIQUID) >> LIQUID_SHIFT {
            _ if has(SHIMMER) => LiquidKind::Shimmer,
            2 => LiquidKind::Lava,
            3 => LiquidKind::Honey,
            _ => LiquidKind::Water,
        };
        let mut wires = Wires::from_bits_retain((flags >> WIRES_SHIFT) as u8 & 7);
        wires.set(Wires::YELLOW, has(YELLOW));
        Cell {
            block: if has(BLOCK) {
                Tile { id, frame }.into()
            } else {
                Block::Air
            },
            wires,
            actuator: has(ACTUATOR),
            actuated: has(ACTUATED),
            liquid: has(LIQUID).then_some(Liquid { kind, amount }),
            scenery: Scenery {
                wall,
                wall_paint: if wall == 0 { 0 } else { wall_paint },
                block_paint,
                shape: (flags >> SHAPE_SHIFT) as u8 & 7,
                coatings: (flags >> COATINGS_SHIFT) as u8,
            },
        }
    }

    /// The shortest record of a cell. A tile that the layout lacks belongs in the sidecar.
    pub fn encode(cell: &Cell, layout: &Layout) -> Self {
        let Scenery {
            wall,
            wall_paint,
            block_paint,
            shape,
            coatings,
        } = cell.scenery;
        let mut flags = u32::from(cell.wires.bits() & 7) << WIRES_SHIFT
            | u32::from(shape & 7) << SHAPE_SHIFT
            | u32::from(coatings) << COATINGS_SHIFT;
        let (mut fields, mut length) = (0, 0);
        let mut add = |present: bool, flag: u32, field: &[u8]| {
            if present {
                flags |= flag;
                for &byte in field {
                    fields |= u128::from(byte) << (8 * length);
                    length += 1;
                }
            }
        };
        if let Some(Tile { id, frame }) = cell.block.tile().filter(|tile| layout.has(tile.id)) {
            let [low, high] = id.0.to_le_bytes();
            add(true, BLOCK, &[low]);
            add(high != 0, WIDE_BLOCK, &[high]);
            add(
                layout.is_framed(id),
                0,
                [frame.x, frame.y].map(i16::to_le_bytes).as_flattened(),
            );
            add(block_paint != 0, BLOCK_PAINT, &[block_paint]);
        }
        let [wall_low, wall_high] = wall.to_le_bytes();
        add(wall != 0, WALL, &[wall_low]);
        add(wall != 0 && wall_paint != 0, WALL_PAINT, &[wall_paint]);
        if let Some(Liquid { kind, amount }) = cell.liquid {
            let kind = match kind {
                LiquidKind::Water => 1 << LIQUID_SHIFT,
                LiquidKind::Lava => 2 << LIQUID_SHIFT,
                LiquidKind::Honey => 3 << LIQUID_SHIFT,
                LiquidKind::Shimmer => 1 << LIQUID_SHIFT | SHIMMER,
            };
            add(true, kind, &[amount]);
        }
        add(wall_high != 0, WIDE_WALL, &[wall_high]);
        add(cell.wires.contains(Wires::YELLOW), YELLOW, &[]);
        add(cell.actuator, ACTUATOR, &[]);
        add(cell.actuated, ACTUATED, &[]);

        // The lowest bit of each flag byte says that another follows.
        let more = (flags | 1).ilog2() / 8;
        flags |= 0x01_0101 & ((1 << (8 * more)) - 1);
        let flag_bytes = more as usize + 1;
        Self {
            bytes: fields << (8 * flag_bytes) | u128::from(flags),
            length: flag_bytes + length,
        }
    }
}
