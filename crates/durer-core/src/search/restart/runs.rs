//! Complete search for a first solution: `support`, with failure-weighted branching and restarts.
//!
//! An equation gains weight each time it fails, and the next cell has the fewest candidates for the
//! weight of its lines (Boussemart, Hemery, Lecoutre and Sais). Branching is two-way: a cell takes
//! a value, and once that has failed the value is excluded and any cell may be next.
//!
//! A run ends after some number of failures, and the next keeps only the weights and what was
//! excluded at the root. The runs grow without end, so one of them finishes the whole tree.

use super::value_order::ValueSelector;
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::search::pruning::board::Board;
use crate::search::pruning::mask::{Mask, with_mask};
use crate::search::pruning::propagator::Propagator;
use crate::search::pruning::ranked::{Occurrence, RankedSystem};
use crate::search::pruning::side::FULL_PRESSURE;
use crate::search::pruning::support::Support;

/// The failures allowed in the first run.
const FIRST_RUN: f32 = 300.0;
/// Each run is allowed this many times the failures of the one before.
const RUN_GROWTH: f32 = 1.1;
/// Other solutions are likeliest near a known one, so its run gets this many times the failures.
const RUN_GROWTH_AFTER_SOLUTION: f32 = 4.0;
/// Candidates added to each cell's count, so that among small counts the weights decide.
const EXTRA_CANDIDATES: usize = 3;

/// A finder that reports every solution at least once, and then that it is exhausted.
pub(crate) fn restarts<'a>(
    table: &'a RankedSystem,
    random: Random,
    control: &Control<'a>,
) -> Box<dyn Finder + 'a> {
    with_mask!(table.width(), M => Box::new(Restarts::<M>::new(table, random, control)))
}

/// A value tried in a cell, with the marks that undo it.
#[derive(Clone, Copy)]
struct Guess {
    variable: usize,
    rank: usize,
    board_mark: usize,
    support_mark: usize,
}

struct Restarts<'a, M> {
    board: Board<'a, M>,
    support: Support<M>,
    selector: ValueSelector,
    /// Oldest first.
    decisions: Vec<Guess>,
    /// Whether the board may still lead to a solution that has not been given.
    alive: bool,
    /// By equation: one more than its failures, in all runs.
    weights: Vec<f32>,
    /// The failures in this run, and how many it is allowed.
    failures: f32,
    run_length: f32,
}

impl<'a, M: Mask> Restarts<'a, M> {
    fn new(table: &'a RankedSystem, random: Random, control: &Control<'a>) -> Self {
        let mut board = Board::new(table, control.stop_signal());
        let mut support = Support::new(&board);
        let alive = support.propagate(&mut board);
        Self {
            board,
            support,
            selector: ValueSelector::new(table, random),
            decisions: Vec::new(),
            alive,
            weights: vec![1.0; table.equations.len()],
            failures: 0.0,
            run_length: FIRST_RUN,
        }
    }

    /// Searches until something is found or the budget, in nodes, is spent.
    fn search(&mut self, budget: &mut u64) -> Finding {
        // A guess needs a cell with candidates, which only whole propagation ensures.
        while *budget > 0 && !self.support.is_stopped {
            if !self.alive {
                let Some(decision) = self.decisions.pop() else {
                    return Finding::Exhausted;
                };
                self.refute(decision);
            } else if self.board.is_full() {
                return self.report_solution();
            } else {
                if self.run_is_over() {
                    self.restart();
                }
                self.decide();
            }
            *budget -= 1;
            self.alive = self.support.propagate(&mut self.board);
            if !self.alive {
                self.record_failure();
            }
        }
        Finding::Nothing
    }

    fn report_solution(&mut self) -> Finding {
        debug_assert!(self.board.is_consistent());
        self.alive = false;
        self.failures = 0.0;
        self.run_length *= RUN_GROWTH_AFTER_SOLUTION;
        Finding::Solution(self.board.solution())
    }

    fn run_is_over(&self) -> bool {
        self.failures > self.run_length && !self.decisions.is_empty()
    }

