//! Lists an enumerator's solutions in parallel, yet in the order of a single worker.
//!
//! A window of consecutive units is worked on in rounds, each unit into a bounded buffer, and the
//! buffers are emptied from the front. The depth of a tree's units follows their size, and has no
//! effect on the order. Between rounds only positions are kept, so a list can wait as long as it
//! likes.
//!
//! A tree's list may start anywhere. At the end it then wraps round, as far as that start.

use std::collections::VecDeque;

use super::source::SolutionSource;
use crate::methods::{Chunk, Enumerator, Worker};
use crate::presolve::{Model, Symmetries};
use crate::runtime::control::Control;
use crate::runtime::slice::{Choice, Path, SLICES_PER_SECOND};
use crate::runtime::{Halt, parallel};

/// The units in the window, for each thread. It starts with one, so the first solutions come soon.
const UNITS_PER_WORKER: usize = 16;
/// A unit waits once its solutions take this many words of memory.
const BUFFERED_WORDS: usize = 1 << 15;
/// The words that a buffered solution takes besides its values.
const WORDS_PER_SOLUTION: usize = 8;
/// A unit is small if it takes less than this share of a slice, and of its buffer.
const SHARE_OF_SMALL_UNIT: f64 = 1.0 / 16.0;
/// Units are too large if more than this fraction of the window is unfinished after a round.
const UNITS_PER_UNFINISHED: usize = 4;

struct BufferedUnit {
    /// Where the unit goes on, unless it is done.
    position: Option<Path>,
    depth: usize,
    /// It was found after the wrap, so only its solutions before the start are listed.
    is_wrapped: bool,
    chunks: Vec<Chunk>,
    nodes: u64,
    seconds: f64,
}

impl BufferedUnit {
    fn solutions(&self) -> usize {
        self.chunks.iter().map(Chunk::len).sum()
    }

    /// Works for one slice, or until it holds `room` solutions.
    fn advance(
        &mut self,
        worker: &mut dyn Worker,
        room: usize,
        start: &[Choice],
        control: &Control,
    ) -> Result<(), Halt> {
        let Some(position) = self.position.as_ref().filter(|_| !control.stopped()) else {
            return Ok(());
        };
        let mut slice = worker.list(position, self.depth, room - self.solutions(), control)?;
        if self.is_wrapped {
            slice.found = slice
                .found
                .solutions()
                .filter(|it| is_before(it, start))
                .collect();
        }
        self.chunks.push(slice.found);
        self.position = slice.next;
        self.nodes += slice.nodes;
        self.seconds += slice.seconds;
        Ok(())
    }
}

pub(super) struct OrderedList {
    enumerator: Box<dyn Enumerator>,
    /// Until they are taken.
    symmetries: Option<Symmetries>,
    start: Path,
    window: VecDeque<BufferedUnit>,
    window_size: usize,
    /// Where the units after the window start, unless there are none.
    next: Option<Path>,
    is_wrapped: bool,
    /// The depth of a tree's new units, and the greatest that they may have.
    depth: usize,
    height: usize,
    /// The solutions that a unit may hold.
    room: usize,
    /// Those of the units that have left the window, and of finding units.
    nodes: u64,
}

impl OrderedList {
    /// Only a tree may have a `start` that is not empty.
    pub(super) fn new(enumerator: Box<dyn Enumerator>, variables: usize, start: Path) -> Self {
        let height = enumerator.as_tree().map_or(0, |tree| tree.height());
        Self {
            symmetries: Some(enumerator.group().written_out(variables)),
            window: VecDeque::new(),
            window_size: 1,
            next: Some(start.clone()),
            start,
            is_wrapped: false,
            // Single solutions at first, so that the first one comes as soon as a walk finds it.
            depth: height,
            height,
            room: 1 + BUFFERED_WORDS / (variables + WORDS_PER_SOLUTION),
            nodes: 0,
            enumerator,
        }
    }

    /// Adds units until the window is full, or a slice of work has gone into finding them.
    fn fill_window(&mut self, control: &Control) {
        let (mut worker, mut slices) = (None, 0.0);
        while let Some(from) = &self.next
            && slices < 1.0
            && self.window.len() < self.window_size
        {
            let worker = worker.get_or_insert_with(|| self.enumerator.worker(control));
            let slice = worker.next_unit(from, self.depth);
            slices += slice.seconds * SLICES_PER_SECOND;
            self.nodes += slice.nodes;
            let is_past_start = |path: &Path| values(path).gt(values(&self.start));
            self.next = slice
                .next
                .filter(|next| !(self.is_wrapped && is_past_start(next)));
            self.window.extend(slice.found.map(|unit| BufferedUnit {
                depth: unit.len(),
                position: Some(unit),
                is_wrapped: self.is_wrapped,
                chunks: Vec::new(),
                nodes: 0,
                seconds: 0.0,
            }));
            if self.next.is_none() && !self.is_wrapped && !self.start.is_empty() {
                (self.next, self.is_wrapped) = (Some(Vec::new()), true);
            }
        }
    }

