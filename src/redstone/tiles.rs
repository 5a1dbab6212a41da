//! Keeps the circuit in step with the rest of the ECS world: the grid and the tile entities.

use bevy_ecs::{component::Mutable, prelude::*, system::SystemState};

use super::{
    CircuitGraph,
    blocks::{self, Blocks, Circuit, Dropper, Hopper, Kind, Piston, Tiles},
};
use crate::world::{
    Block, Capacitor, Consumer, Dice, Engine, EventLog, Grid, NodeId, PendingEdits, Pos, Producer,
    RedstoneState, Tick,
    entities::{self, TileEntities},
    minecraft::Part,
};

/// Lends out the circuit, then writes what it did back into the world.
#[inline]
pub fn with_circuit<T>(ecs: &mut World, work: impl FnOnce(&mut Circuit, &mut World) -> T) -> T {
    ecs.resource_scope(|ecs, graph: Mut<CircuitGraph>| {
        ecs.resource_scope(|ecs, blocks: Mut<Blocks>| {
            let mut circuit = Circuit {
                graph: graph.into_inner(),
                blocks: blocks.into_inner(),
                now: *ecs.resource::<Tick>(),
            };
            let result = work(&mut circuit, ecs);
            write_back(&mut circuit, ecs);
            result
        })
    })
}

/// As [`with_circuit`], once edits have been taken in.
#[inline]
pub fn with_edits<T>(ecs: &mut World, work: impl FnOnce(&mut Circuit, &mut World) -> T) -> T {
    with_circuit(ecs, |circuit, ecs| {
        if circuit.blocks.has_edits() {
            take_edits(circuit, ecs);
        }
        work(circuit, ecs)
    })
}

/// Builds the circuit from the grid and the tile entities.
pub fn start(ecs: &mut World, state: &RedstoneState, engine: Engine) {
    let grid = ecs.resource::<Grid>();
    let tiles = grid.count(|cell| cell.block.part().is_some() && cell.block.is_circuit());
    let moving = grid.find(|cell| cell.block.part() == Some(Part::Moving));
    let moving: Vec<_> = moving.map(|(pos, cell)| (pos, cell.block)).collect();
    ecs.insert_resource(Blocks::new(grid));
    let graph = CircuitGraph::new(engine, *ecs.resource(), tiles);
    ecs.insert_resource(graph);
    let systems = BlockEntitySystems(SystemState::new(ecs));
    ecs.insert_resource(systems);
    with_circuit(ecs, |circuit, ecs| {
        // The phases mostly touch capacitors, so that these are numbered together.
        register::<Capacitor>(circuit, ecs, |role| &mut role.node);
        register::<Producer>(circuit, ecs, |role| &mut role.node);
        register::<Consumer>(circuit, ecs, |role| &mut role.node);
        register_dust(circuit, ecs);
        for (pos, block) in moving {
            block.minecraft().map(|block| circuit.add(pos, block));
        }
        circuit.resume(state, ecs.resource());
        for id in Vec::from_iter(circuit.blocks.carried_nodes()) {
            let node = &circuit.graph[id];
            let entity = entities::spawn(ecs, node.pos, node.block.part.roles());
            bind(circuit, ecs, id, entity);
        }
        for id in circuit.graph.ids() {
            mark_block_entity(circuit, ecs, id);
        }
    });
}

/// Gives every tile with a role a node, which its component then indexes.
fn register<Role: Component<Mutability = Mutable>>(
    circuit: &mut Circuit,
    ecs: &mut World,
    node: impl Fn(&mut Role) -> &mut Option<NodeId>,
) {
    let mut tiles = SystemState::<(Query<(Entity, &Pos, &mut Role)>, Res<Grid>)>::new(ecs);
    let (mut tiles, grid) = tiles.get_mut(ecs);
    for (entity, &pos, mut role) in &mut tiles {
        *node(&mut role) = add_tile(circuit, &grid, pos, entity);
    }
}

fn register_dust(circuit: &mut Circuit, ecs: &mut World) {
    type NoRole = (Without<Producer>, Without<Capacitor>, Without<Consumer>);
    let mut tiles = ecs.query_filtered::<(Entity, &Pos), NoRole>();
    let grid = ecs.resource::<Grid>();
    for (entity, &pos) in tiles.iter(ecs) {
        add_tile(circuit, grid, pos, entity);
    }
}

fn add_tile(circuit: &mut Circuit, grid: &Grid, pos: Pos, entity: Entity) -> Option<NodeId> {
    let id = circuit.add(pos, grid.block(pos).minecraft()?)?;
    circuit.graph.set_entity(id, entity);
    Some(id)
}

/// Ties a node and a newly spawned entity together.
fn bind(circuit: &mut Circuit, ecs: &mut World, id: NodeId, entity: Entity) {
    circuit.graph.set_entity(id, entity);
    let mut tile = ecs.entity_mut(entity);
    if let Some(mut role) = tile.get_mut::<Producer>() {
        role.node = Some(id);
    } else if let Some(mut role) = tile.get_mut::<Capacitor>() {
        role.node = Some(id);
    } else if let Some(mut role) = tile.get_mut::<Consumer>() {
        role.node = Some(id);
    }
    mark_block_entity(circuit, ecs, id);
}

