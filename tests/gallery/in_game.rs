//! Every example and design, saved for its game, passes its own script from that file.

use tickloom::{
    formats,
    gallery::EXAMPLES,
    progress::Progress,
    world::{Block, terraria},
};

use crate::tickloom;

const TERRARIA: [&str; 2] = ["wld", "TEditSch"];
const BEDROCK: [&str; 2] = ["mcstructure", "mcpack"];

/// Runs a command that ends in the name of the file to write, and tests what it wrote.
/// The writer itself refuses a block that Bedrock lacks.
fn assert_passes(command: &str, extension: &str) {
    let folder = tempfile::tempdir().unwrap();
    let (name, context) = (format!("a.{extension}"), format!("{command} {extension}"));
    tickloom(folder.path(), &format!("{command} {name}")).expect(&context);
    tickloom(folder.path(), "test a.tick").expect(&context);

    let build = formats::load(&folder.path().join(name), &Progress::default());
    let build = build.unwrap().build;
    assert_eq!(terraria::unsupported(&build.grid).count(), 0, "{context}");
}

#[test]
fn every_example_of_one_game_does() {
    let mut of_both = Vec::new();
    for example in EXAMPLES {
        let grid = example.build().grid;
        let has = |is_its: fn(Block) -> bool| grid.count(|cell| is_its(cell.block)) > 0;
        let extensions = match has(|block| block.tile().is_some()) {
            true if has(|block| block.part().is_some()) => {
                of_both.push(example.name);
                continue;
            }
            true => TERRARIA,
            false => BEDROCK,
        };
        for extension in extensions {
            assert_passes(&format!("convert gallery:{}", example.name), extension);
        }
    }
    of_both.sort();
    assert_eq!(of_both, ["both-games", "clocks", "welcome"]);
}

#[test]
fn every_design_does() {
    for (design, extensions) in [
        ("ram 64", TERRARIA),
        ("life 4 4", TERRARIA),
        ("adder terraria 8", TERRARIA),
        ("counter terraria 8", TERRARIA),
        ("adder minecraft 8", BEDROCK),
        ("counter minecraft 8", BEDROCK),
    ] {
        for extension in extensions {
            assert_passes(&format!("generate {design}"), extension);
        }
    }
}