    /// Gives each unit that has room one slice of work.
    fn work(&mut self, control: &Control) -> Result<(), Halt> {
        let Self {
            enumerator,
            room,
            start,
            window,
            ..
        } = self;
        let ready = window
            .iter_mut()
            .filter(|unit| unit.position.is_some() && unit.solutions() < *room);
        let advance = |worker: &mut Box<dyn Worker>, unit: &mut BufferedUnit| {
            unit.advance(&mut **worker, *room, start, control)
        };
        let results = parallel::map_with(
            enumerator.workers(),
            ready,
            || enumerator.worker(control),
            advance,
        );
        results.into_iter().collect()
    }

    /// Small units spend their time on being found and entered. Large ones fill their buffers and
    /// wait, which leaves one thread on the front unit. So the depth is steered between the two.
    fn adjust_depth(&mut self) {
        let is_small = |unit: &BufferedUnit| {
            let shares = [
                unit.seconds * SLICES_PER_SECOND,
                unit.solutions() as f64 / self.room as f64,
            ];
            shares.iter().all(|&share| share < SHARE_OF_SMALL_UNIT)
        };
        // Units from before the last change say nothing about the present depth.
        let shows_present_depth = self
            .window
            .back()
            .is_none_or(|unit| unit.depth <= self.depth);
        let is_unfinished =
            |unit: &&BufferedUnit| unit.depth >= self.depth && unit.position.is_some();
        if shows_present_depth && self.window.iter().all(is_small) {
            self.depth -= usize::from(self.depth > 1);
        } else if self.window.iter().filter(is_unfinished).count()
            > self.window_size / UNITS_PER_UNFINISHED
        {
            self.depth = self.height.min(self.depth + 1);
        }
    }

    /// The solutions that wait for no earlier ones.
    fn take_front(&mut self) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        while let Some(front) = self.window.front_mut() {
            chunks.append(&mut front.chunks);
            if front.position.is_some() {
                break;
            }
            self.nodes += front.nodes;
            self.window.pop_front();
        }
        chunks
    }

    /// About what share of the work is done.
    fn share_done(&self) -> f64 {
        let front = self
            .window
            .front()
            .and_then(|unit| Some((unit.position.as_ref()?, unit.is_wrapped)));
        let Some((position, is_wrapped)) = front.or(self.next.as_ref().zip(Some(self.is_wrapped)))
        else {
            return 1.0;
        };
        match self.enumerator.as_tree() {
            Some(tree) => {
                tree.share_before(position) - tree.share_before(&self.start) + f64::from(is_wrapped)
            }
            None => {
                self.enumerator.label(position) as f64
                    / self.enumerator.units().unwrap_or(u64::MAX) as f64
            }
        }
    }
}

impl SolutionSource for OrderedList {
    fn next(&mut self, _: &Model, control: &Control) -> Result<Option<Vec<Chunk>>, Halt> {
        if self.window.is_empty() && self.next.is_none() {
            return Ok(None);
        }
        self.fill_window(control);
        self.work(control)?;
        self.adjust_depth();
        self.window_size = (2 * self.window_size).min(UNITS_PER_WORKER * self.enumerator.workers());
        let chunks = self.take_front();
        control.report(self.share_done());
        Ok(Some(chunks))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn take_symmetries(&mut self) -> Option<Symmetries> {
        self.symmetries.take()
    }
}

fn values(path: &[Choice]) -> impl Iterator<Item = i64> {
    path.iter().map(|choice| choice.value)
}

/// The first of the position's choices that a solution does not share tells on which side it lies.
fn is_before(solution: &[i64], position: &[Choice]) -> bool {
    let own = position.iter().map(|choice| solution[choice.variable]);
    own.lt(values(position))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::Purpose;
    use crate::runtime::algorithm::Strategy;
    use crate::search::samples::{brute_force, model_of, sorted};
    use crate::select;

    #[test]
    fn a_list_from_any_solution_wraps_round_to_all_the_others() {
        let control = Control::default().strategy(Strategy::Forced);
        let puzzle = "16 ? ? ? / ? ? 11 ? / ? ? ? ? / ? ? ? ?".parse().unwrap();
        let model = model_of(&puzzle).unwrap();
        for seed in 0..6 {
            let enumerator = select::first_tree(&model, Purpose::List, &control)
                .unwrap()
                .enumerator;
            let tree = enumerator.as_tree().unwrap();
            let estimate =
                tree.drawing_probe(1.0)
                    .run(tree, &[], &mut control.random(seed), &control);
            let start = estimate.solution.unwrap();
            let mut list = OrderedList::new(enumerator, model.problem.blanks, start.path);
            let mut listed = Vec::new();
            while let Some(chunks) = list.next(&model, &control).unwrap() {
                listed.extend(chunks.iter().flat_map(Chunk::solutions));
            }
            assert_eq!(listed[0], start.values);
            assert_eq!(sorted(listed), brute_force(model.system(&control).unwrap()));
        }
    }
}
