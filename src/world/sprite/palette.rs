//! The colours of the art, and of the interface around it.

use crate::world::{Colour, LiquidKind, Wires};

/// An sRGB colour with straight alpha.
pub type Rgba = [u8; 4];

/// The opaque colour written `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Rgba {
    (hex << 8 | 0xff).to_be_bytes()
}

/// Nothing.
pub const CLEAR: Rgba = [0; 4];
/// The tint that leaves a colour as it is.
pub const UNTINTED: Rgba = [u8::MAX; 4];
/// Empty space.
pub const BACKGROUND: Rgba = rgb(0x151824);
/// The lines between cells.
pub const GRID: Rgba = rgb(0x1c2030);
/// Panels and captions stand on this.
pub const PANEL: Rgba = rgb(0x1f2334);
/// Text.
pub const TEXT: Rgba = rgb(0xe4e8f4);
/// Text that matters less.
pub const MUTED: Rgba = STONE;
/// What is selected or active.
pub const ACCENT: Rgba = GOLD;
/// Errors.
pub const DANGER: Rgba = rgb(0xff6b66);
/// Success.
pub const GOOD: Rgba = GREEN;
/// Multiplies the layer below the one in view.
pub const BELOW: Rgba = rgb(0x50566c);

pub(crate) const OUTLINE: Rgba = rgb(0x0b0c14);
pub(crate) const COAL: Rgba = rgb(0x262a3d);
pub(crate) const SLATE: Rgba = rgb(0x3d435c);
pub(crate) const GREY: Rgba = rgb(0x5f6785);
pub(crate) const STONE: Rgba = rgb(0x8b93ad);
pub(crate) const SILVER: Rgba = rgb(0xbcc3d6);
pub(crate) const WHITE: Rgba = rgb(0xf2f4fb);
pub(crate) const BARK: Rgba = rgb(0x452b26);
pub(crate) const BROWN: Rgba = rgb(0x7d5034);
pub(crate) const WOOD: Rgba = rgb(0xb07c48);
pub(crate) const SAND: Rgba = rgb(0xdfb877);
pub(crate) const MAROON: Rgba = rgb(0x741f2e);
pub(crate) const RED: Rgba = rgb(0xdc3540);
pub(crate) const EMBER: Rgba = rgb(0xff4538);
pub(crate) const CORAL: Rgba = rgb(0xff8a7a);
pub(crate) const ORANGE: Rgba = rgb(0xf2822e);
pub(crate) const COPPER: Rgba = rgb(0xc76e4a);
pub(crate) const GOLD: Rgba = rgb(0xffd04a);
pub(crate) const CREAM: Rgba = rgb(0xfff3c4);
pub(crate) const MOSS: Rgba = rgb(0x2f7a4a);
pub(crate) const GREEN: Rgba = rgb(0x5fcb5a);
pub(crate) const LIME: Rgba = rgb(0xb4f08a);
pub(crate) const TEAL: Rgba = rgb(0x2aa6a0);
pub(crate) const NAVY: Rgba = rgb(0x2f4aa0);
pub(crate) const BLUE: Rgba = rgb(0x3f8cf2);
pub(crate) const SKY: Rgba = rgb(0x8fe3ff);
pub(crate) const PLUM: Rgba = rgb(0x4b2f78);
pub(crate) const VIOLET: Rgba = rgb(0x9d62ea);
pub(crate) const MAGENTA: Rgba = rgb(0xd155c4);
pub(crate) const PINK: Rgba = rgb(0xf79ac0);

/// The fixed inks of the pictures, by their letter.
#[rustfmt::skip]
pub(crate) const INKS: [(u8, Rgba); 28] = [
    (b'.', CLEAR), (b'_', faded(OUTLINE, 90)), (b'~', faded(WHITE, 70)),
    (b'k', OUTLINE), (b'd', COAL), (b'g', SLATE), (b'G', GREY), (b's', STONE), (b'S', SILVER), (b'w', WHITE),
    (b'b', BARK), (b'B', BROWN), (b't', WOOD), (b'T', SAND),
    (b'r', MAROON), (b'R', RED), (b'p', CORAL), (b'o', ORANGE), (b'y', GOLD), (b'Y', CREAM),
    (b'e', MOSS), (b'E', GREEN), (b'l', LIME), (b'n', NAVY), (b'N', BLUE), (b'c', SKY),
    (b'v', PLUM), (b'V', VIOLET),
];

/// A wire's colour.
pub const fn wire(colour: Colour) -> Rgba {
    match colour {
        Colour::Red => RED,
        Colour::Blue => BLUE,
        Colour::Green => GREEN,
        Colour::Yellow => GOLD,
    }
}

/// The colour of a share from 0 to 1 in a heat map. It grows brighter all the way.
pub fn heat(share: f32) -> Rgba {
    const STOPS: [Rgba; 5] = [PLUM, rgb(0xa8327f), EMBER, GOLD, CREAM];
    let along = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
    let stop = (along as usize).min(STOPS.len() - 2);
    mix(STOPS[stop], STOPS[stop + 1], along - stop as f32)
}

/// What a colour pixel box shows. Red, green and blue mix as light does, and yellow brightens.
pub(crate) fn pixel(lit: Wires) -> Rgba {
    #[rustfmt::skip]
    const COLOURS: [Rgba; 16] = [
        OUTLINE, MAROON, NAVY, PLUM, MOSS, BROWN, TEAL, STONE,
        SLATE, EMBER, BLUE, MAGENTA, GREEN, GOLD, SKY, WHITE,
    ];
    COLOURS[usize::from(lit.bits())]
}

pub(crate) const fn liquid(kind: LiquidKind) -> Rgba {
    match kind {
        LiquidKind::Water => BLUE,
        LiquidKind::Lava => rgb(0xff5a1f),
        LiquidKind::Honey => rgb(0xf0a92b),
        LiquidKind::Shimmer => rgb(0xc9a7ff),
    }
}

/// The colour that lies `share` of the way from one to another.
pub fn mix(from: Rgba, to: Rgba, share: f32) -> Rgba {
    std::array::from_fn(|channel| {
        let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
        (from + (to - from) * share).round() as u8
    })
}

/// A colour seen through a filter.
pub fn multiply(colour: Rgba, filter: Rgba) -> Rgba {
    std::array::from_fn(|channel| {
        (u16::from(colour[channel]) * u16::from(filter[channel]) / 255) as u8
    })
}

/// A colour with another alpha.
pub const fn faded([red, green, blue, _]: Rgba, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

/// Shadows lean to blue and highlights to cream, which holds all the hues together.
pub(crate) fn shade(colour: Rgba, by: f32) -> Rgba {
    mix(colour, if by < 0.0 { BACKGROUND } else { CREAM }, by.abs())
}
