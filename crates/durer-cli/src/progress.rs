//! The progress bar on standard error.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// Quicker jobs get no progress bar.
const QUIET_START: Duration = Duration::from_millis(300);
const REDRAW_PERIOD: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 100_000;
/// A longer time left would not fit a `Duration`.
const MOST_SECONDS: f64 = 1e15;

/// Runs a job under a bar. `share` tells how much of it is done, from 0 to 1.
pub fn show<T>(label: &str, share: impl Fn() -> f64 + Send, job: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    // Nothing is ever sent: the job's end drops the sender, and that wakes the drawing thread.
    let (running, ended) = mpsc::channel::<()>();
    let runs_for = move |time: Duration| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if !runs_for(QUIET_START) {
                return;
            }
            let bar = Bar::new(label, started, share());
            loop {
                bar.draw(share());
                if !runs_for(REDRAW_PERIOD) {
                    return bar.drawing.finish_and_clear();
                }
            }
        });
        let result = job();
        drop(running);
        result
    })
}

struct Bar {
    drawing: ProgressBar,
    started: Instant,
    /// The rate is measured from the first drawing, since a resumed count does not start at 0.
    first_drawn: Instant,
    first_share: f64,
}

impl Bar {
    fn new(label: &str, started: Instant, first_share: f64) -> Self {
        let drawing = ProgressBar::new(BAR_STEPS).with_prefix(label.to_owned());
        Self {
            drawing,
            started,
            first_drawn: Instant::now(),
            first_share,
        }
    }

    fn draw(&self, share: f64) {
        let (template, message) = if share > self.first_share {
            let seconds = self.first_drawn.elapsed().as_secs_f64() * (1.0 - share)
                / (share - self.first_share);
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
        self.drawing.set_style(style.progress_chars("=> "));
        self.drawing.set_message(message);
        self.drawing.set_position((share * BAR_STEPS as f64) as u64);
        self.drawing.tick();
    }
}
