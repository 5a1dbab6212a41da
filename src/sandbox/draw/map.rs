//! Paints the far view in square pages, on the simulation's thread.
//!
//! A report paints for only a few milliseconds: first the pages that are missing, then those with
//! a screen on them, then those that were painted longest ago.

use std::{
    hash::BuildHasher,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Detail, Thumbnails, pages::Pages, thumbnails::COARSEST};
use crate::{
    art::palette::{self, Rgba},
    sandbox::{
        View, WorkerApp,
        worker::{Look, Outbox, Report},
    },
    sim::Simulation,
    world::{Chunk, ChunkPos, Pos, Region},
};

/// Texels along each side of a page.
pub(super) const SIDE: usize = 128;
/// How long a report may spend on missing pages, and on pages that may have changed.
const FILL_TIME: Duration = Duration::from_millis(12);
const REFRESH_TIME: Duration = Duration::from_millis(3);
/// The most pages in one report, each of which the window must upload.
const MOST_PAGES: usize = 24;
/// A page of no more chunks than this shows every true state. On a fuller one a texel is many
/// cells, and only screens do.
const MOST_LIVE_CHUNKS: usize = 64;

pub(super) fn plugin(app: &mut App) {
    app.worker_world().init_resource::<Thumbnails>();
    app.add_worker_systems(Report, paint_pages.in_set(Look::Rest));
}

/// A page's level of detail, and its place counted in pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PageKey {
    pub level: u32,
    at: Pos,
}

impl PageKey {
    /// The finest level at which no texel is smaller than a pixel.
    pub fn level_for(view: &View) -> u32 {
        ((-view.zoom().log2()).ceil().max(0.0) as u32).min(COARSEST)
    }

    fn in_sight(view: &View) -> impl Iterator<Item = Self> + use<> {
        let (level, cells) = (Self::level_for(view), view.cells(64.0));
        let side = (SIDE as i32) << level;
        let page = |pos: Pos| Pos::new(pos.x.div_euclid(side), pos.y, pos.z.div_euclid(side));
        Region::between(page(cells.min), page(cells.max))
            .positions()
            .map(move |at| Self { level, at })
    }

    pub fn region(self) -> Region {
        let side = (SIDE as i32) << self.level;
        Region::sized(
            Pos::new(self.at.x * side, self.at.y, self.at.z * side),
            Pos::new(side, 1, side),
        )
    }
}

#[derive(Default)]
struct Ledger {
    pages: FxHashMap<PageKey, Painted>,
    /// Counts the reports in which the build had changed.
    epoch: u64,
}

struct Painted {
    epoch: u64,
    /// A hash of its texels, unless it has no chunks.
    looks: Option<u64>,
    has_screen: bool,
}

fn paint_pages(
    sim: Res<Simulation>,
    view: Res<View>,
    detail: Res<Detail>,
    mut thumbnails: ResMut<Thumbnails>,
    outbox: Res<Outbox>,
    mut ledger: Local<Ledger>,
) {
    if *detail == Detail::Near {
        ledger.pages.clear();
        return;
    }
    thumbnails.update(&sim, view.hidden);
    ledger.epoch += u64::from(sim.is_changed() || view.is_changed());
    let wanted: IndexSet<_, FxBuildHasher> = PageKey::in_sight(&view).collect();
    let known = ledger.pages.len();
    ledger.pages.retain(|key, _| wanted.contains(key));
    let dropped = ledger.pages.len() < known;

    let urgency = |key: &PageKey| {
        ledger
            .pages
            .get(key)
            .map(|page| (!page.has_screen, page.epoch))
    };
    let stale = wanted.iter().filter(|key| {
        ledger
            .pages
            .get(key)
            .is_none_or(|page| page.epoch < ledger.epoch)
    });
    let queue = stale.copied().sorted_by_cached_key(urgency).collect_vec();
    let (began, known) = (Instant::now(), ledger.pages.len());
    let (mut painted, mut refreshed) = (Vec::new(), false);
    for key in queue {
        let old = ledger.pages.get(&key);
        let out_of_time = match old {
            None => began.elapsed() > FILL_TIME,
            Some(old) if old.has_screen => false,
            Some(_) => std::mem::replace(&mut refreshed, true) && began.elapsed() > REFRESH_TIME,
        };
        if out_of_time || painted.len() == MOST_PAGES {
            break;
        }
        let (texels, has_screen) = paint(&sim, &mut thumbnails, key);
        let looks = texels
            .as_ref()
            .map(|texels| FxBuildHasher.hash_one(texels.as_flattened()));
        if old.and_then(|old| old.looks) != looks {
            painted.push((key, texels));
        }
        let epoch = ledger.epoch;
        ledger.pages.insert(
            key,
            Painted {
                epoch,
                looks,
                has_screen,
            },
        );
    }
    if dropped || ledger.pages.len() > known || !painted.is_empty() {
        let complete = ledger.pages.len() == wanted.len();
        let current = ledger
            .pages
            .iter()
            .filter(|(_, page)| page.looks.is_some())
            .map(|(&key, _)| key)
            .collect();
        outbox.send(move |window| {
            window
                .resource_mut::<Pages>()
                .receive(painted, current, complete)
        });
    }
}

/// A page's texels row by row, unless it is empty, and whether it shows a screen.
fn paint(sim: &Simulation, thumbnails: &mut Thumbnails, key: PageKey) -> (Option<Vec<Rgba>>, bool) {
    let (grid, region) = (sim.grid(), key.region());
    let chunks = ChunkPos::covering(region)
        .filter_map(|at| Some((at, grid.chunk(at)?)))
        .collect_vec();
    if chunks.is_empty() {
        return (None, false);
    }
    let (mut page, mut has_screen) = (vec![palette::BACKGROUND; SIDE * SIDE], false);
    for &(at, chunk) in &chunks {
        let is_screen = thumbnails.has_pixels(grid, chunk);
        has_screen |= is_screen;
        let texels = if is_screen || chunks.len() <= MOST_LIVE_CHUNKS {
            thumbnails.live(sim, at, key.level).into()
        } else {
            thumbnails.stored(grid, chunk, key.level)
        };
        let offset = at.pos(0) - region.min;
        let (left, top) = (
            (offset.x >> key.level) as usize,
            (offset.z >> key.level) as usize,
        );
        for (x, column) in texels.chunks(Chunk::SIDE >> key.level).enumerate() {
            for (z, &texel) in column.iter().enumerate() {
                page[(top + z) * SIDE + left + x] = texel;
            }
        }
    }
    (Some(page), has_screen)
}
