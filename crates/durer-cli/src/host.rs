//! The process as a job's host: its clock, its stop signal, and where each event goes.

use std::time::{Duration, Instant};

use durer_core::{Checkpoint, Puzzle};
use durer_formats::Format;
use durer_formats::job::{Event, Host, Refusal};

use crate::messages::{FLAGS, complain, note};
use crate::output::Output;
use crate::store::Store;
use crate::{progress, signals, unanswered};

pub struct Process {
    pub started: Instant,
    /// Whether anyone sees the progress bar.
    pub is_watched: bool,
    /// How a list is printed.
    pub format: Format,
    pub marked: bool,
    pub store: Option<Store>,
}

impl Host for Process {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_stopped(&self) -> bool {
        signals::stopped()
    }

    fn wants_progress(&self) -> bool {
        self.is_watched
    }

    fn emit(&self, event: Event) -> Result<(), Refusal> {
        match event {
            Event::Started(label) => {
                unanswered::set(true);
                progress::begin(label);
            }
            Event::Progress(share) => progress::set(share),
            Event::Standing(words) => progress::relabel(words),
            Event::Note(remark) => note(remark.worded(FLAGS)),
            Event::Skipped(refusal) => _ = complain(refusal),
            Event::Grids(grids) => {
                progress::end();
                Output::new(self.format, self.marked).list(grids)?;
            }
            Event::State(state) => {
                if let Some(store) = &self.store {
                    signals::while_writing(|| store.save(state))?;
                }
            }
        }
        Ok(())
    }

    fn saved_state(&self, puzzle: &Puzzle) -> Result<Option<Checkpoint>, Refusal> {
        self.store.as_ref().map_or(Ok(None), |it| it.open(puzzle))
    }
}
