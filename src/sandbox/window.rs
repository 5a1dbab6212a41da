//! The real window, with its renderer.

use std::panic::{self, AssertUnwindSafe};

use anyhow::anyhow;
use bevy::{
    app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin},
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::WindowResizeConstraints,
};

use super::{Document, Editor, Folders, Launch, Status, draw, panels, rates, redraw, worker};

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    match app(launch)?.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => anyhow::bail!("the window closed after an error"),
    }
}

/// The whole sandbox, ready to run.
pub fn app(launch: Launch) -> anyhow::Result<App> {
    let mut app = App::new();
    open_display(&mut app)?;
    let editor = Editor {
        launch,
        folders: Folders::of_user(),
    };
    app.add_plugins((
        editor,
        draw::plugin,
        panels::plugin,
        super::debugger::panel::plugin,
        rates::plugin,
        redraw::plugin,
    ))
    .add_systems(PreStartup, worker::start_thread)
    .add_systems(PostUpdate, retitle);
    Ok(app)
}

/// Adds Bevy's own plugins. They panic when there is no display or no graphics driver, and offer
/// no way to ask first, so that panic is turned into advice.
fn open_display(app: &mut App) -> anyhow::Result<()> {
    let window = Window {
        title: "Tickloom".to_owned(),
        name: Some("tickloom".to_owned()),
        resize_constraints: WindowResizeConstraints {
            min_width: 960.0,
            min_height: 540.0,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        // Otherwise frames are shown without the panels or the tiles until their shaders are ready.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        })
        .disable::<PanicHandlerPlugin>()
        // Ctrl+C then ends the process as a crash would, which keeps the autosave.
        .disable::<TerminalCtrlCHandlerPlugin>();

    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    opened.map_err(|payload| {
        let cause = payload.downcast_ref::<String>().map_or("", String::as_str);
        let missing = if cause.contains("GPU") {
            "no graphics driver was found (Vulkan, Metal or DirectX 12)".to_owned()
        } else if cause.contains("event loop") {
            "there is no display".to_owned()
        } else {
            cause.to_owned()
        };
        anyhow!(
            "cannot open a window: {missing}. `tickloom run`, `console`, `test` and `render` \
             need none; see `tickloom --help`"
        )
    })
}

fn retitle(mut window: Single<&mut Window>, document: Res<Document>, status: Res<Status>) {
    let mark = if document.is_saved(&status) { "" } else { "*" };
    let title = format!("{}{mark} - Tickloom", document.title);
    if window.title != title {
        window.title = title;
    }
}
