//! A job's host on its own threads. It sends what it hears to the Python thread that waits.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use durer_formats::job::{Event, Host, Refusal};

use crate::call::{KEYWORDS, Reply, frame};
use crate::cells::Cells;
use crate::watch::Shared;

/// A list works this many cells ahead of its reader.
const MOST_WAITING_CELLS: usize = 100_000;

/// A list has a reply before its grids, and another after them.
pub(crate) enum Message {
    Reply(Reply),
    /// With the most grids that may wait.
    List(Reply, Receiver<Cells>, usize),
    Panic(String),
}

pub(crate) struct Relay {
    pub shared: Arc<Shared>,
    pub started: Instant,
    pub is_watched: bool,
    pub messages: Sender<Message>,
    /// Those since the last reply.
    pub notes: Mutex<Vec<String>>,
}

impl Relay {
    /// No one is left to tell if the caller has gone.
    pub(crate) fn send(&self, mut reply: Reply, message: impl FnOnce(Reply) -> Message) {
        reply.notes = self.with_notes(std::mem::take);
        let _ = self.messages.send(message(reply));
    }

    fn with_notes<T>(&self, act: impl FnOnce(&mut Vec<String>) -> T) -> T {
        act(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Host for Relay {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_stopped(&self) -> bool {
        self.shared.is_stopped.load(Relaxed)
    }

    fn wants_progress(&self) -> bool {
        self.is_watched
    }

    fn emit(&self, event: Event) -> Result<(), Refusal> {
        match event {
            Event::Started(_) | Event::Standing(_) | Event::State(_) => {}
            Event::Progress(share) => self.shared.share_bits.store(share.to_bits(), Relaxed),
            Event::Note(remark) => self.with_notes(|it| it.push(remark.worded(KEYWORDS))),
            Event::Skipped(refusal) => self.with_notes(|it| it.push(refusal.worded(KEYWORDS))),
            Event::Grids(grids) => {
                let most = MOST_WAITING_CELLS / grids.entry.shape().cells();
                let (sender, receiver) = sync_channel(most);
                let start = Reply {
                    frame: frame(grids.entry),
                    ..Reply::default()
                };
                self.send(start, |start| Message::List(start, receiver, most));
                // It fails once the reader has gone.
                let _ = grids.try_for_each(|grid| sender.send(Cells::new(grid)));
            }
        }
        Ok(())
    }
}
