//! Hands work units to the threads, and keeps an exact account of what is done and what is left.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::split::Shard;
use super::work::Work;
use crate::search::Choice;
use crate::{Control, parallel};

pub(super) type Path = Vec<Choice>;

/// Every solution is in `counted`, or at or after a position in `open` within that position's unit,
/// or in a unit at or after `next`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub counted: u128,
    pub nodes: u64,
    /// The units before `next`.
    pub issued: u64,
    pub next: Option<Path>,
    pub open: Vec<Path>,
}

impl Default for Ledger {
    fn default() -> Self {
        Self {
            counted: 0,
            nodes: 0,
            issued: 0,
            next: Some(Vec::new()),
            open: Vec::new(),
        }
    }
}

struct Desk {
    ledger: Ledger,
    /// The open positions that no thread has taken up.
    waiting: Vec<Path>,
}

impl Ledger {
    pub(super) fn is_done(&self) -> bool {
        self.next.is_none() && self.open.is_empty()
    }

    /// Works until everything is counted or the stop signal comes.
    pub(super) fn run(self, work: &Work, shard: Shard, control: &Control) -> Self {
        let desk = Mutex::new(Desk {
            waiting: self.open.clone(),
            ledger: self,
        });
        parallel::run(work.workers(), || serve(&desk, work, shard, control));
        desk.into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .ledger
    }
}

fn serve(desk: &Mutex<Desk>, work: &Work, shard: Shard, control: &Control) {
    let lock = || desk.lock().unwrap_or_else(PoisonError::into_inner);
    let mut worker = work.worker();
    let mut current: Option<Path> = None;
    while !control.stopped() {
        let resumed = current.is_some();
        if !resumed {
            let Desk { ledger, waiting } = &mut *lock();
            current = waiting.pop();
            if current.is_none() {
                let Some(from) = &ledger.next else { return };
                let (unit, slice) = worker.next_unit(from);
                (ledger.next, ledger.nodes) = (slice.position, ledger.nodes + slice.nodes);
                ledger.issued += u64::from(unit.is_some());
                current = unit.filter(|unit| shard.owns(unit.1)).map(|unit| unit.0);
                ledger.open.extend(current.clone());
            }
        }
        let Some(position) = current.take() else {
            continue;
        };
        let slice = worker.count(&position, resumed);
        current = slice.position;

        let ledger = &mut lock().ledger;
        ledger.counted += slice.counted;
        ledger.nodes += slice.nodes;
        ledger.open.retain(|open| *open != position);
        ledger.open.extend(current.clone());
        if let Some(units) = work.units {
            control.report(
                ledger.issued.saturating_sub(ledger.open.len() as u64) as f64 / units.max(1) as f64,
            );
        }
    }
}
