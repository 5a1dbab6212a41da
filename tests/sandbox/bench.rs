//! A sandbox with no window. Input enters where a window's would, and each frame is one tick long.

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::{
    input::{
        ButtonState::{self, Pressed, Released},
        InputPlugin,
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::WindowEvent,
};
use tempfile::TempDir;
use tickloom::{
    sandbox::{
        Binding, Editor, FileRequest, Folders, KeyOrButton, Launch, Notice, Question, Source, Tool,
        Toolbox, View, WorkerWorld,
    },
    sim::Simulation,
    world::{Block, Cell, Edition, Pos},
};

const FRAME: Duration = Duration::from_millis(50);

/// A cell of the layer in view, as `(x, z)`.
pub type At = (i32, i32);

pub struct Bench {
    pub app: App,
    pub folder: Arc<TempDir>,
    pub notices: Vec<Notice>,
}

impl Bench {
    /// An empty build, running.
    pub fn new() -> Self {
        let mut bench = Self::launch(Launch::default(), Arc::new(TempDir::new().unwrap()));
        bench.start_new_build();
        bench
    }

    /// Asks for a new build, and chooses Bedrock's rules.
    pub fn start_new_build(&mut self) {
        self.press("Ctrl+N");
        let question = std::mem::take(&mut *self.get_mut::<Question>());
        assert!(matches!(question, Question::WhichEdition));
        self.send(FileRequest::Open(Source::Empty(Edition::Bedrock)));
    }

    /// An empty build, paused.
    pub fn paused() -> Self {
        let mut bench = Self::new();
        bench.press("Space");
        bench
    }

    /// A sandbox that keeps its own files in a folder.
    pub fn launch(launch: Launch, folder: Arc<TempDir>) -> Self {
        let mut app = App::new();
        let windows = WindowPlugin {
            close_when_requested: false,
            ..default()
        };
        app.add_plugins((MinimalPlugins, InputPlugin, windows))
            .add_plugins(Editor {
                launch,
                folders: Folders::within(folder.path()),
            })
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        let mut bench = Self {
            app,
            folder,
            notices: Vec::new(),
        };
        bench.frames(3);
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.app.update();
            self.notices.extend(
                self.app
                    .world_mut()
                    .resource_mut::<Events<Notice>>()
                    .drain(),
            );
            self.get_mut::<WorkerWorld>().step(FRAME);
        }
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn get_mut<R: Resource>(&mut self) -> Mut<'_, R> {
        self.app.world_mut().resource_mut()
    }

    pub fn sim(&self) -> &Simulation {
        self.get::<WorkerWorld>().world.resource()
    }

    pub fn cell(&self, (x, z): At) -> Cell {
        self.sim().cell(Pos::new(x, self.get::<View>().layer, z))
    }

    /// The text form of a block.
    pub fn block(&self, at: At) -> String {
        self.cell(at).block.to_string()
    }

    /// Every filled cell, as `x y z block`.
    pub fn blocks(&self) -> Vec<String> {
        let cells = self.sim().grid().cells();
        cells
            .map(|(pos, _)| {
                format!(
                    "{} {} {} {}",
                    pos.x,
                    pos.y,
                    pos.z,
                    self.sim().cell(pos).block
                )
            })
            .collect()
    }

    /// Sends what a panel would, and lets it take effect.
    pub fn send(&mut self, event: impl Event) {
        self.app.world_mut().send_event(event);
        self.frames(4);
    }

    /// Chooses from the palette.
    pub fn take(&mut self, block: &str) {
        self.get_mut::<Toolbox>()
            .take(Tool::from(block.parse::<Block>().unwrap()));
    }

    pub fn put(&mut self, block: &str, at: At) {
        self.take(block);
        self.click("Click", at);
    }

    pub fn point(&mut self, (x, z): At) {
        let position = self.get::<View>().rect(Pos::flat(x, z)).center();
        self.arrive(CursorMoved {
            window: Entity::PLACEHOLDER,
            position,
            delta: None,
        });
    }

    /// Taps a binding, such as `Ctrl+Z`, faster than a frame.
    pub fn press(&mut self, binding: &str) {
        self.holding(binding, |_| {});
    }

    pub fn click(&mut self, binding: &str, at: At) {
        self.drag(binding, &[at]);
    }

    /// Holds a binding down from the first of some cells to the last.
    pub fn drag(&mut self, binding: &str, path: &[At]) {
        self.point(path[0]);
        self.holding(binding, |bench| {
            for &at in &path[1..] {
                bench.frames(2);
                bench.point(at);
            }
        });
    }

    pub fn holding(&mut self, binding: &str, meanwhile: impl FnOnce(&mut Self)) {
        let Binding { modifiers, input } = binding.to_owned().try_into().unwrap();
        let inputs: Vec<_> = modifiers
            .iter()
            .map(|key| KeyOrButton::Key(key.left()))
            .chain([input])
            .collect();
        inputs.iter().for_each(|&input| self.set(input, Pressed));
        meanwhile(self);
        inputs
            .iter()
            .rev()
            .for_each(|&input| self.set(input, Released));
        self.frames(2 * inputs.len() + 2);
    }

    pub fn set(&mut self, input: KeyOrButton, state: ButtonState) {
        let window = Entity::PLACEHOLDER;
        match input {
            KeyOrButton::Mouse(button) => self.arrive(MouseButtonInput {
                button,
                state,
                window,
            }),
            KeyOrButton::Key(key_code) => {
                let logical_key = Key::Unidentified(NativeKey::Unidentified);
                self.arrive(KeyboardInput {
                    key_code,
                    logical_key,
                    state,
                    text: None,
                    repeat: false,
                    window,
                });
            }
            KeyOrButton::Wheel(way) if state == Pressed => {
                let y = way.direction.full_active_value().y;
                self.arrive(MouseWheel {
                    unit: MouseScrollUnit::Line,
                    x: 0.0,
                    y,
                    window,
                });
            }
            KeyOrButton::Wheel(_) => {}
        }
    }

    fn arrive(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().send_event(event.into());
    }
}
