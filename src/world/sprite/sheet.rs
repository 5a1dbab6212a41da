//! Reads the text pictures in `assets/sprites`.
//!
//! A paragraph is a row of pictures side by side, under a line of their names. Lines that start
//! with `#` are comments. Signs after a name say how the rest of the picture follows from the part
//! that is drawn, in order:
//!
//! | Sign | The picture is |
//! |---|---|
//! | `\|` | mirrored to the right |
//! | `=` | mirrored downwards |
//! | `%` | repeated two by two |
//! | `*` | doubled in size, with its diagonals smoothed |
//!
//! Each character is a pixel. Letters are the fixed inks of the palette and the others come from
//! the [`Paint`]: `1` to `5` are its dye from dark to light, and `0` is its dye as glass; `-`, `+`
//! and `*` are its light from dim to bright; `^` and `!` are a flame, seen only while it is lit.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    TILE,
    palette::{self, CLEAR, EMBER, INKS, Rgba, SLATE, STONE, faded, mix, shade},
    picture::Picture,
};

const SHEETS: [&str; 6] = [
    include_str!("../../../assets/sprites/blocks.txt"),
    include_str!("../../../assets/sprites/materials.txt"),
    include_str!("../../../assets/sprites/redstone.txt"),
    include_str!("../../../assets/sprites/wiring.txt"),
    include_str!("../../../assets/sprites/furniture.txt"),
    include_str!("../../../assets/sprites/overlays.txt"),
];

/// Rows of ink letters.
type Map = Vec<Vec<u8>>;

static MAPS: LazyLock<FxHashMap<&str, Map>> = LazyLock::new(|| {
    let lines: Vec<_> = SHEETS
        .iter()
        .flat_map(|sheet| sheet.lines().chain([""]))
        .filter(|line| !line.starts_with('#'))
        .collect();
    lines
        .split(|line| line.is_empty())
        .filter_map(<[_]>::split_first)
        .flat_map(|(titles, rows)| {
            let titles = titles.split_whitespace().enumerate();
            titles.map(move |(column, title)| read(title, rows, column))
        })
        .collect()
});

fn read(title: &'static str, rows: &[&str], column: usize) -> (&'static str, Map) {
    let name = title.trim_end_matches(['|', '=', '%', '*']);
    let drawn = rows
        .iter()
        .filter_map(|row| row.split_whitespace().nth(column))
        .map(Vec::from)
        .collect();
    (name, title[name.len()..].chars().fold(drawn, expand))
}

fn expand(map: Map, sign: char) -> Map {
    let rows = map.iter();
    match sign {
        '|' => rows
            .map(|row| row.iter().chain(row.iter().rev()).copied().collect())
            .collect(),
        '=' => rows.clone().chain(rows.rev()).cloned().collect(),
        '%' => rows.clone().chain(rows).map(|row| row.repeat(2)).collect(),
        _ => doubled(&map),
    }
}

/// A corner takes the ink of the two neighbours that it touches, where they form a diagonal.
fn doubled(map: &Map) -> Map {
    let ink = |x: usize, y: usize| {
        let near = |dx: isize, dy: isize| {
            let row = map.get((y / 2).wrapping_add_signed(dy));
            let ink = row.and_then(|row| row.get((x / 2).wrapping_add_signed(dx)));
            ink.copied().unwrap_or(map[y / 2][x / 2])
        };
        let [dx, dy] = [x, y].map(|at| if at % 2 == 0 { -1 } else { 1 });
        let side = near(dx, 0);
        let diagonal = side == near(0, dy) && side != near(-dx, 0) && side != near(0, -dy);
        if diagonal { side } else { near(0, 0) }
    };
    (0..map.len() * 2)
        .map(|y| (0..map[0].len() * 2).map(|x| ink(x, y)).collect())
        .collect()
}

/// The colours that a picture leaves open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    /// What the thing is made of.
    pub dye: Rgba,
    /// The colour of its light at full brightness.
    pub light: Rgba,
    /// How brightly it shines, from 0 to 1.
    pub brightness: f32,
}

impl Paint {
    /// Stone, with an unlit redstone light.
    pub const PLAIN: Self = Self::dyed(STONE);

    pub const fn dyed(dye: Rgba) -> Self {
        Self {
            dye,
            light: EMBER,
            brightness: 0.0,
        }
    }

    pub const fn shining(self, light: Rgba) -> Self {
        Self { light, ..self }
    }

    pub const fn lit(self, lit: bool) -> Self {
        self.dimmed(if lit { 1.0 } else { 0.0 })
    }

    pub const fn dimmed(self, brightness: f32) -> Self {
        Self { brightness, ..self }
    }

    /// The colour of its light as it is now.
    pub fn lamp(self) -> Rgba {
        let unlit = mix(shade(self.light, -0.62), SLATE, 0.15);
        mix(unlit, self.light, self.brightness)
    }

    /// The named picture in these colours, at least one cell in size.
    pub fn draw(self, name: &str) -> Picture {
        let map = MAPS
            .get(name)
            .unwrap_or_else(|| panic!("no picture {name}"));
        let [width, height] = [map[0].len(), map.len()].map(|side| TILE.max(side as u32));
        Picture::from_fn(width, height, |x, y| {
            let ink = map.get(y as usize).and_then(|row| row.get(x as usize));
            ink.map_or(CLEAR, |&ink| self.colour(ink))
        })
    }

    /// The picture `NAME_on` while it is lit, if there is one, and otherwise `NAME`.
    pub fn draw_state(self, name: &str) -> Picture {
        let lit = format!("{name}_on");
        let differs = self.brightness > 0.0 && MAPS.contains_key(lit.as_str());
        self.draw(if differs { &lit } else { name })
    }

    fn colour(self, ink: u8) -> Rgba {
        match ink {
            b'0' => faded(self.dye, 80),
            b'1'..=b'5' => shade(
                self.dye,
                [-0.6, -0.25, 0.0, 0.18, 0.5][usize::from(ink - b'1')],
            ),
            b'-' => shade(self.lamp(), -0.35),
            b'+' => self.lamp(),
            b'*' => shade(self.lamp(), 0.06 + 0.6 * self.brightness.powi(2)),
            b'^' | b'!' if self.brightness == 0.0 => CLEAR,
            b'^' => self.light,
            b'!' => mix(self.light, palette::CREAM, 0.75),
            _ => {
                let fixed = INKS.iter().find(|&&(letter, _)| letter == ink);
                fixed.unwrap_or_else(|| panic!("no ink {}", ink as char)).1
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_picture_is_a_rectangle_of_known_inks() {
        assert!(MAPS.len() > 100);
        for (name, map) in MAPS.iter() {
            assert!(map.iter().all(|row| row.len() == map[0].len()), "{name}");
            assert!(map.len() % 8 == 0 && map[0].len() % 8 == 0, "{name}");
            Paint::PLAIN.draw(name);
        }
    }
}
