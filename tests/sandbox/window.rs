//! The real window, on a display of its own, under real input.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;
use tickloom::{formats, progress::Progress, world::Pos};

/// After one step of zoom and going to the origin: the middle of that cell, and a cell's side.
const ORIGIN: (i32, i32) = (640, 340);
const CELL: i32 = 48;

fn tickloom(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tickloom"));
    command
        .current_dir(home)
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("DISPLAY");
    command.envs(
        ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
            .map(|name| (name, home.join(".state"))),
    );
    command
}

/// A process that ends with the test.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    display: String,
    home: TempDir,
    _server: Owned,
}

impl Desktop {
    fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -noreset -screen 0 1280x720x24".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Owned(xvfb.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            display: format!(":{number}"),
            home: TempDir::new().unwrap(),
            _server: server,
        }
    }

    fn run(&self, program: &str, arguments: &str) -> Vec<u8> {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display);
        command
            .output()
            .unwrap_or_else(|error| panic!("{program}: {error}"))
            .stdout
    }

    fn xdotool(&self, script: &str) -> String {
        String::from_utf8(self.run("xdotool", script))
            .unwrap()
            .trim()
            .to_owned()
    }

    fn wait_for(&self, what: &str, mut done: impl FnMut() -> bool) {
        let began = Instant::now();
        while !done() {
            if began.elapsed() > Duration::from_secs(90) {
                let picture = format!("{}/window.png", env!("CARGO_TARGET_TMPDIR"));
                std::fs::write(&picture, self.run("import", "-window root png:-")).unwrap();
                panic!("gave up waiting for {what}; see {picture}");
            }
            thread::sleep(Duration::from_millis(200));
        }
    }

    fn title(&self) -> String {
        self.xdotool("search --class tickloom getwindowname")
    }

    fn wait_for_title(&self, title: &str) {
        self.wait_for(title, || self.title() == format!("{title} - Tickloom"));
    }

    fn point(&self, (x, z): (i32, i32)) -> String {
        format!("mousemove {} {}", ORIGIN.0 + x * CELL, ORIGIN.1 + z * CELL)
    }

    /// Presses a key, then drags from one cell to another.
    fn draw(&self, key: &str, from: (i32, i32), to: (i32, i32)) {
        self.xdotool(&format!("key {key}"));
        self.xdotool(&format!(
            "{} mousedown 1 {} mouseup 1",
            self.point(from),
            self.point(to)
        ));
    }

    /// How bright the middle of a cell is on the screen, from 0 to 255.
    fn brightness(&self, (x, z): (i32, i32)) -> u8 {
        let (left, top) = (ORIGIN.0 + x * CELL - 12, ORIGIN.1 + z * CELL - 12);
        let crop = format!("-window root -crop 24x24+{left}+{top} -depth 8 gray:-");
        let pixels = self.run("import", &crop);
        (pixels
            .iter()
            .map(|&pixel| usize::from(pixel))
            .sum::<usize>()
            / pixels.len()) as u8
    }

    /// Presses a key that opens a dialog, and waits until that hides a bright cell.
    fn open_dialog(&self, key: &str, bright: (i32, i32)) {
        let before = self.brightness(bright);
        self.xdotool(&format!("key {key}"));
        self.wait_for("a dialog", || self.brightness(bright) < before - 20);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_circuit_is_built_run_saved_and_opened_again() {
    let desktop = Desktop::start();
    let mut app = Owned(
        tickloom(desktop.home.path())
            .env("DISPLAY", &desktop.display)
            .spawn()
            .unwrap(),
    );
    desktop.wait_for_title("Welcome");
    desktop.xdotool("search --class tickloom windowmove 0 0 windowfocus --sync");
    // A window drops the keys that are down while its focus changes, so this may take two tries.
    desktop.wait_for("a new build", || {
        desktop.xdotool("mousemove 640 10 key ctrl+n sleep 2 key Return sleep 3");
        desktop.title() == "Untitled - Tickloom"
    });
    desktop.xdotool("key equal g 0 space 0 Return");

    let (lever, lamp, pushed_to, switch, torch) = ((-6, -2), (-6, -1), (0, -2), (-6, 1), (-2, 3));
    desktop.draw("1", lever, lever);
    desktop.draw("2", (-5, -2), (-3, -2));
    desktop.draw("3", (-2, -2), (-2, -2));
    desktop.draw("4", (-1, -2), (-1, -2));
    desktop.draw("7", lamp, lamp);
    desktop.draw("8", switch, switch);
    desktop.draw("0", torch, torch);
    desktop.draw("9", switch, torch);
    desktop.xdotool("key Escape mousemove 640 10");
    desktop.wait_for("the torch to be drawn", || {
        desktop.brightness(torch) > desktop.brightness((4, 3)) + 5
    });

    let outputs = [lamp, pushed_to, torch];
    let dark = outputs.map(|cell| desktop.brightness(cell));
    desktop.draw("Escape", lever, lever);
    desktop.draw("Escape", switch, switch);
    for (cell, dark) in outputs.into_iter().zip(dark) {
        desktop.wait_for(&format!("{cell:?} to show its change"), || {
            desktop.brightness(cell) > dark + 25
        });
    }

    desktop.open_dialog("ctrl+s", lamp);
    desktop.xdotool("key Return");
    desktop.wait_for_title("untitled.ron");
    let saved = formats::load(
        &desktop.home.path().join("untitled.ron"),
        &Progress::default(),
    )
    .unwrap()
    .build;
    let blocks = outputs.map(|(x, z)| saved.grid.block(Pos::flat(x, z)).to_string());
    assert_eq!(blocks, ["lamp lit=true", "stone", "terraria:torch"]);

    desktop.xdotool("key ctrl+n sleep 2 key Return");
    desktop.wait_for_title("Untitled");
    // File, Recent, and the first of those.
    desktop.xdotool(
        "mousemove 24 17 click 1 sleep 1 mousemove 60 98 click 1 sleep 1 mousemove 280 98 click 1",
    );
    desktop.wait_for_title("untitled.ron");
    desktop.xdotool("mousemove 640 10 key g 0 space 0 Return");
    desktop.wait_for("the lamp to be lit again", || {
        desktop.brightness(lamp) > dark[0] + 25
    });

    desktop.xdotool("key ctrl+q");
    desktop.wait_for("the window to close", || {
        app.0.try_wait().unwrap().is_some()
    });
    assert!(app.0.wait().unwrap().success());
}

fn assert_advises(mut command: Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(
        message.contains(cause)
            && message.contains("`tickloom run`")
            && !message.contains("panicked"),
        "{message}"
    );
}

#[test]
fn with_no_display_it_points_to_the_headless_commands() {
    assert_advises(tickloom(TempDir::new().unwrap().path()), "no display");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_driver_it_points_to_the_headless_commands() {
    let desktop = Desktop::start();
    let mut command = tickloom(desktop.home.path());
    command
        .env("DISPLAY", &desktop.display)
        .env("WGPU_BACKEND", "metal");
    assert_advises(command, "no graphics driver");
}
