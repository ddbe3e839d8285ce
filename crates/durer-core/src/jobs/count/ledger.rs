//! Counts a search's units on all the threads, and keeps an exact account of what is done.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::split::Shard;
use super::work::Work;
use super::worker::{Worker, case_of};
use crate::model::Count;
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::parallel::{self, lock};
use crate::runtime::queue::{Claim, Queue};
use crate::search::units::Path;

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

    /// Works until the shard is counted, the stop signal comes, or a pause is `due`.
    pub(super) fn run(&mut self, run: &ShardRun) -> Result<(), Halt> {
        let queue = Queue::resume(self.next.clone(), self.open.clone(), self.issued);
        let account = Mutex::new(Account {
            queue,
            counted: self.counted(),
            nodes: self.nodes,
            halt: None,
        });
        parallel::run(run.work.workers(), || run.serve(&account));
        let mut account = account
            .into_inner()
            .expect("a worker's panic has been passed on");
        let halt = account.halt.take();
        *self = account.into_ledger();
        match halt {
            None | Some(Halt::Stopped) => Ok(()),
            Some(halt) => Err(halt),
        }
    }
}

/// A ledger that threads are working on.
struct Account {
    queue: Queue,
    counted: Count,
    nodes: u64,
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
    work: &'a Work<'a>,
    shard: Shard,
    progress: Progress,
    control: Control<'a>,
    due: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> ShardRun<'a> {
    pub(super) fn new(
        work: &'a Work,
        shard: Shard,
        control: Control<'a>,
        due: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        Self {
            work,
            shard,
            progress: Progress::of(work, &control),
            control,
            due,
        }
    }

    /// One thread's loop. A slice's count and its new position enter the account under one lock, so
    /// the ledger's invariant holds whenever the threads stop.
    fn serve(&self, account: &Mutex<Account>) {
        let mut worker = Worker::new(self.work, &self.control);
        let mut current: Option<Path> = None;
        while !self.control.stopped() && !(self.due)() {
            let Some(position) = &current else {
                match self.claim(&mut worker, &mut lock(account)) {
                    Claim::Position(position) => worker.enter(current.insert(position)),
                    Claim::NotYet => {}
                    Claim::NoMore => return,
                }
                continue;
            };
            // Only a case is long enough to tell how far it has come.
            let report = |share: f64| self.report(case_of(position) as f64 + share, 0);
            let slice = worker.count(position, &self.control.progress(&report));

            let account = &mut *lock(account);
            let slice = match slice {
                Ok(slice) => slice,
                Err(halt) => return account.halt = Some(halt),
            };
            account.counted.add(&slice.counted);
            account.nodes += worker.take_nodes();
            account.queue.advance(position, slice.position.as_ref());
            self.report(account.queue.finished() as f64, account.nodes);
            if self.control.is_past_node_limit(account.nodes) {
                return;
            }
            current = slice.position;
        }
    }

    fn claim(&self, worker: &mut Worker, account: &mut Account) -> Claim {
        if self.control.is_past_node_limit(account.nodes) {
            return Claim::NoMore;
        }
        self.work.pass_other_shards(&mut account.queue, self.shard);
        let claim = account.queue.claim(
            |from| worker.next_unit(from),
            |unit| self.shard.owns(self.work.label(unit)),
        );
        account.nodes += worker.take_nodes();
        claim
    }

    fn report(&self, units: f64, nodes: u64) {
        if self.control.wants_progress() {
            let share = self.progress.share(units, nodes, self.shard);
            self.control.report(share);
        }
    }
}
