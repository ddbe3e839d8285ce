//! The browser as a job's host: it has a clock, and each event is posted to the page.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use durer_core::{Checkpoint, Puzzle};
use durer_formats::job::{Event, Host, Refusal};
use durer_formats::write_state;

use crate::reply::Posted;
use crate::shown::cells;

/// Progress is posted at most this often.
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

/// What JavaScript supplies.
#[derive(Clone, Copy)]
pub struct Browser {
    /// The time since any fixed moment.
    pub seconds: fn() -> f64,
    /// Takes a message in JSON.
    pub post: fn(&str),
}

impl Browser {
    pub(crate) fn send(self, message: &Posted) {
        (self.post)(&serde_json::to_string(message).expect("every message has a JSON form"));
    }
}

pub(crate) struct Worker {
    browser: Browser,
    started: f64,
    next_progress: Mutex<Duration>,
    pub deadline: Option<Duration>,
    pub is_watched: bool,
    /// Where a shard goes on from.
    pub state: Option<Checkpoint>,
    /// A list's first grids, which the page has no use for.
    pub skip: usize,
}

impl Worker {
    pub(crate) fn new(browser: Browser) -> Self {
        Self {
            browser,
            started: (browser.seconds)(),
            next_progress: Mutex::new(PROGRESS_PERIOD),
            deadline: None,
            is_watched: false,
            state: None,
            skip: 0,
        }
    }

    fn is_news_due(&self) -> bool {
        let mut next = (self.next_progress.lock()).unwrap_or_else(PoisonError::into_inner);
        let is_due = self.elapsed() >= *next;
        if is_due {
            *next = self.elapsed() + PROGRESS_PERIOD;
        }
        is_due
    }
}

impl Host for Worker {
    fn elapsed(&self) -> Duration {
        Duration::from_secs_f64((self.browser.seconds)() - self.started)
    }

    fn is_stopped(&self) -> bool {
        self.deadline.is_some_and(|it| self.elapsed() >= it)
    }

    fn wants_progress(&self) -> bool {
        self.is_watched
    }

    fn emit(&self, event: Event) -> Result<(), Refusal> {
        let send = |message| self.browser.send(&message);
        match event {
            Event::Progress(share) if self.is_news_due() => send(Posted::Share(share)),
            Event::Standing(words) if self.is_news_due() => send(Posted::Standing(words)),
            Event::Started(_) | Event::Progress(_) | Event::Standing(_) => {}
            Event::Note(remark) => send(Posted::Note(remark.clone().into())),
            Event::Skipped(refusal) => send(Posted::Note(refusal.into())),
            Event::State(state) => send(Posted::State(write_state(state))),
            Event::Grids(grids) => {
                let entry = grids.entry;
                for grid in grids.skip(self.skip) {
                    send(Posted::Grid(cells(entry, &grid)));
                }
            }
        }
        Ok(())
    }

    fn saved_state(&self, _: &Puzzle) -> Result<Option<Checkpoint>, Refusal> {
        Ok(self.state.clone())
    }
}
