//! Undo, rewind and Reset in builds that have run since their edits.

use tickloom::{
    analysis::Input,
    formats,
    gallery::EXAMPLES,
    workbench::{
        Request, Warning,
        editing::{Clip, Edit},
    },
    world::{Block, Cell, Dir, Engine, ItemStack, Pos, Region, Tick, TileData},
};

use crate::{Client, cells};

const PUSHED: [&str; 4] = ["lever", "sticky_piston", "sticky_piston_head", "stone"];
const LONE_LAMPS: &str =
    r#"(version: 1, layers: {0: ["s.o.*..t"]}, wires: {red: [[(0, 0), (7, 0)]]})"#;

fn at(x: i32) -> Pos {
    Pos::flat(x, 0)
}

fn row_of(first: i32, last: i32) -> Region {
    Region::between(at(first), at(last))
}

/// A lever, a sticky piston and a stone, placed while the build runs. The lever is then flipped.
fn pushed_stone() -> Client {
    let mut client = Client::of("");
    for (x, block) in (0..).zip(["lever", "sticky_piston", "stone"]) {
        client.put(block, at(x));
        client.run(5);
    }
    client.submit(Request::Click(at(0)));
    client.run(10);
    assert_eq!(client.row(4), PUSHED);
    client
}

fn example(name: &str) -> Client {
    let example = EXAMPLES.iter().find(|example| example.name == name);
    Client::new(example.unwrap().build(), Engine::Fast)
}

#[test]
fn undoing_a_stone_that_was_pushed_spares_its_piston() {
    for history_reaches in [true, false] {
        let mut client = pushed_stone();
        if !history_reaches {
            client.restart_history();
        }
        let warnings = client.submit(Request::Undo).warnings;
        assert_eq!(warnings.contains(&Warning::OutOfHistory), !history_reaches);
        client.run(10);
        assert_eq!(client.row(4), ["lever", "sticky_piston", "air", "air"]);
        client.submit(Request::Redo);
        client.run(10);
        assert_eq!(client.row(4), PUSHED);
    }
}

#[test]
fn an_edit_that_the_run_has_left_alone_is_undone_in_place_once_history_has_lost_it() {
    let mut client = pushed_stone();
    client.put("glass", at(9));
    client.run(30);
    client.submit(Request::KeepHistory(None));
    let tick = client.sim.now();
    assert_eq!(client.submit(Request::Undo).warnings, []);
    assert_eq!(
        (client.sim.now(), client.row(10)[9].as_str()),
        (tick, "air")
    );
    assert_eq!(client.row(4), PUSHED);
}

#[test]
fn an_undo_with_no_time_passed_does_not_restart_the_engines() {
    let mut client = example("seven-segment");
    client
        .workbench
        .debugger()
        .set_tracing(&mut client.sim, true);
    client.run(60);
    // A restored simulation has traced nothing.
    let traced = client.sim.cascades().count();
    let before = cells(&client.sim);
    client.put("glass", at(-3));
    client.edit(Edit::Clear(client.sim.grid().bounds().unwrap()));
    for request in [Request::Undo, Request::Redo, Request::Undo, Request::Undo] {
        client.submit(request);
    }
    assert!(traced > 0 && client.sim.cascades().count() == traced);
    assert!(cells(&client.sim) == before);
}

#[test]
fn undoing_a_deletion_brings_back_lamps_that_have_no_gate() {
    for (ticks, history_reaches) in [(0, true), (5, true), (5, false)] {
        let mut client = Client::new(formats::from_ron(LONE_LAMPS).unwrap(), Engine::Fast);
        client.run(5);
        let before = cells(&client.sim);
        client.edit(Edit::Clear(row_of(0, 7)));
        if ticks > 0 {
            client.run(ticks);
        }
        if !history_reaches {
            client.restart_history();
        }
        client.submit(Request::Undo);
        client.run(5);
        assert_eq!(cells(&client.sim), before, "after {ticks} ticks");
    }
}

#[test]
fn undoing_a_paste_at_once_brings_back_a_lamp_that_has_no_gate() {
    let stack = Client::of("column 0 0 logic_lamp state=on, logic_gate");
    let clip = Clip::of_grid(stack.sim.grid()).unwrap().unwrap();
    let mut client = Client::new(formats::from_ron(LONE_LAMPS).unwrap(), Engine::Fast);
    let before = cells(&client.sim);
    client.edit(Edit::Paste(clip.into(), at(2)));
    client.submit(Request::Undo);
    client.run(5);
    assert_eq!(cells(&client.sim), before);
}

