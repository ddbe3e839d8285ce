//! Any enumerator as a finder, on one thread or on all of them together.
//!
//! A thread reports a solution only once the earlier units have shown that they hold none. So the
//! solution, and the work before it, are the same on any number of threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::methods::{Enumerator, Worker};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::counters::Counters;
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::runtime::parallel::lock;
use crate::runtime::queue::{Claim, Queue};
use crate::runtime::slice::{Path, SLICES_PER_SECOND, Slice};

/// A thread that waits for others to finish their units rests for about a slice.
const REST: Duration = Duration::from_millis(1);
/// A turn ends once it has had this much of a slice, so that rounding starts no second one.
const FULL_TURN: f64 = 0.9;

/// An enumerator's units, and which of them are left.
pub(super) struct UnitQueue {
    enumerator: Box<dyn Enumerator>,
    state: Mutex<QueueState>,
    nodes: AtomicU64,
}

struct QueueState {
    /// Its open units are in ascending order.
    queue: Queue,
    /// For each open unit, the work in it and since the one before it. Then the work after them.
    counters: Vec<Counters>,
}

impl QueueState {
    fn place_of(&self, unit: &Path) -> usize {
        let place = self.queue.open.iter().position(|open| open == unit);
        place.expect("the unit was claimed")
    }

    fn close(&mut self, unit: &Path) {
        let place = self.place_of(unit);
        let closed = self.counters.remove(place);
        self.counters[place] += closed;
        self.queue.advance(unit, None);
    }
}

impl UnitQueue {
    pub(super) fn new(enumerator: Box<dyn Enumerator>) -> Self {
        Self {
            enumerator,
            state: Mutex::new(QueueState {
                queue: Queue::whole(),
                counters: vec![Counters::default()],
            }),
            nodes: AtomicU64::new(0),
        }
    }

    /// Those of all the threads. Once the queue is done, they are the whole search's.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The work up to the place that the earliest open unit has reached.
    pub(super) fn counters(&self) -> Counters {
        lock(&self.state).counters[0]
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
        let unit = self.unit.as_ref().expect("a position lies in a unit");
        let mut state = lock(&self.units.state);
        let place = state.place_of(unit);
        state.counters[place] += self.worker.take_counters();
        drop(state);
        self.found = enumerator.witnesses(&slice.found);
        self.position = slice.next;
        Ok(())
    }

    /// Closes its unit and claims another. Returns false if there is none.
    fn take_unit(&mut self, turn: &mut Turn) -> bool {
        let state = &mut *lock(&self.units.state);
        if let Some(unit) = self.unit.take() {
            state.close(&unit);
        }
        let after_open = state.queue.open.len();
        let look = |from: &Path| {
            let slice = self.worker.next_unit(from, self.units.enumerator.depth());
            self.units.charge(&slice, turn);
            state.counters[after_open] += self.worker.take_counters();
            slice
        };
        match state.queue.claim(look, |_| true) {
            Claim::Position(unit) => {
                state.counters.push(Counters::default());
                (self.position, self.unit) = (Some(unit.clone()), Some(unit));
            }
            Claim::NotYet => {}
            Claim::NoMore => return false,
        }
        true
    }

    /// Its next solution, unless an earlier unit may still have one.
    fn report(&mut self) -> Option<Vec<i64>> {
        let is_earliest = lock(&self.units.state).queue.open.first() == self.unit.as_ref();
        if !is_earliest && !self.found.is_empty() {
            std::thread::sleep(REST);
        }
        self.found.pop_if(|_| is_earliest)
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
                if lock(&self.units.state).queue.is_done() {
                    return Ok(Turn {
                        finding: Finding::Exhausted,
                        ..turn
                    });
                }
                std::thread::sleep(REST);
                break;
            }
        }
        turn.finding = self.report().map_or(Finding::Nothing, Finding::Solution);
        Ok(Turn {
            slices: turn.slices.max(1.0),
            ..turn
        })
    }
}
