//! Works out the sprites of the chunks in sight, on the simulation's thread.

use bevy::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{effects::Trimmings, tilemaps::Backlog};
use crate::{
    art::{
        self, Overlay, SpriteId,
        palette::{self, Rgba, UNTINTED},
    },
    sandbox::{
        View, WorkerApp,
        worker::{Look, Outbox, Report},
    },
    sim::{Sight, Simulation},
    world::{
        Block, Cell, CellId, ChunkPos, Colour, Dir, Grid, Pos, Wires,
        minecraft::{Arm, Part, parts},
    },
};

/// From this many pixels a cell there are always sprites, and below the next there never are.
const ALWAYS_NEAR: f64 = 14.0;
const NEVER_NEAR: f64 = 5.0;
/// In between, there are sprites if there would be no more than this many.
const AFFORDABLE_SPRITES: usize = 20_000;
/// Chunks this many pixels out of sight are made ready.
const MARGIN: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    app.worker_world().init_resource::<Detail>();
    app.init_resource::<Detail>()
        .add_worker_systems(Report, (choose_detail, survey).chain().in_set(Look::Tiles));
}

/// The level of detail, in both worlds.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Sprites.
    #[default]
    Near,
    /// The map.
    Far,
}

/// One sheet of a chunk's sprites, in the order that they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Plane {
    /// A wall, or the layer below.
    Behind,
    Block,
    Liquid,
    Actuator,
    Wire(Colour),
    /// The hint of a block on the layer above.
    Above,
}

impl Plane {
    pub const ALL: [Self; 9] = {
        use Colour::*;
        [
            Self::Behind,
            Self::Block,
            Self::Liquid,
            Self::Actuator,
            Self::Wire(Red),
            Self::Wire(Blue),
            Self::Wire(Green),
            Self::Wire(Yellow),
            Self::Above,
        ]
    };

    pub fn index(self) -> usize {
        Self::ALL
            .iter()
            .position(|&plane| plane == self)
            .unwrap_or_default()
    }
}

/// The sprites of one plane, each with its index in the chunk and its tint.
pub(super) type Sheet = Vec<(usize, SpriteId, Rgba)>;

#[derive(Default)]
struct Patch {
    sheets: [Sheet; Plane::ALL.len()],
    trimmings: Trimmings,
}

fn choose_detail(
    sim: Res<Simulation>,
    view: Res<View>,
    mut detail: ResMut<Detail>,
    outbox: Res<Outbox>,
) {
    if !view.is_changed() {
        return;
    }
    // Leaving takes twice as many as entering, so that panning does not flicker between the two.
    let affordable = AFFORDABLE_SPRITES * if *detail == Detail::Near { 2 } else { 1 };
    let sprites = || {
        ChunkPos::covering(view.cells(0.0))
            .map(|chunk| weight(sim.grid(), chunk))
            .sum::<usize>()
    };
    let near = view.zoom() >= ALWAYS_NEAR || (view.zoom() >= NEVER_NEAR && sprites() <= affordable);
    if detail.set_if_neq(if near { Detail::Near } else { Detail::Far }) {
        outbox.insert(*detail);
    }
}

/// About how many sprites a chunk takes.
fn weight(grid: &Grid, chunk: ChunkPos) -> usize {
    let ids = grid.chunk(chunk).into_iter().flat_map(|chunk| &chunk.0);
    let filled = ids.filter(|&&id| id != CellId::EMPTY);
    filled
        .map(|&id| 1 + grid.resolve(id).wires.bits().count_ones() as usize)
        .sum()
}

