//! Files saved by the games and by other tools.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use nbtx::Value;
use tickloom::world::{
    Build, Colour, Dir, Grid, PixelRule, Pos,
    minecraft::Part,
    terraria::{Lamp, TileId},
};

use crate::{
    structure::{at, parse},
    support::*,
    written::{Written, after, assert_survives},
};

pub fn shared(path: &str) -> PathBuf {
    let worlds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/worlds");
    worlds.join(path)
}

pub fn files(folder: &str, kinds: &[&str]) -> Vec<PathBuf> {
    let paths = fs::read_dir(shared(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| {
            kinds
                .iter()
                .any(|kind| path.to_string_lossy().contains(kind))
        })
        .collect()
}

fn unpacked(path: &Path) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    if path.extension().is_some_and(|ending| ending == "xz") {
        let packed = std::mem::take(&mut bytes);
        let mut reader = lzma_rust2::XzReader::new(&packed[..], true);
        reader.read_to_end(&mut bytes).unwrap();
    }
    bytes
}

fn count_tiles(grid: &Grid, id: TileId) -> usize {
    grid.count(|cell| cell.block.tile().is_some_and(|tile| tile.id == id))
}

#[test]
#[ignore = "needs ../shared"]
fn terraria_files_are_written_back_byte_for_byte() {
    let paths = files("terraria", &[".wld", ".TEditSch"]);
    assert_eq!(paths.len(), 8);
    for path in paths {
        let name = path
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".xz");
        let build = load(&path).build;
        // The two assembled computers were written without runs, which TEdit never does.
        if name.starts_with("twc_") {
            assert!(reloaded(&build, name).grid == build.grid, "{name}");
        } else {
            assert!(saved_bytes(&build, name) == unpacked(&path), "{name}");
        }
        assert!(reloaded(&build, "a.ron") == build, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_damaged_xz_file_says_so() {
    let mut bytes = fs::read(shared("terraria/computer-old.wld.xz")).unwrap();
    assert_unreadable("a.wld.xz", &bytes[..400_000], "cut off");
    bytes[5000..5002].copy_from_slice(b"xx");
    assert_unreadable("a.wld.xz", bytes, "damaged");
}

#[test]
#[ignore = "needs ../shared"]
fn gates_agree_with_their_lamps() {
    for (name, wires, ordinary_gates) in [
        ("computer-old.wld.xz", [94199, 87857, 87800, 85998], 847),
        (
            "cpu_cs100c_rv32imc.TEditSch.xz",
            [29508, 31375, 28798, 27875],
            2985,
        ),
        (
            "display_96_64.TEditSch.xz",
            [47299, 23453, 78548, 54492],
            98,
        ),
        ("data_rom_1KB.TEditSch.xz", [5552, 5621, 5628, 5414], 228),
        ("random_number_generator.TEditSch", [194, 194, 227, 215], 45),
    ] {
        let grid = load(&shared("terraria").join(name)).build.grid;
        assert_eq!(
            Colour::ALL.map(|colour| grid.count(|cell| cell.wires.has(colour))),
            wires
        );
        let gates = grid
            .cells()
            .filter_map(|(pos, cell)| Some((pos, cell.block.tile()?.gate()?)));
        let mut ordinary = 0;
        for (pos, gate) in gates {
            let above = std::iter::successors(Some(pos), |pos| Some(pos.step(Dir::North))).skip(1);
            let lamps: Vec<_> = above
                .map_while(|pos| grid.block(pos).tile()?.lamp())
                .collect();
            let on = lamps.iter().filter(|&&lamp| lamp == Lamp::On).count();
            let implied = match lamps.contains(&Lamp::Faulty) {
                true => Lamp::Faulty,
                false => gate.kind.value(on, lamps.len()).into(),
            };
            assert!(lamps.is_empty() || gate.state == implied, "{name} {pos:#}");
            ordinary += usize::from(gate.state != Lamp::Faulty);
        }
        assert_eq!(ordinary, ordinary_gates, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn computerraria_loads_with_its_sidecar_and_is_written_back_byte_for_byte() {
    let archive = shared("computerraria/computerraria.tar.gz");
    let build = load(&archive).build;
    assert_eq!(build.wiring.pixel_rule, PixelRule::WireHead);
    assert_eq!(count_tiles(&build.grid, TileId::GATE), 13_641_575);
    assert_eq!(count_tiles(&build.grid, TileId::COLOUR_PIXEL_BOX), 176 * 96);
    assert_eq!(build.grid.count(|cell| !cell.wires.is_empty()), 72_939_714);

    let folder = Folder::new();
    folder.save(&build, "a.ron");
    assert!(folder.read("a.ron").len() < 3_000_000);
    folder.save(&folder.load("a.ron"), "a.wld");
    let sidecar = fs::read(shared("computerraria/computerraria.twld")).unwrap();
    assert!(folder.read("a.twld") == sidecar);
    let mut original =
        tar::Archive::new(flate2::read::GzDecoder::new(File::open(archive).unwrap()));
    let mut entry = original.entries().unwrap().next().unwrap().unwrap();
    let written = folder.read("a.wld");
    assert_eq!(written.len() as u64, entry.size());
    let mut expected = vec![0; 1 << 20];
    for part in written.chunks(expected.len()) {
        entry.read_exact(&mut expected[..part.len()]).unwrap();
        assert!(part == &expected[..part.len()]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn structures_survive_with_their_blocks_states_and_contents() {
    let paths = [files("mcstructure", &[".mcs"]), files("schem", &[".mcs"])].concat();
    assert_eq!(paths.len(), 18);
    for path in paths {
        let build = load(&path).build;
        let bytes = saved_bytes(&reloaded(&build, "a.ron"), "a.mcstructure");
        assert_eq!(
            without_past_pushes(&bytes),
            without_past_pushes(&fs::read(&path).unwrap())
        );

        let again = load_bytes("a.mcstructure", bytes).build;
        assert_eq!(
            (&again.grid, &again.redstone),
            (&build.grid, &build.redstone),
            "{path:?}"
        );

        // Without the original file to draw on, every block is spelled afresh.
        let fresh = Build {
            native: Default::default(),
            ..build
        };
        Written::of(&fresh).assert_valid();
        assert_survives(&fresh);
    }
}

/// A whole file, but for each resting piston's list of what it last broke.
fn without_past_pushes(bytes: &[u8]) -> Value {
    fn clear(value: &mut Value) {
        if let Value::Compound(entries) = value {
            entries.remove("BreakBlocks");
            entries.values_mut().for_each(clear);
        }
    }
    let mut file = parse(bytes);
    assert_eq!(at(&file, "format_version"), &Value::Int(1));
    clear(&mut file);
    file
}

#[test]
#[ignore = "needs ../shared"]
fn java_schematics_have_their_published_counts() {
    for (name, size, counts) in [
        (
            "kogge_stone_32bit.schem",
            (560, 8, 357),
            [154_152, 66_491, 7968, 1926],
        ),
        ("counter4.schem", (50, 6, 57), [1989, 817, 138, 5]),
        (
            "gol.litematic",
            (66, 133, 133),
            [570_906, 103_379, 91_276, 15_876],
        ),
    ] {
        let loaded = load(&shared("schem").join(name));
        let grid = &loaded.build.grid;
        let count = |test: fn(Part) -> bool| grid.count(|cell| cell.block.part().is_some_and(test));
        let found = [
            count(|_| true),
            count(|part| matches!(part, Part::Dust(_))),
            count(|part| matches!(part, Part::Repeater(_))),
            count(|part| matches!(part, Part::Torch(_))),
        ];
        assert_eq!(found, counts, "{name}");
        assert_eq!(loaded.build.extent.unwrap().size(), Pos::from(size));
        assert_eq!(loaded.notices, [""; 0]);
        assert!(reloaded(&loaded.build, "a.ron").grid == *grid, "{name}");
        assert_survives(&loaded.build);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn java_structures_open_and_survive_as_bedrock_structures() {
    let paths = files("java", &[".nbt"]);
    assert_eq!(paths.len(), 36);
    for path in paths {
        let build = load(&path).build;
        assert!(build.grid.bounds().is_some(), "{path:?}");
        Written::of(&build).assert_valid();
        assert_survives(&build);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_minecraft_cases_give_their_results() {
    let case = |name: &str| load(&shared("../cases/files").join(name)).build;
    assert_eq!(case("v3-no-blocks.schem").grid.bounds(), None);
    for (name, expected) in [
        (
            "java-names.schem",
            ["normal_stone_slab", "stone_stairs", "normal_stone_stairs"],
        ),
        (
            "java-to-bedrock.schem",
            ["golden_rail", "wall_sign", "hardened_clay"],
        ),
    ] {
        let file = Written::of(&case(name));
        file.assert_valid();
        let names = Vec::from_iter(file.positions().map(|pos| file.name(pos)));
        assert!(expected.iter().all(|name| names.contains(name)), "{name}");
    }
    let grid = case("java-to-bedrock.schem").grid;
    let sign = grid.data(Pos::new(6, 0, 6)).unwrap();
    assert_eq!(sign.text.as_deref(), Some("CLOCK"));

    let lines = ["set 0 0 1 redstone_block", "tick 10"];
    let file = Written::of(&after(case("old-grass.mcstructure"), &lines).0);
    assert_eq!(file.text(Pos::flat(2, 0)), "grass");
    assert_eq!(file.version(Pos::flat(2, 0)), 18_087_969);
}
