//! Complete search for a first solution: `support`, with failure-weighted branching and restarts.
//!
//! An equation gains weight each time it fails, and the next cell has the fewest candidates for the
//! weight of its lines (Boussemart, Hemery, Lecoutre and Sais). The runs grow without end, so one of
//! them finishes if there is no solution.

use rand::Rng;

use super::belief::Beliefs;
use crate::algebra::Halt;
use crate::control::Random;
use crate::finder::{Finder, Finding, Turn};
use crate::search::ladder::board::Board;
use crate::search::ladder::mask::{Mask, with_mask};
use crate::search::ladder::table::Table;
use crate::search::ladder::{Rung, Support};
use crate::search::walk::Event;

/// The failures allowed in the first run, and how that grows.
const FIRST_RUN: f32 = 300.0;
const GROWTH: f32 = 1.1;
/// How strongly values far from the mean are preferred. Using them up early leaves values that lie
/// close together, and those are far likelier to complete the last lines.
const OUTWARD: f32 = 1.0;
const NOISE: f32 = 0.6;
/// Beliefs are worth their cost only this many cells above the depth at which the search fails.
const BELIEF_MARGIN: f32 = 4.0;

pub(crate) fn restarts(table: &Table, random: Random) -> Box<dyn Finder + '_> {
    with_mask!(table.width(), M => Box::new(Restarts::<M>::new(table, random)))
}

struct Decision {
    variable: usize,
    rank: usize,
    filled: usize,
    mark: usize,
}

struct Restarts<'a, M> {
    board: Board<'a, M>,
    support: Support<M>,
    decisions: Vec<Decision>,
    /// Whether the board may still lead to a solution that has not been given.
    alive: bool,
    weights: Vec<f32>,
    failures: f32,
    run_length: f32,
    /// A running mean of the open cells at the decisions that fail.
    open_at_failure: f32,
    beliefs: Option<Beliefs>,
    random: Random,
}

impl<'a, M: Mask> Restarts<'a, M> {
    fn new(table: &'a Table, random: Random) -> Self {
        let mut board = Board::new(table);
        let mut support = Support::new(&board);
        let alive = support.propagate(&mut board);
        let weights = vec![1.0; table.equations.len()];
        let beliefs = Beliefs::new(&board);
        Self {
            board,
            support,
            decisions: Vec::new(),
            alive,
            weights,
            failures: 0.0,
            run_length: FIRST_RUN,
            open_at_failure: 0.0,
            beliefs,
            random,
        }
    }

    fn undo(&mut self, decision: &Decision) {
        self.board.rewind(decision.filled);
        self.support.rewind(decision.mark);
    }

    fn choose_variable(&self) -> usize {
        let board = &self.board;
        let mut best = (-1.0, 0);
        for variable in board.open_variables() {
            let lines = board.table.occurrences[variable].iter();
            let weight: f32 = lines
                .map(|&(line, _)| self.weights[line] / board.needs[line].open.pow(2) as f32)
                .sum();
            let urgency = weight / (3 + self.support.candidates(board, variable).count()) as f32;
            if urgency > best.0 {
                best = (urgency, variable);
            }
        }
        best.1
    }

    /// Later runs are noisier, so that they do not keep returning to the same failed choices.
    fn noise(&self) -> f32 {
        NOISE * (self.run_length / FIRST_RUN).sqrt().min(3.0)
    }

