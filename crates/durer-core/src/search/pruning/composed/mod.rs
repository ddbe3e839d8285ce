//! The tree of a composed strategy, in which pruning and branching are separate parts.
//!
//! ```text
//! open a node    which cell?      cells.rs, by the setting `cell` or as the propagator likes
//!                which values?    those that the propagator does not rule out
//!                in what order?   values.rs, by the setting `value`
//! try a value    does it live?    the propagator, the symmetry's inequalities, and users' rules
//!                start again?     restarts.rs
//! ```
//!
//! A `Walker` needs a node's values to ascend, and these may come in any order. So a choice holds a
//! value's place in that order.

mod cells;
mod frame;
mod restarts;
mod setup;
mod values;

use std::ops::Range;

use super::board::Board;
use super::mask::{Mask, SpareMasks};
use super::propagator::Propagator;
use crate::runtime::composition::{Cause, Observer, SearchEvent};
use crate::runtime::control::{StopSignal, mix};
use crate::runtime::counters::Counters;
use crate::search::walk::{Brancher, Child};
use cells::CellChooser;
use restarts::RestartPolicy;
pub(crate) use setup::{Extent, Setup, fixed_order};

struct ComposedNode {
    variable: usize,
    /// Where its ranks lie in the tree's stack of candidates.
    candidates: Range<usize>,
    /// The place of the next one to try.
    place: usize,
    /// Seeds its random choices. It depends on the path alone, so every thread orders it alike.
    hash: u64,
    board_mark: usize,
    propagator_mark: usize,
}

/// What cut a branch.
#[derive(Clone, Copy)]
enum Failure {
    Equation(usize),
    Other(Cause),
}

pub(super) struct Composed<'a, M, R> {
    setup: &'a Setup,
    board: Board<'a, M>,
    propagator: R,
    cells: CellChooser<'a>,
    restarts: RestartPolicy,
    /// The open nodes, by depth.
    nodes: Vec<ComposedNode>,
    /// The ranks of each open node, in the order in which they are tried.
    candidates: Vec<u32>,
    spares: SpareMasks<M>,
    observer: Option<Observer<'a>>,
    /// What has ruled out the root, which then has no candidate.
    root_failure: Option<Failure>,
    counters: Counters,
}

impl<'a, M: Mask, R: Propagator<M>> Composed<'a, M, R> {
    pub(super) fn new(
        setup: &'a Setup,
        observer: Option<Observer<'a>>,
        stop: StopSignal<'a>,
    ) -> Self {
        let board = Board::new(&setup.table, stop);
        let mut tree = Self {
            setup,
            propagator: R::new(&board),
            board,
            cells: CellChooser::new(setup),
            restarts: RestartPolicy::new(setup.restarts, setup.table.variables()),
            nodes: Vec::new(),
            candidates: Vec::new(),
            spares: SpareMasks::new(setup.table.width()),
            observer,
            root_failure: None,
            counters: Counters::default(),
        };
        let is_admitted = tree.propagator.admits_root(&mut tree.board);
        tree.root_failure = tree.judge(is_admitted, 0).err();
        tree
    }

    /// Drops the nodes at `depth` and below.
    fn close(&mut self, depth: usize) {
        if let Some(node) = self.nodes.get(depth) {
            self.candidates.truncate(node.candidates.start);
            self.nodes.truncate(depth);
        }
    }

    /// Undoes the value of the node at `depth`, if it is open, and everything below it.
    fn return_to(&mut self, depth: usize) {
        self.close(depth + 1);
        if let Some(node) = self.nodes.get(depth) {
            self.board.rewind(node.board_mark);
            self.propagator.rewind(node.propagator_mark);
        }
    }

    fn push_node(&mut self, variable: usize) {
        let hash = match self.nodes.last() {
            Some(parent) => mix(parent.hash ^ parent.place as u64),
            None => mix(mix(self.setup.seed) ^ self.restarts.run()),
        };
        let start = self.candidates.len();
        if self.root_failure.is_none() {
            self.list_candidates(variable, hash);
        }
        self.nodes.push(ComposedNode {
            variable,
            candidates: start..self.candidates.len(),
            place: 0,
            hash,
            board_mark: self.board.filled(),
            propagator_mark: self.propagator.mark(),
        });
    }

    fn list_candidates(&mut self, variable: usize, hash: u64) {
        if !self.board.is_open(variable) {
            // A script names a variable that the propagator has already filled.
            return self.candidates.push(self.board.rank(variable) as u32);
        }
        let start = self.candidates.len();
        let mut mask = self.spares.copy_of(&self.board.unused);
        self.propagator.narrow(&self.board, variable, &mut mask);
        self.candidates
            .extend(mask.ascending().map(|rank| rank as u32));
        self.spares.recycle(mask);
        let order = self.restarts.varied(self.setup.value_order(), hash);
        let ranks = &mut self.candidates[start..];
        values::arrange(ranks, order, &self.board, variable, hash);
    }

    /// Fills a variable, and tells whether the branch lives.
    fn place(&mut self, variable: usize, rank: usize) -> Result<(), Failure> {
        let mark = self.board.filled();
        self.board.fill(variable, rank);
        let is_admitted = self.propagator.admits(&mut self.board, variable);
        self.note_deductions(mark + 1);
        self.judge(is_admitted, mark)
    }

