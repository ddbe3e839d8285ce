//! Any enumerator as a finder, on one thread or on all of them together.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::methods::{Enumerator, Worker};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::runtime::parallel::lock;
use crate::runtime::queue::{Claim, Queue};
use crate::runtime::slice::{Path, SLICES_PER_SECOND, Slice};

/// A thread with no unit left to take rests for about a slice, while others finish theirs.
const REST: Duration = Duration::from_millis(1);
/// A turn ends once it has had this much of a slice, so that rounding starts no second one.
const FULL_TURN: f64 = 0.9;

/// An enumerator's units, and which of them are left.
pub(super) struct UnitQueue {
    enumerator: Box<dyn Enumerator>,
    queue: Mutex<Queue>,
    nodes: AtomicU64,
}

impl UnitQueue {
    pub(super) fn new(enumerator: Box<dyn Enumerator>) -> Self {
        Self {
            enumerator,
            queue: Mutex::new(Queue::whole()),
            nodes: AtomicU64::new(0),
        }
    }

    /// Those of all the threads. Once the queue is done, they are the whole search's.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// A thread adds its nodes before it closes a unit, so a queue that is done has them all.
    fn charge<T>(&self, slice: &Slice<T>, turn: &mut Turn) {
        self.nodes.fetch_add(slice.nodes, Relaxed);
        turn.nodes += slice.nodes;
        turn.slices += slice.seconds * SLICES_PER_SECOND;
    }

    pub(super) fn finder<'a>(&'a self, control: Control<'a>) -> Box<dyn Finder + 'a> {
        let worker = self.enumerator.worker(&control);
        Box::new(UnitFinder {
            units: self,
            worker,
            control,
            unit: None,
            position: None,
            found: Vec::new(),
        })
    }
}

/// A unit is closed only on a turn after its last solution was reported. A thread stops at its
/// first solution, so no other can then find the queue done and take that for a proof of none.
struct UnitFinder<'a> {
    units: &'a UnitQueue,
    worker: Box<dyn Worker + 'a>,
    control: Control<'a>,
    unit: Option<Path>,
    /// Where that unit goes on, unless it is done.
    position: Option<Path>,
    /// The solutions that are still to be reported, the next one last.
    found: Vec<Vec<i64>>,
}

impl UnitFinder<'_> {
    fn search(&mut self, position: &Path, turn: &mut Turn) -> Result<(), Halt> {
        let enumerator = &self.units.enumerator;
        let slice = self
            .worker
            .list(position, enumerator.depth(), 1, &self.control)?;
        self.units.charge(&slice, turn);
        self.found = enumerator.witnesses(&slice.found);
        self.position = slice.next;
        Ok(())
    }

    /// Closes its unit and claims another. Returns false if there is none.
    fn take_unit(&mut self, turn: &mut Turn) -> bool {
        let mut queue = lock(&self.units.queue);
        if let Some(unit) = self.unit.take() {
            queue.advance(&unit, None);
        }
        let look = |from: &Path| {
            let slice = self.worker.next_unit(from, self.units.enumerator.depth());
            self.units.charge(&slice, turn);
            slice
        };
        match queue.claim(look, |_| true) {
            Claim::Position(unit) => (self.position, self.unit) = (Some(unit.clone()), Some(unit)),
            Claim::NotYet => {}
            Claim::NoMore => return false,
        }
        true
    }
}

impl Finder for UnitFinder<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let mut turn = Turn {
            finding: Finding::Nothing,
            slices: 0.0,
            nodes: 0,
        };
        while self.found.is_empty() && turn.slices < FULL_TURN {
            if let Some(position) = self.position.clone() {
                self.search(&position, &mut turn)?;
            } else if !self.take_unit(&mut turn) {
                if lock(&self.units.queue).is_done() {
                    return Ok(Turn {
                        finding: Finding::Exhausted,
                        ..turn
                    });
                }
                std::thread::sleep(REST);
                break;
            }
        }
        turn.finding = self.found.pop().map_or(Finding::Nothing, Finding::Solution);
        Ok(Turn {
            slices: turn.slices.max(1.0),
            ..turn
        })
    }
}
