//! Keeps the circuit in step with the rest of the ECS world: the grid and the tile entities.

use bevy_ecs::{
    component::Mutable,
    prelude::*,
    system::{SystemParam, SystemState},
};

use super::{
    CircuitGraph,
    blocks::{self, Blocks, Circuit, Inventories, Kind, Supplies},
};
use crate::world::{
    Block, Capacitor, Consumer, Dice, Edition, Engine, EventLog, Grid, Inventory, NodeId,
    PendingEdits, Pos, Producer, RedstoneState, Tick, TileData,
    entities::{self, CustomTiles, TileEntities},
    minecraft::{Part, parts},
};

/// All that redstone's systems work on.
#[derive(SystemParam)]
pub(crate) struct Redstone<'w, 's> {
    graph: ResMut<'w, CircuitGraph>,
    blocks: ResMut<'w, Blocks>,
    now: Res<'w, Tick>,
    tiles: Tiles<'w, 's>,
}

/// The part of that which is not the circuit itself.
#[derive(SystemParam)]
pub(super) struct Tiles<'w, 's> {
    pub grid: ResMut<'w, Grid>,
    dice: ResMut<'w, Dice>,
    log: ResMut<'w, EventLog>,
    index: ResMut<'w, TileEntities>,
    custom: Res<'w, CustomTiles>,
    places: Query<'w, 's, &'static mut Pos>,
    roles: Query<
        'w,
        's,
        AnyOf<(
            &'static mut Producer,
            &'static mut Capacitor,
            &'static mut Consumer,
        )>,
    >,
    inventories: Inventories<'w, 's>,
    commands: Commands<'w, 's>,
}

impl Redstone<'_, '_> {
    /// Lends out the circuit, then writes what it did back into the world.
    #[inline]
    pub(super) fn work<T>(&mut self, work: impl FnOnce(&mut Circuit, &mut Tiles) -> T) -> T {
        let mut circuit = Circuit {
            graph: &mut self.graph,
            blocks: &mut self.blocks,
            now: *self.now,
        };
        let result = work(&mut circuit, &mut self.tiles);
        self.tiles.write_back(&mut circuit);
        result
    }
}

/// The same parameters for work outside the schedule, kept so that their queries are built once.
#[derive(Resource, Default)]
struct Access(Option<Box<SystemState<Redstone<'static, 'static>>>>);

/// As [`Redstone::work`], for a caller that has the whole world.
#[inline]
pub(super) fn with_redstone<T>(
    ecs: &mut World,
    work: impl FnOnce(&mut Circuit, &mut Tiles) -> T,
) -> T {
    let kept = ecs.get_resource_or_init::<Access>().0.take();
    let mut access = kept.unwrap_or_else(|| Box::new(SystemState::new(ecs)));
    let result = access.get_mut(ecs).work(work);
    access.apply(ecs);
    ecs.resource_mut::<Access>().0 = Some(access);
    result
}

/// The same, once edits have been taken in.
pub(super) fn with_edits<T>(ecs: &mut World, work: impl FnOnce(&mut Circuit, &Grid) -> T) -> T {
    with_redstone(ecs, |circuit, tiles| {
        tiles.take_edits(circuit);
        work(circuit, &tiles.grid)
    })
}

/// Builds the circuit from the grid and the tile entities.
pub(super) fn start(ecs: &mut World, state: &RedstoneState, engine: Engine) {
    let grid = ecs.resource::<Grid>();
    let tiles = grid.count(|cell| cell.block.part().is_some() && cell.block.is_entity());
    let moving = grid.find(|cell| cell.block.part() == Some(Part::Moving(parts::Moving)));
    let moving =
        Vec::from_iter(moving.filter_map(|(pos, cell)| Some((pos, cell.block.minecraft()?))));
    // A hand-written build may reach lower than it says. Under Java's rules, pistons can take it there.
    let lowest = (state.edition == Edition::Bedrock)
        .then(|| grid.lowest_layer())
        .flatten();
    let floor = state.floor.min(lowest.unwrap_or(0));
    let (mut blocks, now) = (Blocks::new(grid, state.edition, floor), *ecs.resource());
    let mut graph = CircuitGraph::new(engine, now, tiles);
    let circuit = &mut Circuit {
        graph: &mut graph,
        blocks: &mut blocks,
        now,
    };
    // The phases mostly touch capacitors, so that these are numbered together.
    register::<Capacitor>(circuit, ecs, |role| &mut role.node);
    register::<Producer>(circuit, ecs, |role| &mut role.node);
    register::<Consumer>(circuit, ecs, |role| &mut role.node);
    register_the_rest(circuit, ecs);
    for (pos, block) in moving {
        circuit.add(pos, block);
    }
    circuit.resume(state, ecs.resource());
    let carried = Vec::from_iter(circuit.blocks.carried_nodes())
        .into_iter()
        .map(|id| {
            let node = &circuit.graph[id];
            (id, entities::spawn(ecs, node.pos, node.block.into()))
        });
    let carried = Vec::from_iter(carried);
    ecs.insert_resource(graph);
    ecs.insert_resource(blocks);
    with_redstone(ecs, |circuit, tiles| {
        for (id, entity) in carried {
            tiles.bind(circuit, id, entity);
        }
    });
}