#[test]
fn a_flying_machine_that_has_left_is_brought_back_with_the_edits_made_meanwhile() {
    for request in [Request::Seek(0), Request::Reset] {
        let mut client = example("flying-machine");
        let (mut expected, mark) = (cells(&client.sim), Pos::flat(-20, -20));
        for (&pos, _) in expected
            .iter()
            .filter(|(_, it)| it.cell.block.name() == "lever")
        {
            client.submit(Request::Click(pos));
        }
        client.run(200);
        let has_left = |(&pos, _): (&Pos, _)| client.sim.cell(pos).block == Block::Air;
        assert!(expected.iter().filter(|&cell| has_left(cell)).count() >= 4);
        client.put("glass", mark);
        expected.insert(mark, client.sim.placed(mark));
        client.run(200);
        client.submit(request);
        assert_eq!(client.sim.now(), Tick(0));
        assert!(cells(&client.sim) == expected);
    }
}

#[test]
fn running_on_from_before_an_edit_keeps_it_and_it_can_still_be_undone() {
    let mut client = pushed_stone();
    client.put("glass", at(5));
    let version = client.workbench.version();
    client.submit(Request::Seek(12));
    client.run(20);
    let kept = ["lever", "sticky_piston", "stone", "air", "air", "glass"];
    assert_eq!(client.row(6), kept);
    assert_eq!(client.workbench.version(), version);
    client.submit(Request::Undo);
    assert_eq!(client.row(6), [&PUSHED[..], &["air", "air"]].concat());
}

#[test]
fn a_reset_applies_what_an_edit_meant_and_can_be_undone() {
    let mut client = pushed_stone();
    client.edit(Edit::Stack(row_of(0, 3), Dir::East, 1));
    client.edit(Edit::Erase(None, vec![at(2)]));
    let before = cells(&client.sim);
    client.submit(Request::Reset);
    // Erasing the head took the piston, and not the stone that stood in that cell at first.
    let row = [
        "lever",
        "air",
        "stone",
        "air",
        "lever",
        "sticky_piston",
        "stone",
        "air",
    ];
    assert_eq!(client.row(8), row);
    client.submit(Request::Undo);
    assert!(cells(&client.sim) == before);
}

#[test]
fn a_reset_says_when_an_edit_covers_a_block_that_had_moved_away() {
    let mut client = Client::of("row 0 0 lever, piston, stone");
    for _ in 0..2 {
        client.submit(Request::Click(at(0)));
        client.run(10);
    }
    client.put("glass", at(2));
    let covered = Warning::Covered(vec![at(2)]);
    assert_eq!(client.submit(Request::Reset).warnings, [covered]);
}

#[test]
fn a_dialog_that_was_open_while_a_hopper_drained_makes_no_diamonds() {
    let mut client = Client::of("row 0 0 hopper facing=east, chest\nitem 0 0 0 diamond 64");
    let count = |client: &Client, name: &str| -> u32 {
        let stacks = client.sim.grid().all_data().flat_map(|(_, it)| &it.items);
        let stacks = stacks.filter(|stack| stack.name == name);
        stacks.map(|stack| u32::from(stack.count)).sum()
    };
    let (at, _, from) = client.submit(Request::Click(at(0))).opened.unwrap();
    client.run(144);
    let mut to: TileData = from.clone();
    to.items.push(ItemStack {
        slot: 4,
        name: "stone".to_owned(),
        count: 3,
        ..ItemStack::default()
    });
    client.edit(Edit::Fill { at, from, to });
    assert!(client.sim.grid().data(at).unwrap().items[0].count < 64);
    assert_eq!(
        (count(&client, "diamond"), count(&client, "stone")),
        (64, 3)
    );
    client.submit(Request::Reset);
    assert_eq!(
        (count(&client, "diamond"), count(&client, "stone")),
        (64, 3)
    );
}

#[test]
fn a_long_list_of_edits_is_reset_and_freed() {
    let mut client = Client::of("");
    let glass = Cell::from("glass".parse::<Block>().unwrap());
    for x in 0..30_000 {
        client.submit(Input::Edit(vec![(at(x), glass.into())]));
    }
    client.submit(Request::Reset);
    assert_eq!(client.sim.grid().cells().count(), 30_000);
}
