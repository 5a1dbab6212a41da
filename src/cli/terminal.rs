//! Progress bars, Ctrl+C and printing, for every subcommand.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{
        Arc, Mutex, MutexGuard, Once,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{command::printable, progress::Progress};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);
const BAR_STEPS: f32 = 1000.0;

/// The exit status after Ctrl+C, as shells give it.
pub(super) const INTERRUPTED_STATUS: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether Ctrl+C stopped the latest work.
pub(super) fn was_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(super) fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

struct Task {
    title: String,
    started: Instant,
    bar: Option<ProgressBar>,
}

/// Watches the one piece of work in progress.
#[derive(Clone, Default)]
pub(super) struct Terminal {
    progress: Progress,
    task: Arc<Mutex<Option<Task>>>,
}

impl Terminal {
    /// Takes over Ctrl+C, which cancels the work in progress. With none, or the second time, it
    /// ends the process.
    fn start_watching(&self) {
        let watcher = self.clone();
        // Without a handler Ctrl+C still ends the process, only less politely.
        let _ = ctrlc::set_handler(move || {
            // While this is held the work cannot end, so the cancelling cannot fall on the next.
            let task = watcher.task();
            if task.is_none() || INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(INTERRUPTED_STATUS.into());
            }
            watcher.progress.cancel();
        });
        if io::stderr().is_terminal() {
            let watcher = self.clone();
            std::thread::spawn(move || {
                loop {
                    std::thread::sleep(REDRAW);
                    watcher.draw();
                }
            });
        }
    }

    fn task(&self) -> MutexGuard<'_, Option<Task>> {
        self.task.lock().expect("drawing a bar does not panic")
    }

    fn draw(&self) {
        if let Some(task) = self
            .task()
            .as_mut()
            .filter(|task| task.started.elapsed() > PATIENCE)
        {
            let bar = task.bar.get_or_insert_with(|| {
                let style =
                    ProgressStyle::with_template("{msg:.40!} {wide_bar} {percent:>3}% {elapsed}");
                ProgressBar::new(BAR_STEPS as u64)
                    .with_style(style.expect("the template is valid"))
                    .with_message(printable(&task.title))
            });
            bar.set_position((self.progress.fraction() * BAR_STEPS) as u64);
        }
    }

    /// Does some work that Ctrl+C can cancel, with a bar on standard error if it takes a while.
    pub fn work<T>(&self, title: impl Into<String>, work: impl FnOnce(&Progress) -> T) -> T {
        static WATCHING: Once = Once::new();
        WATCHING.call_once(|| self.start_watching());
        self.progress.start(0);
        *self.task() = Some(Task {
            title: title.into(),
            started: Instant::now(),
            bar: None,
        });
        let result = work(&self.progress);
        if let Some(bar) = self.task().take().and_then(|task| task.bar) {
            bar.finish_and_clear();
        }
        result
    }

    /// Forgets a Ctrl+C, so that more work can follow it.
    pub fn resume(&self) {
        INTERRUPTED.store(false, Relaxed);
        self.progress.resume();
    }

    /// Writes lines to standard output. If its reader has gone, as `head` does, the work goes on
    /// without one: a later `save` must still happen, and a later failure must still count.
    pub fn print(&self, lines: impl IntoIterator<Item: Display>) -> io::Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        let written = lines
            .into_iter()
            .try_for_each(|line| writeln!(out, "{line}"));
        match written.and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result,
        }
    }

    /// Writes remarks to standard error.
    pub fn notices(&self, notices: impl IntoIterator<Item: Display>) {
        for notice in notices {
            complain(format_args!("note: {}", printable(notice)));
        }
    }
}
