//! A region from afar, where a pixel is the average of one or many cells.

use std::collections::BTreeMap;

use image::RgbImage;
use itertools::Itertools;

use super::{
    map_colour,
    palette::{BACKGROUND, BELOW, mix, multiply},
};
use crate::world::{CellId, Chunk, Dir, Grid, Region};

/// Draws one layer with `scale` pixels to a cell, at most 1.
pub(super) fn draw(grid: &Grid, view: Region, scale: f64) -> RgbImage {
    let colours = grid.palette().map(map_colour).collect_vec();
    let pixel_of = |cells: i32| (f64::from(cells) * scale) as u32;
    let side = |cells: i32| pixel_of(cells - 1) + 1;
    let (width, height) = (side(view.size().x), side(view.size().z));
    // Red, green and blue, and the number of cells in them.
    let mut sums = vec![[0_f32; 4]; width as usize * height as usize];

    let overlaps = |area: Region| {
        area.max.x >= view.min.x
            && area.min.x <= view.max.x
            && area.max.z >= view.min.z
            && area.min.z <= view.max.z
    };
    let in_view = grid.chunks().filter(|(at, _)| overlaps(at.region()));
    for (at, chunk) in in_view {
        let (shown, cover) = match view.max.y - at.0.y {
            0 => (at, None),
            1 => (
                at.step(Dir::Up),
                Some(
                    grid.chunk(at.step(Dir::Up))
                        .map_or(&Chunk::EMPTY, |above| above),
                ),
            ),
            _ => continue,
        };
        for (index, id) in chunk.0.iter().enumerate() {
            let (pos, colour) = (shown.pos(index), colours[id.index()]);
            let covered = cover.is_some_and(|cover| cover.0[index] != CellId::EMPTY);
            if colour[3] == 0 || covered || !view.contains(pos) {
                continue;
            }
            let [red, green, blue, _] = cover.map_or(colour, |_| multiply(colour, BELOW));
            let (x, y) = (pixel_of(pos.x - view.min.x), pixel_of(pos.z - view.min.z));
            let sum = &mut sums[y as usize * width as usize + x as usize];
            for (total, value) in sum.iter_mut().zip([red, green, blue, 1]) {
                *total += f32::from(value);
            }
        }
    }

    RgbImage::from_fn(width, height, |x, y| {
        let sum = sums[y as usize * width as usize + x as usize];
        let average = sum.map(|total| (total / sum[3].max(1.0)) as u8);
        // The root keeps a lone wire visible among empty cells.
        let cover = (sum[3].sqrt() * scale as f32).min(1.0);
        let [red, green, blue, _] = mix(BACKGROUND, average, cover);
        [red, green, blue].into()
    })
}

/// The layer with the most circuit tiles; the lowest, if several tie.
pub fn busiest_layer(grid: &Grid) -> i32 {
    if let Ok(only) = grid.chunks().map(|(at, _)| at.0.y).all_equal_value() {
        return only;
    }
    let is_circuit = grid
        .palette()
        .map(|cell| cell.block.is_circuit())
        .collect_vec();
    let mut counts = BTreeMap::<i32, usize>::new();
    for (at, chunk) in grid.chunks() {
        *counts.entry(at.0.y).or_default() +=
            chunk.0.iter().filter(|id| is_circuit[id.index()]).count();
    }
    let busiest = counts.into_iter().rev().max_by_key(|&(_, count)| count);
    busiest.map_or(0, |(layer, _)| layer)
}
