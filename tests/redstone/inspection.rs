//! The graph's edges, its faults and the recorder.

use tickloom::{
    command::Session,
    progress::Progress,
    redstone::{Activity, Edge, Fault, Port},
    sim::{Action, Simulation},
    world::{Build, Consumer, Engine, Pos, RedstoneState, Tick, entities::TileEntities},
};

fn built(commands: &str) -> Simulation {
    let mut sim = Simulation::new(Build::default(), Engine::Fast);
    let mut session = Session::default();
    for line in commands.lines() {
        session
            .execute(&mut sim, line, &Progress::default())
            .unwrap();
    }
    sim
}

#[test]
fn the_graph_has_dust_only_as_the_weight_of_an_edge() {
    let sim = built("row 0 0 0 lever, 4*dust, comparator\nset 5 0 1 repeater facing=north");
    let graph = sim.redstone_graph();
    let places: Vec<_> = graph.iter().map(|node| node.pos).collect();
    assert_eq!(places, [Pos::flat(0, 0), Pos::flat(5, 0), Pos::flat(5, 1)]);
    let edge = |from, port, distance| Edge {
        from,
        port,
        distance,
    };
    assert_eq!(
        graph[1].inputs,
        [
            edge(places[0], Port::Main, 3),
            edge(places[2], Port::Side, 0)
        ]
    );
}

#[test]
fn each_kind_of_fault_is_found_where_it_is() {
    let sim = built(
        "set 0 0 0 lamp
         set 0 0 2 lever
         row 0 0 4 lever, 16*dust, repeater, lamp
         row 0 0 6 lever, 15*dust, repeater, lamp
         row 0 0 8 stone, redstone_torch support=west
         row 0 1 8 dust, stone
         row 0 0 10 lever, piston, redstone_block, air, dust, lamp",
    );
    let expected = [
        (Fault::NoSource, Pos::flat(0, 0)),
        (Fault::ReachesNothing, Pos::flat(0, 2)),
        (Fault::FadesShort, Pos::flat(17, 4)),
        (Fault::SelfFedTorch, Pos::flat(1, 8)),
    ];
    assert_eq!(sim.redstone_faults(), expected);
}

#[test]
fn the_recorder_names_the_source_of_each_last_change() {
    let mut sim = built("row 0 0 0 lever, 3*repeater, dust, lamp");
    sim.record_redstone(true);
    sim.run(100);
    sim.queue(Action::Use(Pos::flat(0, 0)));
    sim.run(20);
    let activity = |changes, tick, cause| Activity {
        changes,
        last: Some(Tick(tick)),
        cause,
    };
    let at = |x| sim.redstone_activity(Pos::flat(x, 0));
    assert_eq!(at(0), Some(activity(1, 100, None)));
    assert_eq!(at(3), Some(activity(1, 104, Some(Pos::flat(2, 0)))));
    assert_eq!(at(4), None);
    assert_eq!(sim.redstone_activities().len(), 5);

    let mut sim = built("row 0 0 0 lever, 3*repeater, lamp, lever");
    sim.record_redstone(true);
    for (lever, cause, changes, tick) in [(5, 5, 1, 0), (5, 5, 2, 100), (0, 3, 3, 204)] {
        sim.queue(Action::Use(Pos::flat(lever, 0)));
        sim.run(100);
        let expected = activity(changes, tick, Some(Pos::flat(cause, 0)));
        assert_eq!(sim.redstone_activity(Pos::flat(4, 0)), Some(expected));
    }
}

#[test]
fn a_pushed_tile_keeps_its_entity_and_its_node() {
    let mut sim = built("row 0 0 0 lever, piston, lamp\ntick");
    let tile = |sim: &Simulation, x| sim.ecs().resource::<TileEntities>().get(Pos::flat(x, 0));
    let lamp = tile(&sim, 2).unwrap();
    let node = sim.ecs().get::<Consumer>(lamp).unwrap().node.unwrap();
    sim.queue(Action::Use(Pos::flat(0, 0)));
    sim.run(10);
    assert_eq!((tile(&sim, 2), tile(&sim, 3)), (None, Some(lamp)));
    assert_eq!(sim.ecs().get::<Pos>(lamp), Some(&Pos::flat(3, 0)));
    assert_eq!(sim.ecs().get::<Consumer>(lamp).unwrap().node, Some(node));
}

#[test]
fn a_circuit_at_rest_saves_nothing_beyond_its_blocks() {
    let mut sim = built(
        "row 0 0 0 lever, repeater delay=4, dust, comparator, 3*dust, trapdoor
         row 1 0 1 repeater facing=north, lamp, hopper, observer
         use 0 0 0
         tick 41",
    );
    assert_eq!(sim.snapshot().redstone, RedstoneState::default());
}
