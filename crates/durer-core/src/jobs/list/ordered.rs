//! Lists in parallel, yet in the order of a single walk.
//!
//! A window of consecutive units is worked on in rounds, each unit into a bounded buffer, and the
//! buffers are emptied from the front. The depth of the units follows their size, and has no effect
//! on the order. Between rounds only positions are kept, so a list can wait as long as it likes.
//!
//! The walk may start anywhere in the tree. At the end it then wraps round, as far as that start.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::runtime::control::Control;
use crate::runtime::parallel::{self, lock};
use crate::search::units::{self, Lookout, Path};
use crate::search::{Choice, Event, SearchTree, Walk};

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
    /// It was found after the wrap, so only its solutions before the start are listed.
    is_wrapped: bool,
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
    tree: SearchTree,
    window: VecDeque<BufferedUnit>,
    /// Where the units after the window start, unless there are none.
    next: Option<Path>,
    is_wrapped: bool,
    /// The depth of new units.
    depth: usize,
    /// The solutions that a unit may hold.
    room: usize,
    /// Those of the units that have left the window, and of finding units.
    pub nodes: u64,
}

impl OrderedList {
    pub(crate) fn new(mut tree: SearchTree) -> Self {
        tree.keep_learning();
        Self {
            window: VecDeque::new(),
            next: Some(tree.list_start.clone()),
            is_wrapped: false,
            // Single solutions at first, so that the first one comes as soon as a walk finds it.
            depth: tree.height(),
            room: 1 + BUFFERED_WORDS / (tree.variables + WORDS_PER_SOLUTION),
            nodes: 0,
            tree,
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
        let mut open = self
            .window
            .iter()
            .filter_map(|unit| Some((unit.position.as_ref()?, unit.is_wrapped)));
        let Some((position, is_wrapped)) = open
            .next()
            .or(self.next.as_ref().zip(Some(self.is_wrapped)))
        else {
            return 1.0;
        };
        let start = self.tree.share_before(&self.tree.list_start);
        self.tree.share_before(position) - start + f64::from(is_wrapped)
    }

    /// Fills the window, and gives each unit that has room one slice of work.
    pub(crate) fn work(&mut self, wanted: Filter, control: &Control) {
        // The order of a tree that learns would depend on which thread failed first.
        let workers = if self.tree.learns() {
            1
        } else {
            parallel::workers(self.tree.walk_bytes)
        };
        let (tree, room) = (&self.tree, self.room);
        let mut scout = tree.walk(control);
        let mut budget = tree.slice;
        if let Some(from) = &self.next {
            scout.seek(from, 0);
        }
        while self.next.is_some() && budget > 0 && self.window.len() < UNITS_PER_WORKER * workers {
            let Lookout { unit, next } = units::next_unit(&mut *scout, self.depth, &mut budget);
            self.next = next;
            let start = || tree.list_start.iter().map(|choice| choice.value);
            let is_past_start = |path: &Path| path.iter().map(|choice| choice.value).gt(start());
            if self.is_wrapped && self.next.as_ref().is_some_and(is_past_start) {
                self.next = None;
            }
            if let Some(path) = unit {
                let depth = path.len();
                self.window.push_back(BufferedUnit {
                    position: Some(path),
                    depth,
                    is_wrapped: self.is_wrapped,
                    solutions: VecDeque::new(),
                    nodes: 0,
                });
            }
            if self.next.is_none() && !self.is_wrapped && !tree.list_start.is_empty() {
                (self.next, self.is_wrapped) = (Some(Vec::new()), true);
                scout.seek(&[], 0);
            }
        }
        self.nodes += scout.take_nodes();

        let idle_walks = Mutex::new(vec![scout]);
        let ready = self
            .window
            .iter_mut()
            .filter(|unit| unit.position.is_some() && unit.solutions.len() < room);
        parallel::map(workers, ready, |unit| {
            let idle = lock(&idle_walks).pop();
            let mut walk = idle.unwrap_or_else(|| tree.walk(control));
            let is_wrapped = unit.is_wrapped;
            let is_new = |solution: &[i64]| !is_wrapped || is_before(solution, &tree.list_start);
            unit.advance(&mut *walk, tree.slice, room, &|solution| {
                is_new(solution) && wanted(solution)
            });
            lock(&idle_walks).push(walk);
        });
        drop(idle_walks);
        self.adjust_depth(UNITS_PER_WORKER * workers);
    }

    /// Small units spend their time on being found and entered. Large ones fill their buffers and
    /// wait, which leaves one thread on the front unit. So the depth is steered between the two.
    fn adjust_depth(&mut self, window_size: usize) {
        let is_small = |unit: &BufferedUnit| {
            unit.nodes * SMALL_UNITS_PER_SLICE < self.tree.slice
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
            self.depth = self.tree.height().min(self.depth + 1);
        }
    }
}

/// The first of the position's choices that a solution does not share tells on which side it lies.
fn is_before(solution: &[i64], position: &[Choice]) -> bool {
    let own = position.iter().map(|choice| solution[choice.variable]);
    own.lt(position.iter().map(|choice| choice.value))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::algorithm::Strategy;
    use crate::search::Probe;
    use crate::search::samples::{brute_force, of_order_four, sorted};

    #[test]
    fn a_list_from_any_solution_wraps_round_to_all_the_others() {
        let control = Control::default();
        for (seed, system) in (0..).zip(of_order_four(2)) {
            let mut tree = SearchTree::level(&system, Strategy::Forced, false).unwrap();
            let probe = Probe {
                counted_from: usize::MAX,
                ..tree.probe_lasting(1.0)
            };
            let estimate = probe.run(&tree, &[], &mut control.random(seed), &control);
            let start = estimate.solution.unwrap();
            tree.list_start = start.path;
            let (mut list, mut listed) = (OrderedList::new(tree), Vec::new());
            while !list.is_done() {
                list.work(&|_| true, &control);
                listed.extend(std::iter::from_fn(|| list.pop()));
            }
            assert_eq!(listed[0], start.values);
            assert_eq!(sorted(listed), brute_force(&system));
        }
    }
}
