//! Counts a search's units on all the threads, and keeps an exact account of what is done.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::shard::Shard;
use crate::methods::{Enumerator, Worker};
use crate::model::Count;
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::counters::Counters;
use crate::runtime::parallel::{self, lock};
use crate::runtime::progress::Progress;
use crate::runtime::queue::{Claim, Queue};
use crate::runtime::slice::Path;
use crate::select::Chosen;

/// A quicker count is not worth sampling for its progress.
const SHORTEST_SAMPLED_SECONDS: f64 = 0.5;
/// Sampling takes about this share of the count's time, and at most this long.
const SAMPLED_SHARE: f64 = 0.01;
const MOST_SAMPLING_SECONDS: f64 = 0.3;

/// Every solution is in `counted`, or at or after a position in `open` within that position's unit,
/// or in a unit at or after `next`. This is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ledger {
    counted: u128,
    /// What is counted, once it is too large for that field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    large: Option<Count>,
    pub nodes: u64,
    /// The units before `next`.
    issued: u64,
    next: Option<Path>,
    open: Vec<Path>,
}

impl Default for Ledger {
    fn default() -> Self {
        Account {
            queue: Queue::whole(),
            counted: Count::default(),
            nodes: 0,
            counters: Counters::default(),
            halt: None,
        }
        .into_ledger()
    }
}

impl Ledger {
    pub(super) fn counted(&self) -> Count {
        let small = || Count::new(self.counted.into());
        self.large.clone().unwrap_or_else(small)
    }

    pub(super) fn is_done(&self) -> bool {
        self.next.is_none() && self.open.is_empty()
    }

    /// Where the work goes on.
    pub(super) fn positions(&self) -> impl Iterator<Item = &Path> {
        self.open.iter().chain(&self.next)
    }

    /// What is left is known to hold no solution.
    pub(super) fn close(&mut self) {
        self.next = None;
        self.open.clear();
    }

    /// Works until the shard is counted, the stop signal comes, or a pause is `due`. Returns the
    /// counters of this run, which are not stored.
    pub(super) fn run(&mut self, run: &ShardRun) -> Result<Counters, Halt> {
        let queue = Queue::resume(self.next.clone(), self.open.clone(), self.issued);
        let account = Mutex::new(Account {
            queue,
            counted: self.counted(),
            nodes: self.nodes,
            counters: Counters::default(),
            halt: None,
        });
        parallel::run(run.enumerator.workers(), &|| run.serve(&account));
        let mut account = account
            .into_inner()
            .expect("a worker's panic has been passed on");
        let (halt, counters) = (account.halt.take(), account.counters);
        *self = account.into_ledger();
        match halt {
            None | Some(Halt::Stopped) => Ok(counters),
            Some(halt) => Err(halt),
        }
    }
}

/// A ledger that threads are working on.
struct Account {
    queue: Queue,
    counted: Count,
    nodes: u64,
    counters: Counters,
    /// Why a unit was left undone.
    halt: Option<Halt>,
}

impl Account {
    fn into_ledger(self) -> Ledger {
        let Queue {
            next, open, issued, ..
        } = self.queue;
        let small = self.counted.to_u128();
        Ledger {
            counted: small.unwrap_or(0),
            large: small.is_none().then_some(self.counted),
            nodes: self.nodes,
            issued,
            next,
            open,
        }
    }
}

/// The work that a ledger is to do, and when it is to pause.
pub(super) struct ShardRun<'a> {
    enumerator: &'a dyn Enumerator,
    shard: Shard,
    progress: Progress,
    control: Control<'a>,
    due: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> ShardRun<'a> {
    pub(super) fn new(
        chosen: &'a Chosen,
        shard: Shard,
        control: Control<'a>,
        due: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        let (enumerator, seconds) = (&*chosen.enumerator, chosen.seconds());
        let progress = if control.wants_progress() && seconds > SHORTEST_SAMPLED_SECONDS {
            enumerator.progress(MOST_SAMPLING_SECONDS.min(SAMPLED_SHARE * seconds), &control)
        } else {
            Progress::even(enumerator.units())
        };
        Self {
            enumerator,
            shard,
            progress,
            control,
            due,
        }
    }

    /// One thread's loop. A slice's count and its new position enter the account under one lock, so
    /// the ledger's invariant holds whenever the threads stop.
    fn serve(&self, account: &Mutex<Account>) {
        let mut worker = self.enumerator.worker(&self.control);
        let mut current: Option<Path> = None;
        while !self.control.stopped() && !(self.due)() {
            let Some(position) = &current else {
                match self.claim(&mut *worker, &mut lock(account)) {
                    Claim::Position(position) => current = Some(position),
                    Claim::NotYet => {}
                    Claim::NoMore => return,
                }
                continue;
            };
            // Only a unit that all the threads share is long enough to tell how far it has come.
            let report =
                |share: f64| self.report(self.enumerator.label(position) as f64 + share, 0);
            let slice = worker.count(
                position,
                self.enumerator.depth(),
                &self.control.progress(&report),
            );

            let account = &mut *lock(account);
            let slice = match slice {
                Ok(slice) => slice,
                Err(halt) => return account.halt = Some(halt),
            };
            account.counted.add(&Count::new(slice.found));
            account.nodes += slice.nodes;
            account.counters += worker.take_counters();
            account.queue.advance(position, slice.next.as_ref());
            self.report(account.queue.finished() as f64, account.nodes);
            if self.control.is_past_node_limit(account.nodes) {
                return;
            }
            current = slice.next;
        }
    }

    fn claim(&self, worker: &mut dyn Worker, account: &mut Account) -> Claim {
        if self.control.is_past_node_limit(account.nodes) {
            return Claim::NoMore;
        }
        self.pass_other_shards(&mut account.queue);
        let look = |from: &Path| {
            let slice = worker.next_unit(from, self.enumerator.depth());
            account.nodes += slice.nodes;
            account.counters += worker.take_counters();
            slice
        };
        account
            .queue
            .claim(look, |unit| self.shard.owns(self.enumerator.label(unit)))
    }

    /// Moves the queue straight on to the shard's next unit, where the units are numbered.
    fn pass_other_shards(&self, queue: &mut Queue) {
        if let (Some(next), Some(units)) = (&queue.next, self.enumerator.units())
            && self.shard != Shard::WHOLE
            && self.enumerator.as_tree().is_none()
        {
            queue.issued = self.shard.next_own(self.enumerator.label(next)).min(units);
            queue.next = self.enumerator.unit(queue.issued);
        }
    }

    fn report(&self, units: f64, nodes: u64) {
        if self.control.wants_progress() {
            let share = self.progress.share(units, nodes, self.shard.of);
            self.control.report(share);
        }
    }
}