/// Gives every tile with a role a node, which its component then indexes.
fn register<Role: Component<Mutability = Mutable>>(
    circuit: &mut Circuit,
    ecs: &mut World,
    node: impl Fn(&mut Role) -> &mut Option<NodeId>,
) {
    let mut state = SystemState::<(
        Query<(Entity, &Pos, &Block, &mut Role)>,
        Res<CustomTiles>,
        Res<TileEntities>,
        Res<Grid>,
    )>::new(ecs);
    let (mut tiles, custom, index, grid) = state.get_mut(ecs);
    for (entity, &pos, &block, mut role) in &mut tiles {
        // A custom tile outlives its build, so the new one says whether it is there, and in what state.
        let block = match custom.owns(pos, entity) {
            true if index.get(pos) != Some(entity) => Block::Air,
            true => grid.block(pos),
            false => block,
        };
        *node(&mut role) = add_tile(circuit, pos, block, entity);
    }
}

/// Gives a node to dust, and to the other tiles that have no role.
fn register_the_rest(circuit: &mut Circuit, ecs: &mut World) {
    type NoRole = (Without<Producer>, Without<Capacitor>, Without<Consumer>);
    for (entity, &pos, &block) in ecs
        .query_filtered::<(Entity, &Pos, &Block), NoRole>()
        .iter(ecs)
    {
        if block.part().is_some_and(|part| part.roles().is_empty()) {
            add_tile(circuit, pos, block, entity);
        }
    }
}

fn add_tile(circuit: &mut Circuit, pos: Pos, block: Block, entity: Entity) -> Option<NodeId> {
    let id = circuit.add(pos, block.minecraft()?)?;
    circuit.graph.set_entity(id, entity);
    Some(id)
}

impl Tiles<'_, '_> {
    /// Ties a node and a newly spawned entity together.
    fn bind(&mut self, circuit: &mut Circuit, id: NodeId, entity: Entity) {
        circuit.graph.set_entity(id, entity);
        match self.roles.get_mut(entity) {
            Ok((Some(mut role), _, _)) => role.node = Some(id),
            Ok((_, Some(mut role), _)) => role.node = Some(id),
            Ok((_, _, Some(mut role))) => role.node = Some(id),
            _ => {}
        }
    }

    /// Lets the edits since the last stage take effect.
    #[inline]
    pub fn take_edits(&mut self, circuit: &mut Circuit) {
        if circuit.blocks.has_edits() {
            self.take_some_edits(circuit);
        }
    }

    #[cold]
    fn take_some_edits(&mut self, circuit: &mut Circuit) {
        for pos in circuit.take_edits(&self.grid) {
            if let Some((id, entity)) = circuit
                .blocks
                .board
                .get(pos)
                .node()
                .zip(self.index.get(pos))
            {
                self.bind(circuit, id, entity);
            }
            let entity = circuit
                .blocks
                .node_in(pos)
                .map(|id| circuit.graph[id].entity);
            if let Some(mut inventory) =
                entity.and_then(|entity| self.inventories.get_mut(entity).ok())
            {
                inventory.set_if_neq(Inventory::stored_at(&self.grid, pos));
            }
        }
        circuit.update_neighbours();
        self.write_back(circuit);
    }

    /// Lends out the inventories, and then stores the items of any box that has been placed.
    #[inline(always)]
    pub fn with_supplies<'c>(
        &mut self,
        circuit: &mut Circuit<'c>,
        work: impl FnOnce(&mut Circuit<'c>, &mut Supplies),
    ) {
        let (inventories, dice) = (&mut self.inventories, self.dice.bypass_change_detection());
        work(
            circuit,
            &mut Supplies {
                inventories,
                dice,
                grid: &self.grid,
            },
        );
        while let Some((pos, items)) = circuit.blocks.unpacked.pop() {
            self.grid.update_data(pos, |data| {
                *data = TileData {
                    items,
                    ..TileData::default()
                }
            });
        }
    }

    /// Runs Java's block events.
    pub fn run_events(&mut self, circuit: &mut Circuit) {
        // A box that a piston breaks drops the grid's copy of its items.
        circuit.store_items(&self.inventories, &mut self.grid);
        circuit.run_events(&self.grid);
    }

