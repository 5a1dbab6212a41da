//! Tickloom's own format: one RON document that holds a whole build and its running state.
//!
//! A small build is drawn, as rows of characters and paths of wire. A large one is packed.

mod drawing;
mod legend;
mod packed;
mod syntax;
mod values;

use std::{collections::BTreeMap, sync::Arc};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use self::syntax::parse_ron;
use self::{
    drawing::{Drawing, Path},
    packed::Packed,
    values::{Blob, Entries},
};
use super::{
    canvas::{Canvas, check_inside},
    error::{Cause, Result},
    limits,
};
use crate::world::{
    Action, Build, Cell, ChunkPos, Colour, Dice, Grid, Label, PendingEdits, Pos, RedstoneState,
    Region, Tick, TileData, WiringState, is_default,
};

/// The version that is written, and the newest that is read.
const VERSION: u32 = 1;
/// The most cells in a build that is drawn.
const MOST_DRAWN: usize = 20_000;

#[derive(Deserialize)]
#[serde(rename = "Build", deny_unknown_fields)]
struct Document {
    version: u32,
    #[serde(default)]
    name: String,
    #[serde(default)]
    origin: Pos,
    #[serde(default)]
    legend: Entries<char, Cell>,
    #[serde(default)]
    layers: Entries<i32, Vec<String>>,
    #[serde(default)]
    cells: Entries<Pos, Cell>,
    #[serde(default)]
    objects: Entries<Pos, Cell>,
    #[serde(default)]
    wires: Entries<Colour, Vec<Path>>,
    #[serde(default)]
    contents: Entries<Pos, TileData>,
    #[serde(default)]
    labels: Vec<Label>,
    #[serde(default)]
    extent: Option<Region>,
    #[serde(default)]
    tick: Tick,
    #[serde(default)]
    actions: Vec<Action>,
    #[serde(default)]
    dice: Dice,
    #[serde(default)]
    redstone: RedstoneState,
    #[serde(default)]
    wiring: WiringState,
    #[serde(default)]
    packed: Option<Packed>,
    #[serde(default)]
    native: BTreeMap<String, Blob>,
}

/// All that every version has in common.
#[derive(Deserialize)]
#[serde(rename = "Build")]
struct Versioned {
    version: u32,
}

fn check_version(version: u32) -> Result<()> {
    match version {
        1..=VERSION => Ok(()),
        0 => Err(Cause::mistake("version", "versions start at 1")),
        _ => Err(Cause::Unsupported(format!(
            "this is format version {version}, from a newer Tickloom; \
             this one reads up to version {VERSION}"
        ))),
    }
}

/// Whether a file starts as a document does.
pub fn is_document(start: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(start);
    let mut tokens = syntax::significant_tokens(&text).peekable();
    tokens.next_if(|token| token.eq_ignore_ascii_case("Build"));
    let is_version =
        |(key, colon): (&str, &str)| key.eq_ignore_ascii_case("version") && colon == ":";
    tokens.next() == Some("(") && tokens.tuple_windows().any(is_version)
}

/// Whether a text is just what [`to_ron`] writes, so that nobody's comments or layout are in it.
pub fn is_as_written(text: &str) -> bool {
    // A packed build takes long to read, and has no layout to speak of.
    if text.contains("\n    packed: (") {
        return !syntax::has_comments(text);
    }
    from_ron(text).is_ok_and(|build| to_ron(&build) == text)
}

/// Reads a build from the text of a `.ron` file.
pub fn from_ron(text: &str) -> Result<Build> {
    let document: Document = parse_ron(text).or_else(|mistake| {
        if let Ok(Versioned { version }) = parse_ron(text) {
            check_version(version)?;
        }
        Err(mistake)
    })?;
    check_version(document.version)?;
    limits::TICKS.check(document.tick.0)?;
    for region in document.extent.iter().chain(&document.wiring.edges) {
        check_region(*region)?;
    }

    document
        .redstone
        .edits
        .as_deref()
        .map_or(Ok(()), check_edits)?;

    let mut canvas = Canvas::default();
    if let Some(packed) = &document.packed {
        packed.unpack(&mut canvas)?;
        // The chunks on the world's edge reach past it.
        canvas.grid().bounds().map_or(Ok(()), check_region)?;
    }
    let drawing = Drawing {
        origin: document.origin,
        legend: document.legend,
        layers: document.layers,
        cells: document.cells,
        objects: document.objects,
        wires: document.wires,
    };
    drawing.paint(&mut canvas)?;
    fill(&mut canvas, document.contents)?;
    let mut build = Build {
        name: document.name,
        grid: canvas.into_grid(),
        extent: document.extent,
        labels: document.labels,
        tick: document.tick,
        actions: document.actions,
        dice: document.dice,
        redstone: document.redstone,
        wiring: document.wiring,
        native: Blob::unpack_all(document.native)?,
    };
    super::minecraft::migrate(&mut build);
    Ok(build)
}