    fn restart(&mut self) {
        self.undo(self.decisions[0]);
        debug_assert!(self.board.is_consistent());
        self.decisions.clear();
        self.failures = 0.0;
        self.run_length *= RUN_GROWTH;
    }

    fn decide(&mut self) {
        let variable = self.choose_variable();
        let run_growth = self.run_length / FIRST_RUN;
        let (board, support) = (&self.board, &self.support);
        let rank = self.selector.guess(board, support, variable, run_growth);
        self.decisions.push(Guess {
            variable,
            rank,
            board_mark: board.filled(),
            support_mark: support.mark(),
        });
        self.board.fill(variable, rank);
    }

    /// Takes a decision's other branch, in which the cell does not hold that value.
    fn refute(&mut self, decision: Guess) {
        self.undo(decision);
        self.support.exclude(decision.variable, decision.rank);
    }

    /// Undoes a decision and all that came after it.
    fn undo(&mut self, decision: Guess) {
        self.board.rewind(decision.board_mark);
        self.support.rewind(decision.support_mark);
    }

    /// The first of the most urgent open variables.
    fn choose_variable(&self) -> usize {
        let (mut best, mut highest) = (None, f32::NEG_INFINITY);
        let side_pressures = self.board.side_pressures();
        for variable in self.board.open_variables() {
            let urgency = self.urgency(variable, side_pressures.get(variable).map_or(0, |&it| it));
            if urgency > highest {
                (best, highest) = (Some(variable), urgency);
            }
        }
        best.expect("the board is not full")
    }

    /// The weight of a variable's lines for each candidate. Lines near completion count for more.
    #[inline]
    fn urgency(&self, variable: usize, side_pressure: u64) -> f32 {
        let board = &self.board;
        let weight = |&Occurrence { equation, .. }: &Occurrence| {
            self.weights[equation] / (board.residuals[equation].open as u64).pow(2) as f32
        };
        let weight: f32 = board.table.occurrences[variable].iter().map(weight).sum();
        let candidates = self.support.domain(variable).count_common(&board.unused);
        (weight + side_pressure as f32 / FULL_PRESSURE as f32)
            / (EXTRA_CANDIDATES + candidates) as f32
    }

    fn record_failure(&mut self) {
        self.failures += 1.0;
        if let Some(equation) = self.support.culprit {
            self.weights[equation] += 1.0;
        }
    }
}

impl<M: Mask> Finder for Restarts<'_, M> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let allowed = self.board.table.support_slice();
        let mut budget = allowed;
        let finding = self.search(&mut budget);
        Ok(Turn {
            finding,
            slices: 1.0,
            nodes: allowed - budget,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::search::pruning::mask::LongMask;
    use crate::search::samples::{self, brute_force};

    /// The solutions in the order of their reports.
    fn reports<M: Mask>(table: &RankedSystem, seed: u64, first_run: f32) -> Vec<Vec<i64>> {
        let control = Control::default();
        let mut search = Restarts::<M>::new(table, control.random(seed), &control);
        search.run_length = first_run;
        let mut found = Vec::new();
        loop {
            match search.search(&mut 7) {
                Finding::Solution(solution) => found.push(solution),
                Finding::Exhausted => return found,
                Finding::Nothing | Finding::GaveUp => {}
            }
        }
    }

    #[test]
    fn every_solution_is_reported_before_the_search_is_exhausted() {
        let mut total = 0;
        for (seed, system) in (0..).zip([samples::all(), samples::of_order_four(3)].concat()) {
            let (table, expected) = (RankedSystem::new(&system).unwrap(), brute_force(&system));
            // A tiny first run makes even these small searches restart many times.
            for first_run in [FIRST_RUN, 0.001] {
                let found = reports::<u64>(&table, seed, first_run);
                assert_eq!(reports::<LongMask>(&table, seed, first_run), found);
                let found = BTreeSet::from_iter(found);
                assert!(found.iter().eq(&expected), "{system:?}");
            }
            total += expected.len();
        }
        assert!(total > 100);
    }
}