    /// Runs Bedrock's block entities that have work in this tick.
    pub fn run_block_entities(&mut self, circuit: &mut Circuit) {
        if circuit.blocks.is_astir(circuit.now) {
            circuit.run_loose_things(&self.grid);
        }
        if circuit.blocks.has_workers() {
            self.with_supplies(circuit, Circuit::run_workers);
        }
        if circuit.now.is_redstone_tick() {
            circuit.run_carts(&mut self.inventories);
            let woken = circuit.take_awake();
            circuit.run_other_entities(&woken);
            blocks::run_hoppers(circuit, &woken, &mut self.inventories, &mut self.dice);
            blocks::run_pistons(
                circuit,
                &woken,
                &self.inventories,
                &mut self.grid,
                &self.dice,
            );
        } else {
            circuit.read_containers(&self.inventories);
        }
    }

    /// Brings the grid, the entities and the event log up to date with the circuit.
    #[inline]
    pub fn write_back(&mut self, circuit: &mut Circuit) {
        if !circuit.blocks.events.is_empty() {
            for event in circuit.blocks.events.drain(..) {
                self.log.record(event.tick, event.at, event.kind);
            }
        }
        let (reached, logged) = &mut circuit.blocks.reached;
        while let Some(&news) = reached.get(*logged) {
            self.log.report(news);
            *logged += 1;
        }
        if circuit.blocks.has_moved_items() {
            circuit.store_items(&self.inventories, &mut self.grid);
        }
        if circuit.blocks.board.has_unsaved() {
            self.write_cells(circuit);
        }
        // An edit has already despawned the entity of a block that it replaced.
        while let Some((pos, entity)) = circuit.blocks.broken.pop() {
            if self.places.contains(entity) && !self.custom.owns(pos, entity) {
                self.commands.entity(entity).try_despawn();
            }
        }
    }

    fn write_cells(&mut self, circuit: &mut Circuit) {
        for (pos, slot) in circuit.blocks.board.take_unsaved() {
            let unborn = |&id: &NodeId| circuit.graph[id].entity == Entity::PLACEHOLDER;
            if let Some(id) = circuit
                .blocks
                .has_newborn
                .then(|| circuit.blocks.node_in(pos))
                .flatten()
                .filter(unborn)
            {
                self.spawn(circuit, id, pos);
            }
            let (grid, index) = (&mut *self.grid, &mut *self.index);
            let block = circuit.blocks.block(circuit.graph, slot);
            let (old, new) = (grid.block(pos), block.map_or(Block::Air, Block::from));
            let entity = slot.node().map(|id| circuit.graph[id].entity);
            if entity.is_some() || old.is_entity() {
                index.list(pos, entity);
            }
            if let Some(mut place) = entity.and_then(|entity| self.places.get_mut(entity).ok()) {
                *place = pos;
            }
            if old != new {
                grid.set_block(pos, new);
            }
            if slot.kind == Kind::Empty {
                grid.set_data(pos, None);
            }
        }
        circuit.blocks.has_newborn = false;
    }

    /// Gives an entity to a block that the run has made. It has its components from the next stage.
    fn spawn(&mut self, circuit: &mut Circuit, id: NodeId, pos: Pos) {
        let (entity, block) = (self.commands.spawn_empty().id(), circuit.graph[id].block);
        circuit.graph.set_entity(id, entity);
        self.commands
            .queue(move |ecs: &mut World| entities::equip(ecs, entity, pos, block.into()));
    }
}

/// Writes every visible state into the grid, and returns what the grid cannot hold.
pub(crate) fn save(ecs: &mut World) -> RedstoneState {
    let state = with_redstone(ecs, |circuit, Tiles { grid, .. }| {
        for id in circuit.graph.ids() {
            let pos = circuit.graph[id].pos;
            let block = Block::from(circuit.blocks.shown(circuit.graph, id));
            let placed = circuit.blocks.board.get(pos).node() == Some(id);
            if placed && !circuit.blocks.edited.contains_key(&pos) && grid.block(pos) != block {
                grid.set_block(pos, block);
            }
        }
        (!circuit.blocks.relink_due).then(|| circuit.describe(grid))
    });
    let before =
        state.unwrap_or_else(|| with_copy(ecs, |_| (), |circuit| circuit.describe(ecs.resource())));
    let edited = &ecs.resource::<Blocks>().edited;
    if edited.is_empty() {
        return before;
    }
    let cells = edited.iter().map(|(&pos, &block)| (pos, block));
    RedstoneState {
        edits: Some(Box::new(PendingEdits::new(cells, before))),
        ..with_edited_copy(ecs, |circuit| circuit.describe(ecs.resource()))
    }
}

/// Lends out a copy of the circuit that has taken in the edits so far, which can still be undone
/// in the original.
fn with_edited_copy<T>(ecs: &World, work: impl FnOnce(&mut Circuit) -> T) -> T {
    with_copy(ecs, |copy| drop(copy.take_edits(ecs.resource())), work)
}

/// The same, with links under either edition's rules.
pub(super) fn with_linked_copy<T>(ecs: &World, work: impl FnOnce(&mut Circuit) -> T) -> T {
    with_edited_copy(ecs, |circuit| {
        circuit.link();
        work(circuit)
    })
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
