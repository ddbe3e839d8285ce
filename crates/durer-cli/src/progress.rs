//! The progress bar on standard error.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// Quicker work gets no progress bar.
const QUIET_START: Duration = Duration::from_millis(300);
const REDRAW_PERIOD: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 100_000;
/// A longer time left would not fit a `Duration`.
const MOST_SECONDS: f64 = 1e15;

static WORK: Mutex<Option<Work>> = Mutex::new(None);

struct Work {
    label: String,
    started: Instant,
    share: f64,
    /// It clears itself when it is dropped.
    bar: Option<Bar>,
}

struct Bar {
    drawing: ProgressBar,
    /// The rate is measured from the first drawing, since a resumed count does not start at 0.
    first_drawn: Instant,
    first_share: f64,
}

fn work() -> MutexGuard<'static, Option<Work>> {
    WORK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, draws the work in hand if someone is watching. Returns whether anyone is.
pub fn watch() -> bool {
    let draw = || loop {
        std::thread::sleep(REDRAW_PERIOD);
        if let Some(work) = work()
            .as_mut()
            .filter(|it| it.started.elapsed() > QUIET_START)
        {
            work.draw();
        }
    };
    stderr().is_terminal() && std::thread::Builder::new().spawn(draw).is_ok()
}

pub fn begin(label: &str) {
    *work() = Some(Work {
        label: label.to_owned(),
        started: Instant::now(),
        share: 0.0,
        bar: None,
    });
}

pub fn set(share: f64) {
    if let Some(work) = work().as_mut() {
        work.share = share;
    }
}

pub fn relabel(label: &str) {
    if let Some(work) = work().as_mut() {
        label.clone_into(&mut work.label);
    }
}

pub fn end() {
    *work() = None;
}

/// Runs a write to standard error, with the bar out of its way.
pub fn aside(write: impl FnOnce()) {
    match work().as_ref().and_then(|work| work.bar.as_ref()) {
        Some(bar) => bar.drawing.suspend(write),
        None => write(),
    }
}

impl Work {
    fn draw(&mut self) {
        let share = self.share;
        let bar = self.bar.get_or_insert_with(|| Bar {
            drawing: ProgressBar::new(BAR_STEPS),
            first_drawn: Instant::now(),
            first_share: share,
        });
        let (template, message) = if share > bar.first_share {
            let seconds =
                bar.first_drawn.elapsed().as_secs_f64() * (1.0 - share) / (share - bar.first_share);
            let left = HumanDuration(Duration::from_secs_f64(seconds.min(MOST_SECONDS)));
            (
                "{prefix} [{wide_bar}] {percent}% {msg}",
                format!("about {left} left"),
            )
        } else {
            (
                "{prefix} {spinner} {msg}",
                format!("{} so far", HumanDuration(self.started.elapsed())),
            )
        };
        let style = ProgressStyle::with_template(template).expect("both templates are valid");
        bar.drawing.set_style(style.progress_chars("=> "));
        bar.drawing.set_prefix(self.label.clone());
        bar.drawing.set_message(message);
        bar.drawing.set_position((share * BAR_STEPS as f64) as u64);
        bar.drawing.tick();
    }
}
