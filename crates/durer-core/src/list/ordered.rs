//! Lists in parallel, yet in the order of a single walk.
//!
//! A window of consecutive units is worked on at once, each into a bounded buffer, and the buffers
//! are emptied from the front. The depth of the units follows their size, and has no effect on the order.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use super::{Listed, Sink};
use crate::search::{Choice, Engine, Event, Walk};
use crate::{Control, parallel};

const UNITS_PER_THREAD: usize = 16;
/// A unit waits once it holds this many values.
const BUFFERED_VALUES: usize = 1 << 15;

type Filter<'a> = &'a (dyn Fn(&[i64]) -> bool + Sync);

struct Unit {
    position: Option<Vec<Choice>>,
    floor: usize,
    solutions: Vec<Vec<i64>>,
    nodes: u64,
}

impl Unit {
    fn advance(&mut self, walk: &mut dyn Walk, mut budget: u64, room: usize, wanted: Filter) {
        let Some(position) = self
            .position
            .as_ref()
            .filter(|_| self.solutions.len() < room)
        else {
            return;
        };
        walk.seek(position, self.floor);
        self.position = loop {
            match walk.step(usize::MAX, &mut budget) {
                Event::Solution => self
                    .solutions
                    .extend(Some(walk.solution()).filter(|solution| wanted(solution))),
                Event::Done => break None,
                _ => break Some(walk.position()),
            }
            if self.solutions.len() >= room {
                // The next step pauses at a position, or finds that the unit is done.
                budget = 0;
            }
        };
        self.nodes += walk.take_nodes();
    }
}

pub(super) fn stream(
    engine: &Engine,
    variables: usize,
    wanted: Filter,
    control: &Control,
    sink: Sink,
    nodes: &mut u64,
) -> Listed {
    let room = 1 + BUFFERED_VALUES / (variables + 8);
    let width = UNITS_PER_THREAD * engine.workers;
    let (mut scout, mut scouting) = (engine.walk(), true);
    let mut window: VecDeque<Unit> = VecDeque::new();
    let mut depth = engine
        .outline
        .as_ref()
        .map_or(variables, |outline| outline.order.len());
    let deepest = depth;
    let idle = Mutex::new(Vec::new());
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    while scouting || !window.is_empty() {
        if control.stopped() {
            return Listed::Stopped;
        }
        let mut budget = engine.slice;
        while scouting && window.len() < width {
            match scout.step(depth, &mut budget) {
                Event::Done => scouting = false,
                Event::Paused => break,
                _ => {
                    let path = scout.path().to_vec();
                    window.push_back(Unit {
                        floor: path.len(),
                        position: Some(path),
                        solutions: Vec::new(),
                        nodes: 0,
                    });
                }
            }
        }
        *nodes += scout.take_nodes();
        parallel::map(engine.workers, window.iter_mut(), |unit| {
            let spare = idle().pop();
            let mut walk = spare.unwrap_or_else(|| engine.walk());
            unit.advance(&mut *walk, engine.slice, room, wanted);
            idle().push(walk);
        });
        let largest = window
            .iter()
            .map(|unit| {
                (unit.nodes * 64 / engine.slice).max((unit.solutions.len() * 64 / room) as u64)
            })
            .max();
        let current = window.back().is_none_or(|unit| unit.floor <= depth);
        if largest.unwrap_or(0) < 4 && current {
            depth = depth.saturating_sub(1).max(deepest.min(1));
        } else if window
            .iter()
            .filter(|unit| unit.floor >= depth && unit.position.is_some())
            .count()
            > width / 4
        {
            depth = deepest.min(depth + 1);
        }
        while let Some(unit) = window.front_mut() {
            if unit
                .solutions
                .drain(..)
                .try_for_each(|solution| sink(&solution))
                .is_break()
            {
                return Listed::Enough;
            }
            if unit.position.is_some() {
                break;
            }
            *nodes += unit.nodes;
            window.pop_front();
        }
    }
    Listed::Complete
}