    /// Asks the other parts, after the propagator, about the variables filled since the mark.
    fn judge(&self, is_admitted: bool, mark: usize) -> Result<(), Failure> {
        if !is_admitted {
            return Err(self.failure_of_propagator());
        }
        let (setup, board) = (self.setup, &self.board);
        let filled = board.filled_since(mark);
        if !filled.iter().all(|&new| setup.is_in_order(board, new)) {
            return Err(Failure::Other(Cause::Symmetry));
        }
        let view = board.view(&setup.frame);
        for rule in &setup.composition.rules {
            let admits = |&new: &usize| rule.admits(&view, setup.frame.cell(new));
            if !filled.iter().all(admits) {
                return Err(Failure::Other(Cause::Rule));
            }
        }
        Ok(())
    }

    /// Finding the culprit repeats the propagator's test, so it is done only for someone who asks.
    fn failure_of_propagator(&self) -> Failure {
        let is_asked = self.observer.is_some() || self.setup.composition.learns();
        if is_asked && let Some(equation) = self.propagator.culprit(&self.board) {
            Failure::Equation(equation)
        } else if is_asked && !self.board.has_totals_in_reach() {
            Failure::Other(Cause::Rule)
        } else {
            Failure::Other(Cause::UsedValue)
        }
    }

    /// Why an open variable has no candidate: what a line leaves for it is used, or is no value.
    fn failure_of_cell(&self, variable: usize) -> Failure {
        let table = &self.setup.table;
        for occurrence in &table.occurrences[variable] {
            let (factor, residual) = (occurrence.factor, self.board.residuals[occurrence.equation]);
            if residual.open == 1 {
                let is_clue =
                    residual.rest % factor == 0 && self.setup.frame.is_clue(residual.rest / factor);
                if !is_clue && table.rank_of(factor, residual.rest).is_none() {
                    return Failure::Equation(occurrence.equation);
                }
                break;
            }
        }
        Failure::Other(Cause::UsedValue)
    }

    /// Records that the value at `depth`, counted from 1, is a dead end.
    fn fail(&mut self, depth: usize, failure: Failure) {
        self.restarts.note_failure();
        self.counters.failures += 1;
        let (cause, line) = match failure {
            Failure::Equation(equation) => {
                self.cells.blame(equation);
                let line = self.setup.frame.line_name(equation);
                (Cause::of_line(line), line)
            }
            Failure::Other(cause) => (cause, None),
        };
        self.tell(SearchEvent::Prune { depth, cause, line });
    }

    fn tell(&mut self, event: SearchEvent) {
        if let Some(observer) = &mut self.observer {
            observer(event);
        }
    }

    fn tell_placement(&mut self, depth: usize, variable: usize, rank: usize) {
        if let Some(observer) = &mut self.observer {
            let Setup { frame, table, .. } = self.setup;
            let (cell, value) = (frame.cell(variable), frame.value(table.values[rank]));
            observer(SearchEvent::Place { depth, cell, value });
        }
    }

    fn note_deductions(&mut self, mark: usize) {
        self.counters.deductions += (self.board.filled() - mark) as u64;
        if let Some(observer) = &mut self.observer {
            let Setup { frame, table, .. } = self.setup;
            for &variable in self.board.filled_since(mark) {
                let value = frame.value(table.values[self.board.rank(variable)]);
                let cell = frame.cell(variable);
                observer(SearchEvent::Deduce { cell, value });
            }
        }
    }
}

impl<M: Mask, R: Propagator<M>> Brancher for Composed<'_, M, R> {
    fn open(&mut self, depth: usize, wanted: Option<usize>) -> Option<usize> {
        self.return_to(depth);
        self.close(depth);
        if depth == 0 {
            self.note_deductions(0);
        }
        let variable = match wanted {
            Some(variable) if variable < self.setup.table.variables() => variable,
            Some(_) => return None,
            None if self.root_failure.is_some() => 0,
            None if self.board.is_full() => {
                self.restarts.end();
                self.tell(SearchEvent::Solution { depth });
                return None;
            }
            None => self
                .cells
                .choose(&self.board, &self.propagator, &mut self.spares),
        };
        self.push_node(variable);
        if self.nodes[depth].candidates.is_empty() {
            let failure = self
                .root_failure
                .unwrap_or_else(|| self.failure_of_cell(variable));
            self.fail(depth, failure);
        }
        Some(variable)
    }

    fn skip_below(&mut self, depth: usize, place: i64) {
        self.nodes[depth].place = place as usize;
    }

    fn next(&mut self, depth: usize) -> Child {
        self.return_to(depth);
        if self.restarts.start_next_run() {
            self.tell(SearchEvent::Restart);
            return Child::Restart;
        }
        let node = &mut self.nodes[depth];
        let Some(&rank) = self.candidates[node.candidates.clone()].get(node.place) else {
            self.close(depth);
            self.tell(SearchEvent::Backtrack { depth: depth + 1 });
            return Child::NoValueLeft;
        };
        let (variable, place) = (node.variable, node.place as i64);
        let is_choice = node.candidates.len() > 1;
        node.place += 1;
        self.tell_placement(depth + 1, variable, rank as usize);
        if self.board.is_open(variable) {
            self.counters.note_value(is_choice);
            if let Err(failure) = self.place(variable, rank as usize) {
                self.fail(depth + 1, failure);
                return Child::Dead(place);
            }
        }
        Child::Alive(place)
    }

    fn solution(&self) -> Vec<i64> {
        self.board.solution()
    }

    fn take_counters(&mut self) -> Counters {
        std::mem::take(&mut self.counters)
    }

    fn is_consistent(&self, _: usize) -> bool {
        self.board.is_consistent()
    }
}
