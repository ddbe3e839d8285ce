//! What the engine needs from the place where it runs: a clock, and someone to tell of progress.

use std::sync::{Mutex, PoisonError};

use serde_json::{Value as Json, json};

/// Progress is posted at most this often, in seconds.
const PROGRESS_PERIOD: f64 = 0.1;

/// A web worker, or a test.
#[derive(Clone, Copy)]
pub struct Host {
    /// The time since any fixed moment.
    pub seconds: fn() -> f64,
    /// Takes a message in JSON, while a job runs.
    pub post: fn(&str),
}

impl Host {
    pub(crate) fn tell(self, news: &Json) {
        (self.post)(&json!({ "news": news }).to_string());
    }

    pub(crate) fn stopwatch(self) -> impl Fn() -> f64 + Sync {
        let started = (self.seconds)();
        move || (self.seconds)() - started
    }

    /// A question that is answered with yes once in each period.
    pub(crate) fn every(self, period: f64) -> impl Fn() -> bool + Sync {
        let last = Mutex::new((self.seconds)());
        move || {
            let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
            let now = (self.seconds)();
            let is_due = now - *last >= period;
            if is_due {
                *last = now;
            }
            is_due
        }
    }

    /// A sink for `Control::progress`.
    pub(crate) fn progress(self) -> impl Fn(f64) + Sync {
        let is_due = self.every(PROGRESS_PERIOD);
        move |share| {
            if is_due() {
                self.tell(&json!({ "share": share }));
            }
        }
    }
}
