//! Counts a search's units on all the threads, and keeps an exact account of what is done.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::split::Shard;
use super::work::Work;
use crate::control::Control;
use crate::parallel::queue::{Claim, Queue};
use crate::parallel::units::Path;
use crate::parallel::{self, lock};

/// Every solution is in `counted`, or at or after a position in `open` within that position's unit,
/// or in a unit at or after `next`. This is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub counted: u128,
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
            counted: 0,
            nodes: 0,
        }
        .into_ledger()
    }
}

impl Ledger {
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

    /// Works until the shard is counted or the stop signal comes.
    pub(super) fn run(&mut self, work: &Work, shard: Shard, control: &Control) {
        let queue = Queue::resume(self.next.clone(), self.open.clone(), self.issued);
        let account = Mutex::new(Account {
            queue,
            counted: self.counted,
            nodes: self.nodes,
        });
        parallel::run(work.workers(), || serve(&account, work, shard, control));
        *self = account
            .into_inner()
            .expect("a worker's panic has been passed on")
            .into_ledger();
    }
}

/// A ledger that threads are working on.
struct Account {
    queue: Queue,
    counted: u128,
    nodes: u64,
}

impl Account {
    fn into_ledger(self) -> Ledger {
        let Queue {
            next, open, issued, ..
        } = self.queue;
        Ledger {
            counted: self.counted,
            nodes: self.nodes,
            issued,
            next,
            open,
        }
    }
}

/// One thread's loop. A slice's count and its new position enter the account under one lock, so
/// the ledger's invariant holds whenever the threads stop.
fn serve(account: &Mutex<Account>, work: &Work, shard: Shard, control: &Control) {
    let mut worker = work.worker();
    let mut current: Option<Path> = None;
    while !control.stopped() {
        let Some(position) = &current else {
            let claim = {
                let account = &mut *lock(account);
                let claim = account.queue.claim(
                    |from| worker.next_unit(from),
                    |unit| shard.owns(work.label(unit)),
                );
                account.nodes += worker.take_nodes();
                claim
            };
            match claim {
                Claim::Position(position) => worker.enter(current.insert(position)),
                Claim::NotYet => {}
                Claim::NoMore => return,
            }
            continue;
        };
        let slice = worker.count(position);

        let account = &mut *lock(account);
        account.counted += slice.counted;
        account.nodes += worker.take_nodes();
        account.queue.advance(position, slice.position.as_ref());
        if let Some(units) = work.units {
            control.report(account.queue.finished() as f64 / units.max(1) as f64);
        }
        current = slice.position;
    }
}
