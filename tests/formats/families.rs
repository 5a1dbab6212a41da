//! Every block of every family is drawn, saved and loaded again.

use itertools::Itertools;
use tickloom::{
    art::{self, Atlas},
    sim::{Action, Simulation},
    world::{
        Block, Build, Engine, Pos,
        minecraft::{Part, is_bedrock_block},
        terraria::{KINDS, Tile},
    },
};

use crate::support::reloaded;

fn parts() -> impl Iterator<Item = Block> {
    let can_exist = |part: &Part| part.direction().is_none_or(|dir| part.can_turn(dir));
    Part::every().filter(can_exist).map(Block::from)
}

fn tiles() -> impl Iterator<Item = Block> {
    let tiles = KINDS.iter().map(|kind| Tile::new(kind.id));
    tiles
        .flat_map(|tile| [tile, tile.toggled()])
        .map(Block::from)
}

/// A block in mid-push is drawn and saved as the one that it carries.
fn is_at_rest(block: &Block) -> bool {
    !matches!(block.part(), Some(Part::Moving(_)))
}

/// The blocks, each two cells from the next and on a layer that needs no floor.
fn spread(blocks: &[Block]) -> Build {
    let mut build = Build::default();
    for (nth, &block) in (0..).zip(blocks) {
        (build.grid).set_block(Pos::new(nth % 32 * 3, 2, nth / 32 * 3), block);
    }
    build
}

#[test]
fn every_block_has_a_sprite() {
    for block in parts().chain(tiles()).filter(is_at_rest) {
        let sprite = Atlas::get().sprite(art::thumbnail(block));
        assert!(sprite.pixels().any(|pixel| pixel[3] > 0), "{block}");
    }
}

#[test]
fn every_block_survives_our_own_format() {
    let blocks = parts().chain(tiles()).collect_vec();
    assert!(blocks.len() > 1000, "{}", blocks.len());
    let build = spread(&blocks);
    let again = reloaded(&build, "all.ron");
    for (pos, cell) in build.grid.cells() {
        assert_eq!(again.grid.block(pos), cell.block, "{}", cell.block);
    }
}

#[test]
fn every_block_of_bedrock_s_survives_a_structure() {
    let stored = |block: Block| {
        let stored = block.minecraft().unwrap().stored();
        stored
            .filter(|it| it.unknown.is_empty())
            .map(|it| (it.name, it.states))
    };
    let is_bedrocks = |&block: &Block| {
        stored(block).is_some_and(|(name, states)| is_bedrock_block(&name, &states))
    };
    let (theirs, ours): (Vec<_>, Vec<_>) = parts().filter(is_at_rest).partition(is_bedrocks);
    let ours = ours.into_iter().map(Block::name).unique().collect_vec();
    let only_ours = |name: &String| name.starts_with("custom_") || name.starts_with("wire_");
    assert!(ours.iter().all(only_ours), "{ours:?}");

    let build = spread(&theirs);
    let again = reloaded(&build, "all.mcstructure");
    for (pos, cell) in build.grid.cells() {
        assert_eq!(stored(again.grid.block(pos)), stored(cell.block));
    }
}

#[test]
fn every_block_that_a_click_changes_is_usable() {
    let build = spread(&parts().filter(is_at_rest).collect_vec());
    let [mut clicked, mut left] = [(); 2].map(|()| Simulation::new(build.clone(), Engine::Fast));
    (build.grid.cells()).for_each(|(pos, _)| clicked.queue(Action::Use(pos)));
    clicked.tick();
    left.tick();
    let changed = (build.grid.cells()).filter(|&(pos, _)| clicked.cell(pos) != left.cell(pos));
    let changed = changed.map(|(_, cell)| cell.block).collect_vec();
    assert!(changed.len() > 100, "{}", changed.len());
    for block in changed {
        assert!(block.part().unwrap().is_usable(), "{block}");
    }
}

#[test]
fn every_block_can_be_picked_up_without_its_power() {
    for block in parts().filter(is_at_rest) {
        let picked = block.minecraft().unwrap().as_placed().unwrap();
        let new = Block::from(picked).name().parse::<Block>().unwrap();
        assert_eq!(picked.part.is_on(), new.part().unwrap().is_on(), "{block}");
        assert_eq!(picked.part.direction(), block.part().unwrap().direction());
    }
}
