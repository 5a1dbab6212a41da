//! The window with Computerraria running `life`: its clock rate against the headless one, the main
//! thread's work in a frame while panning at each zoom, and the peak memory.
//!
//! It needs a display (`xvfb-run -s "-screen 0 1280x720x24"` will do), and reads its times from
//! Linux's `/proc`. An argument names another world with a machine file.

use std::{
    env, fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::Context;
use bevy::{prelude::*, window::RequestRedraw};
use tickloom::{
    command::Session,
    machine::Program,
    progress::Progress,
    sandbox::{self, Frame, Launch, Readout, View},
    world::{Engine, Pos},
};

const PROGRAM: &str = "life";
const WARM_UP: Duration = Duration::from_secs(5);
const CLOCK_TIME: Duration = Duration::from_secs(10);
/// Pixels a cell.
const ZOOMS: [f64; 9] = [64.0, 32.0, 16.0, 8.0, 4.0, 1.0, 0.5, 0.125, 0.0625];
const FRAMES_A_ZOOM: usize = 100;
/// Pixels a frame: the speed of the keys at 60 frames a second.
const PAN: Vec2 = Vec2::new(-15.0, -5.0);
/// In the memory banks, where every cell is full.
const START: Pos = Pos::flat(5000, 2000);

fn main() -> anyhow::Result<()> {
    anyhow::ensure!(
        cfg!(target_os = "linux"),
        "this benchmark reads its times from Linux's /proc"
    );
    let shared = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/worlds/computerraria/computerraria.tar.gz");
    let world = env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .map_or(shared, PathBuf::from);
    let headless = headless_rate(&world)?;
    println!("clock, headless: {headless:.0} Hz");
    fs::write("/proc/self/clear_refs", "5").context("cannot reset the peak memory")?;

    let launch = Launch {
        world: Some(world),
        program: Some(PROGRAM.into()),
        ..default()
    };
    let mut app = sandbox::app(launch)?;
    app.insert_resource(Phase::Loading { headless })
        .add_systems(Update, (time_clock, time_frames).in_set(Frame::Camera))
        .run();
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap_or_default();
    println!("peak memory: {}", peak.trim());
    Ok(())
}

fn headless_rate(world: &Path) -> anyhow::Result<f64> {
    let (mut session, progress) = (Session::default(), Progress::default());
    let mut sim = session.open(world, Engine::Fast, &progress)?;
    let machine = session
        .machine(&sim)
        .context("the world has no machine file")?;
    machine.load(&mut sim, &Program::open(PROGRAM.as_ref())?, &progress)?;
    let mut rate_over = |time| {
        const BATCH: u64 = 10_000;
        let (began, mut cycles) = (Instant::now(), 0);
        while began.elapsed() < time {
            machine.clock(&mut sim, BATCH);
            cycles += BATCH;
        }
        cycles as f64 / began.elapsed().as_secs_f64()
    };
    rate_over(WARM_UP);
    Ok(rate_over(CLOCK_TIME))
}

#[derive(Resource)]
enum Phase {
    Loading {
        headless: f64,
    },
    WarmingUp {
        headless: f64,
        since: Instant,
    },
    Clocking {
        headless: f64,
        since: Instant,
        cycles: u64,
    },
    Panning,
}

fn time_clock(mut phase: ResMut<Phase>, readout: Res<Readout>) {
    let now = Instant::now();
    *phase = match *phase {
        Phase::Loading { headless } if readout.cycles > 0 => Phase::WarmingUp {
            headless,
            since: now,
        },
        Phase::WarmingUp { headless, since } if now - since > WARM_UP => Phase::Clocking {
            headless,
            since: now,
            cycles: readout.cycles,
        },
        Phase::Clocking {
            headless,
            since,
            cycles,
        } if now - since > CLOCK_TIME => {
            let rate = (readout.cycles - cycles) as f64 / (now - since).as_secs_f64();
            println!(
                "clock, in the window: {rate:.0} Hz, {:.0}% of that",
                100.0 * rate / headless
            );
            Phase::Panning
        }
        _ => return,
    };
}

fn time_frames(
    phase: Res<Phase>,
    mut view: ResMut<View>,
    mut stamps: Local<Vec<Duration>>,
    mut done: Local<usize>,
    mut redraw: EventWriter<RequestRedraw>,
    mut exit: EventWriter<AppExit>,
) -> Result {
    let (Phase::Panning, Some(&zoom)) = (&*phase, ZOOMS.get(*done)) else {
        return Ok(());
    };
    if stamps.is_empty() {
        view.go_to(START);
        let middle = view.area().center();
        view.zoom_about(zoom, middle);
    }
    // From afar it pans there and back, so as to stay over the build.
    view.drag(if zoom < 0.5 && stamps.len() % 40 >= 20 {
        -PAN
    } else {
        PAN
    });
    redraw.write(RequestRedraw);
    stamps.push(main_thread_time()?);
    if stamps.len() > FRAMES_A_ZOOM {
        let mut frames: Vec<_> = stamps.windows(2).map(|pair| pair[1] - pair[0]).collect();
        frames.sort();
        let [median, high, worst] =
            [50, 95, 100].map(|percent| frames[(frames.len() - 1) * percent / 100]);
        println!(
            "frame at {zoom:>6} pixels a cell: median {median:.1?}, 95th percentile {high:.1?}, worst {worst:.1?}"
        );
        stamps.clear();
        *done += 1;
    }
    if *done == ZOOMS.len() {
        exit.write(AppExit::Success);
    }
    Ok(())
}

/// The processor time that the main thread has used, which leaves out waiting for the renderer.
fn main_thread_time() -> Result<Duration> {
    // The kernel brings the figure up to date when the thread yields.
    std::thread::yield_now();
    let text = fs::read_to_string(format!("/proc/self/task/{}/schedstat", std::process::id()))?;
    Ok(Duration::from_nanos(
        text.split(' ').next().unwrap_or_default().parse()?,
    ))
}