fn survey(
    mut sim: ResMut<Simulation>,
    view: Res<View>,
    detail: Res<Detail>,
    outbox: Res<Outbox>,
    mut sight: Local<Sight>,
    mut patches: Local<FxHashMap<ChunkPos, Patch>>,
    mut sent: Local<(Wires, Trimmings)>,
) {
    if !sim.is_changed() && !view.is_changed() {
        return;
    }
    let wanted: FxHashSet<_> = match *detail {
        Detail::Near => ChunkPos::covering(view.cells(MARGIN)).collect(),
        Detail::Far => default(),
    };
    let sim = sim.bypass_change_detection();
    let changed = sight.look(sim, &wanted);

    let mut changes = Vec::new();
    let mut compare = |chunk, old: &Patch, new: &Patch| {
        let planes = itertools::izip!(Plane::ALL, &old.sheets, &new.sheets);
        let differing = planes.filter(|(_, old, new)| old != new);
        changes.extend(differing.map(|(plane, _, new)| ((chunk, plane), new.clone())));
    };
    for (chunk, old) in patches.extract_if(|chunk, _| !wanted.contains(chunk)) {
        compare(chunk, &old, &Patch::default());
    }
    for chunk in wanted {
        // A piston's head slides by the state of its body, which may lie in the next chunk.
        let is_still = |patch: &Patch| patch.trimmings.slides.is_empty();
        let is_current = sent.0 == view.hidden && patches.get(&chunk).is_some_and(is_still);
        if changed.contains(&chunk) || !is_current {
            let (old, new) = (
                patches.entry(chunk).or_default(),
                Patch::of(sim, chunk, view.hidden),
            );
            compare(chunk, old, &new);
            *old = new;
        }
    }
    if !changes.is_empty() {
        outbox.send(|window| window.resource_mut::<Backlog>().extend(changes));
    }
    let trimmings = Trimmings::joined(patches.values().map(|patch| &patch.trimmings));
    if trimmings != sent.1 {
        outbox.insert(trimmings.clone());
    }
    *sent = (view.hidden, trimmings);
}

impl Patch {
    fn of(sim: &Simulation, chunk: ChunkPos, hidden: Wires) -> Self {
        let cells = |chunk| {
            if sim.grid().chunk(chunk).is_some() {
                sim.chunk_cells(chunk)
            } else {
                Vec::new()
            }
        };
        let (here, below) = (cells(chunk), cells(chunk.step(Dir::Down)));
        let mut patch = Self::default();
        for (index, cell) in here.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            patch.add_block(sim, index, chunk.pos(index), cell);
            patch.add_fittings(sim.grid(), index, chunk.pos(index), cell, hidden);
        }
        for (index, cell) in below
            .iter()
            .enumerate()
            .filter(|(_, cell)| cell.block != Block::Air)
        {
            if let Some(sprite) = art::block_sprite(sim, chunk.pos(index).step(Dir::Down), cell) {
                patch.add(Plane::Behind, index, sprite, palette::BELOW);
            }
        }
        let above = sim
            .grid()
            .chunk(chunk.step(Dir::Up))
            .into_iter()
            .flat_map(|chunk| &chunk.0);
        for (index, _) in above.enumerate().filter(|&(_, &id)| id != CellId::EMPTY) {
            patch.add(Plane::Above, index, Overlay::Above.sprite(), UNTINTED);
        }
        patch
    }

    fn add(&mut self, plane: Plane, index: usize, sprite: SpriteId, tint: Rgba) {
        self.sheets[plane.index()].push((index, sprite, tint));
    }

    fn add_block(&mut self, sim: &Simulation, index: usize, pos: Pos, cell: &Cell) {
        if let Some(light) = art::glow(cell) {
            self.trimmings.glows.push((pos, light));
        }
        if let Some((block, from)) = art::slide(sim, pos, cell) {
            self.trimmings.slides.push((pos, block, from));
            if matches!(cell.block.part(), Some(Part::PistonHead(_))) {
                return;
            }
        }
        let Some(sprite) = art::block_sprite(sim, pos, cell) else {
            return;
        };
        self.add(Plane::Block, index, sprite, art::tint(cell));
        if matches!(
            cell.block.part(),
            Some(
                Part::Moving(_)
                    | Part::Piston(parts::Piston {
                        arm: Arm::Extending | Arm::Retracting,
                        ..
                    })
            )
        ) {
            self.trimmings.bodies.push((pos, sprite));
        }
    }

    fn add_fittings(&mut self, grid: &Grid, index: usize, pos: Pos, cell: &Cell, hidden: Wires) {
        let overlays = [
            (
                Plane::Behind,
                (cell.scenery.wall != 0).then_some(Overlay::Wall),
            ),
            (Plane::Liquid, cell.liquid.map(Overlay::Liquid)),
            (Plane::Actuator, cell.actuator.then_some(Overlay::Actuator)),
        ];
        for (plane, overlay) in overlays {
            if let Some(overlay) = overlay {
                self.add(plane, index, overlay.sprite(), UNTINTED);
            }
        }
        for colour in (cell.wires - hidden).colours() {
            if let Some(sprite) = art::wire_sprite(grid, pos, colour, false) {
                self.add(Plane::Wire(colour), index, sprite, UNTINTED);
            }
        }
    }
}
