//! Lists in parallel, yet in the order of a single walk.
//!
//! A window of consecutive units is worked on in rounds, each unit into a bounded buffer, and the
//! buffers are emptied from the front. The depth of the units follows their size, and has no effect
//! on the order. Between rounds only positions are kept, so a list can wait as long as it likes.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::units::{self, Lookout, Path};
use super::workers::{self, lock};
use crate::search::{Engine, Event, Walk};

/// The units in the window, for each thread.
const UNITS_PER_WORKER: usize = 16;
/// A unit waits once its solutions take this many words,
const BUFFERED_WORDS: usize = 1 << 15;
/// where a solution takes these besides its values.
const WORDS_PER_SOLUTION: usize = 8;
/// A unit is small if it takes less than this fraction of a slice, and of its buffer.
const SMALL_UNITS_PER_SLICE: u64 = 16;
/// Units are too large if more than this fraction of the window is unfinished after a round.
const UNITS_PER_UNFINISHED: usize = 4;

/// Whether a solution is to be listed.
pub(crate) type Filter<'a> = &'a (dyn Fn(&[i64]) -> bool + Sync);

struct BufferedUnit {
    /// Where the unit goes on, unless it is done.
    position: Option<Path>,
    depth: usize,
    solutions: VecDeque<Vec<i64>>,
    nodes: u64,
}

impl BufferedUnit {
    /// Works for one slice, or until the buffer holds `room` solutions.
    fn advance(&mut self, walk: &mut dyn Walk, mut budget: u64, room: usize, wanted: Filter) {
        let Some(position) = &self.position else {
            return;
        };
        units::enter(walk, position, self.depth);
        self.position = loop {
            match walk.step(usize::MAX, &mut budget) {
                Event::Solution => {
                    let solution = walk.solution();
                    if wanted(&solution) {
                        self.solutions.push_back(solution);
                    }
                }
                Event::Done => break None,
                Event::Paused | Event::Frontier => break Some(walk.position()),
            }
            if self.solutions.len() >= room {
                // The next step pauses at a position, or finds that the unit is done.
                budget = 0;
            }
        };
        self.nodes += walk.take_nodes();
    }
}

pub(crate) struct OrderedList {
    engine: Engine,
    window: VecDeque<BufferedUnit>,
    /// Where the units after the window start, unless there are none.
    next: Option<Path>,
    /// The depth of new units.
    depth: usize,
    /// The solutions that a unit may hold.
    room: usize,
    /// Those of the units that have left the window, and of finding units.
    pub nodes: u64,
}

impl OrderedList {
    pub(crate) fn new(engine: Engine) -> Self {
        Self {
            window: VecDeque::new(),
            next: Some(Vec::new()),
            // Single solutions at first, so that the first one comes as soon as a walk finds it.
            depth: engine.height(),
            room: 1 + BUFFERED_WORDS / (engine.variables + WORDS_PER_SOLUTION),
            nodes: 0,
            engine,
        }
    }

    /// The next solution, if it needs no more work.
    pub(crate) fn pop(&mut self) -> Option<Vec<i64>> {
        loop {
            let front = self.window.front_mut()?;
            if !front.solutions.is_empty() || front.position.is_some() {
                return front.solutions.pop_front();
            }
            self.nodes += front.nodes;
            self.window.pop_front();
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.window.is_empty() && self.next.is_none()
    }

    /// About what share of the tree has been searched.
    pub(crate) fn share_done(&self) -> f64 {
        let mut positions = self
            .window
            .iter()
            .filter_map(|unit| unit.position.as_ref())
            .chain(&self.next);
        positions
            .next()
            .map_or(1.0, |position| self.engine.share_before(position))
    }

    /// Fills the window, and gives each unit that has room one slice of work.
    pub(crate) fn work(&mut self, wanted: Filter) {
        let workers = workers::workers(self.engine.walk_bytes);
        let (engine, room) = (&self.engine, self.room);
        let mut scout = engine.walk();
        let mut budget = engine.slice;
        if let Some(from) = &self.next {
            scout.seek(from, 0);
        }
        while self.next.is_some() && budget > 0 && self.window.len() < UNITS_PER_WORKER * workers {
            let Lookout { unit, next } = units::next_unit(&mut *scout, self.depth, &mut budget);
            self.next = next;
            if let Some(path) = unit {
                let depth = path.len();
                self.window.push_back(BufferedUnit {
                    position: Some(path),
                    depth,
                    solutions: VecDeque::new(),
                    nodes: 0,
                });
            }
        }
        self.nodes += scout.take_nodes();

        let idle_walks = Mutex::new(vec![scout]);
        let ready = self
            .window
            .iter_mut()
            .filter(|unit| unit.position.is_some() && unit.solutions.len() < room);
        workers::map(workers, ready, |unit| {
            let idle = lock(&idle_walks).pop();
            let mut walk = idle.unwrap_or_else(|| engine.walk());
            unit.advance(&mut *walk, engine.slice, room, wanted);
            lock(&idle_walks).push(walk);
        });
        drop(idle_walks);
        self.adjust_depth(UNITS_PER_WORKER * workers);
    }

    /// Small units spend their time on being found and entered. Large ones fill their buffers and
    /// wait, which leaves one thread on the front unit. So the depth is steered between the two.
    fn adjust_depth(&mut self, window_size: usize) {
        let is_small = |unit: &BufferedUnit| {
            unit.nodes * SMALL_UNITS_PER_SLICE < self.engine.slice
                && unit.solutions.len() as u64 * SMALL_UNITS_PER_SLICE < self.room as u64
        };
        // Units from before the last change say nothing about the present depth.
        let shows_present_depth = self
            .window
            .back()
            .is_none_or(|unit| unit.depth <= self.depth);
        let unfinished = self
            .window
            .iter()
            .filter(|unit| unit.depth >= self.depth && unit.position.is_some());
        if shows_present_depth && self.window.iter().all(is_small) {
            if self.depth > 1 {
                self.depth -= 1;
            }
        } else if unfinished.count() > window_size / UNITS_PER_UNFINISHED {
            self.depth = self.engine.height().min(self.depth + 1);
        }
    }
}