    /// The likeliest value, with some noise.
    fn choose_rank(&mut self, variable: usize) -> usize {
        let (board, table) = (&self.board, self.board.table);
        let value = |rank: usize| (table.values[rank] - table.values[0]) as f32;
        let count = board.unused.count() as f32;
        let mean = board.unused.ascending().map(value).sum::<f32>() / count;
        let variance = board
            .unused
            .ascending()
            .map(|rank| (value(rank) - mean).powi(2))
            .sum::<f32>()
            / count
            + 0.1;
        let candidates = self.support.candidates(board, variable);
        // The first choice is mostly noise, so that seeds give different squares.
        let noise = if self.decisions.is_empty() && board.filled() == 0 {
            10.0 * NOISE
        } else {
            self.noise()
        };
        // With the sum unknown nothing steers the choice, and extreme values would make a line impossible.
        let (outward, noise) = match table.is_sum.iter().all(|&is_sum| is_sum) {
            true => (OUTWARD, noise),
            false => (-0.2 * OUTWARD, 3.0 * noise),
        };
        let mut best = (f32::NEG_INFINITY, candidates.lowest().unwrap_or(0));
        let mut offer = |rank: usize, log_likelihood: f32| {
            let score = log_likelihood
                + outward * (value(rank) - mean).powi(2) / variance
                + noise * self.random.random::<f32>();
            if score > best.0 {
                best = (score, rank);
            }
        };
        if let Some(beliefs) = self
            .beliefs
            .as_mut()
            .filter(|_| count > self.open_at_failure + BELIEF_MARGIN)
        {
            (0..if self.decisions.is_empty() { 8 } else { 3 })
                .for_each(|_| beliefs.refine(board, &self.support));
            let likelihoods = beliefs
                .of(board, &self.support, variable)
                .filter(|entry| candidates.contains(entry.0));
            likelihoods
                .for_each(|(rank, likelihood)| offer(rank, (likelihood + f32::MIN_POSITIVE).ln()));
            return best.1;
        }
        for rank in candidates.ascending() {
            let misfit = |&(line, _): &(usize, i64)| {
                let (need, others) = (board.needs[line], board.needs[line].open as f32 - 1.0);
                let left = (need.rest - need.open as i64 * table.values[0]) as f32 - value(rank);
                if table.is_sum[line] {
                    (left - others * mean).powi(2) / (2.0 * others * variance)
                } else {
                    0.0
                }
            };
            offer(
                rank,
                -table.occurrences[variable].iter().map(misfit).sum::<f32>(),
            );
        }
        best.1
    }

    fn record_failure(&mut self) {
        let open = self
            .decisions
            .last()
            .map_or(0, |last| self.board.table.variables() - last.filled);
        self.open_at_failure += 0.05 * (open as f32 - self.open_at_failure);
        self.failures += 1.0;
        if let Some(line) = self.support.culprit {
            self.weights[line] += 1.0;
        }
    }
}

impl<M: Mask> Restarts<'_, M> {
    fn step(&mut self, budget: &mut u64) -> Event {
        while *budget > 0 {
            if self.alive && self.board.is_full() {
                // Other solutions are likeliest nearby, so this run is given time to look.
                (self.alive, self.failures, self.run_length) = (false, 0.0, 4.0 * self.run_length);
                return Event::Solution;
            }
            if self.alive && self.failures > self.run_length && !self.decisions.is_empty() {
                let root = self.decisions.swap_remove(0);
                self.undo(&root);
                self.decisions.clear();
                (self.failures, self.run_length) = (0.0, GROWTH * self.run_length);
            }
            if self.alive {
                let variable = self.choose_variable();
                let rank = self.choose_rank(variable);
                self.decisions.push(Decision {
                    variable,
                    rank,
                    filled: self.board.filled(),
                    mark: self.support.mark(),
                });
                self.board.fill(variable, rank);
            } else {
                let Some(decision) = self.decisions.pop() else {
                    return Event::Done;
                };
                self.undo(&decision);
                self.support.exclude(decision.variable, decision.rank);
            }
            *budget -= 1;
            self.alive = self.support.propagate(&mut self.board);
            if !self.alive {
                self.record_failure();
            }
        }
        Event::Paused
    }
}

impl<M: Mask> Finder for Restarts<'_, M> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let allowed = self.board.table.support_slice();
        let mut budget = allowed;
        let finding = match self.step(&mut budget) {
            Event::Solution => Finding::Solution(self.board.solution()),
            Event::Done => Finding::Exhausted,
            Event::Frontier | Event::Paused => Finding::Nothing,
        };
        Ok(Turn {
            finding,
            slices: 1.0,
            nodes: allowed - budget,
        })
    }
}
