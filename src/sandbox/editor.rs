//! All of the sandbox that needs no display.

use bevy::prelude::*;

use super::{
    Folders, Frame, Launch, Notice, camera, console, debugger, driver, files, input, machine, time,
    tools, worker,
};

/// The sandbox without its pictures: input, camera, tools, time, files and machines.
///
/// It needs Bevy's minimal, input and window plugins, but no display. Nothing runs the simulation
/// until its [`WorkerWorld`](super::WorkerWorld) is stepped.
pub struct Editor {
    /// What to start with.
    pub launch: Launch,
    /// Where settings and autosaves are kept.
    pub folders: Folders,
}

impl Plugin for Editor {
    fn build(&self, app: &mut App) {
        use Frame::*;
        app.insert_resource(self.launch.clone())
            .insert_resource(self.folders.clone())
            .add_event::<Notice>()
            .configure_sets(Update, (Receive, Input, Camera, Act, Draw).chain())
            .add_plugins((
                worker::plugin,
                driver::plugin,
                input::plugin,
                camera::plugin,
                files::plugin,
                time::plugin,
                tools::plugin,
                machine::plugin,
                console::plugin,
                debugger::plugin,
            ));
    }
}