fn mark_block_entity(circuit: &Circuit, ecs: &mut World, id: NodeId) {
    let node = &circuit.graph[id];
    match node.block.part {
        Part::Piston { .. } => _ = ecs.entity_mut(node.entity).insert(Piston),
        Part::Hopper { .. } => _ = ecs.entity_mut(node.entity).insert(Hopper),
        Part::Dropper { .. } | Part::Dispenser { .. } => {
            ecs.entity_mut(node.entity).insert(Dropper);
        }
        _ => {}
    }
}

#[cold]
fn take_edits(circuit: &mut Circuit, ecs: &mut World) {
    for pos in circuit.take_edits(ecs.resource()) {
        let entity = ecs.resource::<TileEntities>().get(pos);
        if let Some((id, entity)) = circuit.blocks.board.get(pos).node().zip(entity) {
            bind(circuit, ecs, id, entity);
        }
    }
    circuit.settle();
    write_back(circuit, ecs);
}

/// Brings the grid, the entities and the event log up to date with the circuit.
#[inline]
pub fn write_back(circuit: &mut Circuit, ecs: &mut World) {
    if !circuit.blocks.events.is_empty() {
        let mut log = ecs.resource_mut::<EventLog>();
        for event in circuit.blocks.events.drain(..) {
            log.record(event.tick, event.at, event.kind);
        }
    }
    if circuit.blocks.board.has_unsaved() {
        write_cells(circuit, ecs);
    }
    // An edit has already despawned the entity of a block that it replaced.
    while let Some(entity) = circuit.blocks.broken.pop() {
        _ = ecs.try_despawn(entity);
    }
}

fn write_cells(circuit: &mut Circuit, ecs: &mut World) {
    let cells = circuit.blocks.board.take_unsaved();
    let mut grid = ecs.resource_mut::<Grid>();
    let mut listings = Vec::new();
    for (pos, slot) in cells {
        let block = circuit.blocks.block(circuit.graph, slot);
        let (old, new) = (grid.block(pos), block.map_or(Block::Air, Block::from));
        if slot.node().is_some() || old.is_circuit() {
            listings.push((pos, slot.node().map(|id| circuit.graph[id].entity)));
        }
        if old != new {
            grid.set_block(pos, new);
        }
        if slot.kind == Kind::Empty {
            grid.set_data(pos, None);
        }
    }
    entities::relist(ecs, &listings);
}

/// The parameters of the block entity systems, kept so that their queries are built once.
#[derive(Resource)]
struct BlockEntitySystems(
    SystemState<(
        Tiles<'static, 'static, Dropper>,
        Tiles<'static, 'static, Hopper>,
        Tiles<'static, 'static, Piston>,
        ResMut<'static, Grid>,
        ResMut<'static, Dice>,
    )>,
);

/// Runs the systems of the block entities that have work in this tick.
pub fn run_block_entities(circuit: &mut Circuit, ecs: &mut World) {
    ecs.resource_scope(|ecs, mut systems: Mut<BlockEntitySystems>| {
        let (droppers, hoppers, pistons, mut grid, mut dice) = systems.0.get_mut(ecs);
        blocks::run_droppers(circuit, &droppers, &mut grid, &mut dice);
        if circuit.now.is_redstone_tick() {
            let woken = circuit.take_awake();
            blocks::run_hoppers(circuit, &woken, &hoppers, &mut grid, &dice);
            blocks::run_pistons(circuit, &woken, &pistons, &mut grid, &dice);
            circuit.read_containers(&grid);
        }
    });
}

/// Writes every visible state into the grid, and returns what the grid cannot hold.
pub fn save(ecs: &mut World) -> RedstoneState {
    let state = with_circuit(ecs, |circuit, ecs| {
        let mut grid = ecs.resource_mut::<Grid>();
        for id in circuit.graph.ids() {
            let pos = circuit.graph[id].pos;
            let block = Block::from(circuit.graph.block(id));
            let placed = circuit.blocks.board.get(pos).node() == Some(id);
            if placed && !circuit.blocks.edited.contains_key(&pos) && grid.block(pos) != block {
                grid.set_block(pos, block);
            }
        }
        (!circuit.blocks.relink_due).then(|| circuit.describe())
    });
    let before = state.unwrap_or_else(|| with_copy(ecs, |_| (), |circuit| circuit.describe()));
    let edited = &ecs.resource::<Blocks>().edited;
    if edited.is_empty() {
        return before;
    }
    let cells = edited.iter().map(|(&pos, &block)| (pos, block));
    RedstoneState {
        edits: Some(Box::new(PendingEdits::new(cells, before))),
        ..with_edited_copy(ecs, |circuit| circuit.describe())
    }
}

/// Lends out a copy of the circuit that has taken in the edits so far, which can still be undone
/// in the original.
pub fn with_edited_copy<T>(ecs: &World, work: impl FnOnce(&mut Circuit) -> T) -> T {
    with_copy(ecs, |copy| drop(copy.take_edits(ecs.resource())), work)
}

fn with_copy<T>(
    ecs: &World,
    change: impl FnOnce(&mut Circuit),
    work: impl FnOnce(&mut Circuit) -> T,
) -> T {
    let mut copy = Circuit {
        graph: &mut ecs.resource::<CircuitGraph>().clone(),
        blocks: &mut ecs.resource::<Blocks>().clone(),
        now: *ecs.resource::<Tick>(),
    };
    change(&mut copy);
    copy.relink();
    work(&mut copy)
}
