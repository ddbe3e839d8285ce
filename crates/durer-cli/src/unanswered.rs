//! What is printed when a stop comes before a job has any result, as while its input is read.

use std::io::{Write, stdout};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Instant;

use durer_formats::results::StoppedResult;

/// When the run began, if a program waits for its status in JSON.
static JSON_STARTED: OnceLock<Instant> = OnceLock::new();
static IS_UNANSWERED: AtomicBool = AtomicBool::new(true);

pub fn promise_json() {
    JSON_STARTED.get_or_init(Instant::now);
}

/// Says whether a puzzle's result is still to come.
pub fn set(is_unanswered: bool) {
    IS_UNANSWERED.store(is_unanswered, SeqCst);
}

pub fn print_json() {
    if let Some(started) = JSON_STARTED.get()
        && IS_UNANSWERED.swap(false, SeqCst)
    {
        let result = StoppedResult::new(started.elapsed().as_secs_f64());
        // No one is left to tell if the reader has gone.
        let _ = writeln!(stdout(), "{result}");
    }
}
