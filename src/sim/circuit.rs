//! Looking inside redstone's circuit graph.

use itertools::Itertools;

use super::Simulation;
use crate::{
    redstone::{self, Activity, Fault, GraphNode},
    world::{
        Body, Pos,
        minecraft::{Recipe, Strength},
    },
};

impl Simulation {
    /// The strength that arrives at a position: for a capacitor, at its rear.
    pub fn input(&self, pos: Pos) -> Strength {
        redstone::input(&self.ecs, pos)
    }

    /// The falling blocks, loose items and primed TNT, oldest first.
    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        redstone::bodies(&self.ecs)
    }

    /// Teaches crafters and furnaces more recipes. They are saved with the build, and outlast a rewind.
    pub fn add_recipes(&mut self, recipes: Vec<Recipe>) {
        let known = Vec::from(redstone::recipes(&self.ecs).clone());
        let all = recipes
            .into_iter()
            .chain(known)
            .unique_by(Recipe::to_string);
        redstone::set_recipes(&mut self.ecs, Vec::from_iter(all).into());
    }

    /// Every redstone component but dust, with the edges into it, by position.
    pub fn redstone_graph(&self) -> Vec<GraphNode> {
        redstone::graph_nodes(&self.ecs)
    }

    /// How many redstone sources the fast engine now runs without updates, under Java's rules.
    pub fn compiled_sources(&self) -> usize {
        redstone::compiled_sources(&self.ecs)
    }

    /// The likely mistakes in the redstone, by kind and then position.
    pub fn redstone_faults(&self) -> Vec<(Fault, Pos)> {
        redstone::faults(&self.ecs)
    }

    /// Starts a new recording of redstone's changes, or stops and discards the one being made.
    pub fn record_redstone(&mut self, on: bool) {
        redstone::set_recording(&mut self.ecs, on);
    }

    /// What the component at a position has done in the recording. Dust is not recorded.
    pub fn redstone_activity(&self, pos: Pos) -> Option<Activity> {
        redstone::activity(&self.ecs, pos)
    }

    /// Every component that has changed in the recording, in no set order.
    pub fn redstone_activities(&self) -> Vec<(Pos, Activity)> {
        redstone::activities(&self.ecs)
    }
}