fn check_region(region: Region) -> Result<()> {
    check_inside(region.min)?;
    check_inside(region.max)?;
    if region != Region::between(region.min, region.max) {
        let problem = format!("a region's `min` must not exceed its `max`, {}", region.max);
        return Err(Cause::mistake(region.min, problem));
    }
    Ok(())
}

fn check_edits(edits: &PendingEdits) -> Result<()> {
    let (mut cells, mut chunks) = (0, FxHashSet::default());
    for (region, _) in edits.regions() {
        check_region(region)?;
        cells += region.volume();
        limits::EDITS.check(cells)?;
        chunks.extend(ChunkPos::covering(region));
        limits::DISTINCT_CHUNKS.check(chunks.len())?;
    }
    Ok(())
}

/// Gives tiles their contents.
fn fill(canvas: &mut Canvas, contents: Entries<Pos, TileData>) -> Result<()> {
    for (pos, mut data) in contents.0 {
        data.items.sort_by_key(|stack| stack.slot);
        if !data.items.is_sorted_by(|a, b| a.slot < b.slot) {
            let problem = "two stacks share a slot; give each its own `slot`";
            return Err(Cause::mistake(pos, problem));
        }
        let block = canvas.grid().block(pos);
        if let Some(slots) = block.part().and_then(|part| part.slots())
            && data.items.last().is_some_and(|last| last.slot >= slots)
        {
            let problem = format!("`{block}` has slots 0 to {}", slots - 1);
            return Err(Cause::mistake(pos, problem));
        }
        canvas.update_data(pos, |old| *old = data)?;
    }
    Ok(())
}

fn contents_of(grid: &Grid) -> Entries<Pos, TileData> {
    let all = grid.all_data().map(|(pos, data)| (pos, data.clone()));
    Entries(all.collect())
}

/// The text of a build's `.ron` file.
pub fn to_ron(build: &Build) -> String {
    let is_small = build.grid.count(|cell| !cell.is_empty()) <= MOST_DRAWN;
    let mut out = Fields::default();
    out.add("version", &VERSION, 0);
    out.add("name", &build.name, 0);
    if is_small {
        let drawing = Drawing::of(&build.grid);
        out.add("origin", &drawing.origin, 0);
        out.add("legend", &drawing.legend, 1);
        out.add("layers", &drawing.layers, 2);
        out.add("cells", &drawing.cells, 1);
        out.add("wires", &drawing.wires, 2);
        out.add("contents", &contents_of(&build.grid), 1);
    }
    out.add("labels", &build.labels, 1);
    out.add("extent", &build.extent, 0);
    out.add("tick", &build.tick, 0);
    out.add("actions", &build.actions, 1);
    out.add("dice", &build.dice, 0);
    // Edits past the limit are saved as taken in, which is better than not at all.
    let mut redstone = build.redstone.clone();
    redstone.edits.take_if(|edits| check_edits(edits).is_err());
    out.add("redstone", &redstone, 2);
    out.add("wiring", &build.wiring, 2);
    out.add("packed", &(!is_small).then(|| Packed::of(&build.grid)), 1);
    let pack = |(key, bytes): (&String, &Arc<[u8]>)| (key.clone(), Blob::pack(bytes));
    let native: BTreeMap<_, _> = build.native.iter().map(pack).collect();
    out.add("native", &native, 1);
    format!("(\n{})\n", out.0)
}

/// As [`to_ron`], but refuses a build past the limits on reading, whose file could never be opened.
pub fn to_readable_ron(build: &Build) -> Result<String> {
    let distinct = packed::distinct_chunks(&build.grid);
    limits::DISTINCT_CHUNKS.check(distinct.len())?;
    limits::CHUNKS.check(
        distinct
            .iter()
            .map(|(_, copies)| copies.len())
            .sum::<usize>(),
    )?;
    build.grid.bounds().map_or(Ok(()), check_region)?;
    let contents = contents_of(&build.grid);
    limits::RECORDS.check(contents.0.len())?;
    syntax::check_size(&syntax::print(&contents, 1))?;
    limits::IN_MEMORY.check(
        build
            .native
            .values()
            .map(|bytes| bytes.len())
            .sum::<usize>(),
    )?;
    let text = to_ron(build);
    syntax::check_size(&text)?;
    Ok(text)
}

/// A document's fields, each laid out to its own depth so that one line holds one thing.
#[derive(Default)]
struct Fields(String);

impl Fields {
    fn add<T: Serialize + Default + PartialEq>(&mut self, name: &str, value: &T, depth: usize) {
        if !is_default(value) {
            let text = syntax::print(value, depth).replace('\n', "\n    ");
            self.0 += &format!("    {name}: {text},\n");
        }
    }
}
